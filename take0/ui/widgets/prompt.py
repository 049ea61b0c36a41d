"""A question that is answered with one line of text."""

from collections.abc import Callable

from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.textfield import TextField


class Prompt(Screen):
    """`take` acts on the answer, or returns what is wrong with it, and then the question stays open."""

    overlay = True

    def __init__(self, app: App, title: str, advice: str, text: str, take: Callable[[str], str]) -> None:
        self.app = app
        self.title = title
        self.advice = advice
        self.problem = ""
        self.field = TextField(text)
        self.field.select_all()
        self._take = take

    @property
    def typing(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        return [Command(Menu.CONFIRM, "OK", self._answer), Command(Menu.BACK, "Cancel", self.app.pop)]

    def on_key(self, key: Key) -> None:
        if not self.field.on_key(key):
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        self.problem = ""
        self.field.on_text(text, composing)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel((380, 230, 520, 216), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text(self.title, 416, 276, 30, theme.CYAN, "BoldItalic", width=448)
        self.field.draw(canvas, (416, 310, 336, 44))
        widgets.button(canvas, (764, 310, 100, 44), "OK", self._answer, lit=True)
        color = theme.ORANGE if self.problem else theme.MUTED
        canvas.paragraph(self.problem or self.advice, (416, 372, 448, 48), 16, color)
        widgets.hint_bar(canvas, self.commands())

    def _answer(self) -> None:
        self.problem = self._take(self.field.text)
        if not self.problem:
            self.app.close(self)
