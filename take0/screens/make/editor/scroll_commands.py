"""The editor's commands that change scroll effects."""

from functools import partial

from take0.chart.scroll import SpeedChange
from take0.editing import scroll_edits
from take0.editing.scroll_edits import MAX_TYPED_SPEED, changes_in
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.prompt import ValuePrompt
from take0.screens.make.editor.sight import span_in_sight
from take0.ui.input.bindings import Editor
from take0.ui.input.commands import Command

_REACH_PX = 4  # a change this near is the one at the cursor, as those of other games can lie off the grid


def scroll_commands(cursor: Cursor) -> list[Command]:
    return [
        Command(Editor.SET_SCROLL, "Set, remove a scroll speed", partial(_ask_speed, cursor), hint=False),
        Command(Editor.REMOVE_SCROLL, "Set, remove a scroll speed", partial(_remove, cursor), hint=False),
    ]


def _ask_speed(cursor: Cursor) -> None:
    document, reach_ms = cursor.work.document, _REACH_PX / cursor.px_per_ms
    from_ms: float
    if cursor.range and cursor.range[0] != cursor.range[1]:
        from_ms, to_ms, where = min(cursor.range), max(cursor.range), "in the selected range"
    else:
        here = _nearest(cursor, cursor.time_ms - reach_ms, cursor.time_ms + reach_ms)
        from_ms, to_ms, where = here.time_ms if here else cursor.slot_ms, None, "from the cursor on"

    def use(speed: float) -> None:
        document.apply(
            "Scroll speed", scroll=scroll_edits.with_speed(document.chart.scroll, speed, from_ms, to_ms)
        )

    advice = (
        f"Type how fast the notes move {where}, up to {MAX_TYPED_SPEED:,}. "
        "1 is the player's own speed, 0 stops them, and less than 0 sends them back."
    )
    now = f"{scroll_edits.speed_at(document.chart.scroll, from_ms):g}×"
    cursor.app.push(ValuePrompt(cursor.app, "Scroll speed", advice, now, scroll_edits.typed_speed, use))


def _remove(cursor: Cursor) -> None:
    """Remove the changes in the selected range, or else the nearest one on screen."""
    document, span_ms = cursor.work.document, None
    if cursor.range:
        span_ms = min(cursor.range) - 0.5, max(cursor.range) + 0.5
    elif change := _nearest(cursor, *span_in_sight(cursor)):
        span_ms = change.time_ms, change.time_ms
    scroll = document.chart.scroll
    if not (
        span_ms and document.apply("Remove scroll speed", scroll=scroll_edits.replaced(scroll, *span_ms))
    ):
        cursor.app.toasts.show("There is no scroll speed here to remove.")


def _nearest(cursor: Cursor, from_ms: float, to_ms: float) -> SpeedChange | None:
    changes = changes_in(cursor.work.chart.scroll, from_ms, to_ms)
    return min(changes, key=lambda change: abs(change.time_ms - cursor.time_ms), default=None)
