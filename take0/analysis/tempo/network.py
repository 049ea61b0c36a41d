"""A small trained network that says, for each step of a song, how much it sounds like a beat."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.onsets import CHROMA_MS, STEP_MS, Curve, Onsets, product

DILATIONS = (1, 2, 4, 8, 16, 32, 3, 12, 48)  # of the layers, in steps: together they hear 3 s either way
CLASS_BPMS = 60 * 2 ** (np.arange(16) / 6)  # the rough tempos that the network tells apart

_HARMONY_SPANS = (1, 2, 5, 10, 20)  # in chroma frames
_PART_STEPS = 4096  # run at once, to keep a long song's memory small

Weights = Mapping[str, Curve]


class Salience(NamedTuple):
    """Log odds for each step of STEP_MS, and log probabilities of steps × CLASS_BPMS."""

    beat: Curve
    downbeat: Curve
    off_beat: Curve
    tempo: Curve


@cache
def trained() -> Weights:
    """All that `tools.train.tempo` learned."""
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as arrays:
        return dict(arrays)


def network_inputs(onsets: Onsets) -> Curve:
    """Steps × features that depend on neither the song's volume nor its key."""
    rises, levels = np.split(onsets.timbre, 2, axis=1)
    rises = (rises - rises.mean(axis=0)) / (rises.std(axis=0) + np.float32(0.02))
    levels = levels - levels.mean(axis=0)
    places = (np.arange(len(rises)) + 0.5) * STEP_MS / CHROMA_MS + 0.5
    changes = [np.interp(places, np.arange(len(each)), each) for each in _harmony_changes(onsets.chroma)]
    return np.clip(np.column_stack([rises, levels, *changes]).astype(np.float32), -6, 6)


def salience(inputs: Curve, network: Weights) -> Salience:
    reach, parts = sum(DILATIONS), []
    for start in range(0, len(inputs), _PART_STEPS):
        first = max(0, start - reach)
        part = inputs[first : start + _PART_STEPS + reach]
        parts.append(_run(part, network)[start - first :][:_PART_STEPS])
    outputs = np.vstack(parts)
    tempo = outputs[:, 3:] - outputs[:, 3:].max(axis=1, keepdims=True)
    tempo -= np.log(np.exp(tempo).sum(axis=1, keepdims=True))
    return Salience(outputs[:, 0], outputs[:, 1], outputs[:, 2], tempo)


def _run(inputs: Curve, network: Weights) -> Curve:
    """A stack of dilated convolutions, each added to what it read."""
    state = product(inputs, network["first"]) + network["first_bias"]
    for gap, layer, bias in zip(DILATIONS, network["layers"], network["layer_biases"], strict=True):
        padded = np.pad(np.maximum(state, 0), ((gap, gap), (0, 0)))
        state += product(np.hstack([padded[: -2 * gap], padded[gap:-gap], padded[2 * gap :]]), layer) + bias
    return product(np.maximum(state, 0), network["last"]) + network["last_bias"]


def _harmony_changes(chroma: Curve) -> list[Curve]:
    """For each span, how much the notes after each frame's start differ from those before."""
    changes = []
    for span in _HARMONY_SPANS:
        sums = np.cumsum(np.pad(chroma, ((span + 1, span), (0, 0)), "edge"), axis=0, dtype=np.float64)
        chords = (sums[span:] - sums[:-span]).astype(np.float32)
        chords /= np.linalg.norm(chords, axis=1, keepdims=True) + 1e-9
        change = np.linalg.norm(chords[span:] - chords[:-span], axis=1)
        changes.append((change - change.mean()) / (change.std() + 0.02))
    return changes
