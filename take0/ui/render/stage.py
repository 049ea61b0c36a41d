"""A part of the window that is told all that it shows, and draws only what differs from the last frame."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

import pygame

from take0.ui.render import shapes
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.theme import Box, Color

Stamp = tuple[
    Picture, int, int, int
]  # a picture, its left and top in the window's pixels, and its alpha to 255


@dataclass(frozen=True, eq=False)
class Light(Picture):
    """A picture that a stage adds to what is behind it."""

    @classmethod
    def of(cls, picture: Picture) -> "Light":
        return cls(picture.surface)


def centered(picture: Picture, x_px: float, y_px: float, alpha: float = 1) -> Stamp:
    """Alpha goes in a few steps, so that what fades is not drawn again in every frame."""
    width, height = picture.surface.size
    return (
        picture,
        round(x_px) - width // 2,
        round(y_px) - height // 2,
        min(255, max(0, round(alpha * 8) * 32)),
    )


class Stage:
    """Stamps, from back to front, over a ground that seldom changes. It belongs to one canvas."""

    def __init__(self, canvas: Canvas, box: Box, color: Color) -> None:
        self._canvas = canvas
        self._rect = canvas.rect(box)
        self._color = color
        self._ground = shapes.sheet(self._rect.size)
        self._ground.fill(color)
        self._shown: dict[Stamp, pygame.Rect] = {}
        self._laid: list[pygame.Rect] = []
        self._shake_px = (0, 0)

    def lay(self, pictures: Iterable[Picture], left_px: int, top_px: int) -> None:
        """Make pictures part of the ground, each over the one before. The first is the largest."""
        corner = (left_px - self._rect.left, top_px - self._rect.top)
        rects = [self._ground.blit(picture.surface, corner) for picture in pictures]
        self._laid.append(rects[0].move(self._rect.topleft))

    def show(self, stamps: Iterable[Stamp], shake_px: tuple[int, int] = (0, 0)) -> None:
        before = self._shown
        self._shown = {
            stamp: before.get(stamp) or pygame.Rect(stamp[1:3], stamp[0].surface.size) for stamp in stamps
        }
        changed = [before.get(stamp) or self._shown[stamp] for stamp in before.keys() ^ self._shown.keys()]
        areas, self._laid = _merged(changed) + _joined(self._laid), []
        if self._canvas.fresh or shake_px != self._shake_px:
            areas, self._shake_px = [self._rect.move(-shake_px[0], -shake_px[1])], shake_px
        if areas:
            self._draw(areas)

    def _draw(self, areas: list[pygame.Rect]) -> None:
        surface, (across, down) = self._canvas.surface, self._shake_px
        stamps, rects, clip = list(self._shown), list(self._shown.values()), surface.get_clip()
        ground = self._rect.move(across, down)
        for area in areas:
            if not (shown := area.move(across, down).clip(self._rect)):
                continue
            surface.set_clip(shown)
            if not ground.contains(shown):
                for edge in _beside(ground, self._rect):
                    surface.fill(self._color, edge)
            surface.blit(self._ground, ground)
            for index in area.collidelistall(rects):
                picture, left, top, alpha = stamps[index]
                if isinstance(picture, Light):
                    surface.blit(picture.surface, (left + across, top + down), None, pygame.BLEND_RGB_ADD)
                else:
                    self._canvas.paste(picture, left + across, top + down, alpha / 255)
            self._canvas.changed.append(shown)
            if len(self._canvas.changed) % 16 == 0:
                self._canvas.between_passes()
        surface.set_clip(clip)


def _beside(moved: pygame.Rect, rect: pygame.Rect) -> list[pygame.Rect]:
    """The strips of `rect` that a `moved` copy of it leaves bare."""
    shifts = ((-rect.width, 0), (rect.width, 0), (0, -rect.height), (0, rect.height))
    grown = (moved.inflate(0 if x else rect.width, 0 if y else rect.height).move(x, y) for x, y in shifts)
    return [strip.clip(rect) for strip in grown]


def _joined(tiles: list[pygame.Rect]) -> list[pygame.Rect]:
    """Neighbours in a row become one, as each area costs more than a tile's pixels do."""
    rows: list[pygame.Rect] = []
    for tile in sorted(tiles, key=attrgetter("top", "left")):
        if rows and rows[-1].topright == tile.topleft:
            rows[-1].union_ip(tile)
        else:
            rows.append(tile)
    return rows


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Those that overlap become one, so that few pixels are drawn twice."""
    merged: list[pygame.Rect] = []
    for rect in rects:
        while (index := rect.collidelist(merged)) >= 0:
            rect = rect.union(merged.pop(index))
        merged.append(rect)
    return merged
