"""The floor, the walls and the marks on them. A tile fills the square from -50 to 50."""

import random
from math import cos, sin, tau

from take0.cryptview.art.gear import honey
from take0.cryptview.art.pen import WHITE, flat, hexagon, limb, line, oval, poly, put, spot, star
from take0.ui import theme
from take0.ui.render.vectors import OUTLINE, Figure, Shape
from take0.ui.theme import Color

DARK: Color = (8, 6, 16)
FLOOR: Color = (44, 38, 68)
EMBER: Color = (70, 58, 36)  # what a gold tile fades toward, since gold over violet is muddy
FACE_TOP = 20  # a wall shows its front from here down, where the floor lies before it
_WAX: Color = (156, 88, 28)
_STONE: Color = (52, 60, 74)


def box(color: Color, left: float = -52, top: float = -52, right: float = 52, bottom: float = 52) -> Figure:
    return (Shape([(left, top), (right, top), (right, bottom), (left, bottom)], color, is_flat=True),)


def floor(color: Color, inlay: Color | None = None) -> Figure:
    light, dark = theme.mixed(color, WHITE, 0.1), theme.mixed(color, DARK, 0.16)
    slab = box(theme.mixed(FLOOR, DARK, 0.4)) + box(light, -44, -44, 44, 44) + box(color, -41, -40, 44, 44)
    return slab + flat(hexagon(dark, 0, 0, 27) + hexagon(inlay or color, 0, 0, 22))


def wax(variant: int) -> Figure:
    dice, figure = random.Random(variant), box(_WAX)
    for row in range(-2, 3):
        for column in range(-2, 3):
            x, y = (column + row % 2 / 2) * 100 / 3, row * 25
            is_inside = abs(x) < 40 and abs(y) < 40  # cells on the edge are shared with the next tile
            depth = dice.choice((0.2, 0.42, 0.42, 0.56)) if is_inside else 0.42
            cell = hexagon(theme.mixed(_WAX, (30, 10, 10), depth + 0.16), x, y, 15)
            figure += flat(cell + hexagon(theme.mixed(_WAX, (40, 14, 8), depth), x + 1, y + 2, 12))
    seam = theme.mixed(_WAX, DARK, 0.62)  # so that the digs to a place can be counted
    return figure + box(seam, left=48) + box(seam, top=48)


def wax_face() -> Figure:
    top = (206, 146, 56)
    drips = sum(
        (limb(top, 9, f"{x},{FACE_TOP + 4} {x},{y}") for x, y in ((-34, 36), (-8, 30), (14, 41), (38, 31))),
        (),
    )
    return (
        box((92, 52, 20), top=FACE_TOP)
        + box((60, 32, 16), top=44)
        + box(top, top=FACE_TOP - 2, bottom=27)
        + flat(drips)
    )


def stone(variant: int) -> Figure:
    dice, figure = random.Random(variant), box(theme.mixed(_STONE, DARK, 0.7))
    for top in (-50, 0):
        joint = dice.randint(-22, 22)
        for left, right in ((-50, joint), (joint, 50)):
            color = theme.mixed(_STONE, (88, 100, 116), dice.random() * 0.4)
            figure += box(theme.mixed(color, WHITE, 0.09), left + 2, top + 2, right - 2, top + 48)
            figure += box(color, left + 5, top + 6, right - 2, top + 48)
    x, y = dice.randint(-30, 20), dice.choice((-44, 6))
    return figure + flat(limb(DARK, 2, f"{x},{y} {x + 7},{y + 11} {x + 2},{y + 18} {x + 10},{y + 27}"))


def stone_face() -> Figure:
    joints = box(DARK, -22, 27, -19) + box(DARK, 26, 27, 29)
    return box((34, 38, 54), top=FACE_TOP) + joints + box((104, 110, 140), top=FACE_TOP - 2, bottom=26)


def edge(is_wax: bool, side: tuple[int, int]) -> Figure:
    """The lit lip of a wall, on its left, right or top."""
    turn = {(0, -1): 0, (1, 0): 90, (-1, 0): -90}[side]
    lip = box((226, 156, 56) if is_wax else (114, 122, 150), bottom=-39)
    return put(lip + box(OUTLINE, bottom=-47), turn=turn)


def buried_honey(value: int) -> Figure:
    size = 0.7 if value < 20 else 0.9 if value < 50 else 1.1
    cell = hexagon((255, 226, 120), 0, -6, 40 * size) + flat(hexagon((190, 90, 10), 0, -6, 33 * size))
    return (
        cell + put(honey(size * 0.9), 0, -5) + (flat(star(WHITE, 26, -32, 14, 3, 4)) if value >= 50 else ())
    )


def hole() -> Figure:
    rings = (
        spot(theme.mixed((40, 190, 190), (0, 0, 0), min(1, 0.3 + step * 0.2)), 0, step * 3, 38 - step * 5)
        for step in range(5)
    )
    return oval((150, 240, 230), 0, 0, 44) + sum(rings, ())


def arrow(color: Color) -> Figure:
    """It points down."""
    return poly(color, "-9,-20 9,-20 9,-2 21,-2 0,20 -21,-2 -9,-2")


def threat(color: Color) -> Figure:
    """Stripes in a frame, which read without their colour."""
    hatch = sum(
        (line(f"{x - 50},50 {x + 50},-50", 8, theme.mixed(color, OUTLINE, 0.3)) for x in range(-90, 91, 30)),
        (),
    )
    return poly(theme.mixed(color, OUTLINE, 0.75), "-42,-42 42,-42 42,42 -42,42", hatch) + flat(
        limb(color, 5, "-42,-42 42,-42 42,42 -42,42 -42,-42")
    )


def ring(color: Color, radius: float, width: float) -> Figure:
    points = [(radius * cos(tau * index / 48), radius * sin(tau * index / 48)) for index in range(49)]
    return (Shape(points, color, width, is_flat=True),)


def slash() -> Figure:
    """A cut to the right."""
    return flat(poly(WHITE, "-16,-48 14,-36 32,-14 34,10 18,34 -14,48 8,26 16,4 10,-22"))
