"""A chart on a corrected grid: its notes follow their beats, or keep their times."""

from bisect import bisect_right
from dataclasses import replace
from functools import cache
from itertools import pairwise

from take0.chart.grid import Grid, round_ms
from take0.chart.model import MAX_TIME_MS, Chart, Note
from take0.chart.scroll import Scroll, SpeedChange
from take0.chart.sounds import Cue
from take0.editing.beats import Beats
from take0.editing.edits import untangled_on


def retimed(chart: Chart, grid: Grid, keep_beats: bool) -> Chart:
    """The chart on `grid`. With `keep_beats` its notes, keysounds and scroll effects follow their beats."""
    if not keep_beats or grid == chart.grid:
        return replace(chart, grid=grid)
    retiming = Retiming(chart.grid, grid)
    notes = untangled_on(grid, map(retiming.note, chart.notes))
    heads = {(note.time_ms, note.lane) for note in chart.notes}

    def cue_ms(cue: Cue) -> float:
        head_ms = round_ms(cue.time_ms)
        if (head_ms, cue.lane) in heads:
            return round(cue.time_ms - head_ms + retiming.note_ms(head_ms), 4)
        return retiming.time_ms(cue.time_ms)

    cues = sorted(cue._replace(time_ms=cue_ms(cue)) for cue in chart.sounds.cues)
    changes = (SpeedChange(retiming.time_ms(time_ms), speed) for time_ms, speed in chart.scroll.changes)
    scroll = Scroll(tuple(sorted(changes, key=lambda change: change.time_ms)))
    sounds = replace(chart.sounds, cues=tuple(cues))
    return replace(chart, grid=grid, notes=tuple(notes), sounds=sounds, scroll=scroll)


def moves_notes(chart: Chart, grid: Grid) -> bool:
    """Whether any note would move if it followed its beat to `grid`."""
    follow = Retiming(chart.grid, grid).note
    return grid != chart.grid and any(follow(note) != note for note in chart.notes)


class Retiming:
    """Where the times of one grid fall on another.

    Beats are counted from the last tempo point that both grids have. So correcting one stretch of a song
    leaves the notes of the later stretches where they are.
    """

    def __init__(self, old: Grid, new: Grid) -> None:
        self._old, self._new = Beats(old), Beats(new)
        pairs = _same_points(old, new)
        self._from_ms = [old.tempos[index].time_ms for index, _ in pairs]
        self._gains = [round(self._new.starts[to] - self._old.starts[index]) for index, to in pairs]
        self._next_points: list[int | None] = [*(to for _, to in pairs[1:]), None]
        self.note_ms = cache(self._note_ms)

    def note(self, note: Note) -> Note:
        time_ms = self.note_ms(note.time_ms)
        return Note(time_ms, note.lane, max(time_ms, self.note_ms(note.end_ms)))

    def time_ms(self, time_ms: float) -> float:
        return round(self._new_ms(self._old.beat_at(time_ms), time_ms), 4)

    def _note_ms(self, time_ms: int) -> int:
        """A note whose beat would fall outside the song keeps its time, so that it isn't lost."""
        beat = self._old.meant(time_ms)
        moved_ms = self._new_ms(beat, time_ms + 0.5)
        exact_ms = self._old.time_at(beat, before=self._old.grid.index_at(time_ms + 0.5) + 1)
        if abs(moved_ms - exact_ms) < 1e-6 or not 0 <= round_ms(moved_ms) <= MAX_TIME_MS:
            return time_ms
        return round_ms(moved_ms)

    def _new_ms(self, beat: float, old_ms: float) -> float:
        index = max(0, bisect_right(self._from_ms, old_ms) - 1)
        return self._new.time_at(beat + self._gains[index], before=self._next_points[index])


def _same_points(old: Grid, new: Grid) -> list[tuple[int, int]]:
    """The numbers of the tempo points that are the same in both grids, though perhaps moved.

    Those at the same time are. So are those between them, in order, if none was added or removed there.
    """
    numbers = {tempo.time_ms: index for index, tempo in enumerate(new.tempos)}
    fixed = [(index, numbers[t.time_ms]) for index, t in enumerate(old.tempos) if t.time_ms in numbers]
    pairs = list(fixed)
    for (index, to), (next_index, next_to) in pairwise(
        [(-1, -1), *fixed, (len(old.tempos), len(new.tempos))]
    ):
        if next_index - index == next_to - to:
            pairs += zip(range(index + 1, next_index), range(to + 1, next_to), strict=True)
        elif index < 0 and next_index and next_to:
            pairs.append((0, 0))
    return sorted(pairs)
