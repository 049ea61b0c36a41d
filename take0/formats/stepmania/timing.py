"""StepMania's beats as times, through tempo changes, stops, delays and warps."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from take0.chart import Tempo
from take0.files.errors import Take0Error
from take0.formats.foreign import number

ROWS_PER_BEAT = 48
_WARP_BPM = 9_999_999  # in an .sm, faster than this no time passes
_STOP_BPM = 0.001  # a stop in our grid
_WARP_LENGTHS_FROM = 0.7  # older .ssc files give a warp's end instead


class _Stretch(NamedTuple):
    """From one timing event to the next. Rows before `live_row` are warped over."""

    hit_ms: float  # of a note on its first row: after a delay, before a stop
    pauses: bool
    live_row: float
    live_ms: float
    row_ms: float


class Timing:
    """The time of each row. A negative BPM or stop, in an .sm only, warps until the lost time is made up."""

    def __init__(self, tags: Mapping[str, str], is_ssc: bool, version: float) -> None:
        bpms = {max(0, row): bpm for row, bpm in _pairs(tags, "BPMS") if bpm > 0 or (bpm and not is_ssc)}
        if not bpms:
            raise Take0Error("it has no BPM")
        stops = {row: seconds for row, seconds in _pairs(tags, "STOPS") if seconds > 0 or not is_ssc}
        delays = {row: seconds for row, seconds in _pairs(tags, "DELAYS") if seconds > 0 and row >= 0}
        warps = _spans(tags, "WARPS", ends=version < _WARP_LENGTHS_FROM)
        self._fakes = _spans(tags, "FAKES")
        self._rows = sorted({0, *bpms, *delays, *(row for row in (*stops, *warps) if row >= 0)})
        self._stretches: list[_Stretch] = []
        self.tempos: list[Tempo] = []
        time_ms = 1000 * (sum(s for row, s in stops.items() if row < 0) - number(tags.get("OFFSET", ""), 0))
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

    def time_ms(self, row: float) -> float:
        index = bisect_right(self._rows, row) - 1
        stretch = self._stretches[index]
        if row == self._rows[index]:
            return stretch.hit_ms
        return stretch.live_ms + max(0.0, row - stretch.live_row) * stretch.row_ms

    def is_warped(self, row: float) -> bool:
        index = bisect_right(self._rows, row) - 1
        stretch = self._stretches[index]
        return row < stretch.live_row - 0.5 and not (row == self._rows[index] and stretch.pauses)

    def is_fake(self, row: float) -> bool:
        return _inside(self._fakes, row)

    def _note_tempo(self, row: int, arrival_ms: float, stretch: _Stretch, next_row: float) -> None:
        if stretch.pauses:  # just past its beat, so that its line isn't drawn twice
            self.tempos.append(Tempo(arrival_ms, _STOP_BPM, 4, row / ROWS_PER_BEAT % 4 + 0.001))
        if stretch.live_row < next_row:
            bpm = 60000 / stretch.row_ms / ROWS_PER_BEAT
            self.tempos.append(Tempo(stretch.live_ms, bpm, 4, stretch.live_row / ROWS_PER_BEAT % 4))


def _pairs(tags: Mapping[str, str], name: str) -> list[tuple[int, float]]:
    parts = (item.split("=") for item in tags.get(name, "").split(","))
    numbers = ((number(part[0]), number(part[1])) for part in parts if len(part) == 2)
    pairs = [
        (round(beat * ROWS_PER_BEAT), value)
        for beat, value in numbers
        if abs(beat) < 1e9 and abs(value) < 1e30
    ]
    return sorted(pairs, key=lambda pair: pair[0])


def _spans(tags: Mapping[str, str], name: str, ends: bool = False) -> list[int]:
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
