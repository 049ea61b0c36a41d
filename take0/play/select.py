"""Song select."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from take0.audio.playback import Playback
from take0.audio.preview import preview_blocks
from take0.play.browse import Browser
from take0.play.covers import Covers
from take0.play.song_card import SongCard
from take0.play.song_list import ROWS, SongList
from take0.shell.context import Context
from take0.store.catalog import ChartEntry, SongEntry
from take0.ui import widgets
from take0.ui.canvas import Canvas, Point
from take0.ui.screen import Command, Screen

_PREVIEW_AFTER_S = 0.25


class SelectScreen(Screen):
    def __init__(
        self, context: Context, songs: Sequence[SongEntry], start: Callable[[ChartEntry], object]
    ) -> None:
        self.context = context
        self.app = context.app
        self.browser = Browser()
        self.browser.show(songs)
        covers = Covers(self.app.redraw)
        self._list = SongList(self.browser, covers, self._play)
        self._card = SongCard(self.browser, covers, self._play)
        self._start = start
        self._preview: Playback | None = None
        self._heard: Path | None = None
        self._preview_at_s: float | None = None

    def commands(self) -> list[Command]:
        browser = self.browser
        return [
            Command("up", "Song", partial(browser.move, -1, True), repeats=True),
            Command("down", "Song", partial(browser.move, 1, True), repeats=True),
            Command("left", "Chart", partial(browser.step_chart, -1), repeats=True),
            Command("right", "Chart", partial(browser.step_chart, 1), repeats=True),
            Command("enter", "Play", self._play),
            Command("pageup", "Page", partial(browser.move, -ROWS), hint=False, repeats=True),
            Command("pagedown", "Page", partial(browser.move, ROWS), hint=False, repeats=True),
            Command("escape", "Quit", self.app.pop),
        ]

    def leave(self) -> None:
        self._stop_preview()
        self._heard = None

    def on_wheel(self, steps: int, at: Point) -> None:
        self.browser.move(-steps)

    def update(self, wall_s: float) -> None:
        self.context.output.recover()
        chart = self.browser.chart
        song_path = chart.song_path if chart else None
        if song_path != self._heard:
            self._stop_preview()
            self._heard, self._preview_at_s = song_path, wall_s + _PREVIEW_AFTER_S
        elif chart and song_path and self._preview_at_s is not None and wall_s >= self._preview_at_s:
            blocks = preview_blocks(song_path, self.context.paths.cache, chart.preview_ms)
            self._preview = Playback(self.context.output, blocks, self.context.settings.music_volume / 125)
            self._preview_at_s = None
        elif self._preview and self._preview.error:
            self.context.warn(self._preview.error.brief)
            self._stop_preview()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(self._card.cover())
        widgets.header(canvas, "Song select")
        self._list.draw(canvas)
        self._card.draw(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _stop_preview(self) -> None:
        if self._preview:
            self._preview.stop()
            self._preview = None

    def _play(self) -> None:
        if chart := self.browser.chart:
            self._start(chart)
