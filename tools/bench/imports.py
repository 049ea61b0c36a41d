"""The largest shared file of each format, loaded by us and by reamber and simfile where they are installed."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from take0.files.listings import Listings
from take0.importers.reading import read_source
from take0.importers.sources import disk_source
from tools.bench.harness import SHARED_DATA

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


def best_of_five(load: Callable[[], object]) -> str:
    seconds = []
    try:
        for _ in range(5):
            started_s = time.perf_counter()
            load()
            seconds.append(time.perf_counter() - started_s)
    except Exception as error:
        return f"doesn't run ({type(error).__name__})"
    return f"{min(seconds) * 1000:.0f} ms"


if __name__ == "__main__":
    for suffix in (".osu", ".sm", ".ssc", ".qua") if SHARED_DATA.is_dir() else ():
        largest = max((SHARED_DATA / "imports").rglob(f"*{suffix}"), key=lambda path: path.stat().st_size)
        loaders = [
            with_take0,
            *[with_reamber] * (suffix in REAMBER),
            *[with_simfile] * suffix.startswith(".s"),
        ]
        print(
            largest.name,
            *(f"  {load.__name__[5:]} {best_of_five(partial(load, largest))}" for load in loaders),
        )
