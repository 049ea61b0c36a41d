"""Small pieces that screens draw. Those that take an action are clickable."""

from collections.abc import Callable, Iterable

from take0.ui import theme
from take0.ui.input.bindings import Action, Anywhere
from take0.ui.input.commands import Command, Hint, hints
from take0.ui.input.labels import shortcut_label
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color

HINT_BAR_TOP = 676
MARGIN = 40
_ARROWS = {
    "←": ((0.0, 0.5), (1.0, 0.0), (1.0, 1.0)),
    "→": ((1.0, 0.5), (0.0, 0.0), (0.0, 1.0)),
    "↑": ((0.5, 0.0), (0.0, 1.0), (1.0, 1.0)),
    "↓": ((0.5, 1.0), (0.0, 0.0), (1.0, 0.0)),
}


def first_row(first: int, chosen: int, rows: int) -> int:
    """The first of a list's visible `rows`, moved from `first` just enough to show `chosen`."""
    return max(0, min(max(first, chosen - rows + 1), chosen))


def arrow(canvas: Canvas, direction: str, x: float, y: float, side: float, color: Color) -> None:
    canvas.polygon((x - side / 2, y - side / 2, side, side), _ARROWS[direction], color)


def keycap_width(canvas: Canvas, label: str) -> float:
    return max(22.0, canvas.text_width(label, 13, "Bold") + 12)


def keycap(canvas: Canvas, label: str, left: float, y: float, color: Color = theme.WHITE) -> float:
    """Draw a key, and return its width."""
    width = keycap_width(canvas, label)
    canvas.panel((left, y - 11, width, 22), theme.faded(color, 0.13), 5, theme.faded(color, 0.35))
    if label in _ARROWS:
        arrow(canvas, label, left + width / 2, y, 9, color)
    else:
        canvas.text(label, left + width / 2, y, 13, color, "Bold", "center")
    return width


def action_label(canvas: Canvas, action: Action) -> str:
    """The key to show for an action. While a pad is in use it is the button, or empty if it has none."""
    if canvas.pad_buttons:
        return next((canvas.pad_buttons[key] for key in action.keys if key in canvas.pad_buttons), "")
    return shortcut_label(action.key)


def hint(canvas: Canvas, hint: Hint, left: float, y: float, chosen: Command | None = None) -> float:
    """Draw the keys of commands that share a label, then the label. Returns the width."""
    x = left
    for key, command in hint:
        cap = canvas.pad_buttons.get(key) or shortcut_label(key)
        canvas.hotspot((x, y - 15, keycap_width(canvas, cap) + 3, 30), command.run)
        x += keycap(canvas, cap, x, y, theme.CYAN if command is chosen else theme.WHITE) + 3
    _, last = hint[-1]
    width = canvas.text_width(last.label, 15) + 8
    hovered = canvas.hotspot((x, y - 15, width, 30), last.run)
    canvas.text(last.label, x + 4, y, 15, theme.WHITE if hovered else theme.MUTED)
    return x + width - left


def hint_bar(canvas: Canvas, commands: Iterable[Command], with_help: bool = True) -> float:
    """Draw the commands' keys, and return where they end.

    A pad reaches most commands through the help list, so its button is shown too, `with_help`.
    """
    left, top, width, height = canvas.window
    canvas.fill((left, HINT_BAR_TOP, width, top + height - HINT_BAR_TOP), theme.INK)
    x = float(MARGIN)
    if canvas.pad_buttons and with_help:
        commands = [*commands, Command(Anywhere.HELP, "All keys", lambda: None)]
    for group in hints(commands, on_pad=canvas.pad_buttons):
        x += hint(canvas, group, x, HINT_BAR_TOP + 22) + 14
    return x


def button(
    canvas: Canvas,
    box: Box,
    label: str,
    click: Callable[[], object],
    lit: bool = False,
    action: Action | None = None,
    left_aligned: bool = False,
) -> None:
    """Draw a button. `lit` marks the focused or the main one. The key of `action` is shown on its right."""
    left, top, width, height = box
    hovered = canvas.hotspot(box, click)
    if lit:
        canvas.gradient(box, (theme.WHITE if hovered else theme.CYAN, (120, 176, 255)), 8, horizontal=True)
    else:
        canvas.panel(box, theme.HOVER if hovered else theme.RAISED, 8, theme.EDGE)
    color = theme.INK if lit else theme.WHITE
    size = min(20.0, height * 0.46)
    y = top + height / 2
    if action or left_aligned:
        cap = action_label(canvas, action) if action else ""
        cap_width = keycap_width(canvas, cap)
        canvas.text(label, left + 14, y, size, color, "Bold", width=width - cap_width - 28)
        if cap:
            keycap(canvas, cap, left + width - cap_width - 10, y, color)
    else:
        canvas.text(label, left + width / 2, y, size, color, "Bold", "center", width=width - 12)


def chip_width(canvas: Canvas, label: str, size: float = 13) -> float:
    return canvas.text_width(label, size, "Bold") + size * 1.2


def chip(
    canvas: Canvas, label: str, left: float, y: float, color: Color, size: float = 13, solid: bool = False
) -> float:
    """Draw a label on a coloured ground, and return its width."""
    width = chip_width(canvas, label, size)
    canvas.panel((left, y - size * 0.85, width, size * 1.7), color if solid else theme.faded(color, 0.17), 5)
    canvas.text(label, left + width / 2, y, size, theme.INK if solid else color, "Bold", "center")
    return width


def meter(
    canvas: Canvas, box: Box, share: float, stops: tuple[Color, ...] = (theme.CYAN, theme.PINK)
) -> None:
    left, top, width, height = box
    canvas.panel(box, theme.HOVER, height / 2)
    if share > 0:
        with canvas.clip((left, top, width * min(1.0, share), height)):
            canvas.gradient(box, stops, height / 2, horizontal=True)


def caption(canvas: Canvas, text: str, x: float, y: float, color: Color = theme.MUTED) -> None:
    canvas.text(text.upper(), x, y, 13, color, "Bold")


def logo(canvas: Canvas, x: float, y: float, size: float) -> float:
    """Draw the game's name, and return its width."""
    width = canvas.text("TAKE", x, y, size, theme.WHITE, "BoldItalic") + size * 0.14
    return width + canvas.text("0", x + width, y, size, theme.PINK, "BoldItalic", glow=theme.PINK)


def header(canvas: Canvas, title: str) -> None:
    x = MARGIN + logo(canvas, MARGIN, 42, 30) + 18
    canvas.fill((x, 30, 1, 24), theme.FAINT)
    canvas.text(title.upper(), x + 18, 43, 18, theme.MUTED, "Bold", width=420)
