"""A dialog that asks for one typed value."""

from collections.abc import Callable
from typing import Generic, TypeVar

from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.textfield import TextField

T = TypeVar("T")


class ValuePrompt(Screen, Generic[T]):
    """`read` gives the typed value, or None if it is no good. Then `advice` turns orange and the dialog stays."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        advice: str,
        now: str,
        read: Callable[[str], T | None],
        use: Callable[[T], object],
        verb: str = "Set",
    ) -> None:
        self.app = app
        self.title = title
        self.advice = advice
        self.verb = verb
        self.field = TextField(placeholder=f"Now {now}")
        self.refused = False
        self._read = read
        self._use = use

    @property
    def typing(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        return [Command(Menu.CONFIRM, self.verb, self._confirm), Command(Menu.BACK, "Cancel", self.app.pop)]

    def on_key(self, key: Key) -> None:
        if not self.field.on_key(key):
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        self.refused = False
        self.field.on_text(text, composing)

    def draw(self, canvas: Canvas) -> None:
        left, top = 416, 220
        canvas.panel((left - 36, top, 520, 244), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.panel((left, top, 72, 4), theme.CYAN, 0)
        canvas.text(self.title, left, top + 52, 34, theme.CYAN, "BoldItalic", width=448)
        canvas.paragraph(
            self.advice, (left, top + 88, 448, 72), 17, theme.ORANGE if self.refused else theme.MUTED
        )
        self.field.draw(canvas, (left, top + 172, 300, 44))
        widgets.button(canvas, (left + 312, top + 172, 136, 44), self.verb, self._confirm, True, Menu.CONFIRM)
        widgets.hint_bar(canvas, self.commands())

    def _confirm(self) -> None:
        value = self._read(self.field.text)
        self.refused = value is None
        if value is not None:
            self.app.pop()
            self._use(value)
