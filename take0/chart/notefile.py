"""The .note file: JSON that the Flash game can read, with our own keys on top."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from take0.chart.effect_keys import EFFECT_KEYS, effect_keys, read_effects
from take0.chart.grid import Grid, Tempo
from take0.chart.model import KEY_MODES, MAX_NOTES, MAX_TIME_MS, Chart, ChartInfo
from take0.chart.ticks import read_lane, write_lane
from take0.files.disk import MEGABYTE, read_bytes, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import (
    JsonObject,
    as_number,
    as_text,
    as_whole,
    encode,
    parse_object,
    require_shallow,
)

FORMAT_VERSION = 1
MAX_FILE_BYTES = 16 * MEGABYTE

_TEXT_KEYS = {
    "CREATED_DATE": "created",
    "SONG_NAME": "title",
    "SONG_ARTIST": "artist",
    "SONG_HASH": "song_hash",
    "SONG_NAME_ROMANIZED": "title_romanized",
    "SONG_ARTIST_ROMANIZED": "artist_romanized",
    "SONG_FILE": "song_file",
    "ART_FILE": "art_file",
    "PREVIEW_FILE": "preview_file",
    "DIFFICULTY_NAME": "difficulty_name",
    "AUTHOR": "author",
    "TAGS": "tags",
    "PACK": "pack",
}
_REQUIRED_KEYS = ("KEYMODE", "BPM", "NOTEDATA")
_OTHER_KEYS = ("FORMAT_VERSION", "NOTE_HASH", "BEAT_GRID", "PREVIEW_MS", "BOOKMARKS_MS", "DRAFT")
_KNOWN_KEYS = {*_REQUIRED_KEYS, *_TEXT_KEYS, *_OTHER_KEYS, *EFFECT_KEYS}


def load(path: str | os.PathLike[str]) -> Chart:
    """Read a chart. Raises Take0Error."""
    with blaming(Path(path)):
        return loads(read_bytes(Path(path), MAX_FILE_BYTES))


def loads(data: bytes | str) -> Chart:
    chart = from_json(parse_object(data, "a chart"))
    _require_notes(chart)
    return chart


def save(chart: Chart, path: str | os.PathLike[str]) -> None:
    """Write a chart atomically, sealed with its NOTE_HASH. Raises Take0Error."""
    with blaming(Path(path)):
        write_atomically(Path(path), encoded(chart))


def encoded(chart: Chart) -> bytes:
    """The file's bytes. A file that couldn't be read again is never made."""
    data = encode(dumps(chart))
    if len(data) > MAX_FILE_BYTES:
        raise Take0Error(f"the chart would be larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
    return data


def dumps(chart: Chart) -> str:
    """The text of a .note file, with one key to a line and one lane to a line."""
    _require_notes(chart)
    rows = []
    for key, value in to_json(chart).items():
        if key == "NOTEDATA":
            text = "[\n" + ",\n".join(f"\t\t{json.dumps(lane)}" for lane in value) + "\n\t]"
        else:
            text = json.dumps(value, ensure_ascii=False)
        rows.append(f"\t{json.dumps(key, ensure_ascii=False)}: {text}")
    return "{\n" + ",\n".join(rows) + "\n}\n"


def from_json(document: JsonObject) -> Chart:
    """Build a chart from a parsed file. Unlike `loads`, this takes a chart that has no notes yet."""
    for key in _REQUIRED_KEYS:
        if document.get(key) is None:
            raise Take0Error(f"this isn't a chart: {key} is missing")
    keys = as_whole(document["KEYMODE"], "KEYMODE")
    if keys not in KEY_MODES:
        raise Take0Error(f"KEYMODE should be 4 to 8, not {keys:.10g}")
    bpm = as_number(document["BPM"], "BPM")
    steady = Grid.steady(bpm)
    lanes = document["NOTEDATA"]
    if not isinstance(lanes, list):
        raise Take0Error("NOTEDATA should be a list of lanes")
    if len(lanes) != keys:
        raise Take0Error(f"KEYMODE is {keys}, but NOTEDATA has {len(lanes)} lanes")
    if sum(len(lane) for lane in lanes if isinstance(lane, list)) > 2 * MAX_NOTES:
        raise Take0Error(f"the chart has more than the limit of {MAX_NOTES:,} notes")
    notes = sorted(chain.from_iterable(read_lane(ticks, lane, bpm) for lane, ticks in enumerate(lanes)))
    grid = _read_grid(document.get("BEAT_GRID")) or steady
    chart = Chart(keys, tuple(notes), grid, _read_info(document), **read_effects(document))
    is_sealed = document.get("NOTE_HASH") is not None
    return replace(chart, modified=True) if is_sealed and is_modified(document, chart.note_hash) else chart


def is_modified(document: JsonObject, note_hash: str) -> bool:
    """Whether the file was sealed with other notes than these."""
    return as_text(document.get("NOTE_HASH")).lower() not in ("", note_hash)


def to_json(chart: Chart) -> JsonObject:
    bpm, info = chart.bpm, chart.info
    document: JsonObject = {
        "KEYMODE": chart.keys,
        "BPM": int(bpm) if bpm % 1 == 0 else bpm,
        "NOTEDATA": [write_lane(lane, bpm) for lane in chart.lanes],
        "FORMAT_VERSION": FORMAT_VERSION,
        "NOTE_HASH": chart.note_hash,
        "BEAT_GRID": [list(tempo) for tempo in chart.grid.tempos],
    }
    document |= {key: text for key, name in _TEXT_KEYS.items() if (text := getattr(info, name))}
    if info.preview_ms is not None:
        document["PREVIEW_MS"] = info.preview_ms
    if info.bookmarks_ms:
        document["BOOKMARKS_MS"] = list(info.bookmarks_ms)
    if info.draft:
        document["DRAFT"] = True
    document |= effect_keys(chart)
    return document | {key: value for key, value in info.unknown_keys.items() if key not in _KNOWN_KEYS}


def _require_notes(chart: Chart) -> None:
    if not chart.notes:
        raise Take0Error("the chart has no notes")


def _read_grid(rows: object) -> Grid | None:
    if rows is None or rows == []:
        return None
    if not isinstance(rows, list) or not all(isinstance(row, list) and len(row) == 4 for row in rows):
        raise Take0Error("BEAT_GRID should be a list of [time in ms, BPM, beats per bar, beat]")
    name = "each value in BEAT_GRID"
    tempos = (
        Tempo(as_number(time_ms, name), as_number(bpm, name), as_whole(per_bar, name), as_number(beat, name))
        for time_ms, bpm, per_bar, beat in rows
    )
    return Grid(tuple(tempos))


def _read_bookmarks(values: object) -> tuple[int, ...]:
    """The values that are times in a song. The others are no reason to refuse a chart."""
    numbers = [value for value in values if type(value) in (int, float)] if isinstance(values, list) else []
    return tuple(sorted({round(number) for number in numbers if 0 <= number <= MAX_TIME_MS}))


def _read_info(document: JsonObject) -> ChartInfo:
    preview_ms = None
    with suppress(Take0Error):  # no reason to refuse a chart
        preview_ms = max(0, min(MAX_TIME_MS, round(as_number(document.get("PREVIEW_MS"), "PREVIEW_MS"))))
    unknown_keys = {key: value for key, value in document.items() if key not in _KNOWN_KEYS}
    require_shallow(unknown_keys)
    return ChartInfo(
        **{name: as_text(document.get(key)) for key, name in _TEXT_KEYS.items()},
        preview_ms=preview_ms,
        bookmarks_ms=_read_bookmarks(document.get("BOOKMARKS_MS")),
        draft=document.get("DRAFT") in (True, "true", "True", "TRUE"),
        unknown_keys=unknown_keys,
    )
