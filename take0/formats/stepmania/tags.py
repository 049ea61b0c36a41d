"""The `#NAME:value;` tags that StepMania's files are made of."""

import math
import re
from collections.abc import Iterator, Mapping

from take0.files.text import MAX_LINE_CHARS, clean_line
from take0.formats.foreign import number

Tags = Mapping[str, str]

_ALIASES = {"FREEZES": "STOPS", "NOTES2": "NOTES"}
# Escaped characters hide in a private-use plane while the text is cut up.
_HIDDEN = {char: chr(0xF0000 + ord(char)) for char in "\\:;#/"}
_REVEALED = {ord(hidden): char for char, hidden in _HIDDEN.items()}
_COMMENT = re.compile(r"//[^\n]*")
_TAG = re.compile(r"#([^:;\n]*+):((?:[^;\n]++|\n(?![ \t]*+#))*+)|#[^:;\n]*+")
_CHART_HEADING = re.compile(r"//-{5,}+[a-z].*+\s*|/|//-*")  # the comment that StepMania puts above a chart
_NUMBER = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
_MAX_NUMBER_CHARS = 200


class TagText:
    """A file's text, without its comments and escapes."""

    def __init__(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0")
        self._ends_with_heading = bool(_CHART_HEADING.fullmatch(text.rpartition(";")[2].lstrip()))
        for char, hidden in _HIDDEN.items():
            text = text.replace(f"\\{char}", hidden)
        self._text = _COMMENT.sub("", text).replace("\\", "")

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Each name and value. A `#` at the start of a line closes a value that lacks its `;`."""
        for match in _TAG.finditer(self._text):
            name, value = match.groups()
            if name:
                name = name.strip().upper()
                if name != "FREEZES" or value.strip():  # an empty one must not wipe out #STOPS
                    yield _ALIASES.get(name, name), value

    @property
    def ends_inside_tag(self) -> bool:
        return self._text.rfind("#") > self._text.rfind(";")

    @property
    def looks_cut(self) -> bool:
        return self.ends_inside_tag or self._ends_with_heading


def text_of(tags: Tags, name: str) -> str:
    return clean_line(tags.get(name, "")[:MAX_LINE_CHARS].translate(_REVEALED))


def leading_number(text: str, default: float = math.nan) -> float:
    """The number that `text` starts with. Like StepMania, this ignores whatever follows it."""
    match = _NUMBER.match(text, 0, _MAX_NUMBER_CHARS)
    return number(match[1], default) if match else default


def seconds_of(tags: Tags, name: str) -> float:
    """A time written as seconds, `minutes:seconds` or `hours:minutes:seconds`.

    StepMania's HHMMSSToSeconds reads these forms, though its tag parser hands it only the part before
    a colon that isn't escaped. We read the whole time either way, since that is what the author meant.
    """
    seconds = 0.0
    for part in text_of(tags, name).rstrip(":").split(":")[:3]:
        seconds = seconds * 60 + leading_number(part, 0)
    return seconds
