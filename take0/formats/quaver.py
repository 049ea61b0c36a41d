"""Quaver's .qua files."""

import math
import re
from typing import Any

import yaml

from take0.chart import ChartInfo, Tempo
from take0.files.errors import Take0Error
from take0.formats.damage import CUT_SHORT, ends_inside_line_break, zero_warnings
from take0.formats.foreign import ForeignChart, Skipped, number, require_playable
from take0.formats.quaver_fields import number_of, rows_of, text_of
from take0.formats.quaver_scroll import read_scroll
from take0.formats.quaver_sounds import samples_of

_MAX_DEPTH = 12
_MAX_EVENTS = 2_000_000  # a note takes about ten
_NULLS = ("~", "null", "Null", "NULL")
_NOT_YAML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class _BrokenYaml(Take0Error):
    """The text isn't valid YAML."""


def read(text: str) -> list[ForeignChart | Skipped]:
    document, lost_a_line = _parse_whole_lines(_NOT_YAML.sub(" ", text.rstrip("\0")))
    if not isinstance(document, dict) or not document.keys() & {"Mode", "HitObjects"}:
        raise Take0Error("this isn't a Quaver chart")
    mode = text_of(document, "Mode")
    named = re.fullmatch(r"Keys(\d{1,2})", mode)
    keys = int(named[1]) if named else {"": 4, "1": 4, "2": 7}.get(mode, 0)
    if not keys:
        raise Take0Error(f"its game mode, {mode[:20]}, is unknown")
    if text_of(document, "HasScratchKey").lower() == "true":
        keys += 1
    require_playable(keys)
    preview_ms = number(text_of(document, "SongPreviewTime"), 0)
    info = ChartInfo(
        title=text_of(document, "Title"),
        artist=text_of(document, "Artist"),
        author=text_of(document, "Creator"),
        tags=" ".join(filter(None, (text_of(document, key) for key in ("Source", "Genre", "Tags")))),
        difficulty_name=text_of(document, "DifficultyName"),
        song_file=text_of(document, "AudioFile"),
        preview_ms=round(preview_ms) if preview_ms > 0 else None,
    )
    chart = ForeignChart(keys, info)
    chart.files.pictures = [text_of(document, "BackgroundFile"), text_of(document, "BannerFile")]
    for point in rows_of(document, "TimingPoints"):
        meter = 3 if text_of(point, "Signature") == "Triple" else int(number_of(point, "Signature", 4)) or 4
        chart.tempos.append(Tempo(number_of(point, "StartTime"), number_of(point, "Bpm"), meter))
    chart.warnings += zero_warnings(text)
    if lost_a_line or _looks_cut(text, document):
        chart.warnings.append(CUT_SHORT)
    for row in rows_of(document, "HitObjects"):
        _read_note(chart, row)
    read_scroll(chart, document)
    chart.files.samples = samples_of(document, keys)
    chart.timed_for_osu = _is_from_osu(document)
    return [chart]


def _is_from_osu(document: dict[str, Any]) -> bool:
    """Whether Quaver's converter made the chart from an osu! map, so that it has osu!'s times.

    One song can rightly give 1020 ms from a .osu and 1000 ms from a .qua. osu! maps are timed early: its
    editor draws the waveform 20 ms early to match them (Editor.WAVEFORM_VISUAL_OFFSET). Quaver's editor
    draws it where it is (EditorPlayfieldWaveform), so a chart made there needs no shift. But Quaver's
    converter copies osu!'s times unchanged (OsuBeatmap.ToQua), and its result is as early as the map.
    That converter signs the description. So do those for Malody and O2Jam, which name their game as the source.
    """
    is_converted = text_of(document, "Description").startswith("This is a Quaver converted version of")
    return is_converted and text_of(document, "Source") not in ("Malody", "O2Jam")


def _looks_cut(text: str, document: dict[str, Any]) -> bool:
    """Whether the file stops before or inside a note. It has no end mark, so a cut between two can't be seen."""
    notes = document.get("HitObjects")
    if not isinstance(notes, list):
        return True
    if ends_inside_line_break(text) or text.endswith(("\n ", "\n  ")):
        return True
    if not notes:
        return False
    *earlier, last = notes
    if not isinstance(last, dict) or not last.get("Lane"):
        return True
    if not text.endswith("\n") and (
        "" in last.values() or 0 < number_of(last, "EndTime") < number_of(last, "StartTime")
    ):
        return True
    # Since it has had keysounds, Quaver writes their list for every note.
    others_have_sounds = len(earlier) > 1 and all("KeySounds" in note for note in earlier)
    return others_have_sounds and "KeySounds" not in last


def _parse_whole_lines(text: str) -> tuple[object, bool]:
    """Parse the text, without its last line if that is unfinished and breaks it. Also says if it was."""
    try:
        return _parse(text), False
    except _BrokenYaml:
        whole_lines, _, unfinished = text.rpartition("\n")
        if not whole_lines or not unfinished:
            raise
    return _parse(whole_lines), True


def _read_note(chart: ForeignChart, row: dict[str, Any]) -> None:
    head_ms, lane, tail_ms = (
        number_of(row, "StartTime"),
        number_of(row, "Lane", 0),
        number_of(row, "EndTime", 0),
    )
    if row.get("Type") in ("Mine", "1"):
        chart.changes["mines dropped"] += 1
    elif math.isnan(head_ms) or not 1 <= lane <= chart.keys:
        chart.changes["unreadable notes dropped"] += 1
    else:
        chart.notes.append((head_ms, int(lane) - 1, tail_ms if tail_ms > 0 else None))


def _parse(text: str) -> object:
    """Parse YAML into lists, dicts and strings. Unlike `yaml.load`, this is quick, bounded and ignores tags."""
    stack: list[list[Any]] = [[]]
    try:
        for count, event in enumerate(yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))):
            if count > _MAX_EVENTS:
                raise Take0Error(f"it has more than the limit of {_MAX_EVENTS:,} YAML items")
            if isinstance(event, yaml.ScalarEvent):
                stack[-1].append("" if event.value in _NULLS and not event.style else event.value)
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append([])
                if len(stack) > _MAX_DEPTH:
                    raise Take0Error("this isn't a Quaver chart: it is nested too deeply")
            elif isinstance(event, yaml.MappingEndEvent):
                items = stack.pop()
                pairs = zip(items[::2], items[1::2], strict=False)
                stack[-1].append({key: value for key, value in pairs if isinstance(key, str)})
            elif isinstance(event, yaml.SequenceEndEvent):
                items = stack.pop()
                stack[-1].append(items)
            elif isinstance(event, yaml.AliasEvent):
                stack[-1].append("")
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise _BrokenYaml(f"this isn't a Quaver chart: the YAML is broken{where}") from error
    return stack[0][0] if stack[0] else None
