import io
import struct
from pathlib import Path

import pygame
import pytest
from PIL import ExifTags, Image

from take0.files.errors import Take0Error
from take0.ui import theme
from take0.ui.render.art import decode_cover


@pytest.mark.parametrize("kind", ["png", "jpg", "bmp"])
@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (300, 300)])
def test_any_shape_becomes_a_square_of_its_colour(kind, size):
    picture, file = pygame.Surface(size), io.BytesIO()
    picture.fill((200, 40, 10))
    pygame.image.save(picture, file, f"a.{kind}")
    cover = decode_cover(file.getvalue(), 64).surface
    assert cover.size == (64, 64)
    assert cover.get_at((5, 5))[:3] == pytest.approx((200, 40, 10), abs=6)


def test_cmyk_keeps_its_colours():
    """The inks are 0, 200, 255 and 55."""
    cover = decode_cover(Path(__file__).with_name("cmyk.jpg").read_bytes(), 64).surface
    assert cover.get_at((5, 5))[:3] == pytest.approx((200, 43, 0), abs=6)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_photo_taken_sideways_is_turned_upright():
    image, exif = Image.new("RGB", (96, 64), (0, 0, 255)), Image.Exif()
    image.paste((255, 0, 0), (0, 0, 48, 64))
    exif[ExifTags.Base.Orientation] = 6  # the left side is the top
    cover = decode_cover(saved(image, "JPEG", exif=exif), 64).surface
    assert cover.get_at((58, 5))[:3] == pytest.approx((255, 0, 0), abs=6)
    assert cover.get_at((5, 58))[:3] == pytest.approx((0, 0, 255), abs=6)


@pytest.mark.parametrize(
    ("data", "color"),
    [
        (saved(Image.new("I;16", (8, 8), 0x8000), "PNG"), (128, 128, 128)),
        (saved(Image.new("RGBA", (8, 8), (255, 0, 0, 0)), "PNG"), theme.INK),
        (saved(Image.new("RGB", (8, 8), "red"), "GIF"), (255, 0, 0)),
        (saved(Image.new("RGB", (8, 8), "red"), "WEBP"), (255, 0, 0)),
        (saved(Image.effect_noise((64, 64), 1), "JPEG", quality=100)[:-40], (128, 128, 128)),
    ],
    ids=["16-bit grey", "transparent", "gif", "webp", "jpeg cut short"],
)
def test_less_usual_files_keep_their_colours(data, color):
    assert decode_cover(data, 64).surface.get_at((5, 5))[:3] == pytest.approx(color, abs=6)


@pytest.mark.parametrize("data", [b"", b"not a picture", saved(Image.new("RGB", (8, 8)), "TIFF")])
def test_other_files_are_refused_by_name_of_the_formats(data):
    with pytest.raises(Take0Error, match="isn't a JPEG, PNG"):
        decode_cover(data)


@pytest.mark.parametrize(("side", "message"), [(10_000, "10000 × 10000, past"), (60_000, "far past")])
@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP"])
def test_an_enormous_size_is_refused_from_the_header(kind, side, message):
    layout = {"JPEG": ">HH", "GIF": "<HH", "BMP": "<ii"}[kind]
    data = saved(Image.new("RGB", (19, 19)), kind)
    data = data.replace(struct.pack(layout, 19, 19), struct.pack(layout, side, side))
    with pytest.raises(Take0Error, match=f"{message} the limit of 70 megapixels"):
        decode_cover(data)
