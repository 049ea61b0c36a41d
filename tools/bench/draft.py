"""Drafts against real charters' note times, and what drafting costs.

`python -m tools.bench.draft [FOLDER]` takes any folder of songs with a truth.json.
"""

import json
import sys
import time
import tracemalloc
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from take0.analysis.draft.levels import LEVELS, LIMITS
from take0.analysis.draft.notes import DraftListener, DraftOptions, Hearing, draft_notes
from take0.analysis.draft.rows import choose_slots
from take0.analysis.draft.salience import WEIGHTS, weigh
from take0.analysis.draft.slots import find_slots
from take0.analysis.tempo.finder import TempoListener
from take0.audio.song import Song
from take0.chart import Grid
from tools.bench.harness import SHARED_DATA, scratch_folder

TOLERANCE_MS = 30
TARGET_F1 = 0.80


@dataclass(frozen=True)
class Case:
    name: str
    charted_ms: list[float]
    grid: Grid
    detected: Grid | None
    hearing: Hearing
    listening_s: float


def f1(times_ms: Sequence[float], charted_ms: Sequence[float]) -> float:
    """Both are sorted, and each time matches at most one other."""
    ours = theirs = matches = 0
    while ours < len(times_ms) and theirs < len(charted_ms):
        late_ms = times_ms[ours] - charted_ms[theirs]
        matches += abs(late_ms) <= TOLERANCE_MS
        ours += late_ms <= TOLERANCE_MS
        theirs += late_ms >= -TOLERANCE_MS
    return 2 * matches / (len(times_ms) + len(charted_ms))


def nearest_f1(candidates: Sequence[Sequence[float]], case: Case) -> float:
    return f1(min(candidates, key=lambda times: abs(len(times) - len(case.charted_ms))), case.charted_ms)


def drafted_f1(case: Case, grid: Grid | None) -> float:
    if grid is None:
        return 0.0
    drafts = [draft_notes(case.hearing, grid, DraftOptions(4, level)) for level in LEVELS]
    return nearest_f1([sorted({note.time_ms for note in notes}) for notes in drafts], case)


def baseline_f1s(case: Case) -> tuple[float, float]:
    """Of the true grid filled at 1, 2 or 4 notes a beat: the nearest in density, and the best."""
    span_ms = case.charted_ms[0] - 1, case.charted_ms[-1] + 1
    fills = [[line.time_ms for line in case.grid.lines(*span_ms, per_beat)] for per_beat in (1, 2, 4)]
    return nearest_f1(fills, case), max(f1(fill, case.charted_ms) for fill in fills)


def fitted_weights(cases: Sequence[Case]) -> list[float]:
    """Logistic regression, by Newton's method, of whether the charter used a slot."""
    all_cues, all_used = [], []
    for case in cases:
        slots = find_slots(case.hearing, case.grid)
        salience = weigh(case.hearing, slots)
        used = np.abs(slots.times_ms[:, None] - case.charted_ms).min(axis=1) < TOLERANCE_MS / 2
        all_cues.append(salience.cues[salience.heard])
        all_used.append(used[salience.heard])
    cues, used = np.concatenate(all_cues), np.concatenate(all_used)
    weights = np.zeros(cues.shape[1])
    for _ in range(8):
        chances = 1 / (1 + np.exp(-cues @ weights))
        weights += np.linalg.solve(cues.T * (chances * (1 - chances)) @ cues, cues.T @ (used - chances))
    return [float(weight) for weight in weights]


def left_out_f1(case: Case, cases: Sequence[Case]) -> float:
    slots = find_slots(case.hearing, case.grid)
    salience = weigh(case.hearing, slots)
    scores = salience.scores(fitted_weights([other for other in cases if other is not case]))
    chosen = [choose_slots(slots, salience, scores, limits) for limits in LIMITS.values()]
    return nearest_f1([slots.times_ms[indices].tolist() for indices in chosen], case)


def load_cases(folder: Path, cache: Path) -> list[Case]:
    cases = []
    for truth in json.loads((folder / "truth.json").read_text(encoding="utf-8")):
        listener, tempo_listener = DraftListener(), TempoListener()
        blocks = list(Song.open(folder / truth["file"], cache).blocks())
        started_s = time.process_time()
        for block in blocks:
            listener.feed(block)
        hearing = listener.finish()
        listening_s = time.process_time() - started_s
        for block in blocks:
            tempo_listener.feed(block)
        estimate = tempo_listener.estimate()
        detected = Grid((estimate.tempo,)) if estimate.bpm else None
        grid = Grid.steady(truth["bpm"], truth["beat_ms"])
        cases.append(Case(truth["file"], truth["onsets_ms"], grid, detected, hearing, listening_s))
    return cases


def report_accuracy(cases: Sequence[Case]) -> None:
    headings = ("fill", "top fill", "true", "left out", "detected", "half", "double", "charter", *LEVELS)
    print(f"{'':22}{f'F1 at {TOLERANCE_MS} ms, by grid':>63}{'note times a second':>45}")
    print(" " * 22 + "".join(f"{heading:>9}" for heading in headings))
    table = []
    for case in cases:
        tempo = case.grid.tempos[0]
        octaves = [drafted_f1(case, Grid.steady(tempo.bpm * by, tempo.time_ms)) for by in (0.5, 2)]
        drafts = [draft_notes(case.hearing, case.grid, DraftOptions(4, level)) for level in LEVELS]
        counts = [len(case.charted_ms), *(len({note.time_ms for note in notes}) for notes in drafts)]
        scores = [*baseline_f1s(case), drafted_f1(case, case.grid), left_out_f1(case, cases)]
        rates = [1000 * count / case.hearing.length_ms for count in counts]
        table.append([*scores, drafted_f1(case, case.detected), *octaves, *rates])
        print(f"{case.name:<22}" + "".join(f"{value:9.3f}" for value in table[-1]))
    means = np.mean(table, axis=0)
    print(f"{'mean':<22}" + "".join(f"{value:9.3f}" for value in means))
    print(f"The target of {TARGET_F1:.2f} is {'met' if means[3] >= TARGET_F1 else 'not met'} on these songs.")
    print(f"Weights in use {WEIGHTS}, fitted here {tuple(round(w, 2) for w in fitted_weights(cases))}")


def hear_looped(path: Path, cache: Path, minutes: int) -> Hearing:
    listener, song, frames_left = DraftListener(), Song.open(path, cache), minutes * 60 * 44100
    while frames_left:
        for block in song.blocks():
            listener.feed(block[:frames_left])
            frames_left = max(0, frames_left - len(block))
    return listener.finish()


def report_cost(cases: Sequence[Case], folder: Path, cache: Path) -> None:
    minutes = sum(case.hearing.length_ms for case in cases) / 60000
    print(f"Listening: {sum(case.listening_s for case in cases) / minutes:.3f} CPU s per minute of audio")
    path, grid = folder / cases[0].name, cases[0].grid
    hearing = hear_looped(path, cache, 4)
    started_s = time.process_time()
    draft_notes(hearing, grid, DraftOptions(8, "expert"))
    print(f"Drafting 4 minutes, 8K expert: {time.process_time() - started_s:.3f} CPU s")
    tracemalloc.start()
    notes = draft_notes(hear_looped(path, cache, 60), grid, DraftOptions(8, "expert"))
    print(
        f"60 minutes, {len(notes):,} notes: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB allocated at most"
    )


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else SHARED_DATA / "songs"
    if not (folder / "truth.json").exists():
        print(f"Skipped: there is no truth.json in {folder}")
        return
    with scratch_folder() as cache:
        cases = load_cases(folder, cache)
        report_accuracy(cases)
        report_cost(cases, folder, cache)


if __name__ == "__main__":
    main()
