"""Edits of a chart's scroll effects."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from take0.chart.scroll import Scroll, SpeedChange
from take0.files.text import folded

MAX_TYPED_SPEED = 10_000
_TIME_MS = attrgetter("time_ms")


def changes_in(scroll: Scroll, from_ms: float, to_ms: float) -> Sequence[SpeedChange]:
    changes = scroll.changes
    return changes[bisect_left(changes, from_ms, key=_TIME_MS) : bisect_right(changes, to_ms, key=_TIME_MS)]


def speed_at(scroll: Scroll, time_ms: float) -> float:
    index = bisect_right(scroll.changes, time_ms, key=_TIME_MS)
    return scroll.changes[index - 1].speed if index else 1.0


def replaced(scroll: Scroll, from_ms: float, to_ms: float, *new: SpeedChange) -> Scroll:
    """The effects with `new` in place of those from `from_ms` to `to_ms`."""
    changes = scroll.changes
    first, last = bisect_left(changes, from_ms, key=_TIME_MS), bisect_right(changes, to_ms, key=_TIME_MS)
    return Scroll((*changes[:first], *new, *changes[last:]))


def with_speed(scroll: Scroll, speed: float, from_ms: float, to_ms: float | None = None) -> Scroll:
    """The effects with `speed` from `from_ms` on. After `to_ms`, the notes move as they did before."""
    if to_ms is None:
        return replaced(scroll, from_ms, from_ms, SpeedChange(from_ms, speed))
    after = SpeedChange(to_ms, speed_at(scroll, to_ms + 0.5))
    return replaced(scroll, from_ms - 0.5, to_ms + 0.5, SpeedChange(from_ms, speed), after)


def typed_speed(text: str) -> float | None:
    """Read a field that holds only a speed, such as "1.5", "0,5x" or "-1"."""
    match = re.fullmatch(r"\s*[x×]?\s*(-?(?:\d+[.,]?\d*|[.,]\d+))\s*[x×]?\s*", folded(text))
    speed = float(match[1].replace(",", ".")) if match else None
    return speed if speed is not None and abs(speed) <= MAX_TYPED_SPEED else None
