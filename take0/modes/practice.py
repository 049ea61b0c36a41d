"""What is being practised: a range of bars, its rate, and how the laps went."""

from bisect import bisect_left, bisect_right
from collections import deque
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from take0.chart import Chart, Note
from take0.chart.grid import round_ms
from take0.rules.conditions import RATES, Conditions
from take0.rules.result import Result
from take0.rules.ruleset import Judgment
from take0.rules.run import Run

CLEAN_ACCURACY = 90
RATE_STEP = 0.05
KEPT_LAPS = 6
_OPENING_BARS = 8
_SLACK_MS = 2  # other games round a note to just before its bar line


class Lap(NamedTuple):
    number: int
    rate: float
    accuracy: float  # with Breaks
    breaks: int

    @property
    def clean(self) -> bool:
        return self.breaks == 0 and self.accuracy >= CLEAN_ACCURACY

    @property
    def merit(self) -> tuple[bool, float, int, float]:
        """What laps are compared by: the fastest clean one wins, then the fewest Breaks, then accuracy."""
        return self.clean, self.rate if self.clean else 0, -self.breaks, self.accuracy


@dataclass
class Laps:
    """The laps of one range of bars: their totals, the best, and the latest few, newest first."""

    bars_label: str
    count: int = 0
    clean_count: int = 0
    best: Lap | None = None
    latest: deque[Lap] = field(default_factory=lambda: deque(maxlen=KEPT_LAPS))

    def add(self, result: Result, rate: float) -> Lap:
        lap = Lap(self.count + 1, rate, result.accuracy_with_breaks, result.counts[Judgment.BREAK])
        self.count += 1
        if lap.clean:
            self.clean_count += 1
        self.latest.appendleft(lap)
        if self.best is None or lap.merit > self.best.merit:
            self.best = lap
        return lap


class Plan:
    """The bars to practise, `first` to `last`, counted from 0. Bar `n` starts at `edges_ms[n]`."""

    def __init__(self, chart: Chart, conditions: Conditions, span_ms: tuple[int, int] | None = None) -> None:
        self.chart = chart
        self.mods = tuple(mod for mod in conditions.mods if mod not in ("sudden-death", "no-fail"))
        self.seed = conditions.seed
        self.ruleset = conditions.ruleset_name
        self.rate = conditions.rate
        self.steps_up = False
        self.top_rate = 1.0 if self.rate < 1 else min(RATES[-1], round(self.rate + 0.25, 2))
        self.edges_ms = _bar_edges_ms(chart)
        self.first = self.last = 0
        if span_ms is None:
            first = self.bar_at(chart.start_ms)
            self.choose(first, first + _OPENING_BARS - 1)
        else:
            start_ms, end_ms = sorted(span_ms)
            self.choose(self.bar_at(start_ms), self.bar_at(end_ms))
        self.laps = Laps(self.bars_label)

    @property
    def bar_count(self) -> int:
        return len(self.edges_ms) - 1

    @property
    def start_ms(self) -> int:
        return self.edges_ms[self.first]

    @property
    def end_ms(self) -> int:
        return self.edges_ms[self.last + 1]

    @property
    def bars_label(self) -> str:
        first, last = self.first + 1, self.last + 1
        return f"Bar {first}" if first == last else f"Bars {first}–{last}"

    @property
    def notes(self) -> tuple[Note, ...]:
        """The notes that start in the range. A hold that crosses its end stays whole."""
        start = bisect_left(self.chart.notes, self.start_ms - _SLACK_MS, key=lambda note: note.time_ms)
        end = bisect_left(self.chart.notes, self.end_ms - _SLACK_MS, key=lambda note: note.time_ms)
        return self.chart.notes[start:end]

    def bar_at(self, time_ms: float) -> int:
        return self._clamped(bisect_right(self.edges_ms, time_ms + _SLACK_MS) - 1)

    def choose(self, one_bar: int, other_bar: int) -> None:
        self.first, self.last = sorted((self._clamped(one_bar), self._clamped(other_bar)))

    def shift(self, direction: int) -> None:
        """Move the range forward (1) or back (-1) by its own length."""
        length = self.last - self.first + 1
        first = max(0, min(self.bar_count - length, self.first + direction * length))
        self.choose(first, first + length - 1)

    def new_run(self) -> Run:
        """Make the run for the next lap. If the range has changed, the earlier laps are forgotten."""
        if self.laps.bars_label != self.bars_label:
            self.laps = Laps(self.bars_label)
        conditions = Conditions((*self.mods, "no-fail"), self.rate, self.seed, self.ruleset)
        return Run(replace(self.chart, notes=self.notes), conditions=conditions)

    def count_lap(self, run: Run) -> None:
        lap = self.laps.add(run.judge.result(), run.conditions.rate)
        if lap.clean and self.steps_up and self.rate < self.top_rate:
            self.rate = round(self.rate + RATE_STEP, 2)

    def _clamped(self, bar: int) -> int:
        return max(0, min(self.bar_count - 1, bar))


def _bar_edges_ms(chart: Chart) -> list[int]:
    """When each bar starts, and the last one ends. Notes before the first bar line get a bar of their own."""
    end_ms = chart.end_ms + _SLACK_MS + 1
    edges_ms = sorted({round_ms(bar_ms) for bar_ms in chart.grid.bars(0, end_ms - 1)})
    if not edges_ms or chart.start_ms < edges_ms[0] - _SLACK_MS:
        edges_ms.insert(0, 0)
    return [*edges_ms, end_ms]
