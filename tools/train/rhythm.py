"""Trains the network that gives drafts their rhythm, chords and holds.

`python -m tools.train.rhythm SONGS CACHE` needs the `train` extra. SONGS holds the charted songs, and CACHE keeps
what was heard in them. It is seeded, and uses one thread, so the same machine makes the same weights again.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from take0.analysis.draft import network
from take0.analysis.draft.cues import BAR_CUES, Cues, density_cues, find_cues, row_cues
from take0.analysis.draft.hearing import Floats, Hearing
from take0.analysis.draft.slots import SLOT_STEPS, Slots, find_slots
from take0.analysis.draft.tune import pitches_at, sustains_at
from take0.chart import Grid
from tools.train.charted_songs import Charted, charted_songs, nearest
from tools.train.exercises import exercise

SLOTS = len(SLOT_STEPS)
SLOT_WIDTH, BRIEF_WIDTH, PULSE_WIDTH, ROW_WIDTH = 32, 10, 48, 48
BATCH, STRETCH = 16, 48  # stretches, and pulses in each
EXERCISES, EXERCISES_IN_BATCH = 80, 2
DROPOUT = 0.15  # of a stretch's channels
ON_SLOT_MS = 12
LEAST_ON_SLOTS = 0.85  # a chart with more of its rows off the grid has a wrong grid
WRONG_BARS = 0.2  # the share of stretches whose bar lines are moved, as a guessed downbeat may be
STEPMANIA_WEIGHT = 0.3  # for chords and holds, which should be a keyboard's and not a pad's


class Example(NamedTuple):
    """A chart or a batch of stretches. All are by pulse, and all but `pulse_cues` by slot."""

    sounds: Tensor
    pulse_cues: Tensor
    usable: Tensor
    row_cues: Tensor
    targets: Tensor  # notes, holds, how the hold ends, and the weight of these three


Songs = list[list[Example]]


class Network(nn.Module):
    """The layers of `take0.analysis.draft.network`."""

    def __init__(self, like: Example) -> None:
        super().__init__()
        pulse_cues = like.pulse_cues.shape[-1]
        self.sound = nn.Linear(like.sounds.shape[-1], SLOT_WIDTH)
        self.brief = nn.Linear(SLOT_WIDTH, BRIEF_WIDTH)
        self.gather = nn.Linear(SLOTS * BRIEF_WIDTH, PULSE_WIDTH)
        self.metre = nn.Linear(pulse_cues, PULSE_WIDTH)
        self.context = nn.ModuleList(nn.Linear(3 * PULSE_WIDTH, PULSE_WIDTH) for _ in network.DILATIONS)
        self.spread = nn.Linear(PULSE_WIDTH + pulse_cues, SLOTS * SLOT_WIDTH)
        self.own = nn.Linear(SLOT_WIDTH, SLOT_WIDTH)
        self.row = nn.Linear(SLOT_WIDTH, 1)
        self.spacing = nn.Linear(SLOT_WIDTH + like.row_cues.shape[-1], ROW_WIDTH)
        self.contents = nn.Linear(ROW_WIDTH, 4 + network.HOLD_ENDINGS)

    def forward(self, sounds: Tensor, pulse_cues: Tensor) -> Tensor:
        slots = self.sound(sounds).relu()
        pulses = self.gather(self.brief(slots).relu().flatten(-2)) + self.metre(pulse_cues)
        for layer, reach in zip(self.context, network.DILATIONS, strict=True):
            padded = functional.pad(self._thinned(pulses.relu()), (0, 0, reach, reach))
            around = [padded[:, : -2 * reach], padded[:, reach:-reach], padded[:, 2 * reach :]]
            pulses = pulses + layer(torch.cat(around, -1))
        spread = self.spread(torch.cat([self._thinned(pulses.relu()), pulse_cues], -1)).view(slots.shape)
        return (spread + self.own(slots)).relu()

    def _thinned(self, pulses: Tensor) -> Tensor:
        return pulses * functional.dropout(torch.ones(len(pulses), 1, PULSE_WIDTH), DROPOUT, self.training)

    def losses(self, batch: Example) -> Tensor:
        """For rows, chords, big chords, holds, second holds and endings."""
        states = self(batch.sounds, batch.pulse_cues)
        charted = batch.targets[..., 0] > 0
        notes, holds, endings, weights = batch.targets[charted].float().T
        spacing = self.spacing(torch.cat([states[charted], batch.row_cues[charted].float()], -1))
        odds = self.contents(spacing.relu())
        surprise = functional.binary_cross_entropy_with_logits
        parts = [
            (surprise(self.row(states)[..., 0], charted.float(), reduction="none"), batch.usable),
            (surprise(odds[:, 0], (notes > 1).float(), reduction="none"), weights),
            (surprise(odds[:, 1], (notes > 2).float(), reduction="none"), weights * (notes > 1)),
            (surprise(odds[:, 2], (holds > 0).float(), reduction="none"), weights),
            (
                surprise(odds[:, 3], (holds > 1).float(), reduction="none"),
                weights * (holds > 0) * (notes > 1),
            ),
            (functional.cross_entropy(odds[:, 4:], endings.long(), reduction="none"), weights * (holds > 0)),
        ]
        return torch.stack([(loss * weight).sum() / (weight.sum() + 1) for loss, weight in parts])


LOSS_WEIGHTS = torch.tensor([1, 0.12, 0.03, 0.1, 0.01, 0.01])


def example(hearing: Hearing, slots: Slots, cues: Cues, chart: Charted, most_rows: int) -> Example | None:
    usable = np.flatnonzero(slots.usable)
    times_ms, all_ms = chart.times_ms, slots.times_ms.ravel()
    places = usable[nearest(all_ms[usable], times_ms)]
    errors_ms = all_ms[places] - times_ms
    if np.mean(np.abs(errors_ms - np.median(errors_ms)) < ON_SLOT_MS) < LEAST_ON_SLOTS:
        return None
    sustains_ms = sustains_at(hearing, times_ms, pitches_at(hearing, times_ms))
    shares = float(np.mean(chart.sizes > 1)), float(np.mean(chart.holds > 0))
    spacing = row_cues(times_ms, slots.pulses_ms[places // SLOTS], sustains_ms, *shares)
    passed = [np.searchsorted(times_ms, chart.ends_ms + ms) - np.arange(len(places)) - 1 for ms in (-9, 9)]
    endings = np.clip(passed[0] + passed[1], 0, network.HOLD_ENDINGS - 1)
    weights = np.full(len(places), STEPMANIA_WEIGHT if chart.game == "stepmania" else 1)

    def by_slot(values: Floats) -> Tensor:
        table = np.zeros((len(all_ms), values.shape[1]), np.float16)
        table[places] = values
        return torch.from_numpy(table.reshape(-1, SLOTS, values.shape[1]))

    rows_per_second = chart.rows_per_second
    if chart.game == "exercise" and len(times_ms) == most_rows:  # asked for more, it has no more to give
        rows_per_second = max(rows_per_second, 4 + len(times_ms) % 6)
    # Many charts stop long before their song does, which teaches nothing about rests.
    charted = (slots.times_ms > times_ms[0] - 15_000) & (slots.times_ms < times_ms[-1] + 4000)
    return Example(
        torch.from_numpy(cues.sounds),
        torch.from_numpy(np.hstack([cues.metre, density_cues(slots, rows_per_second)])),
        torch.from_numpy(slots.usable & charted),
        by_slot(spacing),
        by_slot(np.column_stack([chart.sizes, chart.holds, endings, weights])),
    )


def examples_of(hearing: Hearing, grid: Grid, charts: list[Charted]) -> list[Example]:
    slots = find_slots(hearing, grid)
    cues = find_cues(hearing, slots)
    found = (
        example(hearing, slots, cues, chart, max(len(one.times_ms) for one in charts)) for chart in charts
    )
    return [one for one in found if one is not None and len(one.sounds) > STRETCH]


def stretches(songs: Songs, count: int, chance: np.random.Generator) -> list[Example]:
    """Songs with more charts are drawn more often, but not in proportion, and sparse pad charts less often."""
    drawn = []
    odds = np.sqrt([len(charts) for charts in songs])
    for song in chance.choice(len(songs), count, p=odds / odds.sum()):
        densities = np.array([float(chart.pulse_cues[0, -3]) for chart in songs[song]])
        chart = songs[song][np.argmax(np.minimum(densities, 0.5) / 2 + chance.gumbel(size=len(densities)))]
        last = len(chart.sounds) - STRETCH
        start = min(max(0, chance.integers(-STRETCH // 2, last + STRETCH // 2)), last)
        drawn.append(Example(*(series[start : start + STRETCH] for series in chart)))
    return drawn


def batch_of(drawn: list[Example]) -> Example:
    return Example(*(torch.stack(series) for series in zip(*drawn, strict=True)))


def varied(batch: Example, chance: np.random.Generator) -> Example:
    """The batch in other mixes, so that the network can't know a song by its sound, and with some bars wrong."""
    for pulse_cues in batch.pulse_cues:
        if chance.random() < WRONG_BARS:
            pulse_cues[:, :BAR_CUES] = pulse_cues[:, :BAR_CUES].roll(int(chance.integers(1, 4)), 0)
    gains, shifts = torch.randn(2, BATCH, 1, 1, batch.sounds.shape[-1])
    batch.sounds.mul_(1 + 0.2 * gains).add_(0.2 * shifts)
    return batch


def train(songs: Songs, exercises: Songs, tuning: Songs, steps: int, seed: int) -> Network:
    torch.manual_seed(seed)
    chance, model = np.random.default_rng(seed), Network(songs[0][0])
    checks = [batch_of(stretches(tuning, BATCH, np.random.default_rng(index))) for index in range(48)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.1)
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        drawn = stretches(songs, BATCH - EXERCISES_IN_BATCH, chance) + stretches(
            exercises, EXERCISES_IN_BATCH, chance
        )
        (model.train().losses(varied(batch_of(drawn), chance)) @ LOSS_WEIGHTS).backward()
        optimiser.step()
        schedule.step()
        if step % (steps // 5) == 0:
            with torch.no_grad():
                losses = torch.stack([model.eval().losses(batch) for batch in checks]).mean(0).numpy()
            print(
                f"Step {step}, {time.process_time():.0f} CPU s, tuning losses {losses.round(4)}", flush=True
            )
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_name("rhythm.npz"))
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    parts: dict[str, Songs] = {"training": [], "tuning": []}
    for song in charted_songs(arguments.songs):
        if song.part in parts and (
            charts := examples_of(song.hearing(arguments.cache), song.grid, song.charts)
        ):
            parts[song.part].append(charts)
    for name, songs in parts.items():
        print(
            f"{name}: {len(songs)} songs, {sum(map(len, songs))} charts, {time.process_time():.0f} CPU s",
            flush=True,
        )
    exercises = [charts for seed in range(EXERCISES) if (charts := examples_of(*exercise(seed)))]
    model = train(parts["training"], exercises, parts["tuning"], arguments.steps, arguments.seed)
    weights = {name: values.numpy().astype(np.float16) for name, values in model.state_dict().items()}
    np.savez_compressed(arguments.out, **weights)


if __name__ == "__main__":
    main()
