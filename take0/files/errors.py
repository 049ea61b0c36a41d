"""The one kind of error that users see."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

_ACCESS_DENIED = 5  # Windows' own error number
_LONGEST_WINDOWS_FOLDER = 247  # characters; a file's path may have 12 more


class Take0Error(Exception):
    """Bad input or a failed operation. `str()` is a sentence that names the file, if any, and the cause."""

    def __init__(self, cause: str, path: PurePath | str | None = None) -> None:
        super().__init__(cause, path)
        self.cause = cause.rstrip(".")
        self.path = path

    def __str__(self) -> str:
        if self.path is None:
            return f"{self.cause[:1].upper()}{self.cause[1:]}."
        return f"{self.path}: {self.cause}."

    @property
    def brief(self) -> str:
        """The sentence without the file's folders, for the screen."""
        return f"{self.path.name}: {self.cause}." if isinstance(self.path, PurePath) else str(self)


@contextmanager
def blaming(path: PurePath | str, action: str = "read") -> Iterator[None]:
    """Give `path` to errors raised inside that name no file, and turn system errors into sentences."""
    try:
        yield
    except Take0Error as error:
        if error.path is not None:
            raise
        raise Take0Error(error.cause, path) from error
    except MemoryError as error:
        raise Take0Error(f"can't be {action} (there isn't enough memory)", path) from error
    except OSError as error:
        raise Take0Error(f"can't be {action} ({reason_for(error)})", path) from error


def reason_for(error: OSError) -> str:
    """The system's words for an error, to go inside a sentence."""
    reason = error.strerror or str(error) or type(error).__name__
    return reason[:1].lower() + reason[1:] + (_windows_hint(error) if os.name == "nt" else "")


def _windows_hint(error: OSError) -> str:
    """What Windows' words leave out: it calls a file that is open "denied", and too long a path "not found"."""
    if getattr(error, "winerror", None) == _ACCESS_DENIED:
        return "; it may be read-only, or open in another program"
    names = [name for name in (error.filename, error.filename2) if isinstance(name, str)]
    length = max((len(str(Path(name).absolute())) for name in names), default=0)
    if length > _LONGEST_WINDOWS_FOLDER and isinstance(error, FileNotFoundError):
        return f"; a path of {length} characters may be too long for Windows"
    return ""
