"""Standard output whose failures can be told from those of other files."""

from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO


class OutputError(Exception):
    """Standard output can't be written. `reason` is the system's error."""

    def __init__(self, reason: OSError) -> None:
        super().__init__(reason)
        self.reason = reason


class _Watched:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._watching():
            return self._stream.write(text)

    def flush(self) -> None:
        if not self._stream.closed:
            with self._watching():
                self._stream.flush()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with suppress(OSError):
                self._stream.close()  # or Python would try again at exit, and print a traceback
            raise OutputError(error) from error


@contextmanager
def watching_output(stream: TextIO | None) -> Iterator[None]:
    """Print to `stream` inside the block, and flush it at the end. A failure raises OutputError."""
    if stream is None:  # the program was started without one
        yield
        return
    watched = _Watched(stream)
    with redirect_stdout(watched):
        try:
            yield
        finally:
            watched.flush()
