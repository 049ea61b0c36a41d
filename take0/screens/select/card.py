"""The chosen song and its charts, on the right of song select."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from take0.chart.entries import ChartEntry
from take0.chart.model import KEY_MODES
from take0.files.errors import Take0Error
from take0.screens.covers import Covers
from take0.screens.grades import badge_color, date_text, difficulty_color, draw_density, rank_color
from take0.screens.select.browse import Browser
from take0.store.library.scanning import Library
from take0.store.profile.shop import song_level
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.input.bindings import Menu, Select
from take0.ui.render import art
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.theme import Box
from take0.ui.widgets.chips import draw_chips

PANEL: Box = (532, 84, 708, 572)
LEFT, WIDTH = 556, 660
_TEXT_LEFT, _TEXT_WIDTH = 804, 412
_CARDS = 5


@dataclass(eq=False)
class SongCard:
    preferences: Preferences
    library: Library
    browser: Browser
    covers: Covers
    play: Callable[[], object]
    show_history: Callable[[], object]

    def __post_init__(self) -> None:
        self._cover: Picture | None = None
        self._cover_ready = False
        self._cover_problem: Take0Error | None = None

    def cover(self) -> Picture | None:
        """Return the last cover that was ready, so that the backdrop doesn't blink between songs."""
        chart = self.browser.chart
        cover = self._cover_problem = None
        if chart and chart.keys:
            cover, self._cover_problem = self.covers.get(chart, art.COVER_PX)
        self._cover_ready = cover is not None
        self._cover = cover or self._cover
        return self._cover

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(PANEL, edge=theme.EDGE, radius=16)
        chart = self.browser.chart
        if chart is None:
            self._draw_empty(canvas)
            return
        if chart.problem:
            canvas.text("This chart can't be played", LEFT, 140, 30, theme.RED, "BoldItalic")
            canvas.paragraph(str(Take0Error(chart.problem)), (LEFT, 180, WIDTH, 120), 20, theme.WHITE)
            canvas.paragraph(str(chart.path), (LEFT, 310, WIDTH, 150), 15)
            return
        self._draw_song(canvas, chart)
        self._draw_modes(canvas, chart)
        self._draw_charts(canvas, chart)
        self._draw_best(canvas, chart)
        left = LEFT + WIDTH - 180
        widgets.button(canvas, (left, 536, 180, 32), "History", self.show_history, action=Select.HISTORY)
        widgets.button(canvas, (left, 576, 180, 56), "PLAY", self.play, lit=True, action=Menu.CONFIRM)

    def _draw_empty(self, canvas: Canvas) -> None:
        if self.browser.filtered:
            title, advice = "No song matches", "Press Esc to clear the search and the filters."
        elif self.library.scanning:
            title, advice = "Looking for songs", ""
        else:
            title = "No songs yet"
            advice = "Drop a song, a folder or a chart on this window, or press Ctrl+O."
        canvas.text(title, LEFT + WIDTH / 2, 340, 34, theme.WHITE, "BoldItalic", "center")
        canvas.text(advice, LEFT + WIDTH / 2, 386, 19, theme.MUTED, align="center")

    def _draw_best(self, canvas: Canvas, chart: ChartEntry) -> None:
        canvas.fill((LEFT, 488, WIDTH, 1), theme.EDGE)
        widgets.caption(canvas, "Your best", LEFT, 512, theme.FAINT)
        if best := self.browser.profile.runs.best(chart.note_hash):
            result = best.run.result
            rank = result.rank(self.preferences.settings.rank_counts_breaks)
            x = LEFT + canvas.text(rank, LEFT, 554, 46, rank_color(rank), "BoldItalic") + 20
            x += canvas.text(f"{result.score:,}", x, 554, 36, face="BoldItalic") + 18
            labels = [(label.upper(), theme.VIOLET) for label in best.run.conditions.labels]
            draw_chips(canvas, labels, x, 554, LEFT + WIDTH - 192 - x)
            if best.badge:  # above the score, where a long one can't push it under the buttons
                widgets.chip(canvas, best.badge.upper(), LEFT + 88, 512, badge_color(best.badge), 12, True)
            figures = f"{result.accuracy:.2f}%  ·  {result.max_combo:,} combo"
            canvas.text(f"{figures}  ·  {date_text(best.run.played_at)}", LEFT, 598, 16, theme.MUTED)
        else:
            canvas.text("Not cleared yet", LEFT, 554, 28, theme.FAINT, "BoldItalic")
        if runs := self.browser.profile.runs.history(chart.note_hash):
            latest = ", ".join(f"{run.result.score:,}" for run in runs[:3])
            canvas.text(f"{len(runs):,} played  ·  latest {latest}", LEFT, 622, 15, theme.FAINT, width=460)

    def _draw_song(self, canvas: Canvas, chart: ChartEntry) -> None:
        if self._cover and self._cover_ready:
            canvas.picture(self._cover, (LEFT, 108, 224, 224))
        else:
            canvas.panel((LEFT, 108, 224, 224), theme.RAISED, 10)
        if canvas.text_width(chart.title, 26, "BoldItalic") <= _TEXT_WIDTH:
            canvas.text(chart.title, _TEXT_LEFT, 134, 34, face="BoldItalic", width=_TEXT_WIDTH)
        else:
            canvas.paragraph(chart.title, (_TEXT_LEFT, 102, _TEXT_WIDTH, 56), 20, theme.WHITE)
        if self.browser.song and (level := song_level(self.browser.profile, self.browser.song)) > 1:
            widgets.chip(canvas, f"LV {level}", LEFT + 8, 126, theme.GOLD, solid=True)
        canvas.text(chart.artist, _TEXT_LEFT, 172, 19, theme.MUTED, width=_TEXT_WIDTH)
        length = theme.clock_text(chart.length_ms)
        figures = {"BPM": f"{chart.bpm:.5g}", "Length": length, "Notes": f"{chart.note_count:,}"}
        for column, (label, value) in enumerate(figures.items()):
            widgets.caption(canvas, label, _TEXT_LEFT + 108 * column, 212, theme.FAINT)
            canvas.text(value, _TEXT_LEFT + 108 * column, 238, 25, theme.WHITE, "BoldItalic", width=100)
        draw_density(canvas, (_TEXT_LEFT, 270, _TEXT_WIDTH, 62), chart.density)

    def _draw_modes(self, canvas: Canvas, chart: ChartEntry) -> None:
        offered = {other.keys for other in self.browser.charts}
        for column, keys in enumerate(KEY_MODES):
            box = (LEFT + 60 * column, 352, 54, 34)
            if keys in offered:
                pick = partial(self.browser.pick_mode, keys)
                widgets.button(canvas, box, f"{keys}K", pick, lit=keys == chart.keys)
            else:
                canvas.text(f"{keys}K", box[0] + 27, 369, 16, (70, 76, 108), "Bold", "center")
        if warning := self._warning(chart):
            canvas.paragraph(warning, (LEFT + 310, 349, WIDTH - 310, 40), 14, theme.ORANGE, "right")

    def _warning(self, chart: ChartEntry) -> str:
        if self.browser.song_path(chart) is None:
            return "The song file is missing. Ctrl+L picks it."
        if chart.damaged:
            return "Its file is cut short or damaged: notes may be missing."
        if chart.modified:
            return "Changed since it was sealed: sets no record."
        return self._cover_problem.brief if self._cover_problem else ""

    def _draw_charts(self, canvas: Canvas, chosen: ChartEntry) -> None:
        charts = [chart for chart in self.browser.charts if chart.keys == chosen.keys]
        first = max(0, min(charts.index(chosen) - _CARDS // 2, len(charts) - _CARDS))
        width = (WIDTH + 8) / _CARDS
        for column, chart in enumerate(charts[first : first + _CARDS]):
            left = LEFT + column * width
            picked = chart is chosen
            box = (left, 398, width - 8, 72)
            hovered = canvas.hotspot(box, self.play if picked else partial(self.browser.pick, chart))
            fill = theme.HOVER if hovered or picked else theme.RAISED
            canvas.panel(box, fill, 10, theme.CYAN if picked else None)
            name = chart.difficulty_name or f"{chart.keys} keys"
            color = theme.WHITE if picked else theme.MUTED
            canvas.text(name, left + 12, 418, 17, color, "Bold", width=width - 32)
            if chart.draft:
                widgets.chip(canvas, "DRAFT", left + width - 62, 398, theme.VIOLET, 10, solid=True)
            color = difficulty_color(chart.difficulty)
            canvas.polygon((left + 12, 441, 13, 15), ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)), color)
            canvas.text(f"{chart.difficulty:.1f}", left + 30, 448, 24, color, "BoldItalic")
            if best := self.browser.profile.runs.best(chart.note_hash):
                rank = best.run.result.rank(self.preferences.settings.rank_counts_breaks)
                canvas.text(rank, left + width - 20, 449, 17, rank_color(rank), "BoldItalic", "right")
        if first > 0:
            widgets.arrow(canvas, "←", LEFT - 12, 434, 10, theme.CYAN)
        if first + _CARDS < len(charts):
            widgets.arrow(canvas, "→", LEFT + WIDTH + 12, 434, 10, theme.CYAN)
