"""Scroll effects: how fast the notes move at each moment. They change the picture, and never a judgment."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from take0.files.errors import Take0Error

MAX_CHANGES = 200_000


class SpeedChange(NamedTuple):
    """From `time_ms` on, notes move at `speed` times the player's own. 0 stops them, and less reverses them."""

    time_ms: float
    speed: float


@dataclass(frozen=True)
class Scroll:
    """Speed changes in order of time. Before the first, the speed is 1."""

    changes: tuple[SpeedChange, ...] = ()

    def __post_init__(self) -> None:
        if len(self.changes) > MAX_CHANGES:
            raise Take0Error(f"the chart has more than the limit of {MAX_CHANGES:,} scroll changes")
        for earlier, later in pairwise(self.changes):
            if later.time_ms < earlier.time_ms:
                raise Take0Error(f"the scroll changes are out of order at {later.time_ms:g} ms")

    def __bool__(self) -> bool:
        return bool(self.changes)

    def position(self, time_ms: float) -> float:
        """How far the notes have moved by `time_ms`, in ms at speed 1. Without effects, that is `time_ms` itself."""
        index = bisect_right(self._times_ms, time_ms) - 1
        if index < 0:
            return time_ms
        change = self.changes[index]
        return self._positions[index] + (time_ms - change.time_ms) * change.speed

    def shifted(self, by_ms: float) -> Self:
        return type(self)(
            tuple(SpeedChange(round(time_ms + by_ms, 4), speed) for time_ms, speed in self.changes)
        )

    @cached_property
    def _times_ms(self) -> list[float]:
        return [change.time_ms for change in self.changes]

    @cached_property
    def _positions(self) -> list[float]:
        moves = ((later.time_ms - change.time_ms) * change.speed for change, later in pairwise(self.changes))
        return list(accumulate(moves, initial=self.changes[0].time_ms))
