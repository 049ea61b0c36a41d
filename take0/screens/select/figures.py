"""A chart's names and figures as song select shows them. Filters compare these same figures."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from take0.chart.entries import ChartEntry
from take0.ui import theme

Floats = NDArray[np.float64]
Figure = TypeVar("Figure", float, Floats)

_RESTING_DIFFICULTY = 0.5  # of notes so far apart that the rate makes no difference
_RATE_SHARE = 0.85  # of the rest, what grows in step with the rate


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
