"""The best runs through the crypt, any of which can be watched."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from take0.crypt.reports import daily_seed
from take0.screens.crypt.shelf.sleeves import title_in
from take0.screens.pieces import draw_option
from take0.store.profile.crypt import StoredCrawl
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen

_ROWS = 10
_COLUMNS = {"Score": 130, "Floor": 300, "Music": 400, "Crypt": 810, "Played": 1040}


class BestsScreen(Screen):
    def __init__(self, app: App, bests: list[StoredCrawl], watch: Callable[[StoredCrawl], object]) -> None:
        self.app = app
        self.bests = bests
        self.chosen = self._first = 0
        self._watch = watch

    def commands(self) -> list[Command]:
        back = Command(Menu.BACK, "Back", self.app.pop)
        if not self.bests:
            return [back]
        return [
            Command(Menu.UP, "Run", partial(self._move, -1)),
            Command(Menu.DOWN, "Run", partial(self._move, 1)),
            Command(Menu.PAGE_UP, "Page", partial(self._move, -_ROWS), hint=False),
            Command(Menu.PAGE_DOWN, "Page", partial(self._move, _ROWS), hint=False),
            Command(Menu.CONFIRM, "Watch", lambda: self._choose(self.chosen)),
            back,
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        widgets.header(canvas, "Best runs in the crypt")
        if self.bests:
            for name, x in _COLUMNS.items():
                widgets.caption(canvas, name, x, 98)
        else:
            canvas.text("No runs yet", 640, 310, 34, face="BoldItalic", align="center")
            canvas.text(
                "Your best runs are kept here, to watch again.", 640, 356, 18, theme.MUTED, align="center"
            )
        self._first = widgets.first_row(self._first, self.chosen, _ROWS)
        for row in range(self._first, min(len(self.bests), self._first + _ROWS)):
            self._draw_run(canvas, row, 116 + 55 * (row - self._first))
        widgets.hint_bar(canvas, self.commands())

    def _draw_run(self, canvas: Canvas, row: int, top: float) -> None:
        run, y = self.bests[row], top + 25
        draw_option(canvas, (40, top, 1200, 50), row == self.chosen, partial(self._choose, row))
        canvas.text(str(row + 1), 84, y, 20, theme.GOLD if row < 3 else theme.FAINT, "BoldItalic", "center")
        canvas.text(f"{run.score:,}", _COLUMNS["Score"], y, 26, theme.GOLD, "BoldItalic", width=160)
        canvas.text(str(run.floor), _COLUMNS["Floor"], y, 22, face="Bold")
        canvas.text(title_in(run.music), _COLUMNS["Music"], y, 18, width=390)
        width = canvas.text(f"Seed {run.seed}", _COLUMNS["Crypt"], y, 16, theme.MUTED, width=220)
        if played := _date_of(run):
            canvas.text(f"{played:%Y-%m-%d %H:%M}", _COLUMNS["Played"], y, 16, theme.MUTED)
            if run.seed == daily_seed(played.astimezone(UTC).date()):
                widgets.chip(canvas, "DAILY", _COLUMNS["Crypt"] + width + 10, y, theme.VIOLET)

    def _move(self, step: int) -> None:
        self.chosen = max(0, min(self.chosen + step, len(self.bests) - 1))

    def _choose(self, row: int) -> None:
        self.chosen = row
        self._watch(self.bests[row])


def _date_of(run: StoredCrawl) -> datetime | None:
    """In the player's time zone."""
    try:
        return datetime.fromisoformat(run.played_at).astimezone()
    except (ValueError, OverflowError, OSError):
        return None
