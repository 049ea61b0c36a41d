"""Converts the mania part of an osu! skin. Lengths here are osu!'s, on a screen 768 high, unless they say."""

import math
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error, blaming
from take0.files.listings import Listings
from take0.files.text import decode_text
from take0.formats import skin
from take0.formats.sources import Folder, archive_sources, disk_source

_INI_SCALE = 1.6  # skin.ini measures on a screen 480 high
_LAYOUT = 720 / 768
_PIXELS = _LAYOUT * skin.DENSITY
_COLUMN_WIDTH, _HIT_POSITION = 30, 402  # skin.ini's defaults
_MAX_PIXELS = 16_000_000  # hold bodies can be 40,000 high
_MAX_READ_PIXELS = 200_000_000
_TALL = 4  # a body with more widths than this in its height is no pattern, and has its own cap
_JUDGMENTS = {"awesome": "300g", "cool": "300", "good": "200", "bad": "100", "break": "0"}
_JUDGMENT_PX = (750, 240)

Section = dict[str, str]  # by lower-case key


class Converted(NamedTuple):
    files: dict[str, bytes]
    faults: list[Take0Error]  # pictures that were left out


class _Texture(NamedTuple):
    image: Image.Image
    density: int  # 2 for an @2x file


def convert_osk(path: Path) -> Converted:
    with blaming(path), archive_sources(disk_source(path, Listings()).file, ("skin.ini", ".png")) as sources:
        inis = [source for source in sources if source.file.label.name.lower() == "skin.ini"]
        if not sources:
            raise Take0Error("it has no osu!mania pictures")
        top = min(inis or sources, key=lambda source: len(source.file.label.parts))
        return _Converter(top.folder).convert(decode_text(top.file.read(MEGABYTE)) if inis else "")


def _mania_sections(text: str) -> dict[str, Section]:
    """By their `Keys`. As in osu!, the first for a key mode counts, and a key's last value."""
    sections: list[Section] = []
    section: Section = {}
    for raw in text.splitlines():
        line = raw.partition("//")[0].strip()
        if line.startswith("["):
            section = {}
            if line.lower() == "[mania]":
                sections.append(section)
        else:
            key, _, value = line.partition(":")
            section[key.strip().lower()] = value.strip()
    return {section.get("keys", ""): section for section in reversed(sections)}


def _numbers(text: str, count: int, default: float, low: float, high: float) -> list[float]:
    numbers = [default] * count
    for index, word in enumerate(text.split(",")[:count]):
        with suppress(ValueError):
            if math.isfinite(number := float(word)):
                numbers[index] = min(max(number, low), high)
    return numbers


def _color(text: str, default: float) -> str:
    """An osu! colour, as it looks over black."""
    *channels, _ = _numbers(text, 4, default, 0, 255)
    alpha = _numbers(text, 4, 255, 0, 255)[3]
    return "#" + bytes(round(channel * alpha / 255) for channel in channels).hex()


def _resized(image: Image.Image, width: float, height: float) -> Image.Image:
    size = max(1, round(width * _PIXELS)), max(1, round(min(height, 768) * _PIXELS))
    return image.resize(size, Image.Resampling.LANCZOS)


class _Converter:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._pictures = skin.NewPictures()
        self._faults: list[Take0Error] = []
        self._pixels = 0
        self._file = cache(self._read)

    def convert(self, ini: str) -> Converted:
        found = _mania_sections(ini)
        given = {keys: found.get(str(keys), {}) for keys in skin.KEY_MODES}
        sections = {f"{keys}k": self._mode(keys, section) for keys, section in given.items()}
        sections["judgments"] = self._judgments(list(given.values()))
        if not (files := self._pictures.files):
            raise (
                self._faults[0]
                if self._faults
                else Take0Error("it has no osu!mania pictures for 4 to 8 keys")
            )
        text = skin.skin_text("Converted from an osu! skin.", {k: v for k, v in sections.items() if v})
        return Converted(files | {skin.SKIN_FILE: text}, self._faults)

    def _mode(self, keys: int, ini: Section) -> dict[str, object]:
        limits = skin.MIN_WIDTH / 1.5 + 1, skin.MAX_WIDTH / 1.5 - 1
        widths = [_INI_SCALE * n for n in _numbers(ini.get("columnwidth", ""), keys, _COLUMN_WIDTH, *limits)]
        lanes = [self._lane(ini, lane, widths) for lane in range(keys)]
        if not any(lanes):
            return {}
        mode: dict[str, object] = {"widths": [round(width * _LAYOUT, 1) for width in widths]}
        for part in skin.PARTS:
            if any(part in lane for lane in lanes):
                mode[part] = [
                    self._pictures.add(f"{keys}k-{part}-{number}", lane[part]) if part in lane else ""
                    for number, lane in enumerate(lanes, 1)
                ]
        for ours, theirs, default in (("backgrounds", "colour", 0), ("lights", "colourlight", 255)):
            if any(colors := [ini.get(f"{theirs}{lane + 1}", "") for lane in range(keys)]):
                mode[ours] = [_color(color, default) for color in colors]
        has_lines = any(_numbers(ini.get("columnlinewidth", ""), keys, 2, 0, 2)[1:])
        mode["lines"] = has_lines and _color(ini.get("colourcolumnline", ""), 255) != "#000000"
        mode["key_caps"] = "key" not in mode
        mode["flip"] = ini.get("noteflipwhenupsidedown") != "0"
        return mode

    def _lane(self, ini: Section, lane: int, widths: list[float]) -> dict[str, Image.Image]:
        keys, width = len(widths), widths[lane]
        kind = "S" if 2 * lane + 1 == keys else str(1 + min(lane, keys - 1 - lane) % 2)

        def texture(thing: str, ending: str = "") -> _Texture | None:
            name = ini.get(f"{thing}image{lane}{ending}") or f"mania-{thing}{kind}{ending}"
            return next(iter(self._frames(name, 1)), None)

        # A note is as wide as its column, and as high as it would be in the narrowest one.
        for_height = _INI_SCALE * _numbers(ini.get("widthfornoteheightscale", ""), 1, 0, 0, 480)[0]
        note = texture("note")
        head = texture("note", "h") or note
        parts = {}
        for part, found in (("note", note), ("head", head), ("tail", texture("note", "t") or head)):
            if found:
                height = (for_height or min(widths)) * found.image.height / found.image.width
                parts[part] = _resized(found.image, width, height)
        if "tail" in parts:  # osu! draws it upside down
            parts["tail"] = parts["tail"].transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if body := texture("note", "l"):
            image, style = body.image, ini.get(f"notebodystyle{lane}", ini.get("notebodystyle"))
            if style == "0" or image.height > _TALL * image.width:
                image = image.crop((0, image.height // 2, image.width, image.height // 2 + 1))
            parts["body"] = _resized(image, width, width * image.height / image.width)
        # A key stands on the screen's edge at its own height, and a note is hit when its lower edge is at
        # the hit position. Ours are both centred on the line.
        hit = _INI_SCALE * (480 - _numbers(ini.get("hitposition", ""), 1, _HIT_POSITION, 240, 480)[0])
        reach_px = round(hit * _PIXELS + (parts["note"].height / 2 if note else 0))
        for part, ending in (("key", ""), ("key_down", "d")):
            if key := texture("key", ending):
                image = _resized(key.image, width, key.image.height / key.density)
                half_px = max(1, reach_px, image.height - reach_px)
                middle_px = image.height - reach_px
                parts[part] = image.crop((0, middle_px - half_px, image.width, middle_px + half_px))
        return parts

    def _judgments(self, sections: list[Section]) -> dict[str, object]:
        judgments: dict[str, object] = {}
        for ours, theirs in _JUDGMENTS.items():
            named = (section[f"hit{theirs}"] for section in sections if section.get(f"hit{theirs}"))
            names = []
            for number, frame in enumerate(self._frames(next(named, f"mania-hit{theirs}"), skin.MAX_FRAMES)):
                scale = min(1 / frame.density, 768 / max(frame.image.size))
                image = _resized(frame.image, frame.image.width * scale, frame.image.height * scale)
                image.thumbnail(_JUDGMENT_PX)
                names.append(self._pictures.add(f"{ours}-{number}", image))
            if names:
                judgments[ours] = names
        return judgments

    def _frames(self, name: str, most: int) -> list[_Texture]:
        """As in osu!, frames (name-0, name-1…) come before the plain name, and @2x before the usual size."""
        name = name.lower().removesuffix(".png").replace("@2x", "")
        frames: list[_Texture] = []
        while len(frames) < most and (frame := self._file(f"{name}-{len(frames)}")):
            frames.append(frame)
        return frames or list(filter(None, [self._file(name)]))

    def _read(self, stem: str) -> _Texture | None:
        for ending, density in (("@2x.png", 2), (".png", 1), ("@2x.jpg", 2), (".jpg", 1)):
            if file := self._folder.find(stem + ending):
                if self._pixels > _MAX_READ_PIXELS:
                    raise Take0Error(
                        f"its pictures are past the limit of {_MAX_READ_PIXELS // 10**6} megapixels"
                    )
                try:
                    with blaming(file.label):
                        image = skin.decode_picture(file.read(skin.MAX_PICTURE_BYTES), _MAX_PIXELS)
                except Take0Error as error:
                    self._faults.append(error)
                else:
                    self._pixels += image.width * image.height
                    return _Texture(image, density)
        return None
