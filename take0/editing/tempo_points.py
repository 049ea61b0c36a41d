"""Changes to a grid's tempo points. None of them moves a point other than the one that it is about."""

import math
from collections.abc import Iterable

from take0.chart.grid import Grid, Tempo
from take0.editing.tempo_text import MAX_BPM, MIN_BPM

_SAME_MS = 1.0  # a beat this near a tempo point is that point
_PIN_MS = 5.0  # about as well as a hand finds the start of a sound


def point_at(grid: Grid, time_ms: float) -> Tempo:
    """The tempo point at a time, or a new one there that leaves every beat and bar as it is."""
    tempo = grid.tempo_at(time_ms + _SAME_MS)
    if abs(tempo.time_ms - time_ms) <= _SAME_MS:
        return tempo
    return tempo._replace(time_ms=time_ms, beat=round(tempo.beat_at(time_ms), 6) % tempo.beats_per_bar)


def with_beat_moved(grid: Grid, from_ms: float, to_ms: float) -> Grid | None:
    """Move the beat at `from_ms` to `to_ms`, and pin it there with a tempo point.

    The tempo since the point before follows. So does the tempo up to the next point, which keeps its beat.
    The first point has no tempo before it, and takes the earlier beats along. None if a BPM would be absurd.
    """
    if from_ms < (first_ms := grid.tempos[0].time_ms):
        from_ms, to_ms = first_ms, first_ms + to_ms - from_ms
    point = point_at(grid, from_ms)
    before = [tempo for tempo in grid.tempos if tempo.time_ms < point.time_ms]
    after = [tempo for tempo in grid.tempos if tempo.time_ms > point.time_ms]
    changed = [point._replace(time_ms=to_ms)]
    if before:
        last = before.pop()
        bpm = _stretched(last.bpm, point.time_ms - last.time_ms, to_ms - last.time_ms)
        if point.bpm == last.bpm:  # a steady tempo stays steady
            changed[0] = changed[0]._replace(bpm=bpm)
        changed.insert(0, last._replace(bpm=bpm))
    if after:
        bpm = _stretched(point.bpm, after[0].time_ms - point.time_ms, after[0].time_ms - to_ms)
        changed[-1] = changed[-1]._replace(bpm=bpm)
    if all(MIN_BPM <= tempo.bpm <= MAX_BPM for tempo in changed):
        return Grid((*before, *changed, *after))
    return None


def with_beat_dragged(grid: Grid, pins_ms: Iterable[float], from_ms: float, to_ms: float) -> Grid | None:
    """`with_beat_moved`, but with a tempo point only where the tempo changes.

    `pins_ms` are the beats that were dragged before. One becomes a point when it would otherwise leave its sound.
    """
    pins_ms = [pin_ms for pin_ms in pins_ms if is_pinned(grid, pin_ms) and abs(pin_ms - from_ms) > _PIN_MS]
    moved = with_beat_moved(grid, from_ms, to_ms)
    if moved and from_ms > grid.tempos[0].time_ms + _SAME_MS:
        loose_ms = [pin_ms for pin_ms in pins_ms if not is_pinned(moved, pin_ms)]
        earlier = sorted(pin_ms for pin_ms in loose_ms if pin_ms < from_ms)[-1:]
        for pin_ms in earlier + sorted(pin_ms for pin_ms in loose_ms if pin_ms > from_ms)[:1]:
            grid = grid.with_tempo(point_at(grid, grid.snap(pin_ms, 1)))
        moved = with_beat_moved(grid, from_ms, to_ms)
    if moved and len(moved.tempos) > len(grid.tempos) and moved.tempos[-1].time_ms == to_ms:
        return Grid(moved.tempos[:-1])  # the tempo before it just runs on
    return moved


def is_pinned(grid: Grid, pin_ms: float) -> bool:
    """Whether a beat is still where it was dragged to."""
    return abs(grid.snap(pin_ms, 1) - pin_ms) <= _PIN_MS


def _stretched(bpm: float, old_ms: float, new_ms: float) -> float:
    return bpm * old_ms / new_ms if new_ms > _SAME_MS else math.inf


def with_stretch(grid: Grid, heard: Grid, from_ms: float, to_ms: float | None) -> Grid:
    """`grid` with the tempos of `heard` from `from_ms` to `to_ms`, or to the end. Outside, all is as it was.

    The first new point is on the heard beat that is nearest to `from_ms`.
    """
    start_ms, end_ms = heard.snap(from_ms, 1), math.inf if to_ms is None else to_ms
    before = [tempo for tempo in grid.tempos if tempo.time_ms < min(from_ms, start_ms) - _SAME_MS]
    if from_ms <= grid.tempos[0].time_ms + _SAME_MS:
        before, start_ms = [], min(heard.tempos[0].time_ms, end_ms - 2 * _SAME_MS)
    start = point_at(heard, start_ms)
    inside = [start, *(tempo for tempo in heard.tempos[1:] if tempo.time_ms > start.time_ms)]
    inside = [tempo for tempo in inside if tempo.time_ms < end_ms - _SAME_MS]
    after: list[Tempo] = []
    if to_ms is not None:
        end = point_at(grid, to_ms)
        after = [end, *(tempo for tempo in grid.tempos if tempo.time_ms > end.time_ms)]
    return Grid((*before, *inside, *after))
