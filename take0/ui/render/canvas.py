"""Drawing in the 1280 × 720 layout, which is scaled to fit the window and drawn at its own pixels."""

import io
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import pygame
from cachetools import LRUCache

from take0.ui import theme
from take0.ui.render import art, shapes, sprites
from take0.ui.render.fonts import Face, Fonts
from take0.ui.render.picture import Picture, WideCover
from take0.ui.theme import Box, Color

Align = Literal["left", "center", "right"]
Anchor = Literal["top-left", "left", "center"]
Point = tuple[float, float]
_Blit = tuple[pygame.Surface, tuple[int, int], pygame.Rect, int]  # a source, its place, its part, the blend

_ALIGN_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}
_ANCHOR_SHARES = {"top-left": (0.0, 0.0), "left": (0.0, 0.5), "center": (0.5, 0.5)}
_CELL_WIDTHS = {
    **dict.fromkeys("0123456789", 0.62),
    "%": 0.9,
    "+": 0.62,
    "-": 0.5,
}  # as shares of the text's size
_MENU_DIM = 0.62
_CACHE_WINDOWS = 10  # the cache holds this many windows' worth of pixels
_ENTRY_PX = 4096  # added to the cost of each, so that tiny pictures can't pile up
_MAX_GLYPHS = 400
_MAX_RECORDINGS = 4000  # a song needs about a thousand


class Hotspot(NamedTuple):
    """A box that can be clicked. `press` gets the pointer's place, and again on every move if `drags`."""

    box: Box
    press: Callable[[Point], object]
    drags: bool


def contains(box: Box, point: Point) -> bool:
    return box[0] <= point[0] < box[0] + box[2] and box[1] <= point[1] < box[1] + box[3]


class Canvas:
    """What screens draw on. A new one is made whenever the window changes size.

    Places and lengths are in the layout, unless their name ends in `_px`.
    """

    def __init__(self, surface: pygame.Surface, fonts: Fonts, between_passes: Callable[[], None]) -> None:
        self.surface = surface
        self.fonts = fonts
        self.between_passes = between_passes  # a long draw calls this, so that keys are dated on time
        self.size = surface.size
        self.scale = min(surface.width / theme.WIDTH, surface.height / theme.HEIGHT)
        self._left = round((surface.width - theme.WIDTH * self.scale) / 2)
        self._top = round((surface.height - theme.HEIGHT * self.scale) / 2)
        self._shift = 0.0
        self.fresh = True  # the last frame is gone, so all must be drawn
        self.changed: list[pygame.Rect] = []  # the regions drawn in since the last frame was shown
        self.pointer: Point = (-1, -1)
        self.pad_buttons: dict[str, str] = {}  # while a pad is in use, what hints show in place of each key
        self.hotspots: list[Hotspot] = []
        self.text_field_px: pygame.Rect | None = None  # where the field with focus was last drawn
        room_px = _CACHE_WINDOWS * max(surface.width * surface.height, 500_000)
        self._cache = LRUCache[Hashable, Picture](
            room_px, lambda kept: min(room_px, kept.area_px + _ENTRY_PX)
        )
        self._prepared: dict[Hashable, Picture] = {}
        self._glyph = lru_cache(_MAX_GLYPHS)(partial(_glyph, fonts))
        self._recordings: dict[Hashable, list[_Blit]] = {}
        self._recording: list[_Blit] | None = None  # while it is there, drawing goes into it

    @classmethod
    def offscreen(cls, size: shapes.Size, fonts: Fonts, between_passes: Callable[[], None]) -> "Canvas":
        return cls(pygame.Surface(size), fonts, between_passes)

    def png(self) -> bytes:
        pygame.image.save(self.surface, file := io.BytesIO(), "canvas.png")
        return file.getvalue()

    def snapshot(self) -> Picture:
        return Picture(self.surface.copy())

    def restore(self, snapshot: Picture) -> None:
        self.surface.blit(snapshot.surface)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def x(self, x: float) -> int:
        return self._left + round(x * self.scale)

    def y(self, y: float) -> int:
        return self._top + round(y * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        return pygame.Rect(_box_px(box, self.scale, self._left, self._top))

    def size_of(self, box: Box) -> shapes.Size:
        return self.rect(box).size

    def to_layout(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    @property
    def window(self) -> Box:
        """The whole window, which reaches past the layout unless it is 16:9."""
        scale = self.scale
        return -self._left / scale, -self._top / scale, self.size[0] / scale, self.size[1] / scale

    def cached(self, key: Hashable, make: Callable[[], Picture]) -> Picture:
        """The picture kept under `key`. If there is none, `make` makes it."""
        try:
            return self._cache[key]
        except KeyError:
            picture = self._cache[key] = make()
            return picture

    def sprite(self, make: Callable[..., Picture], *look: Hashable) -> Picture:
        """The picture that `make(*look)` gives, made once and kept."""
        try:
            return self._cache[make, look]
        except KeyError:
            return self.cached((make, look), lambda: make(*look))

    def repeat(self, draw: Callable[..., object], *look: Hashable) -> None:
        """Do `draw(self, *look)`. Until the next fresh frame, the same call only repeats the blits of the first.

        So `look` must have all that can change meanwhile. `draw` may use pictures, text, shapes, fills and clips.
        """
        if self.fresh:
            self._recordings.clear()
            draw(self, *look)
            return
        if (blits := self._recordings.get(key := (draw, look, self._left))) is None:
            if len(self._recordings) >= _MAX_RECORDINGS:
                self._recordings.clear()
            blits = self._recordings[key] = self._record(draw, look)
        self.surface.blits(blits, False)

    def region(self, box: Box) -> AbstractContextManager[None]:
        """Clip to `box`, and mark it as changed so that the window shows it anew."""
        self.changed.append(self.rect(box))
        return self.clip(box)

    @contextmanager
    def clip(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.rect(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def shifted(self, distance: float) -> Iterator[None]:
        """Move all that is drawn meanwhile, and its hotspots, to the right by `distance`."""
        before = self._left, self._shift
        self._left, self._shift = self._left + round(distance * self.scale), self._shift + distance
        try:
            yield
        finally:
            self._left, self._shift = before

    def hotspot(self, box: Box, click: Callable[[], object]) -> bool:
        """Make `box` clickable until the next full draw. Returns whether the pointer is over it."""
        return self.pressable(box, lambda _: click())

    def pressable(self, box: Box, press: Callable[[Point], object], drags: bool = False) -> bool:
        shift = self._shift
        box = (box[0] + shift, *box[1:])
        if self.fresh:
            self.hotspots.append(Hotspot(box, lambda at: press((at[0] - shift, at[1])), drags))
        return contains(box, self.pointer)

    def stamp(
        self, picture: Picture, x: float, y: float, anchor: Anchor = "top-left", add: bool = False
    ) -> None:
        """Draw `picture` at its own size, with its `anchor` at the point. With `add` it is added as light."""
        surface, (across, down) = picture.surface, _ANCHOR_SHARES[anchor]
        corner = (self.x(x) - int(surface.width * across), self.y(y) - int(surface.height * down))
        self._blit(surface, corner, pygame.BLEND_RGB_ADD if add else 0)

    def paste(self, picture: Picture, left_px: int, top_px: int, alpha: float = 1.0) -> None:
        """Draw a picture that has transparency, such as text or a note, at a place in pixels."""
        if alpha >= 1:
            self._blit(picture.surface, (left_px, top_px))
            return
        surface = picture.plain
        surface.set_alpha(round(255 * max(0.0, alpha)))
        self._blit(surface if self._recording is None else surface.copy(), (left_px, top_px))
        surface.set_alpha(255)  # others draw the same kept picture

    def paste_all(self, pictures: Iterable[tuple[Picture, int, int]]) -> None:
        """`paste` hundreds of pictures, each with its left and top in pixels."""
        self.surface.fblits([(picture.surface, (left, top)) for picture, left, top in pictures])

    def fill_px(self, box_px: tuple[int, int, int, int], color: Color) -> None:
        """Fill a box that is given in pixels with an opaque colour."""
        self.surface.fill(color, self.surface.get_clip().clip(box_px))

    def paste_rows(self, picture: Picture, left_px: int, top_px: int, bottom_px: int) -> None:
        """Draw as many rows of `picture` as reach from `top_px` to `bottom_px`."""
        rows = (0, 0, picture.surface.width, max(0, bottom_px - top_px))
        self.surface.blit(picture.surface, (left_px, top_px), rows)

    def backdrop(self, cover: Picture | None = None, dim: float = _MENU_DIM) -> None:
        key = ("backdrop", cover, dim)
        self.restore(self.cached(key, lambda: self._prepared.get(key) or art.backdrop(cover, self.size, dim)))

    def whole_backdrop(self, cover: WideCover, dim: float) -> None:
        """Draw a wide picture uncut, as large as fits. Its blur fills the rest of the window."""
        self.backdrop(cover, dim)
        picture = self.sprite(art.dimmed_to_fit, cover.whole, self.size, dim).surface
        self.surface.blit(picture, picture.get_rect(center=self.surface.get_rect().center))

    def prepare_backdrop(self, cover: Picture) -> None:
        """Make a menu's backdrop ahead of time. Call it on another thread, so that no frame is late."""
        self._prepared = {("backdrop", cover, _MENU_DIM): art.backdrop(cover, self.size, _MENU_DIM)}

    def fill(self, box: Box, color: Color) -> None:
        rect = self.rect(box).clip(self.surface.get_clip())
        if len(color) == 3 and self._recording is None:
            self.surface.fill(color, rect)
        else:
            veil = pygame.Surface(rect.size)
            veil.fill(color[:3])
            if len(color) == 4:
                veil.set_alpha(color[3])
            self._blit(veil, rect.topleft)

    def fill_all(self, fills: Iterable[tuple[Box, Color]]) -> None:
        """`fill` dozens of boxes with opaque colours."""
        surface, clip, place = self.surface, self.surface.get_clip(), (self.scale, self._left, self._top)
        for box, color in fills:
            surface.fill(color, clip.clip(_box_px(box, *place)))

    def panel(
        self, box: Box, fill: Color = theme.PANEL, radius: float = 12, edge: Color | None = None
    ) -> None:
        edge_px = self.px(2 if edge and len(edge) == 3 else 1)  # an opaque edge is thicker
        self._fill_with(box, shapes.rounded, round(radius * self.scale), fill, edge, edge_px)

    def gradient(
        self, box: Box, stops: tuple[Color, ...], radius: float = 0, horizontal: bool = False
    ) -> None:
        self._fill_with(box, shapes.gradient, stops, horizontal, round(radius * self.scale))

    def polygon(self, box: Box, points: tuple[Point, ...], color: Color) -> None:
        self._fill_with(box, shapes.polygon, points, color)

    def dot(self, x: float, y: float, radius: float, color: Color) -> None:
        side = 2 * self.px(radius)
        self.stamp(self.sprite(shapes.rounded, (side, side), side, color), x, y, "center")

    def line(self, points: Sequence[Point], color: Color) -> None:
        pixels = [(self.x(x), self.y(y)) for x, y in points]
        if len(pixels) > 1:
            for lift in range(self.px(1.6)):
                pygame.draw.aalines(self.surface, color, False, [(x, y - lift) for x, y in pixels])

    def picture(self, picture: Picture, box: Box, radius: float = 10) -> None:
        """Draw `picture` scaled to fill `box`, with round corners."""
        self.stamp(self.sprite(shapes.fitted, picture, self.size_of(box), self.px(radius)), box[0], box[1])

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
        steady: bool = False,
    ) -> float:
        """Draw a line with its middle at `y`, and return its width. Past `width` it shrinks, then is cut.

        A `steady` alpha is one that is used in frame after frame, so a picture is kept for it.
        """
        size_px, width_px = self.px(size), None if width is None else self.px(width)
        look = (text, face, size_px, color, width_px, glow)
        picture = self.cached(look, lambda: self._render(*look))
        margin = 2 * _halo_px(size_px) if glow else 0
        drawn_px = picture.surface.width - 2 * margin
        left_px = self.x(x) - round(drawn_px * _ALIGN_SHARE[align]) - margin
        if steady:
            whole_px, picture, alpha = picture.surface.width, self.sprite(sprites.faded, picture, alpha), 1
            left_px += (whole_px - picture.surface.width) // 2
        self.paste(picture, left_px, self.y(y) - picture.surface.height // 2, alpha)
        return drawn_px / self.scale

    def digits(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: Color,
        align: Align = "left",
        alpha: float = 1,
    ) -> None:
        """Draw a changing number. Every digit is equally wide, so it doesn't jitter, and is rendered once.

        Its `alpha` is steady.
        """
        size_px, y_px = self.px(size), self.y(y)
        cells = [size * _CELL_WIDTHS.get(char, 0.28) for char in text]
        x -= sum(cells) * _ALIGN_SHARE[align]
        for char, cell in zip(text, cells, strict=True):
            glyph, left_px, top_px = self._glyph(char, size_px, color, alpha)
            self._blit(glyph, (self.x(x + cell / 2) + left_px, y_px + top_px))
            x += cell

    def wrap(self, text: str, width: float, size: float = 18) -> list[str]:
        return self.fonts.wrap(text, "Medium", self.px(size), self.px(width))

    def paragraph(
        self, text: str, box: Box, size: float = 18, color: Color = theme.MUTED, align: Align = "left"
    ) -> float:
        """Draw wrapped text, as many lines as fit in `box`. Returns the height used."""
        left, top, width, height = box
        lines, room = self.wrap(text, width, size), max(1, int(height / (size * 1.4) + 0.01))
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 :])]
        for row, line in enumerate(lines):
            x = left + width * _ALIGN_SHARE[align]
            self.text(line, x, top + size * (0.7 + 1.4 * row), size, color, align=align, width=width)
        return len(lines) * size * 1.4

    def _fill_with(self, box: Box, make: Callable[..., Picture], *look: Hashable) -> None:
        rect = self.rect(box)
        self._blit(self.sprite(make, rect.size, *look).surface, rect.topleft)

    def _blit(self, source: pygame.Surface, corner: tuple[int, int], blend: int = 0) -> None:
        if self._recording is None:
            self.surface.blit(source, corner, None, blend)
        elif shown := self.surface.get_clip().clip(corner, source.size):
            self._recording.append((source, shown.topleft, shown.move(-corner[0], -corner[1]), blend))

    def _record(self, draw: Callable[..., object], look: tuple[Hashable, ...]) -> list[_Blit]:
        """The blits that `draw` makes, cut by its own clips but not by the present one."""
        blits: list[_Blit] = []
        clip, self._recording = self.surface.get_clip(), blits
        self.surface.set_clip(None)
        try:
            draw(self, *look)
        finally:
            self._recording = None
            self.surface.set_clip(clip)
        return blits

    def _render(
        self, text: str, face: Face, size_px: int, color: Color, width_px: int | None, glow: Color | None
    ) -> Picture:
        fitted_px = size_px
        if width_px is not None and (natural_px := self.fonts.width(text, face, size_px)) > width_px:
            smallest_px = max(size_px * 3 // 4, min(size_px, self.px(14)))
            fitted_px = max(smallest_px, size_px * width_px // natural_px - 1)
            text = self.fonts.fit(text, face, fitted_px, width_px)
        picture = self.fonts.render(text, face, fitted_px, color)
        return shapes.haloed(picture, glow, _halo_px(size_px)) if glow else picture


@lru_cache(maxsize=1024)
def _box_px(box: Box, scale: float, left_px: int, top_px: int) -> tuple[int, int, int, int]:
    """It is kept because each frame of a song asks for the same few dozen boxes."""
    left, top = round(box[0] * scale), round(box[1] * scale)
    right, bottom = round((box[0] + box[2]) * scale), round((box[1] + box[3]) * scale)
    return left_px + left, top_px + top, max(1, right - left), max(1, bottom - top)


def _glyph(
    fonts: Fonts, char: str, size_px: int, color: Color, alpha: float
) -> tuple[pygame.Surface, int, int]:
    """A character of a number without its clear margins, and its left and top from the middle of its cell."""
    whole = fonts.render(char, "BoldItalic", size_px, color).surface
    inked = sprites.faded(Picture(whole), alpha).plain
    return inked, (whole.width - inked.width) // 2 - round(whole.width / 2), -(inked.height // 2)


def _halo_px(size_px: int) -> int:
    return max(2, size_px // 6)
