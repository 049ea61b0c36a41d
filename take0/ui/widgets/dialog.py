"""A question or a menu over the current screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Command, Screen
from take0.ui.theme import Color
from take0.ui.widgets.form import ROW_HEIGHT, Form, Row

_WIDTH = 520
_ROW = 54


class Choice(NamedTuple):
    """The dialog closes before `run` is called."""

    label: str
    run: Callable[[], object] = lambda: None
    key: str = ""


class Dialog(Screen):
    """Esc takes the choice whose key it is, or just closes."""

    overlay = True

    def __init__(
        self, app: App, title: str, message: str, choices: Sequence[Choice], color: Color = theme.CYAN
    ) -> None:
        self.app = app
        self.title = title
        self.message = message
        self.choices = choices
        self.color = color
        self.focus = 0

    def commands(self) -> list[Command]:
        return [
            Command("up left shift+tab", "Move", partial(self._move, -1), repeats=True),
            Command("down right tab", "Move", partial(self._move, 1), repeats=True),
            Command("enter", "Choose", lambda: self._choose(self.choices[self.focus])),
            *(Command(c.key, c.label, partial(self._choose, c), hint=False) for c in self.choices if c.key),
            Command("escape", "Close", self.app.pop, hint=False),
        ]

    def draw(self, canvas: Canvas) -> None:
        lines = min(9, len(canvas.wrap(self.message, _WIDTH - 72))) if self.message else 0
        message_height = lines * 25.2 + (16 if lines else 0)
        height = 116 + message_height + _ROW * len(self.choices)
        left, top = (theme.WIDTH - _WIDTH) / 2, (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((left, top, _WIDTH, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.panel((left + 36, top, 72, 4), self.color, 0)
        canvas.text(self.title, left + 36, top + 52, 34, self.color, "BoldItalic", width=_WIDTH - 72)
        if lines:
            canvas.paragraph(self.message, (left + 36, top + 88, _WIDTH - 72, lines * 25.2))
        for row, choice in enumerate(self.choices):
            box = (left + 36, top + 92 + message_height + row * _ROW, _WIDTH - 72, _ROW - 10)
            widgets.button(
                canvas,
                box,
                choice.label,
                partial(self._choose, choice),
                row == self.focus,
                choice.key or ("enter" if row == self.focus else ""),
            )
        widgets.hint_bar(canvas, self.commands())

    def _move(self, step: int) -> None:
        self.focus = (self.focus + step) % len(self.choices)

    def _choose(self, choice: Choice) -> None:
        self.app.pop()
        choice.run()


class FormDialog(Screen):
    """A few options and one button. Enter presses it, so the rows are changed with the arrows and Space."""

    overlay = True

    def __init__(self, app: App, title: str, rows: Callable[[], Sequence[Row]], choice: Choice) -> None:
        self.app = app
        self.title = title
        self.choice = choice
        self.status: Callable[[], str] = str
        height = min(9, len(rows())) * ROW_HEIGHT + 92
        self.form = Form(rows, (330, (widgets.HINT_BAR_TOP - height) / 2 + 30, 620, height))

    def commands(self) -> list[Command]:
        rows = [row._replace(keys=row.keys.replace("enter ", "")) for row in self.form.commands()]
        return [
            Command("enter", self.choice.label, self._choose),
            *rows,
            Command("escape", "Cancel", self.app.pop),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self.form.on_wheel(steps)

    def draw(self, canvas: Canvas) -> None:
        left, top, width, height = self.form.box
        canvas.panel((left - 20, top - 76, width + 40, height + 96), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text(self.title, left + 4, top - 48, 28, theme.CYAN, "BoldItalic", width=400)
        canvas.text(self.status(), left + 4, top - 18, 15, theme.MUTED, width=420)
        widgets.button(
            canvas, (left + width - 180, top - 60, 180, 44), self.choice.label, self._choose, True, "enter"
        )
        self.form.draw(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _choose(self) -> None:
        self.app.pop()
        self.choice.run()


def tell(app: App, title: str, message: str, color: Color = theme.ORANGE) -> None:
    app.push(Dialog(app, title, message, [Choice("OK")], color))
