"""Reads osu!mania's .osu files."""

import math
import re
from bisect import bisect_right

from take0.chart import ChartInfo, Tempo
from take0.files.errors import Take0Error
from take0.files.text import clean_line
from take0.formats.damage import CUT_SHORT, zero_warnings
from take0.formats.foreign import ForeignChart, Skipped, Unplayable, number, require_playable
from take0.formats.osu.ending import HOLD, looks_cut, lost_its_times
from take0.formats.osu.events import named_files
from take0.formats.osu.hit_sounds import note_sample, with_volumes
from take0.formats.osu.velocity import Point, speeds_of
from take0.formats.scrolling import last_note_ms, set_scroll

AUDIO_OFFSET_MS = 20  # osu!'s note times are this much earlier than their sounds
OWN_NAME_KEY = (
    "Take0Version"  # in our exports, a difficulty name that osu! couldn't take. osu! skips the key.
)

_MODES = {0: "osu!standard", 1: "osu!taiko", 2: "osu!catch"}
_SLIDER, _SPINNER = 2, 8
_OLD_FORMAT_MS = 24
_MAX_LINES = 700_000
_Speeds = tuple[list[float], list[float]]  # times, and the beat length over the slider velocity from each


def read(text: str) -> list[ForeignChart | Skipped]:
    version = re.match(r"\s*osu\sfile\sformat\sv(\d{1,4})", text)
    sections = _sections(text)
    if not version and "HitObjects" not in sections:
        raise Take0Error("this isn't an osu! chart")
    lines = [line for name in ("General", "Metadata", "Difficulty") for line in sections.get(name, ())]
    pairs = (line.partition(":") for line in lines)
    values = {key.strip(): clean_line(value) for key, _, value in pairs}
    if not sections.keys() & {"Events", "TimingPoints", "HitObjects"}:
        raise Take0Error(f"it has no notes; {CUT_SHORT}")  # its mode and keys may be gone too
    if (mode := number(values.get("Mode", ""), 0)) != 3:
        raise Unplayable(f"it is for {_MODES.get(int(mode), 'another game mode')}, not osu!mania")
    keys = round(number(values.get("CircleSize", ""), 5))
    require_playable(keys)
    shift_ms = _OLD_FORMAT_MS if version and int(version[1]) < 5 else 0
    files = named_files(sections.get("Events", []), shift_ms)
    chart = ForeignChart(keys, _info(values, shift_ms), files=files)
    points = _points(sections.get("TimingPoints", []), shift_ms)
    speeds = _read_timing(chart, points)
    multiplier = max(0.01, number(values.get("SliderMultiplier", ""), 1.4))
    notes = sections.get("HitObjects", [])
    chart.warnings += zero_warnings(text)
    if looks_cut(text, notes):
        chart.warnings.append(CUT_SHORT)
        if notes and lost_its_times(notes[-1]):
            notes.pop()
            chart.changes["unreadable notes dropped"] += 1
    for line in notes:
        try:
            _read_note(chart, line.split(","), speeds, multiplier, shift_ms)
        except (ValueError, IndexError, OverflowError):
            chart.changes["unreadable notes dropped"] += 1
    set_scroll(chart, speeds_of(points, last_note_ms(chart)))
    files.samples = with_volumes(files.samples, sections.get("TimingPoints", []), shift_ms)
    return [chart]


def _sections(text: str) -> dict[str, list[str]]:
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise Take0Error(f"it has more than the limit of {_MAX_LINES:,} lines")
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for raw in text.rstrip("\0").replace("\r", "\n").split("\n"):
        line = raw.strip()
        if line[:1] == "[" and line[-1] == "]":
            lines = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("//"):
            lines.append(line)
    return sections


def _info(values: dict[str, str], shift_ms: int) -> ChartInfo:
    title, artist = (values.get(f"{name}Unicode") or values.get(name, "") for name in ("Title", "Artist"))
    preview_ms = number(values.get("PreviewTime", ""), -1)
    return ChartInfo(
        title=title,
        artist=artist,
        title_romanized="" if values.get("Title") == title else values.get("Title", ""),
        artist_romanized="" if values.get("Artist") == artist else values.get("Artist", ""),
        author=values.get("Creator", ""),
        tags=f"{values.get('Source', '')} {values.get('Tags', '')}".strip(),
        difficulty_name=values.get(OWN_NAME_KEY, values.get("Version", "")),
        song_file=values.get("AudioFilename", ""),
        preview_ms=round(preview_ms) + shift_ms if preview_ms >= 0 else None,
    )


def _points(lines: list[str], shift_ms: int) -> list[Point]:
    points = []
    for fields in (line.split(",") for line in lines):
        time_ms, length = number(fields[0]), number(fields[1]) if len(fields) > 1 else math.nan
        if not math.isnan(time_ms + length):
            inherited = length < 0 or (len(fields) > 6 and fields[6].strip()[:1] not in ("1", ""))
            meter = int(number(fields[2], 4)) if len(fields) > 2 else 4
            points.append(Point(time_ms + shift_ms, inherited, length, meter))
    points.sort(key=lambda point: point[:2])  # at one time, a velocity outlasts the tempo that resets it
    return points


def _read_timing(chart: ForeignChart, points: list[Point]) -> _Speeds:
    beat_ms = next((length for _, inherited, length, _ in points if not inherited), 1000.0)
    speeds: _Speeds = ([-math.inf], [beat_ms])
    for time_ms, inherited, length, meter in points:
        velocity = max(0.1, min(10.0, -100 / length)) if inherited and length < 0 else 1.0
        if not inherited and length > 0:
            beat_ms = length
            chart.tempos.append(Tempo(time_ms, 60000 / length, meter if meter > 0 else 4))
        speeds[0].append(time_ms)
        speeds[1].append(beat_ms / velocity)
    return speeds


def _read_note(
    chart: ForeignChart, fields: list[str], speeds: _Speeds, multiplier: float, shift_ms: int
) -> None:
    lane = max(0, min(chart.keys - 1, int(float(fields[0]) * chart.keys // 512)))
    head_ms, kind = float(fields[2]) + shift_ms, int(fields[3])
    tail_ms = None
    if kind & (HOLD | _SPINNER) and not kind & (1 | _SLIDER):
        tail_ms = number(fields[5].partition(":")[0], -math.inf) + shift_ms if len(fields) > 5 else head_ms
        tail_ms = max(head_ms, tail_ms)
    elif kind & _SLIDER and not kind & 1:
        beat_ms = speeds[1][bisect_right(speeds[0], head_ms) - 1]
        length = float(fields[7]) if len(fields) > 7 else 0.0
        tail_ms = head_ms + length * int(fields[6]) / (multiplier * 100) * beat_ms
    if not math.isfinite(head_ms + (tail_ms or 0)):
        raise ValueError("not a time")
    chart.files.samples += note_sample(fields[-1], head_ms, lane)
    chart.notes.append((head_ms, lane, tail_ms))
