"""How strongly an onset curve repeats at each tempo, and the exact tempo near a rough one."""

import math

import numpy as np
from numpy.typing import NDArray

from take0.analysis.tempo.onsets import FRAME_MS, Curve, spectrum

Values = NDArray[np.float64]

SLOTS = 144  # in a beat: sixteenths and triplets both land on one

_TREND_FRAMES = 35  # 200 ms
_LEVEL_FRAMES = 689  # 4 s
_STRETCH_FRAMES = 1 << 13  # 48 s
_PADDING = 8
_TOP_HZ = 60  # attacks are a few ms wide, so their harmonics reach about this far
_SEARCH_SHARE = 0.002  # how far off a rough tempo may be
_ROUNDING_LOSS = 0.02  # of the grid's fit
_ROUNDING_BPM = 0.04
_ROUNDING_SLIP_MS = 4  # at either end of the song


def accents(rises: Curve) -> Curve:
    """The rises above their surroundings, with quiet passages brought nearer to loud ones."""
    above = rises - _moving_mean(rises, _TREND_FRAMES)
    power = _moving_mean(above * above, _LEVEL_FRAMES)
    return np.asarray(above / np.sqrt(power + power.mean() / 2 + 1e-9), np.float32)


class Periodicity:
    """A curve's power spectrum and autocorrelation, averaged over stretches of the song."""

    def __init__(self, curve: Curve) -> None:
        size = _PADDING * min(_STRETCH_FRAMES, 1 << len(curve).bit_length())
        power = np.zeros(size // 2 + 1)
        count = max(1, math.ceil(2 * len(curve) / _STRETCH_FRAMES) - 1)  # they overlap by half
        for start in np.linspace(0, max(0, len(curve) - _STRETCH_FRAMES), count).astype(int):
            power += np.abs(spectrum(curve[start : start + _STRETCH_FRAMES], size)) ** 2
        self._bin_bpm = 60000 / FRAME_MS / size
        self._amplitudes = np.sqrt(power / (power[: round(_TOP_HZ * 60 / self._bin_bpm)].mean() + 1e-12))
        echoes = np.fft.irfft(power)[: size // _PADDING]
        self._echoes = echoes / (echoes[0] + 1e-12)

    def pulse(self, bpm: Values) -> Values:
        """The amplitude at these rates, where 1 is average."""
        return np.interp(bpm / self._bin_bpm, np.arange(len(self._amplitudes)), self._amplitudes)

    def echo(self, lag_ms: Values) -> Values:
        """How like itself the curve is this much later, up to 1."""
        return np.interp(lag_ms / FRAME_MS, np.arange(len(self._echoes)), self._echoes)


def by_beat(curve: Curve, bpm: float, start_ms: float = 0, frame_ms: float = FRAME_MS) -> Curve:
    """The curve cut into beats × SLOTS. It is 0 outside the song."""
    beat_frames = 60000 / bpm / frame_ms
    count = max(1, math.ceil((len(curve) - start_ms / frame_ms) / beat_frames))
    slots = np.empty(count * SLOTS, np.float32)
    for first in range(0, len(slots), _STRETCH_FRAMES):  # in parts, to keep a long song's memory small
        part = slots[first : first + _STRETCH_FRAMES]
        places = np.arange(first, first + len(part)) * (beat_frames / SLOTS) + start_ms / frame_ms
        low = min(max(0, int(places[0])), len(curve) - 1)
        near = curve[low : max(low, int(places[-1])) + 2]
        part[:] = np.interp(places - low, np.arange(len(near)), near, 0, 0)
    return slots.reshape(count, SLOTS)


def exact_bpm(curve: Curve, rough_bpm: float) -> float:
    """The tempo nearby at which the beats of the whole song pile up most sharply."""
    highest = min(SLOTS // 2, round(_TOP_HZ * 60 / rough_bpm))
    harmonics = np.fft.rfft(by_beat(curve, rough_bpm))[:, 1 : highest + 1].astype(np.complex64)
    beats, count = harmonics.shape
    reach = max(_SEARCH_SHARE, 0.1 / beats)
    shares = np.linspace(-reach, reach, 2 * math.ceil(reach * beats * count * 16) + 1)
    size = 32 << beats.bit_length()
    rates = np.fft.fftshift(np.fft.fftfreq(size))
    fits = np.zeros(len(shares))
    for index in range(count):
        power = np.abs(np.fft.fftshift(np.fft.fft(harmonics[:, index], size))) ** 2
        fits += np.interp(shares * (index + 1), rates, power)
    return rough_bpm * (1 + float(shares[fits.argmax()]))


def roundest_bpm(curve: Curve, bpm: float) -> float:
    """A whole or half BPM if its grid fits as well, else three decimals."""
    rounded = round(2 * bpm) / 2
    slip_ms = abs(rounded / bpm - 1) * len(curve) * FRAME_MS / 2
    is_close = slip_ms <= _ROUNDING_SLIP_MS and abs(rounded - bpm) <= _ROUNDING_BPM
    if is_close or _fit(curve, rounded) >= (1 - _ROUNDING_LOSS) * _fit(curve, bpm):
        return rounded
    return round(bpm, 3)


def peaks(profile: Values, slot_ms: float, reach_ms: float) -> Values:
    """The highest value near each slot."""
    reach = math.ceil(reach_ms / slot_ms)
    return profile[(np.arange(SLOTS) + np.arange(-reach, reach + 1)[:, None]) % SLOTS].max(axis=0)


def _fit(curve: Curve, bpm: float) -> float:
    return float(by_beat(curve, bpm).sum(axis=0).var())


def _moving_mean(curve: Curve, frames: int) -> Curve:
    """The mean over a window around each frame. `frames` must be odd."""
    sums = np.cumsum(np.pad(curve, (frames // 2 + 1, frames // 2), "reflect"), dtype=np.float64)
    return np.asarray((sums[frames:] - sums[:-frames]) / frames, np.float32)
