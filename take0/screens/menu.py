"""The main menu."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from take0.chart.entries import ChartEntry
from take0.modes.chapters import TUTORIAL_KEY
from take0.modes.events import Event, countdown_text, turn_at, utc_now
from take0.rules.run import Run
from take0.screens.context import Context
from take0.screens.covers import Covers
from take0.screens.play.chapters.screen import ChaptersScreen
from take0.screens.play.course.setup import CourseScreen
from take0.screens.play.launch import Request, launch
from take0.screens.rewards import RewardsScreen
from take0.screens.select.screen import SelectScreen
from take0.screens.settings.screen import SettingsScreen
from take0.store.library.catalog import read_entry
from take0.store.library.locate import Locator
from take0.ui import theme, widgets
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render import art
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.theme import Color


class _Item(NamedTuple):
    label: str
    about: str
    run: Callable[[], object]


def play_event(context: Context, event: Event, request: Request) -> None:
    def assess(run: Run) -> list[tuple[str, Color]]:
        if not request.auto and context.scores.keep_event_if_best(event, run.judge.score):
            return [("EVENT BEST", theme.GOLD)]
        return (
            [(f"EVENT BEST {best:,}", theme.MUTED)]
            if (best := context.scores.event_bests.get(event.id))
            else []
        )

    launch(
        context,
        replace(request, path=event.chart, conditions=event.conditions, labels=(event.name,), assess=assess),
    )


class MenuScreen(Screen):
    def __init__(self, context: Context, select: SelectScreen, now: Callable[[], datetime] = utc_now) -> None:
        self.context = context
        self.app = context.app
        self.select = select
        self.focus = 0
        self.turn, self.countdown = turn_at(now()), ""
        self._now = now
        self._covers = Covers(self.app)
        self._entries: dict[Path, ChartEntry] = {}

    @property
    def items(self) -> tuple[_Item, ...]:
        context, app, select = self.context, self.app, self.select
        taught = TUTORIAL_KEY in context.scores.cleared
        chapters = "Stages with goals, from easy to hard" if taught else "New here? Start with the tutorial"
        return (
            _Item("Free play", "Any song, or drop one of your own", partial(app.push, select)),
            _Item("Chapters", chapters, lambda: app.push(ChaptersScreen(context))),
            _Item("Course Challenge", "Cursed stages on one HP bar", lambda: app.push(CourseScreen(context))),
            _Item("Event", "A new challenge every two weeks", self._play_event),
            _Item("Rewards", "Spend points on skins and effects", lambda: app.push(RewardsScreen(context))),
            _Item("Settings", "Keys, speed, offset and backup", lambda: app.push(SettingsScreen(context))),
        )

    def commands(self) -> list[Command]:
        return [
            Command(Menu.UP, "Move", partial(self._move, -1)),
            Command(Menu.DOWN, "Move", partial(self._move, 1)),
            Command(Menu.CONFIRM, "Choose", lambda: self.items[self.focus].run()),
            self.app.help,
            Command(Menu.BACK, "Quit", self.app.pop),
        ]

    def enter(self) -> None:
        self.context.library.resume()

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def on_drop(self, paths: list[Path]) -> None:
        self.app.push(self.select)
        self.select.on_drop(paths)

    def update(self, wall_s: float) -> None:
        self.select.intake.keep_scanned()
        turn = turn_at(now := self._now())
        if (countdown := countdown_text(turn.ends - now)) != self.countdown or turn != self.turn:
            self.turn, self.countdown = turn, countdown
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(dim=0.5)
        widgets.logo(canvas, 96, 108, 104)
        for index, item in enumerate(self.items):
            box, chosen = (96, 196 + 76 * index, 560, 66), index == self.focus
            hovered = canvas.hotspot(box, partial(self._choose, index))
            if chosen:
                canvas.gradient(box, (theme.CYAN, (120, 176, 255)), 12, horizontal=True)
            else:
                canvas.panel(box, theme.HOVER if hovered else theme.PANEL, 12, theme.EDGE)
            canvas.text(item.label, 120, box[1] + 33, 28, theme.INK if chosen else theme.WHITE, "BoldItalic")
            canvas.text(item.about, 634, box[1] + 34, 16, theme.INK if chosen else theme.MUTED, align="right")
        self._draw_event(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _draw_event(self, canvas: Canvas) -> None:
        event, box = self.turn.event, (776, 64, 408, 578)
        if event.chart not in self._entries:
            self._entries[event.chart] = read_entry(event.chart, Locator())
        entry = self._entries[event.chart]
        lit = canvas.hotspot(box, self._play_event) or self.items[self.focus].run == self._play_event
        canvas.panel(box, theme.PANEL, 18, theme.CYAN if lit else theme.EDGE)
        widgets.caption(canvas, "Event", 800, 94, theme.PINK)
        canvas.text(f"Ends in {self.countdown}", 1160, 94, 16, theme.WHITE, align="right")
        if cover := self._covers.get(entry, art.COVER_PX)[0]:
            canvas.picture(cover, (800, 116, 360, 360), 12)
        canvas.text(event.name, 800, 506, 32, face="BoldItalic", width=360)
        canvas.text(event.about, 800, 538, 17, theme.MUTED, width=360)
        x = 800.0
        for label in (f"{entry.keys}K {entry.difficulty_name}", *event.conditions.labels):
            x += widgets.chip(canvas, label.upper(), x, 572, theme.GOLD) + 6
        best = self.context.scores.event_bests.get(event.id)
        canvas.text(
            f"Best {best:,}" if best else "No score yet",
            1160,
            572,
            17,
            theme.CYAN if best else theme.FAINT,
            "Bold",
            "right",
        )
        canvas.fill((800, 596, 360, 1), theme.EDGE)
        canvas.text(f"Next: {self.turn.following.name}", 800, 618, 16, theme.MUTED)

    def _move(self, step: int) -> None:
        self.focus = (self.focus + step) % len(self.items)

    def _choose(self, index: int) -> None:
        self.focus = index
        self.items[index].run()

    def _play_event(self) -> None:
        play_event(self.context, self.turn.event, Request())
