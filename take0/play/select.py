"""Song select."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from take0.config.calibration import CalibrationScreen
from take0.config.settings_screen import SettingsScreen
from take0.files.errors import Take0Error
from take0.play.browse import Browser
from take0.play.covers import Covers
from take0.play.history import HistoryScreen
from take0.play.launch import Request, launch, pick_song_file
from take0.play.preview import Preview
from take0.play.song_card import SongCard
from take0.play.song_list import ROWS, SongList
from take0.shell.context import Context
from take0.shell.picker import Picker
from take0.ui import theme, widgets
from take0.ui.canvas import Canvas, Point
from take0.ui.help import help_command
from take0.ui.keyboard import Key
from take0.ui.screen import Command, Screen
from take0.ui.textfield import TextField


class SelectScreen(Screen):
    """Charts are started like `request`. `visiting` is a folder that is listed without joining the library."""

    def __init__(self, context: Context, request: Request, visiting: Path | None = None) -> None:
        self.context = context
        self.app = context.app
        self.request = request
        self.browser = Browser(context.scores)
        self.search = TextField(placeholder="Type to search")
        covers = Covers(self.app.redraw)
        self._list = SongList(self.browser, covers, self._play)
        self._card = SongCard(context, self.browser, covers, self._play, self._show_history)
        self._preview = Preview(context)
        self._visiting = [visiting.absolute()] if visiting else []
        self._awaited = self._visiting[0] if visiting else None  # chosen as soon as the scan finds it
        self._scanned: tuple[str, ...] | None = None
        self._status = ""

    @property
    def typing(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        browser, app, context = self.browser, self.app, self.context
        return [
            Command("up", "Song", partial(browser.move, -1, True), repeats=True),
            Command("down", "Song", partial(browser.move, 1, True), repeats=True),
            Command("left", "Chart", partial(browser.step_chart, -1), repeats=True),
            Command("right", "Chart", partial(browser.step_chart, 1), repeats=True),
            Command("enter", "Play", self._play),
            Command("ctrl+enter", "Watch autoplay", partial(self._play, auto=True), hint=False),
            Command("pageup", "Page", partial(browser.move, -ROWS), hint=False, repeats=True),
            Command("pagedown", "Page", partial(browser.move, ROWS), hint=False, repeats=True),
            Command("home", "First, last", lambda: browser.move(-len(browser.songs)), hint=False),
            Command("end", "First, last", lambda: browser.move(len(browser.songs)), hint=False),
            Command("tab", "Filter by key mode", browser.step_key_mode, hint=False),
            Command("f2", "Random", partial(browser.move_at_random, Random())),
            Command("f3", "Sort", browser.step_order, hint=False),
            Command("f4", "Favourite", browser.toggle_favourite),
            Command("shift+f4", "Favourites only", browser.toggle_favourites_only, hint=False),
            Command("f5", "Scan the folders again", self._scan, hint=False),
            Command("f6", "History", self._show_history, hint=False),
            Command("ctrl+o", "Add songs", self._pick_songs),
            Command("ctrl+l", "Pick a missing song file", self._pick_song_file, hint=False),
            Command("f9", "Calibrate", lambda: app.push(CalibrationScreen(context))),
            Command("f10", "Settings", lambda: app.push(SettingsScreen(context))),
            help_command(app, self),
            Command("escape", "Clear" if browser.filtered else "Quit", self._escape),
        ]

    def enter(self) -> None:
        self.context.scores.forget()
        self.context.library.resume()
        self.browser.show(self.browser.all_songs)

    def leave(self) -> None:
        self.context.library.pause()
        self._preview.stop()

    def on_key(self, key: Key) -> None:
        if self.search.on_key(key, moves_cursor=False):
            self.browser.search(self.search.shown)
        else:
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        self.search.on_text(text if self.search.text else text.lstrip(), composing)
        self.browser.search(self.search.shown)

    def on_wheel(self, steps: int, at: Point) -> None:
        self.browser.move(-steps)

    def on_drop(self, paths: list[Path]) -> None:
        for path in paths:
            try:
                if not (os.path.isdir(path) or path.suffix.lower() == ".note"):  # noqa: PTH112 - it never raises
                    raise Take0Error("this is neither a folder nor a .note chart", path)
                self._add(path.absolute())
            except Take0Error as error:
                self.context.warn(error.brief)

    def update(self, wall_s: float) -> None:
        library, browser = self.context.library, self.browser
        if self.context.settings.song_folders != self._scanned:
            self._scan()
        scanning, progress = library.scanning, library.progress
        if library.songs is not browser.all_songs:
            browser.show(library.songs)
            self.app.redraw()
        if self._awaited and not scanning:
            if not browser.reveal(self._awaited):
                self.context.warn(Take0Error("there are no charts in it", self._awaited).brief)
            self.search.clear()
            browser.search("")
            self._awaited = None
        status = f"Reading charts: {progress[0] // 10 * 10:,} of {progress[1]:,}" if progress else ""
        status = status or (
            "Looking for charts…"
            if scanning
            else f"{len(browser.songs):,} of {len(browser.all_songs):,} songs"
        )
        if status != self._status:
            self._status = status
            self.app.redraw()
        chart = browser.chart
        self._preview.follow(
            browser.song_path(chart) if chart else None, chart.preview_ms if chart else None, wall_s
        )

    def draw(self, canvas: Canvas) -> None:
        with self.context.library.paused():
            self._draw(canvas)

    def _draw(self, canvas: Canvas) -> None:
        browser = self.browser
        canvas.backdrop(self._card.cover())
        widgets.header(canvas, "Song select")
        self.search.draw(canvas, (40, 84, 460, 38))
        canvas.text(self._status, 500, 43, 14, theme.MUTED, align="right", width=185)
        if progress := self.context.library.progress:
            widgets.meter(canvas, (330, 58, 170, 4), progress[0] / progress[1])
        mode = f"{browser.key_mode}K only" if browser.key_mode else "All keys"
        widgets.button(canvas, (532, 26, 148, 36), mode, browser.step_key_mode, bool(browser.key_mode), "tab")
        widgets.button(canvas, (688, 26, 176, 36), f"By {browser.order}", browser.step_order, key="f3")
        favourites = browser.toggle_favourites_only
        widgets.button(
            canvas, (872, 26, 190, 36), "Favourites", favourites, browser.favourites_only, "shift+f4"
        )
        self._list.draw(canvas)
        self._card.draw(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _scan(self) -> None:
        self._scanned = self.context.settings.song_folders
        self.context.library.scan([*self._scanned, *self._visiting])

    def _add(self, path: Path) -> None:
        folders = self.context.settings.song_folders
        if not any(path.is_relative_to(folder) for folder in (*folders, str(self.context.paths.songs))):
            self.context.change(song_folders=(*folders, str(path)))
        self._awaited = path
        self._scan()

    def _pick_songs(self) -> None:
        self.app.push(
            Picker(self.app, "Add a folder or a chart", lambda path: self.on_drop([path]), (".note",), True)
        )

    def _pick_song_file(self) -> None:
        if (chart := self.browser.chart) and chart.keys and chart.song_path is None:
            pick_song_file(self.context, chart.audio_key, lambda: None)

    def _show_history(self) -> None:
        if (chart := self.browser.chart) and chart.keys:
            self.app.push(HistoryScreen(self.context, chart))

    def _escape(self) -> None:
        if self.browser.filtered:
            self.search.clear()
            self.browser.clear_filters()
        else:
            self.app.pop()

    def _play(self, auto: bool = False) -> None:
        if chart := self.browser.chart:
            launch(self.context, replace(self.request, path=chart.path, auto=auto or self.request.auto))
