"""The shapes that notes can take. Every head is centred on its time, whichever way the lanes scroll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from take0.ui import theme
from take0.ui.render import shapes, sprites
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.theme import Color

_PIXEL_ROWS = (".########.", "#++####++#", "#+######+#", "#++####++#", ".########.")
_ROUND_SHARE = 0.86  # of the narrowest lane, that a circle or an arrow takes at the usual size
_RECEPTOR: Color = (150, 158, 190)
# Where each lane's arrow points, in degrees clockwise from up. None is a middle lane's diamond.
_ARROWS = {
    4: (270, 180, 0, 90),
    5: (225, 315, None, 45, 135),
    6: (270, 315, 180, 0, 45, 90),
    7: (270, 315, 180, None, 0, 45, 90),
    8: (270, 180, 0, 90) * 2,
}

Depth = NDArray[np.floating]  # how far inside a shape each pixel is, in halves of the picture's height


class Slot(NamedTuple):
    """The lane that a skin's pictures are for. The widths are in the layout."""

    keys: int
    lane: int
    width: float
    narrowest: float  # of all the lanes
    note_size: float
    beside_scratch: bool = False  # the first lane is a turntable

    @property
    def place(self) -> tuple[int, int]:
        """The key mode and the lane, not counting a turntable, which is lane -1."""
        return self.keys - self.beside_scratch, self.lane - self.beside_scratch


class Skin(Protocol):
    """The pictures of each lane. The field centres each on its lane, and all but a body on its time."""

    @property
    def wants_receptors(self) -> bool: ...

    def note_height(self, slot: Slot) -> float: ...

    def note(self, canvas: Canvas, slot: Slot, color: Color) -> Picture: ...

    def hold_head(self, canvas: Canvas, slot: Slot, color: Color) -> Picture: ...

    def hold_body(self, canvas: Canvas, slot: Slot, color: Color, held: bool) -> Picture:
        """As high as the window. The field draws as many rows as it needs."""

    def hold_tail(self, canvas: Canvas, slot: Slot, color: Color) -> Picture: ...

    def receptor(self, canvas: Canvas, slot: Slot, color: Color, down: bool) -> Picture: ...


@dataclass(frozen=True)
class WideSkin:
    """Notes drawn across the lane. A hold's tail is a small head. The lengths are in the layout."""

    head: Callable[[shapes.Size, Color], Picture]
    body: Callable[[shapes.Size, Color, bool], Picture]
    height: int
    body_width: int  # in a narrow lane the body is thinner
    tail_height: int
    wants_receptors: bool = False

    def note_height(self, slot: Slot) -> float:
        return min(self.height * slot.note_size, slot.narrowest - 3)

    def note(self, canvas: Canvas, slot: Slot, color: Color) -> Picture:
        return canvas.sprite(_quick, self.head, self._size(canvas, slot), color)

    hold_head = note

    def hold_body(self, canvas: Canvas, slot: Slot, color: Color, held: bool) -> Picture:
        return canvas.sprite(_quick, self.body, (self._body_px(canvas, slot), canvas.size[1]), color, held)

    def hold_tail(self, canvas: Canvas, slot: Slot, color: Color) -> Picture:
        return canvas.sprite(
            _quick, self.head, (self._body_px(canvas, slot), canvas.px(self.tail_height)), color
        )

    def receptor(self, canvas: Canvas, slot: Slot, color: Color, down: bool) -> Picture:
        size, edge = self._size(canvas, slot), color if down else _RECEPTOR
        fill = theme.faded(edge, 0.45 if down else 0.08)
        return canvas.sprite(shapes.rounded, size, size[1] // 4, fill, edge, canvas.px(2))

    def _size(self, canvas: Canvas, slot: Slot) -> shapes.Size:
        return canvas.px(slot.width - 3), canvas.px(self.note_height(slot))

    def _body_px(self, canvas: Canvas, slot: Slot) -> int:
        return canvas.px(min(self.body_width, slot.width - 17))


@dataclass(frozen=True)
class RoundSkin:
    """Notes as high as they are wide. `outline` gives their shape for a side in pixels, a key mode and a lane."""

    outline: Callable[[int, int, int], Depth]
    body_share: float  # of a note's width
    wants_receptors: bool = True

    def note_height(self, slot: Slot) -> float:
        return slot.narrowest * min(1.0, _ROUND_SHARE * slot.note_size)

    def note(self, canvas: Canvas, slot: Slot, color: Color) -> Picture:
        side = canvas.px(self.note_height(slot))
        return canvas.sprite(_solid, self.outline, side, *slot.place, color)

    hold_head = note

    def hold_body(self, canvas: Canvas, slot: Slot, color: Color, held: bool) -> Picture:
        return canvas.sprite(_quick, _plain_body, (self._body_px(canvas, slot), canvas.size[1]), color, held)

    def hold_tail(self, canvas: Canvas, slot: Slot, color: Color) -> Picture:
        side = self._body_px(canvas, slot)
        return canvas.sprite(shapes.rounded, (side, side), side, theme.mixed(color, theme.INK, 0.45))

    def receptor(self, canvas: Canvas, slot: Slot, color: Color, down: bool) -> Picture:
        side, ink = canvas.px(self.note_height(slot)), color if down else _RECEPTOR
        return canvas.sprite(_hollow, self.outline, side, *slot.place, ink, down)

    def _body_px(self, canvas: Canvas, slot: Slot) -> int:
        return canvas.px(self.note_height(slot) * self.body_share)


def turntable(side: int, color: Color, down: bool) -> Picture:
    """A record with a rim and a label in `color`. Its sheen turns while it is `down`."""
    x, y = shapes.plane((side, side))
    radius = np.hypot(x, y)
    sheen = 0.3 * np.cos(np.arctan2(y, x) + (0.8 if down else -0.8)) ** 8
    grooves = sheen + 0.05 * np.cos(radius * 45) - (0.5 if down else 0.82)
    shade = np.select(
        (radius < 0.08, radius < 0.34, radius < 0.88), (-1, 0.1, grooves), 0.4 if down else -0.1
    )
    return shapes.painted(color, shade, (0.98 - radius) * side / 2 + 0.5)


def _quick(make: Callable[..., Picture], *look: object) -> Picture:
    return sprites.quick(make(*look))


def _circle(side: int, keys: int, lane: int) -> Depth:
    depth: Depth = 0.98 - np.hypot(*shapes.plane((side, side)))
    return depth


def _arrow(side: int, keys: int, lane: int) -> Depth:
    """Three round strokes that meet at the tip."""
    if lane < 0:
        return _circle(side, keys, lane)
    x, y = shapes.plane((side, side))
    if (degrees := _ARROWS[keys][lane]) is None:
        return np.asarray((0.98 - np.abs(x) - np.abs(y)) * 0.707)
    sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    across, back = np.abs(x * cos + y * sin), y * cos - x * sin + 0.68  # from the tip
    along_wing = np.clip((across + back) / 2, 0, 0.68)
    from_wing = np.hypot(across - along_wing, back - along_wing)
    from_shaft = np.hypot(across, back - np.clip(back, 0, 1.36))
    return np.asarray(0.3 - np.minimum(from_wing, from_shaft))


def _solid(outline: Callable[..., Depth], side: int, keys: int, lane: int, color: Color) -> Picture:
    """A shape with a dark edge, which parts notes that overlap, and a bright rim inside that."""
    depth = outline(side, keys, lane)
    shade = np.interp(depth, (0.02, 0.05, 0.1, 0.13, 1), (-0.85, 0.8, 0.8, -0.1, 0.15))
    return sprites.quick(shapes.painted(color, shade, depth * side / 2 + 0.5))


def _hollow(
    outline: Callable[..., Depth], side: int, keys: int, lane: int, color: Color, lit: bool
) -> Picture:
    depth = outline(side, keys, lane)
    opacity = np.interp(depth, (0, 0.03, 0.09, 0.12), (0, 1, 1, 0.45 if lit else 0.1))
    return shapes.painted(color, np.zeros_like(depth), opacity)


def _plain_body(size: shapes.Size, color: Color, held: bool) -> Picture:
    return _blended(size, color, [0.2 if held else 0.45] * 2)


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


WIDE_SKINS = {
    "classic": WideSkin(_classic, _ribbon, 22, 100, 10),
    "orbs": WideSkin(_orb, _body(_blended, 0.8, 0.45, 0.25, 0.45, 0.8), 44, 26, 26),
    "diamonds": WideSkin(_diamond, _body(_striped, 0.2, *[0.45] * 7, *[0.68] * 7, 0.2), 38, 34, 20),
    "neon": WideSkin(_neon, _body(_blended, 0.8, 0.0, 0.7, *[0.86] * 9, 0.7, 0.0, 0.8), 30, 46, 18),
    "pixel": WideSkin(_pixel, _body(_striped, 0.3, 0.72, 0.5, 0.5, 0.72, 0.3), 30, 44, 15),
}
SKINS: dict[str, Skin] = {
    **WIDE_SKINS,
    "bars": WIDE_SKINS["classic"],
    "circles": RoundSkin(_circle, 0.7),
    "arrows": RoundSkin(_arrow, 0.5),
}
