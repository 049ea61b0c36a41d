"""A picture's size from its header, so that a small file can't ask the decoder for gigabytes."""

import re
import struct
from contextlib import suppress

from take0.files.errors import Take0Error

MAX_MEGAPIXELS = 70  # 8192 × 8192 fits
UNREADABLE = "the picture is damaged, or isn't a JPEG, PNG, WebP, GIF or BMP"

_JPEG_MARKER = re.compile(rb"\xff([^\x00\x01\xd0-\xd8\xff])")  # those that have a length
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def check_picture(data: bytes) -> None:
    width = height = 0
    with suppress(struct.error, IndexError):
        width, height = map(abs, _stated_size(data))
    if not width * height:
        raise Take0Error(UNREADABLE)
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise Take0Error(f"the picture is {width} × {height}, past the limit of {MAX_MEGAPIXELS} megapixels")


def _stated_size(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG") and data[12:16] == b"IHDR":
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"BM"):
        return struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)
    if data.startswith(b"\xff\xd8"):
        return _jpeg_size(data)
    if data.startswith(b"GIF8"):
        return _gif_size(data)
    return _webp_size(data) if data[8:12] == b"WEBP" else (0, 0)


def _jpeg_size(data: bytes) -> tuple[int, ...]:
    position = 2
    while marker := _JPEG_MARKER.search(data, position):
        length, _, height, width = struct.unpack_from(">HBHH", data, marker.end())
        if marker[1][0] in _JPEG_FRAMES:
            return width, height
        position = marker.end() + length
    return 0, 0


def _gif_size(data: bytes) -> tuple[int, ...]:
    """The first frame may claim more than the canvas."""
    position = 13 + (6 << (data[10] & 7) if data[10] & 0x80 else 0)
    while (kind := data[position : position + 1]) != b",":
        if kind != b"!":
            return 0, 0
        position += 2
        while data[position]:
            position += data[position] + 1
        position += 1
    return tuple(map(max, struct.unpack_from("<HH", data, 6), struct.unpack_from("<HH", data, position + 5)))


def _webp_size(data: bytes) -> tuple[int, ...]:
    if data[12:16] == b"VP8X":
        return tuple(int.from_bytes(data[start : start + 3], "little") + 1 for start in (24, 27))
    if data[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
