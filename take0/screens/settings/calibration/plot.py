"""The plot of calibration's taps: early to late across, first to last down."""

from take0.screens.settings.calibration.estimate import BEAT_MS, Estimate
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box

_REACH_MS = BEAT_MS / 2


def draw_taps(canvas: Canvas, box: Box, estimate: Estimate) -> None:
    left, top, width, height = box
    bottom = top + height - 28

    def x_of(error_ms: float) -> float:
        return left + width / 2 * (1 + max(-1.0, min(1.0, error_ms / _REACH_MS)))

    for mark_ms in range(-200, 201, 100):
        x = x_of(mark_ms)
        canvas.fill((x, top, 1, bottom - top), theme.EDGE if mark_ms else theme.MUTED)
        label = f"{mark_ms:+}".replace("-", "−") if mark_ms else "Click"
        canvas.text(label, x, bottom + 16, 14, theme.MUTED, align="center")
    canvas.fill((left, bottom, width, 1), theme.EDGE)
    canvas.text("EARLY", left, bottom + 16, 13, theme.MUTED, "Bold")
    canvas.text("LATE", left + width, bottom + 16, 13, theme.MUTED, "Bold", "right")
    if estimate.trusted:
        early, late = (x_of(estimate.latency_ms + side * estimate.spread_ms) for side in (-1, 1))
        canvas.fill((early, top, late - early, bottom - top), theme.faded(theme.GOLD, 0.12))
        canvas.fill((x_of(estimate.latency_ms) - 1, top, 2, bottom - top), theme.GOLD)
    row_height = (bottom - top - 8) / len(estimate.errors_ms)
    for row, (error_ms, stray) in enumerate(zip(estimate.errors_ms, estimate.strays, strict=True)):
        x, y = x_of(error_ms), top + 4 + row_height * (row + 0.5)
        if stray:
            canvas.text("×", x, y, 26, theme.PINK, "Bold", "center")
        else:
            canvas.dot(x, y, 6, theme.CYAN)
