"""An easier chart from a harder one, by leaving notes out."""

import math
from bisect import bisect_left, insort
from itertools import groupby

from take0.analysis.draft.levels import LIMITS, Limits
from take0.chart import Chart, Grid, Note

_MOST_KEPT = 0.75  # of a bar's rows, so that the result is easier whatever the level
_DIVISIONS = (1, 2, 3, 4, 6, 8)  # of a beat, the strongest first
_NEAR_MS = 3

_Row = list[Note]  # the notes that start together


def thinned(chart: Chart, level: str) -> tuple[Note, ...]:
    """The notes on the strongest beats, as many as a draft of `level` may have. None is moved."""
    limits, grid = LIMITS[level], chart.grid
    rows = [list(row) for _, row in groupby(chart.notes, lambda note: note.time_ms)]
    times_ms: list[int] = []
    for (tempo_index, _), group in groupby(rows, lambda row: _bar_of(grid, row[0].time_ms)):
        bar, tempo = list(group), grid.tempos[tempo_index]
        bar_s = tempo.beat_ms * tempo.beats_per_bar / 1000
        aim_per_second = (limits.rows_per_second + limits.peak_rows_per_second) / 2
        full = len(times_ms) + math.ceil(min(len(bar) * _MOST_KEPT, bar_s * aim_per_second))
        for row in sorted(bar, key=lambda row: _weakness(grid, row)):
            time_ms = row[0].time_ms
            index = bisect_left(times_ms, time_ms)
            near = times_ms[max(0, index - 1) : index + 1]
            if len(times_ms) < full and all(abs(time_ms - other) >= limits.min_row_gap_ms for other in near):
                insort(times_ms, time_ms)
    kept = set(times_ms)
    return _playable([row for row in rows if row[0].time_ms in kept], chart, limits)


def _bar_of(grid: Grid, time_ms: int) -> tuple[int, float]:
    index = grid.index_at(time_ms + _NEAR_MS)
    tempo = grid.tempos[index]
    return index, tempo.beat_at(time_ms + _NEAR_MS) // tempo.beats_per_bar


def _weakness(grid: Grid, row: _Row) -> tuple[int, int, bool, int]:
    """Sorts a bar's rows: beats before half beats, chords and holds before taps, odd beats before even ones."""
    time_ms = row[0].time_ms
    fitting = (each for each in _DIVISIONS if abs(grid.snap(time_ms, each) - time_ms) <= _NEAR_MS)
    beat = math.floor(grid.tempo_at(time_ms).beat_at(time_ms + _NEAR_MS))
    return next(fitting, _DIVISIONS[-1] + 1), -len(row), not any(note.is_hold for note in row), beat % 2


def _playable(rows: list[_Row], chart: Chart, limits: Limits) -> tuple[Note, ...]:
    """Make chords smaller and leave out quick repeats. The lanes that have rested longest are kept."""
    ends_ms = [-math.inf] * chart.keys
    notes: list[Note] = []
    for row in rows:
        time_ms = row[0].time_ms
        held = sum(end_ms >= time_ms for end_ms in ends_ms)
        if held and not limits.plays_during_holds:
            continue
        rested = [note for note in row if time_ms - ends_ms[note.lane] >= limits.min_lane_gap_ms]
        room = min(limits.max_keys_down - held, math.ceil(len(row) * 2 / 3))
        for note in sorted(rested, key=lambda note: ends_ms[note.lane])[: max(0, room)]:
            is_too_short = note.end_ms - time_ms < limits.min_hold_ms
            notes.append(note._replace(end_ms=time_ms) if is_too_short else note)
            ends_ms[note.lane] = notes[-1].end_ms
    return tuple(sorted(notes))
