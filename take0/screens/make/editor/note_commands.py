"""The editor's commands that change notes."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from take0.chart import Note
from take0.chart.grid import round_ms
from take0.charting.work import Work, note_count
from take0.editing import edits, phrases
from take0.editing.document import Step
from take0.editing.edits import Edit
from take0.editing.note_sounds import carried, exchanged
from take0.editing.phrases import Moves, Phrase
from take0.editing.take import MAX_PER_BEAT, typed_snap
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.prompt import ValuePrompt
from take0.screens.make.editor.scroll_commands import scroll_commands
from take0.screens.make.editor.sight import count_in_sight, show_notes, show_step
from take0.ui.input.bindings import Editor, Menu
from take0.ui.input.commands import Command
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.toasts import Toasts

_STRETCHES = {
    "Half as long": Fraction(1, 2),
    "Two thirds: eighths become triplets": Fraction(2, 3),
    "Three quarters": Fraction(3, 4),
    "Four thirds": Fraction(4, 3),
    "Three halves: triplets become eighths": Fraction(3, 2),
    "Twice as long": Fraction(2),
}


@dataclass
class Clipboard:
    """What was last copied. It is in beats, so the editors of any charts can share one."""

    phrase: Phrase = field(default_factory=Phrase)


class NoteCommands:
    """The commands that change the selected notes or, with nothing selected, those at the cursor."""

    def __init__(
        self, work: Work, cursor: Cursor, toasts: Toasts, clipboard: Clipboard | None = None
    ) -> None:
        self.document = work.document
        self.cursor = cursor
        self.toasts = toasts
        self.heads_ms: dict[int, int] = {}  # by lane: where a number key that is still down went down
        self.clipboard = clipboard or Clipboard()

    def commands(self) -> list[Command]:
        document = self.document
        rows = (
            (Editor.UNDO, "Undo", self._undo),
            (Editor.REDO, "Redo", self._redo),
            (Editor.SELECT_ALL, "Select all", lambda: self.cursor.select(document.chart.notes)),
            (Editor.NEXT_NOTE, "Select the next note", partial(self._select_next, 1)),
            (Editor.PREVIOUS_NOTE, "Select the note before", partial(self._select_next, -1)),
            (Editor.COPY, "Copy", self._copy),
            (Editor.CUT, "Cut", self._cut),
            (Editor.PASTE, "Paste at the cursor", partial(self._paste, False)),
            (Editor.PASTE_OVER, "Paste in place of notes", partial(self._paste, True)),
            (Menu.REMOVE, "Delete", self._delete),
            (Editor.MIRROR, "Mirror", self._mirror),
            (Editor.REVERSE, "Reverse", self._reverse),
            (Editor.STRETCH, "Stretch", self._ask_stretch),
            (Editor.SNAP, "Snap to the grid", self._snap),
            (Editor.TYPE_SNAP, "Type a snap", self._ask_snap),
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
        return [*(Command(*row, hint=False) for row in rows), *scroll_commands(self.cursor)]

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

    def _become(self, label: str, moves: Moves) -> None:
        """Change notes, and say so if they can't be changed or if others go for it."""
        count = len(self.document.chart.notes)
        if not edits.fits(moves.values(), self.document.chart.keys):
            self.toasts.show("That would put notes outside the song.")
        elif self.document.move(label, moves):
            show_notes(self.cursor, self.document.selection)
            if lost := count - len(self.document.chart.notes):
                self.toasts.show(f"That covered {note_count(lost)}. {Editor.UNDO} undoes it.")

    def _undo(self) -> None:
        if self.document.done:
            self.document.undo()
            self._show("Undone", self.document.undone[-1].inverse())
        else:
            self.toasts.show("There is nothing to undo.")

    def _redo(self) -> None:
        if self.document.undone:
            self.document.redo()
            self._show("Redone", self.document.done[-1])
        else:
            self.toasts.show("There is nothing to redo.")

    def _show(self, verb: str, step: Step) -> None:
        self.cursor.range = None
        if not self.cursor.playing:
            show_step(self.cursor, step)
        count = max(map(len, step.edit))
        self.toasts.show(f"{verb}: {step.label}, {note_count(count)}." if count else f"{verb}: {step.label}.")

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
            self._keep(notes)
            self.toasts.show(f"Copied {note_count(len(notes))}.")

    def _keep(self, notes: frozenset[Note]) -> None:
        self.clipboard.phrase = Phrase.of(self.document.chart, notes, self.cursor.range, self.cursor.per_beat)

    def _cut(self) -> None:
        if notes := self._chosen_to_remove():
            self._keep(notes)
            self.document.apply("Cut", Edit(notes), sounds=exchanged(self.document.chart, notes, (), ()))
            self.toasts.show(f"Cut {note_count(len(notes))}.")

    def _paste(self, replaces: bool) -> None:
        """Paste among the notes that are there or, if it `replaces`, in place of all in the phrase's span."""
        chart, cursor, copied = self.document.chart, self.cursor, self.clipboard.phrase
        phrase = copied.within(chart.keys)
        if left_out := len(copied.notes) - len(phrase.notes):
            self.toasts.show(f"Left out {note_count(left_out)} in lanes that this chart doesn't have.")
        if not phrase.notes:
            self.toasts.show("There is nothing to paste.")
            return
        notes, cues, span_ms = phrase.at(chart, cursor.slot_ms, cursor.per_beat)
        edit = edits.place(chart, notes, edits.starting(chart, *span_ms) if replaces else ())
        if not edit.added:
            self.toasts.show("That would put notes outside the song.")
            return
        cursor.range = None
        self.document.apply("Paste", edit, sounds=exchanged(chart, (), cues, notes) if cues else chart.sounds)

    def _delete(self) -> None:
        if notes := self._chosen_to_remove():
            unseen = len(notes) - count_in_sight(self.cursor, notes)
            self.document.apply("Delete", Edit(notes))
            if unseen:
                self.toasts.show(f"Deleted {note_count(len(notes))}, {unseen:,} of them off screen.")

    def _chosen_to_remove(self) -> frozenset[Note]:
        """The chosen notes. If all are off screen, they are only shown: the selection may be long forgotten."""
        notes = self._chosen()
        if show_notes(self.cursor, notes):
            self.toasts.show("The selection was off screen. Here it is: press again to remove it.")
            return frozenset()
        return notes

    def _mirror(self) -> None:
        notes = self._chosen()
        self._become("Mirror", dict(zip(notes, edits.mirrored(notes, self.document.chart.keys), strict=True)))

    def _reverse(self) -> None:
        if notes := self._chosen():
            self._become(
                "Reverse", phrases.reversed_in_time(notes, self.document.chart.grid, self.cursor.per_beat)
            )

    def _ask_stretch(self) -> None:
        def stretch(factor: Fraction) -> None:
            self.cursor.range = None
            grid = self.document.chart.grid
            self._become("Stretch", phrases.stretched(notes, float(factor), grid, self.cursor.per_beat))

        if notes := self._chosen():
            choices = [Choice(label, partial(stretch, factor)) for label, factor in _STRETCHES.items()]
            message = "The first note stays, and the others spread out or close up."
            self.cursor.app.push(Dialog(self.cursor.app, "Stretch", message, choices))

    def _ask_snap(self) -> None:
        app, use = self.cursor.app, partial(setattr, self.cursor, "per_beat")
        advice = f"Type how many slots a beat has, from 1 to {MAX_PER_BEAT}. For 1/11 of a beat, type 11."
        app.push(ValuePrompt(app, "Snap", advice, f"1/{self.cursor.per_beat}", typed_snap, use))

    def _snap(self) -> None:
        notes = self._chosen()
        snapped = edits.snapped(notes, self.document.chart.grid, self.cursor.per_beat)
        self._become("Snap", dict(zip(notes, snapped, strict=True)))

    def _move(self, slots: int, lanes: int) -> None:
        """Move the notes. They hop over any in the way, which stepping past would delete one by one."""
        if notes := self._chosen():
            chart, per_beat = self.document.chart, self.cursor.per_beat
            for hops in range(1, chart.keys + 1):
                by_beats = phrases.beats_to(notes, min(notes), hops * slots, chart.grid, per_beat)
                moves = phrases.moved(notes, by_beats, hops * lanes, chart.grid, per_beat)
                edit = edits.place(chart, moves.values(), notes)
                if not edit.added:
                    return
                if edit.removed <= notes:
                    self.cursor.range = None
                    self.document.apply("Move", edit, sounds=carried(chart, moves))
                    show_notes(self.cursor, edit.added)
                    return

    def _resize(self, direction: int) -> None:
        notes, chart = self._chosen(), self.document.chart
        edit = edits.place(chart, edits.resized(notes, direction, chart.grid, self.cursor.per_beat), notes)
        if edit.removed <= notes and self.document.apply("Resize", edit):
            show_notes(self.cursor, edit.added)

    def _shift(self, by_ms: int) -> None:
        notes = self._chosen()
        self._become("Shift", dict(zip(notes, edits.shifted(notes, by_ms), strict=True)))
