"""An easier chart from a harder one, by leaving notes out."""

import math
from bisect import bisect_left
from collections import Counter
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
    bars = {row[0].time_ms: _bar_of(grid, row[0].time_ms) for row in rows}
    aim_per_ms = (limits.rows_per_second + limits.peak_rows_per_second) / 2000
    room = {}
    for bar, count in Counter(bars.values()).items():
        tempo = grid.tempos[bar[0]]
        room[bar] = math.ceil(min(count * _MOST_KEPT, tempo.beat_ms * tempo.beats_per_bar * aim_per_ms))
    times_ms: list[int] = []
    for row in sorted(rows, key=lambda row: _weakness(grid, row)):
        time_ms = row[0].time_ms
        index = bisect_left(times_ms, time_ms)
        near = times_ms[max(0, index - 1) : index + 1]
        if room[bars[time_ms]] and all(abs(time_ms - other) >= limits.min_row_gap_ms for other in near):
            times_ms.insert(index, time_ms)
            room[bars[time_ms]] -= 1
    kept = set(times_ms)
    return _playable([row for row in rows if row[0].time_ms in kept], chart, limits)


def _bar_of(grid: Grid, time_ms: int) -> tuple[int, float]:
    index = grid.index_at(time_ms + _NEAR_MS)
    tempo = grid.tempos[index]
    return index, tempo.beat_at(time_ms + _NEAR_MS) // tempo.beats_per_bar


def _weakness(grid: Grid, row: _Row) -> tuple[int, int, bool, int]:
    """Sorts rows: beats before half beats, chords and holds before taps, odd beats before even ones."""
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
