"""Edits that keep beats: moving, reversing, stretching, and copying a phrase to paste it at any tempo."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import repeat
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from take0.chart import Chart, Grid, Note
from take0.chart.grid import round_ms
from take0.chart.model import in_order
from take0.chart.sounds import Clip, Cue
from take0.editing.beats import beats_of, division_at
from take0.editing.note_sounds import cues_by_note

Moves = Mapping[Note, Note]  # what each note becomes
_ManyBeats = NDArray[np.float64]


def moved(notes: Collection[Note], by_beats: float, by_lanes: int, grid: Grid, per_beat: int) -> Moves:
    if not by_beats:
        return {note: Note(note.time_ms, note.lane + by_lanes, note.end_ms) for note in notes}
    return _at_other_beats(notes, lambda beat: beat + by_beats, grid, per_beat, by_lanes)


def beats_to(notes: Collection[Note], lead: Note, slots: int, grid: Grid, per_beat: int) -> float:
    """How far a move by `slots` goes. Whole slots keep a phrase's notes on the grid.

    A lone row between two slots goes to a slot, since it has no rhythm to keep.
    """
    beat = beats_of(grid).meant(lead.time_ms, per_beat)
    past_slot = beat * per_beat % 1
    if slots and 1e-6 < past_slot < 1 - 1e-6 and all(note.time_ms == lead.time_ms for note in notes):
        return (slots - past_slot + (slots < 0)) / per_beat
    return slots / per_beat


def reversed_in_time(notes: Collection[Note], grid: Grid, per_beat: int) -> Moves:
    """The notes played backward, from the first head to the last tail."""
    first, last = min(notes).time_ms, max(note.end_ms for note in notes)
    both = _anchor(first, grid, per_beat) + _anchor(last, grid, per_beat)
    return _at_other_beats(notes, lambda beat: both - beat, grid, per_beat)


def stretched(notes: Collection[Note], factor: float, grid: Grid, per_beat: int) -> Moves:
    """The notes over `factor` times as many beats. The first stays."""
    first = _anchor(min(notes).time_ms, grid, per_beat)
    return _at_other_beats(notes, lambda beat: first + (beat - first) * factor, grid, per_beat)


def _anchor(time_ms: int, grid: Grid, per_beat: int) -> float:
    """The beat to measure from. For a note off the grid it is the nearest slot, or the others would leave it."""
    if division_at(grid, time_ms, per_beat) is None:
        time_ms = round_ms(grid.snap(time_ms, per_beat))
    return beats_of(grid).meant(time_ms, per_beat)


def _at_other_beats(
    notes: Collection[Note],
    change: Callable[[_ManyBeats], _ManyBeats],
    grid: Grid,
    per_beat: int,
    by_lanes: int = 0,
) -> Moves:
    if not (old := in_order(notes)):
        return {}
    beats = beats_of(grid)
    heads_ms, lanes, tails_ms = zip(*old, strict=True)
    times_ms, places = np.unique(heads_ms + tails_ms, return_inverse=True)
    ends = np.sort(change(beats.all_meant(times_ms, per_beat))[places].reshape(2, -1), axis=0)
    heads, tails = map(beats.whole_ms_at, ends)
    return dict(zip(old, _notes(heads, [lane + by_lanes for lane in lanes], tails), strict=True))


def _notes(heads_ms: Iterable[int], lanes: Iterable[int], tails_ms: Iterable[int]) -> list[Note]:
    """Notes from their columns, in a third of the time that calling `Note` takes."""
    return list(map(tuple.__new__, repeat(Note), zip(heads_ms, lanes, tails_ms, strict=True)))


class _PhraseNote(NamedTuple):
    beat: float
    lane: int
    end_beat: float
    cues: tuple[Cue, ...]  # timed from the note's head


@dataclass(frozen=True)
class Phrase:
    """Copied notes, in beats from where the copy began. `end_beat` is that of the copied range, if any."""

    notes: tuple[_PhraseNote, ...] = ()
    end_beat: float | None = None
    clips: tuple[Clip, ...] = ()  # those that the cues count in

    @classmethod
    def of(
        cls, chart: Chart, notes: Collection[Note], span_ms: tuple[int, int] | None, per_beat: int
    ) -> Self:
        beat_at = cache(partial(beats_of(chart.grid).meant, per_beat=per_beat))
        start = _anchor(min(span_ms) if span_ms else min(notes).time_ms, chart.grid, per_beat)
        cues = cues_by_note(chart, notes)
        rows = (
            _PhraseNote(
                beat_at(note.time_ms) - start,
                note.lane,
                beat_at(note.end_ms) - start,
                tuple(cue._replace(time_ms=cue.time_ms - note.time_ms) for cue in cues.get(note, ())),
            )
            for note in sorted(notes)
        )
        return cls(tuple(rows), beat_at(max(span_ms)) - start if span_ms else None, chart.sounds.clips)

    def within(self, keys: int) -> Self:
        """The phrase without the lanes that a key mode lacks."""
        return replace(self, notes=tuple([note for note in self.notes if note[1] < keys]))

    def at(self, chart: Chart, time_ms: int, per_beat: int) -> "Pasted":
        """The phrase from `time_ms` on. Its sounds come along if the chart has the same ones."""
        beats = beats_of(chart.grid)
        start = beats.meant(time_ms, per_beat)
        heads, lanes, tails, own_cues = zip(*self.notes, strict=True)
        heads_ms, tails_ms = (beats.whole_ms_at(start + np.array(part)) for part in (heads, tails))
        notes = _notes(heads_ms, lanes, tails_ms)
        cues = [
            Cue(round(head_ms + cue.time_ms, 4), cue.lane, cue.clip, cue.volume)
            for head_ms, row in zip(heads_ms, own_cues, strict=True)
            for cue in row
        ]
        if self.end_beat is None:
            span_ms = (time_ms - 1, max(tails_ms) + 1)
        else:
            span_ms = inside(time_ms, round_ms(beats.time_at(start + self.end_beat)))
        return Pasted(notes, cues if self.clips == chart.sounds.clips else [], span_ms)


class Pasted(NamedTuple):
    notes: list[Note]
    cues: list[Cue]
    span_ms: tuple[int, int]  # what it covers, both ends included


def inside(from_ms: int, to_ms: int) -> tuple[int, int]:
    """The first and last time of the notes in a range, which has its first line but not its last.

    A note can lie a millisecond before its line, as some editors round times down.
    """
    return from_ms - 1, to_ms - 2
