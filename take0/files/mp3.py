"""The frames of an MP3, and what its first one says about its length and its delay."""

import mmap
import re
from functools import lru_cache
from typing import NamedTuple

Data = mmap.mmap | bytes

_KBPS_MPEG1 = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_KBPS_MPEG2 = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
ID3_HEADER_BYTES = 10
_MAX_JUNK_BYTES = 1 << 16
_LAYER_III_SYNC = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")
DECODER_DELAY_FRAMES = 529  # mpg123 trims this many once it has seen a Xing frame, and none otherwise


class Frame(NamedTuple):
    size: int
    tag_offset: int  # where a Xing or Info tag would stand
    rate: int
    format: tuple[int, bool]  # the rate, and whether it is mono

    @property
    def length_ms(self) -> float:
        return (1152 if self.rate >= 32000 else 576) * 1000 / self.rate


class Lead(NamedTuple):
    """What a gapless decoder leaves out at the start: the frame that holds the tag, and the codec's delay."""

    tag: bytes = b""
    frame_ms: float = 0.0
    delay_ms: float = 0.0


def lead_of(data: bytes) -> Lead:
    """Read the lead from `data`, which is the start of an MP3 file."""
    _, frame, tag = first_frame(data)
    if frame is None or not tag:
        return Lead()
    # The encoder's own tag follows the four optional fields, each of which has a flag.
    lame = 8 + sum(size for bit, size in enumerate((4, 4, 100, 4)) if tag[7] >> bit & 1)
    encoder_delay = int.from_bytes(tag[lame + 21 : lame + 23], "big") >> 4 if tag[lame] else 0
    delay_samples = encoder_delay + DECODER_DELAY_FRAMES
    return Lead(tag[:4], frame.length_ms, delay_samples * 1000 / frame.rate)


def after_id3(data: Data, position: int = 0) -> int:
    """Where a file goes on after any ID3 tags at `position`. Some taggers put them before every format."""
    while size := id3_size(data[position : position + ID3_HEADER_BYTES]):
        position += size
    return position


def id3_size(header: bytes) -> int:
    """The length of the whole ID3 tag that starts with these bytes, or 0 if none does."""
    if not header.startswith(b"ID3"):
        return 0
    size = 0
    for byte in header[6:]:  # seven bits to a byte
        size = size << 7 | byte & 0x7F
    return ID3_HEADER_BYTES + size


def first_frame(data: Data) -> tuple[int, Frame | None, bytes]:
    """Where the first frame starts, the frame, and its Xing or Info tag, which is empty if it has none."""
    position = after_id3(data)
    start = next_frame(data, position, position + _MAX_JUNK_BYTES)
    if start is None or (frame := frame_of(data[start : start + 4])) is None:
        return 0, None, b""
    tag = data[start + frame.tag_offset : start + frame.size].ljust(160, b"\0")
    return start, frame, tag if holds_tag(data, start, frame) else b""


def holds_tag(data: Data, start: int, frame: Frame) -> bool:
    return data[start + frame.tag_offset : start + frame.tag_offset + 4] in (b"Xing", b"Info")


def borrows_bits(data: Data, start: int) -> bool:
    """Whether a frame's sound begins in the frames before it, which an encoder's first frame never does."""
    has_checksum = not data[start + 1] & 1
    return data[start + (6 if has_checksum else 4)] != 0


def next_frame(data: Data, position: int, end: int) -> int | None:
    """The next place where three frames follow one another, which chance seldom produces."""
    while sync := _LAYER_III_SYNC.search(data, position, end):
        following = position = sync.start()
        for _ in range(3):
            if (frame := frame_of(data[following : following + 4])) is None:
                break
            following += frame.size
        else:
            return position
        position += 1
    return None


@lru_cache(maxsize=1024)
def frame_of(header: bytes) -> Frame | None:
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
    return Frame(size, 4 + side_info, rate, (rate, mono))


def silent_frame(like: bytes) -> bytes:
    """A frame of silence in the format of the header `like`, large enough for the next frame to borrow from."""
    return _made_up_frame(like, b"")


def xing_frame(like: bytes, count: int) -> bytes:
    """A frame in the format of the header `like` which states that `count` frames follow."""
    return _made_up_frame(like, b"Xing" + (1).to_bytes(4, "big") + count.to_bytes(4, "big"))


def restated(xing: bytes, frame: Frame, count: int, size: int) -> bytes:
    """A Xing frame that has a count, changed to say that `count` frames of `size` bytes in all follow."""
    fields = count.to_bytes(4, "big")
    if xing[frame.tag_offset + 7] & 2:
        fields += min(len(xing) + size, 0xFFFFFFFF).to_bytes(4, "big")
    start = frame.tag_offset + 8
    return xing[:start] + fields + xing[start + len(fields) :]


def _made_up_frame(like: bytes, tag: bytes) -> bytes:
    header = bytes([0xFF, like[1] | 1, 0xC0 | like[2] & 0x0C, like[3]])  # no checksum, and a high bitrate
    frame = frame_of(header)
    assert frame is not None
    return (header.ljust(frame.tag_offset, b"\0") + tag).ljust(frame.size, b"\0")
