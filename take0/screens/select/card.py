"""The chosen song and its charts, on the right of song select."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from take0.chart.entries import ChartEntry
from take0.chart.model import KEY_MODES
from take0.files.errors import Take0Error
from take0.rules.conditions import MODS
from take0.screens.covers import Covers
from take0.screens.grades import (
    DIAMOND,
    accuracy_text,
    badge_color,
    date_text,
    difficulty_color,
    draw_density,
)
from take0.screens.pieces import counted
from take0.screens.select.board import BoardStrip
from take0.screens.select.browse import Browser
from take0.screens.select.figures import artist_of, bpm_text, length_text, short_name, title_of
from take0.screens.select.ranks import draw_ranks
from take0.store.library.scanning import Library
from take0.store.profile.shop import song_progress
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.input.bindings import Menu, Select
from take0.ui.render import art
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.theme import Box, Color
from take0.ui.widgets.chips import draw_chips

PANEL: Box = (532, 84, 708, 572)
LEFT, WIDTH = 556, 660
_COVER = 192
_TEXT_LEFT, _TEXT_WIDTH = 770, 446
_SMALLEST_TEXT = 10
_CARDS = 5


@dataclass(eq=False)
class SongCard:
    preferences: Preferences
    library: Library
    browser: Browser
    covers: Covers
    play: Callable[[], object]
    show_history: Callable[[], object]
    step_rate: Callable[[int], object]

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

    def own_cover(self) -> Picture | None:
        """Like `cover`, but never that of the song before."""
        cover = self.cover()
        return cover if self._cover_ready else None

    def draw(self, canvas: Canvas, strip: BoardStrip | None) -> None:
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
        self._draw_credit(canvas, chart, strip)
        self._draw_modes(canvas, chart)
        self._draw_charts(canvas, chart)
        self._draw_best(canvas, chart)
        left = LEFT + WIDTH - 180
        widgets.button(canvas, (left, 536, 180, 32), "History", self.show_history, action=Select.HISTORY)
        widgets.button(canvas, (left, 576, 180, 56), "PLAY", self.play, lit=True, action=Menu.CONFIRM)

    def _draw_empty(self, canvas: Canvas) -> None:
        query = self.browser.query
        if query.problem or query.words or query.comparisons:
            title, advice = "No song matches", query.problem or "Press Esc to clear the search."
            if self.browser.filtered and not query.problem:
                advice = "Filters are on too. Esc clears the search, and Shift+Esc the filters."
        elif self.browser.filtered:
            title, advice = "No song matches", "Press Shift+Esc to clear the filters."
        elif self.browser.all_songs:
            title, advice = "Every song is hidden", "Shift+F4 leads to the hidden songs."
        elif self.library.scanning:
            title, advice = "Looking for songs", ""
        else:
            title = "No songs yet"
            advice = f"Drop a song, a folder or a chart on this window, or press {Menu.OPEN}."
        canvas.text(title, LEFT + WIDTH / 2, 340, 34, theme.WHITE, "BoldItalic", "center")
        canvas.text(advice, LEFT + WIDTH / 2, 386, 19, theme.MUTED, align="center")

    def _draw_best(self, canvas: Canvas, chart: ChartEntry) -> None:
        canvas.fill((LEFT, 488, WIDTH, 1), theme.EDGE)
        conditions = self.browser.conditions
        caption = f"Your best  ·  {conditions.ruleset_name}  ·  {conditions.rate:g}×"
        widgets.caption(canvas, caption, LEFT, 512, theme.FAINT)
        if best := self.browser.best(chart):
            result = best.run.result
            counts_breaks = self.preferences.settings.rank_counts_breaks
            x = LEFT + draw_ranks(canvas, best.run, counts_breaks, LEFT, 554, 42) + 20
            x += canvas.text(f"{result.score:,}", x, 554, 34, face="BoldItalic") + 18
            labels = [(MODS[name].label.upper(), theme.VIOLET) for name in best.run.conditions.mods]
            draw_chips(canvas, labels, x, 554, LEFT + WIDTH - 192 - x)
            if best.badge:  # above the score, where a long one can't push it under the buttons
                left = LEFT + canvas.text_width(caption.upper(), 13, "Bold") + 14
                widgets.chip(canvas, best.badge.upper(), left, 512, badge_color(best.badge), 12, True)
            figures = f"{accuracy_text(result)}  ·  {result.max_combo:,} combo"
            canvas.text(figures, LEFT, 598, 16, theme.MUTED, width=460)
        else:
            canvas.text("Not cleared yet", LEFT, 554, 28, theme.FAINT, "BoldItalic")
        if runs := [run for run in self.browser.profile.runs.history(chart.note_hash) if run.by_player]:
            labels_text = f" ({', '.join(runs[0].conditions.labels)})" if runs[0].conditions.labels else ""
            latest = f"latest {runs[0].result.score:,}{labels_text} on {date_text(runs[0].played_at)}"
            canvas.text(f"{counted(len(runs), 'play')}  ·  {latest}", LEFT, 622, 15, theme.FAINT, width=460)

    def _draw_song(self, canvas: Canvas, chart: ChartEntry) -> None:
        browser = self.browser
        if self._cover and self._cover_ready:
            canvas.picture(self._cover, (LEFT, 104, _COVER, _COVER))
        else:
            canvas.panel((LEFT, 104, _COVER, _COVER), theme.RAISED, 10)
        if browser.song and (plays := song_progress(browser.profile, browser.song).plays):
            label = counted(plays, "play").upper()
            canvas.panel(
                (LEFT + 6, 110, widgets.chip_width(canvas, label, 12), 20), theme.faded(theme.INK, 0.85), 5
            )
            widgets.chip(canvas, label, LEFT + 6, 120, theme.WHITE, 12)
        if chart.has_scroll:
            widgets.chip(canvas, "SCROLL FX", LEFT + 6, 88 + _COVER, theme.CYAN, 12, solid=True)
        title = title_of(chart, browser.view.romanized)
        if canvas.text_width(title, 26, "BoldItalic") <= _TEXT_WIDTH:
            canvas.text(title, _TEXT_LEFT, 124, 34, face="BoldItalic", width=_TEXT_WIDTH)
        else:
            _draw_whole(canvas, title, (_TEXT_LEFT, 96, _TEXT_WIDTH, 54), 19, theme.WHITE)
        artist = artist_of(chart, browser.view.romanized)
        canvas.text(artist, _TEXT_LEFT, 162, 19, theme.MUTED, width=_TEXT_WIDTH)
        at_rate = theme.WHITE if browser.rate == 1 else theme.GOLD
        figures = (
            ("BPM", bpm_text(chart, browser.rate), at_rate),
            ("Length", length_text(chart, browser.rate), at_rate),
            ("Notes", f"{chart.note_count:,}", theme.WHITE),
        )
        for column, (label, value, color) in enumerate(figures):
            widgets.caption(canvas, label, _TEXT_LEFT + 108 * column, 214, theme.FAINT)
            canvas.text(value, _TEXT_LEFT + 108 * column, 238, 25, color, "BoldItalic", width=100)
        self._draw_rate(canvas, LEFT + WIDTH - 128, at_rate)
        draw_density(canvas, (_TEXT_LEFT, 260, _TEXT_WIDTH, 36), chart.density)

    def _draw_credit(self, canvas: Canvas, chart: ChartEntry, strip: BoardStrip | None) -> None:
        """A board's strip takes the credit's place, which then shares a line with the pack."""
        artist = artist_of(chart, self.browser.view.romanized)
        says_nothing = chart.pack == artist or chart.pack.lower() == "songs"  # most games' own folder
        small_print = [] if says_nothing else [chart.pack]
        name = chart.difficulty_name or f"{chart.keys} keys"
        credit = f"{name}  ·  charted by {chart.author}" if chart.author else name
        if strip:
            strip.draw(canvas, (LEFT, 429, WIDTH, 50))
            small_print.insert(0, credit)
        else:
            _draw_whole(canvas, credit, (LEFT, 428, WIDTH, 56), 19, theme.WHITE)
        text = "  ·  ".join(filter(None, small_print))
        canvas.text(text, _TEXT_LEFT, 185, 14, theme.FAINT, width=_TEXT_WIDTH)

    def _draw_rate(self, canvas: Canvas, left: float, color: Color) -> None:
        widgets.caption(canvas, "Rate", left, 214, theme.FAINT)
        canvas.text(f"{self.browser.rate:.2f}×", left, 238, 25, color, "BoldItalic", width=76)
        for direction, step, x in (("↓", -1, left + 92), ("↑", 1, left + 118)):
            hovered = canvas.hotspot((x - 13, 222, 26, 32), partial(self.step_rate, step))
            widgets.arrow(canvas, direction, x, 238, 13, theme.WHITE if hovered else theme.CYAN)

    def _draw_modes(self, canvas: Canvas, chart: ChartEntry) -> None:
        offered = {other.keys for other in self.browser.charts}
        for column, keys in enumerate(KEY_MODES):
            box = (LEFT + 60 * column, 310, 54, 32)
            if keys in offered:
                pick = partial(self.browser.pick_mode, keys)
                widgets.button(canvas, box, f"{keys}K", pick, lit=keys == chart.keys)
            else:
                canvas.text(f"{keys}K", box[0] + 27, 326, 16, (70, 76, 108), "Bold", "center")
        if warning := self._warning(chart):
            canvas.paragraph(warning, (LEFT + 310, 306, WIDTH - 310, 40), 14, theme.ORANGE, "right")

    def _warning(self, chart: ChartEntry) -> str:
        if self.browser.song_path(chart) is None and not chart.keysounded:
            return f"The song file is missing. {Select.PICK_SONG} picks it."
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
            box = (left, 354, width - 8, 66)
            hovered = canvas.hotspot(box, self.play if picked else partial(self.browser.pick, chart))
            fill = theme.HOVER if hovered or picked else theme.RAISED
            canvas.panel(box, fill, 10, theme.CYAN if picked else None)
            name = short_name(chart, charts) or f"{chart.keys} keys"
            color = theme.WHITE if picked else theme.MUTED
            canvas.text(name, left + 10, 372, 16, color, "Bold", width=width - 28)
            if chart.draft:
                widgets.chip(canvas, "DRAFT", left + width - 62, 354, theme.VIOLET, 10, solid=True)
            difficulty, level = self.browser.rated.shown(chart, self.browser.rate)
            color = difficulty_color(difficulty)
            canvas.polygon((left + 10, 393, 11, 13), DIAMOND, color)
            canvas.text(level, left + 24, 399, 21, color, "BoldItalic")
            if best := self.browser.best(chart):
                counts_breaks = self.preferences.settings.rank_counts_breaks
                draw_ranks(canvas, best.run, counts_breaks, left + width - 16, 400, 14, right=True)
        if first > 0:
            widgets.arrow(canvas, "←", LEFT - 12, 387, 10, theme.CYAN)
        if first + _CARDS < len(charts):
            widgets.arrow(canvas, "→", LEFT + WIDTH + 12, 387, 10, theme.CYAN)


def _draw_whole(canvas: Canvas, text: str, box: Box, largest: int, color: Color) -> None:
    """Draw wrapped text in the middle of the box's height, at the largest size that shows all of it."""
    left, top, width, height = box
    for size in range(largest, _SMALLEST_TEXT - 1, -1):
        needed = len(canvas.wrap(text, width, size)) * size * 1.4
        if needed <= height:
            break
    canvas.paragraph(text, (left, top + max(0, height - needed) / 2, width, height), size, color)
