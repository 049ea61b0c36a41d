"""A stream put together from stretches of another stream and from bytes of our own."""

import io
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import BinaryIO

Piece = bytes | range  # a range stands for those bytes of the file


class Spliced(io.RawIOBase):
    """Reads as `pieces`, one after the other. Whoever opened `file` closes it."""

    def __init__(self, file: BinaryIO, pieces: Sequence[Piece]) -> None:
        self._file = file
        self._pieces = pieces
        self._starts = [0, *accumulate(map(len, pieces))]
        self._position = 0

    def readinto(self, buffer: bytearray) -> int:  # type: ignore[override]
        filled = 0
        while filled < len(buffer) and (data := self._read_in_one_piece(len(buffer) - filled)):
            buffer[filled : filled + len(data)] = data
            filled += len(data)
            self._position += len(data)
        return filled

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = max(0, offset + (0, self._position, self._starts[-1])[whence])
        return self._position

    def _read_in_one_piece(self, size: int) -> bytes:
        index = bisect_right(self._starts, self._position) - 1
        if index == len(self._pieces):
            return b""
        skipped = self._position - self._starts[index]
        wanted = self._pieces[index][skipped : skipped + size]
        if isinstance(wanted, bytes):
            return wanted
        self._file.seek(wanted.start)
        return self._file.read(len(wanted))
