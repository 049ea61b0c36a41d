"""StepMania's beats as times, through tempo changes, stops, delays and warps."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from take0.chart import Tempo
from take0.files.errors import Take0Error
from take0.formats.stepmania.tags import Tags, leading_number

ROWS_PER_BEAT = 48
_WARP_BPM = 9_999_999  # in an .sm, faster than this no time passes
_STOP_BPM = 0.001  # a stop in our grid
_WARP_LENGTHS_FROM = 0.7  # older .ssc files give a warp's end instead
_MAX_BEATS_PER_BAR = 64


class _Stretch(NamedTuple):
    """From one timing event to the next. Rows before `live_row` are warped over."""

    hit_ms: float  # of a note on its first row: after a delay, before a stop
    pauses: bool
    live_row: float
    live_ms: float
    row_ms: float


class Timing:
    """The time of each row. A negative BPM or stop, in an .sm only, warps until the lost time is made up."""

    def __init__(self, tags: Tags, is_ssc: bool, version: float) -> None:
        bpms = {max(0, row): bpm for row, bpm in _pairs(tags, "BPMS") if bpm > 0 or (bpm and not is_ssc)}
        if not bpms:
            raise Take0Error("it has no BPM")
        stops = {row: seconds for row, seconds in _pairs(tags, "STOPS") if seconds > 0 or not is_ssc}
        delays = {row: seconds for row, seconds in _pairs(tags, "DELAYS") if seconds > 0 and row >= 0}
        warps = _spans(tags, "WARPS", ends=version < _WARP_LENGTHS_FROM)
        self._fakes = _spans(tags, "FAKES")
        self._meters = _meters(tags)
        self._meter_rows = sorted(self._meters)
        self._rows = sorted({*self._meters, *bpms, *delays, *(row for row in (*stops, *warps) if row >= 0)})
        self._stretches: list[_Stretch] = []
        self.tempos: list[Tempo] = []
        time_ms = 1000 * (
            sum(s for row, s in stops.items() if row < 0) - leading_number(tags.get("OFFSET", ""), 0)
        )
        bpm, owed_ms = bpms[min(bpms)], 0.0
        for row, next_row in zip(self._rows, [*self._rows[1:], math.inf], strict=True):
            bpm = bpms.get(row, bpm)
            hit_ms = time_ms + 1000 * delays.get(row, 0)
            owed_ms -= 1000 * stops.get(row, 0)
            live_ms, owed_ms = hit_ms + max(0.0, -owed_ms), max(0.0, owed_ms)
            warped = _inside(warps, row) or (bpm > _WARP_BPM and not is_ssc)
            row_ms = 0.0 if warped else 60000 / bpm / ROWS_PER_BEAT
            live_row = row + owed_ms / row_ms if row_ms > 0 else math.inf
            self._stretches.append(_Stretch(hit_ms, live_ms > time_ms + 1e-6, live_row, live_ms, row_ms))
            self._note_tempo(row, time_ms, self._stretches[-1], next_row)
            owed_ms -= (next_row - row) * row_ms if row_ms else 0
            time_ms, owed_ms = live_ms + max(0.0, -owed_ms), max(0.0, owed_ms)
        starts = zip(self._rows, self._stretches, strict=True)
        self.drops_notes = bool(self._fakes) or any(stretch.live_row > row for row, stretch in starts)

    def time_ms(self, row: float) -> float:
        index = bisect_right(self._rows, row) - 1
        stretch = self._stretches[index]
        if row > stretch.live_row:
            return stretch.live_ms + (row - stretch.live_row) * stretch.row_ms
        return stretch.hit_ms if row == self._rows[index] else stretch.live_ms

    def is_warped(self, row: float) -> bool:
        index = bisect_right(self._rows, row) - 1
        stretch = self._stretches[index]
        return row < stretch.live_row - 0.5 and not (row == self._rows[index] and stretch.pauses)

    def is_fake(self, row: float) -> bool:
        return _inside(self._fakes, row)

    @staticmethod
    def is_stop(tempo: Tempo) -> bool:
        return tempo.bpm == _STOP_BPM

    def warps(self) -> Iterator[tuple[float, float, float]]:
        """The time, first row and end row of each run of rows that takes no time."""
        for row, next_row, stretch in zip(self._rows, self._rows[1:], self._stretches, strict=False):
            if stretch.live_row > row:
                yield stretch.live_ms, row, min(stretch.live_row, next_row)
        if self._rows[-1] < (last := self._stretches[-1]).live_row < math.inf:
            yield last.live_ms, self._rows[-1], last.live_row

    def _note_tempo(self, row: int, arrival_ms: float, stretch: _Stretch, next_row: float) -> None:
        meter_row = self._meter_rows[bisect_right(self._meter_rows, row) - 1]
        meter = self._meters[meter_row]

        def beat_in_bar(at_row: float) -> float:
            return (at_row - meter_row) / ROWS_PER_BEAT % meter

        if stretch.pauses:  # just past its beat, so that its line isn't drawn twice
            self.tempos.append(Tempo(arrival_ms, _STOP_BPM, meter, beat_in_bar(row) + 0.001))
        if stretch.live_row < next_row:
            bpm = 60000 / stretch.row_ms / ROWS_PER_BEAT
            self.tempos.append(Tempo(stretch.live_ms, bpm, meter, beat_in_bar(stretch.live_row)))


def events(tags: Tags, name: str, values: int) -> list[tuple[int, list[float]]]:
    """The row and numbers of each `beat=value` item that has so many values, in order of row."""
    events = []
    for item in tags.get(name, "").split(","):
        place, *rest = item.split("=", values + 1)
        if len(rest) == values:
            row, numbers = _row(place), [leading_number(text) for text in rest]
            if abs(row) < 1e9 * ROWS_PER_BEAT and all(abs(value) < 1e30 for value in numbers):
                events.append((round(row), numbers))
    return sorted(events, key=lambda event: event[0])


def _row(place: str) -> float:
    """The row that is meant by a beat, or by a row number with an `r` after it."""
    place = place.strip()
    return leading_number(place) if place.endswith(("r", "R")) else leading_number(place) * ROWS_PER_BEAT


def _pairs(tags: Tags, name: str) -> list[tuple[int, float]]:
    return [(row, value) for row, (value,) in events(tags, name, 1)]


def _meters(tags: Tags) -> dict[int, int]:
    """The beats in a bar from each row where a time signature starts one. It is 4/4 until the first.

    A beat is always a quarter note, so 6/8 has three. Our bars hold whole beats, so 7/8 gets a line
    at every second bar.
    """
    meters, previous = {0: 4}, (4, 4)
    for row, numbers in events(tags, "TIMESIGNATURES", 2):
        notes, note_value = signature = int(numbers[0]), int(numbers[1])
        if row >= 0 and notes >= 1 and note_value >= 1 and signature != previous:
            meters[row] = min(_MAX_BEATS_PER_BAR, Fraction(4 * notes, note_value).numerator)
            previous = signature
    return meters


def _spans(tags: Tags, name: str, ends: bool = False) -> list[int]:
    """The first and past-the-last rows of each span in turn, with overlapping ones merged."""
    edges: list[int] = []
    for row, beats in _pairs(tags, name):
        rows = round(beats * ROWS_PER_BEAT)
        end = rows if ends and rows > row else row + rows
        if edges and row <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        elif end > row:
            edges += [row, end]
    return edges


def _inside(edges: list[int], row: float) -> bool:
    return bisect_right(edges, row) % 2 == 1
