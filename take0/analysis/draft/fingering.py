"""Puts the rows of a draft into lanes."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from take0.analysis.draft.levels import LIMITS, Limits, hand_of
from take0.analysis.draft.options import DraftOptions
from take0.analysis.draft.row import Row
from take0.chart import Note

# What a lane costs, beside the 1 for each quarter of the keyboard between it and the row's pitch.
_AGAINST_THE_TUNE = 2.0
_SAME_LANE = 1.5
_SAME_HAND_IN_A_RUN = 0.5
_SAME_HAND_IN_A_CHORD = 3.0
_PER_NOTE_OF_LEAD = 0.12
_PER_RECENT_USE = 0.3
_CHANCE = 1.0

_MELODY_REACH = 8  # rows on each side among which a pitch is high or low
_RUN_GAP_MS = 130
_USE_DECAY = 0.85  # a row
_MAX_LEAD_S = 2.0  # seconds' worth of notes by which a hand may get ahead before a phrase is fingered anew


class _Step(NamedTuple):
    """A row, and where it stands among the others."""

    time_ms: int
    end_ms: int
    size: int
    pitch: int
    height: float  # from 0 to 1, among the pitches nearby
    bar: int
    phrase: int
    motif: int


def _steps(rows: Sequence[Row]) -> list[_Step]:
    steps = []
    for index, row in enumerate(rows):
        nearby = [other.pitch for other in rows[max(0, index - _MELODY_REACH) : index + _MELODY_REACH + 1]]
        height = sum((row.pitch > pitch) + (row.pitch >= pitch) for pitch in nearby) / (2 * len(nearby))
        first = index if row.repeats is None else row.repeats
        steps.append(
            _Step(row.time_ms, row.ends_ms[0], row.size, row.pitch, height, row.bar, rows[first].bar, first)
        )
    return steps


def _shapes(keys: int, limits: Limits) -> set[int]:
    """The sets of lanes that may be down together, as bit masks."""
    shapes = set()
    for size in range(1, limits.max_keys_down + 1):
        for lanes in combinations(range(keys), size):
            hands = [[lane for lane in lanes if hand_of(lane, keys) == hand] for hand in (-1, 1)]
            if all(hand[-1] - hand[0] < limits.max_keys_per_hand for hand in hands if hand):
                shapes.add(sum(1 << lane for lane in lanes))
    return shapes


class _Hands:
    def __init__(self, keys: int, limits: Limits, seed: int) -> None:
        self._keys, self._limits = keys, limits
        self._chance = random.Random(str(seed))  # as a number, -1 would be the same as 1
        self._shapes = _shapes(keys, limits)
        self._sides = [hand_of(lane, keys) for lane in range(keys)]
        self._free_ms = [-math.inf] * keys
        self._uses = [0.0] * keys
        self._lead = 0  # the right hand's notes less the left's
        self._hold = Note(-1, 0, -1)
        self._last: tuple[_Step, int] | None = None
        self._motif_lanes: dict[int, list[int]] = {}
        self._phrase_leads: Counter[int] = Counter()
        self._repeating = True

    def play(self, row: _Step) -> list[Note]:
        """Put a row into lanes. It gets fewer notes than it asks for, or none, if no finger is free."""
        if self._last is None or self._last[0].bar != row.bar:
            lead = self._phrase_leads.get(row.phrase, 0)
            balanced = abs(self._lead) <= _MAX_LEAD_S * self._limits.rows_per_second
            self._repeating = balanced or lead * self._lead <= 0  # or the phrase favours the other hand
            self._phrase_leads[row.phrase] = 0
        holding = self._hold.end_ms >= row.time_ms
        lanes = self._choose(row, 1 << self._hold.lane if holding else 0)
        if not lanes:
            return []
        notes = [Note(row.time_ms, lane, row.time_ms) for lane in lanes]
        if row.end_ms > row.time_ms and not holding:
            notes[0] = self._hold = Note(row.time_ms, lanes[0], row.end_ms)
        self._uses = [use * _USE_DECAY for use in self._uses]
        for _, lane, end_ms in notes:
            self._free_ms[lane] = end_ms + self._limits.min_lane_gap_ms
            self._uses[lane] += 1
            self._lead += self._sides[lane]
            self._phrase_leads[row.phrase] += self._sides[lane]
        self._motif_lanes[row.motif] = lanes
        self._last = row, lanes[0]
        return sorted(notes)

    def _choose(self, row: _Step, down: int) -> list[int]:
        free = [lane for lane, free_ms in enumerate(self._free_ms) if free_ms <= row.time_ms]
        known = self._motif_lanes.get(row.motif, []) if self._repeating else []
        lanes: list[int] = []
        for _ in range(row.size):
            options = [lane for lane in free if down | 1 << lane in self._shapes]
            if not options or (lanes and len(free) < 2):  # a chord leaves a finger for the next row
                break
            lane = next((lane for lane in known if lane in options), None)
            if lane is None:
                lane = min(options, key=lambda option: self._cost(row, option, lanes))
            lanes.append(lane)
            free.remove(lane)
            down |= 1 << lane
        return lanes

    def _cost(self, row: _Step, lane: int, chord: list[int]) -> float:
        side = self._sides[lane]
        cost = _CHANCE * self._chance.random() + _PER_NOTE_OF_LEAD * side * self._lead
        cost += _PER_RECENT_USE * self._uses[lane] * self._keys / 4
        if chord:
            return cost + _SAME_HAND_IN_A_CHORD if side == self._sides[chord[0]] else cost
        distance = 4 * abs((lane + 0.5) / self._keys - row.height)
        if self._last is None:
            return cost + distance
        last, last_lane = self._last
        if row.pitch == last.pitch:
            distance /= 2  # a drum or a repeated note has no tune to follow
        elif (row.pitch - last.pitch) * (lane - last_lane) < 0:
            cost += _AGAINST_THE_TUNE
        if lane == last_lane:
            cost += _SAME_LANE
        if row.time_ms - last.time_ms < _RUN_GAP_MS and side == self._sides[last_lane]:
            cost += _SAME_HAND_IN_A_RUN
        return cost + distance


def finger(rows: Sequence[Row], options: DraftOptions) -> tuple[Note, ...]:
    """Sorted notes for the rows. What the hands can't play is left out."""
    hands = _Hands(options.keys, LIMITS[options.level], options.seed)
    return tuple(note for step in _steps(rows) for note in hands.play(step))
