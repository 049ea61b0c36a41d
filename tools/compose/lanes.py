"""Lays a chart's rhythm out on lanes: a beam search a bar at a time, reusing the layout of equal bars."""

import math
from itertools import combinations
from typing import NamedTuple

from .levels import Level
from .notation import STEPS_PER_BAR
from .rhythm import Onset

BEAM_WIDTH = 12
# Costs, against 1 for a melody note one lane of four away from its pitch.
WRONG_DIRECTION = 1.6
QUICK_RETURN = 1.5
SAME_HAND = 0.8
ONE_HANDED_CHORD = 1.5
UNEVEN_USE = 0.12  # for each note that a lane is ahead of the average
DROPPED_NOTE = 20.0

Lanes = tuple[int, ...]


class Layout(NamedTuple):
    """A bar in the making."""

    cost: float
    lanes: tuple[Lanes, ...]  # for each onset so far
    last_used: tuple[int, ...]  # for each lane, the step of its last tap or tail
    use_counts: tuple[int, ...]
    last_melody: tuple[float, int] | None = None  # height and lane


class LanePlanner:
    def __init__(self, keys: int, level: Level, step_ms: float) -> None:
        self._keys = keys
        self._lane_gap = math.ceil(level.lane_gap_ms / step_ms)  # steps

    def plan(self, bars: list[tuple[Onset, ...]]) -> list[tuple[Lanes, ...]]:
        """The lanes of each onset of each bar. An onset with no free lane gets none."""
        known: dict[tuple[Onset, ...], tuple[Lanes, ...]] = {}
        layout = Layout(0, (), (-STEPS_PER_BAR,) * self._keys, (0,) * self._keys)
        planned = []
        for bar in bars:
            layout = self._lay_out(bar, layout, known.get(bar))
            known.setdefault(bar, layout.lanes)
            planned.append(layout.lanes)
            layout = Layout(0, (), tuple(s - STEPS_PER_BAR for s in layout.last_used), layout.use_counts)
        return planned

    def _lay_out(self, bar: tuple[Onset, ...], start: Layout, earlier: tuple[Lanes, ...] | None) -> Layout:
        beam = [start]
        for index, onset in enumerate(bar):
            options = []
            for layout in beam:
                choices = self._choices(layout, onset)
                if earlier and earlier[index] in choices and len(earlier[index]) == onset.size:
                    options.append(self._extend(layout, onset, earlier[index], cost=-DROPPED_NOTE / 2))
                else:
                    options += [self._extend(layout, onset, c, self._cost(layout, onset, c)) for c in choices]
            beam = sorted(options, key=lambda option: round(option.cost, 6))[:BEAM_WIDTH]
        return beam[0]

    def _choices(self, layout: Layout, onset: Onset) -> list[Lanes]:
        """Every free combination. The first lane takes the melody, and the hold if there is one."""
        free = [lane for lane, step in enumerate(layout.last_used) if onset.step - step >= self._lane_gap]
        return [
            (main, *extra)
            for main in free
            for extra_count in range(onset.size)
            for extra in combinations([lane for lane in free if lane != main], extra_count)
        ] or [()]

    def _hand(self, lane: int) -> int:
        """-1 for left, 1 for right and 0 for the thumb's lane in odd key modes."""
        offset = 2 * lane - (self._keys - 1)
        return (offset > 0) - (offset < 0)

    def _cost(self, layout: Layout, onset: Onset, lanes: Lanes) -> float:
        cost = DROPPED_NOTE * (onset.size - len(lanes))
        if not lanes:
            return cost
        main = lanes[0]
        cost += abs((main + 0.5) / self._keys - onset.height) * (4 if onset.is_melody else 1.5)
        if onset.is_melody and layout.last_melody:
            height, lane = layout.last_melody
            if height != onset.height and (onset.height - height) * (main - lane) <= 0:
                cost += WRONG_DIRECTION
        if len(lanes) > 1 and len({self._hand(lane) for lane in lanes}) == 1:
            cost += ONE_HANDED_CHORD
        # Lanes that are held, or were struck a sixteenth ago, make their whole hand busy.
        busy = [self._hand(lane) for lane, step in enumerate(layout.last_used) if onset.step - step <= 1]
        for lane in lanes:
            cost += QUICK_RETURN * (self._lane_gap / (onset.step - layout.last_used[lane])) ** 2
            cost += SAME_HAND * busy.count(self._hand(lane))
            cost += UNEVEN_USE * (layout.use_counts[lane] - sum(layout.use_counts) / self._keys)
        return cost

    def _extend(self, layout: Layout, onset: Onset, lanes: Lanes, cost: float) -> Layout:
        last_used, use_counts = list(layout.last_used), list(layout.use_counts)
        for lane in lanes:
            last_used[lane] = onset.step + (onset.hold_steps if lane == lanes[0] else 0)
            use_counts[lane] += 1
        melody = (onset.height, lanes[0]) if lanes and onset.is_melody else layout.last_melody
        return Layout(layout.cost + cost, (*layout.lanes, lanes), tuple(last_used), tuple(use_counts), melody)
