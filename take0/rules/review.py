"""The statistics of a finished run. Errors are in real ms, and late is positive."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from statistics import fmean, stdev
from typing import NamedTuple

from take0.chart.grid import round_ms
from take0.chart.model import Chart
from take0.rules.judge import Judge, Verdict
from take0.rules.ruleset import Judgment

_MIN_HITS = 20
_MIN_OFFSET_MS = 5
_STANDARD_ERRORS = 3
_STRETCH_BARS = 4
_MIN_STRETCH_MS = 4000
_MAX_BAR_MS = 60_000
_COST = dict(zip(Judgment, (0, 1, 3, 5, 10, 4), strict=True))
_CLEAN_COST = 5  # a stretch that costs less isn't worth practising


class Figures(NamedTuple):
    """The timing of some hits. `spread_ms` is the standard deviation. An exact hit is neither early nor late."""

    hits: int
    breaks: int
    early: int
    late: int
    mean_ms: float
    spread_ms: float

    @property
    def clearly_off(self) -> bool:
        """Whether the mean is both big enough to matter and too big to be chance."""
        if self.hits < _MIN_HITS:
            return False
        return abs(self.mean_ms) >= max(_MIN_OFFSET_MS, _STANDARD_ERRORS * self.spread_ms / self.hits**0.5)


class Stretch(NamedTuple):
    start_ms: int
    end_ms: int


def figures_of(verdicts: Sequence[Verdict]) -> Figures:
    errors_ms = [verdict.error_ms for verdict in verdicts if verdict.error_ms is not None]
    return Figures(
        hits=len(errors_ms),
        breaks=sum(verdict.judgment is Judgment.BREAK for verdict in verdicts),
        early=sum(error_ms < 0 for error_ms in errors_ms),
        late=sum(error_ms > 0 for error_ms in errors_ms),
        mean_ms=fmean(errors_ms) if errors_ms else 0.0,
        spread_ms=stdev(errors_ms) if len(errors_ms) > 1 else 0.0,
    )


def by_lane(verdicts: Sequence[Verdict], keys: int) -> list[Figures]:
    return [figures_of([verdict for verdict in verdicts if verdict.lane == lane]) for lane in range(keys)]


def by_hand(verdicts: Sequence[Verdict], keys: int) -> dict[str, Figures]:
    """The figures of each hand. Either hand may play a middle lane, so that lane stands apart."""
    half = keys // 2
    hands = {"left": range(half), "middle": range(half, keys - half), "right": range(keys - half, keys)}
    return {
        hand: figures_of([verdict for verdict in verdicts if verdict.lane in lanes])
        for hand, lanes in hands.items()
        if lanes
    }


def histogram(errors_ms: Iterable[int], bin_ms: int, reach_ms: int) -> list[int]:
    """Counts from early to late. The middle bin is centred on 0; the outer two take all beyond them."""
    side = reach_ms // bin_ms
    counts = [0] * (2 * side + 1)
    for error_ms in errors_ms:
        steps = min(side, (abs(error_ms) + bin_ms // 2) // bin_ms)
        counts[side + (steps if error_ms > 0 else -steps)] += 1
    return counts


def chart_times_ms(judge: Judge) -> list[int]:
    """For each verdict, the time of what it judged, so that an early or late one stays in its note's bar."""
    indexes = [0] * judge.chart.keys
    holding = [False] * judge.chart.keys
    times_ms = []
    for verdict in judge.verdicts:
        lane = verdict.lane
        if verdict.judgment is Judgment.FAULT:
            times_ms.append(verdict.time_ms)
            continue
        note, hit = judge.chart.lanes[lane][indexes[lane]], verdict.error_ms is not None
        if holding[lane]:
            times_ms.append(note.end_ms if hit else max(note.time_ms, min(note.end_ms, verdict.time_ms)))
        else:
            times_ms.append(note.time_ms)
        holding[lane] = hit and note.is_hold and not holding[lane]
        if not holding[lane]:
            indexes[lane] += 1
    return times_ms


def worst_stretch(judge: Judge) -> Stretch | None:
    """The few whole bars with the costliest mistakes, or None after a clean run."""
    edges_ms = _bar_edges_ms(judge.chart)
    bars = len(edges_ms) - 1
    costs = [0] * bars
    for verdict, time_ms in zip(judge.verdicts, chart_times_ms(judge), strict=True):
        costs[max(0, min(bars, bisect_right(edges_ms, time_ms)) - 1)] += _COST[verdict.judgment]
    totals = [0, *accumulate(costs)]

    def end_of(first: int) -> int:
        return min(bars, max(first + _STRETCH_BARS, bisect_left(edges_ms, edges_ms[first] + _MIN_STRETCH_MS)))

    def badness(first: int) -> tuple[int, int, int]:
        """A stretch's cost. Of equals a full one wins, then one whose mistakes follow a bar to settle in."""
        end = end_of(first)
        return totals[end] - totals[first], min(_STRETCH_BARS, end - first), costs[min(first + 1, end - 1)]

    first = max(range(bars), key=badness)
    return Stretch(edges_ms[first], edges_ms[end_of(first)]) if badness(first)[0] >= _CLEAN_COST else None


def _bar_edges_ms(chart: Chart) -> list[int]:
    """The times of the bar lines, from 0 to the first one after the last note."""
    edges_ms = sorted({0, *map(round_ms, chart.grid.bars(0, chart.end_ms + _MAX_BAR_MS))})
    count = bisect_right(edges_ms, chart.end_ms)
    return edges_ms[: count + 1] if count < len(edges_ms) else [*edges_ms, chart.end_ms + 1]
