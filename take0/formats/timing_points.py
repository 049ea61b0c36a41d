"""A beat grid as the timing points of osu! and Quaver."""

import math
from collections.abc import Iterator

from take0.chart import Grid, Tempo
from take0.chart.model import MAX_TIME_MS

_TIME_STEP_MS = 0.0001
_SAME_PLACE_MS = 0.01


def tempo_points(grid: Grid) -> Iterator[tuple[Tempo, float, bool]]:
    """A point at the very start of each tempo, so that every note keeps its BPM. A stop is a tempo too.

    Each is a tempo, a time and whether it has a bar line.
    Every point starts a bar. So a tempo that starts inside one gets a point with no bar line,
    and more points at its next beat and its next bar, which put their grid back on ours.
    """
    ends_ms = [*(tempo.time_ms for tempo in grid.tempos[1:]), MAX_TIME_MS]
    for tempo, end_ms in zip(grid.tempos, ends_ms, strict=True):
        to_beat_ms = -tempo.beat % 1 * tempo.beat_ms
        to_bar_ms = -tempo.beat % tempo.beats_per_bar * tempo.beat_ms
        bar_ms = tempo.beats_per_bar * tempo.beat_ms
        if min(to_bar_ms, bar_ms - to_bar_ms) < _SAME_PLACE_MS:
            yield tempo, tempo.time_ms, True
            continue
        yield tempo, tempo.time_ms, False
        room_ms = end_ms - tempo.time_ms - _SAME_PLACE_MS
        if _SAME_PLACE_MS < to_beat_ms < min(room_ms, to_bar_ms - _SAME_PLACE_MS):
            yield tempo, tempo.time_ms + to_beat_ms, False
        if to_bar_ms < room_ms:
            yield tempo, tempo.time_ms + to_bar_ms, True


def time_text(time_ms: float) -> str:
    if time_ms > math.floor(time_ms):  # rounding must not bring it back onto a note just before it
        time_ms = max(time_ms, math.floor(time_ms) + _TIME_STEP_MS)
    return f"{time_ms:.4f}"
