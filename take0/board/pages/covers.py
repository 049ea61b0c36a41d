"""What the pages know of the game's own charts, and a picture for every other. No art is ever uploaded."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from take0.board.judging.judged import ChartFacts
from take0.board.judging.lanes import facts_of
from take0.chart import load
from take0.files.bundled import bundled_folder

_NOTES = 7


class _Names(msgspec.Struct, rename="upper"):
    note_hash: str
    art_file: str


class _Bundled(NamedTuple):
    path: Path
    cover_name: str


class MadeUpCover(NamedTuple):
    """A little playfield. `hue` is in degrees, and `notes` has the lane of each row's note."""

    hue: int
    notes: list[int]


def cover_name(chart_hash: str) -> str | None:
    """The file in `songs`, for a chart that comes with the game."""
    chart = _bundled().get(chart_hash)
    return chart.cover_name if chart else None


def made_up_cover(chart: ChartFacts) -> MadeUpCover:
    hue, *rows = bytes.fromhex(chart.hash)
    return MadeUpCover(hue * 360 // 256, [row % chart.keys for row in rows[:_NOTES]])


def bundled_facts(chart_hash: str) -> ChartFacts | None:
    chart = _bundled().get(chart_hash)
    return _facts_in(chart.path) if chart else None


@cache
def _facts_in(path: Path) -> ChartFacts:
    return facts_of(load(path))


@cache
def _bundled() -> dict[str, _Bundled]:
    paths = (bundled_folder() / "charts").glob("*.note")
    read = ((path, msgspec.json.decode(path.read_bytes(), type=_Names)) for path in paths)
    return {names.note_hash: _Bundled(path, names.art_file) for path, names in read}
