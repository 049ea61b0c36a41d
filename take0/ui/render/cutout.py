"""A part of a picture that is put back in its place in every frame, to wipe what was drawn there."""

from collections.abc import Iterable
from itertools import pairwise

import pygame

from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.render.sprites import run_length_encoded
from take0.ui.theme import Box

_TILE_ROWS = 24


class Cutout:
    """It is kept in tiles, and equal ones are stored once, so that they stay in the processor's cache.

    The tiles are parted at each x of `seams`. Put those around what is the same from top to bottom.
    """

    def __init__(self, canvas: Canvas, snapshot: Picture, box: Box, seams: Iterable[float] = ()) -> None:
        self._surface = canvas.surface
        self._tiles: list[tuple[pygame.Surface, tuple[int, int]]] = []
        rect = canvas.rect(box).clip(snapshot.surface.get_rect())
        edges_px = {rect.left, rect.right, *(x for x in map(canvas.x, seams) if rect.left < x < rect.right)}
        by_pixels: dict[tuple[int, bytes], pygame.Surface] = {}
        for top in range(rect.top, rect.bottom, _TILE_ROWS):
            for left, right in pairwise(sorted(edges_px)):
                tile = snapshot.surface.subsurface(rect.clip(left, top, right - left, _TILE_ROWS))
                pixels = tile.width, pygame.image.tobytes(tile, "RGB")
                if pixels not in by_pixels:
                    by_pixels[pixels] = run_length_encoded(tile)
                self._tiles.append((by_pixels[pixels], (left, top)))

    def put_back(self) -> None:
        self._surface.fblits(self._tiles)
