"""The mouse on the timeline. A gesture shows ghosts while it lasts, and is one step when the button comes up."""

from collections.abc import Callable
from functools import partial

from take0.chart import Note
from take0.charting.work import Work
from take0.editing import edits, phrases
from take0.editing.beats import beats_of
from take0.editing.edits import Edit
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.timeline import BOTTOM, LANES, OVERVIEW, TOP, WAVE, Timeline
from take0.ui.render.canvas import Canvas, Point, contains

_DRAG_PX = 4


class Gestures:
    def __init__(self, work: Work, cursor: Cursor, timeline: Timeline, held: set[str]) -> None:
        self.work = work
        self.cursor = cursor
        self.timeline = timeline
        self.hidden: frozenset[Note] = frozenset()
        self.ghosts: list[Note] = []
        self._held = held
        self._label = ""
        self._moves: phrases.Moves = {}
        self._follow: Callable[[Point], object] | None = None

    def register(self, canvas: Canvas) -> None:
        canvas.pressable(LANES, partial(self._drag, self._begin_in_lanes), drags=True)
        canvas.pressable(WAVE, partial(self._drag, self._begin_range), drags=True)
        canvas.pressable(OVERVIEW, self._seek, drags=True)

    def release(self) -> None:
        if self._moves:
            self.work.document.move(self._label, self._moves)
            self.cursor.range = None
        elif self.ghosts:
            self.work.document.apply(self._label, edits.place(self.work.chart, self.ghosts, self.hidden))
        self.cancel()

    def cancel(self) -> None:
        self.hidden = frozenset()
        self.ghosts = []
        self._moves = {}
        self._follow = None

    def delete_at(self, point: Point) -> None:
        document = self.work.document
        if self._follow is None and contains(LANES, point) and (note := self.timeline.note_at(point)):
            notes = document.selection if note in document.selection else frozenset([note])
            document.apply("Delete", Edit(notes))

    def _drag(self, begin: Callable[[Point], object], point: Point) -> None:
        if self._follow:
            self._follow(point)
        else:
            begin(point)

    def _seek(self, point: Point) -> None:
        self.cursor.go_to(self.cursor.snap((BOTTOM - point[1]) / (BOTTOM - TOP) * self.work.length_ms))

    def _slot_at(self, point: Point) -> int:
        return self.cursor.snap(self.timeline.time_at(point[1]))

    def _begin_in_lanes(self, point: Point) -> None:
        timeline = self.timeline
        note = timeline.note_at(point)
        selection = self.work.document.selection
        if self._held & {"lshift", "rshift", "lctrl", "rctrl"}:
            self._begin_box(point, note)
        elif len(selection) == 1 and contains(timeline.grip(*selection), point):
            self._begin_tail("Resize", min(selection), selection)
        elif note is None:
            self.cursor.deselect()
            tap = Note(self._slot_at(point), timeline.lane_at(point[0]), self._slot_at(point))
            self._begin_tail("Add", tap, frozenset())
        elif timeline.is_on_tail(note, point[1]):
            self._begin_tail("Resize", note, frozenset([note]))
        else:
            if note not in selection:
                self.cursor.select([note])
            self._begin_move(point, note)

    def _begin_tail(self, label: str, note: Note, hidden: frozenset[Note]) -> None:
        def follow(point: Point) -> None:
            self.ghosts = [note._replace(end_ms=max(note.time_ms, self._slot_at(point)))]

        self._label = label
        self.hidden, self.ghosts = hidden, [note]
        self._follow = follow

    def _begin_move(self, start: Point, note: Note) -> None:
        notes = self.work.document.selection
        start_ms = self.timeline.time_at(start[1])
        grid, per_beat = self.work.chart.grid, self.cursor.per_beat
        beats, last = beats_of(grid), (0.0, 0)
        is_one_row = all(other.time_ms == note.time_ms for other in notes)

        def follow(point: Point) -> None:
            nonlocal last
            dragged_ms = self.timeline.time_at(point[1]) - start_ms
            from_beat, to_beat = beats.meant(note.time_ms, per_beat), beats.beat_at(note.time_ms + dragged_ms)
            if abs(dragged_ms) * self.cursor.px_per_ms < _DRAG_PX:  # sideways keeps a note off the grid
                by_beats = 0.0
            elif is_one_row:
                by_beats = beats.meant(self.cursor.snap(note.time_ms + dragged_ms), per_beat) - from_beat
            else:  # whole slots, so that the other notes stay on the grid
                by_beats = round((to_beat - from_beat) * per_beat) / per_beat
            by = (by_beats, self.timeline.lane_at(point[0]) - note.lane)
            if by != last:
                last = by
                moves = phrases.moved(notes, *by, grid, per_beat)
                if edits.fits(moves.values(), self.work.chart.keys):
                    self.hidden, self.ghosts, self._moves = notes, list(moves.values()), moves

        self._label = "Move"
        self._follow = follow

    def _begin_box(self, start: Point, note: Note | None) -> None:
        """Adds to the selection: one note with a click, or all in a dragged box."""
        document, timeline = self.work.document, self.timeline
        before, start_ms = document.selection, timeline.time_at(start[1])
        document.selection = before ^ {note} if note else before

        def follow(point: Point) -> None:
            if abs(point[0] - start[0]) + abs(point[1] - start[1]) > _DRAG_PX:
                low, high = sorted((timeline.lane_at(start[0]), timeline.lane_at(point[0])))
                inside = edits.starting(self.work.chart, *sorted((start_ms, timeline.time_at(point[1]))))
                document.selection = before | {note for note in inside if low <= note.lane <= high}

        self._follow = follow

    def _begin_range(self, start: Point) -> None:
        from_ms = self._slot_at(start)
        self.cursor.deselect()
        self._follow = lambda point: self.cursor.select_range(from_ms, self._slot_at(point))
