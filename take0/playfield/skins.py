"""The shapes that notes can take. Every head is centred on its time, whichever way the lanes scroll."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.picture import Picture
from take0.ui.theme import Color

MAX_HEAD_HEIGHT = 44
_PIXEL_ROWS = (".########.", "#++####++#", "#+######+#", "#++####++#", ".########.")


class Skin(NamedTuple):
    """How notes look. A hold's tail is a small head. The lengths are in the layout."""

    head: Callable[[shapes.Size, Color], Picture]
    body: Callable[[shapes.Size, Color, bool], Picture]
    height: int  # of a head, at most MAX_HEAD_HEIGHT
    body_width: int  # in a narrow lane the body is thinner
    tail_height: int


def _classic(size: shapes.Size, color: Color) -> Picture:
    width, height = size
    stops = (theme.mixed(color, theme.WHITE, 0.75), color, color, theme.mixed(color, theme.INK, 0.35))
    face = shapes.gradient((width - 2, height - 2), stops, radius=height // 4)
    return shapes.layered(shapes.rounded(size, height // 4 + 1, theme.INK), (face, (1, 1)))


def _orb(size: shapes.Size, color: Color) -> Picture:
    x, y = shapes.plane(size)
    radius = np.hypot(x * size[0] / size[1], y)
    core, rim = np.exp(-((radius / 0.3) ** 2)), np.exp(-(((radius - 0.9) / 0.12) ** 2))
    return shapes.painted(color, 1.2 * core + rim - 0.55 * radius, (1 - radius) * size[1] / 2 + 0.5)


def _diamond(size: shapes.Size, color: Color) -> Picture:
    x, y = shapes.plane(size)
    reach = np.abs(x) + np.abs(y)
    facets = -0.26 * np.sign(y) - 0.14 * np.sign(x)
    return shapes.painted(color, np.where(reach < 0.4, 0.7, facets), (1 - reach) * size[1] / 2.4 + 0.5)


def _neon(size: shapes.Size, color: Color) -> Picture:
    x, y = shapes.plane(size)
    aspect = size[0] / size[1]
    radius = np.hypot(np.maximum(np.abs(x) * aspect - (aspect - 1), 0), y)
    tube = np.exp(-(((radius - 0.64) / 0.24) ** 2))
    inside = radius < 0.64
    shade = np.where(inside, 1.35 * tube - 0.85, 0.5 * tube**3)
    return shapes.painted(color, shade, np.where(inside, 1, 1.3 * tube))


def _pixel(size: shapes.Size, color: Color) -> Picture:
    cells = np.array([list(row) for row in _PIXEL_ROWS]).T
    checks = np.indices(cells.shape).sum(axis=0) % 2
    shade = np.where(cells == "+", -0.4, 0.2 - 0.32 * checks)
    return shapes.stretched(shapes.painted(color, shade, np.where(cells == ".", 0.0, 1.0)), size)


def _blended(size: shapes.Size, color: Color, darkness: Sequence[float]) -> Picture:
    stops = [theme.mixed(color, theme.INK, dark) for dark in darkness]
    return shapes.opaque(shapes.gradient(size, stops, horizontal=True))


def _striped(size: shapes.Size, color: Color, darkness: Sequence[float]) -> Picture:
    one_pixel_each = _blended((len(darkness), 1), color, darkness)
    return shapes.stretched(one_pixel_each, size)


def _ribbon(size: shapes.Size, color: Color, held: bool) -> Picture:
    edge, middle = (0.0, 0.3) if held else (0.25, 0.62)
    return _blended(size, color, (edge, *[middle] * 6, edge))


def _body(paint: Callable[..., Picture], *darkness: float) -> Callable[[shapes.Size, Color, bool], Picture]:
    """A hold's body with this `darkness` from left to right. While it is held, it is half as dark."""
    return lambda size, color, held: paint(size, color, [dark / 2 for dark in darkness] if held else darkness)


SKINS = {
    "classic": Skin(_classic, _ribbon, 22, 100, 10),
    "orbs": Skin(_orb, _body(_blended, 0.8, 0.45, 0.25, 0.45, 0.8), 44, 26, 26),
    "diamonds": Skin(_diamond, _body(_striped, 0.2, *[0.45] * 7, *[0.68] * 7, 0.2), 38, 34, 20),
    "neon": Skin(_neon, _body(_blended, 0.8, 0.0, 0.7, *[0.86] * 9, 0.7, 0.0, 0.8), 30, 46, 18),
    "pixel": Skin(_pixel, _body(_striped, 0.3, 0.72, 0.5, 0.5, 0.72, 0.3), 30, 44, 15),
}
