"""A run's graph, laid out for SVG. Places are percentages from the top left, so it fits any width."""

import math
from typing import NamedTuple

from take0.board.judging.judged import CryptFacts, Graph, LaneFacts
from take0.rules.ruleset import RULESETS

_CRYPT_NEAR_MS = 25  # the crypt has no grades, so this is only for the eye
_TICK_STEPS_S = (1, 2, 5, 10, 15, 30)  # and then whole minutes
_MOST_TICKS = 6
_ERROR_HEIGHT = 44  # percent, from the middle to the largest error


class Dot(NamedTuple):
    """`kind` is near, early or late."""

    x: float
    y: float
    kind: str


class Plot(NamedTuple):
    """Hits within `near_ms` lie in a band of `near_height` above and below the middle. Late ones are above it.

    `life` has the corners of a line. `ticks` have their place and their time in ms.
    """

    dots: list[Dot]
    misses: list[float]
    life: list[tuple[float, float]]
    ticks: list[tuple[float, int]]
    near_ms: int
    near_height: float


def plot_of(graph: Graph, facts: LaneFacts | CryptFacts) -> Plot:
    times_ms = [time_ms for time_ms, _ in graph.hits + graph.life] + graph.misses or [0]
    if isinstance(facts, LaneFacts):
        near_ms, start_ms = RULESETS[facts.ruleset].windows_ms[0], min(0, *times_ms)
    else:
        near_ms, start_ms = _CRYPT_NEAR_MS, min(times_ms)
    length_ms = max(1000, max(times_ms) - start_ms)
    reach_ms = max([2 * near_ms, *(abs(error_ms) for _, error_ms in graph.hits)])

    def x_of(time_ms: int) -> float:
        return round(100 * (time_ms - start_ms) / length_ms, 2)

    def height_of(error_ms: int) -> float:
        return round(_ERROR_HEIGHT * error_ms / reach_ms, 1)

    def dot(time_ms: int, error_ms: int) -> Dot:
        kind = "near" if abs(error_ms) <= near_ms else "late" if error_ms > 0 else "early"
        return Dot(x_of(time_ms), round(50 - height_of(error_ms), 1), kind)

    return Plot(
        dots=[dot(*hit) for hit in graph.hits],
        misses=[x_of(time_ms) for time_ms in graph.misses],
        life=[(x_of(time_ms), 100 - percent) for time_ms, percent in graph.life],
        ticks=[(x_of(start_ms + tick_ms), tick_ms) for tick_ms in range(0, length_ms, _step_ms(length_ms))],
        near_ms=near_ms,
        near_height=height_of(near_ms),
    )


def _step_ms(length_ms: int) -> int:
    least_s = length_ms / 1000 / _MOST_TICKS
    return 1000 * next((step for step in _TICK_STEPS_S if step >= least_s), 60 * math.ceil(least_s / 60))
