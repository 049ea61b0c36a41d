"""The graph of a run: each hit's error over time, with Breaks, HP, fever and the worst stretch."""

from itertools import pairwise

from take0.playfield.hud import JUDGMENT_COLORS
from take0.rules.judge import Judge, TierChange
from take0.rules.review import Stretch, chart_times_ms
from take0.rules.ruleset import MAX_HP, Judgment
from take0.ui import theme
from take0.ui.render.canvas import Canvas, Point
from take0.ui.theme import Box

_LEFT, _TOP, _WIDTH, _HEIGHT = BOX = (468, 440, 732, 136)
_MIDDLE = _TOP + _HEIGHT / 2
_HP_COLOR = theme.mixed(theme.WHITE, theme.INK, 0.35)
_LEGEND = (("Worst part", theme.GREEN), ("Fever", theme.VIOLET), ("HP", _HP_COLOR), ("Break", theme.RED))


class ErrorGraph:
    """The graph of one run. Marks on the same layout pixel are merged, so that a huge chart draws quickly."""

    def __init__(self, judge: Judge, stretch: Stretch | None) -> None:
        self._length_ms = max(1000, judge.chart.end_ms, stretch.end_ms if stretch else 0)
        self._awesome_ms = judge.ruleset.windows_ms[0]
        self._reach_ms = judge.ruleset.windows_ms[2]  # larger errors sit on the edge
        self.stretch_box = self._span(*stretch) if stretch else None
        placed = list(zip(map(self._x, chart_times_ms(judge)), judge.verdicts, strict=True))
        self._hits = {
            (x, round(self._y(verdict.error_ms))): JUDGMENT_COLORS[verdict.judgment]
            for x, verdict in placed
            if verdict.error_ms is not None
        }
        self._breaks = {x for x, verdict in placed if verdict.judgment is Judgment.BREAK}
        hp_at = {self._x(verdict.time_ms): verdict.hp for verdict in judge.verdicts}
        hp_line = [(_LEFT, judge.ruleset.start_hp), *hp_at.items()]
        self._hp: list[Point] = [(x, _TOP + 3 + (_HEIGHT - 5) * (1 - hp / MAX_HP)) for x, hp in hp_line]
        end = TierChange(judge.verdicts[-1].time_ms if judge.verdicts else 0, 1)
        self._fevers = [
            (self._span(change.time_ms, following.time_ms), change.tier)
            for change, following in pairwise([*judge.tier_changes, end])
            if change.tier > 1
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(BOX, theme.faded(theme.INK, 0.7))
        for box, tier in self._fevers:
            canvas.fill(box, theme.faded(theme.VIOLET, 0.05 + 0.03 * tier))
            canvas.fill((box[0], _TOP + _HEIGHT - 3, box[2], 3), theme.VIOLET)
        self._draw_axes(canvas)
        if self.stretch_box:
            canvas.panel(theme.inset(self.stretch_box, -2), theme.faded(theme.GREEN, 0.08), 3, theme.GREEN)
        for x in self._breaks:
            canvas.fill((x, _TOP, 1, _HEIGHT), theme.faded(theme.RED, 0.4))
            canvas.fill((x - 1, _TOP + _HEIGHT - 12, 3, 12), theme.RED)
        canvas.line(self._hp, _HP_COLOR)
        for (x, y), color in self._hits.items():
            canvas.dot(x, y, 1.6, color)
        self._draw_legend(canvas)

    def _draw_axes(self, canvas: Canvas) -> None:
        for error_ms in (-self._awesome_ms, 0, self._awesome_ms):
            canvas.fill((_LEFT, self._y(error_ms), _WIDTH, 1), theme.EDGE if error_ms else theme.FAINT)
            label = f"{error_ms:+}" if error_ms else "0 ms"
            canvas.text(label, _LEFT - 8, self._y(error_ms), 13, theme.MUTED, align="right")
        canvas.text("LATE", _LEFT - 8, _TOP + 8, 12, theme.ORANGE, "Bold", "right")
        canvas.text("EARLY", _LEFT - 8, _TOP + _HEIGHT - 8, 12, theme.BLUE, "Bold", "right")
        step_ms = 15_000 * (1 + self._length_ms // 150_000)
        for time_ms in range(0, self._length_ms + 1, step_ms):
            x, y = self._x(time_ms), _TOP + _HEIGHT + 12
            canvas.text(theme.clock_text(time_ms), x, y, 12, theme.MUTED, align="center")

    def _draw_legend(self, canvas: Canvas) -> None:
        x = float(_LEFT + _WIDTH)
        for label, color in _LEGEND if self.stretch_box else _LEGEND[1:]:
            x -= canvas.text(label, x, _TOP - 16, 13, theme.MUTED, align="right") + 9
            canvas.dot(x, _TOP - 16, 4, color)
            x -= 16

    def _x(self, time_ms: int) -> int:
        return _LEFT + round(_WIDTH * max(0, min(1, time_ms / self._length_ms)))

    def _span(self, start_ms: int, end_ms: int) -> Box:
        return self._x(start_ms), _TOP, max(1, self._x(end_ms) - self._x(start_ms)), _HEIGHT

    def _y(self, error_ms: int) -> float:
        return _MIDDLE - (_HEIGHT / 2 - 3) * max(-1, min(1, error_ms / self._reach_ms))
