"""What a draft needs to know of a song's sound, gathered block by block."""

from collections import defaultdict
from dataclasses import dataclass
from functools import reduce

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
_BATCH_FRAMES = 1 << 17
_ONSET_LAGS = (3, 5, 7)  # the earlier frames against which a rise is measured
_ONSET_FLOOR = 0.1  # of a frame's mean band: what is far quieter than the rest is masked
_QUIETEST = 1e-5
BANDS = 12  # in `Hearing.rises` and `Hearing.levels`, from bass to cymbals
_LOWEST_HZ, SEMITONES = 130.81, 60  # five octaves from C3
_ENTRY_EDGES = np.array([3, 12, 24, 44, 76, 130, 220, 380, 640])  # bins of 11 Hz, in `Hearing.entries`
_ENTRY_LAG = 2  # tone frames
_ENTRY_FLOOR = 0.3  # of a frame's mean bin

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
    entries: (
        Floats  # by tone frame and range of pitch: the RMS rise of single partials, as when a note changes
    )


class _Spectra:
    """The spectra of overlapping windows of a stream."""

    def __init__(self, size: int, hop: int, bins: int) -> None:
        self._hop, self._bins = hop, bins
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
        return np.abs(np.fft.rfft(frames * self._window, norm="forward")[:, : self._bins])


def _triangles(centres: Floats) -> Floats:
    """Weights by bin and band. The first and last of `centres`, which are in bins, are only edges."""
    bins = np.arange(int(centres[-1]) + 1)[:, None]
    widths = np.maximum(1, np.gradient(centres)[1:-1])
    return np.maximum(0, 1 - np.abs(bins - centres[1:-1]) / widths).astype(np.float32)


class DraftListener:
    """Takes a song as stereo blocks of any length at 44100 Hz, and keeps none of the audio."""

    def __init__(self) -> None:
        tone_hz = _LOWEST_HZ * 2 ** (np.arange(-1, SEMITONES + 1) / 12)
        self._semitones = _triangles(tone_hz * _TONE_WINDOW / _RATE)
        self._narrow_bands = _triangles(np.geomspace(8, 8 + 250, 50) - 8)
        bins, narrow_bands = self._narrow_bands.shape
        self._short = _Spectra(_ONSET_WINDOW, _ONSET_HOP, bins)
        self._long = _Spectra(_TONE_WINDOW, _TONE_HOP, _ENTRY_EDGES[-1] + 1)
        self._last_bands: Floats = np.zeros((_ONSET_LAGS[-1], narrow_bands), np.float32)
        self._last_partials: Floats = np.zeros((_ENTRY_LAG, _ENTRY_EDGES[-1] + 1), np.float32)
        pooled = narrow_bands // BANDS
        self._pooling = np.repeat(np.eye(BANDS, dtype=np.float32), pooled, axis=0) / pooled
        self._mono = MonoMixer()
        self._waiting: list[Floats] = []
        self._waiting_frames = self._frames = 0
        self._series: defaultdict[str, list[Floats]] = defaultdict(list)  # by field of `Hearing`

    def feed(self, block: NDArray[np.float32]) -> None:
        self._frames += len(block)
        for start in range(0, len(block), _BATCH_FRAMES):
            part = block[start : start + _BATCH_FRAMES]
            self._waiting.append(self._mono.mixed(part))
            self._waiting_frames += len(part)
            if self._waiting_frames >= _BATCH_FRAMES:
                self._listen()

    def finish(self) -> Hearing:
        """Hand over what was heard. The listener keeps no copy, so call this once."""
        self._waiting.append(np.zeros(_TONE_WINDOW, np.float32))
        self._listen()
        series = {name: np.concatenate(self._series.pop(name)) for name in list(self._series)}
        return Hearing(self._frames * 500 / _RATE, **series)

    def _listen(self) -> None:
        both = np.concatenate(self._waiting)
        even = len(both) // 2 * 2
        self._waiting, self._waiting_frames = [both[even:]], len(both) - even
        samples = (both[0:even:2] + both[1:even:2]) / 4  # what aliases is cymbals, which still mark onsets
        samples[np.isnan(samples)] = 0
        np.clip(samples, -8, 8, out=samples)
        for name, values in (self._strikes(samples) | self._notes(samples)).items():
            self._series[name].append(values.astype(np.float16) if values.ndim > 1 else values)

    def _strikes(self, samples: Floats) -> dict[str, Floats]:
        """The series of onset frames."""
        frames = self._short.frames(samples)
        middles = frames[:, _ONSET_WINDOW // 4 : -_ONSET_WINDOW // 4]
        bands = np.concatenate([self._last_bands, self._short.amplitudes(frames) @ self._narrow_bands])
        kept = len(self._last_bands)
        self._last_bands, now = bands[-kept:], bands[kept:]
        earlier = [bands[kept - lag : -lag] for lag in _ONSET_LAGS]
        floor = _ONSET_FLOOR * now.mean(axis=1, keepdims=True) + _QUIETEST
        rises = np.maximum(0, np.log((now + floor) / (earlier[0] + floor))) @ self._pooling
        return {
            "onsets": rises.mean(axis=1),
            "attacks": np.maximum(0, now - reduce(np.maximum, earlier)).mean(axis=1),
            "loudness": np.sqrt(np.einsum("ij,ij->i", middles, middles) / middles.shape[1]),
            "rises": rises,
            "levels": np.sqrt(now @ self._pooling),
        }

    def _notes(self, samples: Floats) -> dict[str, Floats]:
        """The series of tone frames."""
        partials = np.concatenate([self._last_partials, self._long.amplitudes(self._long.frames(samples))])
        self._last_partials, now, old = partials[-_ENTRY_LAG:], partials[_ENTRY_LAG:], partials[:-_ENTRY_LAG]
        # A partial has to outgrow its neighbours too, so that vibrato is no entry.
        nearby = np.maximum(np.maximum(old[:, :-2], old[:, 2:]), old[:, 1:-1])
        floor = _ENTRY_FLOOR * now.mean(axis=1, keepdims=True) + _QUIETEST
        rises = np.log(np.maximum(1, (now[:, 1:-1] + floor) / (nearby + floor)))
        sums = np.add.reduceat(rises * rises, _ENTRY_EDGES[:-1] - 1, axis=1)
        return {
            "tones": np.sqrt(now[:, : len(self._semitones)] @ self._semitones),
            "entries": np.sqrt(sums / np.diff(_ENTRY_EDGES)),
        }


def frames_at(series: Floats, times_ms: Floats, frame_ms: float) -> Floats:
    """The nearest frames; times outside the song get its first or last."""
    return series[np.clip(np.rint(times_ms / frame_ms), 0, len(series) - 1).astype(np.intp)]


def between_frames(series: Floats, times_ms: Floats, frame_ms: float) -> Floats:
    """Like `frames_at` for a series with bands, but on the line between the two nearest frames."""
    before_ms = np.floor(times_ms / frame_ms) * frame_ms
    before, after = (frames_at(series, before_ms + ms, frame_ms).astype(np.float32) for ms in (0, frame_ms))
    return before + (after - before) * ((times_ms - before_ms) / frame_ms).astype(np.float32)[..., None]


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
