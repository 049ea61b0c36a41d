"""What the timeline has on screen, and bringing a change into sight."""

from collections.abc import Collection

from take0.chart import Note
from take0.editing.document import Step
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.timeline import BOTTOM, CURSOR_Y, TOP


def span_in_sight(cursor: Cursor) -> tuple[float, float]:
    px_per_ms = cursor.px_per_ms
    return cursor.time_ms - (BOTTOM - CURSOR_Y) / px_per_ms, cursor.time_ms + (CURSOR_Y - TOP) / px_per_ms


def count_in_sight(cursor: Cursor, notes: Collection[Note]) -> int:
    from_ms, to_ms = span_in_sight(cursor)
    return sum(from_ms <= end_ms and time_ms <= to_ms for time_ms, _, end_ms in notes)


def show_notes(cursor: Cursor, notes: Collection[Note]) -> bool:
    """Go to the nearest of the notes if none is on screen. Returns whether the cursor went there."""
    from_ms, to_ms = span_in_sight(cursor)
    if not notes or any(from_ms <= end_ms and time_ms <= to_ms for time_ms, _, end_ms in notes):
        return False
    cursor.go_to(min((note.time_ms for note in notes), key=lambda time_ms: abs(time_ms - cursor.time_ms)))
    return True


def show_step(cursor: Cursor, step: Step) -> None:
    """Go to what a step changed, unless some of it is on screen."""
    before, after = step.before.chart, step.after.chart
    if notes := step.edit.added or step.edit.removed:
        show_notes(cursor, notes)
    elif before.grid != after.grid or before.scroll != after.scroll:
        points = {*before.grid.tempos, *before.scroll.changes} ^ {*after.grid.tempos, *after.scroll.changes}
        show_notes(cursor, [Note(round(point[0]), 0, round(point[0])) for point in points])
