"""What a command may write over: a file of the kind that it writes, or any other with --force."""

import argparse
import os
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from take0.chart import load
from take0.files.errors import Take0Error, blaming
from take0.files.names import AUDIO_SUFFIXES, PICTURE_SUFFIXES
from take0.rules import load_replay
from take0.store.database import SIDE_FILES
from take0.store.paths import Paths
from take0.store.profile.backup import is_backup


class Kind(NamedTuple):
    """A kind of file. `fits` looks at a file's contents, and may raise Take0Error for no."""

    name: str
    fits: Callable[[Path], object]


def _is_export(path: Path) -> bool:
    if path.suffix.lower() in (".sm", ".qua"):
        from take0.charting.export_files import is_exported_chart

        return is_exported_chart(path)
    try:
        with zipfile.ZipFile(path) as archive:
            members = [
                PurePosixPath(info.filename.lower()) for info in archive.infolist() if not info.is_dir()
            ]
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False
    suffixes = {member.suffix for member in members}
    if chart_suffix := {".osz": ".osu", ".qp": ".qua", ".smzip": ".sm"}.get(path.suffix.lower()):
        return chart_suffix in suffixes
    others = {member.suffix for member in members if not member.name.startswith(("song", "albumart"))}
    return ".note" in suffixes and others <= {".note", *AUDIO_SUFFIXES, *PICTURE_SUFFIXES}


BACKUP = Kind("a readable Take 0 backup", is_backup)
CHART = Kind("a readable .note file", lambda path: path.suffix.lower() == ".note" and load(path))
EXPORT = Kind("an export of charts", _is_export)
REPLAY = Kind("a readable replay", load_replay)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite the output file, whatever it holds")


def check_output(path: Path, kind: Kind, force: bool) -> None:
    """Raise unless `path` may be written. An empty file holds nothing to lose."""
    with blaming(path, "written"):
        if _is_live_scores(path):
            raise Take0Error("the game keeps its scores here, so it is never overwritten")
        if not path.exists():
            return
        if not path.is_file():
            raise Take0Error("can't be written (it is a folder or a device, not a file)")
        if not force and path.stat().st_size and not _fits(path, kind):
            raise Take0Error(f"this isn't {kind.name}, so it won't be overwritten without --force")


def _fits(path: Path, kind: Kind) -> bool:
    try:
        return bool(kind.fits(path))
    except Take0Error:
        return False


def _is_live_scores(path: Path) -> bool:
    scores = Paths.from_environment().scores
    if os.path.exists(path) and os.path.exists(scores) and path.samefile(scores):
        return True
    own_files = [Path(os.path.realpath(f"{scores}{ending}")) for ending in ("", *SIDE_FILES)]
    return Path(os.path.realpath(path)) in own_files
