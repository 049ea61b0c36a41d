"""The logs that crashes leave: of an unexpected error, and of a fault in a native library."""

import faulthandler
import os
import platform
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from take0 import Take0Error, __version__
from take0.files.disk import write_atomically
from take0.files.names import unused

_RUNNING = "running-{}.txt"  # by process; empty unless that process has crashed
_ABANDONED_AFTER_S = 7 * 24 * 3600


def log_error(logs: Path, error: BaseException) -> Path | None:
    """Write a log in `logs`, or else in the system's temporary folder. None if neither can be written."""
    facts = f"Take 0 {__version__}, Python {platform.python_version()}, {platform.platform()}\n{sys.argv}\n\n"
    text = facts + "".join(traceback.format_exception(error))
    folders = [logs]
    with suppress(OSError):  # there is none on a full disk
        folders.append(Path(tempfile.gettempdir()))
    for folder in folders:
        path = _new_log(folder, datetime.now())
        with suppress(Take0Error):
            write_atomically(path, text.encode("utf-8", "backslashreplace"))
            return path
    return None


@contextmanager
def logging_native_crashes(logs: Path) -> Iterator[None]:
    """If the process dies of a fault inside the block, each thread's stack is left for `collect_native_crash`."""
    path = logs / _RUNNING.format(os.getpid())
    with ExitStack() as stack:
        if not faulthandler.is_enabled():  # else somebody has asked for the stacks elsewhere
            with suppress(OSError):
                logs.mkdir(parents=True, exist_ok=True)
                file = path.open("wb")
                stack.callback(_remove, path)
                faulthandler.enable(stack.enter_context(file))
                stack.callback(faulthandler.disable)
        yield


def collect_native_crash(logs: Path) -> Path | None:
    """Turn what dead processes have left into logs, and return one of them. Each is returned only once."""
    log = None
    with suppress(OSError):
        for path in list(logs.glob(_RUNNING.format("*"))):
            # Windows also notes faults that a driver then handles, but won't rename a file that is still open.
            with suppress(OSError):
                status = path.stat()
                if status.st_size:
                    log = path.rename(_new_log(logs, datetime.fromtimestamp(status.st_mtime)))
                elif time.time() - status.st_mtime > _ABANDONED_AFTER_S:  # its process was killed
                    path.unlink()
    return log


def _new_log(folder: Path, when: datetime) -> Path:
    return unused(folder / f"take0-crash-{when:%Y%m%d-%H%M%S}.log")


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
