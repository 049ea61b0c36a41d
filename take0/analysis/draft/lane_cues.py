"""What the lane network is told at each row: the rhythm around it, and what the fingers have been doing.

Training and drafting both read rows through this module. A shape is a set of lanes, as a bit mask.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from take0.analysis.draft.hearing import Floats, Integers
from take0.analysis.draft.levels import hand_of
from take0.analysis.draft.row import Row

_LAST_ROWS = 8
_ECHO_BEATS = (1, 2, 4, 8, 16)  # how far back the rows are that a pattern may echo
_RECALLED = _LAST_ROWS + len(_ECHO_BEATS)
_LONGEST_REST_MS = 10_000
# By rate and milliseconds: how a key's last use fades.
_RESTS = np.exp(-np.arange(_LONGEST_REST_MS) / np.array([[100], [300], [1000]])).astype(np.float32)
_USE_DECAY = 0.93  # a row
_HABIT_DECAYS = (0.55, 0.96)
_TICKS = 12  # to a beat

LANE_CUES = _RECALLED + len(_RESTS) + 2  # the last two: how much it is used, and whether it is held
HABIT_CUES = 2 * 2 * LANE_CUES


@cache
def shape_lanes(keys: int) -> Floats:
    """By shape and lane: 1 where the shape has the lane."""
    return (np.arange(1 << keys)[:, None] >> np.arange(keys) & 1).astype(np.float32)


def place_cues(keys: int) -> Floats:
    """By lane: where it lies under the hands."""
    across = np.linspace(-1, 1, keys)
    hands = np.array([hand_of(lane, keys) for lane in range(keys)])
    inner = np.abs(np.arange(keys) - (keys - 1) / 2) <= 1
    return np.column_stack([across, np.abs(across), hands, hands == 0, np.abs(across) == 1, inner]).astype(
        np.float32
    )


def echoes_of(rows: Sequence[Row]) -> Integers:
    """By row and `_ECHO_BEATS`: the row that much earlier, or -1. Bars count as four beats."""
    ticks = np.maximum.accumulate([round(_TICKS * (4 * row.bar + row.beat)) for row in rows])
    wanted = ticks[:, None] - _TICKS * np.array(_ECHO_BEATS)
    found = np.searchsorted(ticks, wanted)
    return np.where(ticks[found] == wanted, found, -1)


def rhythm_cues(rows: Sequence[Row], keys: int) -> Floats:
    """By row: all that is known before any lane is chosen."""
    times_ms = np.array([row.time_ms for row in rows], float)
    sizes, beats = np.array([row.size for row in rows]), np.array([row.beat for row in rows])
    lengths_ms = np.array([row.ends_ms[0] for row in rows]) - times_ms
    holds = np.array([row.size - row.ends_ms.count(row.time_ms) for row in rows])
    gaps = np.log2(np.clip(np.diff(times_ms, prepend=-np.inf), 30, 1500) / 150)
    index = np.arange(len(rows))
    near = np.clip(index[:, None] + np.arange(-2, 3), 0, len(rows) - 1)
    wide = np.clip(index[:, None] + np.arange(-16, 17, 3), 0, len(rows) - 1)
    echoes = echoes_of(rows)
    alike = (echoes >= 0) & (sizes[echoes] == sizes[:, None]) & (np.abs(gaps[echoes] - gaps[:, None]) < 0.1)
    columns = [
        gaps[near] / 2,
        np.abs(np.diff(gaps[near])) < 0.1,
        np.clip(3 * gaps[:, None] + [3, 1.5, 0, -2], -1, 1),
        np.minimum(sizes[near] - 1, 4) / 2,
        sizes[:, None] == [1, 2],
        np.minimum(holds[near[:, 1:4]], 2),
        np.log1p(np.minimum(lengths_ms, 3000) / 300),
        np.abs((beats[:, None] + 0.03) % [0.5, 1, 2, 4]) < 0.06,
        gaps[wide].mean(axis=1),
        np.minimum(sizes[wide] - 1, 4).mean(axis=1),
        echoes >= 0,
        alike,
        alike[near].mean(axis=1),
        np.broadcast_to([keys == 4, min(keys - 4, 3) / 4], (len(rows), 2)),
    ]
    return np.column_stack(columns).astype(np.float32)


class Memory:
    """The lanes played so far. For each row in turn, call `recall` and then `play`."""

    def __init__(self, rows: Sequence[Row], keys: int) -> None:
        last_rows = np.maximum(-1, np.arange(len(rows))[:, None] - np.arange(1, _LAST_ROWS + 1))
        self._recalled = np.column_stack([last_rows, echoes_of(rows)])
        self._played = np.zeros((len(rows) + 1, keys), np.float32)  # row -1 stays empty
        self._shapes = shape_lanes(keys)
        sizes = np.maximum(1, self._shapes.sum(axis=1))[:, None, None]
        both_ways = np.stack([self._shapes, self._shapes[:, ::-1]], axis=1) / sizes
        self._habit_gains = np.hstack([2 * (1 - decay) * both_ways for decay in _HABIT_DECAYS])
        self._new_uses = self._shapes * (1 - _USE_DECAY) * keys / 2
        self._ends_ms = [-_LONGEST_REST_MS] * keys
        self._cues = np.zeros(LANE_CUES * keys + HABIT_CUES, np.float32)
        self._lanes = self._cues[:-HABIT_CUES].reshape(LANE_CUES, keys)
        self._rows, self._rests, self._uses = (
            self._lanes[:_RECALLED],
            self._lanes[_RECALLED:-2],
            self._lanes[-2],
        )
        # How well the shapes played lately, and their mirror images, have agreed with each lane cue.
        self._habits = self._cues[-HABIT_CUES:].reshape(-1, LANE_CUES)
        self._decays = np.ones_like(self._cues)
        self._decays[(LANE_CUES - 2) * keys : (LANE_CUES - 1) * keys] = _USE_DECAY
        self._decays[-HABIT_CUES:] = np.repeat(_HABIT_DECAYS, 2 * LANE_CUES)

    def recall(self, index: int, time_ms: int, held: int) -> Floats:
        """The lane cues, by cue and lane, and then the habit cues. The next call overwrites them."""
        self._played.take(self._recalled[index], 0, self._rows, "wrap")
        _RESTS.take([time_ms - ms for ms in self._ends_ms], 1, self._rests, "clip")
        self._lanes[-1] = self._shapes[held]
        return self._cues

    def play(self, index: int, shape: int, lanes: Sequence[int], ends_ms: Sequence[int]) -> None:
        agreement = self._habit_gains[shape].dot(self._lanes.T)
        self._cues *= self._decays
        self._habits += agreement
        self._uses += self._new_uses[shape]
        self._played[index] = self._shapes[shape]
        for lane, end_ms in zip(lanes, ends_ms, strict=True):
            self._ends_ms[lane] = end_ms

    def forget(self, index: int) -> None:
        """Go on from this row as if the chart had only just begun."""
        self._played[: max(0, index - 1)] = 0
        self._habits[:] = 0
