"""A chart: notes in lanes, at whole milliseconds from the start of the audio."""

import hashlib
from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from take0.chart.grid import Grid
from take0.files.errors import Take0Error

KEY_MODES = (4, 5, 6, 7, 8)
MAX_NOTES = 500_000
MAX_HOURS = 6
MAX_TIME_MS = MAX_HOURS * 3_600_000


class Note(NamedTuple):
    """A tap if `end_ms` equals `time_ms`, else a hold. Lanes count from 0."""

    time_ms: int
    lane: int
    end_ms: int

    @property
    def is_hold(self) -> bool:
        return self.end_ms > self.time_ms


@dataclass(frozen=True, kw_only=True)
class ChartInfo:
    """All that doesn't count toward a chart's identity. Empty text means not given."""

    title: str = ""
    artist: str = ""
    title_romanized: str = ""
    artist_romanized: str = ""
    author: str = ""
    difficulty_name: str = ""
    created: str = ""
    song_file: str = ""
    art_file: str = ""
    song_hash: str = ""
    preview_ms: int | None = None
    draft: bool = False
    unknown_keys: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Chart:
    """Notes are sorted, and in each lane a note starts after the one before it has ended.

    `modified` says that the file's notes didn't match its NOTE_HASH.
    Make one chart from another with `dataclasses.replace`, which keeps every field that you don't name.
    """

    keys: int
    notes: tuple[Note, ...]
    grid: Grid
    info: ChartInfo = field(default_factory=ChartInfo)
    modified: bool = False

    def __post_init__(self) -> None:
        if self.keys not in KEY_MODES:
            raise Take0Error(f"a chart has 4 to 8 lanes, not {self.keys}")
        if len(self.notes) > MAX_NOTES:
            raise Take0Error(f"the chart has more than the limit of {MAX_NOTES:,} notes")
        keys = self.keys
        lane_ends_ms = [-1] * keys
        previous = Note(-1, 0, -1)
        for note in self.notes:
            time_ms, lane, end_ms = note
            if not 0 <= lane < keys:
                raise Take0Error(f"a note is in lane {lane + 1} of {keys}")
            if not 0 <= time_ms <= end_ms <= MAX_TIME_MS:
                raise Take0Error(f"a note in lane {lane + 1} lies outside the first {MAX_HOURS} hours")
            if note < previous:
                raise Take0Error(f"the notes are out of order at {time_ms} ms")
            if time_ms <= lane_ends_ms[lane]:
                raise Take0Error(f"two notes overlap in lane {lane + 1} at {time_ms} ms")
            lane_ends_ms[lane] = end_ms
            previous = note

    @cached_property
    def lanes(self) -> tuple[tuple[Note, ...], ...]:
        lanes: list[list[Note]] = [[] for _ in range(self.keys)]
        for note in self.notes:
            lanes[note.lane].append(note)
        return tuple(map(tuple, lanes))

    @cached_property
    def hold_count(self) -> int:
        return sum(end_ms > time_ms for time_ms, _, end_ms in self.notes)

    @property
    def judgment_count(self) -> int:
        """Taps, heads and tails."""
        return len(self.notes) + self.hold_count

    @property
    def start_ms(self) -> int:
        return self.notes[0].time_ms if self.notes else 0

    @cached_property
    def end_ms(self) -> int:
        return max((lane[-1].end_ms for lane in self.lanes if lane), default=0)

    @cached_property
    def bpm(self) -> float:
        return self.grid.main_bpm(self.end_ms)

    @cached_property
    def note_hash(self) -> str:
        """The chart's identity in scores and replays. The form that is hashed can never change."""
        rows = "".join([f"{time_ms},{lane},{end_ms}\n" for time_ms, lane, end_ms in self.notes])
        return hashlib.sha256(f"{self.keys}\n{rows}".encode()).hexdigest()

    def spliced(self, removed: Collection[Note], added: Collection[Note]) -> "Chart":
        """With a few notes changed. Only their neighbours are checked, so a long chart costs little more."""
        neighbours = set(added)
        lanes = list(self.lanes)
        for number in {note.lane for note in (*removed, *added)} & set(range(self.keys)):
            ours = [note for note in added if note.lane == number]
            lane = lanes[number] = _spliced(
                lanes[number], [note for note in removed if note.lane == number], ours
            )
            for index in (bisect_left(lane, note) for note in ours):
                neighbours.update(lane[max(0, index - 1) : index + 2])
        chart = replace(self, notes=tuple(sorted(neighbours)), modified=False)  # which checks them
        notes = _spliced(self.notes, removed, added)
        if len(notes) > MAX_NOTES:
            return replace(chart, notes=notes)  # which refuses
        vars(chart).update(notes=notes, lanes=tuple(lanes))
        return chart


def _spliced(notes: tuple[Note, ...], removed: Collection[Note], added: Collection[Note]) -> tuple[Note, ...]:
    result = list(notes)
    for note in removed:
        result.pop(result.index(note, bisect_left(result, note)))
    for note in added:
        result.insert(bisect_left(result, note), note)
    return tuple(result)


def short_hash(note_hash: str) -> str:
    return note_hash[:7].upper()
