"""People's keyboard charts, as the lane network learns from them. StepMania's may be for feet, and are left out."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from take0.chart import Grid, Note, Tempo
from take0.files.errors import Take0Error
from take0.formats.reading import Imported, read_source
from take0.formats.sources import Listings, disk_source
from tools.train.charted_songs import charted_songs

_FEWEST_ROWS = 60
_SAME_ROW_MS = 4


class KeyboardChart(NamedTuple):
    title: str
    part: str  # as `ChartedSong.part`
    keys: int
    notes: list[Note]
    grid: Grid


def keyboard_charts(data: Path) -> list[KeyboardChart]:
    """Those in the folders training, imports and bms. No song or collection that is held out is also trained on."""
    songs = {song.audio.with_suffix(".json"): song.part for song in charted_songs(data / "training")}
    facts = {
        path: json.loads(path.read_text("utf-8")) for path in sorted((data / "training").rglob("*.json"))
    }
    unseen = {facts[path]["source"]["repo"] for path, part in songs.items() if part == "unseen"}
    held_out = {_short(facts[path]["title"]) for path, part in songs.items() if part != "training"}
    charts = []
    for path, song in facts.items():
        part = "unseen" if song["source"]["repo"] in unseen else songs.get(path, "training")
        tempos = sorted({time_ms: bpm for time_ms, bpm in song["tempos"] if 1 < bpm < 1e4}.items())
        for chart in song["charts"]:
            if chart["game"] != "stepmania":
                notes = [Note(round(ms), lane, round(max(ms, end))) for ms, lane, end in chart["notes"]]
                grid = Grid(tuple(Tempo(*tempo) for tempo in tempos))
                charts.append(KeyboardChart(song["title"], part, chart["keys"], notes, grid))
    for folder in ("imports/osu", "imports/quaver", "bms"):
        charts += _chart_files(data / folder)
    distinct = {(chart.keys, len(chart.notes), _short(chart.title)): chart for chart in reversed(charts)}
    return [
        chart._replace(notes=_aligned(chart.notes))
        for chart in distinct.values()
        if _worth_learning(chart) and not (chart.part == "training" and _short(chart.title) in held_out)
    ]


def _worth_learning(chart: KeyboardChart) -> bool:
    """Charts that shun a lane or have nothing but chords are drills, or not for these fingers."""
    uses = np.bincount([note.lane for note in chart.notes], minlength=chart.keys)
    sizes = np.unique([note.time_ms for note in chart.notes], return_counts=True)[1]
    return len(sizes) >= _FEWEST_ROWS and uses.min() >= uses.mean() / 2 and np.mean(sizes == 1) > 0.05


def _short(title: str) -> str:
    return title.lower()[:8]


def _chart_files(folder: Path) -> Iterator[KeyboardChart]:
    """A turntable lane is dropped, since no finger rests on it."""
    for path in sorted(folder.rglob("*")):
        if path.suffix not in (".osu", ".qua", ".bms", ".bme", ".bml", ".bmson"):
            continue
        try:
            found = list(read_source(disk_source(path, Listings())))
        except Take0Error:
            continue  # another game mode
        for chart in (each.chart for each in found if isinstance(each, Imported)):
            first = int(chart.has_scratch)
            notes = [note._replace(lane=note.lane - first) for note in chart.notes if note.lane >= first]
            yield KeyboardChart(chart.info.title, "training", chart.keys - first, notes, chart.grid)


def _aligned(notes: list[Note]) -> list[Note]:
    """Sorted, with notes that rounding has parted put back in one row."""
    aligned, row_ms = {}, -(10**9)
    for note in sorted(notes):
        if note.time_ms - row_ms > _SAME_ROW_MS:
            row_ms = note.time_ms
        aligned[row_ms, note.lane] = Note(row_ms, note.lane, note.end_ms if note.is_hold else row_ms)
    return sorted(aligned.values())
