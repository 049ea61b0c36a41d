"""Edits of notes. Each says which notes go and which come, and always leaves a valid chart."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from take0.chart.grid import Grid, round_ms
from take0.chart.model import MAX_TIME_MS, Chart, Note, untangled
from take0.chart.sounds import BACKGROUND
from take0.editing.beats import division_at

_TIME_MS, _END_MS = attrgetter("time_ms"), attrgetter("end_ms")
_GOLDEN_RATIO = 0.618  # its multiples spread evenly from 0 to 1


class Edit(NamedTuple):
    removed: frozenset[Note] = frozenset()
    added: frozenset[Note] = frozenset()


def touching(lane: Sequence[Note], from_ms: float, to_ms: float) -> Sequence[Note]:
    """The notes of one lane with any part from `from_ms` to `to_ms`."""
    return lane[bisect_left(lane, from_ms, key=_END_MS) : bisect_right(lane, to_ms, key=_TIME_MS)]


def _overlapped(chart: Chart, note: Note) -> Sequence[Note]:
    return touching(chart.lanes[note.lane], note.time_ms, note.end_ms)


def starting(chart: Chart, from_ms: float, to_ms: float) -> Sequence[Note]:
    notes = chart.notes
    return notes[bisect_left(notes, from_ms, key=_TIME_MS) : bisect_right(notes, to_ms, key=_TIME_MS)]


def fits(notes: Iterable[Note], keys: int) -> bool:
    return all(0 <= lane < keys and 0 <= time_ms <= end_ms <= MAX_TIME_MS for time_ms, lane, end_ms in notes)


def untangled_on(grid: Grid, notes: Iterable[Note]) -> list[Note]:
    """Sort notes so that none overlap. A hold that runs into a note ends a slot before it, so on the grid."""

    def cut_ms(hold: Note, following: Note) -> int:
        divisions = (division_at(grid, note.time_ms) for note in (hold, following))
        per_beat = max(division if division and division <= 8 else 1 for division in divisions)
        return max(hold.time_ms, round_ms(grid.step(following.time_ms, per_beat, -1)))

    return untangled(notes, cut_ms)


def place(chart: Chart, notes: Iterable[Note], instead_of: Iterable[Note] = ()) -> Edit:
    """Put `notes` in place of whatever they overlap. If any would leave the chart, nothing happens."""
    added = untangled_on(chart.grid, notes)
    if not fits(added, chart.keys):
        return Edit()
    return Edit(frozenset((*instead_of, *_covered(chart, added))), frozenset(added))


def _covered(chart: Chart, notes: Sequence[Note]) -> list[Note]:
    """The chart's notes that sorted `notes` overlap. The two are walked side by side, lane by lane."""
    if not notes:
        return []
    covered, to_ms = [], max(map(_END_MS, notes))
    ahead = [iter(touching(lane, notes[0].time_ms, to_ms)) for lane in chart.lanes]
    nearest = [next(lane, None) for lane in ahead]
    for time_ms, lane, end_ms in notes:
        other = nearest[lane]
        while other and other[0] <= end_ms:
            if other[2] >= time_ms:
                covered.append(other)
            other = nearest[lane] = next(ahead[lane], None)
    return covered


def place_in_gaps(chart: Chart, notes: Iterable[Note], instead_of: Collection[Note] = ()) -> Edit:
    """Put in `notes`, but leave out those that overlap a note that stays."""
    removed = frozenset(instead_of)
    free = (note for note in notes if removed.issuperset(_overlapped(chart, note)))
    return Edit(removed, frozenset(free))


def shifted(notes: Iterable[Note], by_ms: int) -> list[Note]:
    return [Note(time_ms + by_ms, lane, end_ms + by_ms) for time_ms, lane, end_ms in notes]


def resized(notes: Iterable[Note], direction: int, grid: Grid, per_beat: int) -> list[Note]:
    """Each tail one slot later or earlier. A hold with no length left is a tap."""
    return [
        note._replace(end_ms=max(note.time_ms, round_ms(grid.step(note.end_ms, per_beat, direction))))
        for note in notes
    ]


def mirrored(notes: Iterable[Note], keys: int) -> list[Note]:
    return [Note(time_ms, keys - 1 - lane, end_ms) for time_ms, lane, end_ms in notes]


def snapped(notes: Iterable[Note], grid: Grid, per_beat: int) -> list[Note]:
    def snap(time_ms: int) -> int:
        return max(0, round_ms(grid.snap(time_ms, per_beat)))

    return [Note(snap(note.time_ms), note.lane, snap(note.end_ms)) for note in notes]


def with_keys(chart: Chart, keys: int) -> Edit:
    """Each note goes to the nearest free lane of the new mode. It is lost only if all are taken."""
    ends_ms, notes = [-1] * keys, []
    for count, note in enumerate(chart.notes):
        # A lane that stands for several new ones deals its notes among them.
        across_lane = 0.5 if keys < chart.keys else count * _GOLDEN_RATIO % 1
        aim = (note.lane + across_lane) * keys / chart.keys - 0.5
        if free := [(abs(lane - aim), lane) for lane in range(keys) if ends_ms[lane] < note.time_ms]:
            lane = min(free)[1]
            ends_ms[lane] = note.end_ms
            notes.append(note._replace(lane=lane))
    return Edit(frozenset(chart.notes), frozenset(notes))


def with_sounds_rejoined(chart: Chart) -> Chart:
    """The chart with each keysound whose note has left its lane given to a silent note at the same time.

    That is for notes that were made anew, as by a take or another key mode. With no note there, it plays by itself.
    """
    if not chart.sounds:
        return chart
    heads = {(note.time_ms, note.lane) for note in chart.notes}
    cued = {(round_ms(cue.time_ms), cue.lane) for cue in chart.sounds.cues if cue.lane != BACKGROUND}
    silent_lanes: dict[int, list[int]] = {}
    for time_ms, lane in sorted(heads - cued):
        silent_lanes.setdefault(time_ms, []).append(lane)
    new_lanes = {
        (time_ms, lane): free.pop(0)
        for time_ms, lane in sorted(cued - heads)
        if (free := silent_lanes.get(time_ms))
    }
    cues = (
        cue._replace(lane=new_lanes.get((round_ms(cue.time_ms), cue.lane), cue.lane))
        for cue in chart.sounds.cues
    )
    return replace(chart, sounds=replace(chart.sounds, cues=tuple(sorted(cues))))
