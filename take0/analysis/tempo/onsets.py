"""A song boiled down to what its tempo is found from: where sounds start, and which notes sound."""

from copy import copy
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from take0.analysis.mono import MonoMixer

Curve = NDArray[np.float32]

_RATE = 22050  # the song's, halved
_WINDOW, _HOP = 512, 64
_RISE_HOPS = 2  # a frame is compared with the one this far back
_BAND_EDGES = (1, 5, 48, 256)  # bins of 43 Hz: bass to 200 Hz, middle to 2 kHz, treble
_POOLED = 8  # frames in a step
_TIMBRE_EDGES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 48, 64, 85, 112, 146, 186)  # bins, up to 8 kHz
_FLOOR = 0.05  # of the loudest sample so far: weaker bins (below about -68 dB) hardly count
_SILENT = 1e-4
_PITCH_STEP, _PITCH_WINDOW, _PITCH_HOP = 4, 1024, 256
_PITCH_RANGE_HZ = (55, 1760)
_CHUNK = 32768  # samples analysed at once, so that the result doesn't depend on the blocks fed
_LEAD = 308  # samples before an attack's place in the window where its rise peaks
_EDGE_LEAD = _HOP // 4  # under half a hop, as an attack late in one hop also swells the next

FRAME_MS = 1000 * _HOP / _RATE
STEP_MS = _POOLED * FRAME_MS
CHROMA_MS = 1000 * _PITCH_HOP * _PITCH_STEP / _RATE


@dataclass(frozen=True)
class Onsets:
    """Where sounds start and which notes sound. Frame 0 of each curve is at the song's start."""

    bands: Curve  # bass, middle, treble × frames of FRAME_MS: how much louder it just got
    edges: Curve  # frames of FRAME_MS: the same with no window to blur it, noisy but punctual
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
        self._tail = np.zeros(_LEAD + _RISE_HOPS * _HOP, np.float32)
        self._pitch_tail = np.zeros(_PITCH_WINDOW // 2, np.float32)
        self._bands = [np.zeros((3, 0), np.float32)]
        self._edges = [np.zeros(0, np.float32)]
        self._timbre = [np.zeros((0, 2 * len(_TIMBRE_EDGES) - 2), np.float32)]
        self._chroma = [np.zeros((0, 12), np.float32)]
        self._window = np.hanning(_WINDOW).astype(np.float32)
        self._pitch_window = np.hanning(_PITCH_WINDOW).astype(np.float32)
        self._pitch_classes = _pitch_classes()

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
        steps = ((len(samples) - _WINDOW) // _HOP + 1 - _RISE_HOPS) // _POOLED
        if steps < 1:
            return
        frames = sliding_window_view(samples, _WINDOW)[::_HOP][: steps * _POOLED + _RISE_HOPS]
        floor = np.float32(_FLOOR * self._peak)
        levels = np.log(np.abs(spectrum(frames * self._window)) + floor)
        rises = np.maximum(levels[_RISE_HOPS:] - levels[:-_RISE_HOPS], 0)
        self._timbre.append(np.hstack([_pooled(rises), _pooled(levels[_RISE_HOPS:]) - np.log(floor)]))
        self._bands.append(np.add.reduceat(rises, _BAND_EDGES, axis=1)[:, :3].T.astype(np.float32))
        first = _LEAD + _RISE_HOPS * _HOP - _HOP - _EDGE_LEAD  # of the hop before the first frame's
        slopes = np.diff(samples[first - 1 : first + (len(rises) + 1) * _HOP]).reshape(-1, _HOP)
        self._edges.append(np.maximum(np.diff(np.linalg.norm(slopes, axis=1)), 0))
        self._tail = samples[len(rises) * _HOP :]

    def _add_chroma(self, samples: Curve) -> None:
        self._pitch_tail = samples
        if len(samples) < _PITCH_WINDOW:
            return
        frames = sliding_window_view(samples, _PITCH_WINDOW)[::_PITCH_HOP]
        levels = np.abs(spectrum(frames * self._pitch_window))
        # einsum, because a matrix product would wake BLAS's threads for next to nothing.
        self._chroma.append(np.einsum("fb,cb->fc", levels, self._pitch_classes).astype(np.float32))
        self._pitch_tail = samples[len(frames) * _PITCH_HOP :]


def spectrum(samples: Curve, size: int | None = None) -> NDArray[np.complex64]:
    """`rfft` in single precision. Without a `norm`, NumPy works in double precision and takes thrice as long."""
    scaled = np.fft.rfft(samples, size, norm="forward") * np.float32(size or samples.shape[-1])
    return np.asarray(scaled, np.complex64)


def _pooled(bins: Curve) -> Curve:
    """Frames × bins as steps × narrow bands."""
    steps = bins.reshape(-1, _POOLED, bins.shape[1]).mean(axis=1)
    bands = np.add.reduceat(steps, _TIMBRE_EDGES, axis=1)[:, :-1] / np.diff(_TIMBRE_EDGES).astype(np.float32)
    return np.asarray(bands, np.float32)


def _pitch_classes() -> Curve:
    """12 × bins: which bins belong to each."""
    hertz = np.fft.rfftfreq(_PITCH_WINDOW, _PITCH_STEP / _RATE)
    heard = (hertz >= _PITCH_RANGE_HZ[0]) & (hertz <= _PITCH_RANGE_HZ[1])
    classes = np.round(12 * np.log2(np.maximum(hertz, 1) / 440)) % 12
    return np.asarray((classes == np.arange(12)[:, None]) & heard, np.float32)
