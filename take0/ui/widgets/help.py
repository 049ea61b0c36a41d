"""The list of a screen's keys."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial

from take0.ui import theme, widgets
from take0.ui.input.bindings import Anywhere, Menu
from take0.ui.input.commands import Command, hints
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen

_COLUMNS = 3
_ROW = 30
_MOST_ROWS = 16


class HelpScreen(Screen):
    """Lists `commands`. Clicking or choosing one runs it, which puts them all within reach of a mouse or a pad."""

    overlay = True

    def __init__(
        self,
        commands: Sequence[Command],
        note: str,
        close: Callable[[], object],
        on_pad: Collection[str] = (),
    ) -> None:
        self.note = note
        self._close = close
        rows = [row._replace(run=partial(self._run, row)) for row in commands if row.action != Anywhere.HELP]
        self.hints = hints(rows, every=True, on_pad=on_pad)
        self._pages = max(1, math.ceil(len(self.hints) / (_COLUMNS * _MOST_ROWS)))
        self._rows = math.ceil(len(self.hints) / (_COLUMNS * self._pages))
        self._page = 0
        self._choices = [(index, command) for index, hint in enumerate(self.hints) for _, command in hint]
        self._focus = 0 if on_pad and self._choices else None

    @property
    def chosen(self) -> Command | None:
        return None if self._focus is None else self._choices[self._focus][1]

    def commands(self) -> list[Command]:
        return [
            Command(Menu.UP, "Move", partial(self._move, -1)),
            Command(Menu.DOWN, "Move", partial(self._move, 1)),
            Command(Menu.LEFT, "Move", partial(self._change_column, -1)),
            Command(Menu.RIGHT, "Move", partial(self._change_column, 1)),
            *([Command(Menu.CONFIRM, self.chosen.label, self.chosen.run)] if self.chosen else []),
            *([Command(Menu.NEXT_PAGE, "More keys", partial(self._turn, 1))] if self._pages > 1 else []),
            Command(Menu.PREVIOUS_PAGE, "The page before", partial(self._turn, -1), hint=False),
            Command(Menu.CLOSE_HELP, "Close", self._close),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        if 0 <= self._page - steps < self._pages:
            self._turn(-steps)

    def draw(self, canvas: Canvas) -> None:
        rows = self._rows
        height = 104 + rows * _ROW + (56 if self.note else 0)
        top = (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((60, top, 1160, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text("Commands" if canvas.pad_buttons else "Keys", 96, top + 44, 32, theme.CYAN, "BoldItalic")
        if self._pages > 1:
            label = f"Page {self._page + 1} of {self._pages}"
            widgets.button(
                canvas, (1014, top + 26, 170, 36), label, partial(self._turn, 1), action=Menu.NEXT_PAGE
            )
        for index, hint in enumerate(self.hints[self._page * rows * _COLUMNS :][: rows * _COLUMNS]):
            x, y = 96 + index // rows * 372, top + 96 + index % rows * _ROW
            if any(command is self.chosen for _, command in hint):
                canvas.panel((x - 8, y - 15, 364, _ROW), theme.faded(theme.CYAN, 0.1), 7, theme.CYAN)
            widgets.hint(canvas, hint, x, y, self.chosen)
        if self.note:
            canvas.paragraph(self.note, (96, top + height - 64, 1088, 44), 15)
        widgets.hint_bar(canvas, self.commands())

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % self._pages
        if self._focus is not None:
            self._focus_on(self._page * self._rows * _COLUMNS)

    def _focus_on(self, hint: int) -> None:
        self._focus = [index for index, _ in self._choices].index(hint)
        self._page = hint // (self._rows * _COLUMNS)

    def _move(self, step: int) -> None:
        if self._focus is not None:
            self._focus = (self._focus + step) % len(self._choices)
            self._page = self._choices[self._focus][0] // (self._rows * _COLUMNS)
        elif self._choices:
            self._focus_on(self._page * self._rows * _COLUMNS)

    def _change_column(self, step: int) -> None:
        if self._focus is None:
            self._move(step)
            return
        wanted = self._choices[self._focus][0] + step * self._rows
        if wanted >= 0:
            self._focus_on(min(wanted, len(self.hints) - 1))

    def _run(self, command: Command) -> None:
        self._close()
        command.run()
