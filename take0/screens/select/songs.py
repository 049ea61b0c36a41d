"""The list on the left of song select."""

import math
from collections.abc import Callable
from functools import partial

from take0.chart.entries import SongEntry
from take0.screens.covers import Covers
from take0.screens.pieces import CHOSEN_FILL
from take0.screens.select.browse import Browser
from take0.ui import theme
from take0.ui.render.canvas import Canvas, Point

ROWS = 7
LEFT, TOP, WIDTH = 40, 132, 460
_ROW = 76
_THUMBNAIL_PX = 112
_STAR = tuple(
    (0.5 + radius * math.sin(point * math.pi / 5), 0.54 - radius * math.cos(point * math.pi / 5))
    for point, radius in enumerate((0.52, 0.23) * 5)
)


class SongList:
    def __init__(self, browser: Browser, covers: Covers, play: Callable[[], object]) -> None:
        self.browser = browser
        self.covers = covers
        self._play = play
        self._first = 0

    def draw(self, canvas: Canvas) -> None:
        songs, chosen = self.browser.songs, self.browser.index
        self._first = max(0, min(max(self._first, chosen - ROWS + 2), chosen - 1, len(songs) - ROWS))
        for row, song in enumerate(songs[self._first : self._first + ROWS]):
            self._draw_row(canvas, song, self._first + row, TOP + row * _ROW)
        if len(songs) > ROWS:
            height = ROWS * _ROW - 8
            thumb = max(28, height * ROWS / len(songs))
            canvas.pressable((LEFT + WIDTH, TOP, 22, height), self._scroll_to, drags=True)
            canvas.panel((LEFT + WIDTH + 8, TOP, 6, height), theme.RAISED, 3)
            thumb_top = TOP + (height - thumb) * chosen / (len(songs) - 1)
            canvas.panel((LEFT + WIDTH + 8, thumb_top, 6, thumb), theme.CYAN, 3)

    def _scroll_to(self, point: Point) -> None:
        index = int((point[1] - TOP) / (ROWS * _ROW - 8) * len(self.browser.songs))
        self.browser.move(index - self.browser.index)

    def _draw_row(self, canvas: Canvas, song: SongEntry, index: int, top: float) -> None:
        box = (LEFT, top, WIDTH, _ROW - 8)
        chosen = index == self.browser.index
        click = self._play if chosen else partial(self.browser.move, index - self.browser.index)
        idle_fill = (34, 38, 68, 220) if canvas.hotspot(box, click) else theme.PANEL
        canvas.panel(box, CHOSEN_FILL if chosen else idle_fill, 10, theme.CYAN if chosen else None)
        first = song.charts[0]
        picture_box = (LEFT + 8, top + 8, 52, 52)
        if first.problem:
            canvas.panel(picture_box, theme.faded(theme.RED, 0.2), 6)
            canvas.text("!", LEFT + 34, top + 34, 30, theme.RED, "Bold", "center")
        elif thumbnail := self.covers.get(first, _THUMBNAIL_PX)[0]:
            canvas.picture(thumbnail, picture_box, 6)
        else:
            canvas.panel(picture_box, theme.RAISED, 6)
        modes = " ".join(f"{keys}K" for keys in song.key_modes)
        color = theme.CYAN if chosen else theme.FAINT
        used = canvas.text(modes, LEFT + WIDTH - 14, top + 48, 13, color, "Bold", "right")
        favourite = self.browser.is_favourite(song)
        if (favourite or chosen) and not first.problem:
            star = (LEFT + WIDTH - 33, top + 12, 19, 19)
            canvas.polygon(star, _STAR, theme.GOLD if favourite else theme.faded(theme.WHITE, 0.25))
            if chosen:
                canvas.hotspot(theme.inset(star, -8), self.browser.toggle_favourite)
        canvas.text(song.title, LEFT + 74, top + 23, 20, face="Bold", width=WIDTH - 112)
        color = theme.RED if first.problem else theme.MUTED
        canvas.text(first.problem or song.artist, LEFT + 74, top + 48, 15, color, width=WIDTH - 100 - used)
