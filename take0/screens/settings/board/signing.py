"""The dialog that signs in to a board, or up."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from take0.files.errors import Take0Error
from take0.online.account import Account, open_session
from take0.online.address import exposes_password, plain_http_warning, short
from take0.online.client import BoardError, locate
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.jobs import Job
from take0.ui.widgets.textfield import TextField

T = TypeVar("T")

_LEFT, _WIDTH = 396, 488
_FIELD_PITCH = 74
_ADDRESS, _NAME, _PASSWORD, _REPEAT = range(4)
_LABELS = ("The board's address", "Your name", "Password", "Password again")
_SIGN_UP_ADVICE = "Everyone on the board sees your name. Choose a password that you use nowhere else."
_SIGN_IN_ADVICE = (
    "If you joined with Discord, your password is a one-time code from the board's account web page."
)


class SigningDialog(Screen):
    """It stays open, with all that was typed, until the board has said yes. `then` gets the account."""

    overlay = True

    def __init__(
        self, app: App, is_new: bool, last: Account | None, then: Callable[[Account], object]
    ) -> None:
        self.app = app
        self.is_new = is_new
        self.verb = "Sign up" if is_new else "Sign in"
        self.fields = [
            TextField(last.address if last else "", "scores.example.org"),
            TextField(last.name if last and not is_new else ""),
            TextField(placeholder="8 characters or more" if is_new else "", masked=True),
        ]
        if is_new:
            self.fields.append(TextField(masked=True))
        self.focus = self._first_empty() or 0
        self.problem = ""
        self.job: Job[Any] | None = None
        self._after_job: Callable[[Any], object] = then
        self._then = then

    @property
    def typing(self) -> bool:
        return self.job is None

    @property
    def animating(self) -> bool:
        return self.job is not None

    def commands(self) -> list[Command]:
        if self.job:
            return [Command(Menu.BACK, "Stop", self._stop)]
        return [
            Command(Menu.CONFIRM, self.verb, self._confirm),
            Command(Menu.NEXT_PAGE, "Next field", partial(self._move, 1)),
            Command(Menu.PREVIOUS_PAGE, "Previous field", partial(self._move, -1), hint=False),
            Command(Menu.UP, "Move", partial(self._move, -1), hint=False),
            Command(Menu.DOWN, "Move", partial(self._move, 1), hint=False),
            Command(Menu.BACK, "Cancel", self.app.pop),
        ]

    def on_key(self, key: Key) -> None:
        if self.job or not self.fields[self.focus].on_key(key):
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        self.fields[self.focus].on_text(text, composing)

    def update(self, wall_s: float) -> None:
        if (job := self.job) and job.done:
            self._stop()
            self.app.redraw()
            try:
                self._after_job(job.result())
            except Take0Error as error:
                status = error.status if isinstance(error, BoardError) else 0
                self._refuse(error.brief, {0: _ADDRESS, 401: _PASSWORD, 409: _NAME}.get(status, self.focus))

    def draw(self, canvas: Canvas) -> None:
        height = 256 + _FIELD_PITCH * len(self.fields)
        top = (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((_LEFT - 36, top, _WIDTH + 72, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.panel((_LEFT, top, 72, 4), theme.CYAN, 0)
        canvas.text(self.verb, _LEFT, top + 52, 34, theme.CYAN, "BoldItalic")
        y = top + 100
        for index, field in enumerate(self.fields):
            focused = index == self.focus and not self.job
            widgets.caption(canvas, _LABELS[index], _LEFT, y, theme.CYAN if focused else theme.MUTED)
            field.draw(canvas, (_LEFT, y + 13, _WIDTH, 40), focused, partial(self._focus_on, index))
            y += _FIELD_PITCH
        advice = _SIGN_UP_ADVICE if self.is_new else _SIGN_IN_ADVICE
        color = theme.ORANGE if self.problem else theme.MUTED
        canvas.paragraph(self.problem or advice, (_LEFT, y - 4, _WIDTH, 68), 16, color)
        if self.job:
            canvas.text("Asking the board…", _LEFT, y + 92, 18, theme.WHITE, "Bold")
            canvas.panel((_LEFT, y + 114, _WIDTH, 6), theme.HOVER, 3)
            canvas.panel(
                (_LEFT + (_WIDTH - 100) * abs(self.app.now() % 2 - 1), y + 114, 100, 6), theme.CYAN, 3
            )
        else:
            widgets.button(canvas, (_LEFT, y + 80, _WIDTH, 44), self.verb, self._confirm, True, Menu.CONFIRM)
        widgets.hint_bar(canvas, self.commands())

    def _first_empty(self) -> int | None:
        return next((index for index, field in enumerate(self.fields) if not field.text.strip()), None)

    def _move(self, step: int) -> None:
        self._focus_on((self.focus + step) % len(self.fields))
        self.fields[self.focus].select_all()

    def _focus_on(self, index: int) -> None:
        self.focus = index

    def _refuse(self, problem: str, index: int) -> None:
        self.problem, self.focus = problem, index
        if self.fields[index].masked:
            self.fields[index].select_all()

    def _confirm(self) -> None:
        if (empty := self._first_empty()) is not None:
            self.focus = empty
        elif self.is_new and self.fields[_PASSWORD].text != self.fields[_REPEAT].text:
            self.fields[_REPEAT].clear()
            self._refuse("The two passwords differ. Type them again.", _PASSWORD)
        else:
            self._start(partial(locate, self.fields[_ADDRESS].text), self._warn_or_send)

    def _warn_or_send(self, address: str) -> None:
        name, password = self.fields[_NAME].text, self.fields[_PASSWORD].text
        send = partial(
            self._start, partial(open_session, address, name, password, is_new=self.is_new), self._finish
        )
        if exposes_password(address):
            choices = [
                Choice("Don't send it", action=Menu.BACK),
                Choice(f"Send it to {short(address)}", send),
            ]
            self.app.push(
                Dialog(self.app, "Not encrypted", plain_http_warning(address), choices, theme.ORANGE)
            )
        else:
            send()

    def _finish(self, account: Account) -> None:
        self._then(account)
        self.app.pop()

    def _start(self, request: Callable[[], T], then: Callable[[T], object]) -> None:
        self.problem, self.job, self._after_job = "", Job(lambda _: request()), then

    def _stop(self) -> None:
        self.job = None
