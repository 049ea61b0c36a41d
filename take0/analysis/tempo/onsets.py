"""A song boiled down to what its tempo is found from: where sounds start, and which notes sound."""

from copy import copy
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from take0.analysis.mono import MonoMixer

Curve = NDArray[np.float32]

_RATE = 22050  # the song's, halved
_WINDOW, _HOP = 512, 128
_BAND_EDGES = (1, 5, 48, 256)  # bins of 43 Hz: bass to 200 Hz, middle to 2 kHz, treble
_POOLED = 4  # frames in a step
_TIMBRE_EDGES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 48, 64, 85, 112, 146, 186)  # bins, up to 8 kHz
_FLOOR = 0.05  # of the loudest sample so far: weaker bins (below about -68 dB) hardly count
_SILENT = 1e-4
_PITCH_STEP, _PITCH_WINDOW, _PITCH_HOP = 4, 1024, 256
_PITCH_RANGE_HZ = (55, 1760)
_CHUNK = 32768  # samples analysed at once, so that the result doesn't depend on the blocks fed
_LEAD = 308  # samples before an attack's place in the window where its rise peaks
_EDGE_HOP = 64
_EDGE_LEAD = _EDGE_HOP // 4  # under half a hop, as an attack late in one hop also swells the next
_MOST_TERMS = 250_000  # multiplications in a matrix product that OpenBLAS leaves to one thread

FRAME_MS = 1000 * _HOP / _RATE
EDGE_MS = 1000 * _EDGE_HOP / _RATE
STEP_MS = _POOLED * FRAME_MS
CHROMA_MS = 1000 * _PITCH_HOP * _PITCH_STEP / _RATE


@dataclass(frozen=True)
class Onsets:
    """Where sounds start and which notes sound. Frame 0 of each curve is at the song's start."""

    bands: Curve  # bass, middle, treble × frames of FRAME_MS: how much louder it just got
    edges: Curve  # frames of EDGE_MS: the same with no window to blur it, noisy but punctual
    timbre: Curve  # steps of STEP_MS × 32: how much 16 narrow bands rose, then their log levels
    chroma: Curve  # frames of CHROMA_MS × 12 pitch classes
    silent: bool

    @property
    def length_ms(self) -> float:
        return float(self.bands.shape[1] * FRAME_MS)


class OnsetListener:
    def __init__(self) -> None:
        self._mono = MonoMixer()
        self._waiting: list[Curve] = []
        self._waiting_frames = 0
        self._peak = _SILENT
        self._tail = np.zeros(_LEAD + _HOP, np.float32)
        self._pitch_tail = np.zeros(_PITCH_WINDOW // 2, np.float32)
        self._bands = [np.zeros((3, 0), np.float32)]
        self._edges = [np.zeros(0, np.float32)]
        self._timbre = [np.zeros((0, 2 * len(_TIMBRE_EDGES) - 2), np.float32)]
        self._chroma = [np.zeros((0, 12), np.float32)]

    def feed(self, block: Curve) -> None:
        """Take the next block of the song: frames × 2 channels at 44,100 Hz."""
        self._waiting.append(self._mono.mixed(block))
        self._waiting_frames += len(block)
        if self._waiting_frames >= 2 * _CHUNK:
            mono = np.concatenate(self._waiting)
            self._waiting_frames %= 2 * _CHUNK
            whole = len(mono) - self._waiting_frames
            self._waiting = [mono[whole:].copy()]
            for chunk in mono[:whole].reshape(-1, 2 * _CHUNK):
                self._analyse(chunk)

    def onsets(self) -> Onsets:
        """The onsets of all that was fed so far. Feeding may go on afterwards."""
        ending = copy(self)
        ending._bands, ending._edges, ending._chroma = self._bands[:], self._edges[:], self._chroma[:]
        ending._timbre = self._timbre[:]
        if self._waiting_frames:
            ending._analyse(np.concatenate(self._waiting))
        bands, edges = np.hstack(ending._bands), np.hstack(ending._edges)
        timbre, chroma = np.vstack(ending._timbre), np.vstack(ending._chroma)
        return Onsets(bands, edges, timbre, chroma, ending._peak <= _SILENT)

    def _analyse(self, mono: Curve) -> None:
        mono = mono[: len(mono) - len(mono) % (2 * _PITCH_STEP)]
        samples = np.clip((mono[::2] + mono[1::2]) / 4, -100, 100)
        self._peak = float(np.abs(samples).max(initial=self._peak))
        self._add_rises(np.concatenate([self._tail, samples]))
        low = sum(samples[start::_PITCH_STEP] for start in range(_PITCH_STEP))
        self._add_chroma(np.concatenate([self._pitch_tail, low]))

    def _add_rises(self, samples: Curve) -> None:
        self._tail = samples
        count = (len(samples) - _WINDOW) // _HOP // _POOLED * _POOLED
        if count < 1:
            return
        levels = _amplitudes(sliding_window_view(samples, _WINDOW)[::_HOP][: count + 1])
        levels *= np.float32(1 / (_FLOOR * self._peak))
        levels += 1
        np.log(levels, out=levels)
        rises = product(np.maximum(levels[1:] - levels[:-1], 0), _bands())
        narrow = np.hstack([rises[:, 3:], product(levels[1:], _bands())[:, 3:]])
        self._timbre.append(narrow.reshape(-1, _POOLED, narrow.shape[1]).mean(axis=1))
        self._bands.append(rises[:, :3].T.copy())
        first = _LEAD + _HOP - _EDGE_HOP - _EDGE_LEAD  # of the hop before the first frame's
        slopes = np.diff(samples[first - 1 : first + count * _HOP + _EDGE_HOP]).reshape(-1, _EDGE_HOP)
        self._edges.append(np.maximum(np.diff(np.sqrt(np.einsum("hs,hs->h", slopes, slopes))), 0))
        self._tail = samples[count * _HOP :]

    def _add_chroma(self, samples: Curve) -> None:
        self._pitch_tail = samples
        if len(samples) < _PITCH_WINDOW:
            return
        frames = sliding_window_view(samples, _PITCH_WINDOW)[::_PITCH_HOP]
        self._chroma.append(product(_amplitudes(frames), _pitch_classes()))
        self._pitch_tail = samples[len(frames) * _PITCH_HOP :]


def spectrum(samples: Curve, size: int | None = None) -> NDArray[np.complex64]:
    """`rfft` in single precision. Without a `norm`, NumPy works in double precision and takes thrice as long."""
    scaled = np.fft.rfft(samples, size, norm="forward") * np.float32(size or samples.shape[-1])
    return np.asarray(scaled, np.complex64)


def product(rows: Curve, matrix: Curve) -> Curve:
    """The matrix product, taken in batches too small to wake BLAS's threads, which would spin."""
    batch = max(1, _MOST_TERMS // matrix.size)
    whole = len(rows) // batch * batch
    batches = rows[:whole].reshape(-1, batch, rows.shape[1]) @ matrix
    return np.concatenate([batches.reshape(-1, matrix.shape[1]), rows[whole:] @ matrix])


def _amplitudes(frames: Curve) -> Curve:
    return np.abs(np.fft.rfft(frames * _window(frames.shape[1]), norm="forward"))


@cache
def _window(size: int) -> Curve:
    """Scaled to undo the `norm` that keeps `rfft` in single precision."""
    return (size * np.hanning(size)).astype(np.float32)


@cache
def _bands() -> Curve:
    """Bins × bands: the sums of bass, middle and treble, then the means of the narrow bands."""
    bins = np.arange(_WINDOW // 2 + 1)[:, None]
    wide, narrow = ((bins >= edges[:-1]) & (bins < edges[1:]) for edges in (_BAND_EDGES, _TIMBRE_EDGES))
    return np.hstack([wide, narrow / narrow.sum(axis=0)]).astype(np.float32)


@cache
def _pitch_classes() -> Curve:
    """Bins × 12: which bins belong to each."""
    hertz = np.fft.rfftfreq(_PITCH_WINDOW, _PITCH_STEP / _RATE)[:, None]
    heard = (hertz >= _PITCH_RANGE_HZ[0]) & (hertz <= _PITCH_RANGE_HZ[1])
    classes = np.round(12 * np.log2(np.maximum(hertz, 1) / 440)) % 12
    return np.asarray((classes == np.arange(12)) & heard, np.float32)
