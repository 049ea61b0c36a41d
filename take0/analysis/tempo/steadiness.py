"""Whether one beat grid fits a whole song, judged passage by passage."""

from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.onsets import FRAME_MS, Curve, spectrum
from take0.analysis.tempo.pulse import SLOTS, Values, by_beat

_STEP_MS = 3000  # a passage is two steps long
_FITTING = 0.45  # correlation of a passage's average beat with the rest of the song's
_PULSING = 0.12  # autocorrelation at one, two and four beats; noise and speech stay below
_OWN_BEATS_MS = (300, 1000)
_QUIET_SHARE = 0.05  # of the song's mean power
_LEAST_FITTING_SHARE = 0.35
_CONVINCING_PASSAGES = 10


class Steadiness(NamedTuple):
    """The shares of a song's passages that fit a grid and that have any pulse, and whether it has a beat."""

    fitting: float = 0.0
    pulsing: float = 0.0
    has_beat: bool = False


def steadiness(attacks: Curve, bpm: float) -> Steadiness:
    passages = _passages(attacks, bpm)
    if not passages:
        return Steadiness()
    fits, own_echoes, grid_echoes = np.array(passages).T
    fitting, pulsing = fits >= _FITTING, own_echoes >= _PULSING
    # Some grid fits a few passages of anything, so the beat must be clear or last long.
    has_beat = fitting.mean() >= _LEAST_FITTING_SHARE and (
        fitting.sum() >= _CONVINCING_PASSAGES or grid_echoes[fitting].mean() >= _PULSING
    )
    return Steadiness(float(fitting.mean()), float(pulsing.mean()), bool(has_beat))


def _passages(attacks: Curve, bpm: float) -> list[tuple[float, float, float]]:
    """The fit and the two echoes of each passage in which something is heard."""
    beat_ms = 60000 / bpm
    beats = by_beat(attacks, bpm)
    whole, quiet = beats.sum(axis=0), _QUIET_SHARE * float(np.mean(attacks**2))
    step = max(2, round(_STEP_MS / beat_ms))
    passages = []
    for first in range(0, max(1, len(beats) - step), step):
        part = attacks[round(first * beat_ms / FRAME_MS) : round((first + 2 * step) * beat_ms / FRAME_MS)]
        if np.mean(part**2) > quiet:
            own = beats[first : first + 2 * step].sum(axis=0)
            own_echo, grid_echo = _echoes(part, beat_ms)
            if len(beats) > 3 * step:
                fit = max(_correlation(np.roll(own, shift), whole - own) for shift in (0, SLOTS // 2))
            else:  # there is too little else to compare it with, so it must repeat clearly by itself
                fit = min(_correlation(own, whole), 2 * grid_echo)
            passages.append((fit, own_echo, grid_echo))
    return passages


def _echoes(part: Curve, beat_ms: float) -> tuple[float, float]:
    """How well `part` repeats at the tempo that suits it best, and at the song's."""
    lags = np.append(np.arange(*_OWN_BEATS_MS, 1.0), beat_ms) / FRAME_MS
    size = 1 << (len(part) + int(4 * lags.max()) + 1).bit_length()  # so that no lag wraps around
    echoes = np.fft.irfft(np.abs(spectrum(part, size)) ** 2)[: len(part)]
    scores = np.mean([np.interp(count * lags, np.arange(len(part)), echoes) for count in (1, 2, 4)], axis=0)
    return float(scores.max() / echoes[0]), float(scores[-1] / echoes[0])


def _correlation(one: Values, other: Values) -> float:
    one, other = one - one.mean(), other - other.mean()
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))
