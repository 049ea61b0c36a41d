"""What a draft needs to know of a song's sound, gathered block by block."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from take0.analysis.mono import MonoMixer

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Flags = NDArray[np.bool_]

_RATE = 22050  # half the song's
_ONSET_WINDOW, _ONSET_HOP = 512, 128
_TONE_WINDOW, _TONE_HOP = 2048, 512
_BATCH_FRAMES = 1 << 16
_ONSET_LAGS = (3, 5, 7)  # the earlier frames against which a rise is measured
_ONSET_FLOOR = 0.1  # of a frame's mean band: what is far quieter than the rest is masked
_QUIETEST = 1e-5
BANDS = 12  # in `Hearing.rises` and `Hearing.levels`, from bass to cymbals
_LOWEST_HZ, SEMITONES = 130.81, 60  # five octaves from C3

ONSET_FRAME_MS = 1000 * _ONSET_HOP / _RATE
TONE_FRAME_MS = 1000 * _TONE_HOP / _RATE


@dataclass(frozen=True, eq=False)
class Hearing:
    """What was heard in a song. Frame `n` of each series is centred on `n` times its frame length."""

    length_ms: float
    onsets: Floats  # by onset frame: the mean rise of the bands' log levels, whatever the volume
    attacks: Floats  # by onset frame: the mean rise of the bands' amplitudes above their recent peaks
    loudness: Floats  # by onset frame: RMS, where 1 is full scale
    tones: Floats  # by tone frame and semitone: the square root of the amplitude
    rises: Floats  # by onset frame and band: what `onsets` is the mean of
    levels: Floats  # by onset frame and band: the square root of the amplitude


class _Spectra:
    """The band amplitudes of overlapping windows of a stream."""

    def __init__(self, size: int, hop: int, bands: Floats) -> None:
        self._hop = hop
        self._bands = bands.astype(np.float32)
        self._window = (np.hanning(size) * 4).astype(np.float32)
        self._rest: Floats = np.zeros(size // 2, np.float32)

    def frames(self, samples: Floats) -> Floats:
        samples = np.concatenate([self._rest, samples])
        size = len(self._window)
        if len(samples) < size:
            self._rest = samples
            return np.zeros((0, size), np.float32)
        frames = sliding_window_view(samples, size)[:: self._hop]
        self._rest = samples[len(frames) * self._hop :]
        return frames

    def amplitudes(self, frames: Floats) -> Floats:
        # With this norm NumPy stays in single precision, which takes half the time.
        spectra = np.fft.rfft(frames * self._window, norm="forward")[:, : len(self._bands)]
        return np.abs(spectra) @ self._bands


def _triangles(centres: Floats) -> Floats:
    """Weights by bin and band. The first and last of `centres`, which are in bins, are only edges."""
    bins = np.arange(int(centres[-1]) + 1)[:, None]
    widths = np.maximum(1, np.gradient(centres)[1:-1])
    return np.maximum(0, 1 - np.abs(bins - centres[1:-1]) / widths)


class DraftListener:
    """Takes a song as stereo blocks of any length at 44100 Hz, and keeps none of the audio."""

    def __init__(self) -> None:
        onset_bins = np.geomspace(8, 8 + 250, 50) - 8
        tone_hz = _LOWEST_HZ * 2 ** (np.arange(-1, SEMITONES + 1) / 12)
        self._short = _Spectra(_ONSET_WINDOW, _ONSET_HOP, _triangles(onset_bins))
        self._long = _Spectra(_TONE_WINDOW, _TONE_HOP, _triangles(tone_hz * _TONE_WINDOW / _RATE))
        self._last_bands: Floats = np.zeros((_ONSET_LAGS[-1], len(onset_bins) - 2), np.float32)
        narrow_bands = self._last_bands.shape[1] // BANDS
        self._pooling = np.repeat(np.eye(BANDS, dtype=np.float32), narrow_bands, axis=0) / narrow_bands
        self._mono = MonoMixer()
        self._waiting: list[Floats] = []
        self._waiting_frames = self._frames = 0
        self._onsets: list[Floats] = []
        self._attacks: list[Floats] = []
        self._loudness: list[Floats] = []
        self._tones: list[Floats] = []
        self._rises: list[Floats] = []
        self._levels: list[Floats] = []

    def feed(self, block: NDArray[np.float32]) -> None:
        self._frames += len(block)
        for start in range(0, len(block), _BATCH_FRAMES):
            part = block[start : start + _BATCH_FRAMES]
            self._waiting.append(self._mono.mixed(part))
            self._waiting_frames += len(part)
            if self._waiting_frames >= _BATCH_FRAMES:
                self._listen()

    def finish(self) -> Hearing:
        self._waiting.append(np.zeros(_TONE_WINDOW, np.float32))
        self._listen()
        series = (self._onsets, self._attacks, self._loudness, self._tones, self._rises, self._levels)
        return Hearing(self._frames * 500 / _RATE, *(np.concatenate(parts) for parts in series))

    def _listen(self) -> None:
        both = np.concatenate(self._waiting)
        even = len(both) // 2 * 2
        self._waiting, self._waiting_frames = [both[even:]], len(both) - even
        samples = (both[0:even:2] + both[1:even:2]) / 4  # what aliases is cymbals, which still mark onsets
        samples[np.isnan(samples)] = 0
        np.clip(samples, -8, 8, out=samples)
        frames = self._short.frames(samples)
        middles = frames[:, _ONSET_WINDOW // 4 : -_ONSET_WINDOW // 4]
        self._loudness.append(np.sqrt(np.einsum("ij,ij->i", middles, middles) / middles.shape[1]))
        bands = np.concatenate([self._last_bands, self._short.amplitudes(frames)])
        kept = len(self._last_bands)
        self._last_bands, now = bands[-kept:], bands[kept:]
        earlier = [bands[kept - lag : -lag] for lag in _ONSET_LAGS]
        self._attacks.append(np.maximum(0, now - np.max(earlier, axis=0)).mean(axis=1))
        floor = _ONSET_FLOOR * now.mean(axis=1, keepdims=True) + _QUIETEST
        rises = np.maximum(0, np.log((now + floor) / (earlier[0] + floor))) @ self._pooling
        self._onsets.append(rises.mean(axis=1))
        self._rises.append(rises.astype(np.float16))
        self._levels.append(np.sqrt(now @ self._pooling).astype(np.float16))
        self._tones.append(np.sqrt(self._long.amplitudes(self._long.frames(samples))).astype(np.float16))


def frames_at(series: Floats, times_ms: Floats, frame_ms: float) -> Floats:
    """The nearest frames; times outside the song get its first or last."""
    return series[np.clip(np.rint(times_ms / frame_ms), 0, len(series) - 1).astype(np.intp)]


def peak_between(series: Floats, times_ms: Floats, from_ms: float, to_ms: float) -> Floats:
    """The most that a series of onset frames reaches in a window about each time."""
    offsets_ms = np.arange(from_ms, to_ms + 1, ONSET_FRAME_MS)
    peaks = frames_at(series, times_ms + from_ms, ONSET_FRAME_MS)
    for offset_ms in offsets_ms[1:]:
        peaks = np.maximum(peaks, frames_at(series, times_ms + offset_ms, ONSET_FRAME_MS))
    return peaks


def moving_mean(values: Floats, reach: int) -> Floats:
    """The mean along the first axis, over `reach` entries on each side or as many as there are."""
    sums = np.concatenate([np.zeros((1, *values.shape[1:])), np.cumsum(values, axis=0, dtype=float)])
    index = np.arange(len(values))
    first, last = np.maximum(0, index - reach), np.minimum(len(values), index + reach + 1)
    return ((sums[last] - sums[first]).T / (last - first)).T


def loudest_part_ms(hearing: Hearing) -> int:
    """Where the loudest ten seconds start, to the second."""
    per_second = 1000 / ONSET_FRAME_MS
    starts = (np.arange(max(1, int(hearing.length_ms // 1000))) * per_second).astype(int)
    seconds = np.add.reduceat(hearing.loudness, starts) / np.diff(starts, append=len(hearing.loudness))
    return 1000 * int(np.convolve(seconds, np.ones(min(10, len(seconds))), "valid").argmax())
