"""Smooth shapes and light, as surfaces in pixels."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from take0.ui.theme import Color

_SUPERSAMPLE = 4
Size = tuple[int, int]


def rounded(
    size: Size, radius: int, fill: Color, edge: Color | None = None, edge_px: int = 1
) -> pygame.Surface:
    """Only the corners are supersampled, so a large panel costs no more than a fill."""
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
    return surface


def gradient(size: Size, stops: Sequence[Color], horizontal: bool = False) -> pygame.Surface:
    """Evenly spaced colours, from the top or the left."""
    length = max(1, size[0] if horizontal else size[1])
    colors = np.array([(*stop, 255)[:4] for stop in stops], float)
    places = np.linspace(0, len(stops) - 1, length)
    strip = np.stack([np.interp(places, range(len(stops)), channel) for channel in colors.T], axis=1)
    line = pygame.image.frombytes(
        strip.astype(np.uint8).tobytes(), (length, 1) if horizontal else (1, length), "RGBA"
    )
    return pygame.transform.scale(line.convert_alpha(), (max(1, size[0]), max(1, size[1])))


def clipped(picture: pygame.Surface, radius: int) -> pygame.Surface:
    """`picture` with round corners."""
    result = picture.convert_alpha()
    result.blit(rounded(picture.size, radius, (255, 255, 255, 255)), (0, 0), None, pygame.BLEND_RGBA_MULT)
    return result


def polygon(size: Size, points: Sequence[tuple[float, float]], color: Color) -> pygame.Surface:
    """`points` run from 0 to 1 across the surface."""
    large = pygame.Surface((max(1, size[0]) * _SUPERSAMPLE, max(1, size[1]) * _SUPERSAMPLE), pygame.SRCALPHA)
    large.fill((*color[:3], 0))
    pygame.draw.polygon(large, color, [(x * large.width, y * large.height) for x, y in points])
    return pygame.transform.smoothscale(large, (max(1, size[0]), max(1, size[1])))


def plane(size: Size) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """x and y from -1 to 1, shaped to broadcast into a picture for `light`."""
    x, y = (np.linspace(-1, 1, max(1, length), dtype=np.float32) for length in size)
    return x[:, None], y[None, :]


def light(strength: NDArray[np.floating], color: Color) -> pygame.Surface:
    """A picture to add to the screen. A strength above 1 burns toward white."""
    level = strength[:, :, None].astype(np.float32)
    pixels = level * np.array(color[:3], np.float32) + np.maximum(level - 1, 0) * 200
    return pygame.surfarray.make_surface(np.clip(pixels, 0, 255).astype(np.uint8)).convert()


def paletted(indexes: NDArray[np.uint8], colors: Sequence[Color]) -> pygame.Surface:
    picture = pygame.surfarray.make_surface(indexes)
    picture.set_palette(colors)
    return picture


def haloed(picture: pygame.Surface, color: Color, radius: int) -> pygame.Surface:
    """`picture` over a soft glow of its own outline, `radius` × 2 larger on every side."""
    margin = 2 * radius
    size = (picture.width + 2 * margin, picture.height + 2 * margin)
    halo = pygame.Surface(size, pygame.SRCALPHA)
    halo.blit(picture, (margin, margin))
    small = pygame.transform.smoothscale(halo, (max(1, size[0] // 3), max(1, size[1] // 3)))
    halo = pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, max(1, radius // 2)), size)
    pygame.surfarray.pixels3d(halo)[:] = color[:3]
    halo.blit(picture, (margin, margin))
    return halo
