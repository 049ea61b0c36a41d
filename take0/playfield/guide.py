"""What the playfield says before the notes come: the key guide, a countdown, a prompt."""

from collections.abc import Sequence

from take0.playfield.field import Playfield
from take0.ui import theme, widgets
from take0.ui.render.canvas import Canvas


def draw_key_guide(
    canvas: Canvas, playfield: Playfield, heading: str, labels: Sequence[str], fever_label: str
) -> None:
    lanes, y = playfield.lanes, playfield.view.y(400)
    x, room = lanes.center, lanes.width - 30
    canvas.text(heading, x, y - 84, 52, theme.WHITE, "BoldItalic", "center", glow=theme.BLUE, width=room)
    for left, width, color, label in zip(lanes.lefts, lanes.widths, playfield.colors, labels, strict=True):
        canvas.panel((left + 5, y - 26, width - 10, 52), theme.faded(color, 0.16), 9, color)
        size = 24 if len(label) < 3 else 17
        canvas.text(label, left + width / 2, y, size, color, "Bold", "center", width=width - 16)
    if fever_label:
        draw_prompt(canvas, playfield, fever_label, "Fever, when its gauge is full", y + 62)


def draw_prompt(canvas: Canvas, playfield: Playfield, key_label: str, text: str, y: float) -> None:
    cap_width = widgets.keycap_width(canvas, key_label) + 10
    room = playfield.lanes.width - cap_width
    left = playfield.lanes.center - (cap_width + min(room, canvas.text_width(text, 17))) / 2
    canvas.text(text, left + widgets.keycap(canvas, key_label, left, y) + 10, y, 17, theme.MUTED, width=room)


def draw_countdown(canvas: Canvas, playfield: Playfield, count: int) -> None:
    x, y = playfield.lanes.center, playfield.view.y(320)
    canvas.text(str(count), x, y, 110, theme.WHITE, "BoldItalic", "center", glow=theme.BLUE, alpha=0.85)
