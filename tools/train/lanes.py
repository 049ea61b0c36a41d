"""Trains the network that chooses a draft's lanes.

`python -m tools.train.lanes DATA` needs the `train` extra. DATA holds the folders that `keyboard_charts` reads.
It is seeded, and uses one thread, so the same machine makes the same weights again.
"""

import argparse
import random
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from take0.analysis.draft.lane_cues import HABIT_CUES, LANE_CUES, Memory, place_cues, rhythm_cues, shape_lanes
from take0.analysis.draft.lane_network import OFFSETS, RELATIONS, WEIGHTS_FILE, relations, shape_terms
from take0.analysis.draft.relaning import rows_of
from take0.chart.model import KEY_MODES
from tools.train.keyboard_charts import KeyboardChart, keyboard_charts

FIRST_WIDTH, SECOND_WIDTH = 64, 32
BATCH, EPOCHS, LEARNING_RATE, WEIGHT_DECAY = 384, 10, 6e-3, 0.05
MOST_ROWS = 2000  # of a chart, so that no marathon outweighs the rest


class Examples(NamedTuple):
    """Rows of one key mode."""

    recalled: Tensor
    rhythm: Tensor
    held: Tensor
    shapes: Tensor


def examples_of(chart: KeyboardChart) -> Examples:
    rows = rows_of(chart.notes, chart.grid)[:MOST_ROWS]
    memory, tails_ms = Memory(rows, chart.keys), [-1e9] * chart.keys
    recalled, helds, shapes = [], [], []
    chords = groupby(chart.notes, lambda note: note.time_ms)
    for index, (time_ms, chord) in zip(range(len(rows)), chords, strict=False):
        _, lanes, ends_ms = zip(*chord, strict=True)
        shapes.append(sum(1 << lane for lane in lanes))
        helds.append(sum(1 << lane for lane, ms in enumerate(tails_ms) if ms >= time_ms) & ~shapes[-1])
        recalled.append(memory.recall(index, time_ms, helds[-1]).astype(np.float16))
        memory.play(index, shapes[-1], lanes, ends_ms)
        for lane, end_ms in zip(lanes, ends_ms, strict=True):
            tails_ms[lane] = end_ms
    columns = recalled, rhythm_cues(rows, chart.keys), helds, shapes
    return Examples(*(torch.from_numpy(np.array(column)) for column in columns))


def by_mode(charts: list[KeyboardChart]) -> dict[int, Examples]:
    found = {keys: [examples_of(chart) for chart in charts if chart.keys == keys] for keys in KEY_MODES}
    return {keys: Examples(*map(torch.cat, zip(*each, strict=True))) for keys, each in found.items() if each}


class Mode:
    """The fixed tables of a key mode."""

    def __init__(self, keys: int) -> None:
        self.keys = keys
        self.relations, self.places = torch.tensor(relations(keys)), torch.tensor(place_cues(keys))
        self.terms = torch.tensor(shape_terms(keys)).flatten(1).T
        self.lanes = torch.tensor(shape_lanes(keys))
        self.sizes = self.lanes.sum(1)

    def choices(self, batch: Examples) -> Tensor:
        """By row and shape: whether it has as many notes as the charter's, all in free lanes."""
        free = batch.held[:, None] & torch.arange(1 << self.keys) == 0
        return free & (self.sizes == self.sizes[batch.shapes, None])


class Network(nn.Module):
    """The layers of `take0.analysis.draft.lane_network`."""

    def __init__(self, rhythm_width: int) -> None:
        super().__init__()
        sizes = {
            "lanes": (RELATIONS, LANE_CUES, FIRST_WIDTH),
            "habits": (HABIT_CUES, FIRST_WIDTH),
            "rhythm": (rhythm_width, FIRST_WIDTH),
            "places": (place_cues(4).shape[1], FIRST_WIDTH),
            "first_bias": (FIRST_WIDTH,),
            "second": (FIRST_WIDTH, SECOND_WIDTH),
            "second_bias": (SECOND_WIDTH,),
            "scores": (SECOND_WIDTH, OFFSETS),
        }
        self.weights = nn.ParameterDict({name: 0.07 * torch.randn(size) for name, size in sizes.items()})

    def loss(self, mode: Mode, batch: Examples, mirrored: bool = False) -> Tensor:
        """In nats a row. `mirrored` shows the rows from right to left."""
        weights, recalled = self.weights, batch.recalled.float()
        order = torch.arange(mode.keys).flip(0) if mirrored else torch.arange(mode.keys)
        by_lane = torch.einsum("abr,rch->cbah", mode.relations[:, order], weights["lanes"])
        first = (recalled[:, :-HABIT_CUES] @ by_lane.flatten(2).flatten(0, 1)).view(
            -1, mode.keys, FIRST_WIDTH
        )
        shared = recalled[:, -HABIT_CUES:] @ weights["habits"] + batch.rhythm @ weights["rhythm"]
        first = first + shared[:, None] + (mode.places @ weights["places"] + weights["first_bias"])
        second = (first.relu() @ weights["second"] + weights["second_bias"]).relu()
        scores = (second @ weights["scores"]).flatten(1) @ mode.terms
        scores = scores[:, (mode.lanes[:, order] @ 2.0 ** torch.arange(mode.keys)).long()]
        return functional.cross_entropy(scores.masked_fill(~mode.choices(batch), -1e4), batch.shapes)


def train(training: dict[int, Examples], held_out: dict[int, Examples]) -> Network:
    torch.manual_seed(0)
    chance, modes = random.Random(0), {keys: Mode(keys) for keys in KEY_MODES}
    network = Network(training[4].rhythm.shape[1])
    optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
    steps = EPOCHS * sum(-(-len(examples.shapes) // BATCH) for examples in training.values())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        batches = [
            (keys, at)
            for keys, rows in training.items()
            for at in torch.randperm(len(rows.shapes)).split(BATCH)
        ]
        chance.shuffle(batches)
        for keys, at in batches:
            batch = Examples(*(column[at] for column in training[keys]))
            optimizer.zero_grad()
            network.loss(modes[keys], batch, chance.random() < 0.5).backward()
            optimizer.step()
            schedule.step()
        with torch.no_grad():
            for keys, rows in held_out.items():
                loss, blind = network.loss(modes[keys], rows), modes[keys].choices(rows).sum(1).log().mean()
                print(
                    f"Epoch {epoch + 1}, held-out {keys}K: {loss:.3f} nats a row; {blind:.3f} by chance",
                    flush=True,
                )
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    charts = keyboard_charts(parser.parse_args().data)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    training = by_mode([chart for chart in charts if chart.part == "training"])
    for keys, examples in training.items():
        count = sum(chart.keys == keys and chart.part == "training" for chart in charts)
        print(f"{keys}K: {count} charts, {len(examples.shapes):,} rows", flush=True)
    network = train(training, by_mode([chart for chart in charts if chart.part != "training"]))
    weights = {name: values.detach().numpy().astype(np.float16) for name, values in network.weights.items()}
    np.savez_compressed(WEIGHTS_FILE, **weights)


if __name__ == "__main__":
    main()
