"""Smooth shapes and light, as pictures. Sizes are in pixels, and arrays are indexed [x, y]."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from take0.ui.render.picture import Picture
from take0.ui.theme import Color

_SUPERSAMPLE = 4
Size = tuple[int, int]


def rounded(size: Size, radius: int, fill: Color, edge: Color | None = None, edge_px: int = 1) -> Picture:
    """A box with round corners. Only the corners are supersampled, so a large one is as quick as a fill."""
    width, height = max(1, size[0]), max(1, size[1])
    radius = min(radius, width // 2, height // 2)
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    surface.fill(edge or fill)
    if edge:
        surface.fill(fill, surface.get_rect().inflate(-2 * edge_px, -2 * edge_px))
    if radius:
        large = pygame.Surface((2 * radius * _SUPERSAMPLE,) * 2, pygame.SRCALPHA)
        large.fill((*(edge or fill)[:3], 0))
        middle = large.get_rect().center
        pygame.draw.circle(large, edge or fill, middle, radius * _SUPERSAMPLE)
        pygame.draw.circle(large, fill, middle, (radius - (edge_px if edge else 0)) * _SUPERSAMPLE)
        disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
        for x, from_x in ((0, 0), (width - radius, radius)):
            for y, from_y in ((0, 0), (height - radius, radius)):
                surface.fill((0, 0, 0, 0), (x, y, radius, radius))
                surface.blit(disc, (x, y), (from_x, from_y, radius, radius), pygame.BLEND_RGBA_MAX)
    return Picture(surface)


def gradient(size: Size, stops: Sequence[Color], horizontal: bool = False, radius: int = 0) -> Picture:
    """A blend through evenly spaced colours, from the top or from the left."""
    width, height = max(1, size[0]), max(1, size[1])
    colors = np.array([(*stop, 255)[:4] for stop in stops], float)
    places = np.linspace(0, len(stops) - 1, width if horizontal else height)
    strip = np.stack([np.interp(places, range(len(stops)), channel) for channel in colors.T], axis=1)
    line_size = (width, 1) if horizontal else (1, height)
    line = pygame.image.frombytes(strip.astype(np.uint8).tobytes(), line_size, "RGBA").convert_alpha()
    picture = stretched(Picture(line), (width, height))
    return _clipped(picture.surface, radius) if radius else picture


def polygon(size: Size, points: Sequence[tuple[float, float]], color: Color) -> Picture:
    """A filled shape. Its `points` run from 0 to 1 across the picture."""
    large = pygame.Surface((size[0] * _SUPERSAMPLE, size[1] * _SUPERSAMPLE), pygame.SRCALPHA)
    large.fill((*color[:3], 0))
    pygame.draw.polygon(large, color, [(x * large.width, y * large.height) for x, y in points])
    return Picture(pygame.transform.smoothscale(large, size))


def plane(size: Size) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The x and y of each pixel, from -1 to 1. A formula of both gives one value for each pixel."""
    x, y = (np.linspace(-1, 1, max(1, length), dtype=np.float32) for length in size)
    return x[:, None], y[None, :]


def light(strength: NDArray[np.floating], color: Color, size: Size) -> Picture:
    """Light to add to the screen, scaled to `size`. A strength above 1 burns toward white."""
    level = strength[:, :, None].astype(np.float32)
    pixels = level * np.array(color[:3], np.float32) + np.maximum(level - 1, 0) * 200
    surface = pygame.surfarray.make_surface(np.clip(pixels, 0, 255).astype(np.uint8)).convert()
    return Picture(pygame.transform.smoothscale(surface, size))


def trimmed(glow: Picture) -> Picture:
    """Light without its black margins, which cost time and add nothing. Its middle stays its middle."""
    level = np.asarray(pygame.surfarray.array3d(glow.surface)).max(axis=2)
    columns, rows = level.max(axis=1) > 0, level.max(axis=0) > 0
    left, top = (min(lit.argmax(), lit[::-1].argmax()) for lit in (columns, rows))
    return Picture(
        glow.surface.subsurface(glow.surface.get_rect().inflate(-2 * int(left), -2 * int(top))).copy()
    )


def painted(color: Color, shade: NDArray[np.floating], opacity: NDArray[np.floating]) -> Picture:
    """A shape in one colour. `shade` runs from black at -1, through `color` at 0, to white at 1."""
    level, base = np.clip(shade, -1, 1)[:, :, None], np.array(color[:3], np.float32)
    pixels = base + level * np.where(level > 0, 255 - base, base)
    surface = pygame.Surface(opacity.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(surface)[:] = pixels.astype(np.uint8)
    pygame.surfarray.pixels_alpha(surface)[:] = (np.clip(opacity, 0, 1) * 255).astype(np.uint8)
    return Picture(surface)


def paletted(indexes: NDArray[np.uint8], colors: Sequence[Color]) -> Picture:
    """A picture in which each pixel has the colour that its index names."""
    surface = pygame.surfarray.make_surface(indexes)
    surface.set_palette(colors)
    return Picture(surface)


def stretched(picture: Picture, size: Size) -> Picture:
    """`picture` at another size, with hard edges between its pixels."""
    return Picture(pygame.transform.scale(picture.surface, size))


def fitted(picture: Picture, size: Size, radius: int) -> Picture:
    """`picture` scaled smoothly to `size`, with round corners."""
    return _clipped(pygame.transform.smoothscale(picture.surface, size), radius)


def opaque(picture: Picture) -> Picture:
    """`picture` without transparency, which is quicker to draw."""
    return Picture(picture.surface.convert())


def sheet(size: Size) -> pygame.Surface:
    """An opaque surface to copy from before drawing on the copy.

    SDL copies rows that start at multiples of 8 bytes past the processor's cache, and all that is then drawn
    on them waits for memory. These rows are an odd number of pixels apart.
    """
    return pygame.Surface((size[0] | 1, size[1])).subsurface((0, 0), size)


def layered(base: Picture, *layers: tuple[Picture, tuple[int, int]]) -> Picture:
    """`base` with other pictures on top, each with its left and top."""
    surface = base.surface.copy()
    surface.blits([(layer.surface, place) for layer, place in layers])
    return Picture(surface)


def haloed(picture: Picture, color: Color, radius: int) -> Picture:
    """`picture` over a soft glow of its own outline, `radius` × 2 larger on every side."""
    margin, surface = 2 * radius, picture.surface
    size = (surface.width + 2 * margin, surface.height + 2 * margin)
    halo = pygame.Surface(size, pygame.SRCALPHA)
    halo.blit(surface, (margin, margin))
    small = pygame.transform.smoothscale(halo, (max(1, size[0] // 3), max(1, size[1] // 3)))
    halo = pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, max(1, radius // 2)), size)
    pygame.surfarray.pixels3d(halo)[:] = color[:3]
    halo.blit(surface, (margin, margin))
    return Picture(halo)


def _clipped(surface: pygame.Surface, radius: int) -> Picture:
    result, mask = surface.convert_alpha(), rounded(surface.size, radius, (255, 255, 255, 255))
    result.blit(mask.surface, special_flags=pygame.BLEND_RGBA_MULT)
    return Picture(result)
