"""Bounded reads and atomic writes."""

import hashlib
import os
import secrets
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from take0.files.errors import Take0Error, blaming

MEGABYTE = 1 << 20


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
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, scratch)
            _replace(scratch, target)
        finally:
            with suppress(OSError):
                scratch.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _replace(scratch: Path, target: Path) -> None:
    # Windows refuses while a virus scanner or another copy of the game has the target open.
    for wait_s in (0.01, 0.05, 0.2) if os.name == "nt" else ():
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(wait_s)
    scratch.replace(target)
