"""The learned part of a draft's rhythm: a small network over a song's pulses.

Each slot's sound is encoded, the pulses pass through dilated convolutions that reach 31 pulses each way, and the
result is spread back over the slots. One head says where rows go. Another, given the rows, says what is in them.
tools/train/rhythm.py makes the weights, and has the same layers in PyTorch.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from take0.analysis.draft.hearing import Floats

DILATIONS = (1, 2, 4, 8, 16)
# A hold ends before the next row (0), on it (1), before the one after that (2), and so on.
HOLD_ENDINGS = 7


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


def slot_states(sounds: Floats, pulse_cues: Floats) -> Floats:
    """What the network makes of each slot, by pulse and slot."""
    slots = _relu(_layer("sound", sounds))
    brief = _relu(_layer("brief", slots)).reshape(len(slots), -1)
    pulses = _layer("gather", brief) + _layer("metre", pulse_cues)
    for index, reach in enumerate(DILATIONS):
        padded = np.pad(_relu(pulses), ((reach, reach), (0, 0)))
        around = np.hstack([padded[: -2 * reach], padded[reach:-reach], padded[2 * reach :]])
        pulses = pulses + _layer(f"context.{index}", around)
    spread = _layer("spread", np.hstack([_relu(pulses), pulse_cues])).reshape(slots.shape)
    return _relu(spread + _layer("own", slots))


def slot_odds(states: Floats) -> Floats:
    """The log odds that a charter puts a row on each slot."""
    return _layer("row", states)[..., 0]


def row_odds(states: Floats, cues: Floats) -> RowOdds:
    """From the states of the slots that have rows, and their `row_cues`."""
    odds = _layer("contents", _relu(_layer("spacing", np.hstack([states, cues]))))
    return RowOdds(odds[:, 0], odds[:, 1], odds[:, 2], odds[:, 3], odds[:, 4:])
