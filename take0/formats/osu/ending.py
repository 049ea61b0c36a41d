"""Whether a .osu file was cut short. It has no end mark, so only a broken last line can show it."""

from take0.formats.damage import ends_inside_line_break
from take0.formats.foreign import number

HOLD = 128  # among the bits of a note's type

_NOTE_FIELDS = 5  # x, y, time, type and sound; after them come a hold's end and the samples
_SLIDER_FIELDS = 8
_COMPARED_LINES = 50


def looks_cut(text: str, notes: list[str]) -> bool:
    """Whether the file stops before its notes, or in a line with fewer parts than those above it."""
    if not notes:
        return "[HitObjects]" not in text or not text.endswith("\n")
    if not text.rstrip("\0").endswith(notes[-1]):
        return ends_inside_line_break(text)
    if "|" in notes[-1]:  # a slider, whose samples are optional
        return notes[-1].count(",") + 1 < _SLIDER_FIELDS
    usual = min(map(_parts, notes[-_COMPARED_LINES:-1]), default=(_NOTE_FIELDS, 0))
    return _parts(notes[-1]) < usual or lost_its_times(notes[-1])


def lost_its_times(line: str) -> bool:
    """Whether the line stops before its type is whole, or before the end time that it needs is."""
    fields = line.split(",", _NOTE_FIELDS + 1)
    if len(fields) < _NOTE_FIELDS:
        return True
    if not _is_hold(fields):
        return False
    end = fields[_NOTE_FIELDS] if len(fields) > _NOTE_FIELDS else ""
    return ":" not in end and not number(end) >= number(fields[2])


def _parts(line: str) -> tuple[int, int]:
    """How many fields a line has, and how many colons its samples have."""
    fields = line.split(",")
    colons = fields[-1].count(":")
    if _is_hold(fields) and colons:
        colons -= 1  # the one after its end time
    return min(len(fields), _NOTE_FIELDS + 1), colons


def _is_hold(fields: list[str]) -> bool:
    return len(fields) > 3 and bool(int(number(fields[3], 0)) & HOLD)
