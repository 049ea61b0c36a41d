"""Small pieces that several screens use for their lists and labels."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color
from take0.ui.widgets.form import Toggle

Option = TypeVar("Option")
CHOSEN_FILL = (28, 52, 92, 235)


def cycled(options: Sequence[Option], current: Option, step: int = 1) -> Option:
    """The option `step` places after `current`. The first follows the last."""
    return options[(options.index(current) + step) % len(options)]


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def pitch_row(preferences: Preferences, about: str) -> Toggle:
    keeps_pitch = preferences.settings.keep_pitch
    return Toggle("Keep the pitch", about, keeps_pitch, lambda on: preferences.change(keep_pitch=on))


def draw_option(canvas: Canvas, box: Box, chosen: bool, click: Callable[[], object]) -> None:
    """Draw the clickable background of a row in a list."""
    lit = canvas.hotspot(box, click) or chosen
    canvas.panel(box, CHOSEN_FILL if lit else theme.PANEL, 12, theme.CYAN if chosen else None)


def chip_ending_at(
    canvas: Canvas, label: str, right: float, y: float, color: Color, size: float = 13, solid: bool = False
) -> float:
    """Draw a chip whose right edge is at `right`, and return its width."""
    return widgets.chip(canvas, label, right - widgets.chip_width(canvas, label, size), y, color, size, solid)
