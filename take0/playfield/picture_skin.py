"""A skin that is a folder of pictures, and the writing of a built-in look as one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from take0.formats.skin import DENSITY, KEY_MODES, SKIN_FILE, Art, Mode, NewPictures, SkinFolder, skin_text
from take0.playfield.skins import SKINS, Skin, Slot
from take0.playfield.view import Lanes, View, lane_colors
from take0.ui.render import sprites
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.render.shapes import Size
from take0.ui.theme import HEIGHT, RED, Color

_ROUND = 0.6  # a note with more height than this, in widths, keeps its shape at every note size
_MAX_NOTE_HEIGHT = 180
_JUDGMENT_HEIGHT = 110
_BODY_ROWS = 16  # that are written of a built-in body, whose rows are all alike
_STAND_INS = {"head": "note", "body_held": "body", "key_down": "key"}


class PictureSkin:
    """The pictures of one key mode. Whatever they lack is drawn by the view's built-in skin."""

    def __init__(self, folder: SkinFolder, mode: Mode, view: Callable[[], View]) -> None:
        self._mode, self._scratch, self._view = mode, folder.scratch, view
        self._built_in: Skin = SKINS[view().skin]
        self._made: dict[
            object, Picture
        ] = {}  # in front of the canvas's cache, whose keys are slow to work out

    @property
    def wants_receptors(self) -> bool:
        if self._mode.receptors is None:
            return "key" in self._mode.parts or self._built_in.wants_receptors
        return self._mode.receptors

    def note_height(self, slot: Slot) -> float:
        art = self._art(slot, "note")
        return self._size(slot, "note", art)[1] if art else self._built_in.note_height(slot)

    def note(self, canvas: Canvas, slot: Slot, color: Color) -> Picture:
        return self._picture(canvas, slot, "note", color) or self._built_in.note(canvas, slot, color)

    def hold_head(self, canvas: Canvas, slot: Slot, color: Color) -> Picture:
        return self._picture(canvas, slot, "head", color) or self._built_in.note(canvas, slot, color)

    def hold_body(self, canvas: Canvas, slot: Slot, color: Color, held: bool) -> Picture:
        own = self._picture(canvas, slot, "body_held" if held else "body", color)
        return own or self._built_in.hold_body(canvas, slot, color, held)

    def hold_tail(self, canvas: Canvas, slot: Slot, color: Color) -> Picture:
        return self._picture(canvas, slot, "tail", color) or self._built_in.hold_tail(canvas, slot, color)

    def receptor(self, canvas: Canvas, slot: Slot, color: Color, down: bool) -> Picture:
        own = self._picture(canvas, slot, "key_down" if down else "key", color)
        return own or self._built_in.receptor(canvas, slot, color, down)

    def _art(self, slot: Slot, part: str) -> Art | None:
        lane = slot.place[1]
        arts = (self._scratch if lane < 0 else self._mode).parts.get(part)
        return (arts and arts[lane]) or (self._art(slot, _STAND_INS[part]) if part in _STAND_INS else None)

    def _size(self, slot: Slot, part: str, art: Art) -> tuple[float, float]:
        width, height = slot.width, slot.width * art.image.height / art.image.width
        note = self._art(slot, "note")
        if note and note.image.height > _ROUND * note.image.width:
            width, height = (length * min(1, slot.note_size) for length in (width, height))
        elif part in ("note", "head"):
            height *= slot.note_size
        return width, min(height, _MAX_NOTE_HEIGHT if part in ("note", "head", "tail") else 2 * HEIGHT)

    def _picture(self, canvas: Canvas, slot: Slot, part: str, color: Color) -> Picture | None:
        view = self._view()  # a curse can turn it over during a song
        key = canvas, slot, part, color, view.upward
        if made := self._made.get(key):
            return made
        if (art := self._art(slot, part)) is None:
            return None
        width, height = self._size(slot, part, art)
        width_px = canvas.px(width)
        size = width_px, max(1, round(width_px * height / width))
        flip = view.upward and (self._mode.flip or part == "tail")
        tint = color if view.snap_colors and not part.startswith("key") else None
        rows_px = canvas.size[1] if part.startswith("body") else 0
        return self._made.setdefault(key, canvas.sprite(_scaled, art, size, flip, tint, rows_px))


def mode_of(pictures: SkinFolder, keys: int, turntable: bool) -> Mode:
    """Beside a turntable, the other lanes are those of the next smaller key mode."""
    if not turntable:
        return pictures.modes[keys]
    mode, first = pictures.modes[keys - 1], pictures.scratch

    def joined(own: tuple[Any, ...], usual: object, rest: tuple[Any, ...]) -> tuple[Any, ...]:
        return (*(own or [usual]), *rest) if rest else ()

    return replace(
        mode,
        widths=joined(first.widths, 1.6 * min(mode.widths, default=0), mode.widths),
        backgrounds=joined(first.backgrounds, (20, 8, 16), mode.backgrounds),
        lights=joined(first.lights, RED, mode.lights),
    )


def judgment_picture(canvas: Canvas, art: Art, room: float) -> Picture:
    """It is pixel for pixel at 1080p, unless that is too high, or wider than `room`."""
    width, height = art.image.size
    scale = min(1 / DENSITY, room / width, _JUDGMENT_HEIGHT / height)
    return canvas.sprite(_scaled, art, (canvas.px(width * scale), canvas.px(height * scale)), False, None, 0)


def _scaled(art: Art, size: Size, flip: bool, tint: Color | None, rows_px: int) -> Picture:
    picture = sprites.from_image(art.image, size, flip, tint)
    return sprites.quick(sprites.repeated(picture, rows_px) if rows_px else picture)


def files_of(look: str, canvas: Canvas) -> dict[str, bytes]:
    """A built-in look as the files of a skin, at the size that it has on `canvas`."""
    skin, pictures = SKINS[look], NewPictures()
    sections: dict[str, dict[str, object]] = {"lanes": {"receptors": skin.wants_receptors}}
    for keys in KEY_MODES:
        widths = Lanes(keys).widths
        names: dict[str, list[str]] = {}
        for lane, color in enumerate(lane_colors(keys, False)):
            slot = Slot(keys, lane, widths[lane], min(widths), 1.0)
            for part, picture in {
                "note": skin.note(canvas, slot, color),
                "body": skin.hold_body(canvas, slot, color, False),
                "body_held": skin.hold_body(canvas, slot, color, True),
                "tail": skin.hold_tail(canvas, slot, color),
                "key": skin.receptor(canvas, slot, color, False),
                "key_down": skin.receptor(canvas, slot, color, True),
            }.items():
                height_px = _BODY_ROWS if part.startswith("body") else canvas.px(skin.note_height(slot))
                image = sprites.to_image(picture, (canvas.px(slot.width), height_px))
                names.setdefault(part, []).append(pictures.add(f"{keys}k-{part}-{lane + 1}", image))
        sections[f"{keys}k"] = {"widths": widths, **names}
    return pictures.files | {SKIN_FILE: skin_text(f"Take 0's {look}, as a skin to start from.", sections)}
