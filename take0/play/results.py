"""The results of a run."""

from collections.abc import Callable

from take0.chart.model import short_hash
from take0.play.grades import badge_color, rank_color
from take0.play.run import Run
from take0.rules.ruleset import Judgment
from take0.shell.context import Context
from take0.shell.track import Track
from take0.stage.hud import JUDGMENT_COLORS
from take0.ui import theme, widgets
from take0.ui.canvas import Canvas
from take0.ui.screen import Command, Screen
from take0.ui.theme import Color

_REVEAL_S = 0.8


class ResultsScreen(Screen):
    def __init__(self, context: Context, track: Track, run: Run, retry: Callable[[], object]) -> None:
        self.context = context
        self.app = context.app
        self.track = track
        self.run = run
        self.result = run.judge.result()
        self.notes: list[tuple[str, Color]] = []  # shown under the score
        self.practice: Callable[[int, int], object] | None = None  # gets the worst stretch, in ms
        self.watch: Callable[[], object] | None = None
        self.save_replay: Callable[[], object] | None = None
        self._retry = retry
        self._shown_s = self.app.now()
        self._revealed = 1.0 if context.settings.reduced_motion else 0.0

    @property
    def animating(self) -> bool:
        return self._revealed < 1

    def commands(self) -> list[Command]:
        return [Command("enter escape", "Continue", self.app.pop), Command("f5 r `", "Retry", self._retry)]

    def draw(self, canvas: Canvas) -> None:
        self._revealed = max(self._revealed, theme.ease_out((self.app.now() - self._shown_s) / _REVEAL_S))
        canvas.backdrop(self.track.cover)
        widgets.header(canvas, "Failed" if self.result.failed else "Results")
        self._draw_song(canvas)
        canvas.panel((384, 84, 856, 572), edge=theme.EDGE, radius=16)
        self._draw_score(canvas)
        self._draw_counts(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _draw_song(self, canvas: Canvas) -> None:
        track, chart = self.track, self.track.chart
        canvas.panel((40, 84, 328, 572), edge=theme.EDGE, radius=16)
        canvas.picture(track.cover, (60, 104, 288, 288))
        canvas.text(track.title, 60, 422, 26, face="Bold", width=288)
        canvas.text(track.artist, 60, 452, 18, theme.MUTED, width=288)
        x = 60 + widgets.chip(canvas, f"{chart.keys}K", 60, 490, theme.CYAN, 15, solid=True) + 10
        canvas.text(chart.info.difficulty_name, x, 490, 17, face="Bold", width=256 - x)
        canvas.text(f"#{short_hash(chart.note_hash)}", 348, 490, 15, theme.MUTED, align="right")
        widgets.button(canvas, (60, 536, 288, 44), "Retry", self._retry, key="f5")
        widgets.button(canvas, (60, 592, 288, 44), "Continue", self.app.pop, lit=True, key="enter")

    def _draw_score(self, canvas: Canvas) -> None:
        result = self.result
        widgets.caption(canvas, "Score", 424, 124)
        canvas.digits(f"{round(result.score * self._revealed):,}", 420, 176, 84, theme.WHITE)
        x = 424.0
        for text, color in self.notes:
            x += widgets.chip(canvas, text, x, 240, color, 14) + 8
        figures = (
            ("Accuracy", f"{result.accuracy:.2f}%"),
            ("With breaks", f"{result.accuracy_with_breaks:.2f}%"),
            ("Max combo", f"{result.max_combo:,}"),
        )
        for column, (label, value) in enumerate(figures):
            widgets.caption(canvas, label, 424 + 176 * column, 288)
            canvas.text(value, 424 + 176 * column, 320, 34, theme.CYAN, "BoldItalic", width=164)
        rank = result.rank(self.context.settings.rank_counts_breaks)
        color = rank_color(rank)
        canvas.panel((984, 108, 224, 224), theme.faded(color, 0.09), 112, color)
        canvas.text("RANK", 1096, 152, 13, theme.MUTED, "Bold", "center")
        canvas.text(rank, 1092, 218, 96, color, "BoldItalic", "center", glow=color, alpha=self._revealed)
        if badge := result.badge.upper():
            left = 1096 - widgets.chip_width(canvas, badge, 18) / 2
            widgets.chip(canvas, badge, left, 312, badge_color(result.badge), 18, solid=True)

    def _draw_counts(self, canvas: Canvas) -> None:
        canvas.fill((424, 366, 776, 1), theme.EDGE)
        most = max(1, *self.result.counts.values())
        for row, judgment in enumerate(Judgment):
            y, count, color = 404 + 43 * row, self.result.counts[judgment], JUDGMENT_COLORS[judgment]
            canvas.text(judgment.value.upper(), 424, y, 20, color, "BoldItalic")
            widgets.meter(canvas, (560, y - 5, 540, 10), count / most * self._revealed, (color, color))
            canvas.digits(str(count), 1200, y, 24, theme.WHITE if count else theme.FAINT, "right")
