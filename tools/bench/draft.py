"""Drafts against people's charts, and what drafting costs.

`python -m tools.bench.draft [FOLDER]` takes any folder of songs with a truth.json.
`python -m tools.bench.draft FOLDER --part tuning|unseen` takes the songs that tools/train/rhythm.py leaves out.
"""

import argparse
import json
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from take0.analysis.draft.levels import LEVELS
from take0.analysis.draft.notes import DraftListener, DraftOptions, Hearing, draft_notes
from take0.analysis.draft.slots import find_slots
from take0.analysis.tempo.finder import TempoListener
from take0.audio.song import Song
from take0.chart import Grid, Note
from tools.bench.harness import SHARED_DATA, scratch_folder
from tools.bench.rhythm_traits import followed, rows_of, traits
from tools.train.charted_songs import Charted, charted_songs

TOLERANCE_MS = 30
TARGET_F1 = 0.85


@dataclass(frozen=True)
class Case:
    name: str
    charted_ms: list[float]
    grid: Grid
    hearing: Hearing
    detected: Grid | None = None
    listening_s: float = 0
    charts: Sequence[Charted] = ()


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


def drafts_of(case: Case, grid: Grid) -> list[tuple[Note, ...]]:
    return [draft_notes(case.hearing, grid, DraftOptions(4, level)) for level in LEVELS]


def drafted_f1(case: Case, drafts: Sequence[Sequence[Note]]) -> float:
    return nearest_f1([sorted({note.time_ms for note in notes}) for notes in drafts], case)


def baseline_f1s(case: Case) -> tuple[float, float]:
    """Of the true grid filled at 1, 2 or 4 notes a beat: the nearest in density, and the best."""
    span_ms = case.charted_ms[0] - 1, case.charted_ms[-1] + 1
    fills = [[line.time_ms for line in case.grid.lines(*span_ms, per_beat)] for per_beat in (1, 2, 4)]
    return nearest_f1(fills, case), max(f1(fill, case.charted_ms) for fill in fills)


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
        detected = estimate.grid if estimate.bpm else None
        grid = Grid.steady(truth["bpm"], truth["beat_ms"])
        cases.append(Case(truth["file"], truth["onsets_ms"], grid, hearing, detected, listening_s))
    return cases


def left_out_cases(folder: Path, part: str, cache: Path) -> Iterator[Case]:
    """Each song is compared with its densest chart, as the songs with a truth.json are."""
    for song in charted_songs(folder):
        if song.part == part:
            times_ms = max((chart.times_ms for chart in song.charts), key=len).tolist()
            yield Case(song.audio.stem[:21], times_ms, song.grid, song.hearing(cache), charts=song.charts)


def other_grids(case: Case) -> list[Grid | None]:
    """The detected grid, and the true one at half and double the tempo."""
    octaves = [
        Grid(
            tuple(
                tempo._replace(bpm=max(1e-6, tempo.bpm * by), beat=tempo.beat * by)
                for tempo in case.grid.tempos
            )
        )
        for by in (0.5, 2)
    ]
    return [case.detected, *octaves]


def report_accuracy(cases: Sequence[Case], drafts: Sequence[Sequence[Sequence[Note]]]) -> None:
    headings = ("fill", "top fill", "true", "detected", "half", "double", "charter", *LEVELS)
    print(f"{'':22}{f'F1 at {TOLERANCE_MS} ms, by grid':>54}{'note times a second':>45}")
    print(" " * 22 + "".join(f"{heading:>9}" for heading in headings))
    table = []
    for case, levels in zip(cases, drafts, strict=True):
        others = [drafted_f1(case, drafts_of(case, grid)) if grid else np.nan for grid in other_grids(case)]
        counts = [len(case.charted_ms), *(len({note.time_ms for note in notes}) for notes in levels)]
        rates = [1000 * count / case.hearing.length_ms for count in counts]
        table.append([*baseline_f1s(case), drafted_f1(case, levels), *others, *rates])
        print(f"{case.name:<22}" + "".join(f"{value:9.3f}" for value in table[-1]))
    means = np.mean(table, axis=0)
    print(f"{'mean':<22}" + "".join(f"{value:9.3f}" for value in means))
    print(f"The target of {TARGET_F1:.2f} is {'met' if means[2] >= TARGET_F1 else 'not met'} on these songs.")


def report_traits(cases: Sequence[Case], drafts: Sequence[Sequence[Sequence[Note]]]) -> None:
    """Medians in 4K. People's are of the osu! and Quaver charts with 5 rows a second or more."""
    columns = {
        level: [
            traits(rows_of(levels[index]), case.grid, case.hearing)
            for case, levels in zip(cases, drafts, strict=True)
        ]
        for index, level in enumerate(LEVELS)
    }
    columns["people"] = [
        traits(chart, case.grid, case.hearing)
        for case in cases
        for chart in case.charts
        if chart.game != "stepmania" and chart.keys == 4 and chart.rows_per_second >= 5
    ]
    print(" " * 44 + "".join(f"{heading:>9}" for heading, column in columns.items() if column))
    for name in columns["easy"][0]:
        known = [
            [one[name] for one in column if not np.isnan(one[name])] for column in columns.values() if column
        ]
        print(f"{name:<44}" + "".join(f"{np.median(values or np.nan):9.2f}" for values in known))


def report_following(cases: Sequence[Case], drafts: Sequence[Sequence[Sequence[Note]]]) -> None:
    print(f"{'Of these in the charts, drafts have':<44}" + "".join(f"{word:>9}" for word in (*LEVELS, "of")))
    found: defaultdict[str, list[list[bool]]] = defaultdict(lambda: [[] for _ in LEVELS])
    for case, levels in zip(cases, drafts, strict=True):
        slots, theirs_ms = find_slots(case.hearing, case.grid), np.array(case.charted_ms)
        for index, notes in enumerate(levels):
            for name, flags in followed(rows_of(notes).times_ms, theirs_ms, slots, case.hearing).items():
                found[name][index] += flags
    for name, by_level in found.items():
        print(f"{name:<44}" + "".join(f"{count:9}" for count in (*map(sum, by_level), len(by_level[0]))))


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=SHARED_DATA / "songs")
    parser.add_argument("--part", choices=("tuning", "unseen"))
    parser.add_argument("--cache", type=Path, help="the training's, which saves listening again")
    arguments = parser.parse_args()
    folder, part = arguments.folder, arguments.part
    if not part and not (folder / "truth.json").exists():
        print(f"Skipped: there is no truth.json in {folder}")
        return
    with scratch_folder() as cache:
        cases = list(
            left_out_cases(folder, part, arguments.cache or cache) if part else load_cases(folder, cache)
        )
        drafts = [drafts_of(case, case.grid) for case in cases]
        report_accuracy(cases, drafts)
        report_traits(cases, drafts)
        report_following(cases, drafts)
        if not part:
            report_cost(cases, folder, cache)


if __name__ == "__main__":
    main()
