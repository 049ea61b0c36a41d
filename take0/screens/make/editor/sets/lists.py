"""Lists over the editor: the song's charts, and their earlier versions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen

_ROWS, _ROW_HEIGHT = 7, 58
_LEFT, _WIDTH = 190, 900
_BUTTONS_WIDTH = 270


class Entry(NamedTuple):
    """A row. `choose` is called with the list closed."""

    keys: int
    name: str
    detail: str
    remark: str
    choose: Callable[[], object]


class ChartList(Screen):
    """Rows to choose from. Each of `tools` is a button that chooses the focused row, and is then run."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        status: str,
        entries: Sequence[Entry],
        verb: str,
        tools: Sequence[Command] = (),
        index: int = 0,
    ) -> None:
        self.app = app
        self.title = title
        self.status = status
        self.entries = entries
        self.index = index
        self._verb = verb
        self._tools = [tool._replace(run=partial(self._choose, tool.run), hint=False) for tool in tools]
        self._first = 0

    def commands(self) -> list[Command]:
        return [
            Command(Menu.UP, "Move", partial(self._move, -1)),
            Command(Menu.DOWN, "Move", partial(self._move, 1)),
            Command(Menu.CONFIRM, self._verb, self._choose),
            *self._tools,
            Command(Menu.BACK, "Close", self.app.pop),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def draw(self, canvas: Canvas) -> None:
        height = 128 + max(_ROW_HEIGHT * min(_ROWS, len(self.entries)), 44 * len(self._tools))
        top = (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((_LEFT, top, _WIDTH, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text(self.title, _LEFT + 32, top + 44, 30, theme.CYAN, "BoldItalic", width=_WIDTH - 180)
        canvas.text(self.status, _LEFT + 32, top + 78, 16, theme.MUTED, width=_WIDTH - 64)
        if len(self.entries) > _ROWS:
            place = f"{self.index + 1} of {len(self.entries)}"
            canvas.text(place, _LEFT + _WIDTH - 32, top + 46, 16, theme.MUTED, align="right")
        width = _WIDTH - 48 - (_BUTTONS_WIDTH + 20 if self._tools else 0)
        self._first = widgets.first_row(self._first, self.index, _ROWS)
        for row, entry in enumerate(self.entries[self._first : self._first + _ROWS]):
            box = (_LEFT + 24, top + 106 + _ROW_HEIGHT * row, width, _ROW_HEIGHT - 4)
            self._draw_entry(canvas, entry, self._first + row, box)
        for row, tool in enumerate(self._tools):
            box = (_LEFT + _WIDTH - 24 - _BUTTONS_WIDTH, top + 106 + 44 * row, _BUTTONS_WIDTH, 38)
            widgets.button(canvas, box, tool.label, tool.run, action=tool.action)
        widgets.hint_bar(canvas, self.commands())

    def _draw_entry(self, canvas: Canvas, entry: Entry, index: int, box: theme.Box) -> None:
        left, top, width, height = box
        chosen = index == self.index
        if canvas.hotspot(box, self._choose if chosen else partial(self._move, index - self.index)) or chosen:
            canvas.panel(box, theme.RAISED, 8, theme.CYAN if chosen else None)
        widgets.chip(canvas, f"{entry.keys}K", left + 14, top + height / 2, theme.CYAN, 15, solid=chosen)
        canvas.text(entry.name or "No name", left + 66, top + 18, 19, face="Bold", width=width - 260)
        canvas.text(entry.detail, left + 66, top + 39, 14, theme.MUTED, width=width - 80)
        canvas.text(entry.remark, left + width - 14, top + 18, 15, theme.GOLD, "Bold", "right", width=170)

    def _move(self, steps: int) -> None:
        self.index = max(0, min(len(self.entries) - 1, self.index + steps))

    def _choose(self, then: Callable[[], object] = lambda: None) -> None:
        self.app.pop()
        self.entries[self.index].choose()
        then()
