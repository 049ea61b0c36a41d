"""A chart's names and figures as song select shows them. Filters compare these same figures."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from take0.chart.entries import ChartEntry
from take0.ui import theme

Floats = NDArray[np.float64]
Figure = TypeVar("Figure", float, Floats)

_SHORT_NAME_CHARS = 12
_RESTING_DIFFICULTY = 0.5  # of notes so far apart that the rate makes no difference
_RATE_SHARE = 0.89  # of the rest, what grows in step with the rate; `tools.bench.rates` gives the error


def difficulty_at(difficulty: Figure, rate: float) -> Figure:
    """An estimate of the difficulty at `rate`, to one decimal. The true one would need every chart's notes."""
    above_rest = (difficulty - _RESTING_DIFFICULTY) * (difficulty > _RESTING_DIFFICULTY)
    return ((difficulty + above_rest * _RATE_SHARE * (rate - 1)) * 10 + 0.5) // 1 / 10


def bpm_text(chart: ChartEntry, rate: float) -> str:
    return f"{round(chart.bpm * rate, 2):g}"


def length_text(chart: ChartEntry, rate: float) -> str:
    return theme.clock_text(chart.length_ms / rate)


def title_of(chart: ChartEntry, romanized: bool) -> str:
    return (romanized and chart.title_romanized) or chart.title


def artist_of(chart: ChartEntry, romanized: bool) -> str:
    return (romanized and chart.artist_romanized) or chart.artist


def short_name(chart: ChartEntry, siblings: Iterable[ChartEntry]) -> str:
    """The difficulty's name, less the whole words that all the long names of its key mode begin with."""
    names = [other.difficulty_name for other in siblings if other.keys == chart.keys]
    if len(names) < 2 or max(map(len, names)) <= _SHORT_NAME_CHARS:
        return chart.difficulty_name
    places = zip(*(name.split(" ")[:-1] for name in names), strict=False)
    shared = "".join(f"{words[0]} " for words in takewhile(lambda words: len(set(words)) == 1, places))
    return chart.difficulty_name.removeprefix(shared)


def with_key_mode(name: str, keys: int) -> str:
    """Such as "7K Hard". Many names say their key mode already."""
    return name if f"{keys}k" in re.findall(r"\w+", name.lower()) else f"{keys}K {name}"
