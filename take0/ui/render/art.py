"""Cover pictures, and the backdrops made from them."""

import io
import struct
import warnings
import zlib
from typing import TYPE_CHECKING

import numpy as np
import pygame
from numpy.typing import NDArray

from take0.files.errors import Take0Error
from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.picture import Picture, WideCover

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

COVER_PX = 640
_WIDE = 1.2  # the least width of a wide picture, in heights
_WHOLE_PX = 2560  # the longest side that is kept of one
MAX_MEGAPIXELS = 70  # 8192 × 8192 fits
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP")
_JPEG_END = b"\xff\xd9"  # added to the data, so that a JPEG that lost its last bytes still opens


def decode_cover(data: bytes, size_px: int = COVER_PX, keep_wide: bool = False) -> Picture:
    """The middle square of a picture file, turned upright. It may be called on any thread.

    With `keep_wide`, a wide picture gives a `WideCover`.
    """
    from PIL import Image  # here, so that the first screen doesn't wait for it

    warnings.filterwarnings("ignore", module="PIL")  # about damaged tags, and about sizes that we refuse
    past_limit = f"past the limit of {MAX_MEGAPIXELS} megapixels"
    try:
        image = Image.open(io.BytesIO(data + _JPEG_END), formats=_FORMATS)  # reads only the header
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
            raise Take0Error(f"the picture is {image.width} × {image.height}, {past_limit}")
        whole = _whole_if_wide(image) if keep_wide else None
        side = min(image.size)
        left, top = (image.width - side) // 2, (image.height - side) // 2
        kept_px = min(side, 3 * size_px)  # a larger square is thinned out first, to save time and memory
        square = image.resize((kept_px,) * 2, Image.Resampling.NEAREST, (left, top, left + side, top + side))
        upright = _upright(square)
    except Image.DecompressionBombError as error:
        raise Take0Error(f"the picture is far {past_limit}") from error
    except (OSError, ValueError, SyntaxError, TypeError, struct.error) as error:
        raise Take0Error("the picture is damaged, or isn't a JPEG, PNG, WebP, GIF or BMP") from error
    surface = pygame.transform.smoothscale(upright, (size_px, size_px))
    return WideCover(surface, whole) if whole else Picture(surface)


def stand_in_cover(name: str, size_px: int = COVER_PX) -> Picture:
    """A record in a colour that follows from `name`, for a song without art."""
    hue = zlib.crc32(name.encode("utf-8", "replace")) % 360
    near = np.array(pygame.Color.from_hsva(hue, 72, 88, 100)[:3], np.float32)
    far = np.array(pygame.Color.from_hsva((hue + 70) % 360, 72, 88, 100)[:3], np.float32)
    x, y = shapes.plane((min(size_px, 400),) * 2)
    share = ((x + y + 2) / 4)[:, :, None]
    radius = np.hypot(x, y)
    disc = np.clip((0.78 - radius) * 90, 0, 1) * np.clip((radius - 0.24) * 90, 0, 1)
    grooves = 0.8 - 0.05 * np.cos(radius * 70) - 0.16 * ((x + y) / (radius + 1e-6)) ** 8 / 16
    shade = (1 - disc * grooves) * np.clip((radius - 0.04) * 90, 0.15, 1)
    pixels = (near * (1 - share) + far * share) * shade[:, :, None]
    return _scaled(pixels, (size_px, size_px))


def backdrop(cover: Picture | None, size: shapes.Size, dim: float) -> Picture:
    """The cover, blurred and darkened toward the edges. Without a cover it is in the game's own colours."""
    x, y = shapes.plane((160, 90))
    if cover is None:
        glows = ((-0.9, -1.0, theme.BLUE), (1.0, 0.9, theme.PINK), (0.2, 0.0, (50, 30, 110)))
        colors = sum(
            np.exp(-((x - a) ** 2 + (y - b) ** 2) * 1.1)[:, :, None] * color for a, b, color in glows
        )
    else:
        side = cover.surface.width
        band = cover.surface.subsurface((0, side * 7 // 32, side, side * 9 // 16))  # the middle 16:9
        blurred = pygame.transform.gaussian_blur(pygame.transform.smoothscale(band, (160, 90)), 6)
        colors = pygame.surfarray.array3d(blurred)
    share = ((1 - dim) * (1 - 0.22 * (x**2 + y**2)))[:, :, None]
    return _scaled(colors * share + np.array(theme.INK) * (1 - share), size)


def dimmed_to_fit(picture: Picture, size: shapes.Size, dim: float) -> Picture:
    surface = pygame.transform.smoothscale(picture.surface, picture.surface.get_rect().fit((0, 0), size).size)
    veil = pygame.Surface(surface.size)
    veil.fill(theme.INK)
    veil.set_alpha(round(255 * dim))
    surface.blit(veil)
    return Picture(surface)


def _whole_if_wide(image: "PillowImage") -> Picture | None:
    if max(image.size) < _WIDE * min(image.size):
        return None
    scale = min(1, _WHOLE_PX / max(image.size))
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    surface = _upright(image.resize(size, 0))  # 0 takes the nearest pixel, which works in every mode
    return Picture(surface) if surface.width > surface.height else None


def _upright(image: "PillowImage") -> pygame.Surface:
    """`image` turned as its tags say, and laid on the game's dark ground."""
    from PIL import ImageOps

    if image.mode == "I;16":  # 16-bit grey, which `convert` would cut off at white
        image = image.point(lambda level: level / 256)
    ImageOps.exif_transpose(image, in_place=True)
    opaque = pygame.Surface(image.size, depth=32)
    opaque.fill(theme.INK)
    opaque.blit(pygame.image.frombuffer(image.convert("RGBA").tobytes("raw", "BGRA"), image.size, "BGRA"))
    return opaque


def _scaled(pixels: NDArray[np.floating], size: shapes.Size) -> Picture:
    surface = pygame.Surface(pixels.shape[:2], depth=32)
    pygame.surfarray.blit_array(surface, np.clip(pixels, 0, 255).astype(np.uint8))
    return Picture(pygame.transform.smoothscale(surface, size))
