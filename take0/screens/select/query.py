"""What is typed in the search box: words, and comparisons such as `stars>4`."""

import re
from typing import NamedTuple

from take0.files.text import searchable

_FIGURES = {
    **dict.fromkeys(("stars", "star", "level", "difficulty"), "stars"),
    **dict.fromkeys(("keys", "key"), "keys"),
    **dict.fromkeys(("length", "len"), "length"),
    "bpm": "bpm",
    "notes": "notes",
}
_COMPARISON = re.compile(rf"(?<!\S)({'|'.join(_FIGURES)}) *(<=|>=|!=|==|<|>|=|:|!$)(?: *(?=[0-9.,]))?(\S*)")
_NUMBER = re.compile(r"([0-9]*)[.,]?([0-9]*)")
_MINUTES = re.compile(r"([0-9]+)[:m]([0-9]{0,2})")
_UNITS = {"keys": "k", "length": "s"}


class Comparison(NamedTuple):
    """`step` is how exact the typed number is: "stars=4" means from 4 up to 5, and "stars=4.2" up to 4.3."""

    figure: str
    sign: str
    number: float
    step: float
    typed: str


class Query(NamedTuple):
    """`problem` names a comparison that makes no sense. Nothing matches such a query."""

    words: tuple[str, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    problem: str = ""


def parse(text: str) -> Query:
    """Read a query. A comparison that has no number yet is left out, so the list stays while it is typed."""
    text = searchable(text)
    comparisons, problem = [], ""
    for match in _COMPARISON.finditer(text):
        figure, sign = _FIGURES[match[1]], {":": "=", "==": "="}.get(match[2], match[2])
        value = match[3].removesuffix(_UNITS.get(figure, ""))
        if figure == "length" and (clock := _MINUTES.fullmatch(value)):
            comparisons.append(Comparison(figure, sign, 60 * int(clock[1]) + int(clock[2] or 0), 1, match[0]))
        elif not (digits := _NUMBER.fullmatch(value)):
            problem = f"“{match[1]}{match[2]}” needs a number after it."
        elif digits[1] or digits[2]:
            number = float(f"0{digits[1]}.{digits[2]}")
            comparisons.append(Comparison(figure, sign, number, 10.0 ** -len(digits[2]), match[0]))
    words = _COMPARISON.sub(" ", text).replace('"', " ").split()
    return Query(tuple(dict.fromkeys(words)), tuple(comparisons), problem)
