"""Times as beats, counted through a grid's tempo changes."""

from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from take0.chart.grid import Grid

# The divisions of a beat that count as the grid whatever the snap is, the likelier first.
_USUAL_DIVISIONS, _RARE_DIVISIONS = (1, 2, 3, 4, 6, 8, 12, 16, 24), (5, 7, 9, 32, 48)
DIVISIONS = _USUAL_DIVISIONS + _RARE_DIVISIONS
# Rarer snaps, and where moving by one leaves a note of another, as a fifth and a quarter make 20ths.
_MIXED_DIVISIONS = (10, 11, 13, 14, 20, 28, 64, 96)
ON_SLOT_MS = 1.0  # some editors round times down, so a note can lie this far from its slot
_ROUNDING_MS = 0.5001
_SAME_BEAT = 1e-7


def division_at(grid: Grid, time_ms: float, per_beat: int = 1) -> int | None:
    """The coarsest snap with a slot at `time_ms`, or None off the grid. `per_beat` counts as the grid too."""
    tempo = grid.tempo_at(time_ms + ON_SLOT_MS)
    beat, reach = tempo.beat_at(time_ms), ON_SLOT_MS / tempo.beat_ms
    for division in (*DIVISIONS, per_beat):
        if abs(beat - round(beat * division) / division) < reach:
            return division
    return 1 if abs(time_ms - tempo.time_ms) < ON_SLOT_MS else None  # a tempo change is a slot


def _likeliest_first(per_beat: int) -> tuple[int, ...]:
    return (*_USUAL_DIVISIONS, per_beat, *_RARE_DIVISIONS, *_MIXED_DIVISIONS)


class Beats:
    """A grid's beats, numbered from its first tempo.

    A tempo that starts out of step with the one before takes the nearest number that keeps its own
    beats whole. So a whole number is always a beat line, and a stretch can be a little short or long.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.starts = [grid.tempos[0].beat]  # the beat on which each tempo starts
        for earlier, later in pairwise(grid.tempos):
            reached = self.starts[-1] + (later.time_ms - earlier.time_ms) / earlier.beat_ms
            start = later.beat + round(reached - later.beat)
            self.starts.append(start if start >= self.starts[-1] else start + 1)

    def beat_at(self, time_ms: float) -> float:
        index = self.grid.index_at(time_ms)
        tempo = self.grid.tempos[index]
        return self.starts[index] + (time_ms - tempo.time_ms) / tempo.beat_ms

    def meant(self, time_ms: int, per_beat: int = 1) -> float:
        """The beat that a note's time stands for, without its rounding, so that edits never add up to a drift."""
        index = self.grid.index_at(time_ms + _ROUNDING_MS)
        tempo = self.grid.tempos[index]
        beat_ms = tempo.beat_ms
        beat = self.starts[index] + (time_ms - tempo.time_ms) / beat_ms
        for reach in (_ROUNDING_MS / beat_ms, ON_SLOT_MS / beat_ms):
            for division in _likeliest_first(per_beat):
                slot = round(beat * division) / division
                if -reach < beat - slot < reach:
                    return slot
        return beat

    def all_meant(self, times_ms: ArrayLike, per_beat: int) -> NDArray[np.float64]:
        """`meant` for many times at once."""
        tempos, times = self.grid.tempos, np.asarray(times_ms)
        starts_ms = np.array([tempo.time_ms for tempo in tempos])
        index = np.maximum(0, np.searchsorted(starts_ms, times + _ROUNDING_MS, "right") - 1)
        beat_ms = np.array([tempo.beat_ms for tempo in tempos])[index]
        beats: NDArray[np.float64] = np.array(self.starts)[index] + (times - starts_ms[index]) / beat_ms
        divisions = np.array(_likeliest_first(per_beat))
        slots = np.round(beats[:, None] * divisions) / divisions
        off, meant = np.abs(beats[:, None] - slots), beats
        for reach_ms in (ON_SLOT_MS, _ROUNDING_MS):  # the closer fit is tried last, and so wins
            near = off < (reach_ms / beat_ms)[:, None]
            meant = np.where(near.any(1), slots[np.arange(len(slots)), near.argmax(1)], meant)
        return meant

    def time_at(self, beat: float, before: int | None = None) -> float:
        """When a beat falls. One that a short stretch has no room for falls on the next tempo's start.

        A long stretch shares its last beats with the next. They count as the next's, unless that is `before`.
        """
        tempos = self.grid.tempos
        index = max(0, bisect_right(self.starts, beat + _SAME_BEAT) - 1)
        if index and index == before and beat < self.beat_at(tempos[index].time_ms - 0.5):
            index -= 1
        time_ms = tempos[index].time_ms + (beat - self.starts[index]) * tempos[index].beat_ms
        return min(time_ms, tempos[index + 1].time_ms) if index + 1 < len(tempos) else time_ms

    def whole_ms_at(self, beats: ArrayLike) -> list[int]:
        """`time_at`, rounded as notes are, for many beats at once."""
        tempos = self.grid.tempos
        wanted, starts = np.array(beats), np.array(self.starts)
        starts_ms = np.array([*(tempo.time_ms for tempo in tempos), np.inf])
        index = np.maximum(0, np.searchsorted(starts, wanted + _SAME_BEAT, "right") - 1)
        beat_ms = np.array([tempo.beat_ms for tempo in tempos])[index]
        times_ms = np.minimum(starts_ms[index] + (wanted - starts[index]) * beat_ms, starts_ms[index + 1])
        whole_ms: list[int] = np.floor(times_ms + 0.5).astype(np.int64).tolist()
        return whole_ms


@lru_cache(maxsize=4)
def beats_of(grid: Grid) -> Beats:
    return Beats(grid)
