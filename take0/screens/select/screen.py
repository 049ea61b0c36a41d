"""Song select."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from take0.rules import Conditions
from take0.screens.context import Context
from take0.screens.covers import Covers
from take0.screens.play.launch import Request, dealt, launch, load_then, pick_song_file
from take0.screens.play.practice.screen import open_practice
from take0.screens.select.browse import Browser
from take0.screens.select.card import SongCard
from take0.screens.select.filters import draw_filters
from take0.screens.select.history import HistoryScreen
from take0.screens.select.intake import Intake, Maker
from take0.screens.select.mods import ModsDialog
from take0.screens.select.preview import Preview
from take0.screens.select.songs import ROWS, SongList
from take0.screens.settings.calibration.taps import CalibrationScreen
from take0.screens.settings.screen import SettingsScreen
from take0.ui import theme, widgets
from take0.ui.input.bindings import Menu, Select
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.textfield import TextField


class SelectScreen(Screen):
    """Charts are started like `request`."""

    def __init__(
        self, context: Context, request: Request, maker: Maker, visiting: Path | None = None
    ) -> None:
        self.maker = maker
        self.context = context
        self.app = context.app
        self.request = request
        self.browser = Browser(context.scores)
        self.search = TextField(placeholder="Type to search")
        covers = Covers(self.app)
        self._list = SongList(self.browser, covers, self._play)
        self._card = SongCard(context, self.browser, covers, self._play, self._show_history)
        self._preview = Preview(context)
        self.intake = Intake(context, self.browser, maker, self._start, visiting)
        self._status = ""

    @property
    def typing(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        browser, app, context = self.browser, self.app, self.context
        return [
            Command(Menu.UP, "Song", partial(browser.move, -1, True)),
            Command(Menu.DOWN, "Song", partial(browser.move, 1, True)),
            Command(Menu.LEFT, "Chart", partial(browser.step_chart, -1)),
            Command(Menu.RIGHT, "Chart", partial(browser.step_chart, 1)),
            Command(Menu.CONFIRM, "Play", self._play),
            Command(Select.AUTOPLAY, "Watch autoplay", partial(self._play, auto=True), hint=False),
            Command(Menu.PAGE_UP, "Page", partial(browser.move, -ROWS), hint=False),
            Command(Menu.PAGE_DOWN, "Page", partial(browser.move, ROWS), hint=False),
            Command(Menu.FIRST, "First, last", lambda: browser.move(-len(browser.songs)), hint=False),
            Command(Menu.LAST, "First, last", lambda: browser.move(len(browser.songs)), hint=False),
            Command(Select.KEY_MODE, "Filter by key mode", browser.step_key_mode, hint=False),
            Command(Select.DIFFICULTY, "Filter by difficulty", browser.step_band, hint=False),
            Command(Menu.SAVE, "Export this song", self._export, hint=False),
            Command(Select.RANDOM, "Random", partial(browser.move_at_random, Random()), hint=False),
            Command(Select.SORT, "Sort", browser.step_order, hint=False),
            Command(Select.FAVOURITE, "Favourite", browser.toggle_favourite, hint=False),
            Command(Select.FAVOURITES_ONLY, "Favourites only", browser.toggle_favourites_only, hint=False),
            Command(Select.SCAN, "Scan the folders again", self.intake.scan, hint=False),
            Command(Select.HISTORY, "History", self._show_history, hint=False),
            Command(Select.PRACTICE, "Practice", self._practice),
            Command(Select.MODS, "Mods", self._choose_mods),
            Command(Menu.OPEN, "Add songs", self.intake.pick),
            Command(Select.EDIT, "Edit", self._edit),
            Command(Select.PICK_SONG, "Pick a missing song file", self._pick_song_file, hint=False),
            Command(Select.CALIBRATE, "Calibrate", lambda: app.push(CalibrationScreen(context)), hint=False),
            Command(Select.SETTINGS, "Settings", lambda: app.push(SettingsScreen(context))),
            app.help,
            Command(Menu.BACK, "Clear" if browser.filtered else "Back", self._escape),
        ]

    def enter(self) -> None:
        self.context.scores.refresh()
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
        self.intake.on_drop(paths)

    def on_focus_gained(self) -> None:
        if not self.context.library.scanning:  # a chart may have been saved in another window
            self.intake.scan()

    def update(self, wall_s: float) -> None:
        library, browser = self.context.library, self.browser
        self.intake.keep_scanned()
        scanning, progress = library.scanning, library.progress
        if library.songs is not browser.all_songs:
            browser.show(library.songs)
            self.app.redraw()
        if not scanning and self.intake.reveal_added():
            self.search.clear()
            browser.search("")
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
        canvas.backdrop(self._card.cover())
        widgets.header(canvas, "Song select")
        self.search.draw(canvas, (40, 84, 460, 38))
        canvas.text(self._status, 500, 43, 14, theme.MUTED, align="right", width=185)
        if progress := self.context.library.progress:
            widgets.meter(canvas, (330, 58, 170, 4), progress[0] / progress[1])
        draw_filters(canvas, self.browser)
        self._list.draw(canvas)
        self._card.draw(canvas)
        if self.browser.chart and self.browser.chart.keys:
            labels = self.request.conditions.labels
            widgets.button(
                canvas,
                (1036, 498, 180, 32),
                ", ".join(labels) or "No mods",
                self._choose_mods,
                bool(labels),
                Select.MODS,
            )
        widgets.hint_bar(canvas, self.commands())

    def _export(self) -> None:
        if (song := self.browser.song) and song.key_modes:
            self.maker.export([chart.path for chart in song.charts], song.title, song.artist)

    def _pick_song_file(self) -> None:
        if (chart := self.browser.chart) and chart.keys and chart.song_path is None:
            pick_song_file(self.context, chart.audio_key, lambda: None)

    def _choose_mods(self) -> None:
        def use(conditions: Conditions) -> None:
            self.request = replace(self.request, conditions=conditions)

        self.app.push(ModsDialog(self.context, self.request.conditions, use))

    def _practice(self) -> None:
        if chart := self.browser.chart:
            conditions = dealt(self.request.conditions)
            load_then(
                self.context,
                Request(path=chart.path),
                lambda track, _: open_practice(self.context, track, conditions),
            )

    def _edit(self) -> None:
        if chart := self.browser.chart:
            self.intake.scanned = None  # so that what is saved shows on return
            self.maker.open_chart(chart.path)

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
            self._start(chart.path, auto)

    def _start(self, path: Path, auto: bool = False) -> None:
        launch(self.context, replace(self.request, path=path, auto=auto or self.request.auto))
