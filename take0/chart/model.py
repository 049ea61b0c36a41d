"""A chart: notes in lanes, at whole milliseconds from the start of the audio."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, filterfalse
from typing import Any, NamedTuple

from take0.chart.grid import Grid
from take0.chart.scroll import Scroll
from take0.chart.sounds import Keysounds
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
    """A chart's names, files and other details, which don't count toward its identity. Empty means not given."""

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
    preview_file: str = ""  # a sound for song select to play, found as a keysound is
    bookmarks_ms: tuple[int, ...] = ()  # places marked in the editor, in order
    draft: bool = False
    tags: str = ""  # words to search by, such as a genre
    pack: str = ""  # the archive or folder that it was imported from
    unknown_keys: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Chart:
    """Sorted notes on a beat grid. In each lane, a note starts after the one before it has ended.

    `modified` says that the file's notes didn't match its NOTE_HASH.
    Make one chart from another with `dataclasses.replace`, which keeps every field that you don't name.
    """

    keys: int
    notes: tuple[Note, ...]
    grid: Grid
    info: ChartInfo = field(default_factory=ChartInfo)
    modified: bool = False
    sounds: Keysounds = field(default_factory=Keysounds)
    scroll: Scroll = field(default_factory=Scroll)
    has_scratch: bool = False  # the first lane is a turntable, as in BMS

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
        """How many judgments a run has: one for each tap, head and tail."""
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
        return hash_of_notes(self.keys, chain.from_iterable(self.notes))

    def spliced(
        self, removed: Collection[Note], added: Collection[Note], rest: "Chart | None" = None
    ) -> "Chart":
        """The chart with some notes changed. Only their neighbours are checked, so it is quick on a long chart.

        `rest` is a chart of as many lanes, from which all but the notes is taken.
        """
        lanes, removed, added = list(self.lanes), in_order(removed), in_order(added)
        going_in, coming_in = _by_lane(removed), _by_lane(added)
        neighbours = [notes[0] for lane, notes in coming_in.items() if not 0 <= lane < self.keys]
        for number in range(self.keys):
            going, coming = going_in[number], coming_in[number]
            if going or coming:
                lanes[number] = _spliced(lanes[number], going, coming)
            if coming:
                first, last = bisect_left(lanes[number], coming[0]), bisect_left(lanes[number], coming[-1])
                neighbours += lanes[number][max(0, first - 1) : last + 2]
        chart = replace(rest or self, notes=tuple(in_order(neighbours)), modified=False)  # which checks them
        notes = _spliced(self.notes, removed, added)
        if len(notes) > MAX_NOTES:
            return replace(chart, notes=notes)  # which raises the error for too many notes
        vars(chart).update(notes=notes, lanes=tuple(lanes))  # past the checks, which would read every note
        return chart


def in_order(notes: Iterable[Note]) -> list[Note]:
    """The notes, sorted. Python compares plain tuples several times faster than named ones."""
    return sorted(notes, key=tuple)


def _by_lane(notes: Iterable[Note]) -> defaultdict[int, list[Note]]:
    lanes = defaultdict(list)
    for note in notes:
        lanes[note[1]].append(note)
    return lanes


def _spliced(notes: tuple[Note, ...], removed: list[Note], added: list[Note]) -> tuple[Note, ...]:
    """All three are sorted. Only the stretch that changes is read."""
    ends = [*removed[:1], *removed[-1:], *added[:1], *added[-1:]]
    if not ends:
        return notes
    first, last = bisect_left(notes, min(ends)), bisect_right(notes, max(ends))
    kept = list(filterfalse(set(removed).__contains__, notes[first:last]))
    if len(kept) != last - first - len(removed):
        raise ValueError("a note to remove isn't in the chart")
    result = list(notes)
    result[first:last] = in_order(kept + added) if kept else added
    return tuple(result)


def untangled(notes: Iterable[Note], cut_ms: Callable[[Note, Note], int]) -> list[Note]:
    """Sort notes so that none overlap. Of two that start together in a lane, the longer stays.

    A hold that runs into the next note ends at `cut_ms(hold, next_note)` instead.
    """
    kept: list[Note] = []
    last_index: dict[int, int] = {}  # by lane
    for note in in_order(notes):
        time_ms, lane = note[0], note[1]
        index = last_index.get(lane)
        if index is not None and (earlier := kept[index])[2] >= time_ms:
            if earlier.time_ms == time_ms:
                kept[index] = note
                continue
            kept[index] = earlier._replace(end_ms=cut_ms(earlier, note))
        last_index[lane] = len(kept)
        kept.append(note)
    return kept


def hash_of_notes(keys: int, numbers: Iterable[int]) -> str:
    """`numbers` are each note's time, lane and end in turn."""
    values = tuple(numbers)
    rows = "%s,%s,%s\n" * (len(values) // 3) % values
    return hashlib.sha256(f"{keys}\n{rows}".encode()).hexdigest()


def short_hash(note_hash: str) -> str:
    return note_hash[:7].upper()
