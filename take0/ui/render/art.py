"""Cover pictures, and the backdrops made from them."""

import io
import zlib

import numpy as np
import pygame

from take0.files.errors import Take0Error
from take0.files.pictures import UNREADABLE, check_picture
from take0.ui import theme
from take0.ui.render import shapes

COVER_PX = 640
_CMYK_MASKS = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)


def decode_cover(data: bytes, size_px: int = COVER_PX) -> pygame.Surface:
    """The middle square of a picture. Safe on any thread."""
    check_picture(data)
    try:
        picture = pygame.image.load(io.BytesIO(data))
    except pygame.error as error:
        raise Take0Error(UNREADABLE) from error
    side = min(picture.size)
    square = picture.subsurface(((picture.width - side) // 2, (picture.height - side) // 2, side, side))
    if side > 3 * size_px:
        square = pygame.transform.scale(square, (3 * size_px, 3 * size_px))
    opaque = pygame.Surface(square.size, depth=32)
    # SDL_image hands over a CMYK JPEG's inverted inks as blue, green, red and alpha.
    is_cmyk = (
        data.startswith(b"\xff\xd8")
        and tuple(mask & 0xFFFFFFFF for mask in picture.get_masks()) == _CMYK_MASKS
    )
    opaque.fill("black" if is_cmyk else theme.INK)
    opaque.blit(square, (0, 0))
    if is_cmyk:
        pygame.surfarray.blit_array(opaque, pygame.surfarray.array3d(opaque)[:, :, ::-1])
    return pygame.transform.smoothscale(opaque, (size_px, size_px))


def stand_in_cover(name: str, size_px: int = COVER_PX) -> pygame.Surface:
    """A record in a colour that follows from `name`, for a song without art."""
    hue = zlib.crc32(name.encode("utf-8", "replace")) % 360
    near, far = (
        np.array(pygame.Color.from_hsva((hue + turn) % 360, 72, 88, 100)[:3], np.float32) for turn in (0, 70)
    )
    x, y = shapes.plane((min(size_px, 400),) * 2)
    share = ((x + y + 2) / 4)[:, :, None]
    radius = np.hypot(x, y)
    disc = np.clip((0.78 - radius) * 90, 0, 1) * np.clip((radius - 0.24) * 90, 0, 1)
    grooves = 0.8 - 0.05 * np.cos(radius * 70) - 0.16 * ((x + y) / (radius + 1e-6)) ** 8 / 16
    shade = (1 - disc * grooves) * np.clip((radius - 0.04) * 90, 0.15, 1)
    pixels = (near * (1 - share) + far * share) * shade[:, :, None]
    picture = pygame.Surface(pixels.shape[:2], depth=32)
    pygame.surfarray.blit_array(picture, pixels.astype(np.uint8))
    return pygame.transform.smoothscale(picture, (size_px, size_px))


def backdrop(cover: pygame.Surface | None, size: shapes.Size, dim: float) -> pygame.Surface:
    """The cover, blurred and darkened toward the edges; without one, the game's own colours."""
    x, y = shapes.plane((160, 90))
    if cover is None:
        glows = ((-0.9, -1.0, theme.BLUE), (1.0, 0.9, theme.PINK), (0.2, 0.0, (50, 30, 110)))
        colors = sum(
            np.exp(-((x - a) ** 2 + (y - b) ** 2) * 1.1)[:, :, None] * np.array(c) for a, b, c in glows
        )
    else:
        band = cover.subsurface((0, cover.height * 7 // 32, cover.width, cover.height * 9 // 16))
        blurred = pygame.transform.gaussian_blur(pygame.transform.smoothscale(band, (160, 90)), 6)
        colors = pygame.surfarray.array3d(blurred)
    share = ((1 - dim) * (1 - 0.22 * (x**2 + y**2)))[:, :, None]
    pixels = np.clip(colors * share + np.array(theme.INK) * (1 - share), 0, 255).astype(np.uint8)
    return pygame.transform.smoothscale(pygame.surfarray.make_surface(pixels).convert(32), size)
