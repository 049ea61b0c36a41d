"""Another game's chart as its file states it, and its repair into one of ours."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from take0.chart import Chart, ChartInfo, Grid, Note, Tempo
from take0.chart.grid import round_ms
from take0.chart.model import KEY_MODES, MAX_HOURS, MAX_NOTES, MAX_TIME_MS, untangled
from take0.chart.scroll import Scroll
from take0.chart.sounds import BACKGROUND, Clip, Cue, Keysounds
from take0.files.errors import Take0Error

EXPORT_MARK = "Exported by Take 0"  # near the start of the .sm and .qua files that we write
_SANE_BPM = (0.001, 100_000)  # beyond these a tempo is a scroll effect
_MAX_NUMBER_CHARS = 1000
_RELEASE_MS = 60  # time to let go of a hold and press again

RawNote = tuple[float, int, float | None]  # head, lane, and the tail of a hold


class Sample(NamedTuple):
    """A sound file that a chart starts at a set time, by itself or for the note in `lane`."""

    name: str
    start_ms: float
    lane: int = BACKGROUND
    volume: float = 100


@dataclass
class NamedFiles:
    """The files that a chart names besides its song."""

    pictures: list[str] = field(default_factory=list)  # the best first
    banner: str = ""
    ornaments: list[str] = field(default_factory=list)  # pictures that are no cover, such as a charter's logo
    samples: list[Sample] = field(default_factory=list)


@dataclass
class ForeignChart:
    """A chart as its file states it.

    `changes` counts repairs by a phrase, such as "mines dropped". `warnings` tell of damage to the file.
    """

    keys: int
    info: ChartInfo
    notes: list[RawNote] = field(default_factory=list)
    tempos: list[Tempo] = field(default_factory=list)
    changes: Counter[str] = field(default_factory=Counter)
    files: NamedFiles = field(default_factory=NamedFiles)
    warnings: list[str] = field(default_factory=list)
    sounds: Keysounds = field(default_factory=Keysounds)
    scroll: Scroll = field(default_factory=Scroll)
    has_scratch: bool = False
    timed_for_osu: bool = False  # a chart in another format that kept an osu! map's times


class Unplayable(Take0Error):
    """The chart isn't damaged, but it is for another game mode or number of keys."""


class Skipped(NamedTuple):
    """A chart that can't be played, among others in its file."""

    name: str
    reason: str


def number(text: str, default: float = math.nan) -> float:
    """Read a finite number, or give `default`."""
    try:
        value = float(text) if len(text) < _MAX_NUMBER_CHARS else default
    except ValueError:
        return default
    return value if math.isfinite(value) else default


def require_playable(keys: int) -> None:
    if keys not in KEY_MODES:
        raise Unplayable(f"it has {keys:.10g} keys, and Take 0 plays 4 to 8")


def keysounds_of(samples: list[Sample]) -> Keysounds:
    clips: dict[Clip, int] = {}
    cues = [
        Cue(start_ms, lane, clips.setdefault(Clip(name), len(clips)), round(max(0, min(100, volume))))
        for name, start_ms, lane, volume in samples
        if name and abs(start_ms) < MAX_TIME_MS
    ]
    return Keysounds(tuple(clips), tuple(sorted(cues)))


def repaired(foreign: ForeignChart, shift_ms: float = 0.0) -> tuple[Chart, Counter[str]]:
    """The chart with all its times moved by `shift_ms`, and all that was left out or repaired."""
    if len(foreign.notes) > MAX_NOTES:
        raise Take0Error(f"it has more than the limit of {MAX_NOTES:,} notes")
    changes, notes = foreign.changes.copy(), []
    for head, lane, tail in foreign.notes:
        if not -0.5 <= head + shift_ms < MAX_TIME_MS or (tail or 0) + shift_ms >= MAX_TIME_MS:
            where = "before 0" if head + shift_ms < 0 else f"past {MAX_HOURS} hours"
            changes[f"notes {where} dropped"] += 1
            continue
        head_ms = end_ms = round_ms(head + shift_ms)
        if tail is not None:
            end_ms = round_ms(max(head, tail) + shift_ms)
            if end_ms == head_ms:
                changes["zero-length holds made taps"] += 1
        notes.append(Note(head_ms, lane, end_ms))
    if not notes and (early := [head for head, _, _ in foreign.notes if head + shift_ms < 0]):
        last_ms = max(early)
        lanes = {lane for head, lane, _ in foreign.notes if head == last_ms}  # else no chart would be left
        notes = [Note(0, lane, 0) for lane in lanes]
        changes.update({"notes before 0 dropped": -len(notes), "notes before 0 moved to 0": len(notes)})
    if not notes:
        raise Take0Error("; ".join(["it has no notes", *foreign.warnings]))
    info = foreign.info
    if info.preview_ms is not None:
        info = replace(info, preview_ms=max(0, min(MAX_TIME_MS, round_ms(info.preview_ms + shift_ms))))
    chart = Chart(
        foreign.keys,
        _without_overlaps(notes, changes),
        _grid(foreign.tempos, shift_ms),
        info,
        sounds=foreign.sounds.shifted(shift_ms),
        scroll=foreign.scroll.shifted(shift_ms),
        has_scratch=foreign.has_scratch,
    )
    return chart, +changes  # the plus drops counts of 0


def _without_overlaps(notes: list[Note], changes: Counter[str]) -> tuple[Note, ...]:
    def cut_ms(hold: Note, following: Note) -> int:
        changes["overlapping holds shortened"] += 1
        return max((hold.time_ms + following.time_ms) // 2, following.time_ms - _RELEASE_MS)

    kept = untangled(notes, cut_ms)
    changes["doubled notes merged"] += len(notes) - len(kept)
    return tuple(kept)


def _grid(tempos: list[Tempo], shift_ms: float) -> Grid:
    by_time = {
        round(tempo.time_ms + shift_ms, 4): tempo
        for tempo in tempos
        if _SANE_BPM[0] <= tempo.bpm <= _SANE_BPM[1] and abs(tempo.time_ms) < 10 * MAX_TIME_MS
    }
    kept = [
        Tempo(time_ms, round(tempo.bpm, 6), max(1, min(64, tempo.beats_per_bar)), round(tempo.beat, 6))
        for time_ms, tempo in sorted(by_time.items())
    ]
    return Grid(tuple(kept)) if kept else Grid.steady(120)
