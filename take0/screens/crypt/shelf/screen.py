"""The shelf's screen."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from take0.crypt.ghost import CryptGhost
from take0.crypt.reports import daily_seed
from take0.cryptview.options import Options
from take0.files.errors import Take0Error
from take0.files.names import AUDIO_SUFFIXES, suffix_of
from take0.formats.sources import CONVERTED_SUFFIXES
from take0.live.sound import Sound
from take0.modes.events import utc_now
from take0.online.boards import Boards
from take0.online.viewing import crypt_board
from take0.screens.covers import Covers
from take0.screens.crypt.shelf.bests import BestsScreen
from take0.screens.crypt.shelf.painter import ROWS, Painter
from take0.screens.crypt.shelf.pressing import Press
from take0.screens.crypt.shelf.sleeves import PLAYLIST_SUFFIXES, Sleeve, dropped_sleeve
from take0.screens.crypt.shelf.starting import ShelfChoices, Starter
from take0.screens.crypt.shelf.stock import Stock
from take0.screens.crypt.shelf.turntable import Turntable
from take0.screens.navigator import Navigator
from take0.screens.pieces import counted
from take0.screens.standings import place_text
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.crypt import StoredCrawl
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, OnBoard, Shelf
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.jobs import run_job
from take0.ui.widgets.picker import Picker
from take0.ui.widgets.textfield import TextField

_NUDGE_MS = 5
_STILL_FRAME_S = 0.2  # between frames while nothing plays


class _Door(NamedTuple):
    """A way on from the shelf."""

    label: str
    about: str
    run: Callable[[], object]


@dataclass(eq=False)
class ShelfScreen(Screen):
    """Up and down choose the music, and left and right the door. Letters are shortcuts, except in a search."""

    app: App
    sound: Sound
    preferences: Preferences
    profile: Profile
    library: Library
    paths: Paths
    boards: Boards
    go: Navigator
    choices: ShelfChoices
    now: Callable[[], datetime] = utc_now

    def __post_init__(self) -> None:
        press = Press(self.profile, self.paths.cache)
        self.stock = Stock(self.library, self.profile)
        self.turntable = Turntable(self.app, self.sound, press)
        self.search = TextField(placeholder="Search your songs")
        self.door = 0
        self._is_searching = False
        self._redraw_at_s = 0.0
        self._side = ("", 0)  # a sleeve's label, and which of its sides is on
        self._asked_song = self.choices.song
        self._starter = Starter(self.app, self.preferences, self.library, press, self.go, self.choices)
        self._painter = Painter(self.stock, self.turntable, Covers(self.app))
        self._bests = self.profile.crypt.bests()

    @property
    def animating(self) -> bool:
        return self.turntable.pressing is not None  # else frames would slow the listening down

    @property
    def typing(self) -> bool:
        return self._is_searching

    @property
    def doors(self) -> list[_Door]:
        seed, today, bests = self.choices.seed, self.now().date(), self._bests
        daily = daily_seed(today)
        daily_best = next((f"Best {run.score:,}" for run in bests if run.seed == daily), f"{today:%Y-%m-%d}")
        about = "A new crypt" if seed is None else f"Seed {seed}"
        doors = [
            _Door("Start", about, partial(self._start, seed)),
            _Door("Today's crypt", daily_best, partial(self._start, daily)),
        ]
        if left := self.profile.crypt.left_run():
            doors.append(_Door("Resume", f"Floor {left.floor}", partial(self._resume, left)))
        if self.boards.is_named:
            place = place_text(self.boards.page(crypt_board(daily)))
            doors.append(
                _Door("Boards", f"Today: {place}" if place else "Today, all time", self._show_boards)
            )
        met = len(self.profile.crypt.met())
        return [
            *doors,
            _Door("Best runs", f"Best {bests[0].score:,}" if bests else "None yet", self._show_bests),
            _Door("Bestiary", f"{met} met", lambda: self.app.push(self.go.bestiary_screen())),
        ]

    @property
    def _side_number(self) -> int:
        sleeve, (label, number) = self.stock.sleeve, self._side
        return number % len(sleeve.sides) if sleeve and sleeve.label == label else 0

    def commands(self) -> list[Command]:
        stock, table = self.stock, self.turntable
        moves = [
            Command(Menu.UP, "Music", partial(stock.move, -1)),
            Command(Menu.DOWN, "Music", partial(stock.move, 1)),
            Command(Menu.PAGE_UP, "Page", partial(stock.move, -ROWS), hint=False),
            Command(Menu.PAGE_DOWN, "Page", partial(stock.move, ROWS), hint=False),
        ]
        if self._is_searching:
            done = Command(Menu.CONFIRM, "Done", self._end_search)
            return [*moves, done, Command(Menu.BACK, "Clear", self._clear_search)]
        is_playlist = bool(stock.sleeve and len(stock.sleeve.sides) > 1)
        return [
            *moves,
            Command(Menu.FIRST, "First, last", lambda: stock.move(-len(stock) - 1), hint=False),
            Command(Menu.LAST, "First, last", lambda: stock.move(len(stock) + 1), hint=False),
            Command(Menu.LEFT, "Button", partial(self._move_door, -1)),
            Command(Menu.RIGHT, "Button", partial(self._move_door, 1)),
            Command(Menu.CONFIRM, "Choose", lambda: self._open_door(self.door)),
            Command(Shelf.NEXT_SIDE, "Next track", partial(self._move_side, 1), is_playlist),
            Command(Shelf.PREVIOUS_SIDE, "Previous track", partial(self._move_side, -1), hint=False),
            self._tap,
            *(command for _, command in self._tuning),
            Command(Shelf.SLIGHTLY_SLOWER, "BPM by 0.1", partial(table.step_bpm, -0.1), hint=False),
            Command(Shelf.SLIGHTLY_FASTER, "BPM by 0.1", partial(table.step_bpm, 0.1), hint=False),
            Command(Shelf.FORGET, "Forget the tempo that you set", table.forget, hint=False),
            Command(Shelf.SEARCH, "Search", self._begin_search),
            Command(Menu.OPEN, "Open music", self._pick),
            Command(OnBoard.OPEN, "Score boards", self._show_boards, hint=False),
            Command(Shelf.CALIBRATE, "Calibrate", self._calibrate, hint=False),
            self.app.help,
            Command(Menu.BACK, "Clear", self._clear_search)
            if self.search.text
            else Command(Menu.BACK, "Back", self.app.pop),
        ]

    @property
    def _tap(self) -> Command:
        return Command(Shelf.TAP, "Tap the beat", lambda: self.turntable.tap(self.app.now()), hint=False)

    @property
    def _tuning(self) -> list[tuple[str, Command]]:
        table = self.turntable
        return [
            ("Slower", Command(Shelf.SLOWER, "BPM", partial(table.step_bpm, -1), False)),
            ("Faster", Command(Shelf.FASTER, "BPM", partial(table.step_bpm, 1), False)),
            ("Half", Command(Shelf.HALVE, "Halve, double", partial(table.scale_bpm, 0.5), False)),
            ("Double", Command(Shelf.DOUBLE, "Halve, double", partial(table.scale_bpm, 2), False)),
            ("Earlier", Command(Shelf.EARLIER, "Nudge the beat", partial(table.nudge, -_NUDGE_MS), False)),
            ("Later", Command(Shelf.LATER, "Nudge the beat", partial(table.nudge, _NUDGE_MS), False)),
        ]

    def enter(self) -> None:
        self.library.wanted = True
        self._bests = self.profile.crypt.bests()
        self._move_door(0)

    def leave(self) -> None:
        self.turntable.keep()
        self.turntable.stop()
        if self.turntable.job:
            self.turntable.take_off()

    def on_key(self, key: Key) -> None:
        if self._is_searching and self.search.on_key(key):
            self.stock.search(self.search.shown)
        elif not self._is_searching and key.down and key.asks_for(Shelf.TAP):
            self.turntable.tap(key.wall_s)
        else:
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        self.search.on_text(text if self.search.text else text.lstrip("/ "), composing)
        self.stock.search(self.search.shown)

    def on_wheel(self, steps: int, at: Point) -> None:
        self.stock.chosen = max(0, min(self.stock.chosen - steps, len(self.stock) - 1))

    def on_drop(self, paths: list[Path]) -> None:
        if any(suffix_of(path) in CONVERTED_SUFFIXES for path in paths):
            self.app.warn("Add other games' charts in Free play. Their songs then stand on the shelf.")
        else:
            code_page = self.preferences.code_page
            run_job(self.app, "Reading", lambda _: dropped_sleeve(paths, code_page), self._add, self._refuse)

    def on_stall(self) -> None:
        self.turntable.stop()

    def update(self, wall_s: float) -> None:
        if song := self._asked_song:
            self._asked_song = None
            self.on_drop([song])
            return
        self.stock.update()
        sleeve = self.stock.sleeve
        self.turntable.put_on(sleeve.sides[self._side_number] if sleeve else None)
        self.turntable.update(wall_s)
        if not self.animating and wall_s >= self._redraw_at_s:
            self._redraw_at_s = wall_s + _STILL_FRAME_S
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(dim=0.6)
        widgets.header(canvas, "The crypt")
        status = counted(len(self.stock), "record") if self.stock.is_complete else "Looking for songs…"
        canvas.text(status, 500, 43, 14, theme.MUTED, align="right")
        self.search.draw(canvas, (40, 84, 460, 38), self._is_searching, self._begin_search)
        self._painter.draw_rows(canvas, self._choose_row)
        if sleeve := self.stock.sleeve:
            self._painter.draw_card(canvas, sleeve, self._side_number, Options.of(self.preferences.settings))
            self._painter.draw_tuning(canvas, self._tap, self._tuning)
            if len(sleeve.sides) > 1:
                for left, arrow, step in ((1140, "←", -1), (1182, "→", 1)):
                    widgets.button(canvas, (left, 108, 34, 28), "", partial(self._move_side, step))
                    widgets.arrow(canvas, arrow, left + 17, 122, 10, theme.WHITE)
        self._draw_doors(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _draw_doors(self, canvas: Canvas) -> None:
        doors = self.doors
        step = 728 / len(doors)
        for number, door in enumerate(doors):
            box, x = (524 + number * step, 524, step - 12, 136), 518 + (number + 0.5) * step
            is_hovered = canvas.hotspot(box, partial(self._open_door, number))
            if is_lit := number == self.door:
                canvas.gradient(box, (theme.GOLD, theme.ORANGE), 14)
            else:
                canvas.panel(box, theme.HOVER if is_hovered else theme.PANEL, 14, theme.EDGE)
            color, about_color = (theme.INK, theme.INK) if is_lit else (theme.WHITE, theme.MUTED)
            canvas.text(door.label, x, 578, step / 8, color, "BoldItalic", "center", width=step - 16)
            canvas.text(door.about, x, 612, 15, about_color, align="center", width=step - 24)

    def _choose_row(self, row: int) -> None:
        self.stock.chosen = min(row, max(0, len(self.stock) - 1))
        self._end_search()

    def _move_door(self, step: int) -> None:
        self.door = (self.door + step) % len(self.doors)

    def _open_door(self, number: int) -> None:
        self._end_search()
        self.door = number % len(self.doors)
        self.doors[self.door].run()

    def _move_side(self, step: int) -> None:
        if sleeve := self.stock.sleeve:
            self._side = (sleeve.label, self._side_number + step)

    def _begin_search(self) -> None:
        self._is_searching = True
        self.search.select_all()

    def _end_search(self) -> None:
        self._is_searching = False

    def _clear_search(self) -> None:
        self.search.clear()
        self.stock.search("")
        self._end_search()

    def _pick(self) -> None:
        suffixes = (*AUDIO_SUFFIXES, *PLAYLIST_SUFFIXES)
        title = "Choose a song, a playlist or a folder"
        self.app.push(Picker(self.app, title, lambda path: self.on_drop([path]), suffixes, folders=True))

    def _add(self, sleeve: Sleeve) -> None:
        self._clear_search()
        self.stock.add(sleeve)
        self.turntable.take_off()  # the file may have changed
        self.door = 0

    def _refuse(self, error: Take0Error) -> None:
        self.app.warn(error.brief)

    def _calibrate(self) -> None:
        self.app.push(self.go.calibration_screen())

    def _show_bests(self) -> None:
        self.app.push(BestsScreen(self.app, self._bests, self._starter.watch))

    def _show_boards(self) -> None:
        self.app.push(self.go.crypt_board_screen(daily_seed(self.now().date()), self._start))

    def _start(self, seed: int | None, ghost: CryptGhost | None = None) -> None:
        table, sleeve = self.turntable, self.stock.sleeve
        if sleeve is None:
            self.app.warn("Choose some music first.")
            return
        if len(sleeve.sides) == 1 and table.side == sleeve.sides[0] and table.pressing and not table.grid:
            self.app.warn("Tap its tempo first: press T on eight beats.")
            return
        sleeve = sleeve._replace(first_side=self._side_number)
        start = partial(self._leave_for, partial(self._starter.start, sleeve, seed, ghost))
        if left := self.profile.crypt.left_run():
            resume = partial(self._resume, left)
            choices = [Choice("Start a new run", start), Choice("Resume that run", resume)]
            message = f"You left a run on floor {left.floor}. A new run takes its place."
            self.app.push(Dialog(self.app, "Start again?", message, choices))
        else:
            start()

    def _leave_for(self, run: Callable[[], object]) -> None:
        self.turntable.take_off()  # it stores the tempo, and reads it again after a run that may have changed it
        run()

    def _resume(self, left: StoredCrawl) -> None:
        self._leave_for(partial(self._starter.resume, left))
