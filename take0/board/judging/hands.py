"""What no hands can do. A program that imitates a person gets past all of it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from take0.board.refusal import Refusal

Errors = NDArray[np.int16]  # in ms, one for each note or beat in order
MISSED = -(2**15)  # in place of an error

_FEWEST_HITS, _ENOUGH_HITS = 3, 20
_LEAST_SPREAD_MS = 2  # the steadiest players have a standard deviation of about 5 ms, which is a spread of 6


def distances_ms(errors_ms: Errors) -> Errors:
    """How far each error is from their median, the nearest first."""
    in_order = np.sort(errors_ms)
    return np.sort(np.abs(in_order - in_order[len(in_order) // 2]))


def spread_ms(errors_ms: Errors) -> int:
    """The distance from the median within which three quarters lie, so a few wild hits don't change it."""
    return int(distances_ms(errors_ms)[len(errors_ms) * 3 // 4])


def check_spread(errors_ms: Errors) -> None:
    hits_ms = errors_ms[errors_ms != MISSED]
    if len(hits_ms) >= _ENOUGH_HITS:
        is_machine = spread_ms(hits_ms) < _LEAST_SPREAD_MS
    else:
        is_machine = len(hits_ms) >= _FEWEST_HITS and hits_ms.min() == hits_ms.max()
    if is_machine:
        raise Refusal("this run's timing is as even as autoplay's, which no hands can do")


def check_press_rate(times_ms: Sequence[int], most: int, where: str, second_ms: float = 1000) -> None:
    """Refuse more than `most` presses in a second. A rate makes a second longer in song time."""
    times = np.array(times_ms)
    if (times[most:] - times[:-most] < second_ms).any():
        raise Refusal(f"this run has more than {most} presses a second {where}, which no hands can do")
