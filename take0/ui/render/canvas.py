"""Drawing on the 1280 × 720 stage, which is scaled to fit the window and drawn at the window's own pixels."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import pygame

from take0.ui import theme
from take0.ui.render import art, shapes
from take0.ui.render.fonts import Face, Fonts
from take0.ui.render.picture import Picture
from take0.ui.theme import Box, Color

Align = Literal["left", "center", "right"]
Point = tuple[float, float]

_ALIGN_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}
_MENU_DIM = 0.62
_CACHE_WINDOWS = 10  # the cache holds this many windows' worth of pixels
_MIN_COST_PX = 4096  # so that tiny pictures can't pile up


class Hotspot(NamedTuple):
    """`press` gets the pointer's place, and gets it again on every move if `drags`."""

    box: Box
    press: Callable[[Point], object]
    drags: bool


def contains(box: Box, point: Point) -> bool:
    return box[0] <= point[0] < box[0] + box[2] and box[1] <= point[1] < box[1] + box[3]


class Canvas:
    """A new one is made whenever the window changes size. Text is placed by the middle of its height."""

    def __init__(self, surface: pygame.Surface, fonts: Fonts, between_passes: Callable[[], None]) -> None:
        self.surface = surface
        self.fonts = fonts
        self.between_passes = between_passes  # a long draw calls this, so that keys are dated on time
        self.size = surface.size
        self.scale = min(surface.width / theme.WIDTH, surface.height / theme.HEIGHT)
        self._left = round((surface.width - theme.WIDTH * self.scale) / 2)
        self._top = round((surface.height - theme.HEIGHT * self.scale) / 2)
        self.fresh = True  # the last frame is gone, so all must be drawn
        self.changed: list[pygame.Rect] = []
        self.pointer: Point = (-1, -1)
        self.hotspots: list[Hotspot] = []
        self._cache: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._cached_px = 0
        self._prepared: dict[Hashable, pygame.Surface] = {}

    @classmethod
    def offscreen(cls, size: shapes.Size, fonts: Fonts, between_passes: Callable[[], None]) -> "Canvas":
        return cls(pygame.Surface(size), fonts, between_passes)

    def png(self) -> bytes:
        file = io.BytesIO()
        pygame.image.save(self.surface, file, "canvas.png")
        return file.getvalue()

    def snapshot(self) -> Picture:
        return self.surface.copy()

    def restore(self, snapshot: Picture) -> None:
        self.surface.blit(snapshot)

    def size_of(self, box: Box) -> shapes.Size:
        return self.rect(box).size

    def sprite(self, make: Callable[..., Picture], *look: Hashable) -> Picture:
        return self.cached((make, look), lambda: make(*look))

    def stamp(self, picture: Picture, x: float, y: float, anchor: str = "top-left") -> None:
        across, down = {"top-left": (0, 0), "left": (0, 0.5), "center": (0.5, 0.5)}[anchor]
        self.surface.blit(
            picture, (self.x(x) - int(picture.width * across), self.y(y) - int(picture.height * down))
        )

    @contextmanager
    def region(self, box: Box) -> Iterator[None]:
        self.changed.append(self.rect(box))
        with self.clip(box):
            yield

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def x(self, x: float) -> int:
        return self._left + round(x * self.scale)

    def y(self, y: float) -> int:
        return self._top + round(y * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        left, top = self.x(box[0]), self.y(box[1])
        return pygame.Rect(
            left, top, max(1, self.x(box[0] + box[2]) - left), max(1, self.y(box[1] + box[3]) - top)
        )

    def to_layout(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    @property
    def window(self) -> Box:
        """The whole window, which reaches past the stage unless it is 16:9."""
        return (*self.to_layout((0, 0)), self.size[0] / self.scale, self.size[1] / self.scale)

    def cached(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if (picture := self._cache.get(key)) is not None:
            self._cache.move_to_end(key)
            return picture
        picture = self._cache[key] = make()
        self._cached_px += _cost_px(picture)
        while self._cached_px > _CACHE_WINDOWS * max(self.size[0] * self.size[1], 500_000):
            self._cached_px -= _cost_px(self._cache.popitem(last=False)[1])
        return picture

    @contextmanager
    def clip(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.rect(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def hotspot(self, box: Box, click: Callable[[], object]) -> bool:
        """Make `box` clickable until the next full draw. Returns whether the pointer is over it."""
        return self.pressable(box, lambda _: click())

    def pressable(self, box: Box, press: Callable[[Point], object], drags: bool = False) -> bool:
        if self.fresh:
            self.hotspots.append(Hotspot(box, press, drags))
        return contains(box, self.pointer)

    def backdrop(self, cover: pygame.Surface | None = None, dim: float = _MENU_DIM) -> None:
        key = ("backdrop", cover, dim)
        self.surface.blit(
            self.cached(key, lambda: self._prepared.get(key) or art.backdrop(cover, self.size, dim))
        )

    def prepare_backdrop(self, cover: pygame.Surface) -> None:
        """On another thread, so that the frame that first shows it isn't late."""
        self._prepared = {("backdrop", cover, _MENU_DIM): art.backdrop(cover, self.size, _MENU_DIM)}

    def fill(self, box: Box, color: Color) -> None:
        rect = self.rect(box).clip(self.surface.get_clip())
        if len(color) == 3:
            self.surface.fill(color, rect)
        else:
            veil = pygame.Surface(rect.size)
            veil.fill(color[:3])
            veil.set_alpha(color[3])
            self.surface.blit(veil, rect)

    def panel(
        self, box: Box, fill: Color = theme.PANEL, radius: float = 12, edge: Color | None = None
    ) -> None:
        rect = self.rect(box)
        edge_px = self.px(2 if edge and len(edge) == 3 else 1)
        look = (rect.size, round(radius * self.scale), fill, edge, edge_px)
        self.surface.blit(self.cached(look, lambda: shapes.rounded(*look)), rect)

    def gradient(
        self, box: Box, stops: tuple[Color, ...], radius: float = 0, horizontal: bool = False
    ) -> None:
        rect, radius_px = self.rect(box), round(radius * self.scale)
        key = ("gradient", rect.size, stops, radius_px, horizontal)
        picture = self.cached(
            key, lambda: shapes.clipped(shapes.gradient(rect.size, stops, horizontal), radius_px)
        )
        self.surface.blit(picture, rect)

    def polygon(self, box: Box, points: tuple[Point, ...], color: Color) -> None:
        rect = self.rect(box)
        self.surface.blit(
            self.cached((rect.size, points, color), lambda: shapes.polygon(rect.size, points, color)), rect
        )

    def dot(self, x: float, y: float, radius: float, color: Color) -> None:
        side = 2 * self.px(radius)
        picture = self.cached(("dot", side, color), lambda: shapes.rounded((side, side), side, color))
        self.surface.blit(picture, (self.x(x) - side // 2, self.y(y) - side // 2))

    def line(self, points: Sequence[Point], color: Color) -> None:
        pixels = [(self.x(x), self.y(y)) for x, y in points]
        for lift in range(self.px(1.6) if len(pixels) > 1 else 0):
            pygame.draw.aalines(self.surface, color, False, [(x, y - lift) for x, y in pixels])

    def picture(self, picture: pygame.Surface, box: Box, radius: float = 10) -> None:
        rect = self.rect(box)
        scaled = self.cached(
            (picture, rect.size, radius),
            lambda: shapes.clipped(pygame.transform.smoothscale(picture, rect.size), self.px(radius)),
        )
        self.surface.blit(scaled, rect)

    def text_width(self, text: str, size: float, face: Face = "Medium") -> float:
        return self.fonts.width(text, face, self.px(size)) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 18,
        color: Color = theme.WHITE,
        face: Face = "Medium",
        align: Align = "left",
        *,
        width: float | None = None,
        glow: Color | None = None,
        alpha: float = 1.0,
    ) -> float:
        """Text wider than `width` shrinks by up to a quarter and is then cut. Returns the width drawn."""
        size_px, width_px = self.px(size), None if width is None else self.px(width)
        key = (text, face, size_px, color, width_px, glow)
        picture = self.cached(key, lambda: self._render(*key))
        picture.set_alpha(round(255 * max(0.0, min(1.0, alpha))))
        margin = 2 * _halo_px(size_px) if glow else 0
        drawn_px = picture.width - 2 * margin
        left = self.x(x) - round(drawn_px * _ALIGN_SHARE[align]) - margin
        self.surface.blit(picture, (left, self.y(y) - picture.height // 2))
        return drawn_px / self.scale

    def digits(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: Color,
        align: Align = "left",
        alpha: float = 1.0,
    ) -> None:
        """A changing number in cells of one width, so that it doesn't jitter and nothing new is rendered."""
        cells = [size * (0.62 if char.isdigit() else 0.9 if char == "%" else 0.28) for char in text]
        x -= sum(cells) * _ALIGN_SHARE[align]
        for char, cell in zip(text, cells, strict=True):
            self.text(char, x + cell / 2, y, size, color, "BoldItalic", "center", alpha=alpha)
            x += cell

    def wrap(self, text: str, width: float, size: float = 18) -> list[str]:
        return self.fonts.wrap(text, "Medium", self.px(size), self.px(width))

    def paragraph(
        self, text: str, box: Box, size: float = 18, color: Color = theme.MUTED, align: Align = "left"
    ) -> float:
        """As many lines as fit in `box`. Returns the height used."""
        left, top, width, height = box
        lines, room = self.wrap(text, width, size), max(1, int(height / (size * 1.4) + 0.01))
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 :])]
        for row, line in enumerate(lines):
            x = left + width * _ALIGN_SHARE[align]
            self.text(line, x, top + size * (0.7 + 1.4 * row), size, color, align=align, width=width)
        return len(lines) * size * 1.4

    def _render(
        self, text: str, face: Face, size_px: int, color: Color, width_px: int | None, glow: Color | None
    ) -> pygame.Surface:
        fitted_px = size_px
        if width_px is not None and (natural_px := self.fonts.width(text, face, size_px)) > width_px:
            fitted_px = max(size_px * 3 // 4, min(size_px, self.px(14)), size_px * width_px // natural_px - 1)
            text = self.fonts.fit(text, face, fitted_px, width_px)
        picture = self.fonts.render(text, face, fitted_px, color)
        return shapes.haloed(picture, glow, _halo_px(size_px)) if glow else picture


def _halo_px(size_px: int) -> int:
    return max(2, size_px // 6)


def _cost_px(picture: pygame.Surface) -> int:
    return max(_MIN_COST_PX, picture.width * picture.height)
