"""What every entry point does alike: usage, exit status, errors as sentences, JSON output."""

import argparse
import errno
import glob
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from take0 import Take0Error, __version__
from take0.cli.crash import report_crash, report_native_crash, reporting_thread_crashes, tell_failure
from take0.cli.output import OutputError, watching_output
from take0.files.disk import remove_stale_scratch
from take0.files.errors import reason_for
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile
from take0.store.settings.kinds import BufferSize, CodePage
from take0.store.settings.model import AUDIO_BUFFERS

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG, errno.EACCES)  # no fault of the program
_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
_FOLDERS_SWEPT = 200  # so that a large library doesn't slow the start


def new_parser(program: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=program, description=description)
    parser.add_argument("--version", action="version", version=f"{program} {__version__}")
    return parser


def add_flag(parser: argparse._ActionsContainer, name: str, about: str) -> None:
    parser.add_argument(name, action="store_true", help=about)


def with_wildcards(paths: Sequence[Path]) -> list[Path]:
    """The files that `*` and `?` stand for. Windows' shells leave that to the program, and no name there has either."""
    if os.name != "nt":
        return list(paths)
    patterns = (str(path).replace("[", "[[]") for path in paths)
    matches = (sorted(glob.glob(pattern)) for pattern in patterns)  # noqa: PTH207
    return [Path(name) for path, names in zip(paths, matches, strict=True) for name in names or [str(path)]]


def add_audio_buffer(parser: argparse.ArgumentParser) -> None:
    about = "the sound buffer for this run: a power of two from 256 to 8192"
    parser.add_argument("--audio-buffer", type=_buffer_frames, metavar="FRAMES", help=about)


def _buffer_frames(text: str) -> int:
    sizes = BufferSize(AUDIO_BUFFERS)
    try:
        return int(sizes.read(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"it should be {sizes.allowed}, not {text}") from None


def add_code_page(parser: argparse.ArgumentParser) -> None:
    def code_page(text: str) -> str:
        try:
            return CodePage().read(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"it should be {CodePage.allowed}, not {text}") from None

    about = "for text that isn't Unicode, such as gbk or cp1251"
    parser.add_argument("--code-page", type=code_page, metavar="NAME", help=about)


def chosen_code_page(flag: str | None) -> str:
    """The code page that the flag names, or else the player's setting."""
    return flag or SettingsFile(Paths.from_environment()).settings.code_page


def number_from(low: float, high: float) -> Callable[[str], float]:
    """Make an argument type that takes a number from `low` to `high`."""

    def number(text: str) -> float:
        if not low <= float(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low:.10g} to {high:.10g}")
        return float(text)

    return number


def run_program(
    parser: argparse.ArgumentParser, run: Callable[[argparse.Namespace], int], argv: Sequence[str] | None
) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would land in the JSON
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows console may lack Hangul
    try:
        with reporting_thread_crashes(), watching_output(sys.stdout):
            arguments = parser.parse_args(argv)
            paths = Paths.from_environment()
            remove_stale_scratch([paths.config, paths.data, paths.cache], _FOLDERS_SWEPT)
            report_native_crash()
            return run(arguments)
    except Take0Error as error:
        tell_failure(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except OutputError as error:
        if error.reason.errno not in _READER_LEFT:  # one such as `head` may leave when it likes
            warn(f"Standard output can't be written ({reason_for(error.reason)}).")
        return 1
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
            tell_failure(Take0Error(reason_for(error), error.filename))
        else:
            report_crash(error)
        return 1


def warn(message: object) -> None:
    with suppress(OSError):  # there is nowhere left to say so
        print(message, file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)
