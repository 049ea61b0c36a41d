"""The editor's commands that change notes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import partial

from take0.chart import Note
from take0.chart.grid import round_ms
from take0.charting.work import Work, note_count
from take0.editing import edits
from take0.editing.edits import Edit
from take0.screens.make.editor.cursor import Cursor
from take0.ui.input.bindings import Editor, Menu
from take0.ui.input.commands import Command
from take0.ui.widgets.toasts import Toasts


class NoteCommands:
    """The commands that change the selected notes or, with nothing selected, those at the cursor."""

    def __init__(self, work: Work, cursor: Cursor, toasts: Toasts) -> None:
        self.document = work.document
        self.cursor = cursor
        self.toasts = toasts
        self.heads_ms: dict[int, int] = {}  # by lane: where a number key that is still down went down
        self._clipboard: list[Note] = []

    def commands(self) -> list[Command]:
        document = self.document
        rows = (
            (Editor.UNDO, "Undo", document.undo),
            (Editor.REDO, "Redo", document.redo),
            (Editor.SELECT_ALL, "Select all", lambda: self.cursor.select(document.chart.notes)),
            (Editor.NEXT_NOTE, "Select the next note", partial(self._select_next, 1)),
            (Editor.PREVIOUS_NOTE, "Select the note before", partial(self._select_next, -1)),
            (Editor.COPY, "Copy", self._copy),
            (Editor.CUT, "Cut", self._cut),
            (Editor.PASTE, "Paste at the cursor", self._paste),
            (Menu.REMOVE, "Delete", self._delete),
            (Editor.MIRROR, "Mirror", self._mirror),
            (Editor.SNAP, "Snap to the grid", self._snap),
            (Editor.MOVE_LATER, "Move in time", partial(self._move, 1, 0)),
            (Editor.MOVE_EARLIER, "Move in time", partial(self._move, -1, 0)),
            (Editor.MOVE_LEFT, "Move across lanes", partial(self._move, 0, -1)),
            (Editor.MOVE_RIGHT, "Move across lanes", partial(self._move, 0, 1)),
            (Editor.LONGER, "Longer, shorter", partial(self._resize, 1)),
            (Editor.SHORTER, "Longer, shorter", partial(self._resize, -1)),
            (Editor.ONE_MS_EARLIER, "Shift by 1 ms", partial(self._shift, -1)),
            (Editor.ONE_MS_LATER, "Shift by 1 ms", partial(self._shift, 1)),
            (Editor.TEN_MS_EARLIER, "Shift by 10 ms", partial(self._shift, -10)),
            (Editor.TEN_MS_LATER, "Shift by 10 ms", partial(self._shift, 10)),
        )
        return [Command(*row, hint=False) for row in rows]

    @property
    def ghosts(self) -> list[Note]:
        return [self._entered(lane, head_ms) for lane, head_ms in self.heads_ms.items()]

    def number_key(self, lane: int, down: bool) -> None:
        """Add or remove a tap with a number key. A key held while the cursor moves makes a hold."""
        if down and lane < self.document.chart.keys:
            self.heads_ms[lane] = self.cursor.slot_ms
        elif lane in self.heads_ms:
            chart = self.document.chart
            note = self._entered(lane, self.heads_ms.pop(lane))
            there = edits.touching(chart.lanes[lane], note.time_ms - 1, note.time_ms + 1)
            self.cursor.deselect()
            if there and not note.is_hold and not self.cursor.playing:
                self.document.apply("Delete", Edit(frozenset(there)))
            else:
                self.document.apply("Add", edits.place(chart, [note]))

    def _entered(self, lane: int, head_ms: int) -> Note:
        from_ms, to_ms = sorted((head_ms, self.cursor.slot_ms))
        if self.cursor.playing and to_ms - from_ms <= self.cursor.work.quantizing.min_hold_ms:
            return Note(head_ms, lane, head_ms)
        return Note(from_ms, lane, to_ms)

    def _chosen(self) -> frozenset[Note]:
        time_ms = self.cursor.time_ms
        at_cursor = edits.starting(self.document.chart, time_ms - 1, time_ms + 1)
        notes = self.document.selection or frozenset(at_cursor)
        if not notes:
            self.toasts.show("Select notes first: click one, or hold Shift and press Up or Down.")
        return notes

    def _become(self, label: str, old: frozenset[Note], new: Iterable[Note]) -> None:
        self.document.apply(label, edits.place(self.document.chart, new, old))

    def _select_next(self, direction: int) -> None:
        notes, selection = self.document.chart.notes, self.document.selection
        here = Note(round_ms(self.cursor.time_ms), -1, 0)
        if len(selection) == 1 and min(selection).time_ms == here.time_ms:
            here = min(selection)
        index = bisect_right(notes, here) if direction > 0 else bisect_left(notes, here) - 1
        if 0 <= index < len(notes):
            note = notes[index]
            self.cursor.select([note])
            self.cursor.go_to(note.time_ms)

    def _copy(self) -> None:
        if notes := self._chosen():
            first_ms = min(notes).time_ms
            self._clipboard = edits.shifted(notes, -min(first_ms, *(self.cursor.range or [first_ms])))
            self.toasts.show(f"Copied {note_count(len(notes))}.")

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _paste(self) -> None:
        chart, cursor = self.document.chart, self.cursor
        notes = [note for note in self._clipboard if note.lane < chart.keys]
        cursor.range = None
        self._become("Paste", frozenset(), edits.moved(notes, cursor.slot_ms, 0, chart.grid, cursor.per_beat))

    def _delete(self) -> None:
        self.document.apply("Delete", Edit(self._chosen()))

    def _mirror(self) -> None:
        notes = self._chosen()
        self._become("Mirror", notes, edits.mirrored(notes, self.document.chart.keys))

    def _snap(self) -> None:
        notes = self._chosen()
        self._become("Snap", notes, edits.snapped(notes, self.document.chart.grid, self.cursor.per_beat))

    def _move(self, slots: int, lanes: int) -> None:
        """Move the notes. They hop over any in the way, which stepping past would delete one by one."""
        if notes := self._chosen():
            chart = self.document.chart
            first_ms = min(notes).time_ms
            to_ms = float(first_ms)
            for hops in range(1, chart.keys + 1):
                if slots:
                    to_ms = chart.grid.step(to_ms, self.cursor.per_beat, slots)
                moved = edits.moved(notes, to_ms - first_ms, hops * lanes, chart.grid, self.cursor.per_beat)
                edit = edits.place(chart, moved, notes)
                if edit.removed <= notes:
                    self.cursor.range = None
                    self.document.apply("Move", edit)
                    return

    def _resize(self, direction: int) -> None:
        notes, chart = self._chosen(), self.document.chart
        edit = edits.place(chart, edits.resized(notes, direction, chart.grid, self.cursor.per_beat), notes)
        if edit.removed <= notes:
            self.document.apply("Resize", edit)

    def _shift(self, by_ms: int) -> None:
        notes = self._chosen()
        self._become("Shift", notes, edits.shifted(notes, by_ms))
