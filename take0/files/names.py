"""File names that are legal on every platform."""

import os
import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from take0.files.text import clean_line

AUDIO_SUFFIXES = (".mp3", ".ogg", ".opus", ".flac", ".wav", ".oga", ".m4a", ".aac", ".wma", ".aif", ".aiff")
REPLAY_SUFFIXES = (".json", ".replay")
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif")

_ILLEGAL = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])\s*(\.|$)", re.IGNORECASE)
_MAX_BYTES = 100  # so that a home folder, a song's and a chart's name fit in Windows' 260 characters


def suffix_of(path: Path) -> str:
    """A file's ending in lower case. Unlike `Path.suffix`, it is also found in a name such as `.ogg`."""
    _, dot, ending = path.name.rpartition(".")
    return dot + ending.lower() if dot else ""


def legal_name(text: str, fallback: str = "Untitled") -> str:
    encoding = sys.getfilesystemencoding()  # not UTF-8 under an old locale
    text = clean_line(text).encode(encoding, "replace").decode(encoding)
    name = _ILLEGAL.sub("_", text).encode()[:_MAX_BYTES].decode(errors="ignore").strip(". ")
    if _DEVICE.match(name):  # Windows keeps these names for its devices
        return f"_{name}"
    return name or fallback


def numbered(path: Path, is_folder: bool = False) -> Iterator[Path]:
    """`path`, then `path (2)`, `path (3)` and so on."""
    yield path
    stem, suffix = (path.name, "") if is_folder else (path.stem, path.suffix)
    for number in count(2):
        yield path.with_name(f"{stem} ({number}){suffix}")


def unused(path: Path) -> Path:
    return next(candidate for candidate in numbered(path) if not os.path.lexists(candidate))
