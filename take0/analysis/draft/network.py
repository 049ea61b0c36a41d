"""The learned part of a draft's rhythm: a small network over a song's slots.

Each slot's sound is encoded, and the slots are gathered into quarters of a pulse. These pass through dilated
convolutions that reach 16 pulses each way, which gives an `Impression` of the song. From that, one head says where
the rows of a chart of some density go. Another, given the rows, says what is in them.
tools/train/rhythm.py makes the weights, and tools/train/rhythm_network.py has the same layers in PyTorch.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from take0.analysis.draft.hearing import Floats, Integers

QUARTERS, SLOTS_IN_QUARTER = 4, 3
DILATIONS = (1, 2, 4, 8, 16, 32)  # in quarters
# A hold ends before the next row (0), on it (1), before the one after that (2), and so on.
HOLD_ENDINGS = 7


class Impression(NamedTuple):
    """What the network makes of a song, whatever the chart."""

    slots: Floats  # by pulse, slot and channel: each alone
    quarters: Floats  # by pulse, quarter and channel: each among its neighbours


class RowOdds(NamedTuple):
    """Log odds, by row."""

    chord: Floats
    big_chord: Floats  # of three notes or more, if it is a chord
    hold: Floats
    second_hold: Floats  # if it is a chord with a hold
    endings: Floats  # also by ending, if it has a hold


@cache
def _weights() -> dict[str, Floats]:
    with (files(__package__) / "rhythm.npz").open("rb") as file, np.load(file) as stored:
        return {name: values.astype(np.float32) for name, values in stored.items()}


def _layer(name: str, values: Floats) -> Floats:
    weights = _weights()
    flat = values.reshape(-1, values.shape[-1]) @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
    return flat.reshape(*values.shape[:-1], -1)


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0)


def impression_of(sounds: Floats, metre: Floats) -> Impression:
    count = QUARTERS * len(sounds)
    slots = _relu(_layer("sound", sounds))
    quarters = _layer("gather", slots.reshape(count, -1)) + _layer("metre", metre).reshape(count, -1)
    for index, reach in enumerate(DILATIONS):
        padded = np.pad(_relu(quarters), ((reach, reach), (0, 0)))
        around = np.hstack([padded[: -2 * reach], padded[reach:-reach], padded[2 * reach :]])
        quarters += _layer(f"context.{index}", around)
    return Impression(slots, quarters.reshape(len(sounds), QUARTERS, -1))


def slot_odds(impression: Impression, pulse_cues: Floats) -> Floats:
    """By pulse and slot: the log odds that a charter puts a row there. The cues are of metre and density."""
    wish = _relu(_layer("wish", pulse_cues))
    gains, shifts = _layer("gains", wish)[:, None], _layer("shifts", wish).reshape(impression.quarters.shape)
    spread = _layer("spread", _relu(impression.quarters * (1 + gains) + shifts))
    own = _layer("own", impression.slots)
    return _layer("row", _relu(spread.reshape(own.shape) + own))[..., 0] + _layer("habit", wish)


def row_odds(impression: Impression, chosen: Integers, cues: Floats) -> RowOdds:
    """For the `chosen` slots, counted through the song, from their `row_cues`."""
    slots, quarters = (part.reshape(-1, part.shape[-1]) for part in impression)
    known = np.hstack([slots[chosen], _relu(quarters[chosen // SLOTS_IN_QUARTER]), cues])
    odds = _layer("contents", _relu(_layer("spacing", known)))
    return RowOdds(odds[:, 0], odds[:, 1], odds[:, 2], odds[:, 3], odds[:, 4:])
