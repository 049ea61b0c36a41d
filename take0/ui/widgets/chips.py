"""Chips that stay within their place, however many there are."""

from collections.abc import Sequence

from take0.ui import widgets
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Color

Chip = tuple[str, Color]
_GAP = 8
_SMALLEST = 7


def draw_chips(
    canvas: Canvas,
    chips: Sequence[Chip],
    left: float,
    y: float,
    width: float,
    height: float = 48,
    largest: int = 14,
) -> None:
    """Draw chips centred on `y`, at the largest size whose rows fit."""
    for size in range(largest, _SMALLEST - 1, -1):
        rows = _wrapped(canvas, chips, width, size)
        if len(rows) * size * 2 <= height:
            break
    for number, row in enumerate(rows):
        x, row_y = left, y + (number - (len(rows) - 1) / 2) * size * 2
        for text, color in row:
            x += widgets.chip(canvas, text, x, row_y, color, size) + _GAP


def shortened(canvas: Canvas, label: str, width: float) -> str:
    """`label`, cut with an ellipsis if its chip would be wider than `width`."""
    cuts = (label[:end].rstrip() + "…" for end in range(min(len(label), int(width / 4)), 0, -1))
    return next((text for text in (label, *cuts) if widgets.chip_width(canvas, text) <= width), "…")


def _wrapped(canvas: Canvas, chips: Sequence[Chip], width: float, size: float) -> list[list[Chip]]:
    rows: list[list[Chip]] = []
    room = 0.0
    for chip in chips:
        needed = widgets.chip_width(canvas, chip[0], size)
        if needed > room:
            rows.append([])
            room = width
        rows[-1].append(chip)
        room -= needed + _GAP
    return rows
