"""The table of laps, as shown beside the playfield and on the practice screen."""

from take0.modes.practice import Lap, Laps
from take0.screens.pieces import chip_ending_at, counted
from take0.ui import theme
from take0.ui.render.canvas import Canvas

_ROW = 27


def draw_laps(canvas: Canvas, laps: Laps, left: float, top: float, width: float) -> None:
    """Draw the best lap, then the latest from the newest down. The table is 200 high at most."""
    if laps.best is None:
        canvas.paragraph("Each lap that you finish is listed here.", (left, top, width, 48), 16)
        return
    _draw_lap(canvas, laps.best, "BEST", theme.GOLD, left, top + 13, width)
    canvas.fill((left, top + 30, width, 1), theme.EDGE)
    for row, lap in enumerate(laps.latest):
        color = theme.MUTED if row else theme.WHITE
        _draw_lap(canvas, lap, str(lap.number), color, left, top + 49 + row * _ROW, width)


def _draw_lap(
    canvas: Canvas, lap: Lap, label: str, color: theme.Color, left: float, y: float, width: float
) -> None:
    canvas.text(label, left, y, 14, color, "Bold")
    canvas.text(f"{lap.rate:.2f}×", left + width * 0.33, y, 16, color, align="right")
    canvas.text(f"{lap.accuracy:.2f}%", left + width * 0.66, y, 18, color, "BoldItalic", "right")
    if lap.clean:
        chip_ending_at(canvas, "CLEAN", left + width, y, theme.GREEN, 12)
    elif lap.breaks:
        text = counted(lap.breaks, "Break")
        canvas.text(text, left + width, y, 14, theme.RED, align="right", width=width * 0.31)
