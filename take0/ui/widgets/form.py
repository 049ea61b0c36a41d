"""A column of labelled controls for keyboard and mouse, with the focused one's help below."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from take0.ui import theme, widgets
from take0.ui.input.bindings import Control, Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.theme import Box
from take0.ui.widgets.textfield import TextField

T = TypeVar("T")

ROW_HEIGHT = 52
_HELP_HEIGHT = 76
_PADDING = 12
_CONTROL_SHARE = 0.54
_READOUT_WIDTH = 84


@dataclass
class Row:
    """A picture of one value. Rows are made afresh for each use, so they hold no state."""

    label: str
    help: str

    def commands(self) -> list[Command]:
        return []

    def click(self) -> None:
        """The row was clicked beside its control."""

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        """Draw the control, without the label."""


@dataclass
class Toggle(Row):
    value: bool
    change: Callable[[bool], object]

    def commands(self) -> list[Command]:
        return [Command(Control.TOGGLE, "Switch", self.click)]

    def click(self) -> None:
        self.change(not self.value)

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        right, y = box[0] + box[2], box[1] + box[3] / 2
        canvas.panel((right - 50, y - 13, 50, 26), theme.CYAN if self.value else theme.HOVER, 13)
        canvas.dot(right - (13 if self.value else 37), y, 9, theme.INK if self.value else theme.MUTED)
        color = theme.WHITE if self.value else theme.MUTED
        canvas.text("On" if self.value else "Off", right - 62, y, 18, color, "Bold", "right")


@dataclass
class Stepper(Row, Generic[T]):
    """Steps through `options` and wraps round. `value` must be among them."""

    value: T
    change: Callable[[T], object]
    options: Sequence[T]
    text: Callable[[T], str] = str

    def commands(self) -> list[Command]:
        return [
            Command(Control.PREVIOUS, "Change", partial(self._step, -1)),
            Command(Control.NEXT, "Change", partial(self._step, 1)),
        ]

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        left, top, width, height = box
        y = top + height / 2
        for direction, step, x in (("←", -1, left + 6), ("→", 1, left + width - 6)):
            half = (left + width / 2 if step > 0 else left - 12, top, width / 2 + 12, height)
            hovered = canvas.hotspot(half, partial(self._step, step))
            color = theme.CYAN if focused else theme.FAINT
            widgets.arrow(canvas, direction, x, y, 12, theme.WHITE if hovered else color)
        shown = self.text(self.value)
        canvas.text(shown, left + width / 2, y, 18, theme.WHITE, "Bold", "center", width=width - 48)

    def _step(self, step: int) -> None:
        self.change(self.options[(self.options.index(self.value) + step) % len(self.options)])


@dataclass
class Slider(Row):
    """A number that moves by `step`, or ten of them with Shift."""

    value: float
    change: Callable[[float], object]
    low: float
    high: float
    step: float = 1
    text: Callable[[float], str] = "{:g}".format

    def commands(self) -> list[Command]:
        def move(steps: int) -> Callable[[], None]:
            return partial(self._set, self.value + steps * self.step)

        return [
            Command(Menu.LEFT, "Change", move(-1)),
            Command(Menu.RIGHT, "Change", move(1)),
            Command(Control.TEN_LESS, "Ten steps", move(-10), hint=False),
            Command(Control.TEN_MORE, "Ten steps", move(10), hint=False),
        ]

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        left, top, width, height = box
        y, length = top + height / 2, width - _READOUT_WIDTH - 8

        def drag(point: Point) -> None:
            self._set(self.low + (point[0] - left) / length * (self.high - self.low), always=True)

        canvas.pressable((left - 12, top, length + 24, height), drag, drags=True)
        share = (self.value - self.low) / (self.high - self.low)
        widgets.meter(canvas, (left, y - 3, length, 6), share)
        canvas.dot(left + share * length, y, 9 if focused else 7, theme.WHITE)
        shown = self.text(self.value)
        canvas.text(shown, left + width, y, 18, theme.WHITE, "Bold", "right", width=_READOUT_WIDTH - 4)

    def _set(self, value: float, always: bool = False) -> None:
        """Snap and pass on a value. A drag `always` does: it outlives this row and its `self.value`."""
        value = min(self.high, max(self.low, round(round(value / self.step) * self.step, 6)))
        if always or value != self.value:
            self.change(value)


@dataclass
class Button(Row):
    """A button that says `verb`, with `caps` as keycaps before it. `more` are further keys for this row."""

    verb: str
    run: Callable[[], object]
    caps: Sequence[tuple[str, theme.Color]] = ()
    more: Sequence[Command] = ()

    def commands(self) -> list[Command]:
        return [Command(Control.PRESS, self.verb, self.run), *self.more]

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        left, y = box[0] + box[2] - 104, box[1] + box[3] / 2
        widgets.button(canvas, (left, y - 17, 104, 34), self.verb, self.run, lit=focused)
        x = left - 12 - sum(widgets.keycap_width(canvas, label) + 4 for label, _ in self.caps)
        for label, color in self.caps:
            x += widgets.keycap(canvas, label, x, y, color) + 4


@dataclass
class Text(Row):
    """A text field. The screen keeps it, and passes it keys and text while this row has focus."""

    field: TextField

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        self.field.draw(canvas, (box[0] - 16, box[1] + 6, box[2] + 24, box[3] - 12), focused)


def draw_row(canvas: Canvas, row: Row, box: Box, focused: bool) -> None:
    left, top, width, height = box
    hovered = canvas.hotspot(box, row.click)
    if focused:
        canvas.panel(box, theme.faded(theme.CYAN, 0.1), 9, theme.CYAN)
    elif hovered:
        canvas.panel(box, theme.RAISED, 9)
    control = width * _CONTROL_SHARE
    label_width = width - 44 - (104 if isinstance(row, Button | Toggle) else control)
    color = theme.WHITE if focused else theme.MUTED
    canvas.text(row.label, left + 16, top + height / 2, 19, color, "Bold", width=label_width)
    row.draw(canvas, (left + width - control - 16, top, control, height), focused)


class Form:
    """A scrolling column of rows. A screen adds its `commands()`, calls `draw`, and passes on the wheel."""

    def __init__(self, rows: Callable[[], Sequence[Row]], box: Box) -> None:
        self.rows = rows
        self.box = box
        self.focus = 0
        self.active = True  # false while the screen's focus is outside the form
        self._first = 0

    def commands(self) -> list[Command]:
        rows = self._current_rows()
        return [
            Command(Menu.UP, "Move", partial(self.move, -1)),
            Command(Menu.DOWN, "Move", partial(self.move, 1)),
            *(rows[self.focus].commands() if rows else ()),
        ]

    def move(self, step: int) -> None:
        self.focus = (self.focus + step) % max(1, len(self.rows()))

    def on_wheel(self, steps: int) -> None:
        self.focus = max(0, min(len(self.rows()) - 1, self.focus - steps))

    def draw(self, canvas: Canvas) -> None:
        left, top, width, height = self.box
        rows = self._current_rows()
        room = int((height - _HELP_HEIGHT - _PADDING) // ROW_HEIGHT)
        self._first = max(0, self.focus - room + 1, min(self._first, self.focus, len(rows) - room))
        canvas.panel(self.box, theme.PANEL, 14, theme.EDGE)
        for place, row in enumerate(rows[self._first : self._first + room]):
            box = (left + _PADDING, top + _PADDING + place * ROW_HEIGHT, width - 2 * _PADDING, ROW_HEIGHT - 4)
            self._draw_row(canvas, row, self._first + place, box)
        if len(rows) > room:
            unit = room * ROW_HEIGHT / len(rows)
            thumb = (left + width - 8, top + _PADDING + self._first * unit, 4, room * unit - 4)
            canvas.panel(thumb, theme.FAINT, 2)
        if rows:
            help_top = top + height - _HELP_HEIGHT
            canvas.fill((left + 28, help_top, width - 56, 1), theme.EDGE)
            canvas.paragraph(rows[self.focus].help, (left + 28, help_top + 14, width - 56, 46), 16)

    def _current_rows(self) -> Sequence[Row]:
        rows = self.rows()
        self.focus = max(0, min(self.focus, len(rows) - 1))
        return rows

    def _draw_row(self, canvas: Canvas, row: Row, index: int, box: Box) -> None:
        first_spot = len(canvas.hotspots)
        focused = self.active and index == self.focus
        draw_row(canvas, row, box, focused)
        for number, spot in enumerate(canvas.hotspots[first_spot:], first_spot):
            canvas.hotspots[number] = spot._replace(press=partial(self._press, index, spot.press))

    def _press(self, index: int, press: Callable[[Point], object], point: Point) -> None:
        self.focus = index
        self.active = True
        press(point)
