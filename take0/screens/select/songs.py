"""The list on the left of song select."""

import math
import time
from collections.abc import Callable
from functools import partial

from take0.chart.entries import ChartEntry, SongEntry
from take0.screens.covers import Covers
from take0.screens.grades import DIAMOND, date_text, difficulty_color
from take0.screens.pieces import CHOSEN_FILL
from take0.screens.select.browse import Browser
from take0.screens.select.figures import artist_of, bpm_text, length_text, short_name, title_of, with_key_mode
from take0.screens.select.ranks import draw_ranks
from take0.screens.select.view import Order
from take0.store.settings.preferences import Preferences
from take0.ui import theme
from take0.ui.render.canvas import Canvas, Point

ROWS = 7
LEFT, TOP, WIDTH = 40, 132, 460
_ROW, _GAP, _HEADING = 76, 8, 30
_HEIGHT = ROWS * _ROW - _GAP
_TEXT_LEFT, _TEXT_RIGHT = LEFT + 72, LEFT + WIDTH - 14
_THUMBNAIL_PX = 112
_STAR = tuple(
    (0.5 + radius * math.sin(point * math.pi / 5), 0.54 - radius * math.cos(point * math.pi / 5))
    for point, radius in enumerate((0.52, 0.23) * 5)
)


class SongList:
    def __init__(
        self, preferences: Preferences, browser: Browser, covers: Covers, play: Callable[[], object]
    ) -> None:
        self.preferences = preferences
        self.browser = browser
        self.covers = covers
        self._play = play
        self._first = 0

    def draw(self, canvas: Canvas) -> None:
        count, chosen = len(self.browser.rows), self.browser.index
        self._first = max(0, min(max(self._first, chosen - ROWS + 2), chosen - 1, count - ROWS))
        while count and min(chosen + 1, count - 1) not in self._tops():  # pack headings take room
            self._first += 1
        tops = self._tops()
        for row, top in tops.items():
            if self._starts_pack(row):
                self._draw_heading(canvas, row, top - _HEADING)
            self._draw_row(canvas, row, top)
        if count > len(tops):
            thumb = max(28, _HEIGHT * len(tops) / count)
            canvas.pressable((LEFT + WIDTH, TOP, 22, _HEIGHT), self._scroll_to, drags=True)
            canvas.panel((LEFT + WIDTH + 8, TOP, 6, _HEIGHT), theme.RAISED, 3)
            thumb_top = TOP + (_HEIGHT - thumb) * chosen / (count - 1)
            canvas.panel((LEFT + WIDTH + 8, thumb_top, 6, thumb), theme.CYAN, 3)

    def _tops(self) -> dict[int, float]:
        """Where each row that fits begins."""
        tops: dict[int, float] = {}
        top = TOP
        for row in range(self._first, len(self.browser.rows)):
            top += _HEADING if self._starts_pack(row) else 0
            if top + _ROW - _GAP > TOP + _HEIGHT:
                break
            tops[row] = top
            top += _ROW
        return tops

    def _pack_in(self, row: int) -> str:
        return self.browser.columns.charts[int(self.browser.rows.firsts[row])].pack

    def _starts_pack(self, row: int) -> bool:
        """Whether a row has a heading. The top one always has, so the pack's name stays in sight."""
        return self.browser.view.by_pack and (
            row == self._first or self._pack_in(row) != self._pack_in(row - 1)
        )

    def _scroll_to(self, point: Point) -> None:
        index = int((point[1] - TOP) / _HEIGHT * len(self.browser.rows))
        self.browser.move(index - self.browser.index)

    def _draw_heading(self, canvas: Canvas, row: int, top: float) -> None:
        name = self._pack_in(row) or "No pack"
        used = canvas.text(name, LEFT + 4, top + 12, 15, theme.GOLD, "Bold", width=WIDTH - 40)
        canvas.fill((LEFT + used + 16, top + 12, WIDTH - used - 16, 1), theme.EDGE)

    def _draw_row(self, canvas: Canvas, row: int, top: float) -> None:
        browser = self.browser
        song, chart = browser.song_in(row), browser.chart_in(row)
        box = (LEFT, top, WIDTH, _ROW - _GAP)
        chosen = row == browser.index
        click = self._play if chosen else partial(browser.move, row - browser.index)
        idle_fill = (34, 38, 68, 220) if canvas.hotspot(box, click) else theme.PANEL
        canvas.panel(box, CHOSEN_FILL if chosen else idle_fill, 10, theme.CYAN if chosen else None)
        picture_box = (LEFT + 8, top + 8, 52, 52)
        if chart.problem:
            canvas.panel(picture_box, theme.faded(theme.RED, 0.2), 6)
            canvas.text("!", LEFT + 34, top + 34, 30, theme.RED, "Bold", "center")
            canvas.text(song.title, _TEXT_LEFT, top + 23, 20, face="Bold", width=WIDTH - 88)
            canvas.text(chart.problem, _TEXT_LEFT, top + 48, 15, theme.RED, width=WIDTH - 88)
            return
        if thumbnail := self.covers.get(song.charts[0], _THUMBNAIL_PX)[0]:
            canvas.picture(thumbnail, picture_box, 6)
        else:
            canvas.panel(picture_box, theme.RAISED, 6)
        favourite = browser.is_favourite(song)
        right = _TEXT_RIGHT
        if favourite or chosen:
            star = (right - 17, top + 8, 17, 17)
            canvas.polygon(star, _STAR, theme.GOLD if favourite else theme.faded(theme.WHITE, 0.25))
            if chosen:
                canvas.hotspot(theme.inset(star, -8), browser.toggle_favourite)
        title = title_of(song.charts[0], browser.view.romanized)
        canvas.text(title, _TEXT_LEFT, top + 17, 18, face="Bold", width=right - 24 - _TEXT_LEFT)
        color = theme.CYAN if chosen else theme.MUTED
        used = canvas.text(self._sorted_value(song, chart), right, top + 36, 13, color, "Bold", "right")
        artist = artist_of(song.charts[0], browser.view.romanized)
        canvas.text(artist, _TEXT_LEFT, top + 36, 14, theme.MUTED, width=right - used - 12 - _TEXT_LEFT)
        self._draw_chart(canvas, song, chart, top + 54)

    def _draw_chart(self, canvas: Canvas, song: SongEntry, chart: ChartEntry, y: float) -> None:
        right: float = _TEXT_RIGHT
        if best := self.browser.best(chart):
            counts_breaks = self.preferences.settings.rank_counts_breaks
            right -= draw_ranks(canvas, best.run, counts_breaks, right, y, 16, right=True) + 12
        difficulty, level = self.browser.rated.shown(chart, self.browser.rate)
        color = difficulty_color(difficulty)
        canvas.polygon((_TEXT_LEFT, y - 6, 10, 12), DIAMOND, color)
        x = _TEXT_LEFT + 22 + canvas.text(level, _TEXT_LEFT + 14, y, 15, color, "BoldItalic")
        name = with_key_mode(short_name(chart, song.charts), chart.keys)
        canvas.text(name, x, y, 14, theme.MUTED, width=right - x)

    def _sorted_value(self, song: SongEntry, chart: ChartEntry) -> str:
        """What the list is sorted by. Where the row shows that anyway, the song's key modes."""
        browser = self.browser
        match browser.view.order:
            case Order.BPM:
                return f"{bpm_text(chart, browser.rate)} BPM"
            case Order.LENGTH:
                return length_text(chart, browser.rate)
            case Order.ADDED:
                added_s = max(0.0, *(each.added_s for each in song.charts))  # Windows fails before 1970
                return time.strftime("%Y-%m-%d", time.localtime(added_s))
            case Order.BEST:
                best = browser.best(chart)
                return f"{best.run.result.score:,}" if best else "Not cleared"
            case Order.PLAYED:
                runs = browser.profile.runs.history(chart.note_hash)
                return date_text(runs[0].played_at) if runs else "Not played"
            case _:
                return " ".join(f"{keys}K" for keys in song.key_modes)
