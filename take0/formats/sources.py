"""Chart files on disk or in archives, each with the one song folder that it may take files from."""

import os
import shutil
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Protocol

from take0.files.disk import MEGABYTE, file_size
from take0.files.errors import Take0Error, blaming
from take0.files.listings import Listings, parts_of
from take0.files.names import suffix_of
from take0.files.text import DETECT, encoding_of, folded
from take0.formats.choosing import is_system_folder, wanted

BMS_SUFFIXES = (".bms", ".bme", ".bml", ".bmson")
FOREIGN_SUFFIXES = (".osu", ".sm", ".ssc", ".qua", *BMS_SUFFIXES)
ARCHIVE_SUFFIXES = (".osz", ".qp", ".zip", ".smzip")
SEALED_SUFFIXES = (".rar", ".7z", ".lzh")  # archives that packs come in, and that we can't open
CONVERTED_SUFFIXES = (*FOREIGN_SUFFIXES, *ARCHIVE_SUFFIXES)

MAX_CHART_BYTES = 16 * MEGABYTE
MAX_MEMBERS = 100_000
MAX_MEMBER_BYTES = 1024 * MEGABYTE
MAX_TOTAL_BYTES = 16 * 1024 * MEGABYTE
MAX_RATIO = 200
_SMALL_BYTES = 4 * MEGABYTE  # a sparse chart can beat the ratio, and does no harm
_TAGS_BYTES = 16_384  # a simfile names its song at its start
_MAX_DIRECTORY_MB = 24
_MAX_NAME_CHARS = 1024
_UTF8_NAMES = 0x800
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # Python unpacks the others without a limit
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True)
class SourceFile:
    """A file on disk or in an archive. `label` names it in messages, with any archives that hold it."""

    label: Path
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    packed_size: int | None = None  # in the archive that holds it

    @property
    def suffix(self) -> str:
        return suffix_of(self.label)

    def read(self, limit: int = MAX_CHART_BYTES, whole: bool = True) -> bytes:
        if whole and self.size > limit:
            raise Take0Error(f"the file is larger than the limit of {limit // MEGABYTE} MB", self.label)
        with blaming(self.label), self.open() as file:
            return file.read(limit)


class Folder(Protocol):
    def find(self, name: str) -> SourceFile | None:
        """A file at or below this folder, and never outside it."""

    def files(self) -> list[SourceFile]: ...


@dataclass(frozen=True)
class Source:
    file: SourceFile
    folder: Folder


def disk_source(path: Path, listings: Listings) -> Source:
    path = path.absolute()
    folder = path.parent.parent if folded(path.parent.name) == "notedata" else path.parent
    return Source(_disk_file(path), _DiskFolder(folder, listings))


def _wanted_in(folder: Path, names: list[str], suffixes: tuple[str, ...]) -> list[Path]:
    """Pick the charts to read from these names in a folder on disk."""
    chosen = wanted(names, suffixes, lambda name: _disk_file(folder / name).read(_TAGS_BYTES, whole=False))
    return [folder / name for name in chosen]


def walk(root: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Find the wanted files below `root`, which may be one file. Links are followed, each folder once."""
    if os.path.isfile(root):
        yield root
    seen = set()
    for folder, subfolders, names in os.walk(root, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen:
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not is_system_folder(name))
        yield from _wanted_in(Path(folder), names, suffixes)


@contextmanager
def archive_sources(
    archive: SourceFile, suffixes: tuple[str, ...], code_page: str = DETECT
) -> Iterator[list[Source]]:
    """Open a zip and list its chart files. Nothing is unpacked by its own name, so no name can lead outside."""
    with blaming(archive.label), _seekable(archive) as file:
        try:
            _check_directory_size(file)
            zipped = zipfile.ZipFile(file)
        except _DAMAGE as error:
            raise Take0Error("this isn't a zip archive, or it is damaged") from error
        with zipped:
            _check_limits(zipped.infolist(), min(archive.size, archive.packed_size or archive.size))
            yield _sources_in(zipped, archive.label, suffixes, code_page)


def _disk_file(path: Path) -> SourceFile:
    return SourceFile(path, file_size(path), lambda: path.open("rb"))


@dataclass(frozen=True)
class _DiskFolder:
    path: Path
    listings: Listings

    def find(self, name: str) -> SourceFile | None:
        found = self.listings.find(self.path, name)
        return _disk_file(found) if found and self._holds(found) else None

    def files(self) -> list[SourceFile]:
        return [_disk_file(path) for path in self.listings.files(self.path) if self._holds(path)]

    def _holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.path.resolve())  # a link may point anywhere


@dataclass(frozen=True)
class _ZipFolder:
    path: str
    tree: dict[str, dict[str, SourceFile]]  # by folded folder, then by folded name

    def find(self, name: str) -> SourceFile | None:
        *folders, last = parts_of(folded(name)) or [""]
        found = self.tree.get("/".join([self.path, *folders]), {}).get(last)
        return found if found and found.size else None

    def files(self) -> list[SourceFile]:
        return [file for file in self.tree.get(self.path, {}).values() if file.size]


@contextmanager
def _seekable(archive: SourceFile) -> Iterator[IO[bytes]]:
    with archive.open() as file:
        if archive.packed_size is None:  # it isn't inside another archive
            yield file
            return
        with tempfile.TemporaryFile() as copy:  # seeking inside a zip member unpacks it afresh each time
            shutil.copyfileobj(file, copy)
            yield copy


def _check_directory_size(file: IO[bytes]) -> None:
    """Refuse a huge list of members by the end record, because zipfile reads it all before we can count."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - (1 << 17)))
    tail = file.read()
    if (end := tail.rfind(b"PK\5\6", 0, len(tail) - 18)) < 0:
        return
    is_zip64 = end >= 76 and tail.startswith(b"PK\6\6", end - 76) and tail.startswith(b"PK\6\7", end - 20)
    size = tail[end - 36 : end - 28] if is_zip64 else tail[end + 12 : end + 16]
    if int.from_bytes(size, "little") > _MAX_DIRECTORY_MB * MEGABYTE:
        raise Take0Error(f"the archive's list of files is past the limit of {_MAX_DIRECTORY_MB} MB")


def _check_limits(members: list[zipfile.ZipInfo], packed_bytes: int) -> None:
    total = sum(member.file_size for member in members)
    if len(members) > MAX_MEMBERS:
        raise Take0Error(f"the archive has more than the limit of {MAX_MEMBERS:,} files")
    if total > MAX_TOTAL_BYTES or any(member.file_size > MAX_MEMBER_BYTES for member in members):
        limits = f"{MAX_MEMBER_BYTES // MEGABYTE:,} MB a file or {MAX_TOTAL_BYTES // MEGABYTE:,} MB in all"
        raise Take0Error(f"the archive unpacks to more than the limit of {limits}")
    if total > _SMALL_BYTES + MAX_RATIO * packed_bytes:
        raise Take0Error(f"the archive unpacks to more than the limit of {MAX_RATIO} times its size")


def _sources_in(
    zipped: zipfile.ZipFile, label: Path, suffixes: tuple[str, ...], code_page: str
) -> list[Source]:
    members = [
        member
        for member in zipped.infolist()
        if member.filename and len(member.orig_filename) <= _MAX_NAME_CHARS and not member.is_dir()
    ]
    legacy = [each.orig_filename.encode("cp437") for each in members if not each.flag_bits & _UTF8_NAMES]
    encoding = encoding_of(b"\n".join(legacy), code_page)  # from all the names at once
    tree: dict[str, dict[str, SourceFile]] = {}
    for member in members:
        name = member.orig_filename
        if not member.flag_bits & _UTF8_NAMES:  # zipfile has read it as CP437
            name = name.encode("cp437").decode(encoding, "replace")
        parts = [part for part in parts_of(name.replace("\0", "")) if part]
        if parts and ".." not in parts and not parts[-1].startswith("._"):
            path = Path(f"{label}/{PurePosixPath(*parts)}")
            file = SourceFile(path, member.file_size, partial(_open, zipped, member), member.compress_size)
            tree.setdefault(folded("/".join(["", *parts[:-1]])), {})[folded(parts[-1])] = file
    return [
        Source(files[name], _ZipFolder(folder.removesuffix("/notedata"), tree))
        for folder, files in sorted(tree.items())
        if not any(map(is_system_folder, folder.split("/")))
        for name in wanted(files, suffixes, partial(_start_of, files))
    ]


def _start_of(files: dict[str, SourceFile], name: str) -> bytes:
    return files[name].read(_TAGS_BYTES, whole=False)


@contextmanager
def _open(zipped: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    if member.compress_type not in _BOUNDED_METHODS:
        raise Take0Error("it is packed by a method other than Deflate, so unpack the archive first")
    try:
        with zipped.open(member) as file:
            yield file
    except _DAMAGE as error:
        raise Take0Error("it is damaged or password-protected in its archive") from error


def refuse_sealed(path: Path) -> None:
    if (suffix := suffix_of(path)) in SEALED_SUFFIXES:
        raise Take0Error(f"a {suffix} archive can't be opened here, so unpack it first", path)
