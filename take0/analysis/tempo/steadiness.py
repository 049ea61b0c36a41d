"""Whether one beat grid fits a whole song, judged passage by passage."""

import math
from itertools import groupby
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.onsets import FRAME_MS, Curve
from take0.analysis.tempo.pulse import SLOTS, Values, by_beat

_STEP_MS = 3000  # a passage is two steps long
_FITTING = 0.45  # correlation of a passage's average beat with the rest of the song's
_PULSING = 0.12  # autocorrelation at one, two and four beats; noise and speech stay below
_OWN_BEATS_MS = (300, 1000)
_QUIET_SHARE = 0.05  # of the song's mean power
_LEAST_FITTING_SHARE = 0.35
_LEAST_PULSING_SHARE = 0.4
_CONVINCING_PASSAGES = 10
_ASTRAY_SHARE = 0.25
_CHANGED_PASSAGES = 6  # in a row at another tempo; fewer are a fill or an ending
_SLIPPED_PASSAGES = 10  # in a row off the grid; fewer may be syncopation
_SETTLED_SHARE = 0.75  # of the passages astray are at another tempo, when it changes rather than drifts
_SAME_TEMPO_SHARE = 0.6  # of a passage's best echo, heard at the song's tempo
_DOUBTFUL = 0.3  # the most confidence there can be with a problem
_NO_BEAT = "no steady beat was heard"


class _Passage(NamedTuple):
    """A few seconds of the song. One that has a pulse but doesn't fit the grid is astray."""

    middle_ms: float
    fit: float
    own_echo: float
    grid_echo: float

    @property
    def fits(self) -> bool:
        return self.fit >= _FITTING

    @property
    def astray(self) -> bool:
        return self.own_echo >= _PULSING and not self.fits

    @property
    def changed(self) -> bool:
        return self.astray and self.grid_echo < _SAME_TEMPO_SHARE * self.own_echo


def steadiness(attacks: Curve, bpm: float) -> tuple[float, str]:
    """How sure the grid is, from 0 to 1, and what is wrong with it, if anything."""
    passages = _passages(attacks, bpm)
    fitting = [passage for passage in passages if passage.fits]
    if not passages:
        return 0.0, _NO_BEAT
    share = len(fitting) / len(passages)
    confidence = math.sqrt(share) * float(np.mean([passage.fit for passage in fitting])) if fitting else 0.0
    problem = _problem(passages, share)
    return round(confidence * (_DOUBTFUL if problem else 1), 2), problem


def _problem(passages: list[_Passage], fitting_share: float) -> str:
    rhythmic = [passage for passage in passages if passage.fits or passage.astray]
    if fitting_share < _LEAST_FITTING_SHARE and len(rhythmic) < _LEAST_PULSING_SHARE * len(passages):
        return _NO_BEAT
    astray = [passage for passage in rhythmic if passage.astray]
    runs = [list(run) for _, run in groupby(rhythmic, lambda passage: passage.fits)]
    longest = max((run for run in runs if run[0].astray), key=len, default=[])
    changed = sum(passage.changed for passage in longest)
    seldom_astray = len(astray) < _ASTRAY_SHARE * len(rhythmic)
    if seldom_astray and changed < _CHANGED_PASSAGES and len(longest) < _SLIPPED_PASSAGES:
        return "" if fitting_share >= _LEAST_FITTING_SHARE and _beyond_chance(passages) else _NO_BEAT
    if len(runs) == 1 or changed < _SETTLED_SHARE * len(astray):
        return "its tempo drifts"
    place = max(1, runs.index(longest))
    change_ms = (runs[place - 1][-1].middle_ms + runs[place][0].middle_ms) / 2
    minutes, seconds = divmod(round(change_ms / 1000), 60)
    return f"its tempo changes at about {minutes}:{seconds:02}"


def _beyond_chance(passages: list[_Passage]) -> bool:
    """Whether the beat is clear or lasts long. Some grid fits a few passages of anything."""
    echoes = [passage.grid_echo for passage in passages if passage.fits]
    return len(echoes) >= _CONVINCING_PASSAGES or float(np.mean(echoes)) >= _PULSING


def _passages(attacks: Curve, bpm: float) -> list[_Passage]:
    """Cut the song into passages, and keep those in which something is heard."""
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
            passages.append(_Passage((first + step) * beat_ms, fit, own_echo, grid_echo))
    return passages


def _echoes(part: Curve, beat_ms: float) -> tuple[float, float]:
    """How well `part` repeats at the tempo that suits it best, and at the song's."""
    size = 2 << len(part).bit_length()
    echoes = np.fft.irfft(np.abs(np.fft.rfft(part, size)) ** 2)[: len(part)]
    lags = np.append(np.arange(*_OWN_BEATS_MS, 1.0), beat_ms) / FRAME_MS
    scores = np.mean([np.interp(count * lags, np.arange(len(part)), echoes) for count in (1, 2, 4)], axis=0)
    return float(scores.max() / echoes[0]), float(scores[-1] / echoes[0])


def _correlation(one: Values, other: Values) -> float:
    one, other = one - one.mean(), other - other.mean()
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))
