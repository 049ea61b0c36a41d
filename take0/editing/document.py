"""A chart being edited, with its takes and unlimited undo."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from take0.chart import Chart, Grid, Note
from take0.editing.edits import Edit, place, place_in_gaps, starting
from take0.editing.note_sounds import carried
from take0.editing.retiming import Retiming, retimed
from take0.editing.take import Quantizing, Take, quantize, without_edited


@dataclass(frozen=True)
class Header:
    """All of a document but its notes: the chart with none in it, and the takes."""

    chart: Chart
    takes: tuple[Take, ...]


@dataclass(frozen=True, eq=False)
class Step:
    """One change that can be undone. It holds only the notes that differ, so a long history stays small."""

    label: str
    edit: Edit
    before: Header
    after: Header

    def inverse(self) -> "Step":
        return Step(self.label, Edit(self.edit.added, self.edit.removed), self.after, self.before)


class Document:
    """A chart being edited. `on_step` is called for every change, undo and redo included."""

    def __init__(self, chart: Chart, takes: tuple[Take, ...] = ()) -> None:
        self.chart = chart
        self.takes = takes
        self.selection: frozenset[Note] = frozenset()
        self.on_step: Callable[[Step], object] = lambda step: None
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._saved_at: object = None  # the last step done when it was saved

    @property
    def header(self) -> Header:
        return Header(replace(self.chart, notes=(), modified=False), self.takes)

    @property
    def unsaved(self) -> bool:
        return self._saved_at is not (self.done[-1] if self.done else None)

    def mark_saved(self) -> None:
        self._saved_at = self.done[-1] if self.done else None

    def mark_unsaved(self) -> None:
        self._saved_at = object()

    def apply(self, label: str, edit: Edit | None = None, **fields: Any) -> bool:
        """Make one step, and select the notes that it adds. Returns whether anything changed.

        `fields` are new values for `takes` and for fields of the chart, such as `grid`.
        """
        removed, added = edit or Edit()
        before, takes = self.header, fields.pop("takes", self.takes)
        after = Header(replace(before.chart, **fields), takes)
        step = Step(label, Edit(removed - added, added - removed), before, after)
        if removed == added and before == after:
            return False
        self._run(step)
        self.done.append(step)
        self.undone.clear()
        self.selection = added or self.selection
        return True

    def move(self, label: str, moves: Mapping[Note, Note]) -> bool:
        """Make each note its new self, with its keysound, in place of whatever it lands on."""
        edit = place(self.chart, moves.values(), moves)
        return bool(edit.added) and self.apply(label, edit, sounds=carried(self.chart, moves))

    def retime(self, label: str, grid: Grid, keep_beats: bool, **fields: Any) -> bool:
        """Put the chart on a new grid in one step, with any other `fields`. See `retimed`."""
        if not keep_beats:
            return self.apply(label, grid=grid, **fields)
        chart, follow = retimed(self.chart, grid, True), Retiming(self.chart.grid, grid).note
        notes, selection = frozenset(chart.notes), self.selection
        takes = tuple(replace(take, notes=tuple(map(follow, take.notes))) for take in self.takes)
        fields = {"sounds": chart.sounds, "scroll": chart.scroll, "takes": takes} | fields
        changed = self.apply(label, Edit(frozenset(self.chart.notes), notes), grid=grid, **fields)
        self.selection = notes.intersection(map(follow, selection))
        return changed

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self._run(self.undone[-1].inverse())

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self._run(self.done[-1])

    def add_take(self, take: Take) -> Take:
        """Put a take's notes in, and return it with those notes. A take that adds none replaces nothing."""
        chart, punch = self.chart, take.punch
        notes = quantize(take, chart.grid)
        old = [note for note in starting(chart, punch.start_ms, punch.end_ms) if punch.covers(note)]
        edit = place_in_gaps(chart, notes, old if punch.replaces and notes else ())
        take = replace(take, notes=tuple(sorted(edit.added)))
        if take.presses:
            self.apply("Take", edit, takes=(*self.takes, take))
        return take

    def requantized(self, index: int, quantizing: Quantizing) -> Edit:
        """The take's notes snapped afresh to today's grid. What was deleted, changed or replaced stays so."""
        take, later = replace(self._unedited(index), quantizing=quantizing), self.takes[index + 1 :]
        punches = [other.punch for other in later if other.punch.replaces and other.notes]

        def still_ours(notes: tuple[Note, ...]) -> list[Note]:
            return [note for note in notes if not any(punch.covers(note) for punch in punches)]

        return place_in_gaps(self.chart, still_ours(quantize(take, self.chart.grid)), still_ours(take.notes))

    def requantize(self, index: int, quantizing: Quantizing) -> None:
        edit = self.requantized(index, quantizing)
        take = replace(self._unedited(index), quantizing=quantizing, notes=tuple(sorted(edit.added)))
        self.apply("Quantize", edit, takes=(*self.takes[:index], take, *self.takes[index + 1 :]))

    def _unedited(self, index: int) -> Take:
        return without_edited(self.takes[index], frozenset(self.chart.notes), self.chart.grid)

    def _run(self, step: Step) -> None:
        removed, added = step.edit
        after = step.after
        if after.chart.keys == self.chart.keys:
            self.chart = self.chart.spliced(removed, added, after.chart)
        else:
            notes = sorted([note for note in self.chart.notes if note not in removed] + list(added))
            self.chart = replace(after.chart, notes=tuple(notes))
        self.takes = after.takes
        is_retiming = step.before.chart.grid != after.chart.grid  # it moves notes that nobody chose
        self.selection = (not is_retiming and added) or self.selection - removed
        self.on_step(step)
