"""The network that says how likely a charter is to choose each shape next. tools/train/lanes.py trains it.

Every lane runs the same two layers, and sees the others by where they lie from it, so one set of weights serves
all key modes. A lane gives a score to itself and to each partner in a chord; a shape's score is their sum.
"""

from functools import cache
from pathlib import Path

import numpy as np

from take0.analysis.draft.hearing import Floats
from take0.analysis.draft.lane_cues import place_cues, shape_lanes
from take0.analysis.draft.levels import hand_of

WEIGHTS_FILE = Path(__file__).with_name("lanes.npz")
_REACH = 6  # lanes to each side; the outer pair of 8K, which has few charts to learn from, count as 7K's
OFFSETS = 2 * _REACH + 1
RELATIONS = OFFSETS + 3
_ZERO = np.zeros((), np.float32)  # quicker to compare with than a Python number


def relations(keys: int) -> Floats:
    """By lane, other lane and relation: their offset; then mirror image, same hand and other hand."""
    lanes = np.arange(keys)
    hands = np.array([hand_of(lane, keys) for lane in range(keys)])
    offsets = np.eye(OFFSETS)[np.clip(lanes - lanes[:, None], -_REACH, _REACH) + _REACH]
    pairs = np.outer(hands, hands) * 2 / (keys // 2)
    return np.dstack([offsets, np.eye(keys)[::-1], pairs.clip(0), (-pairs).clip(0)]).astype(np.float32)


def shape_terms(keys: int) -> Floats:
    """By shape, lane and offset: 1 where the shape has both that lane and the one so far from it."""
    lanes = shape_lanes(keys)
    return np.einsum("sa,sb,abo->sao", lanes, lanes, relations(keys)[..., :OFFSETS])


class LaneNetwork:
    """The weights, multiplied out for one key mode."""

    def __init__(self, keys: int) -> None:
        with np.load(WEIGHTS_FILE) as stored:
            weights = {name: stored[name].astype(np.float32) for name in stored}
        by_lane = np.einsum("abr,rch->cbah", relations(keys), weights["lanes"])
        self._first = np.vstack([by_lane.reshape(-1, by_lane[0, 0].size), np.tile(weights["habits"], keys)])
        self._places = place_cues(keys) @ weights["places"] + weights["first_bias"]
        self._rhythm, self._second = weights["rhythm"], weights["second"]
        self._bias = np.tile(weights["second_bias"], (keys, 1))
        scoring = (shape_terms(keys) @ weights["scores"].T).reshape(1 << keys, -1)
        self._scoring = [scoring[list(shapes_of(keys, size))] for size in range(keys + 1)]

    def prepared(self, rhythm_cues: Floats) -> Floats:
        """By row: the part of the first layer that no choice of lanes changes."""
        return rhythm_cues @ self._rhythm

    def scores(self, prepared: Floats, recalled: Floats, size: int) -> Floats:
        """Log odds for each of `shapes_of` this size."""
        first = recalled.dot(self._first).reshape(self._places.shape)
        first += self._places
        first += prepared
        second = np.maximum(first, _ZERO, out=first).dot(self._second)
        second += self._bias
        return self._scoring[size].dot(np.maximum(second, _ZERO, out=second).ravel())


@cache
def shapes_of(keys: int, size: int) -> tuple[int, ...]:
    return tuple(shape for shape in range(1 << keys) if shape.bit_count() == size)


@cache
def lane_network(keys: int) -> LaneNetwork:
    return LaneNetwork(keys)
