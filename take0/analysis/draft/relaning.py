"""New lanes for notes whose rhythm is settled."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby

from take0.analysis.draft.fingering import finger_whole
from take0.analysis.draft.options import DraftOptions
from take0.analysis.draft.row import Row
from take0.chart import Grid, Note

_SHORTEST_BEAT_MS = 280  # as `Row.beat` counts them
_EARLY_BEATS = 0.02  # a note this little before a bar line, as rounding leaves it, belongs to the new bar


def relaned(notes: Iterable[Note], grid: Grid, options: DraftOptions) -> tuple[Note, ...]:
    """The same heads and tails, sorted, in lanes chosen as a draft's are. The keys, style and seed count.

    No note is lost, unless more are down at once than there are keys.
    """
    return finger_whole(rows_of(notes, grid), options)


def rows_of(notes: Iterable[Note], grid: Grid) -> list[Row]:
    """The rhythm of some notes. A bar repeats the first one that has the same rhythm and chords."""
    rows: list[Row] = []
    firsts: dict[tuple[tuple[int, int], ...], int] = {}
    for _, group in groupby(_placed(notes, grid), lambda row: row.bar):
        bar = list(group)
        first = firsts.setdefault(tuple((round(12 * row.beat), row.size) for row in bar), len(rows))
        rows += (
            bar if first == len(rows) else [row._replace(repeats=first + at) for at, row in enumerate(bar)]
        )
    return rows


def _placed(notes: Iterable[Note], grid: Grid) -> Iterator[Row]:
    last_tempo, last_bar, last_beat, bars_before = None, -1, math.inf, 0
    for time_ms, chord in groupby(sorted(notes), lambda note: note.time_ms):
        tempo = grid.tempo_at(time_ms + 1)
        beats = tempo.beat_at(time_ms) * 2.0 ** math.floor(math.log2(tempo.beat_ms / _SHORTEST_BEAT_MS))
        bar = math.floor((beats + _EARLY_BEATS) / tempo.beats_per_bar)
        beat = max(0.0, beats - bar * tempo.beats_per_bar)
        if tempo is not last_tempo:
            bars_before = last_bar + (beat <= last_beat) - bar
        last_tempo, last_bar, last_beat = tempo, bars_before + bar, beat
        yield Row(time_ms, last_bar, beat, tuple(sorted((note.end_ms for note in chord), reverse=True)), 0)
