"""The ranges of difficulty and length that a course takes its charts from."""

import math
import re
import unicodedata
from typing import NamedTuple

from take0.files.errors import Take0Error
from take0.files.jsonfile import quoted

_NUMBER = r"\d{1,6}(?:[.,]\d{1,6})?"
_LENGTH = r"\d{1,4}:[0-5]\d|\d{1,6}"


class Span(NamedTuple):
    """From `low` to `high`, both included. Lengths are in seconds."""

    low: float = 0
    high: float = math.inf

    def has(self, value: float) -> bool:
        return self.low <= value <= self.high


def parse_difficulties(text: str) -> Span:
    low, high = _ends(text, _NUMBER, "2-4.5 or 3-")
    return _span(text, *(float(end.replace(",", ".")) if end else None for end in (low, high)))


def parse_lengths(text: str) -> Span:
    def seconds(end: str) -> int:
        minutes, _, rest = end.rpartition(":")
        return 60 * int(minutes or 0) + int(rest)

    low, high = _ends(text, _LENGTH, "1:30-4:00, 90-240 (in seconds) or 2:00-")
    return _span(text, *(seconds(end) if end else None for end in (low, high)))


def difficulties_text(span: Span) -> str:
    return f"{span.low:g} and up" if span.high == math.inf else f"{span.low:g} to {span.high:g}"


def lengths_text(span: Span) -> str:
    def clock(seconds: float) -> str:
        return f"{int(seconds // 60)}:{int(seconds % 60):02}"

    return (
        f"{clock(span.low)} and up" if span.high == math.inf else f"{clock(span.low)} to {clock(span.high)}"
    )


def _ends(text: str, end: str, examples: str) -> tuple[str, str]:
    plain = unicodedata.normalize("NFKC", text).strip()
    match = re.fullmatch(rf"({end})?\s*(?:[-–—−~]|\.\.|to|\+$)\s*({end})?", plain)
    if not match or not any(match.groups()):
        raise Take0Error(f"should be a range such as {examples}, not {quoted(text)}")
    return match[1] or "", match[2] or ""


def _span(text: str, low: float | None, high: float | None) -> Span:
    span = Span(low or 0, math.inf if high is None else high)
    if span.low > span.high:
        raise Take0Error(f"should start with its lower end, not {quoted(text)}")
    return span
