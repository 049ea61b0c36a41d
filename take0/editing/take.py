"""A take: the keys as they were pressed, and the notes that they snap to."""

import cmath
import math
import re
from bisect import bisect_left
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from msgspec import Meta

from take0.chart.grid import Grid, round_ms
from take0.chart.model import MAX_TIME_MS, Note
from take0.files.text import folded

NOTES_PER_BEAT = (1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 64, 128)  # the snaps to step through
MAX_PER_BEAT = 192  # any snap up to this can be typed
_MIN_AGREEMENT = 0.25  # of presses on one phase; below it their mean says nothing
_SURE_AGREEMENT = 0.7  # enough, however few the presses are
_Bounded = Annotated[int, Meta(gt=-(10**9), lt=10**9)]  # checked when a stored take is read


class Press(NamedTuple):
    """A key going down and coming up, in song time with the offset already taken off."""

    down_ms: _Bounded
    lane: _Bounded
    up_ms: _Bounded


@dataclass(frozen=True)
class Quantizing:
    notes_per_beat: int = 4
    min_hold_ms: Annotated[int, Meta(ge=0)] = 250
    removes_lateness: bool = False


@dataclass(frozen=True)
class Punch:
    """Where a take goes, both ends included, and whether it replaces the notes that are there."""

    lanes: tuple[int, ...]
    start_ms: int = 0
    end_ms: int = MAX_TIME_MS
    replaces: bool = True

    def covers(self, note: Note) -> bool:
        return note.lane in self.lanes and self.start_ms <= note.time_ms <= self.end_ms


@dataclass(frozen=True)
class Take:
    """One recording. `notes` are those that it last put in the chart."""

    presses: tuple[Press, ...]
    punch: Punch
    quantizing: Quantizing
    notes: tuple[Note, ...] = ()


class Recorder:
    """Pairs keys going down with their coming up."""

    def __init__(self) -> None:
        self.presses: list[Press] = []
        self.down_ms: dict[int, int] = {}

    def key(self, time_ms: int, lane: int, down: bool) -> Press | None:
        """Note a key going down or up. Returns the press that this completes, if any."""
        if down:
            self.down_ms.setdefault(lane, time_ms)
        elif lane in self.down_ms:
            down_ms = self.down_ms.pop(lane)
            self.presses.append(Press(down_ms, lane, max(down_ms, time_ms)))
            return self.presses[-1]
        return None

    def close(self, time_ms: int) -> tuple[Press, ...]:
        """End the take and return its presses. Keys that are still down come up at `time_ms`."""
        for lane in list(self.down_ms):
            self.key(time_ms, lane, False)
        return tuple(sorted(self.presses))


def snaps_with(per_beat: int) -> list[int]:
    """The snaps to step through, with a typed one in its place among them."""
    return sorted({*NOTES_PER_BEAT, per_beat})


def typed_snap(text: str) -> int | None:
    """Read a field that holds only a snap, such as "11" or "1/11"."""
    match = re.fullmatch(r"\s*(?:1?\s*/\s*)?(\d{1,3})\s*", folded(text))
    return int(match[1]) if match and 1 <= int(match[1]) <= MAX_PER_BEAT else None


def lateness_ms(presses: tuple[Press, ...], grid: Grid, notes_per_beat: int) -> float | None:
    """How late the presses are on average, or None if they are too scattered to tell.

    It is a circular mean, so a press past a midpoint counts right.
    """
    if not presses:
        return 0.0
    tempos = [grid.tempo_at(press.down_ms) for press in presses]
    beats = [tempo.beat_at(press.down_ms) for tempo, press in zip(tempos, presses, strict=True)]
    mean = sum(cmath.exp(2j * math.pi * (beat * notes_per_beat)) for beat in beats) / len(beats)
    slot_ms = sum(tempo.beat_ms for tempo in tempos) / len(tempos) / notes_per_beat
    # Few presses agree by chance: n random ones pass √(4.6 / n) once in a hundred takes (Rayleigh's test).
    needed = max(_MIN_AGREEMENT, min(_SURE_AGREEMENT, math.sqrt(4.6 / len(beats))))
    return cmath.phase(mean) / (2 * math.pi) * slot_ms if abs(mean) >= needed else None


def note_for(press: Press, grid: Grid, quantizing: Quantizing, late_ms: float = 0.0) -> Note:
    """Snap a press. It is a hold only if both the press and the snapped note are longer than the minimum."""
    head_ms = round_ms(grid.snap(press.down_ms - late_ms, quantizing.notes_per_beat))
    tail_ms = round_ms(grid.snap(press.up_ms - late_ms, quantizing.notes_per_beat))
    is_hold = min(press.up_ms - press.down_ms, tail_ms - head_ms) > quantizing.min_hold_ms
    return Note(head_ms, press.lane, min(tail_ms, max(head_ms, MAX_TIME_MS)) if is_hold else head_ms)


def quantize(take: Take, grid: Grid) -> tuple[Note, ...]:
    """Snap a take's presses. Notes outside the punch, or that overlap an earlier one, are dropped."""
    options = take.quantizing
    late_ms = (
        (lateness_ms(take.presses, grid, options.notes_per_beat) or 0.0) if options.removes_lateness else 0.0
    )
    ends_ms: dict[int, int] = {}
    notes = []
    for press in take.presses:
        note = note_for(press, grid, options, late_ms)
        if take.punch.covers(note) and note.time_ms > ends_ms.get(note.lane, -1):
            ends_ms[note.lane] = note.end_ms
            notes.append(note)
    return tuple(sorted(notes))


def without_edited(take: Take, present: Container[Note], grid: Grid) -> Take:
    """The take without its notes that were deleted or changed since, and without the presses that made them."""
    dropped: set[Press] = set()
    for lane in {note.lane for note in take.notes if note not in present}:
        notes = [note for note in take.notes if note.lane == lane]
        presses = [press for press in take.presses if press.lane == lane]
        if len(presses) == len(notes):  # then they pair up, however the grid has changed
            dropped.update(press for press, note in zip(presses, notes, strict=True) if note not in present)
            continue
        heads_ms = {note.time_ms for note in notes if note not in present}
        for head_ms in heads_ms:
            index = bisect_left(presses, (head_ms,))
            near = [(abs(press.down_ms - head_ms), press) for press in presses[max(0, index - 1) : index + 1]]
            dropped.update(press for _, press in sorted(near)[:1])
        dropped.update(
            press for press in presses if note_for(press, grid, take.quantizing).time_ms in heads_ms
        )
    presses = [press for press in take.presses if press not in dropped]
    return replace(take, presses=tuple(presses), notes=tuple(note for note in take.notes if note in present))
