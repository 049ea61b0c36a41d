"""A question or a menu over the current screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Action, Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.theme import Box, Color
from take0.ui.widgets.form import ROW_HEIGHT, Form, Row

_WIDTH = 520
_ROW = 54


class Choice(NamedTuple):
    """One button of a dialog. The dialog closes before `run` is called."""

    label: str
    run: Callable[[], object] = lambda: None
    action: Action | None = None


class Dialog(Screen):
    """A message with buttons. Going back takes the choice that has that action, or just closes it."""

    overlay = True
    room_below = 0  # the height that a subclass fills in `draw_below`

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
            Command(Menu.PREVIOUS, "Move", partial(self.move, -1)),
            Command(Menu.NEXT, "Move", partial(self.move, 1)),
            Command(Menu.CONFIRM, "Choose", self._choose_focused),
            *(Command(c.action, c.label, partial(self._choose, c), False) for c in self.choices if c.action),
            Command(Menu.BACK, "Close", self.app.pop, hint=False),
        ]

    def draw(self, canvas: Canvas) -> None:
        lines = min(9, len(canvas.wrap(self.message, _WIDTH - 72))) if self.message else 0
        message_height = lines * 25.2 + (16 if lines else 0)
        height = 116 + message_height + _ROW * len(self.choices) + self.room_below
        left, top = (theme.WIDTH - _WIDTH) / 2, (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((left, top, _WIDTH, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.panel((left + 36, top, 72, 4), self.color, 0)
        canvas.text(self.title, left + 36, top + 52, 34, self.color, "BoldItalic", width=_WIDTH - 72)
        if lines:
            canvas.paragraph(self.message, (left + 36, top + 88, _WIDTH - 72, lines * 25.2))
        for row, choice in enumerate(self.choices):
            box = (left + 36, top + 92 + message_height + row * _ROW, _WIDTH - 72, _ROW - 10)
            focused = row == self.focus
            action = choice.action or (Menu.CONFIRM if focused else None)
            widgets.button(canvas, box, choice.label, partial(self._choose, choice), focused, action, True)
        self.draw_below(
            canvas, (left + 36, top + height - 22 - self.room_below, _WIDTH - 72, self.room_below)
        )
        widgets.hint_bar(canvas, self.commands())

    def draw_below(self, canvas: Canvas, box: Box) -> None:
        """Draw what follows the buttons."""

    def move(self, step: int) -> None:
        self.focus = (self.focus + step) % len(self.choices)

    def _choose_focused(self) -> None:
        """Press the focused button, or the first if the focus is below the buttons."""
        self._choose(self.choices[self.focus if self.focus < len(self.choices) else 0])

    def _choose(self, choice: Choice) -> None:
        self.app.pop()
        choice.run()


class FormDialog(Screen):
    """A few options and one button. Enter presses it, so the rows are changed with the arrows and Space."""

    overlay = True

    def __init__(
        self, app: App, title: str, rows: Callable[[], Sequence[Row]], choice: Choice, status: str = ""
    ) -> None:
        self.app = app
        self.title = title
        self.choice = choice
        self._status = status
        self.form = Form(rows, _form_box(len(rows())))

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CONFIRM, self.choice.label, self._choose),
            *self.form.commands(),
            Command(Menu.BACK, "Cancel", self.app.pop),
        ]

    def status(self) -> str:
        """The line below the title."""
        return self._status

    def on_wheel(self, steps: int, at: Point) -> None:
        self.form.on_wheel(steps)

    def draw(self, canvas: Canvas) -> None:
        left, top, width, height = self.form.box = _form_box(len(self.form.rows()))
        canvas.panel((left - 20, top - 76, width + 40, height + 96), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text(self.title, left + 4, top - 48, 28, theme.CYAN, "BoldItalic", width=400)
        canvas.text(self.status(), left + 4, top - 18, 15, theme.MUTED, width=420)
        box = (left + width - 180, top - 60, 180, 44)
        widgets.button(canvas, box, self.choice.label, self._choose, lit=True, action=Menu.CONFIRM)
        self.form.draw(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _choose(self) -> None:
        self.app.pop()
        self.choice.run()


def _form_box(row_count: int) -> Box:
    height = min(9, row_count) * ROW_HEIGHT + 92
    return (330, (widgets.HINT_BAR_TOP - height) / 2 + 30, 620, height)


def tell(app: App, title: str, message: str, color: Color = theme.ORANGE) -> None:
    app.push(Dialog(app, title, message, [Choice("OK")], color))
