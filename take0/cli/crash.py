"""Telling of a failure: on standard error, and in a box if the player has no terminal to read."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from take0.store.crash_logs import collect_native_crash, log_error
from take0.store.paths import Paths

uses_boxes = ContextVar("uses_boxes", default=False)  # set by a build that was started from the desktop

_KEPT = "Any unsaved chart is kept, and take0-make will offer it back."
_SHOW_LOG = "Show the log"


def tell_failure(message: object, log: Path | None = None) -> None:
    with suppress(OSError):  # there is nowhere left to say so
        print(message, file=sys.stderr)
    _show_in_box(str(message), log)


def report_crash(error: BaseException) -> tuple[str, Path | None]:
    """Write a log and say where it is. Nothing needs saving: the journal and the scores are on disk already."""
    log = log_error(Paths.from_environment().logs, error)
    where = f"The details are in {log}." if log else "No log could be written."
    message = f"Take 0 met an unexpected error ({type(error).__name__}: {error}). {_KEPT} {where}"
    tell_failure(message, log)
    return message, log


def report_native_crash() -> None:
    """Say where the log is, if an earlier run died where it couldn't say so itself."""
    if log := collect_native_crash(Paths.from_environment().logs):
        tell_failure(f"Take 0 crashed the last time that it ran. {_KEPT} The details are in {log}.", log)


@contextmanager
def reporting_thread_crashes() -> Iterator[None]:
    """Log the other threads' errors at once. A box would interrupt a song, so it waits for the block's end."""
    reports = []
    usual_hook = threading.excepthook
    threading.excepthook = lambda crash: reports.append(report_crash(crash.exc_value or crash.exc_type()))
    try:
        yield
    finally:
        threading.excepthook = usual_hook
        if reports:
            _show_in_box(*reports[0])


def _show_in_box(message: str, log: Path | None) -> None:
    if not uses_boxes.get() or threading.current_thread() is not threading.main_thread():
        return
    from take0.ui.render.message_box import ask_in_box

    pressed = ask_in_box(message, [_SHOW_LOG, "OK"] if log else ["OK"])
    if log and pressed == _SHOW_LOG:
        _open_folder(log.parent)


def _open_folder(folder: Path) -> None:
    with suppress(OSError):  # the message has said where it is
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            os.posix_spawnp(opener, [opener, str(folder)], os.environ)
