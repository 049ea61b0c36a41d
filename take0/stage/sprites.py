"""The pictures of notes, beams and bursts, in pixels."""

import numpy as np
import pygame

from take0.ui import shapes, theme
from take0.ui.theme import Color

NOTE_HEIGHT = 22
BURST_SIZE = 170
BURST_FRAMES = 12


def note(size: shapes.Size, color: Color) -> pygame.Surface:
    width, height = size
    stops = (theme.mixed(color, theme.WHITE, 0.75), color, color, theme.mixed(color, theme.INK, 0.35))
    picture = shapes.rounded(size, height // 4 + 1, theme.INK)
    picture.blit(shapes.clipped(shapes.gradient((width - 2, height - 2), stops), height // 4), (1, 1))
    return picture


def hold_body(size: shapes.Size, color: Color, held: bool) -> pygame.Surface:
    edge, middle = (theme.mixed(color, theme.INK, dark) for dark in ((0.0, 0.3) if held else (0.25, 0.62)))
    return shapes.gradient(size, (edge, *[middle] * 6, edge), horizontal=True).convert()


def beam(size: shapes.Size, color: Color, strength: float, upward: bool) -> pygame.Surface:
    x, y = shapes.plane(size)
    nearness = (1 - y if upward else 1 + y) / 2
    return shapes.light(
        strength * 0.5 * nearness**2.4 * (1 - 0.3 * x**2), theme.mixed(color, theme.BLUE, 0.45)
    )


def line_glow(size: shapes.Size, color: Color, strength: float) -> pygame.Surface:
    x, y = shapes.plane(size)
    return shapes.light(strength * (1 - np.abs(y)) ** 3 * (1 - 0.25 * x**2), color)


def burst(side: int, color: Color, frame: int, brightness: float) -> pygame.Surface:
    """A flash with a widening ring and sparks."""
    age = (frame + 0.5) / BURST_FRAMES
    x, y = shapes.plane((min(side, 170),) * 2)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    reach = 0.2 + 0.62 * theme.ease_out(age)
    flash = 1.9 * np.exp(-((x / 0.42) ** 2) - (y / 0.2) ** 2) * (1 - age) ** 2
    streak = 1.3 * np.exp(-((y / 0.035) ** 2)) * (1 - np.abs(x)) * (1 - age) ** 2
    ring = 0.9 * np.exp(-(((radius - 0.8 * reach) / 0.028) ** 2)) * (1 - age)
    sparks = 1.6 * np.cos(4 * angle + 1.57) ** 40 * np.exp(-(((radius - reach) / 0.07) ** 2)) * (1 - age)
    picture = shapes.light((flash + streak + ring + sparks) * brightness, color)
    return picture if picture.width == side else pygame.transform.smoothscale(picture, (side, side))
