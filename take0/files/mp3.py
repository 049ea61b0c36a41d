"""What an MP3's first frame says about its length and its delay.

Where it doesn't state the length, libsndfile guesses it from that frame and stops there, which cuts a
variable-bitrate song short. Such a file is shown to it behind a made-up Xing frame with the true count.
"""

import io
import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_KBPS_MPEG1 = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_KBPS_MPEG2 = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
_MAX_JUNK_BYTES = 1 << 16
DECODER_DELAY_FRAMES = 529  # mpg123 trims this many once it has seen a Xing frame, and none otherwise


class _Frame(NamedTuple):
    size: int
    tag_offset: int  # where a Xing or Info tag would stand
    rate: int


class Spliced(io.RawIOBase):
    """A stream that reads as `head`, and then as the file from `start` on."""

    def __init__(self, path: Path, head: bytes, start: int) -> None:
        self._file = path.open("rb")
        self._head, self._start, self._position = head, start, 0
        self._size = len(head) + path.stat().st_size - start

    def readinto(self, buffer: bytearray) -> int:  # type: ignore[override]
        data = self._head[self._position : self._position + len(buffer)]
        self._file.seek(self._start + max(0, self._position - len(self._head)))
        data += self._file.read(len(buffer) - len(data))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def close(self) -> None:
        self._file.close()
        super().close()


def missing_head(path: Path) -> tuple[bytes, int] | None:
    """A Xing frame for the file and the offset of its first audio frame; None if it needs none or is no MP3."""
    with _mapped(path) as data:
        start, first, tag = _first_frame(data)
        if first is None or tag:
            return None
        count = 0
        position: int | None = start
        while position is not None:
            if frame := _frame(data[position : position + 4]):
                count, position = count + 1, position + frame.size
            else:
                position = _next_frame(data, position)
        header = bytes([0xFF, data[start + 1] | 1, 0x90 | data[start + 2] & 0x0C, data[start + 3]])
    frame = _frame(header) or first
    tag = b"Xing" + (1).to_bytes(4, "big") + count.to_bytes(4, "big")
    return (header.ljust(frame.tag_offset, b"\0") + tag).ljust(frame.size, b"\0"), start


def is_cut_short(path: Path) -> bool:
    """Whether a Xing or Info frame promises more bytes than the file has."""
    with _mapped(path) as data:
        _, _, tag = _first_frame(data)
        states_size = bool(tag) and tag[7] & 3 == 3  # the flags for a frame count and a byte count
        return states_size and int.from_bytes(tag[12:16], "big") > len(data)


def opening(path: Path) -> tuple[int, bytes]:
    """Where a file goes on after any ID3 tags, which some taggers put before every format, and its magic there."""
    with _mapped(path) as data:
        start = _after_id3(data)
        return start, data[start : start + 8]


class Lead(NamedTuple):
    """What a gapless decoder leaves out at the start: the frame that holds the tag, and the codec's delay."""

    tag: bytes = b""
    frame_ms: float = 0.0
    delay_ms: float = 0.0


def lead_of(data: bytes) -> Lead:
    """Read the lead from `data`, which is the start of an MP3 file."""
    _, frame, tag = _first_frame(data)
    if frame is None or not tag:
        return Lead()
    # The encoder's own tag follows the four optional fields, each of which has a flag.
    lame = 8 + sum(size for bit, size in enumerate((4, 4, 100, 4)) if tag[7] >> bit & 1)
    encoder_delay = int.from_bytes(tag[lame + 21 : lame + 23], "big") >> 4 if tag[lame] else 0
    frame_samples = 1152 if frame.rate >= 32000 else 576
    delay_samples = encoder_delay + DECODER_DELAY_FRAMES
    return Lead(tag[:4], frame_samples * 1000 / frame.rate, delay_samples * 1000 / frame.rate)


@contextmanager
def _mapped(path: Path) -> Iterator[mmap.mmap]:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        yield data


def _after_id3(data: mmap.mmap | bytes) -> int:
    position = 0
    while data[position : position + 3] == b"ID3":
        size = 0
        for byte in data[position + 6 : position + 10]:  # seven bits to a byte
            size = size << 7 | byte & 0x7F
        position += 10 + size
    return position


def _first_frame(data: mmap.mmap | bytes) -> tuple[int, _Frame | None, bytes]:
    """Where the first frame starts, the frame, and its Xing or Info tag, which is empty if it has none."""
    start = _next_frame(data, _after_id3(data))
    if start is None or (frame := _frame(data[start : start + 4])) is None:
        return 0, None, b""
    tag = data[start + frame.tag_offset : start + frame.size].ljust(160, b"\0")
    return start, frame, tag if tag.startswith((b"Xing", b"Info")) else b""


def _next_frame(data: mmap.mmap | bytes, position: int) -> int | None:
    """The next place where three frames follow one another, which chance seldom produces."""
    end = position + _MAX_JUNK_BYTES
    while (position := data.find(b"\xff", position, end)) >= 0:
        following = position
        for _ in range(3):
            if (frame := _frame(data[following : following + 4])) is None:
                break
            following += frame.size
        else:
            return position
        position += 1
    return None


def _frame(header: bytes) -> _Frame | None:
    """Read a frame's four-byte header. None unless it is one of Layer III."""
    if len(header) < 4 or header[0] != 0xFF or header[1] & 0xE6 != 0xE2:
        return None
    version, rate_index, mono = header[1] >> 3 & 3, header[2] >> 2 & 3, header[3] >> 6 == 3
    kbps = (_KBPS_MPEG1 if version == 3 else _KBPS_MPEG2)[header[2] >> 4]
    if version == 1 or rate_index == 3 or not kbps:
        return None
    rate = (44100, 48000, 32000)[rate_index] >> {3: 0, 2: 1, 0: 2}[version]
    size = (144_000 if version == 3 else 72_000) * kbps // rate + (header[2] >> 1 & 1)
    side_info = (17 if mono else 32) if version == 3 else (9 if mono else 17)
    return _Frame(size, 4 + side_info, rate)
