"""Whether a classifier can tell drafts from people's keyboard charts, and what gives drafts away.

`python -m tools.bench.turing [--release CHECKOUT] [--cache FOLDER]` needs the `train` extra. CHECKOUT is a copy of
version 0.1.0 to compare with. FOLDER keeps what was heard in the songs, and the release's drafts.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from take0.analysis.draft.notes import LEVELS, DraftOptions, draft_notes
from take0.chart import Note
from tools.bench.harness import SHARED_DATA, scratch_folder
from tools.chart_traits import habits, subject_of, traits
from tools.train.charted_songs import ChartedSong, charted_songs

KEYS, BARS, FOLDS = 4, 4, 6
FEWEST_ROWS = 8
DENSITY_TOLERANCE = 0.15
TARGET = 0.75

_RELEASE_SCRIPT = """
import json, pathlib, sys
from take0.analysis.draft import LEVELS, DraftListener, draft_notes
from take0.audio.song import Song
from take0.chart import Grid, Tempo
drafts = {}
for path, tempos in json.load(sys.stdin).items():
    listener = DraftListener()
    for block in Song.open(pathlib.Path(path), pathlib.Path(sys.argv[1])).blocks():
        listener.feed(block)
    hearing, grid = listener.finish(), Grid(tuple(Tempo(*tempo) for tempo in tempos))
    drafts[pathlib.Path(path).stem] = [draft_notes(hearing, grid, 4, level) for level in LEVELS]
json.dump(drafts, sys.stdout)
"""

Notes = Sequence[Note]


class Case(NamedTuple):
    song: ChartedSong
    charts: list[Notes]  # people's
    bars_ms: list[float]

    @property
    def held_out(self) -> bool:
        return self.song.part != "training"


def keyboard_cases(folder: Path, keys: int = KEYS) -> list[Case]:
    """The songs with osu! or Quaver charts. StepMania's may be for feet, which would be too easy to tell."""
    cases = []
    for song in charted_songs(folder):
        facts = json.loads(song.audio.with_suffix(".json").read_text(encoding="utf-8"))
        late_ms = round(facts["peak_offset_ms"])
        charts: list[Notes] = [
            sorted(
                Note(round(ms) + late_ms, lane, round(max(ms, end)) + late_ms)
                for ms, lane, end in chart["notes"]
            )
            for chart in facts["charts"]
            if chart["keys"] == keys and chart["game"] != "stepmania"
        ]
        if charts:
            cases.append(Case(song, charts, song.grid.bars(0, 1000 * facts["duration_s"])))
    return cases


def release_drafts(cases: Sequence[Case], checkout: Path, cache: Path) -> list[list[Notes]]:
    kept = cache / "release-drafts.json"
    if not kept.exists():
        songs = json.dumps({str(case.song.audio.resolve()): case.song.grid.tempos for case in cases})
        command = [sys.executable, "-c", _RELEASE_SCRIPT, str(cache.resolve())]
        environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
        kept.write_bytes(
            subprocess.check_output(command, input=songs.encode(), cwd=checkout, env=environment)
        )
    drafts = json.loads(kept.read_bytes())
    return [[[Note(*note) for note in notes] for notes in drafts[case.song.audio.stem]] for case in cases]


def todays_drafts(cases: Sequence[Case], cache: Path) -> list[list[Notes]]:
    return [
        [draft_notes(hearing, case.song.grid, DraftOptions(KEYS, level, seed=seed)) for level in LEVELS]
        for seed, case in enumerate(cases)
        for hearing in [case.song.hearing(cache)]
    ]


def _stretches(charts: Sequence[Notes], bars_ms: Sequence[float]) -> list[Notes]:
    cut = [[note for note in notes if bars_ms[0] - 12 <= note.time_ms < bars_ms[-1] - 12] for notes in charts]
    return [notes for notes in cut if len({note.time_ms for note in notes}) >= FEWEST_ROWS]


def paired_traits(case: Case, drafts: Sequence[Notes]) -> list[dict[str, float]]:
    """Of a person's stretch and then a draft's, by turns: the same bars, with about as many notes."""
    found = []
    for first in range(0, len(case.bars_ms) - BARS, BARS):
        bars_ms = case.bars_ms[first : first + BARS + 1]
        theirs = _stretches(case.charts, bars_ms)
        for ours in _stretches(drafts, bars_ms):
            nearest = min(theirs, key=lambda notes: abs(len(notes) - len(ours)), default=[])
            if abs(len(nearest) - len(ours)) <= DENSITY_TOLERANCE * len(ours):
                theirs.remove(nearest)
                found += [traits(nearest, KEYS, bars_ms), traits(ours, KEYS, bars_ms)]
    return found


def judged(table: np.ndarray, songs: np.ndarray, folds: int, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """Whether each stretch is told rightly by boosted trees that learned from other songs, and each figure's gain."""
    import lightgbm

    drafted = np.arange(len(table)) % 2 == 1
    settings = {"objective": "binary", "num_leaves": 12, "feature_fraction": 0.5, "max_bin": 63}
    settings |= {"seed": 0, "deterministic": True, "num_threads": 1, "verbose": -1}
    right, gains = np.zeros(len(table), bool), np.zeros(table.shape[1])
    for fold in range(folds):
        tested = songs % folds == fold
        trees = lightgbm.train(settings, lightgbm.Dataset(table[~tested], drafted[~tested]), rounds)
        right[tested] = (trees.predict(table[tested]) > 0.5) == drafted[tested]
        gains += trees.feature_importance("gain")
    return right, gains


def report_classifier(label: str, cases: Sequence[Case], drafts: Sequence[Sequence[Notes]]) -> None:
    """Half of the stretches are drafts, so guessing gets 50%."""
    by_song = [paired_traits(case, ours) for case, ours in zip(cases, drafts, strict=True)]
    names = list(next(song[0] for song in by_song if song))
    table = np.array([list(stretch.values()) for song in by_song for stretch in song])
    songs = np.repeat(range(len(cases)), [len(song) for song in by_song])
    held_out = np.array([case.held_out for case in cases])[songs]
    right, gains = judged(table, songs, FOLDS, 150)
    accuracy = right[held_out].mean()
    print(
        f"\n{label}: told apart in {accuracy:.1%} of {held_out.sum():,} stretches of "
        f"{len(set(songs[held_out]))} held-out songs ({right.mean():.1%} of {len(right):,} in all {len(cases)}). "
        f"The target of under {TARGET:.0%} is {'met' if accuracy < TARGET else 'not met'}."
    )
    subjects = np.array([subject_of(name) for name in names])
    for subject in sorted(set(subjects)):
        right = judged(table[:, subjects == subject], songs, 3, 80)[0]
        print(f"  By {subject} alone: {right[held_out].mean():.0%} held out, {right.mean():.0%} in all")
    print(f"  {'What gives them away':<33}gain{'drafts: 10%, 50%, 90%, none':>32}{'people':>32}")
    for index in np.argsort(-gains)[:14]:
        figures = "".join(
            "{:14.2f}{:6.2f}{:6.2f}{:6.0%}".format(
                *np.nanpercentile(side, (10, 50, 90)), np.isnan(side).mean()
            )
            for side in (table[1::2, index], table[::2, index])
        )
        print(f"  {names[index]:<33}{gains[index] / gains.sum():4.0%}{figures}")


def report_habits(cases: Sequence[Case], drafts: dict[str, list[list[Notes]]]) -> None:
    """Medians over whole charts of the held-out songs. People's are those as dense as Hard to Expert."""
    columns = {
        f"{label} {level}": [
            habits(ours[LEVELS.index(level)], KEYS, case.bars_ms)
            for case, ours in zip(cases, by_song, strict=True)
            if case.held_out
        ]
        for label, by_song in drafts.items()
        for level in ("hard", "expert")
    }
    columns["People"] = [
        habits(notes, KEYS, case.bars_ms)
        for case in cases
        for notes in case.charts
        if case.held_out
        and 5 <= 1000 * len({note.time_ms for note in notes}) / (notes[-1][0] - notes[0][0]) <= 10
    ]
    print(f"\n{'Medians, in %':<36}" + "".join(f"{label:>16}" for label in columns))
    for name in columns["People"][0]:
        medians = [np.nanmedian([chart[name] for chart in charts]) for charts in columns.values()]
        print(f"{name:<36}" + "".join(f"{100 * median:16.1f}" for median in medians))


def report_stairs(cases: Sequence[Case], cache: Path) -> None:
    """There are few songs with 7K charts, so those that were trained on count too."""
    ours, theirs = [], []
    for case in cases:
        notes = draft_notes(case.song.hearing(cache), case.song.grid, DraftOptions(7, "expert"))
        like = min(case.charts, key=lambda chart: abs(len(chart) - len(notes)))
        ours.append(habits(notes, 7, case.bars_ms)["stairs"])
        theirs.append(habits(like, 7, case.bars_ms)["stairs"])
    print(
        f"\nRows that start a stair in 7K, median of {len(cases)} songs: "
        f"{np.median(ours):.1%} in Expert, {np.median(theirs):.1%} in people's charts with about as many notes"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--songs", type=Path, default=SHARED_DATA / "training")
    parser.add_argument("--release", type=Path)
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    if not arguments.songs.is_dir() or not find_spec("lightgbm"):
        print(f"Skipped: this needs the `train` extra, and charted songs in {arguments.songs}")
        return
    cases, drafts = keyboard_cases(arguments.songs), {}
    with scratch_folder() as scratch:
        if arguments.release:
            drafts["Release"] = release_drafts(cases, arguments.release, arguments.cache or scratch)
        drafts["Today"] = todays_drafts(cases, arguments.cache or scratch)
        report_stairs(keyboard_cases(arguments.songs, 7), arguments.cache or scratch)
    for label, by_song in drafts.items():
        report_classifier(label, cases, by_song)
    report_habits(cases, drafts)


if __name__ == "__main__":
    main()
