"""What the drawings are made of. Each part is a figure, and figures are joined with `+`.

A path is written "x,y x,y …".
"""

from collections.abc import Callable
from itertools import pairwise
from math import cos, radians, sin, tau

from take0.ui.render.vectors import OUTLINE, Figure, Points, Shape
from take0.ui.theme import Color

WHITE: Color = (255, 252, 244)
BONE: Color = (236, 226, 200)
AMBER: Color = (255, 184, 36)
GLARE: Color = (255, 60, 60)
WING: Color = (200, 232, 255)


def oval(color: Color, x: float, y: float, across: float, down: float = 0, marks: Figure = ()) -> Figure:
    count = 14 if max(across, down) < 8 else 32
    turns = (tau * index / count for index in range(count))
    points = [(x + across * cos(turn), y + (down or across) * sin(turn)) for turn in turns]
    return (Shape(points, color, marks=marks),)


def spot(color: Color, x: float, y: float, across: float, down: float = 0) -> Figure:
    return flat(oval(color, x, y, across, down))


def poly(color: Color, path: str, marks: Figure = ()) -> Figure:
    return (Shape(_points(path), color, marks=marks),)


def blob(color: Color, path: str, marks: Figure = ()) -> Figure:
    """A shape with its corners rounded off. A point that is written twice stays sharp."""
    points = _points(path)
    for _ in range(2):
        points = _cut_corners([*points, points[0]])
    return (Shape(points, color, marks=marks),)


def limb(color: Color, width: float, path: str) -> Figure:
    return (Shape(_points(path), color, width),)


def curve(color: Color, width: float, path: str) -> Figure:
    points = _points(path)
    for _ in range(2):
        points = [points[0], *_cut_corners(points), points[-1]]
    return (Shape(points, color, width),)


def line(path: str, width: float = 2.6, color: Color = OUTLINE) -> Figure:
    return flat(curve(color, width, path))


def star(color: Color, x: float, y: float, outer: float, inner: float, rays: int) -> Figure:
    corners = ((tau * index / rays / 2, inner if index % 2 else outer) for index in range(2 * rays))
    return (Shape([(x + far * sin(turn), y - far * cos(turn)) for turn, far in corners], color),)


def hexagon(color: Color, x: float, y: float, radius: float, marks: Figure = ()) -> Figure:
    points = [(x + radius * sin(tau * index / 6), y - radius * cos(tau * index / 6)) for index in range(6)]
    return (Shape(points, color, marks=marks),)


def eye(x: float, y: float, radius: float, is_angry: bool = False) -> Figure:
    """It looks to the right. An angry one is red, under a brow that slopes down to the right."""
    ball = spot(OUTLINE, x, y, radius + 1.8) + spot((255, 232, 150) if is_angry else WHITE, x, y, radius)
    pupil = spot(GLARE if is_angry else OUTLINE, x + radius * 0.25, y + radius * 0.1, radius * 0.6)
    if is_angry:
        return (
            ball + pupil + line(f"{x - radius},{y - radius * 1.2} {x + radius * 1.1},{y - radius * 0.4}", 4)
        )
    return ball + pupil + spot(WHITE, x + radius * 0.05, y - radius * 0.2, radius * 0.24)


def eyes(apart: float, y: float, radius: float, is_angry: bool = False) -> Figure:
    return both(eye(-apart, y, radius, is_angry))


def stripes(color: Color, width: float, *xs: float) -> Figure:
    """Upright bands, as marks."""
    return sum((line(f"{x + 3},-70 {x - 3},0 {x + 3},70", width, color) for x in xs), ())


def bands(color: Color, width: float, *ys: float) -> Figure:
    """Level bands, as marks."""
    return sum((line(f"-60,{y - 8} 0,{y + 5} 60,{y - 8}", width, color) for y in ys), ())


def flat(figure: Figure) -> Figure:
    return tuple(shape._replace(is_flat=True) for shape in figure)


def both(figure: Figure) -> Figure:
    """The figure and its mirror image."""
    return figure + _mapped(figure, lambda x, y: (-x, y), 1)


def put(figure: Figure, x: float = 0, y: float = 0, size: float = 1, turn: float = 0) -> Figure:
    """The figure scaled, turned clockwise by degrees, and then moved."""
    along, aside = size * cos(radians(turn)), size * sin(radians(turn))
    return _mapped(figure, lambda a, b: (x + a * along - b * aside, y + a * aside + b * along), size)


def _mapped(figure: Figure, move: Callable[[float, float], tuple[float, float]], size: float) -> Figure:
    return tuple(
        shape._replace(
            points=[move(*point) for point in shape.points],
            width=shape.width * size,
            marks=_mapped(shape.marks, move, size),
        )
        for shape in figure
    )


def _points(path: str) -> Points:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in path.split())]


def _cut_corners(points: Points) -> Points:
    return [
        (x + (next_x - x) * share, y + (next_y - y) * share)
        for (x, y), (next_x, next_y) in pairwise(points)
        for share in (0.25, 0.75)
    ]
