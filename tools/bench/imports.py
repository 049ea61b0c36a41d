"""The largest shared file of each format, loaded by us and by reamber and simfile where they are installed."""

import json
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

from take0.analysis.difficulty import difficulty_of
from take0.chart import load
from take0.files.listings import Listings
from take0.formats.reading import read_source
from take0.formats.sources import disk_source
from take0.store.library.converting import convert
from tools.bench.harness import SHARED_DATA, scratch_folder

REAMBER = {".osu": "osu.OsuMap", ".sm": "sm.SMMapSet", ".qua": "quaver.QuaMap"}


def with_take0(path: Path) -> object:
    return list(read_source(disk_source(path, Listings())))


def with_reamber(path: Path) -> object:
    name = REAMBER[path.suffix]
    return getattr(import_module(f"reamber.{name}"), name.partition(".")[2]).read_file(str(path))


def with_simfile(path: Path) -> object:
    """As far as note times, which is what the others give."""
    import simfile
    from simfile.notes import NoteData
    from simfile.notes.timed import time_notes
    from simfile.timing import TimingData

    song = simfile.open(str(path))
    return [list(time_notes(NoteData(chart), TimingData(song, chart))) for chart in song.charts]


def best_of_five(loader: Callable[[], object]) -> str:
    seconds = []
    try:
        for _ in range(5):
            started_s = time.perf_counter()
            loader()
            seconds.append(time.perf_counter() - started_s)
    except Exception as error:
        return f"doesn't run ({type(error).__name__})"
    return f"{min(seconds) * 1000:.0f} ms"


def difficulty_against_stars() -> str:
    pairs = []
    for file in json.loads((SHARED_DATA / "imports/expected.json").read_bytes()):
        rated = sorted(
            (chart for chart in file["charts"] if "stars" in chart), key=lambda chart: chart.get("member", "")
        )
        if rated:
            with scratch_folder() as folder:
                converted = convert([SHARED_DATA / "imports" / file["file"]], folder).converted
                pairs += [
                    (difficulty_of(load(ours.path)), theirs["stars"])
                    for ours, theirs in zip(converted, rated, strict=True)
                ]
    ranks = np.argsort(np.argsort(pairs, axis=0), axis=0)
    return (
        f"Difficulty against osu!'s stars: Spearman {np.corrcoef(ranks.T)[0, 1]:.3f} on {len(pairs)} charts"
    )


if __name__ == "__main__" and SHARED_DATA.is_dir():
    print(difficulty_against_stars())
    for suffix in (".osu", ".sm", ".ssc", ".qua"):
        largest = max((SHARED_DATA / "imports").rglob(f"*{suffix}"), key=lambda path: path.stat().st_size)
        loaders = [
            with_take0,
            *[with_reamber] * (suffix in REAMBER),
            *[with_simfile] * suffix.startswith(".s"),
        ]
        print(
            largest.name,
            *(f"  {each.__name__[5:]} {best_of_five(partial(each, largest))}" for each in loaders),
        )
