"""The one type of picture that the rest of the game holds."""

from dataclasses import dataclass

import pygame


@dataclass(frozen=True, eq=False)
class Picture:
    """Pixels that are ready to draw. Only this package looks inside; others hand it to a `Canvas`."""

    surface: pygame.Surface

    @property
    def size_px(self) -> tuple[int, int]:
        return self.surface.size

    @property
    def area_px(self) -> int:
        return self.surface.width * self.surface.height

    @property
    def plain(self) -> pygame.Surface:
        """The surface to fade or to read."""
        return self.surface


@dataclass(frozen=True, eq=False)
class Packed(Picture):
    """Its `surface` is run-length encoded, which SDL would have to do again after every change of alpha."""

    unpacked: pygame.Surface

    @property
    def plain(self) -> pygame.Surface:
        return self.unpacked


@dataclass(frozen=True, eq=False)
class WideCover(Picture):
    """A square cover that was cut from a wide picture, which is kept as `whole`."""

    whole: Picture
