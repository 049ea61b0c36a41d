"""The skin format: a folder of pictures and a `skin.toml` that says which is which. See docs/skins.md."""

import io
import json
import re
import struct
import tomllib
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from take0.files.disk import MEGABYTE, read_bytes
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import quoted
from take0.files.listings import Listings
from take0.files.text import decode_text

if TYPE_CHECKING:
    from PIL.Image import Image

VERSION = 1
SKIN_FILE = "skin.toml"
KEY_MODES = range(4, 9)
PARTS = ("note", "head", "body", "body_held", "tail", "key", "key_down")
JUDGMENTS = ("awesome", "cool", "good", "bad", "break", "fault")
DENSITY = 1.5  # pixels for each unit of the layout, at 1080p
MIN_WIDTH, MAX_WIDTH = 20, 250  # of a lane, in the layout
MAX_FRAMES = 12  # of a judgment
MAX_PICTURE_BYTES = 16 * MEGABYTE
MAX_PICTURE_PIXELS = 2048 * 2048
MAX_SKIN_PIXELS = 32_000_000
_SWITCHES = ("receptors", "key_caps", "lines", "flip")
_COLOR_LISTS = ("backgrounds", "lights")
_SECTIONS = {"lanes": 0, "scratch": 1, **{f"{keys}k": keys for keys in KEY_MODES}}  # with their lanes

T = TypeVar("T")
Rgb = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Art:
    """A decoded RGBA picture. It is compared by identity, so it can be a cache's key."""

    image: "Image"


@dataclass(frozen=True)
class Mode:
    """One key mode of a skin. Each tuple has a value for each lane, or is empty to leave it to the game."""

    parts: Mapping[str, tuple[Art | None, ...]] = field(default_factory=dict)
    widths: tuple[float, ...] = ()
    backgrounds: tuple[Rgb, ...] = ()
    lights: tuple[Rgb, ...] = ()
    receptors: bool | None = None
    key_caps: bool = True
    lines: bool = True
    flip: bool = False


@dataclass(frozen=True, eq=False)
class SkinFolder:
    """A skin, all in memory. What `faults` tell of is left out of it."""

    modes: Mapping[int, Mode]
    scratch: Mode
    judgments: Mapping[str, tuple[Art, ...]]
    faults: tuple[Take0Error, ...]


def read_skin(folder: Path) -> SkinFolder:
    """Raises only if `skin.toml` as a whole can't be used."""
    listings = Listings()
    path = listings.find(folder, SKIN_FILE) or folder / SKIN_FILE
    with blaming(path):
        try:
            document = tomllib.loads(decode_text(read_bytes(path, MEGABYTE)))
        except (ValueError, RecursionError) as error:
            raise Take0Error(f"this isn't valid TOML: {error}") from error
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise Take0Error(f"it should start with: version = {VERSION}")
        if version > VERSION:
            raise Take0Error(f"version {quoted(version)} needs a newer Take 0")
    return _Reader(path, listings).skin(document)


def skin_text(comment: str, sections: Mapping[str, Mapping[str, object]]) -> bytes:
    """A `skin.toml`. The values are switches, numbers, ASCII text and lists, which JSON writes as TOML does."""
    lines = [f"# {comment}", f"version = {VERSION}"]
    for name, values in sections.items():
        lines += ["", f"[{name}]", *(f"{key} = {json.dumps(value)}" for key, value in values.items())]
    return "\n".join([*lines, ""]).encode()


def decode_picture(data: bytes, most_pixels: int = MAX_PICTURE_PIXELS) -> "Image":
    from PIL import Image  # here, so that a start without a skin doesn't wait for it

    warnings.filterwarnings("ignore", module="PIL")  # about sizes that we refuse
    past_limit = f"past the limit of {most_pixels // 1_000_000} megapixels"
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))  # reads only the header
        if image.width * image.height > most_pixels:
            raise Take0Error(f"the picture is {image.width} × {image.height}, {past_limit}")
        return image.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Take0Error(f"the picture is far {past_limit}") from error
    except (OSError, ValueError, SyntaxError, TypeError, struct.error) as error:
        raise Take0Error("the picture is damaged, or isn't a PNG, JPEG or WebP") from error


class NewPictures:
    """The PNG files of a skin that is being written. A picture that is used twice is one file."""

    def __init__(self) -> None:
        self._names: dict[bytes, str] = {}

    @property
    def files(self) -> dict[str, bytes]:
        return {name: data for data, name in self._names.items()}

    def add(self, stem: str, image: "Image") -> str:
        image.save(file := io.BytesIO(), "PNG")
        return self._names.setdefault(file.getvalue(), f"{stem}.png")


class _Reader:
    def __init__(self, path: Path, listings: Listings) -> None:
        self._path = path
        self._listings = listings
        self._faults: list[Take0Error] = []
        self._arts: dict[Path, Art | None] = {}
        self._pixels = 0

    def skin(self, document: dict[str, Any]) -> SkinFolder:
        tables = {name.lower(): table for name, table in document.items() if isinstance(table, dict)}
        for name in document:
            if name != "version" and name.lower() not in tables.keys() & {*_SECTIONS, "judgments"}:
                self._fault(f"{quoted(name)} isn't one of the sections {', '.join(_SECTIONS)} and judgments")
        modes = {keys: self._mode(tables, ("lanes", f"{keys}k"), keys) for keys in KEY_MODES}
        scratch, judgments = self._mode(tables, ("scratch",), 1), {}
        for name, value in tables.get("judgments", {}).items():
            frames = value if isinstance(value, list) else [value]
            if name not in JUDGMENTS:
                self._fault(f"{quoted(name)} isn't one of the judgments {', '.join(JUDGMENTS)}")
            elif len(frames) > MAX_FRAMES:
                self._fault(f"{name} has more than the limit of {MAX_FRAMES} frames")
            elif arts := tuple(filter(None, self._each(name, frames, self._art))):
                judgments[name] = arts
        faults = {str(fault): fault for fault in self._faults}
        return SkinFolder(modes, scratch, judgments, tuple(faults.values()))

    def _mode(self, tables: dict[str, Any], sections: tuple[str, ...], keys: int) -> Mode:
        parts: dict[str, tuple[Art | None, ...]] = {}
        values: dict[str, Any] = {}
        for section in sections:
            for key, value in tables.get(section, {}).items():
                where, each = f"{key} in [{section}]", value if isinstance(value, list) else [value] * keys
                if key not in (*PARTS, *_SWITCHES, *_COLOR_LISTS, "widths"):
                    self._fault(f"[{section}] can't have {quoted(key)}")
                elif key in _SWITCHES and isinstance(value, bool):
                    values[key] = value
                elif key in _SWITCHES:
                    self._fault(f"{where} should be true or false")
                elif isinstance(value, list) and (lanes := _SECTIONS[section]) != max(1, len(value)):
                    self._fault(f"{where} should be one value" + (f" or a list of {lanes}" if lanes else ""))
                elif key in PARTS:
                    parts[key] = self._each(where, each, self._art)
                else:
                    values[key] = self._each(where, each, _width if key == "widths" else _color)
        return Mode({part: arts for part, arts in parts.items() if any(arts)}, **values)

    def _each(self, where: str, values: list[Any], read: Callable[[Any], T]) -> tuple[T, ...]:
        try:
            return tuple(map(read, values))
        except ValueError as error:
            self._fault(f"{where} should be {error}")
            return ()

    def _art(self, name: object) -> Art | None:
        if not isinstance(name, str):
            raise ValueError("a file's name in quotes")
        if (path := self._listings.find(self._path.parent, name)) is None:
            if name:
                self._fault(f"the picture {quoted(name)} is missing")
            return None
        if path not in self._arts:
            self._arts[path] = None
            try:
                with blaming(path):
                    self._arts[path] = self._decode(path)
            except Take0Error as error:
                self._faults.append(error)
        return self._arts[path]

    def _decode(self, path: Path) -> Art:
        if self._pixels > MAX_SKIN_PIXELS:
            raise Take0Error(f"the skin is past the limit of {MAX_SKIN_PIXELS // 1_000_000} megapixels")
        image = decode_picture(read_bytes(path, MAX_PICTURE_BYTES))
        self._pixels += image.width * image.height
        return Art(image)

    def _fault(self, cause: str) -> None:
        self._faults.append(Take0Error(cause, self._path))


def _width(value: Any) -> float:
    if type(value) not in (int, float) or not MIN_WIDTH <= value <= MAX_WIDTH:
        raise ValueError(f"from {MIN_WIDTH} to {MAX_WIDTH}")
    return float(value)


def _color(value: object) -> Rgb:
    if not isinstance(value, str) or not re.fullmatch("#[0-9a-fA-F]{6}", value):
        raise ValueError('a colour such as "#20c0ff"')
    red, green, blue = bytes.fromhex(value[1:])
    return red, green, blue
