"""A chart's notes as one array, which is several times quicker to read and to measure than `Note`s are."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from take0.chart.model import MAX_NOTES, MAX_TIME_MS, Chart, hash_of_notes
from take0.chart.notefile import MAX_FILE_BYTES, from_json, is_modified, load
from take0.chart.ticks import TICKS_PER_BEAT, tick_to_ms
from take0.files.disk import read_bytes
from take0.files.errors import Take0Error
from take0.files.jsonfile import as_number, parse_object

Rows = NDArray[np.int64]  # a row of time_ms, lane and end_ms for each note, in the chart's order


class NoteTable(NamedTuple):
    """`details` gives the keys, grid, info and `modified`. It may have no notes."""

    details: Chart
    rows: Rows
    note_hash: str


def rows_of(chart: Chart) -> Rows:
    return np.fromiter(chain.from_iterable(chart.notes), np.int64, 3 * len(chart.notes)).reshape(-1, 3)


def table_of(chart: Chart) -> NoteTable:
    return NoteTable(chart, rows_of(chart), chart.note_hash)


def density_of(rows: Rows, bins: int) -> bytes:
    """Notes in equal stretches from 0 to the last note, scaled so that the busiest is 255."""
    counts = np.bincount(rows[:, 0] * bins // (rows[:, 2].max(initial=0) + 1), minlength=bins)
    return bytes((counts * 255 // counts.max(initial=1)).tolist())


def load_table(path: Path) -> NoteTable:
    """The same as `table_of(load(path))`, to which it leaves every file that is wrong or unusual."""
    with suppress(Take0Error, OverflowError):
        document = parse_object(read_bytes(path, MAX_FILE_BYTES), "a chart")
        lanes = document.get("NOTEDATA")
        if isinstance(lanes, list) and len(lanes) <= 8 and all(isinstance(lane, list) for lane in lanes):
            details = from_json(document | {"NOTEDATA": [[] for _ in lanes], "NOTE_HASH": None})
            rows = _plain_rows(lanes, as_number(document["BPM"], "BPM"))
            if rows is not None:
                note_hash = hash_of_notes(details.keys, rows.ravel().tolist())
                return NoteTable(replace(details, modified=is_modified(document, note_hash)), rows, note_hash)
    return table_of(load(path))


def _plain_rows(lanes: list[list[Any]], bpm: float) -> Rows | None:
    """The notes, if all ticks are numbers, each head has its tail, and each lane's times rise throughout."""
    values = list(chain.from_iterable(lanes))
    if not 0 < len(values) <= MAX_NOTES or not set(map(type, values)) <= {int, float}:
        return None
    ticks = np.array(values, np.float64)
    with np.errstate(all="ignore"):
        exact_ms = np.abs(ticks) * 60000 / (bpm * TICKS_PER_BEAT)
    if not exact_ms.max() < MAX_TIME_MS or ticks[-1] < 0:
        return None
    times_ms = (exact_ms + 0.5).astype(np.int64)
    for tie in np.flatnonzero(np.abs(exact_ms - times_ms) > 0.49999).tolist():
        times_ms[tie] = tick_to_ms(float(ticks[tie]), bpm)
    lane = np.repeat(np.arange(len(lanes)), [len(each) for each in lanes])
    is_head, in_same_lane = ticks < 0, lane[1:] == lane[:-1]
    lacks_tail = is_head[:-1] & (is_head[1:] | ~in_same_lane)
    if lacks_tail.any() or (in_same_lane & (times_ms[1:] <= times_ms[:-1])).any():
        return None
    starts = np.flatnonzero(np.concatenate(([True], ~is_head[:-1])))
    starts = starts[np.argsort(times_ms[starts], kind="stable")]
    return np.column_stack((times_ms[starts], lane[starts], times_ms[starts + is_head[starts]]))
