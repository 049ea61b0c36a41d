"""bmson files: BMS as JSON, in which notes play slices of long sounds."""

import re
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Annotated

import msgspec
from msgspec import Struct, field

from take0.chart.model import MAX_TIME_MS
from take0.chart.sounds import Clip
from take0.files.errors import Take0Error
from take0.files.text import clean_line
from take0.formats.bms.naming import info_of
from take0.formats.bms.score import MAX_OBJECTS, BeatCue, BeatNote, Score, turntable_keys
from take0.formats.bms.timing import Events, Timing
from take0.formats.foreign import ForeignChart, Skipped, require_playable

_Number = Annotated[float, msgspec.Meta(ge=-1e15, le=1e15)]
_Pulses = Annotated[float, msgspec.Meta(ge=0, le=1e15)]
_DEFAULT_RESOLUTION = 240  # pulses in a beat


class _Note(Struct):
    y: _Pulses = 0
    key: int | None = field(default=None, name="x")
    length: _Number | None = field(default=None, name="l")
    continues: bool | None = field(default=None, name="c")
    up: bool | None = None  # it is only the sound of a hold's release


class _Channel(Struct):
    name: str | None = None
    notes: list[_Note] | None = None


class _Event(Struct):
    y: _Pulses = 0
    bpm: _Number = 0
    duration: _Number = 0
    rate: _Number = 1
    v: _Number = 0  # the tempo or duration before version 1.0


class _Info(Struct):
    title: str | None = None
    subtitle: str | None = None
    artist: str | None = None
    subartists: list[str] | None = None
    genre: str | None = None
    mode_hint: str | None = None
    chart_name: str | None = None
    level: _Number | None = None
    init_bpm: _Number = 0
    old_bpm: _Number = field(default=0, name="initBPM")
    resolution: int | None = None
    eyecatch_image: str | None = None
    title_image: str | None = None
    back_image: str | None = None
    banner_image: str | None = None
    preview_music: str | None = None


class _Document(Struct):
    info: _Info
    lines: list[_Event] | None = None
    bpm_events: list[_Event] | None = None
    stop_events: list[_Event] | None = None
    scroll_events: list[_Event] | None = None
    sound_channels: list[_Channel] | None = None
    mine_channels: list[_Channel] | None = None
    old_bpms: list[_Event] | None = field(default=None, name="bpmNotes")
    old_stops: list[_Event] | None = field(default=None, name="stopNotes")
    old_channels: list[_Channel] | None = field(default=None, name="soundChannel")


def read(text: str) -> list[ForeignChart | Skipped]:
    if text.count("{") > MAX_OBJECTS:
        raise Take0Error(f"it has more than the limit of {MAX_OBJECTS:,} objects")
    try:
        document = msgspec.json.decode(text.rstrip("\0\x1a"), type=_Document, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Take0Error(f"this isn't a bmson chart, or it is damaged ({error})") from error
    given = document.info
    resolution = min(10**15, abs(given.resolution or _DEFAULT_RESOLUTION))
    score = Score(Timing(_events(document, resolution)))
    clips: dict[Clip, int] = {}
    lengths: dict[tuple[float, int], float] = {}  # notes of several channels in one place are one note
    for channel in document.sound_channels or document.old_channels or ():
        notes = sorted(channel.notes or (), key=lambda note: note.y)
        for note in notes:
            if note.key and not note.up:
                lengths[note.y, note.key] = max(note.length or 0, lengths.get((note.y, note.key), 0))
        if name := clean_line(channel.name or ""):
            score.cues += _slices(name, notes, resolution, score.timing, clips)
    score.clips = list(clips)
    score.notes = [
        BeatNote(y / resolution, key, (y + length) / resolution if length else None)
        for (y, key), length in lengths.items()
    ]
    score.changes["mines dropped"] = sum(len(channel.notes or ()) for channel in document.mine_channels or ())
    info = info_of(
        given.title or "",
        given.subtitle or "",
        given.artist or "",
        given.subartists or (),
        given.genre or "",
        given.chart_name or "",
        f"{given.level:g}" if given.level else "",
    )
    info = replace(info, preview_file=clean_line(given.preview_music or ""))
    chart = score.chart(info, *_keys(given.mode_hint or "", {key for _, key in lengths}))
    pictures = (given.eyecatch_image, given.title_image, given.back_image, given.banner_image)
    chart.files.pictures = [clean_line(name) for name in pictures if name]
    return [chart]


def _events(document: _Document, resolution: int) -> Events:
    events = Events(document.info.init_bpm or document.info.old_bpm)
    if events.first_bpm <= 0:
        raise Take0Error("it has no init_bpm above 0, so its notes have no times")
    for event in document.bpm_events or document.old_bpms or ():
        if (bpm := event.bpm or event.v) > 0:
            events.bpms[event.y / resolution] = bpm
    for event in document.stop_events or document.old_stops or ():
        beat = event.y / resolution
        events.stops[beat] = events.stops.get(beat, 0) + max(0, event.duration or event.v) / resolution
    events.scrolls = {event.y / resolution: event.rate for event in document.scroll_events or ()}
    lines = sorted({0.0, *(line.y / resolution for line in document.lines or ())})
    events.bars = {start: end - start for start, end in pairwise(lines)}
    return events


def _slices(
    name: str, notes: list[_Note], resolution: int, timing: Timing, clips: dict[Clip, int]
) -> list[BeatCue]:
    """A channel's sound is cut at each of its notes, and starts again at each that doesn't continue it."""
    places = [(y / resolution, list(group)) for y, group in groupby(notes, lambda note: note.y)]
    times_ms = [min(MAX_TIME_MS, timing.time_ms(beat)) for beat, _ in places]
    restarts = [not all(note.continues for note in group) for _, group in places]
    cues, started_ms = [], 0.0
    for index, (beat, group) in enumerate(places):
        if restarts[index] or not index:
            started_ms = times_ms[index]
        start_ms, length_ms = round(times_ms[index] - started_ms, 3), 0.0
        if index + 1 < len(places) and (start_ms or not restarts[index + 1]):  # a whole clip cuts itself
            length_ms = max(0.001, round(times_ms[index + 1] - times_ms[index], 3))
        clip = clips.setdefault(Clip(name, start_ms, length_ms), len(clips))
        keys = {note.key for note in group if note.key and not note.up}
        cues += [BeatCue(beat, key, clip) for key in keys or {0}]
    return cues


def _keys(mode_hint: str, used: set[int]) -> tuple[list[int], bool]:
    if plain := re.match(r"(?:generic|popn|keyboard)-([0-9]{1,3})k", mode_hint.lower()):
        require_playable(int(plain[1]))
        return list(range(1, int(plain[1]) + 1)), False
    at_least = 5 if mode_hint.lower() in ("beat-5k", "beat-10k", "") else 7
    return turntable_keys({key for key in used if key > 0}, at_least)
