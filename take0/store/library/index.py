"""The library's cache: its songs, ready to be listed, and how each file looked when it was last read.

Deleting it loses nothing but the dates on which edited charts were first added.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Raw, msgpack

from take0.chart.entries import SongEntry
from take0.files.disk import replacing
from take0.files.errors import Take0Error

# The file is a CRC-32 and then MessagePack: the songs and the stamps, each as a list of chunks.
_FILE_NAME = "library-6.index"  # a change to the entries' fields or their meaning takes a new name
_CHECK_BYTES = 4
_CHUNK = 500  # msgspec holds the GIL, so it gets no more at once than a frame can wait for

Stamps = dict[bytes, str]  # by `ChartEntry.origin`; a stamp changes when the file or its folder does


class Index:
    """The index as it was when opened. A missing or damaged one is empty."""

    def __init__(self, folder: Path) -> None:
        self._songs: list[Raw] = []
        self._stamps: list[Raw] = []
        with suppress(OSError, DecodeError):
            data = memoryview((folder / _FILE_NAME).read_bytes())
            if data[:_CHECK_BYTES] == _check_of(body := data[_CHECK_BYTES:]):
                self._songs, self._stamps = msgpack.decode(body, type=tuple[list[Raw], list[Raw]])

    def songs(self) -> list[SongEntry]:
        try:
            return [song for chunk in self._songs for song in msgpack.decode(chunk, type=list[SongEntry])]
        except DecodeError:
            self._stamps = []  # so that every file is read again
            return []

    def stamps(self) -> Stamps:
        rows = (msgpack.decode(chunk, type=list[tuple[bytes, str]]) for chunk in self._stamps)
        return {origin: stamp for chunk in rows for origin, stamp in chunk}


def store_index(folder: Path, songs: Sequence[SongEntry], stamps: Stamps) -> None:
    """Replace the index. If it can't be written, the next start only reads more files."""
    parts = [list(_chunks(songs)), list(_chunks(list(stamps.items())))]
    body = msgpack.encode(parts)
    with suppress(Take0Error), replacing(folder / _FILE_NAME) as scratch, scratch.open("wb") as file:
        file.writelines((_check_of(body), body))


def _chunks(rows: Sequence[Any]) -> Iterator[Raw]:
    for start in range(0, len(rows), _CHUNK):
        yield Raw(msgpack.encode(rows[start : start + _CHUNK]))


def _check_of(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECK_BYTES, "big")
