import io
import struct
from pathlib import Path

import pygame
import pytest

from take0.files.errors import Take0Error
from take0.ui.render.art import decode_cover


@pytest.mark.parametrize("kind", ["png", "jpg", "bmp"])
@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (300, 300)])
def test_any_shape_becomes_a_square_of_its_colour(kind, size):
    picture, file = pygame.Surface(size), io.BytesIO()
    picture.fill((200, 40, 10))
    pygame.image.save(picture, file, f"a.{kind}")
    cover = decode_cover(file.getvalue(), 64)
    assert cover.size == (64, 64)
    assert cover.get_at((5, 5))[:3] == pytest.approx((200, 40, 10), abs=6)


def test_cmyk_keeps_its_colours():
    """The inks are 0, 200, 255 and 55."""
    cover = decode_cover(Path(__file__).with_name("cmyk.jpg").read_bytes(), 64)
    assert cover.get_at((5, 5))[:3] == pytest.approx((200, 43, 0), abs=6)


@pytest.mark.parametrize(
    "header",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 16000, 16000),
        b"\xff\xd8\xff\xe1\0\x0b\xff\xc0\0\x11\x08\0\1\0\1\xff\xc2\0\x11\x08"
        + struct.pack(">HH", 16000, 16000),
        b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0" + struct.pack("<HH", 16000, 16000),
        b"BM" + bytes(12) + struct.pack("<Iii", 40, 16000, -16000),
        b"RIFF\0\0\0\0WEBPVP8 " + bytes(10) + struct.pack("<HH", 16000, 16000),
    ],
    ids=["png", "jpeg with a thumbnail", "gif", "bmp", "webp"],
)
def test_an_enormous_size_is_refused_from_the_header(header):
    with pytest.raises(Take0Error, match="16000 × 16000, past the limit"):
        decode_cover(header)
