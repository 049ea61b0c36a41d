"""The kinds of value that a setting takes. Each reads a value as people write it, or raises ValueError."""

import codecs
from dataclasses import dataclass

from take0.files.jsonfile import quoted
from take0.files.text import DETECT
from take0.keys import key_named
from take0.pads import LABELS, places_of
from take0.store.settings.model import NO_KEY

OFF = "off"
_ON_WORDS = ("true", "on", "yes", "1")
_OFF_WORDS = ("false", "off", "no", "0")


class BadValue(ValueError):
    """A refusal with a reason of its own, which is shown to the player."""


class Switch:
    allowed = "true or false"

    def read(self, value: object) -> bool:
        if (word := str(value).strip().lower()) not in _ON_WORDS + _OFF_WORDS:
            raise ValueError
        return word in _ON_WORDS


@dataclass(frozen=True)
class Number:
    """A number in multiples of `step`, or any if that is 0. `stride` is how far an arrow key moves it."""

    low: int
    high: int
    unit: str = ""
    step: float = 1
    stride: float = 1

    @property
    def allowed(self) -> str:
        if self.step < 1:
            return f"a number from {self.low} to {self.high}" + (
                f" in steps of {self.step}" if self.step else ""
            )
        return f"a whole number from {self.low} to {self.high} ({self.unit})"

    def read(self, value: object) -> float:
        number = float(str(value).strip().removesuffix(self.unit).replace("−", "-").replace(",", "."))
        if not self.low <= number <= self.high or (self.step and number % self.step):
            raise ValueError
        return number if self.step < 1 else int(number)


@dataclass(frozen=True)
class Height:
    """How high something sits on the layout, or OFF."""

    number: Number

    @property
    def allowed(self) -> str:
        return f"{OFF} or {self.number.allowed}"

    def read(self, value: object) -> float | str:
        return OFF if str(value).strip().lower() in _OFF_WORDS else self.number.read(value)


@dataclass(frozen=True)
class OneOf:
    options: tuple[int | str, ...]

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(map(str, self.options))}"

    def read(self, value: object) -> int | str:
        words = [str(option) for option in self.options]
        return self.options[words.index(str(value).strip().lower().removesuffix(".0"))]


class BufferSize(OneOf):
    def read(self, value: object) -> int | str:
        """64 and 128 are taken too, and mean the smallest size that a device really gets."""
        return (
            self.options[0] if str(value).strip().removesuffix(".0") in ("64", "128") else super().read(value)
        )


@dataclass(frozen=True)
class Text:
    allowed: str

    def read(self, value: object) -> str:
        if not isinstance(value, str) or "\0" in value:
            raise ValueError
        try:
            value.encode()
        except UnicodeEncodeError:
            raise BadValue("that name isn't valid Unicode") from None
        return value


class Folders:
    allowed = "a list of folders"

    def read(self, value: object) -> tuple[str, ...]:
        folders = value if isinstance(value, list | tuple) else [value]
        return tuple(dict.fromkeys(Text("").read(folder) for folder in folders if folder != ""))


class CodePage:
    allowed = f"{DETECT} or the name of a code page, such as gbk, big5 or cp1251"

    def read(self, value: object) -> str:
        if (name := str(value).strip().lower()) == DETECT:
            return name
        try:
            b"\xff".decode(name, "replace")  # some codecs, such as hex, aren't for text
        except LookupError:
            raise ValueError from None
        return codecs.lookup(name).name


class OneKey:
    allowed = "one key"

    def read(self, value: object) -> str:
        if type(value) not in (str, int) or (name := key_named(str(value))) is None:
            raise BadValue(f"{quoted(value)} isn't the name of a key (such as d, space, semicolon or num4)")
        return name


@dataclass(frozen=True)
class LaneKeys:
    """A key for each lane. If they are `optional`, NO_KEY stands for a lane without one."""

    count: int
    optional: bool = False

    @property
    def allowed(self) -> str:
        return f"{self.count} different keys" + (
            f", with {NO_KEY} for a lane that has none" if self.optional else ""
        )

    def read(self, value: object) -> tuple[str, ...]:
        words = value.split() if isinstance(value, str) else value
        if not isinstance(words, list | tuple):
            raise ValueError
        if len(words) != self.count:
            raise BadValue(f"the list has {len(words)}")
        names = tuple(self._key(word) for word in words)
        if twice := next((name for name in names if name != NO_KEY and names.count(name) > 1), None):
            raise BadValue(f"{twice} is on two lanes")
        return names

    def _key(self, word: object) -> str:
        return NO_KEY if self.optional and str(word).lower() == NO_KEY else OneKey().read(word)


@dataclass(frozen=True)
class PadBindings:
    """A binding for each lane and then for fever. Each is NO_KEY, or names with slashes between."""

    lanes: int

    @property
    def allowed(self) -> str:
        return f"{self.lanes + 1} different pad controls: the lanes, then fever"

    def read(self, value: object) -> tuple[str, ...]:
        words = (
            "/".join(map(str.strip, value.split("/"))).replace(",", " ").split()
            if isinstance(value, str)
            else value
        )
        if not isinstance(words, list | tuple):
            raise ValueError
        if len(words) != self.lanes + 1:
            raise BadValue(f"the list has {len(words)}")
        bindings = tuple(self._binding(str(word)) for word in words)
        places = [place for binding in bindings if binding != NO_KEY for place in places_of(binding)]
        if twice := next((place for place in places if places.count(place) > 1), None):
            raise BadValue(f"{twice.partition(':')[2]} is there twice")
        return bindings

    def _binding(self, word: str) -> str:
        names = [name.strip() for name in word.lower().split("/")]
        names = [f"button{name}" if name.isdigit() else name for name in names]
        for name in names:
            if name not in LABELS and names != [NO_KEY]:
                raise BadValue(f"{quoted(name)} isn't a pad's control (such as a, lb, left, button3 or turn)")
        return "/".join(names)


Kind = PadBindings | Switch | Number | Height | OneOf | Text | Folders | CodePage | OneKey | LaneKeys
