"""Which notes and bar lines lie in a stretch of positions. Scroll effects can take them out of order."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice

from take0.chart.grid import Grid
from take0.chart.model import Note
from take0.chart.scroll import Scroll

_BARS_MARGIN_MS = 20_000  # before the song and after the last note
_BARS_AHEAD_MS = 3000
_MAX_BEATS = 200_000

Placed = tuple[int, float, float]  # a note's index in its lane, and the positions of its head and tail


class _Level:
    """Notes of which none reaches past both ends of another, so that both their ends are in order."""

    __slots__ = ("highs", "rows")

    def __init__(self) -> None:
        self.highs: list[float] = []
        self.rows: list[tuple[float, Placed]] = []  # with the low end


class PlacedNotes:
    """A lane's notes by position. Those within a hold's reach are a level below it, and are passed over with it."""

    def __init__(self, notes: Sequence[Note], scroll: Scroll) -> None:
        self.notes = notes
        self._top = _Level()
        self._within: dict[int, _Level] = {}  # by the index of the hold
        placed = [
            (index, scroll.position(note.time_ms), scroll.position(note.end_ms))
            for index, note in enumerate(notes)
        ]
        around: list[tuple[float, int]] = []  # the high end and index of each note that may hold the next
        for note in sorted(placed, key=lambda note: (min(note[1:]), -max(note[1:]))):
            low, high = sorted(note[1:])
            while around and around[-1][0] <= high:
                around.pop()
            level = self._within.setdefault(around[-1][1], _Level()) if around else self._top
            level.highs.append(high)
            level.rows.append((low, note))
            around.append((high, note[0]))

    def between(self, low: float, high: float, first: int) -> list[Placed]:
        """The notes from index `first` on of which any part lies from `low` to `high`, in order of time."""
        found, levels = [], [self._top]
        for level in levels:
            rows = level.rows
            for place in range(bisect_left(level.highs, low), len(rows)):
                note_low, note = rows[place]
                if note_low > high:
                    break
                if note[0] >= first:
                    found.append(note)
                if note[0] in self._within:
                    levels.append(self._within[note[0]])
        found.sort()
        return found


class PlacedBars:
    """A chart's bar lines by position."""

    def __init__(self, grid: Grid, scroll: Scroll, end_ms: float) -> None:
        beats = islice(grid.lines(-_BARS_MARGIN_MS, end_ms + _BARS_MARGIN_MS), _MAX_BEATS)
        self._positions = sorted(scroll.position(beat.time_ms) for beat in beats if beat.on_bar)

    def between(self, low: float, high: float, gap: float) -> Iterator[float]:
        """The positions from `low` to `high`, without those that lie within `gap` of the one before."""
        positions = self._positions
        index = bisect_left(positions, low)
        while index < len(positions) and positions[index] <= high:
            yield positions[index]
            index = bisect_left(positions, positions[index] + gap, index + 1)


class NearBars:
    """The bar lines of a chart with no scroll effects. They are worked out a little ahead, and kept."""

    def __init__(self) -> None:
        self._grid: Grid | None = None
        self._start_ms = self._end_ms = 0.0
        self._times_ms: list[float] = []

    def between(self, grid: Grid, start_ms: float, end_ms: float) -> list[float]:
        if grid is not self._grid or start_ms < self._start_ms or end_ms > self._end_ms:
            self._grid, self._start_ms, self._end_ms = grid, start_ms, end_ms + _BARS_AHEAD_MS
            self._times_ms = grid.bars(self._start_ms, self._end_ms)
        return self._times_ms[bisect_left(self._times_ms, start_ms) : bisect_left(self._times_ms, end_ms)]
