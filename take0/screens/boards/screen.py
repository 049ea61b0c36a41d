"""The screen that lists a whole score board."""

from collections.abc import Callable
from functools import partial

from take0.online.address import short
from take0.online.answers import Entry, Page
from take0.online.boards import Boards
from take0.online.viewing import PAGE_ROWS, Fetched, State
from take0.screens.boards.fetching import FetchingScreen
from take0.screens.boards.subjects import AnyReplay, Subject
from take0.screens.pieces import CHOSEN_FILL, counted, cycled
from take0.screens.standings import OWN_FILL, ROW_FILL, draw_podium, is_own, place_color, why_empty
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, OnBoard, Select
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen

ROWS = 10
_TOP, _ROW_HEIGHT = 166, 44
_NAME_X, _SCORE_X, _RIGHT = 136, 450, 1220
_FOOT_Y = 640


class BoardScreen(Screen):
    """Only the pages of the board that are in sight are fetched. `chosen` counts entries from 0."""

    def __init__(self, app: App, boards: Boards, subject: Subject, tab: str = "") -> None:
        self.app = app
        self.boards = boards
        self.subject = subject
        self.tab = tab or next(iter(subject.tabs))
        self.chosen = self._first = 0

    @property
    def page(self) -> Fetched[Page]:
        """The first page, which also has the board's size and the player's place."""
        return self._page_of(0)

    def commands(self) -> list[Command]:
        page, commands = self.page.value, []
        if page and page.total:
            commands += [
                Command(Menu.UP, "Entry", partial(self._move, -1)),
                Command(Menu.DOWN, "Entry", partial(self._move, 1)),
                Command(Menu.PAGE_UP, "Page", partial(self._turn, -ROWS), page.total > ROWS),
                Command(Menu.PAGE_DOWN, "Page", partial(self._turn, ROWS), page.total > ROWS),
                Command(Menu.FIRST, "First, last", partial(self._move, -page.total), hint=False),
                Command(Menu.LAST, "First, last", partial(self._move, page.total), hint=False),
                *self._uses,
            ]
        if page and page.own:
            commands.append(Command(OnBoard.OWN, "My place", partial(self._jump, page.own.place - 1)))
        if len(self.subject.tabs) > 1 and self.boards.is_named:
            other = cycled(list(self.subject.tabs), self.tab)
            commands.append(Command(OnBoard.SWITCH, other, partial(self._show, other)))
        if self.boards.needs_sign_in:
            commands.append(Command(Select.SETTINGS, "Settings", self._open_settings))
        return [*commands, self.app.help, Command(OnBoard.CLOSE, "Back", self.app.pop)]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def update(self, wall_s: float) -> None:
        """Asking keeps the board fresh, and tries it again if it was out of reach. It may have shrunk."""
        self._page_of(self.chosen)
        self._move(0)

    def draw(self, canvas: Canvas) -> None:
        subject, fetched = self.subject, self.page
        canvas.backdrop(subject.cover)
        widgets.header(canvas, "Score board")
        if account := self.boards.account:
            where = f"{account.name}  ·  {short(account.address)}"
            canvas.text(where, 1240, 43, 15, theme.MUTED, align="right", width=700)
        x: float = 40
        if subject.cover:
            canvas.picture(subject.cover, (x, 74, 54, 54), 8)
            x += 68
        x += canvas.text(subject.title, x, 100, 32, face="BoldItalic", width=640 - x) + 18
        canvas.text(subject.about, x, 104, 18, theme.MUTED, width=900 - x)
        if not self.boards.is_named:
            advice = "Friends or a club can run a score board. Sign in to theirs in Settings, and your runs"
            self._draw_notice(canvas, "No board yet", f"{advice} are ranked there, with ghosts to race.")
            widgets.button(
                canvas, (530, 490, 220, 44), "Settings", self._open_settings, True, Select.SETTINGS
            )
        elif remark := why_empty(fetched):
            self._draw_tabs(canvas)
            again = f"{fetched.problem}\nThe game tries again by itself." if fetched.problem else ""
            self._draw_notice(canvas, remark[0], again)
        elif fetched.value:
            self._draw_tabs(canvas)
            self._draw_entries(canvas, fetched.value)
            self._draw_foot(canvas, fetched.value)
        widgets.hint_bar(canvas, self.commands())

    @property
    def _uses(self) -> list[Command]:
        return [
            Command(OnBoard.RACE, "Race", partial(self._fetch, self.subject.race)),
            Command(OnBoard.WATCH, "Watch", partial(self._fetch, self.subject.watch)),
        ]

    def _page_of(self, index: int) -> Fetched[Page]:
        return self.boards.page(self.subject.tabs[self.tab].from_row(index - index % PAGE_ROWS))

    def _entry(self, index: int) -> Entry | None:
        page, row = self._page_of(index).value, index % PAGE_ROWS
        return page.scores[row] if page and row < len(page.scores) else None

    def _draw_tabs(self, canvas: Canvas) -> None:
        if len(self.subject.tabs) > 1:
            for column, label in enumerate(self.subject.tabs, -len(self.subject.tabs)):
                box = (1248 + 164 * column, 82, 156, 38)
                widgets.button(canvas, box, label, partial(self._show, label), label == self.tab)

    def _draw_notice(self, canvas: Canvas, title: str, advice: str) -> None:
        canvas.panel((40, 136, 1200, 520), edge=theme.EDGE, radius=16)
        y = 380 if advice else 450
        draw_podium(canvas, 640, y - 50)
        canvas.text(title, 640, y, 34, face="BoldItalic", align="center")
        canvas.paragraph(advice, (300, y + 34, 680, 110), 18, theme.MUTED, "center")

    def _draw_entries(self, canvas: Canvas, page: Page) -> None:
        for label, x in {"Player": _NAME_X, "Score": _SCORE_X, **self.subject.columns}.items():
            widgets.caption(canvas, label, x, _TOP - 16)
        widgets.caption(canvas, "Posted", _RIGHT - canvas.text_width("POSTED", 13, "Bold"), _TOP - 16)
        self._first = max(0, min(widgets.first_row(self._first, self.chosen, ROWS), page.total - ROWS))
        for index in range(self._first, min(page.total, self._first + ROWS)):
            self._draw_entry(canvas, page, index, _TOP + _ROW_HEIGHT * (index - self._first))
        for row in range(page.total, ROWS):
            canvas.panel((40, _TOP + _ROW_HEIGHT * row, 1200, _ROW_HEIGHT - 4), ROW_FILL, 10)
        if page.total > ROWS:
            height = _ROW_HEIGHT * ROWS - 4
            thumb = max(28, height * ROWS / page.total)
            top = _TOP + (height - thumb) * self._first / (page.total - ROWS)
            canvas.panel((1248, top, 4, thumb), theme.FAINT, 2)

    def _draw_entry(self, canvas: Canvas, page: Page, index: int, top: float) -> None:
        box, y = (40, top, 1200, _ROW_HEIGHT - 4), top + _ROW_HEIGHT / 2 - 2
        entry, is_chosen = self._entry(index), index == self.chosen
        click = self._uses[0].run if is_chosen else partial(self._move, index - self.chosen)
        is_lit = canvas.hotspot(box, click) or is_chosen
        canvas.panel(box, CHOSEN_FILL if is_lit else theme.PANEL, 10, theme.CYAN if is_chosen else None)
        if entry is None:
            canvas.text(f"{index + 1:,}", 86, y, 20, theme.FAINT, "BoldItalic", "center", width=80)
            canvas.panel((_NAME_X, y - 6, 180, 12), theme.RAISED, 6)
            return
        if is_own(entry, page):
            canvas.panel(box, OWN_FILL, 10)
        canvas.text(f"{entry.place:,}", 86, y, 20, place_color(entry.place), "BoldItalic", "center", width=80)
        color = theme.CYAN if is_own(entry, page) else theme.WHITE
        canvas.text(entry.name, _NAME_X, y, 20, color, "Bold", width=_SCORE_X - _NAME_X - 16)
        canvas.text(f"{entry.score:,}", _SCORE_X, y, 23, face="BoldItalic", width=140)
        self.subject.draw_figures(canvas, entry, y)
        canvas.text(f"{entry.posted_at:%Y-%m-%d}", _RIGHT, y, 15, theme.MUTED, align="right")

    def _draw_foot(self, canvas: Canvas, page: Page) -> None:
        for column, command in enumerate(self._uses):
            box = (1060 - 188 * column, _FOOT_Y - 22, 180, 42)
            widgets.button(canvas, box, command.label, command.run, column == 0, command.action)
        if page.own:
            text = f"You are #{page.own.place:,} of {page.total:,}"
        else:
            text = f"{counted(page.total, 'player')}. You have no score here yet."
        x = 40 + canvas.text(text, 40, _FOOT_Y, 20, theme.CYAN if page.own else theme.MUTED, "Bold") + 20
        if (fetched := self._page_of(self.chosen)).state is State.UNREACHABLE:
            canvas.text(fetched.problem, x, _FOOT_Y, 15, theme.ORANGE, width=856 - x)
        elif self.boards.needs_sign_in:
            canvas.text("You are signed out, so your runs wait.", x, _FOOT_Y, 15, theme.ORANGE, width=856 - x)

    def _move(self, steps: int) -> None:
        page = self.page.value
        self.chosen = max(0, min(self.chosen + steps, page.total - 1 if page else 0))

    def _turn(self, steps: int) -> None:
        self._first += steps
        self._move(steps)

    def _jump(self, index: int) -> None:
        self._first = index - ROWS // 2
        self._move(index - self.chosen)

    def _show(self, tab: str) -> None:
        self.tab, self.chosen = tab, 0

    def _open_settings(self) -> None:
        self.app.push(self.subject.go.settings_screen("Board"))

    def _fetch(self, use: Callable[[str, AnyReplay], object]) -> None:
        if entry := self._entry(self.chosen):
            download = self.boards.download(entry.run_id)
            self.app.push(FetchingScreen(self.app, download, partial(use, entry.name)))
