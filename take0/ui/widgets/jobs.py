"""Work that runs on a thread, so that the window never freezes."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from take0.files.errors import Take0Error
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import tell

T = TypeVar("T")
Progress = Callable[[float], None]  # takes the share done, and raises if the job was cancelled

_QUIET_S = 0.15  # quicker work ends without showing anything


class _Cancelled(BaseException):
    """Stops cancelled work. It is not an Exception, so that the work's own handlers let it pass."""


class Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share: float | None = None
        self._cancelled = False
        self._value: list[T] = []
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def wait(self, timeout_s: float | None = None) -> bool:
        self._thread.join(timeout_s)
        return self.done

    def cancel(self) -> None:
        self._cancelled = True

    def result(self) -> T:
        """Return what the work returned, or raise what it raised. The job must be done, and not cancelled."""
        if self._error is not None:
            raise self._error
        return self._value[0]

    def _report(self, share: float) -> None:
        if self._cancelled:
            raise _Cancelled
        self.share = share

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._value.append(work(self._report))
        except _Cancelled:
            pass
        except Exception as error:
            self._error = error


def draw_busy(canvas: Canvas, title: str, share: float | None, wall_s: float) -> None:
    """Without a `share` that is done, the bar swings to and fro."""
    canvas.panel((380, 270, 520, 140), theme.SOLID_PANEL, 16, theme.EDGE)
    canvas.text(title, 416, 318, 26, theme.WHITE, "BoldItalic", width=370)
    if share is None:
        canvas.panel((416, 360, 448, 10), theme.HOVER, 5)
        canvas.panel((416 + 348 * abs(wall_s % 2 - 1), 360, 100, 10), theme.CYAN, 5)
    else:
        canvas.digits(f"{share:.0%}", 864, 318, 22, theme.CYAN, "right")
        widgets.meter(canvas, (416, 360, 448, 10), share)


class BusyScreen(Screen):
    overlay = True

    def __init__(self, app: App, title: str, job: Job[T], finish: Callable[[], object]) -> None:
        self.app = app
        self.title = title
        self.job = job
        self._finish = finish

    @property
    def animating(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        return [Command(Menu.BACK, "Cancel", self._cancel)]

    def update(self, wall_s: float) -> None:
        if self.job.done:
            self.app.pop()
            self._finish()

    def draw(self, canvas: Canvas) -> None:
        draw_busy(canvas, self.title, self.job.share, self.app.now())
        widgets.hint_bar(canvas, self.commands())

    def _cancel(self) -> None:
        self.job.cancel()
        self.app.pop()


class _CommittedScreen(BusyScreen):
    """Shows work that can't be cancelled, such as a write: closing the window waits for it."""

    _quit_asked = False

    def commands(self) -> list[Command]:
        return []

    def may_quit(self) -> bool:
        self._quit_asked = True
        return False

    def update(self, wall_s: float) -> None:
        super().update(wall_s)
        if self._quit_asked and self not in self.app.screens:
            self.app.request_quit()


def run_job(
    app: App,
    title: str,
    work: Callable[[Progress], T],
    then: Callable[[T], object],
    failed: Callable[[Take0Error], object] | None = None,
    cancellable: bool = True,
) -> None:
    """Call `then` with the result on the main thread, or show why the work failed."""
    job = Job(work)

    def finish() -> None:
        try:
            value = job.result()
        except Take0Error as error:
            if failed:
                failed(error)
            else:
                tell(app, "That didn't work", error.brief)
        else:
            then(value)

    if job.wait(_QUIET_S):
        finish()
    elif cancellable:
        app.push(BusyScreen(app, title, job, finish))
    else:
        app.push(_CommittedScreen(app, title, job, finish))
