"""Cartoons: outlined and shaded shapes, drawn large and then scaled down."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame

from take0.ui import theme
from take0.ui.render.picture import Picture
from take0.ui.theme import Color

OUTLINE: Color = (16, 9, 22)
_SHADOW: Color = (44, 16, 70)
_SUPERSAMPLE = 3
_OUTLINE_WIDTH, _RIM_WIDTH = 2.6, 6.5  # in a figure's units

Points = Sequence[tuple[float, float]]


class Shape(NamedTuple):
    """A filled outline or, with a `width`, a line. `marks` are flat shapes that show only inside it.

    A flat one has no outline and no shading.
    """

    points: Points
    color: Color
    width: float = 0
    is_flat: bool = False
    marks: tuple["Shape", ...] = ()


Figure = tuple[Shape, ...]  # from back to front, around (0, 0)


def drawn(figure: Figure, side_px: int, span: float, rim: Color | None = None) -> Picture:
    """The `span` units around the figure's middle, lit from the top left. A `rim` goes round the whole."""
    large = pygame.Surface((side_px * _SUPERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*(rim or OUTLINE), 0))
    scale, middle = large.width / span, large.width / 2
    placed = [_placed(shape, scale, middle, middle) for shape in figure]
    for shape in placed:
        if rim and not shape.is_flat:
            _trace(large, shape, rim, _RIM_WIDTH * scale)
    for shape in placed:
        if not shape.is_flat:
            _trace(large, shape, OUTLINE, _OUTLINE_WIDTH * scale)
        if shape.is_flat or shape.width:
            _paint(large, shape)
        else:
            _shade(large, shape)
    return Picture(pygame.transform.smoothscale(large, (side_px, side_px)))


def mirrored(picture: Picture) -> Picture:
    return Picture(pygame.transform.flip(picture.plain, True, False))


def silhouette(picture: Picture, color: Color) -> Picture:
    surface = picture.plain.copy()
    pygame.surfarray.pixels3d(surface)[:] = color[:3]
    return Picture(surface)


def outlined(picture: Picture, width_px: int) -> Picture:
    """`picture`, such as text, with a dark edge that keeps it legible on any ground."""
    dark, (width, height) = silhouette(picture, OUTLINE).surface, picture.size_px
    surface = pygame.Surface((width + 2 * width_px, height + 2 * width_px), pygame.SRCALPHA)
    steps = (0, width_px, 2 * width_px)
    surface.blits([(dark, (x, y)) for x in steps for y in steps])
    surface.blit(picture.surface, (width_px, width_px))
    return Picture(surface)


def _placed(shape: Shape, scale: float, left: float, top: float) -> Shape:
    points = [(left + x * scale, top + y * scale) for x, y in shape.points]
    marks = tuple(_placed(mark, scale, left, top) for mark in shape.marks)
    return Shape(points, shape.color, shape.width * scale, shape.is_flat, marks)


def _stroke(surface: pygame.Surface, points: Points, color: Color, radius: float) -> None:
    for start, end in pairwise(map(pygame.Vector2, points)):
        if start != end:
            aside = (end - start).normalize().rotate(90) * radius
            pygame.draw.polygon(surface, color, (start + aside, end + aside, end - aside, start - aside))
    for point in points:
        pygame.draw.circle(surface, color, point, radius)


def _trace(surface: pygame.Surface, shape: Shape, color: Color, margin: float) -> None:
    points = shape.points if shape.width else [*shape.points, shape.points[0]]
    _stroke(surface, points, color, shape.width / 2 + margin)


def _paint(surface: pygame.Surface, shape: Shape) -> None:
    if shape.width:
        _stroke(surface, shape.points, shape.color, shape.width / 2)
    else:
        pygame.draw.polygon(surface, shape.color, shape.points)


def _shade(surface: pygame.Surface, shape: Shape) -> None:
    """Three tones: the shape, moved toward the light, leaves a shadow; moved away, it leaves a bright edge."""
    xs, ys = zip(*shape.points, strict=True)
    left, top = int(min(xs)), int(min(ys))
    size = (int(max(xs)) - left + 2, int(max(ys)) - top + 2)
    depth = min(size) * 0.16

    def layer(ground: Color, color: Color, shift: float) -> pygame.Surface:
        sheet = pygame.Surface(size, pygame.SRCALPHA)
        sheet.fill(ground)
        pygame.draw.polygon(
            sheet, color, [(x - left + shift * 0.6, y - top + shift) for x, y in shape.points]
        )
        return sheet

    white = (255, 255, 255)
    paint = layer(theme.mixed(shape.color, white, 0.45), shape.color, depth * 0.5)
    for mark in shape.marks:
        _paint(paint, _placed(mark, 1, -left, -top))
    paint.blit(layer(theme.mixed(white, _SHADOW, 0.36), white, -depth), special_flags=pygame.BLEND_RGBA_MULT)
    paint.blit(layer((0, 0, 0, 0), white, 0), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(paint, (left, top))
