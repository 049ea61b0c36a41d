"""The editor's list of problems, which leads to each."""

from collections import Counter
from functools import partial

from take0.charting.problems import Problem, problems_of
from take0.editing.places import time_text
from take0.screens.make.editor.cursor import Cursor
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Charts, Menu, Problems
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen

_ROWS, _ROW_HEIGHT = 10, 42
_LEFT, _WIDTH = 200, 880


def problem_commands(app: App, cursor: Cursor) -> list[Command]:
    def open_list() -> None:
        if problems := _find(app, cursor):
            app.push(ProblemList(app, cursor, problems))

    def go_to_next() -> None:
        problems = _find(app, cursor)
        placed = [problem for problem in problems if problem.notes] or problems
        if placed:
            _go_to(app, cursor, next((each for each in placed if each.time_ms > cursor.time_ms), placed[0]))

    return [
        Command(Problems.LIST, "Problems", open_list),
        Command(Problems.NEXT, "Next problem", go_to_next, hint=False),
    ]


def _find(app: App, cursor: Cursor) -> list[Problem]:
    work = cursor.work
    others = [other.chart for other in work.in_set if other is not work]
    audio_ms = work.song.length_ms if work.song and not work.mix else None
    if not (problems := problems_of(work.chart, audio_ms, others, cursor.per_beat)):
        app.toasts.show("No problems found.")
    return problems


def _go_to(app: App, cursor: Cursor, problem: Problem) -> None:
    if problem.notes:
        cursor.stop()
        cursor.go_to(problem.time_ms)
        cursor.select(problem.notes)
        app.toasts.show(f"{problem.kind}. {problem.detail}.")
    else:
        app.toasts.show(f"{problem.detail}. {Charts.NEW} adds a difficulty.")


class ProblemList(Screen):
    overlay = True

    def __init__(self, app: App, cursor: Cursor, problems: list[Problem]) -> None:
        self.app = app
        self.problems = problems
        self.index = self._first = 0
        self._cursor = cursor
        self._counts = Counter(problem.kind for problem in problems)

    def commands(self) -> list[Command]:
        count = len(self.problems)
        moves = {Menu.PAGE_UP: -_ROWS, Menu.PAGE_DOWN: _ROWS, Menu.FIRST: -count, Menu.LAST: count}
        return [
            Command(Menu.UP, "Problem", partial(self._move, -1)),
            Command(Menu.DOWN, "Problem", partial(self._move, 1)),
            *(Command(action, "Jump", partial(self._move, by), hint=False) for action, by in moves.items()),
            Command(Menu.SWITCH, "Next kind", self._next_kind),
            Command(Menu.CONFIRM, "Go there", lambda: self._choose(self.index)),
            Command(Menu.BACK, "Close", self.app.pop),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def draw(self, canvas: Canvas) -> None:
        count, right = len(self.problems), _LEFT + _WIDTH - 36
        height = 136 + _ROW_HEIGHT * min(_ROWS, count)
        top = (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((_LEFT, top, _WIDTH, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text("Problems", _LEFT + 36, top + 46, 32, theme.ORANGE, "BoldItalic")
        canvas.text(f"{self.index + 1:,} of {count:,}", right, top + 48, 17, theme.MUTED, align="right")
        summary = "  ·  ".join(f"{kind}: {number:,}" for kind, number in self._counts.items())
        canvas.text(summary, _LEFT + 36, top + 84, 16, theme.MUTED, width=_WIDTH - 72)
        self._first = widgets.first_row(self._first, self.index, _ROWS)
        for index, problem in enumerate(self.problems[self._first : self._first + _ROWS], self._first):
            y = top + 112 + _ROW_HEIGHT * (index - self._first)
            box, chosen = (_LEFT + 20, y, _WIDTH - 40, _ROW_HEIGHT - 4), index == self.index
            if canvas.hotspot(box, partial(self._choose, index)) or chosen:
                canvas.panel(box, theme.RAISED, 8, theme.CYAN if chosen else None)
            place = time_text(problem.time_ms) if problem.notes else "Set"
            canvas.text(place, _LEFT + 36, y + 19, 17, theme.GOLD, "Bold", width=104)
            canvas.text(problem.kind, _LEFT + 150, y + 19, 17, face="Bold", width=170)
            canvas.text(problem.detail, _LEFT + 330, y + 19, 16, theme.MUTED, width=_WIDTH - 366)
        widgets.hint_bar(canvas, self.commands())

    def _move(self, steps: int) -> None:
        self.index = max(0, min(len(self.problems) - 1, self.index + steps))

    def _next_kind(self) -> None:
        kinds = list(self._counts)
        kind = kinds[(kinds.index(self.problems[self.index].kind) + 1) % len(kinds)]
        self.index = next(index for index, problem in enumerate(self.problems) if problem.kind == kind)

    def _choose(self, index: int) -> None:
        self.app.pop()
        _go_to(self.app, self._cursor, self.problems[index])
