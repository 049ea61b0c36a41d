"""Trains the network that gives drafts their rhythm, chords and holds.

`python -m tools.train.rhythm SONGS CACHE` needs the `train` extra. SONGS holds the charted songs, and CACHE keeps
what was heard in them. It is seeded, and uses one thread, so the same machine makes the same weights again.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from take0.analysis.draft import network
from take0.analysis.draft.cues import BAR_CUES, Cues, density_cues, find_cues, row_cues
from take0.analysis.draft.hearing import Flags, Floats, Hearing
from take0.analysis.draft.slots import Slots, find_slots
from take0.analysis.draft.tune import pitches_at, sustains_at
from take0.chart import Grid
from tools.train.charted_songs import Charted, charted_songs, nearest
from tools.train.exercises import exercise
from tools.train.rhythm_network import SLOTS, Batch, Network

SPEEDS = (1, 0.88, 1.14)  # at which each training song is heard
BATCH, STRETCH, CHARTS = 15, 48, 2  # stretches, and the pulses and charts in each
EXERCISES, EXERCISES_IN_BATCH = 160, 2
ON_SLOT_MS = 12
LEAST_ON_SLOTS = 0.85  # a chart with more of its rows off the grid has a wrong grid
USUAL_ROWS_PER_SECOND = 5.5  # a song's charts are drawn the more often, the nearer they are to this
WRONG_BARS = 0.15  # the share of stretches whose bar lines are moved, as a guessed downbeat may be
LOST_CUES = 0.15  # the share of a stretch's sound cues that are left out
STEPMANIA_WEIGHT = 0.3  # for chords and holds, which should be a keyboard's and not a pad's
LOSS_WEIGHTS = torch.tensor([1, 0.12, 0.03, 0.1, 0.01, 0.01])


class Collection(NamedTuple):
    manner: int  # see `Batch.manners`
    weight: float  # how often its songs are drawn


# The large StepMania collections are each by a few charters, with ways of their own.
COLLECTIONS = {
    "felleg/MarioNintendo-Complete-Works": Collection(1, 0.5),
    "Chineko-Koizumi/OpenVSRG": Collection(2, 0.7),
    "Thumbsy/ThumbsySimfiles": Collection(3, 1),
}
OTHERS = Collection(0, 2)
UNMARKED = 0.15  # the share of stretches that are passed off as in manner 0, to keep it broad


class Answer(NamedTuple):
    """A chart, by pulse, as the last fields of `Batch`."""

    density: Floats
    usable: Flags
    row_cues: Floats
    targets: Floats


class Lesson(NamedTuple):
    """A song and its charts."""

    cues: Cues
    collection: Collection
    answers: list[Answer]
    favours: Floats  # by answer: the log odds that it is drawn


def answer_of(hearing: Hearing, slots: Slots, chart: Charted, rows_per_second: float) -> Answer | None:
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

    def by_slot(values: Floats) -> Floats:
        table = np.zeros((len(all_ms), values.shape[1]), np.float16)
        table[places] = values
        return table.reshape(-1, SLOTS, values.shape[1])

    # Many charts stop long before their song does, which teaches nothing about rests.
    charted = (slots.times_ms > times_ms[0] - 15_000) & (slots.times_ms < times_ms[-1] + 4000)
    return Answer(
        density_cues(slots, rows_per_second),
        slots.usable & charted,
        by_slot(spacing),
        by_slot(np.column_stack([chart.sizes, chart.holds, endings, weights])),
    )


def lessons_of(
    hearing: Hearing, grid: Grid, charts: Sequence[tuple[Charted, float]], collection: Collection = OTHERS
) -> list[Lesson]:
    """One lesson, or none if no chart fits. Each chart comes with the rows a second that it stands for."""
    slots = find_slots(hearing, grid)
    found = [(answer, rate) for chart, rate in charts if (answer := answer_of(hearing, slots, chart, rate))]
    if not found or len(slots.bars) <= STRETCH:
        return []
    favours = -np.abs(np.log([rate / USUAL_ROWS_PER_SECOND for _, rate in found]))
    return [Lesson(find_cues(hearing, slots), collection, [answer for answer, _ in found], favours)]


def stretches(lessons: Sequence[Lesson], count: int, chance: np.random.Generator) -> list[Sequence[object]]:
    """Each has the fields of `Batch`. Songs with more charts are drawn more often, but not in proportion."""
    drawn: list[Sequence[object]] = []
    odds = np.array([len(lesson.answers) ** 0.5 * lesson.collection.weight for lesson in lessons])
    for index in chance.choice(len(lessons), count, p=odds / odds.sum()):
        cues, collection, answers, favours = lessons[index]
        last = len(cues.sounds) - STRETCH
        start = min(max(0, chance.integers(-STRETCH // 2, last + STRETCH // 2)), last)
        span = slice(start, start + STRETCH)
        picks = np.resize(np.argsort(-favours - chance.gumbel(size=len(favours))), CHARTS)
        charts = (
            [series[span] for series in field] for field in zip(*(answers[at] for at in picks), strict=True)
        )
        drawn.append((cues.sounds[span], cues.metre[span], collection.manner, *charts))
    return drawn


def batch_of(drawn: Sequence[Sequence[object]]) -> Batch:
    batch = Batch(*(torch.from_numpy(np.array(field)) for field in zip(*drawn, strict=True)))
    return batch._replace(sounds=batch.sounds.float())


def varied(batch: Batch, chance: np.random.Generator) -> Batch:
    """The batch in other mixes, so that the network can't know a song by its sound, and with some bars wrong."""
    for metre in batch.metre:
        if chance.random() < WRONG_BARS:
            metre[:, :BAR_CUES] = metre[:, :BAR_CUES].roll(int(chance.integers(1, 4)), 0)
    gains, shifts = torch.randn(2, BATCH, 1, 1, batch.sounds.shape[-1])
    batch.sounds.mul_(functional.dropout(1 + 0.2 * gains, LOST_CUES)).add_(0.12 * shifts)
    batch.manners[torch.rand(BATCH) < UNMARKED] = 0
    return batch


def train(
    songs: list[Lesson], exercises: list[Lesson], tuning: list[Lesson], steps: int, seed: int
) -> Network:
    torch.manual_seed(seed)
    checks = [batch_of(stretches(tuning, BATCH, np.random.default_rng(index))) for index in range(32)]
    chance, model = np.random.default_rng(seed), Network(checks[0])
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.25, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.1)
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        drawn = stretches(songs, BATCH - EXERCISES_IN_BATCH, chance)
        drawn += stretches(exercises, EXERCISES_IN_BATCH, chance)
        (model.train().losses(varied(batch_of(drawn), chance)) @ LOSS_WEIGHTS).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        optimiser.step()
        schedule.step()
        if step % (steps // 4) == 0:
            with torch.no_grad():
                losses = torch.stack([model.eval().losses(batch) for batch in checks]).mean(0).numpy()
            print(
                f"Step {step}, {time.process_time():.0f} CPU s, tuning losses {losses.round(4)}", flush=True
            )
    return model


def song_lessons(folder: Path, cache: Path, part: str, speeds: Sequence[float]) -> list[Lesson]:
    lessons = []
    for song in (
        song.at_speed(speed) for song in charted_songs(folder) if song.part == part for speed in speeds
    ):
        charts = [(chart, chart.rows_per_second) for chart in song.charts]
        lessons += lessons_of(
            song.hearing(cache), song.grid, charts, COLLECTIONS.get(song.collection, OTHERS)
        )
    charted = sum(len(lesson.answers) for lesson in lessons)
    print(f"{part}: {len(lessons)} songs and {charted} charts, counting each speed", flush=True)
    return lessons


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
    songs = song_lessons(arguments.songs, arguments.cache, "training", SPEEDS)
    tuning = song_lessons(arguments.songs, arguments.cache, "tuning", [1])
    exercises = [lesson for seed in range(EXERCISES) for lesson in lessons_of(*exercise(seed))]
    weights = train(songs, exercises, tuning, arguments.steps, arguments.seed).shipped()
    np.savez_compressed(arguments.out, **{name: values.half().numpy() for name, values in weights.items()})


if __name__ == "__main__":
    main()
