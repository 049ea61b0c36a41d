"""The pictures of classic notes, beams and the line's glow, in pixels."""

import numpy as np
import pygame

from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.theme import Color

NOTE_HEIGHT = 22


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
