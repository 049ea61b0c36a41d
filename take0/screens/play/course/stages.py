"""A course under way: the card before each stage, and the stage itself."""

from dataclasses import dataclass, replace

from take0.modes.course import Course
from take0.rules.ruleset import MAX_HP
from take0.screens.covers import Covers
from take0.screens.navigator import Navigator
from take0.screens.play.course.summary import SummaryScreen, draw_heading
from take0.store.profile import Profile
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ways.stage import StagePlay
from take0.ways.way import Audience

_CARD_S = 2.5  # when nobody may be there to press a key


@dataclass(eq=False)
class StagesScreen(Screen):
    """The card before each stage of a course. It starts the stage, and at the end shows the summary."""

    app: App
    preferences: Preferences
    profile: Profile
    go: Navigator
    course: Course
    auto: bool
    audience: Audience

    def __post_init__(self) -> None:
        self._covers = Covers(self.app)
        self._best_before = self.profile.course_bests.get(self.course.key)
        self._started: int | None = None  # the number of the stage that was last started
        self._shown_s = 0.0

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CONFIRM, "Play", self._play),
            Command(Menu.BACK, "End the course", self._ask_to_end),
        ]

    def enter(self) -> None:
        self._shown_s = self.app.now()

    def update(self, wall_s: float) -> None:
        unattended = self.auto or self.audience.ends_program
        failed_to_load = self._started == len(self.course.results)
        if self.course.upcoming is None or (unattended and failed_to_load):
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
        room = 700 - widgets.chip_width(canvas, details, 15)
        width = canvas.text(entry.title, 392, 304, 44, face="BoldItalic", width=room)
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

    def _draw_path(self, canvas: Canvas) -> None:
        done = len(self.course.results)
        step = 1004 / len(self.course.stages)
        canvas.text(self.course.stage_label.upper(), 140, 146, 26, theme.CYAN, "BoldItalic")
        for number in range(len(self.course.stages)):
            color = theme.GOLD if number < done else theme.CYAN if number == done else theme.HOVER
            canvas.panel((140 + step * number, 178, step - 4, 8), color, 3)

    def _play(self) -> None:
        if (stage := self.course.upcoming) is None:
            return
        self._started = len(self.course.results)
        way = StagePlay(
            course=self.course,
            curse=stage.curse,
            path=stage.entry.path,
            song=stage.entry.song_path,
            art=stage.entry.art_path,
            conditions=stage.conditions(self.course.hp).under(self.course.ruleset),
            auto=self.auto,
        )
        self.go.play(way)

    def _ask_to_end(self) -> None:
        if self.course.results:
            choices = [Choice("Keep going", action=Menu.BACK), Choice("End the course", self._end)]
            self.app.push(Dialog(self.app, "End the course?", "It can't be taken up again later.", choices))
        else:
            self.app.pop()

    def _end(self) -> None:
        if self.audience.ends_program:
            self.audience.hear_course(self.course)
            self.app.quit()
            return
        best = self.profile.course_bests.get(self.course.key)
        is_best = best != self._best_before and best == self.course.outcome
        self.app.replace(SummaryScreen(self.app, self.preferences, self.course, is_best, self._again))

    def _again(self) -> None:
        self.app.replace(replace(self, course=replace(self.course, results=[])))
