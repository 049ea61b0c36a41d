"""Song select."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from take0.files.errors import Take0Error
from take0.live.sound import Sound
from take0.online.boards import Boards
from take0.online.viewing import Board, chart_board
from take0.rules import Conditions
from take0.rules.conditions import MODS, RATES
from take0.screens.covers import Covers
from take0.screens.navigator import Navigator
from take0.screens.select.board import BoardStrip
from take0.screens.select.browse import Browser
from take0.screens.select.card import SongCard
from take0.screens.select.figures import title_of, with_key_mode
from take0.screens.select.filters import ViewDialog, draw_filters
from take0.screens.select.history import HistoryScreen
from take0.screens.select.intake import Intake
from take0.screens.select.mods import ModsDialog
from take0.screens.select.preview import Preview
from take0.screens.select.songs import ROWS, SongList
from take0.screens.select.tidying import Tidying
from take0.screens.select.view import View
from take0.store.deleted import DeletedSongs
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.remembered import Remembered
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, OnBoard, Select
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.textfield import TextField
from take0.ways.free import FreePlay
from take0.ways.way import dealt

_KEEP_EVERY_S = 5.0
_IDLE_WORK_S = 0.006  # spent on preparing the search in each pass of the loop that draws nothing


@dataclass(eq=False)
class SelectScreen(Screen):
    """The list of songs beside the chosen one's card. A chart is started like `way`, with its own path."""

    app: App
    sound: Sound
    preferences: Preferences
    profile: Profile
    library: Library
    paths: Paths
    boards: Boards
    go: Navigator
    way: FreePlay

    def __post_init__(self) -> None:
        self._remembered = Remembered(self.paths.data / "select.json", View)
        view = self._remembered.value
        flagged = self.way.conditions  # mods and a rate from the command line come first
        if not flagged.mods and flagged.rate == 1:
            with suppress(Take0Error):
                self.way = replace(self.way, conditions=replace(flagged, mods=view.mods, rate=view.rate))
        self.browser = Browser(self.profile, view, self._conditions())
        self.search = TextField(f"{view.comparisons} ".lstrip(), "Type to search, or try stars>4 bpm<200")
        covers = Covers(self.app)
        self._list = SongList(self.preferences, self.browser, covers, self._play)
        self._card = SongCard(
            self.preferences, self.library, self.browser, covers, self._play, self._list_runs, self._step_rate
        )
        self._strip = BoardStrip(self.boards, self._open_board)
        self._preview = Preview(self.app, self.sound, self.paths)
        self.intake = Intake(self.app, self.preferences, self.library, self.go, self.browser, self._start)
        deleted = DeletedSongs(self.paths)
        self._tidying = Tidying(self.app, self.library, self.browser, deleted, self.intake.reveal)
        self._status = ""
        self._keep_at_s = 0.0
        self._was_editing = False
        self._drawn_lately = True

    @property
    def typing(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        browser, view, app, go = self.browser, self.browser.view, self.app, self.go
        romanize = partial(browser.change, romanized=not view.romanized)
        return [
            Command(Menu.UP, "Song", partial(browser.move, -1, True)),
            Command(Menu.DOWN, "Song", partial(browser.move, 1, True)),
            Command(Menu.LEFT, "Chart", partial(browser.step_chart, -1)),
            Command(Menu.RIGHT, "Chart", partial(browser.step_chart, 1)),
            Command(Menu.CONFIRM, "Play", self._play),
            Command(Select.FASTER, "Rate", partial(self._step_rate, 1)),
            Command(Select.SLOWER, "Rate", partial(self._step_rate, -1), hint=False),
            Command(Select.VIEW, "Sort, filter", lambda: app.push(ViewDialog(app, browser))),
            Command(Select.AUTOPLAY, "Watch autoplay", partial(self._play, auto=True), hint=False),
            Command(Menu.PAGE_UP, "Page", partial(browser.move, -ROWS), hint=False),
            Command(Menu.PAGE_DOWN, "Page", partial(browser.move, ROWS), hint=False),
            Command(Menu.FIRST, "First, last", lambda: browser.move(-len(browser.rows)), hint=False),
            Command(Menu.LAST, "First, last", lambda: browser.move(len(browser.rows)), hint=False),
            Command(Select.KEY_MODE, "Filter by key mode", browser.step_key_mode, hint=False),
            Command(Select.DIFFICULTY, "Filter by difficulty", browser.step_band, hint=False),
            Command(Menu.SAVE, "Export this song", self._export, hint=False),
            Command(Select.RANDOM, "Random", partial(browser.move_at_random, Random()), hint=False),
            Command(Select.SORT, "Sort", browser.step_order, hint=False),
            Command(Select.REVERSE, "Reverse", lambda: browser.change(reverse=not view.reverse), hint=False),
            Command(
                Select.GROUP, "Group by pack", lambda: browser.change(by_pack=not view.by_pack), hint=False
            ),
            Command(Select.PREVIOUS_PACK, "Pack", partial(browser.move_by_pack, -1), hint=False),
            Command(Select.NEXT_PACK, "Pack", partial(browser.move_by_pack, 1), hint=False),
            Command(Select.ROMANIZE, "Romanized titles", romanize, hint=False),
            Command(Select.FAVOURITE, "Favourite", browser.toggle_favourite, hint=False),
            Command(Select.SHELF, "Favourites, collections, hidden", browser.step_shelf, hint=False),
            Command(Select.CLEAR_FILTERS, "Clear the filters", browser.clear_filters, hint=False),
            Command(Select.COLLECT, "Put in a collection", self._tidying.collect, hint=False),
            Command(Select.REMOVE, "Hide or delete", self._tidying.ask_remove, hint=False),
            Command(Select.RESTORE, "Restore a deleted song", self._tidying.ask_restore, hint=False),
            Command(Select.SCAN, "Scan the folders again", self.library.rescan, hint=False),
            Command(Select.HISTORY, "History", self._list_runs, hint=False),
            Command(OnBoard.OPEN_WHILE_TYPING, "Score board", self._open_board, hint=False),
            Command(Select.PRACTICE, "Practice", self._practice),
            Command(Select.MODS, "Mods", self._choose_mods, hint=False),
            Command(Menu.OPEN, "Add songs", self.intake.pick),
            Command(Select.EDIT, "Edit", self._edit, hint=False),
            Command(Select.PICK_SONG, "Pick a missing song file", self._pick_song_file, hint=False),
            Command(Select.CALIBRATE, "Calibrate", lambda: app.push(go.calibration_screen()), hint=False),
            Command(Select.SETTINGS, "Settings", lambda: app.push(go.settings_screen())),
            app.help,
            Command(Menu.BACK, "Clear" if self.search.text else "Back", self._escape),
        ]

    def enter(self) -> None:
        self.library.wanted = True
        self.browser.conditions = self._conditions()
        self.browser.refresh()

    def leave(self) -> None:
        self._preview.stop()
        self._remembered.keep(self.browser.place)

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
        if not self.library.scanning:  # a chart may have been saved in another window
            self.library.rescan()

    def update(self, wall_s: float) -> None:
        library, browser = self.library, self.browser
        if self._was_editing:  # what was saved there should show here
            self._was_editing = False
            library.rescan()
        scanning = library.scanning  # read first, so that the songs are no older than it
        if self._follow_library():
            self.app.redraw()
        if not scanning and self.intake.reveal_added():
            self.search.clear()
            browser.search("")
            self.app.redraw()
        chart = browser.chart
        if browser.rated.follow(chart, browser.rate):
            self.app.redraw()
        if self._strip.follow(self._board(), wall_s):
            self.app.redraw()
        song_path = browser.song_path(chart) if chart else None
        self._preview.follow(chart, song_path, wall_s)
        if wall_s >= self._keep_at_s:  # so that a crash loses little
            self._keep_at_s = wall_s + _KEEP_EVERY_S
            self._remembered.keep(browser.place)
        if not scanning:
            self.intake.open_dropped_replay()
        if not self._drawn_lately:
            browser.columns.prepare_for(_IDLE_WORK_S)
        self._drawn_lately = False

    def update_covered(self) -> bool:
        return self._follow_library()

    def draw(self, canvas: Canvas) -> None:
        self._drawn_lately = True
        with self.library.paused():
            canvas.backdrop(self._card.cover())
            widgets.header(canvas, "Song select")
            self.search.draw(canvas, (40, 84, 460, 38))
            canvas.text(self._status, 500, 43, 14, theme.MUTED, align="right", width=185)
            if progress := self.library.progress:
                widgets.meter(canvas, (330, 58, 170, 4), progress[0] / progress[1])
            draw_filters(canvas, self.browser)
            self._list.draw(canvas)
            self._card.draw(canvas, self._strip if self.boards.is_named else None)
            if self.browser.chart and self.browser.chart.keys:
                labels = [MODS[name].label for name in self.way.conditions.mods]
                text = ", ".join(labels) or "No mods"
                box = (1036, 498, 180, 32)
                widgets.button(canvas, box, text, self._choose_mods, bool(labels), Select.MODS)
            widgets.hint_bar(canvas, self.commands())

    def _follow_library(self) -> bool:
        """Show what the scan has found. Returns whether anything changed."""
        library, browser = self.library, self.browser
        scanning, progress, songs = library.scanning, library.progress, library.songs
        if has_new_songs := songs is not browser.all_songs:
            browser.show(songs)
            self._drawn_lately = True  # the first frame comes before any idle work
        old_status = self._status
        if progress:
            self._status = f"Reading {progress[0] // 10 * 10:,} of {progress[1]:,}"
        elif scanning:
            self._status = "Looking for charts…"
        else:
            self._status = f"{len(browser.rows.charts):,} of {len(browser.columns.charts):,} charts"
        return has_new_songs or self._status != old_status

    def _export(self) -> None:
        if (song := self.browser.song) and song.key_modes:
            self.go.export([chart.path for chart in song.charts], song.title, song.artist)

    def _pick_song_file(self) -> None:
        if (chart := self.browser.chart) and chart.keys and chart.song_path is None:
            self.go.pick_song_file(chart.audio_key)

    def _choose_mods(self) -> None:
        self.app.push(ModsDialog(self.app, self.preferences, self.way.conditions, self._use_mods))

    def _use_mods(self, conditions: Conditions) -> None:
        self.way = replace(self.way, conditions=conditions)
        self.browser.conditions = self._conditions()
        self.browser.change(mods=conditions.mods, rate=conditions.rate)

    def _step_rate(self, step: int) -> None:
        conditions = self.way.conditions
        rate = min(RATES, key=lambda rate: abs(rate - conditions.rate - step * (RATES[1] - RATES[0])))
        self._use_mods(replace(conditions, rate=rate))

    def _conditions(self) -> Conditions:
        """What the next run would be played under."""
        return replace(self.way.conditions, ruleset_name=self.preferences.settings.ruleset)

    def _practice(self) -> None:
        if chart := self.browser.chart:
            self.go.practise(chart.path, dealt(self.way.conditions))

    def _edit(self) -> None:
        if chart := self.browser.chart:
            self._was_editing = True
            self.go.edit(chart.path)

    def _list_runs(self) -> None:
        if (chart := self.browser.chart) and chart.keys:
            title = title_of(chart, self.browser.view.romanized)
            services = (self.app, self.preferences, self.profile, self.paths, self.go)
            self.app.push(HistoryScreen(*services, chart, title, replace(self.way, path=chart.path)))

    def _board(self) -> Board | None:
        chart = self.browser.chart
        return (
            chart_board(chart.note_hash, self.preferences.settings.ruleset) if chart and chart.keys else None
        )

    def _open_board(self) -> None:
        if (chart := self.browser.chart) and chart.keys:
            way = replace(self.way, path=chart.path, conditions=self._conditions())
            names = (
                title_of(chart, self.browser.view.romanized),
                with_key_mode(chart.difficulty_name, chart.keys),
            )
            self.app.push(self.go.chart_board_screen(way, chart.note_hash, *names, self._card.own_cover()))

    def _escape(self) -> None:
        if self.search.text:
            self.search.clear()
            self.browser.search("")
        else:
            self.app.pop()

    def _play(self, auto: bool = False) -> None:
        if chart := self.browser.chart:
            self._start(chart.path, auto)

    def _start(self, path: Path, auto: bool = False) -> None:
        self.go.play(replace(self.way, path=path, auto=auto or self.way.auto))
