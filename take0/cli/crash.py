"""An error that nobody expected: a log, and a sentence that says where it is."""

import platform
import sys
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from take0 import Take0Error, __version__
from take0.files.disk import write_atomically
from take0.files.names import unused
from take0.store.paths import Paths


def report_crash(error: BaseException) -> None:
    """Write a log and say where it is. Nothing needs saving: the journal and the scores are on disk already."""
    facts = f"Take 0 {__version__}, Python {platform.python_version()}, {platform.platform()}\n{sys.argv}\n\n"
    text = facts + "".join(traceback.format_exception(error))
    folders = [Paths.from_environment().data / "logs"]
    with suppress(OSError):  # there is none on a full disk
        folders.append(Path(tempfile.gettempdir()))
    for folder in folders:
        path = unused(folder / f"take0-crash-{datetime.now():%Y%m%d-%H%M%S}.log")
        try:
            write_atomically(path, text.encode("utf-8", "backslashreplace"))
        except Take0Error:
            continue
        where = f"The details are in {path}."
        break
    else:
        where = "No log could be written."
    kept = "Any unsaved chart is kept, and take0-make will offer it back."
    what = f"Take 0 met an unexpected error ({type(error).__name__}: {error})."
    print(what, kept, where, file=sys.stderr)
