"""A beat grid laid on StepMania's rows, of which a beat has 48."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from take0.chart import Grid, Tempo
from take0.formats.stepmania.timing import ROWS_PER_BEAT, Timing

MAX_MOVE_MS = 8.0  # a note further than this from every row bends the tempo instead of moving
_ROUNDING_MS = 0.501  # a note's time is a whole ms, and its beat's isn't
_SAME_MS = 0.002
_SLOWEST_OPENING_BPM = 1.0


class RowMap:
    """Rows with their times, joined by straight lines. A row with two times is a pause.

    StepMania counts beats without a break, while our tempos can start anywhere. So where one cuts a beat
    short, the rows after the last note are squeezed or stretched, and the new beat starts on a whole one.
    """

    def __init__(self, grid: Grid, notes_ms: Sequence[int]) -> None:
        """`notes_ms` has the time of every head and tail, in order."""
        tempos = _from_a_bar_line(grid, notes_ms[0])
        self._rows, self._times_ms = [0], [tempos[0].time_ms]
        self._hits_ms: dict[int, float] = {}  # by paused row, the moment at which its notes are hit
        self._bars: list[tuple[int, int]] = []  # a beat that starts a bar, and the bar's beats
        self._last_bpm = next(tempo.bpm for tempo in reversed(tempos) if not Timing.is_stop(tempo))
        row = 0.0
        last_ms = max(notes_ms[-1], tempos[-1].time_ms) + 60_000 / self._last_bpm
        for tempo, end_ms in zip(tempos, [*(each.time_ms for each in tempos[1:]), last_ms], strict=True):
            first = bisect_left(notes_ms, tempo.time_ms - _ROUNDING_MS)
            row = self._lay(
                tempo, end_ms, row, notes_ms[first : bisect_right(notes_ms, end_ms + _ROUNDING_MS)]
            )
        self._reach(self._rows[-1] + ROWS_PER_BEAT, self._times_ms[-1] + 60_000 / self._last_bpm)

    @property
    def start_ms(self) -> float:
        return self._times_ms[0]

    def row_at(self, time_ms: float) -> int:
        return round(_along(self._times_ms, self._rows, time_ms))

    def time_ms(self, row: int) -> float:
        return self._hits_ms[row] if row in self._hits_ms else _along(self._rows, self._times_ms, row)

    def bpms(self) -> Iterator[tuple[int, float]]:
        """Each row where the BPM changes, with the roundest BPM that keeps time."""
        bpm, late_ms = math.inf, 0.0
        for (row, time_ms), (next_row, next_ms) in pairwise(zip(self._rows, self._times_ms, strict=True)):
            if next_row > row:
                at_one_bpm_ms = (next_row - row) * 60_000 / ROWS_PER_BEAT
                wanted_ms = max(_SAME_MS, next_ms - time_ms - late_ms)
                if bpm == math.inf or abs(at_one_bpm_ms / bpm - wanted_ms) > _SAME_MS:
                    exact = at_one_bpm_ms / wanted_ms
                    rounded = filter(None, (round(exact, digits) for digits in (0, 3, 6, 9)))
                    near = (each for each in rounded if abs(at_one_bpm_ms / each - wanted_ms) <= _SAME_MS)
                    bpm = next(near, exact)
                    yield row, bpm
                late_ms += at_one_bpm_ms / bpm - (next_ms - time_ms)

    def pauses(self) -> Iterator[tuple[int, float, float]]:
        """Each paused row, with the ms before its notes (a delay) and after them (a stop)."""
        for row, hit_ms in self._hits_ms.items():
            first, last = bisect_left(self._rows, row), bisect_right(self._rows, row) - 1
            yield row, hit_ms - self._times_ms[first], self._times_ms[last] - hit_ms

    def meters(self) -> dict[int, int]:
        """The beats in a bar, from each beat where that changes. A bar that is cut short has its own."""
        meters, start, length = {0: 4}, 0, 4
        for beat, beats_per_bar in self._bars:
            left_over = (beat - start) % length
            if beat >= start and (left_over or beats_per_bar != length):
                meters[beat - left_over] = left_over
                meters[beat] = length = beats_per_bar
                start = beat
        return meters

    def _lay(self, tempo: Tempo, end_ms: float, due_row: float, notes_ms: Sequence[int]) -> float:
        """Add a tempo that starts near `due_row`, and return the row at which it would end."""
        own_row = round(tempo.beat * ROWS_PER_BEAT)
        earliest = self._rows[-1] + (tempo.time_ms > self._times_ms[-1] + _SAME_MS)
        bar_beat = max(
            round((due_row - own_row) / ROWS_PER_BEAT), math.ceil((earliest - own_row) / ROWS_PER_BEAT)
        )
        start_row = bar_beat * ROWS_PER_BEAT + own_row
        self._reach(start_row, tempo.time_ms)
        if Timing.is_stop(tempo) and len(notes_ms) <= 1 and self._rows[-1] not in self._hits_ms:
            self._pause(tempo.time_ms, end_ms, notes_ms[0] if notes_ms else tempo.time_ms)
            return self._rows[-1]

        def row_at(time_ms: float) -> float:
            return (bar_beat + tempo.beat_at(time_ms)) * ROWS_PER_BEAT

        def time_of(row: int) -> float:
            return tempo.time_ms + (row / ROWS_PER_BEAT - bar_beat - tempo.beat) * tempo.beat_ms

        def keep(row: int) -> None:
            if row > self._rows[-1] and time_of(row) < end_ms - _ROUNDING_MS:
                self._reach(row, time_of(row))

        inside_ms = [time_ms for time_ms in notes_ms if time_ms < end_ms - _ROUNDING_MS]
        if any(abs(time_of(round(row_at(time_ms))) - time_ms) > MAX_MOVE_MS for time_ms in inside_ms):
            for time_ms in inside_ms:
                row = round(row_at(time_ms))
                self._reach(row, time_of(row) if abs(time_of(row) - time_ms) <= _ROUNDING_MS else time_ms)
        else:
            if inside_ms and time_of(first_row := round(row_at(inside_ms[0]))) < -_ROUNDING_MS:
                self._reach(first_row, inside_ms[0])  # or the note would come before the song
            if abs(time_of(self._rows[-1]) - self._times_ms[-1]) > _SAME_MS:
                keep(max(start_row, self._rows[-1]) + 1)
            for time_ms in inside_ms[-2:]:
                keep(math.floor(row_at(time_ms)))
                keep(round(row_at(time_ms)))
        keep(math.floor(row_at(end_ms) / ROWS_PER_BEAT - 0.5) * ROWS_PER_BEAT)
        next_bar = bar_beat + math.ceil(tempo.beat / tempo.beats_per_bar - 0.01) * tempo.beats_per_bar
        if next_bar * ROWS_PER_BEAT < row_at(end_ms) - 1:
            self._bars.append((next_bar, tempo.beats_per_bar))
        return row_at(end_ms)

    def _reach(self, row: int, time_ms: float) -> None:
        if time_ms > self._times_ms[-1] + _SAME_MS:
            self._rows.append(max(row, self._rows[-1] + 1))
            self._times_ms.append(time_ms)

    def _pause(self, start_ms: float, end_ms: float, note_ms: float) -> None:
        edges_ms = (edge_ms for edge_ms in (start_ms, end_ms) if abs(edge_ms - note_ms) <= _ROUNDING_MS)
        self._hits_ms[self._rows[-1]] = next(edges_ms, note_ms)
        self._rows.append(self._rows[-1])
        self._times_ms.append(end_ms)


def _from_a_bar_line(grid: Grid, first_note_ms: int) -> list[Tempo]:
    """The tempos, with the first reaching back to a bar line that no note comes before."""
    first, *later = grid.tempos
    if first.bpm < _SLOWEST_OPENING_BPM:
        return [Tempo(min(first.time_ms, first_note_ms) - 2000, 120), first, *later]
    beat = min(first.beat, first.beat_at(first_note_ms + _ROUNDING_MS))
    bar_beat = beat // first.beats_per_bar * first.beats_per_bar
    return [first._replace(time_ms=first.time_ms + (bar_beat - first.beat) * first.beat_ms, beat=0), *later]


def _along(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    """The height at `x` of a line through sorted points, which goes straight on past the last."""
    index = min(len(xs) - 1, bisect_right(xs, x))
    if index == 0:
        return ys[0]
    return ys[index - 1] + (x - xs[index - 1]) / (xs[index] - xs[index - 1]) * (ys[index] - ys[index - 1])
