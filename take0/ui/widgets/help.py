"""The list of a screen's keys."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from take0.ui import theme, widgets
from take0.ui.input.bindings import Anywhere, Menu
from take0.ui.input.commands import Command, hints
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen

_COLUMNS = 3
_ROW = 30


class HelpScreen(Screen):
    """Lists `commands`. Clicking one runs it, which puts every command within the mouse's reach."""

    overlay = True

    def __init__(self, commands: Sequence[Command], note: str, close: Callable[[], object]) -> None:
        self.note = note
        self._close = close
        rows = [row._replace(run=partial(self._run, row)) for row in commands if row.action != Anywhere.HELP]
        self.hints = hints(rows, every=True)

    def commands(self) -> list[Command]:
        return [Command(Menu.CLOSE_HELP, "Close", self._close)]

    def draw(self, canvas: Canvas) -> None:
        rows = math.ceil(len(self.hints) / _COLUMNS)
        height = 104 + rows * _ROW + (56 if self.note else 0)
        top = (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((60, top, 1160, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text("Keys", 96, top + 44, 32, theme.CYAN, "BoldItalic")
        for index, hint in enumerate(self.hints):
            widgets.hint(canvas, hint, 96 + index // rows * 372, top + 96 + index % rows * _ROW)
        if self.note:
            canvas.paragraph(self.note, (96, top + height - 64, 1088, 44), 15)
        widgets.hint_bar(canvas, self.commands())

    def _run(self, command: Command) -> None:
        self._close()
        command.run()
