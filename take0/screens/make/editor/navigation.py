"""The editor's commands for getting around: bookmarks, going to a place, looping and the speed."""

from dataclasses import dataclass, replace
from functools import partial

from take0.editing.places import time_text, typed_place_ms
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.prompt import ValuePrompt
from take0.ui.app import App
from take0.ui.input.bindings import Around
from take0.ui.input.commands import Command

_PLACES = "Type a bar's number such as 17, or a time such as 1:11.5 or 71500 ms."


@dataclass
class Navigation:
    app: App
    cursor: Cursor

    def commands(self) -> list[Command]:
        cursor = self.cursor
        rows = (
            (Around.SELECT_TO_START, "Select to the start, end", partial(self._select_to_edge, -1)),
            (Around.SELECT_TO_END, "Select to the start, end", partial(self._select_to_edge, 1)),
            (Around.GO_TO, "Go to a bar or time", self._ask_place),
            (Around.BOOKMARK, "Bookmark", self._toggle_bookmark),
            (Around.NEXT_BOOKMARK, "To a bookmark", partial(self._jump, 1)),
            (Around.PREVIOUS_BOOKMARK, "To a bookmark", partial(self._jump, -1)),
            (Around.LOOP, "Loop", cursor.toggle_loop),
            (Around.FASTER, "Faster playback", partial(cursor.step_rate, -1)),
        )
        return [Command(*row, hint=False) for row in rows]

    def _select_to_edge(self, direction: int) -> None:
        cursor = self.cursor
        edge_ms = cursor.work.length_ms if direction > 0 else 0
        cursor.extend_range(lambda _: cursor.go_to(edge_ms), direction)
        if direction > 0 and cursor.range:  # a note on the very end counts too
            cursor.select_range(cursor.range[0], cursor.range[1] + 1)

    def _ask_place(self) -> None:
        cursor = self.cursor
        length_ms = cursor.work.length_ms

        def read(text: str) -> float | None:
            time_ms = typed_place_ms(text, cursor.bars)
            return time_ms if time_ms is not None and time_ms <= length_ms + 1 else None

        end = f"The song ends in bar {cursor.bars.number_at(length_ms - 2)}, at {time_text(length_ms)}."
        now = time_text(cursor.time_ms)
        self.app.push(ValuePrompt(self.app, "Go to", f"{_PLACES} {end}", now, read, cursor.go_to, "Go"))

    def _toggle_bookmark(self) -> None:
        work, time_ms = self.cursor.work, self.cursor.slot_ms
        info = work.chart.info
        here = {ms for ms in info.bookmarks_ms if min(abs(ms - time_ms), abs(ms - self.cursor.time_ms)) <= 1}
        marks = tuple(sorted(set(info.bookmarks_ms) ^ (here or {time_ms})))
        work.document.apply("Bookmark", info=replace(info, bookmarks_ms=marks))

    def _jump(self, direction: int) -> None:
        if not self.cursor.jump(self.cursor.work.chart.info.bookmarks_ms, direction):
            self.app.toasts.show(
                f"There is no {'later' if direction > 0 else 'earlier'} bookmark. {Around.BOOKMARK} sets one."
            )
