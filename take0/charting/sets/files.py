"""A set on the disk: which files belong to it, and how they are read and written."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from take0.chart import Chart, load
from take0.chart.notefile import MAX_FILE_BYTES, encoded, from_json, to_json
from take0.files.disk import file_size, md5_of, read_bytes
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import encode, parse_object
from take0.files.names import suffix_of
from take0.files.text import folded
from take0.store.library.locate import Locator, song_folder

# A chart with no notes yet. It has a .note file's keys, under a name that no game lists.
TIMING_SUFFIX = ".timing"
CHART_SUFFIXES = (".note", TIMING_SUFFIX)


def read_chart(path: Path) -> Chart:
    if suffix_of(path) != TIMING_SUFFIX:
        return load(path)
    with blaming(path):
        return from_json(parse_object(read_bytes(path, MAX_FILE_BYTES), "a chart"))


def chart_bytes(chart: Chart) -> bytes:
    return encoded(chart) if chart.notes else encode(json.dumps(to_json(chart), ensure_ascii=False) + "\n")


def suited(path: Path, chart: Chart) -> Path:
    """`path`, with the suffix for a chart that has notes or has none."""
    if not chart.notes:
        return path.with_suffix(TIMING_SUFFIX)
    return path.with_suffix(".note") if suffix_of(path) == TIMING_SUFFIX else path


def chart_files(folder: Path) -> list[Path]:
    """The charts in a folder and in its `notedata`."""
    found = []
    with suppress(OSError):
        for path in sorted(folder.absolute().iterdir()):
            if folded(path.name) == "notedata":
                found += chart_files(path)
            elif suffix_of(path) in CHART_SUFFIXES and not path.name.startswith("._"):
                found.append(path)
    return found


def readable(paths: Iterable[Path]) -> Iterator[tuple[Path, Chart]]:
    for path in paths:
        with suppress(Take0Error):
            yield path, read_chart(path)


def siblings(path: Path, chart: Chart) -> Iterator[tuple[Path, Chart]]:
    """The other charts in the folder that are for the same song."""
    locator = Locator()
    song = locator.song(path, chart.info)
    beside = (other for other in chart_files(path.parent) if other != path and other.parent == path.parent)
    for other_path, other in readable(beside):
        if belong_together(path, chart, other) and locator.song(other_path, other.info) == song:
            yield other_path, other


def belong_together(path: Path, chart: Chart, other: Chart) -> bool:
    """Whether a chart from the folder of `path` can be for the same song. In a song's own folder, any can."""
    same_title = bool(chart.info.title) and other.info.title == chart.info.title
    same_hash = bool(chart.info.song_hash) and other.info.song_hash == chart.info.song_hash
    return song_folder(path) != path.parent or same_title or same_hash or other.info == chart.info


def chart_for_song(song: Path, md5: str, library: Path, recent: Iterable[Path] = ()) -> Path | None:
    """A saved chart of this recording: beside it, among `recent` ones, or with a copy of it in the library."""
    locator = Locator()

    def is_copy(other: Path | None) -> bool:
        with suppress(Take0Error):
            return other is not None and file_size(other) == file_size(song) and md5_of(other) == md5
        return False

    def candidates() -> Iterator[Path]:
        yield from chart_files(song.parent)
        yield from filter(os.path.isfile, recent)
        for copy in filter(is_copy, library.glob("*/song*.*")):
            yield from chart_files(copy.parent)

    found = (path for path, chart in readable(candidates()) if is_copy(locator.song(path, chart.info)))
    return next(found, None)
