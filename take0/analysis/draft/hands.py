"""The hard limits on what a draft asks of the hands. Sets of lanes are bit masks."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from take0.analysis.draft.hearing import Floats
from take0.analysis.draft.lane_network import shapes_of
from take0.analysis.draft.levels import Limits, hand_of

FAST_MS = 130  # between rows
LONGEST_ONE_HAND_RUN = 4  # fast rows

# What breaking a limit costs, in log odds. Each outweighs any liking for a shape, and all the costs before it.
_AWKWARD, _TOO_SOON, _OVERLAPPING = 100, 400, 4000


class Choices(NamedTuple):
    """What each of `shapes_of` some size would cost."""

    costs: Floats
    playable: bool  # some shape costs nothing


class Hands:
    """What the fingers are busy with. For each row in turn, call `reach`, `choices` and `press`."""

    def __init__(self, keys: int, limits: Limits) -> None:
        self._keys, self._limits = keys, limits
        self._sides = _sides(keys)
        self._ends_ms = [-math.inf] * keys
        self._free_ms = [-math.inf] * keys
        self._time_ms = self._last_ms = -math.inf
        self._run_side = self._run_rows = 0
        self.held = 0  # the lanes of holds that have not ended before now
        self._down = 0  # the same, without those that end just now
        self._resting = 0  # the lanes that were used too lately

    def reach(self, time_ms: int) -> None:
        """Move on to the next row."""
        held = down = resting = 0
        for lane, free_ms in enumerate(self._free_ms):
            if free_ms > time_ms:
                resting |= 1 << lane
                if self._ends_ms[lane] >= time_ms:
                    held |= 1 << lane
                    down |= (self._ends_ms[lane] > time_ms) << lane
        self._time_ms, self.held, self._down, self._resting = time_ms, held, down, resting
        if time_ms - self._last_ms >= FAST_MS:
            self._run_rows = 0

    def choices(self, size: int) -> Choices:
        tired = self._run_side if self._run_rows >= LONGEST_ONE_HAND_RUN else 0
        return _choices(self._keys, self._limits, size, self.held, self._down, self._resting, tired)

    def press(self, shape: int, lanes: Sequence[int], ends_ms: Sequence[int]) -> None:
        limits = self._limits
        for lane, end_ms in zip(lanes, ends_ms, strict=True):
            hurried = self._time_ms - self._ends_ms[lane] < limits.steady_lane_gap_ms
            self._free_ms[lane] = end_ms + (limits.steady_lane_gap_ms if hurried else limits.min_lane_gap_ms)
            self._ends_ms[lane] = end_ms
        left, right = self._sides
        side = left if shape & left == shape else right if shape & right == shape else 0
        self._run_rows = self._run_rows + 1 if side == self._run_side else 1
        self._run_side, self._last_ms = side, self._time_ms


def _sides(keys: int) -> list[int]:
    return [sum(1 << lane for lane in range(keys) if hand_of(lane, keys) == hand) for hand in (-1, 1)]


@lru_cache(64)
def _awkward(keys: int, limits: Limits) -> Floats:
    """By set of lanes: whether they are too many, or too far apart under one hand, to be down together."""
    spans = [[len(f"{down & side:b}".strip("0")) for side in _sides(keys)] for down in range(1 << keys)]
    counts = np.bitwise_count(np.arange(1 << keys))
    return (counts > limits.max_keys_down) | (np.max(spans, axis=1) > limits.max_keys_per_hand)


@lru_cache(4096)
def _choices(keys: int, limits: Limits, size: int, held: int, down: int, resting: int, tired: int) -> Choices:
    shapes = np.array(shapes_of(keys, size))
    costs = _AWKWARD * (_awkward(keys, limits)[shapes | down] | (shapes & tired == shapes))
    costs += _TOO_SOON * np.bitwise_count(shapes & resting).astype(int) + _OVERLAPPING * (shapes & held > 0)
    return Choices(costs.astype(np.float32), not costs.all())
