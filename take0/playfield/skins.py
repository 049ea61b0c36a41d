"""The shapes that notes can take. Every head is centred on its time, whichever way the lanes scroll."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from take0.playfield import sprites
from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.theme import Color

_PIXEL_ROWS = (".########.", "#++####++#", "#+######+#", "#++####++#", ".########.")


class Skin(NamedTuple):
    """A hold's tail is a small head. Lengths are in stage units; a body is at most the note's width less 14."""

    head: Callable[[shapes.Size, Color], pygame.Surface]
    body: Callable[[shapes.Size, Color, bool], pygame.Surface]
    height: int  # at most twice `sprites.NOTE_HEIGHT`, the margin within which notes are drawn
    body_width: int
    tail_height: int


def _painted(color: Color, shade: NDArray[np.floating], cover: NDArray[np.floating]) -> pygame.Surface:
    """`shade` runs from black at -1 through `color` to white at 1. `cover` is the opacity."""
    level, base = np.clip(shade, -1, 1)[:, :, None], np.array(color[:3], np.float32)
    picture = pygame.Surface(cover.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = (base + level * np.where(level > 0, 255 - base, base)).astype(
        np.uint8
    )
    pygame.surfarray.pixels_alpha(picture)[:] = (np.clip(cover, 0, 1) * 255).astype(np.uint8)
    return picture


def _orb(size: shapes.Size, color: Color) -> pygame.Surface:
    x, y = shapes.plane(size)
    radius = np.hypot(x * size[0] / size[1], y)
    core, rim = np.exp(-((radius / 0.3) ** 2)), np.exp(-(((radius - 0.9) / 0.12) ** 2))
    return _painted(color, 1.2 * core + rim - 0.55 * radius, (1 - radius) * size[1] / 2 + 0.5)


def _diamond(size: shapes.Size, color: Color) -> pygame.Surface:
    x, y = shapes.plane(size)
    reach = np.abs(x) + np.abs(y)
    facets = -0.26 * np.sign(y) - 0.14 * np.sign(x)
    return _painted(color, np.where(reach < 0.4, 0.7, facets), (1 - reach) * size[1] / 2.4 + 0.5)


def _neon(size: shapes.Size, color: Color) -> pygame.Surface:
    x, y = shapes.plane(size)
    aspect = size[0] / size[1]
    radius = np.hypot(np.maximum(np.abs(x) * aspect - (aspect - 1), 0), y)
    tube = np.exp(-(((radius - 0.64) / 0.24) ** 2))
    inside = radius < 0.64
    return _painted(
        color, np.where(inside, 1.35 * tube - 0.85, 0.5 * tube**3), np.where(inside, 1, 1.3 * tube)
    )


def _pixel(size: shapes.Size, color: Color) -> pygame.Surface:
    cells = np.array([list(row) for row in _PIXEL_ROWS]).T
    checks = np.indices(cells.shape).sum(axis=0) % 2
    shade = np.where(cells == "+", -0.4, 0.2 - 0.32 * checks)
    return pygame.transform.scale(_painted(color, shade, np.where(cells == ".", 0.0, 1.0)), size)


def _shades(color: Color, held: bool, darkness: tuple[float, ...]) -> list[Color]:
    return [theme.mixed(color, theme.INK, dark * (0.5 if held else 1)) for dark in darkness]


def _rod(size: shapes.Size, color: Color, held: bool) -> pygame.Surface:
    return shapes.gradient(
        size, _shades(color, held, (0.8, 0.45, 0.25, 0.45, 0.8)), horizontal=True
    ).convert()


def _stripes(size: shapes.Size, colors: list[Color]) -> pygame.Surface:
    row = pygame.Surface((len(colors), 1))
    for x, color in enumerate(colors):
        row.set_at((x, 0), color)
    return pygame.transform.scale(row, size).convert()


def _prism(size: shapes.Size, color: Color, held: bool) -> pygame.Surface:
    return _stripes(size, _shades(color, held, (0.2, *[0.45] * 7, *[0.68] * 7, 0.2)))


def _tubes(size: shapes.Size, color: Color, held: bool) -> pygame.Surface:
    stops = _shades(color, held, (0.8, 0.0, 0.7, *[0.86] * 9, 0.7, 0.0, 0.8))
    return shapes.gradient(size, stops, horizontal=True).convert()


def _blocks(size: shapes.Size, color: Color, held: bool) -> pygame.Surface:
    return _stripes(size, _shades(color, held, (0.3, 0.72, 0.5, 0.5, 0.72, 0.3)))


SKINS = {
    "classic": Skin(sprites.note, sprites.hold_body, sprites.NOTE_HEIGHT, 100, 10),
    "orbs": Skin(_orb, _rod, 44, 26, 26),
    "diamonds": Skin(_diamond, _prism, 38, 34, 20),
    "neon": Skin(_neon, _tubes, 30, 46, 18),
    "pixel": Skin(_pixel, _blocks, 30, 44, 15),
}
