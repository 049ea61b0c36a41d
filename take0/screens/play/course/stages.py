"""A course under way: the card before each stage, and the stage itself."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from take0.modes.course import Course, CourseStage
from take0.modes.curses import Curse
from take0.playfield.view import View
from take0.rules import Result
from take0.rules.judge import Judge
from take0.rules.ruleset import MAX_HP
from take0.screens.context import Context
from take0.screens.covers import Covers
from take0.screens.play.course.summary import SummaryScreen, draw_heading
from take0.screens.play.launch import Request, launch
from take0.ui import theme, widgets
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice, Dialog

_CARD_S = 2.5  # when nobody may be there to press a key


def cursed_view(view: View, curse: Curse, judge: Judge) -> View:
    return replace(
        view,
        speed=view.speed * curse.speed_factor_at(judge.time_ms),
        lane_cover=max(view.lane_cover, curse.cover_at(judge.combo)),
        upward=view.upward != curse.flips,
    )


class StagesScreen(Screen):
    def __init__(
        self, context: Context, course: Course, auto: bool, on_end: Callable[[Course], object] | None
    ) -> None:
        self.context = context
        self.app = context.app
        self.course = course
        self._auto = auto
        self._on_end = on_end
        self._covers = Covers(self.app)
        self._judge: Judge | None = None  # of a stage that was shown and has no result yet
        self._launched = False
        self._is_best = False
        self._shown_s = 0.0

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CONFIRM, "Play", self._play),
            Command(Menu.BACK, "End the course", self._ask_to_end),
        ]

    def enter(self) -> None:
        self._shown_s = self.app.now()
        self.context.library.pause()
        if self._judge is not None:  # the player gave up
            self._add(replace(self._judge.result(), hp=0))

    def update(self, wall_s: float) -> None:
        unattended = self._auto or self._on_end is not None
        if self.course.upcoming is None or (unattended and self._launched):  # the latter failed to load
            self._end()
        elif unattended and wall_s - self._shown_s > _CARD_S:
            self._play()

    def draw(self, canvas: Canvas) -> None:
        course = self.course
        stage = course.upcoming or course.stages[len(course.results) - 1]
        entry, curse = stage.entry, stage.curse
        cover = self._covers.get(entry, 400)[0]
        canvas.backdrop(cover)
        draw_heading(canvas, course)
        if course.upcoming is None:
            return
        self._draw_path(canvas)
        canvas.panel((140, 216, 1000, 240), theme.PANEL, 16, theme.VIOLET if curse else theme.EDGE)
        if cover:
            canvas.picture(cover, (160, 236, 200, 200), 10)
        details = f"{entry.keys}K {entry.difficulty_name}".strip().upper()[:24]
        width = canvas.text(
            entry.title, 392, 304, 44, face="BoldItalic", width=700 - widgets.chip_width(canvas, details, 15)
        )
        widgets.chip(canvas, details, 410 + width, 306, theme.CYAN, 15)
        name, color = (curse.name, theme.VIOLET) if curse else ("No curse", theme.GREEN)
        width = canvas.text(name, 392, 372, 28, color, "BoldItalic")
        about = curse.about if curse else "Your HP carries over to the next stage."
        canvas.text(about, 410 + width, 374, 22, width=700 - width)
        widgets.caption(canvas, f"HP  {course.hp} / {MAX_HP}", 144, 500)
        widgets.meter(canvas, (144, 522, 420, 14), course.hp / MAX_HP, (theme.RED, theme.GOLD, theme.GREEN))
        widgets.caption(canvas, "Score so far", 620, 500)
        canvas.text(f"{course.score:,}", 620, 529, 28, face="BoldItalic")
        widgets.button(canvas, (900, 488, 240, 56), "PLAY", self._play, True, Menu.CONFIRM)
        widgets.hint_bar(canvas, self.commands())

    @property
    def _stage_text(self) -> str:
        return f"Stage {len(self.course.results) + 1} of {len(self.course.stages)}"

    def _draw_path(self, canvas: Canvas) -> None:
        done, step = len(self.course.results), 1004 / len(self.course.stages)
        canvas.text(self._stage_text.upper(), 140, 146, 26, theme.CYAN, "BoldItalic")
        for number in range(len(self.course.stages)):
            color = theme.GOLD if number < done else theme.CYAN if number == done else theme.HOVER
            canvas.panel((140 + step * number, 178, step - 4, 8), color, 3)

    def _play(self) -> None:
        if (stage := self.course.upcoming) is None:
            return
        self._launched = True
        # A mod brings its own label.
        name = [stage.curse.name] if stage.curse and not stage.curse.mods else []
        request = Request(
            path=stage.entry.path,
            song=stage.entry.song_path,
            art=stage.entry.art_path,
            auto=self._auto,
            conditions=stage.conditions(self.course.hp),
            restyle=partial(self._restyle, stage),
            labels=(self._stage_text, *name),
            report=lambda run: self._add(run.judge.result()),
            then=lambda run: self.app.redraw(),
        )
        launch(self.context, request)

    def _restyle(self, stage: CourseStage, view: View, judge: Judge) -> View:
        if self._launched:
            self._judge = judge
        return cursed_view(view, stage.curse, judge) if stage.curse else view

    def _add(self, result: Result) -> None:
        """The best is kept after each stage, so that closing the window loses nothing."""
        self._judge, self._launched = None, False
        self.course.results.append(result)
        if not self._auto:
            self._is_best |= self.context.scores.keep_course_if_best(self.course)

    def _ask_to_end(self) -> None:
        if self.course.results:
            choices = [Choice("Keep going", action=Menu.BACK), Choice("End the course", self._end)]
            self.app.push(Dialog(self.app, "End the course?", "It can't be taken up again later.", choices))
        else:
            self.app.pop()

    def _end(self) -> None:
        if self._on_end:
            self.app.pop()
            self._on_end(self.course)
        else:
            self.app.replace(SummaryScreen(self.context, self.course, self._is_best, self._again))

    def _again(self) -> None:
        self.app.replace(StagesScreen(self.context, replace(self.course, results=[]), self._auto, None))
