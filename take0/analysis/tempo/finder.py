"""A song's tempo map, beats and bars, found by listening."""

from dataclasses import dataclass, replace

import numpy as np

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.metre import STRAIGHT, bars, swing
from take0.analysis.tempo.network import Weights, network_inputs, salience, trained
from take0.analysis.tempo.onsets import OnsetListener, Onsets
from take0.analysis.tempo.readings import Reading
from take0.analysis.tempo.verdict import Verdict
from take0.chart import Grid, Tempo

_SHORTEST_MS = 4000
_NO_GRID = Grid.steady(120)
_START_SLACK_MS = 3  # a beat this little before the song's start is at its start
_DOUBTFUL = 0.3  # the most confidence there can be with a problem
_MOST_PASSAGES = 0.5
_CLOSE_SHARE = 0.25  # of the best reading's probability, which makes another a rival
_CLOSE_OCTAVE_SHARE = 0.7  # the same for half or double, where a wrong pick does less harm
_RATIO_NAMES = {0.5: "half", 2.0: "double", 0.67: "two-thirds", 1.5: "three-halves"}


@dataclass(frozen=True)
class Alternative:
    """Another way to count the same song. `beat_ms` is its first beat.

    There are always "half", "double" and "off-beat". A rival may be a fourth: "two-thirds", "three-halves",
    "shifted" or "other".
    """

    name: str
    bpm: float
    beat_ms: float
    grid: Grid


@dataclass(frozen=True)
class TempoEstimate:
    """A tempo that was heard. `problem` is empty if it can be trusted, and `bpm` is 0 if there is no guess.

    `grid` is the tempo map, and `bpm` its longest tempo. `confidence` is the probability that the beats are
    right, or at half or double tempo. `swing` is how far through the beat the off-beat falls: 0.5 is straight.
    `rival` is the one of `alternatives` that is a close second reading, if any is.
    """

    bpm: float
    beat_ms: float
    downbeat_ms: float
    confidence: float
    alternatives: tuple[Alternative, ...] = ()
    problem: str = ""
    grid: Grid = _NO_GRID
    beats_ms: tuple[float, ...] = ()
    swing: float = STRAIGHT
    rival: Alternative | None = None

    @property
    def tempo(self) -> Tempo:
        return self.grid.tempos[0]


class TempoListener(OnsetListener):
    """Takes a song block by block, and keeps about 0.6 MB for each minute of it."""

    def estimate(self, hint_bpm: float | None = None) -> TempoEstimate:
        """Find the tempo of all that was fed. A hint only chooses among tempos that the song bears out."""
        return estimated(self.onsets(), trained(), hint_bpm)


def estimated(onsets: Onsets, weights: Weights, hint_bpm: float | None = None) -> TempoEstimate:
    if onsets.silent:
        return TempoEstimate(0, 0, 0, 0, problem="the song is silent")
    if onsets.length_ms < _SHORTEST_MS:
        return TempoEstimate(0, 0, 0, 0, problem="the song is too short to find a tempo in")
    inputs = network_inputs(onsets)
    heard = salience(inputs, weights)
    verdict = Verdict.on(Evidence.of(onsets, inputs, heard), weights["ranking"].astype(np.float64), hint_bpm)

    def barred(reading: Reading) -> tuple[float, float, int]:
        """The reading's exact BPM, a bar line, and its beats in a bar, all in the evened song."""
        bpm, phase_ms = verdict.exact(reading)
        even_ms = np.arange(phase_ms, verdict.evidence.length_ms, 60000 / bpm)
        count, first = bars(inputs, heard.downbeat, verdict.warp.in_song(even_ms))
        return bpm, float(even_ms[first]), count

    def counted(name: str, bpm: float, bar_ms: float, count: int) -> Alternative:
        bar_ms = max(0, (bar_ms + _START_SLACK_MS) % (count * 60000 / bpm) - _START_SLACK_MS)
        grid = verdict.warp.grid(bpm, bar_ms, count)
        return Alternative(name, grid.main_bpm(onsets.length_ms), _beats_ms(grid, _SHORTEST_MS)[0], grid)

    bpm, bar_ms, count = barred(verdict.best)
    best = counted("", bpm, bar_ms, count)
    others = {
        "half": counted("half", bpm / 2, bar_ms, count),
        "double": counted("double", bpm * 2, bar_ms, count),
        "off-beat": counted("off-beat", bpm, bar_ms - 30000 / bpm, count),
    }
    confidence, problem = _trust(verdict, weights)
    rival = None
    if not problem and (second := _close_second(verdict)):
        name = _relation(second, verdict.best)
        rival = others[name] = counted(name, *barred(second))
    beats_ms = _beats_ms(best.grid, onsets.length_ms)
    downbeat_ms = _beats_ms(best.grid, 3 * _SHORTEST_MS, bars_only=True)[0]
    estimate = TempoEstimate(best.bpm, best.beat_ms, downbeat_ms, confidence, tuple(others.values()), problem)
    return replace(
        estimate, grid=best.grid, beats_ms=beats_ms, swing=swing(verdict.evidence, bpm, bar_ms), rival=rival
    )


def _trust(verdict: Verdict, weights: Weights) -> tuple[float, str]:
    """The confidence, and the problem if there is one."""
    confidence = min(0.99, round(verdict.confidence(weights["confidence"].astype(np.float64)), 2))
    if not verdict.steadiness.has_beat:
        return min(confidence, _DOUBTFUL), "no steady beat was heard"
    # A band that plays loosely around one tempo gets a low confidence, and that tempo is still the one to chart on.
    keeps_one_tempo = not verdict.warp.bending and verdict.steadiness.fitting > _MOST_PASSAGES
    return confidence, "" if confidence > _DOUBTFUL or keeps_one_tempo else "its beat couldn't be followed"


def _close_second(verdict: Verdict) -> Reading | None:
    (best_chance, best), *rest = verdict.ranking
    if any(chance > best_chance for chance, _ in rest):  # a hint or a plain pulse has settled it
        return None
    for chance, reading in rest:
        if chance >= best_chance * (_CLOSE_OCTAVE_SHARE if reading.agrees_with(best) else _CLOSE_SHARE):
            return reading
    return None


def _relation(reading: Reading, best: Reading) -> str:
    if reading.bpm != best.bpm:
        return _RATIO_NAMES.get(round(reading.bpm / best.bpm, 2), "other")
    share = (reading.phase_ms - best.phase_ms) * best.bpm / 60000 % 1
    return "off-beat" if abs(share - 0.5) < 0.05 else "shifted"


def _beats_ms(grid: Grid, end_ms: float, bars_only: bool = False) -> tuple[float, ...]:
    lines = grid.lines(-_START_SLACK_MS, end_ms)
    return tuple(round(max(0.0, line.time_ms), 1) for line in lines if line.on_bar or not bars_only)
