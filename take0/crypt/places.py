"""Places on a floor, and the ways between them."""

from collections import deque
from collections.abc import Collection, Container, Iterable
from enum import StrEnum

COLUMNS, ROWS = 25, 12  # with the stone rim

Place = tuple[int, int]  # column and row, from the top left
Offset = tuple[int, int]


class Act(StrEnum):
    """What a key asks of the bee."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    HOLD = "hold"


HEADINGS: dict[Act, Offset] = {Act.UP: (0, -1), Act.DOWN: (0, 1), Act.LEFT: (-1, 0), Act.RIGHT: (1, 0)}
SIDES = tuple(HEADINGS.values())
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def moved(place: Place, offset: Offset, times: int = 1) -> Place:
    return place[0] + offset[0] * times, place[1] + offset[1] * times


def turned_right(heading: Offset) -> Offset:
    return -heading[1], heading[0]


def opposite(heading: Offset) -> Offset:
    return -heading[0], -heading[1]


def steps_between(one: Place, other: Place) -> int:
    """The distance in steps, if nothing is in the way."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def steps_from(starts: Iterable[Place], passable: Container[Place]) -> dict[Place, int]:
    """The fewest steps from any of `starts` to each place that can be reached."""
    steps = dict.fromkeys(starts, 0)
    waiting = deque(steps)
    while waiting:
        place = waiting.popleft()
        for side in SIDES:
            if (beside := moved(place, side)) in passable and beside not in steps:
                steps[beside] = steps[place] + 1
                waiting.append(beside)
    return steps


def is_beside(place: Place, others: Collection[Place]) -> bool:
    return any(moved(place, side) in others for side in SIDES)
