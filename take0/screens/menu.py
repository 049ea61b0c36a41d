"""The main menu."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from take0.modes.chapters import TUTORIAL_KEY
from take0.modes.events import countdown_text, turn_at, utc_now
from take0.online.boards import Boards
from take0.online.viewing import EVENT_BOARD
from take0.screens.covers import Covers
from take0.screens.navigator import Navigator
from take0.screens.standings import draw_standings
from take0.store.library.catalog import read_entry
from take0.store.library.locate import Locator
from take0.store.profile import Profile
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, OnBoard
from take0.ui.input.commands import Command
from take0.ui.render import art
from take0.ui.render.canvas import Canvas, Point
from take0.ui.render.picture import Picture
from take0.ui.screen import Screen
from take0.ways.event import EventPlay


class _Item(NamedTuple):
    label: str
    about: str
    run: Callable[[], object]


class MenuScreen(Screen):
    def __init__(
        self, app: App, profile: Profile, boards: Boards, go: Navigator, now: Callable[[], datetime] = utc_now
    ) -> None:
        self.app = app
        self.profile = profile
        self.boards = boards
        self.go = go
        self.focus = 0
        self.turn = turn_at(now())
        self.countdown = ""
        self._now = now
        self._covers = Covers(self.app)
        self._entry_of = cache(lambda path: read_entry(path, Locator()))

    @property
    def items(self) -> tuple[_Item, ...]:
        app, go = self.app, self.go
        taught = TUTORIAL_KEY in self.profile.cleared
        chapters = "Missions with goals, from easy to hard" if taught else "New here? Start with the tutorial"
        return (
            _Item("Free play", "Any song, or drop one of your own", lambda: app.push(go.select_screen())),
            _Item("Chapters", chapters, lambda: app.push(go.chapters_screen())),
            _Item("Course Challenge", "Cursed stages on one HP bar", lambda: app.push(go.course_screen())),
            _Item("Event", "A new challenge every two weeks", self._play_event),
            _Item("The crypt", "A dungeon crawl, one step a beat", go.open_shelf),
            _Item("Profile", "Your ratings, and what to play next", lambda: app.push(go.profile_screen())),
            _Item("Rewards", "Spend points on skins and effects", lambda: app.push(go.rewards_screen())),
            _Item("Settings", "Keys, speed, offset and backup", lambda: app.push(go.settings_screen())),
        )

    def commands(self) -> list[Command]:
        return [
            Command(Menu.UP, "Move", partial(self._move, -1)),
            Command(Menu.DOWN, "Move", partial(self._move, 1)),
            Command(Menu.CONFIRM, "Choose", lambda: self.items[self.focus].run()),
            Command(OnBoard.OPEN, "Event board", self._open_board, self.boards.is_named),
            self.app.help,
            Command(Menu.BACK, "Quit", self.app.pop),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def on_drop(self, paths: list[Path]) -> None:
        self.app.push(self.go.select_screen())
        self.app.top.on_drop(paths)

    def update(self, wall_s: float) -> None:
        turn = turn_at(now := self._now())
        if (countdown := countdown_text(turn.ends - now)) != self.countdown or turn != self.turn:
            self.turn, self.countdown = turn, countdown
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(dim=0.5)
        widgets.logo(canvas, 96, 108, 104)
        for index, item in enumerate(self.items):
            box = (96, 178 + 58.75 * index, 560, 53)
            chosen = index == self.focus
            hovered = canvas.hotspot(box, partial(self._choose, index))
            if chosen:
                canvas.gradient(box, (theme.CYAN, (120, 176, 255)), 12, horizontal=True)
            else:
                canvas.panel(box, theme.HOVER if hovered else theme.PANEL, 12, theme.EDGE)
            canvas.text(item.label, 120, box[1] + 26, 27, theme.INK if chosen else theme.WHITE, "BoldItalic")
            canvas.text(item.about, 634, box[1] + 27, 16, theme.INK if chosen else theme.MUTED, align="right")
        self._draw_event(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _draw_event(self, canvas: Canvas) -> None:
        event = self.turn.event
        entry = self._entry_of(event.chart)
        box = (776, 64, 408, 578)
        lit = canvas.hotspot(box, self._play_event) or self.items[self.focus].run == self._play_event
        canvas.panel(box, theme.PANEL, 18, theme.CYAN if lit else theme.EDGE)
        widgets.caption(canvas, "Event", 800, 94, theme.PINK)
        canvas.text(f"Ends in {self.countdown}", 1160, 94, 16, theme.WHITE, align="right")
        if cover := self._event_cover():
            canvas.picture(cover, (800, 116, 360, 360), 12)
        if self.boards.is_named:
            self._draw_board(canvas)
        canvas.text(event.name, 800, 506, 32, face="BoldItalic", width=360)
        canvas.text(event.about, 800, 538, 17, theme.MUTED, width=360)
        x = 800.0
        for label in (f"{entry.keys}K {entry.difficulty_name}", *event.conditions.labels):
            x += widgets.chip(canvas, label.upper(), x, 572, theme.GOLD) + 6
        best = self.profile.event_bests.get(event.id)
        text, color = (f"Best {best:,}", theme.CYAN) if best else ("No score yet", theme.FAINT)
        canvas.text(text, 1160, 572, 17, color, "Bold", "right")
        canvas.fill((800, 596, 360, 1), theme.EDGE)
        canvas.text(f"Next: {self.turn.following.name}", 800, 618, 16, theme.MUTED)

    def _draw_board(self, canvas: Canvas) -> None:
        """Over the lower half of the cover. A board whose clock differs may be on another event."""
        fetched = self.boards.page(EVENT_BOARD)
        theirs = fetched.value.event if fetched.value else None
        caption = "Board" if theirs is None or theirs.id == self.turn.event.id else "Another event"
        canvas.panel((800, 312, 360, 164), theme.SOLID_PANEL, 12)
        draw_standings(canvas, (812, 324, 336, 142), caption, fetched, self._open_board)

    def _open_board(self) -> None:
        self.app.push(self.go.event_board_screen(self.turn.event, self._event_cover()))

    def _event_cover(self) -> Picture | None:
        return self._covers.get(self._entry_of(self.turn.event.chart), art.COVER_PX)[0]

    def _move(self, step: int) -> None:
        self.focus = (self.focus + step) % len(self.items)

    def _choose(self, index: int) -> None:
        self.focus = index
        self.items[index].run()

    def _play_event(self) -> None:
        self.go.play(EventPlay.of(self.turn.event))
