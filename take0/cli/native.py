"""Keeping the chatter of C libraries out of a command's messages."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def without_native_messages() -> Iterator[None]:
    """Drop what C libraries write to standard error, and keep what Python writes.

    libmpg123 prints lines about each flaw of an MP3, and libsndfile has no switch for that.
    """
    usual: TextIO = sys.stderr
    if not usual or usual is not sys.__stderr__:  # there is none, or a calling program has taken it
        yield
        return
    descriptor, encoding = usual.fileno(), usual.encoding
    own = os.fdopen(os.dup(descriptor), "w", buffering=1, encoding=encoding, errors="backslashreplace")
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), descriptor)
        with redirect_stderr(own):
            yield
    finally:
        os.dup2(own.fileno(), descriptor)
        with suppress(OSError):  # the disk may be full
            own.close()
