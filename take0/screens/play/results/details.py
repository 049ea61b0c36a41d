"""The second page of the results: the histogram, early against late, and figures by lane and hand."""

from dataclasses import replace

from take0.playfield.hud import JUDGMENT_COLORS
from take0.rules import review
from take0.rules.judge import Judge
from take0.rules.ruleset import Judgment
from take0.ui import theme, widgets
from take0.ui.render.canvas import Canvas

_BIN_MS = 5
_REACH_MS = 150  # larger errors fall in the outer bins
_LEFT, _WIDTH, _FLOOR, _HEIGHT = 424, 366, 296, 150
_COLUMNS = (("Hits", 978), ("Mean", 1056), ("Spread", 1130), ("Breaks", 1200))


def mean_text(figures: review.Figures) -> str:
    return f"{round(figures.mean_ms, 1) or 0:+.1f} ms"


class Details:
    def __init__(self, judge: Judge, figures: review.Figures) -> None:
        self._figures = figures
        self._ruleset = replace(judge.ruleset, rate=1.0)  # errors are in real time
        self._counts = review.histogram(judge.result().errors_ms, _BIN_MS, _REACH_MS)
        verdicts, keys = judge.verdicts, judge.chart.keys
        self._lanes = [(f"Lane {lane}", row) for lane, row in enumerate(review.by_lane(verdicts, keys), 1)]
        self._hands = [
            ("Middle" if hand == "middle" else f"{hand.title()} hand", row)
            for hand, row in review.by_hand(verdicts, keys).items()
        ]

    def draw(self, canvas: Canvas) -> None:
        self._draw_histogram(canvas)
        self._draw_early_and_late(canvas)
        widgets.caption(canvas, "Lane", 836, 124)
        for label, x in _COLUMNS:
            canvas.text(label.upper(), x, 124, 13, theme.MUTED, "Bold", "right")
        step = min(36, 244 / (len(self._lanes) + len(self._hands)))
        for row, (label, figures) in enumerate([*self._lanes, *self._hands]):
            _draw_row(canvas, label, figures, 142 + step * (row + 0.5))
        canvas.fill((836, 142 + step * len(self._lanes), 364, 1), theme.EDGE)

    def _draw_histogram(self, canvas: Canvas) -> None:
        widgets.caption(canvas, "Hits by error", _LEFT, 124)
        width = _WIDTH / len(self._counts)
        most = max(self._counts)

        def x_of(error_ms: float) -> float:
            return _LEFT + _WIDTH / 2 + error_ms / _BIN_MS * width

        for number, count in enumerate(self._counts):
            if count:
                judgment = self._ruleset.judgment_for(number * _BIN_MS - _REACH_MS) or Judgment.BAD
                height = max(2, _HEIGHT * count / most)
                box = (_LEFT + number * width, _FLOOR - height, width - 1, height)
                canvas.fill(box, JUDGMENT_COLORS[judgment])
        canvas.fill((_LEFT, _FLOOR, _WIDTH, 1), theme.FAINT)
        if most:
            canvas.fill((x_of(0) - 1, _FLOOR - _HEIGHT, 1, _HEIGHT + 5), theme.WHITE)
            mean_x = x_of(max(-_REACH_MS, min(_REACH_MS, self._figures.mean_ms)))
            widgets.arrow(canvas, "↓", mean_x, _FLOOR - _HEIGHT - 7, 9, theme.WHITE)
        for error_ms in range(-_REACH_MS, _REACH_MS + 1, 50):
            label = f"{error_ms:+}" if error_ms else "0 ms"
            canvas.text(label, x_of(error_ms), _FLOOR + 14, 12, theme.MUTED, align="center")

    def _draw_early_and_late(self, canvas: Canvas) -> None:
        early, late = self._figures.early, self._figures.late
        canvas.text(f"EARLY {early:,}", _LEFT, 348, 20, theme.BLUE, "BoldItalic")
        canvas.text(f"{late:,} LATE", _LEFT + _WIDTH, 348, 20, theme.ORANGE, "BoldItalic", "right")
        box = (_LEFT, 368, _WIDTH, 10)
        widgets.meter(canvas, box, 1.0 if late else 0.0, (theme.ORANGE, theme.ORANGE))
        if early:
            with canvas.clip((_LEFT, 368, _WIDTH * early / (early + late), 10)):
                canvas.panel(box, theme.BLUE, 5)


def _draw_row(canvas: Canvas, label: str, figures: review.Figures, y: float) -> None:
    canvas.text(label, 836, y, 16, face="Bold")
    lean = theme.ORANGE if figures.mean_ms > 0 else theme.BLUE
    cells = (
        (f"{figures.hits:,}", theme.WHITE),
        (mean_text(figures) if figures.hits else "–", lean if figures.clearly_off else theme.WHITE),
        (f"{figures.spread_ms:.1f} ms" if figures.hits > 1 else "–", theme.WHITE),
        (f"{figures.breaks:,}", theme.RED if figures.breaks else theme.FAINT),
    )
    for (text, color), (_, x) in zip(cells, _COLUMNS, strict=True):
        canvas.text(text, x, y, 16, color, align="right")
