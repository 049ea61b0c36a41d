"""Bounded reads, atomic writes, and moving and deleting files."""

import errno
import hashlib
import os
import re
import secrets
import shutil
import stat
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from take0.files.errors import Take0Error, blaming, reason_for

MEGABYTE = 1 << 20

_SCRATCH_NAME = re.compile(r"\.take0-[0-9a-f]{12}\.tmp")
_STALE_AFTER_S = 3600  # a scratch file in use is written far more often
_WAITS_FOR_A_BUSY_FILE_S = (0.01, 0.05, 0.2, 0.5) if os.name == "nt" else ()


def file_size(path: Path) -> int:
    """The size in bytes of an ordinary file. Folders, pipes and devices are refused."""
    with blaming(path):
        status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Take0Error("this is a folder or a device, not a file", path)
    return status.st_size


def read_bytes(path: Path, limit: int) -> bytes:
    if file_size(path) > limit:
        raise Take0Error(f"the file is larger than the limit of {limit // MEGABYTE} MB", path)
    with blaming(path):
        return path.read_bytes()


def md5_of(path: Path) -> str:
    file_size(path)
    with blaming(path), path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`. It takes the place of `path` only if the block completes."""
    target = Path(os.path.realpath(path))  # a symlink stays a symlink
    scratch = target.with_name(f".take0-{secrets.token_hex(6)}.tmp")
    with blaming(path, "written"):
        if path.exists() and not path.is_file():
            raise Take0Error("can't be written (it is a folder or a device, not a file)")
        target.parent.mkdir(parents=True, exist_ok=True)
        remove_stale_scratch([target.parent], most_folders=1)
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if (
                os.name != "nt"
            ):  # there a mode says only "read-only", and such a scratch file can't be deleted
                with suppress(OSError):
                    shutil.copymode(target, scratch)
            patiently(lambda: scratch.replace(target))
        finally:
            with suppress(OSError):
                scratch.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def remove_stale_scratch(roots: Iterable[Path], most_folders: int) -> None:
    """Delete the scratch files that killed programs left in and below `roots`, the nearest folders first."""
    folders = deque(dict.fromkeys(map(str, roots)))
    for _ in range(most_folders):
        if not folders:
            return
        with suppress(OSError), os.scandir(folders.popleft()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif _SCRATCH_NAME.fullmatch(entry.name):
                    with suppress(OSError):
                        if time.time() - os.lstat(entry).st_mtime > _STALE_AFTER_S:
                            Path(entry).unlink()


def why_unwritable(folder: Path) -> str:
    """The system's reason why `folder` takes no new file, or "" if it does. For libraries that hide it."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(MEGABYTE))
    except OSError as error:
        return reason_for(error)
    return ""


def patiently(change: Callable[[], object]) -> None:
    """Rename or delete a file. Windows refuses while it is open, and a virus scanner opens each new one briefly."""
    for wait_s in _WAITS_FOR_A_BUSY_FILE_S:
        with suppress(PermissionError):
            change()
            return
        time.sleep(wait_s)
    change()


def remove(path: Path) -> None:
    """Delete a file, if it is there."""
    with blaming(path, "deleted"):
        patiently(lambda: path.unlink(missing_ok=True))


def move(source: Path, target: Path) -> None:
    """Move a file or a folder to a name that is free. On one disk, it moves whole or not at all."""
    with blaming(source, "moved"):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            patiently(lambda: source.rename(target))
        except OSError as error:
            if error.errno != errno.EXDEV:  # shutil would copy a folder that is in use, and delete half of it
                raise
            shutil.move(source, target)
