"""How a course went, stage by stage."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from take0.modes.course import Course
from take0.rules.ruleset import CLASSIC, MAX_HP
from take0.screens.grades import rank_color
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import InSong, Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen

_ROWS = 9


def draw_heading(canvas: Canvas, course: Course) -> None:
    widgets.header(canvas, "Course Challenge")
    text = f"{course.keys}K  ·  Intensity {course.intensity}  ·  Seed {course.seed}  ·  Code {course.code}"
    if course.ruleset != CLASSIC:
        text = f"{course.ruleset.title()}  ·  {text}"
    canvas.text(text, 1240, 43, 18, theme.MUTED, "Bold", "right", width=700)


@dataclass(eq=False)
class SummaryScreen(Screen):
    app: App
    preferences: Preferences
    course: Course
    is_best: bool
    again: Callable[[], object]

    def __post_init__(self) -> None:
        self._first = max(0, len(self.course.results) - _ROWS)

    def commands(self) -> list[Command]:
        scrolls = len(self.course.stages) > _ROWS
        return [
            Command(Menu.CLOSE, "Done", self.app.pop),
            Command(InSong.RETRY, "Same course again", self.again),
            Command(Menu.UP, "Scroll", partial(self._scroll, -1), scrolls),
            Command(Menu.DOWN, "Scroll", partial(self._scroll, 1), scrolls),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._scroll(-steps)

    def draw(self, canvas: Canvas) -> None:
        course = self.course
        canvas.backdrop()
        draw_heading(canvas, course)
        canvas.panel((40, 84, 320, 572), theme.PANEL, 16, theme.EDGE)
        title, color = ("CLEARED", theme.GOLD) if course.cleared else ("COURSE OVER", theme.RED)
        canvas.text(title, 200, 146, 37, color, "BoldItalic", "center", glow=color)
        figures = {
            "Stages cleared": f"{course.stages_cleared} of {len(course.stages)}",
            "Clear bonus": f"+{course.bonus:,}",
            "Total score": f"{course.score:,}",
        }
        for place, (label, figure) in enumerate(figures.items()):
            widgets.caption(canvas, label, 68, 224 + 82 * place)
            canvas.text(figure, 68, 256 + 82 * place, 34, face="BoldItalic")
        if self.is_best:
            widgets.chip(canvas, "NEW BEST", 68, 468, theme.GOLD, 15, solid=True)
        widgets.button(canvas, (64, 524, 272, 48), "Same course again", self.again, action=InSong.RETRY)
        widgets.button(canvas, (64, 584, 272, 48), "Done", self.app.pop, True, Menu.CONFIRM)
        canvas.panel((380, 84, 860, 572), theme.PANEL, 16, theme.EDGE)
        for label, x in (("Stage", 408), ("Curse", 750), ("HP left", 880), ("Score", 1030), ("Rank", 1164)):
            widgets.caption(canvas, label, x, 112)
        for index in range(self._first, min(len(course.stages), self._first + _ROWS)):
            self._draw_stage(canvas, index, 158 + 57 * (index - self._first))
        widgets.hint_bar(canvas, self.commands())

    def _draw_stage(self, canvas: Canvas, index: int, y: float) -> None:
        entry, curse = self.course.stages[index].entry, self.course.stages[index].curse
        played = index < len(self.course.results)
        canvas.panel((394, y - 26, 832, 52), theme.RAISED, 10)
        canvas.text(str(index + 1), 422, y, 22, theme.CYAN if played else theme.FAINT, "BoldItalic", "center")
        canvas.text(entry.title, 452, y - 9, 19, theme.WHITE if played else theme.FAINT, "Bold", width=284)
        canvas.text(f"{entry.keys}K {entry.difficulty_name}", 452, y + 13, 14, theme.MUTED, width=284)
        name, color = (curse.name, theme.VIOLET) if curse else ("None", theme.FAINT)
        canvas.text(name, 750, y, 17, color, "Bold")
        if not played:
            canvas.text("Not reached", 880, y, 16, theme.FAINT)
            return
        result = self.course.results[index]
        widgets.meter(canvas, (880, y - 4, 84, 8), result.hp / MAX_HP, (theme.RED, theme.GOLD, theme.GREEN))
        canvas.text(str(result.hp), 972, y, 16, theme.MUTED)
        note = "" if result.accuracy == result.accuracy_with_breaks else " with Breaks"
        canvas.text(f"{result.score:,}", 1030, y - 9, 19, face="Bold")
        canvas.text(f"{result.accuracy_with_breaks:.2f}%{note}", 1030, y + 13, 13, theme.MUTED)
        rank = result.rank(self.preferences.settings.rank_counts_breaks)
        canvas.text(rank, 1182, y, 26, rank_color(rank), "BoldItalic", "center")

    def _scroll(self, steps: int) -> None:
        self._first = max(0, min(len(self.course.stages) - _ROWS, self._first + steps))
