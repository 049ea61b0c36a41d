"""A chart's measures and rows, read as StepMania's NoteDataUtil.cpp reads them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from take0.formats.foreign import ForeignChart
from take0.formats.stepmania.timing import ROWS_PER_BEAT, Timing

_TAPS, _HEADS, _TAIL = "1L", "24", "3"  # a lift is played as a tap, and a roll as a hold
_PLAYED = _TAPS + _HEADS + _TAIL
_DROPPED = {"M": "mines dropped", "F": "fakes dropped", "K": "keysounds dropped"}
_BLANKS = " \t\n"
_ROWS_PER_MEASURE = 4 * ROWS_PER_BEAT  # whatever the time signature says
_USUAL_ROW_COUNTS = (4, 8, 12, 16, 24, 32, 48, 64, 96, 192)
_EXTRAS = re.compile(r"\[[^\]]*\]?|\{[^{}]*\}|<[^<>]*>")  # keysounds, attacks and items, which take no lane
_PLAYER_BREAK = re.compile(r"&(?=[ \t]*(?:\n|$))")


def read_notes(chart: ForeignChart, notes: str, timing: Timing, is_routine: bool) -> None:
    """Add the notes to `chart`. A routine chart has those of two players, with `&` between them."""
    changes = chart.changes
    changes["keysounds dropped"] = notes.count("[")

    def add(row: int, lane: int, tail_row: int | None) -> None:
        if timing.drops_notes and timing.is_warped(row):
            changes["notes inside warps dropped"] += 1
        elif timing.drops_notes and timing.is_fake(row):
            changes["fakes dropped"] += 1
        else:
            tail_ms = None if tail_row is None else timing.time_ms(tail_row)
            chart.notes.append((timing.time_ms(row), lane, tail_ms))

    for player in notes.split("&") if is_routine else _PLAYER_BREAK.split(notes):
        heads: dict[int, int] = {}
        for row, lane, mark in _marks(player, chart.keys):
            if mark in _TAPS and lane not in heads:
                add(row, lane, None)
            elif mark in _DROPPED:
                changes[_DROPPED[mark]] += 1
            elif mark == _TAIL and lane in heads:
                add(heads.pop(lane), lane, row)
            elif mark in _PLAYED:
                if mark == _TAIL or heads.pop(lane, None) is not None:
                    changes["unpaired heads and tails dropped"] += 1
                if mark in _HEADS:
                    heads[lane] = row
                elif mark in _TAPS:
                    add(row, lane, None)
        changes["unpaired heads and tails dropped"] += len(heads)


def without_cut_measure(notes: str, keys: int) -> str:
    """The notes of a file that ends among them, less the last measure if that isn't whole.

    A row's time follows from the number of rows in its measure, so the rows that are left would be late.
    """
    earlier, comma, last = notes.rpartition(",")
    lines = _lines(last)
    whole_counts = (*_USUAL_ROW_COUNTS, len(_lines(earlier.rpartition(",")[2])))
    is_whole = bool(lines) and len(lines) in whole_counts and len(lines[-1]) >= keys
    return earlier if comma and not is_whole else notes


def _lines(measure: str) -> list[str]:
    return [line for raw in measure.split("\n") if (line := raw.strip(_BLANKS))]


def _marks(notes: str, keys: int) -> Iterator[tuple[int, int, str]]:
    """Each mark with its row and lane. A row is a line, of which one character for each lane is read.

    Two commas with nothing at all between them make no measure. With a space or line break, they do.
    """
    measures = filter(None, notes.split(","))
    for measure, text in enumerate(measures):
        lines = _lines(text)
        for index, line in enumerate(lines):
            if line.strip("0"):
                row = round((measure + index / len(lines)) * _ROWS_PER_MEASURE)
                for lane, mark in _marks_in(line, keys):
                    yield row, lane, mark


@lru_cache(maxsize=1024)  # a chart repeats a few rows
def _marks_in(line: str, keys: int) -> tuple[tuple[int, str], ...]:
    return tuple((lane, mark) for lane, mark in enumerate(_EXTRAS.sub("", line)[:keys]) if mark != "0")
