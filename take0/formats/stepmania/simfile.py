"""StepMania's .sm and .ssc files."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping

from take0.chart import ChartInfo
from take0.files.errors import Take0Error
from take0.files.text import MAX_LINE_CHARS, clean_line
from take0.formats.foreign import ForeignChart, Skipped, number, require_playable
from take0.formats.stepmania.timing import ROWS_PER_BEAT, Timing

_STEPS_TYPES = {
    3: "dance-threepanel",
    4: "dance-single kickbox-quadarm kickbox-human maniax-single techno-single4",
    5: "pump-single ez2-single para-single pnm-five techno-single5",
    6: "dance-solo pump-halfdouble bm-single5 bm-versus5 kickbox-insect",
    7: "kb7-single ez2-real",
    8: "dance-double dance-couple dance-routine bm-single7 bm-versus7 techno-single8 techno-double4 "
    "ds3ddx-single maniax-double kickbox-arachnid",
    9: "pnm-nine",
    10: "pump-double pump-couple pump-routine ez2-double techno-double5",
}
_KEYS_OF = {name: keys for keys, names in _STEPS_TYPES.items() for name in names.split()}
_NOTE_TIMING_TAGS = ("BPMS", "STOPS", "DELAYS", "WARPS", "FAKES")
_TIMING_TAGS = (*_NOTE_TIMING_TAGS, "SPEEDS", "SCROLLS", "TIMESIGNATURES", "TICKCOUNTS", "COMBOS", "LABELS")
_ALIASES = {"FREEZES": "STOPS", "NOTES2": "NOTES"}
_SM_FIELDS = ("STEPSTYPE", "DESCRIPTION", "DIFFICULTY", "METER", "RADARVALUES", "NOTES")
_TAPS, _HEADS, _TAIL = "1L", "24", "3"  # a lift is played as a tap, and a roll as a hold
_DROPPED = {"M": "mines dropped", "F": "fakes dropped", "K": "keysounds dropped"}
_MAX_CHARTS = 500
_MAX_MARKS = 1_000_000
_MAX_TIMING_EVENTS = 200_000

# Escaped characters hide in a private-use plane while the text is cut up.
_HIDDEN = {char: chr(0xF0000 + ord(char)) for char in "\\:;#/"}
_REVEALED = {ord(hidden): char for char, hidden in _HIDDEN.items()}
_ESCAPE_OR_COMMENT = re.compile(r"\\(.)|//[^\n]*")
_VALUE_END = re.compile(r";|\n[ \t]*(?=#)")
_ROW_EXTRAS = re.compile(r"\[\d*\]|\{[^{}\n]*\}|<[^<>\n]*>")

Tags = Mapping[str, str]


def read_sm(text: str) -> list[ForeignChart | Skipped]:
    song: dict[str, str] = {}
    charts: list[Tags] = []
    for name, value in _tags(text):
        if name == "NOTES":
            charts.append(dict(zip(_SM_FIELDS, value.split(":", len(_SM_FIELDS)), strict=False)))
            _check_count(len(charts))
        else:
            song[name] = value
    return _read_charts(song, charts, is_ssc=False)


def read_ssc(text: str) -> list[ForeignChart | Skipped]:
    sections: list[dict[str, str]] = [{}]
    for name, value in _tags(text):
        if name == "NOTEDATA":
            sections.append({})
            _check_count(len(sections) - 1)
        else:
            sections[-1][name] = value
    return _read_charts(sections[0], [*sections[1:]], is_ssc=True)


def _tags(text: str) -> Iterator[tuple[str, str]]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _ESCAPE_OR_COMMENT.sub(lambda match: _HIDDEN.get(match[1], match[1] or ""), text)
    for piece in _VALUE_END.split(text):
        name, colon, value = piece.partition("#")[2].partition(":")
        if colon:
            name = name.strip().upper()
            if name != "FREEZES" or value.strip():  # an empty one must not wipe out #STOPS
                yield _ALIASES.get(name, name), value


def _read_charts(song: Tags, charts: list[Tags], is_ssc: bool) -> list[ForeignChart | Skipped]:
    if not charts:
        is_simfile = "TITLE" in song or "BPMS" in song
        raise Take0Error("it has no charts" if is_simfile else "this isn't a StepMania chart")
    charts = [_with_song(own, song) for own in charts]
    _check_size(charts)
    version = number(song.get("VERSION", ""), 1.0) if is_ssc else 1.0
    results: list[ForeignChart | Skipped] = []
    timings: dict[tuple[str, ...], Timing] = {}
    for tags in charts:
        info = _info(tags, song, is_ssc)
        try:
            keys = _keys(tags)
            key = tuple(tags.get(name, "") for name in (*_NOTE_TIMING_TAGS, "OFFSET"))
            timing = timings[key] = timings.get(key) or Timing(tags, is_ssc, version)
            results.append(_read_chart(ForeignChart(keys, info, tempos=timing.tempos), tags, timing))
        except Take0Error as error:
            results.append(Skipped(f"{_text(tags, 'STEPSTYPE')} {info.difficulty_name}".strip(), error.cause))
    return results


def _with_song(own: Tags, song: Tags) -> Tags:
    """A chart's tags over its song's. If it has any timing of its own, that replaces all of the song's."""
    tags = {"NOTES": "", **own}
    if any(own.get(name, "").strip() for name in _TIMING_TAGS):
        tags |= {name: own.get(name, "") for name in _TIMING_TAGS}
        tags["BPMS"] = tags["BPMS"].strip() or song.get("BPMS", "")
    else:
        tags |= {name: song.get(name, "") for name in _TIMING_TAGS}
    return ChainMap(tags, song)  # type: ignore[arg-type]


def _check_count(charts: int) -> None:
    if charts > _MAX_CHARTS:
        raise Take0Error(f"it has more than the limit of {_MAX_CHARTS} charts")


def _check_size(charts: list[Tags]) -> None:
    """Refuse a file that is too large. Shared timing counts for each chart, since each gets its own grid."""
    events = marks = 0
    for tags in charts:
        events += sum(max(tags[name].count(","), len(tags[name]) // 64) for name in _TIMING_TAGS)
        marks += len(tags["NOTES"]) - sum(map(tags["NOTES"].count, "0 \t\n"))
        if events > _MAX_TIMING_EVENTS:
            raise Take0Error(f"its charts have more than the limit of {_MAX_TIMING_EVENTS:,} timing events")
        if marks > _MAX_MARKS:
            raise Take0Error(f"its charts have more than the limit of {_MAX_MARKS:,} notes and measures")


def _text(tags: Tags, name: str) -> str:
    return clean_line(tags.get(name, "")[:MAX_LINE_CHARS].translate(_REVEALED))


def _keys(tags: Tags) -> int:
    steps_type = _text(tags, "STEPSTYPE").lower()
    if steps_type not in _KEYS_OF:
        raise Take0Error(f"its steps type, {steps_type[:40] or 'none'}, isn't one for 4 to 8 keys")
    require_playable(_KEYS_OF[steps_type])
    return _KEYS_OF[steps_type]


def _info(tags: Tags, song: Tags, is_ssc: bool) -> ChartInfo:
    level, description = _text(tags, "DIFFICULTY"), _text(tags, "DESCRIPTION")
    if level.lower() == "edit":
        level = f"{level} {_text(tags, 'CHARTNAME') or description}".strip()
    title, subtitle = _text(tags, "TITLE"), _text(tags, "SUBTITLE")
    romanized = _text(tags, "TITLETRANSLIT")
    preview_s = number(tags.get("SAMPLESTART", ""), 0)
    return ChartInfo(
        title=f"{title} {subtitle}".strip(),
        artist=_text(tags, "ARTIST"),
        title_romanized=f"{romanized} {_text(tags, 'SUBTITLETRANSLIT')}".strip() if romanized else "",
        artist_romanized=_text(tags, "ARTISTTRANSLIT"),
        author=_text(tags, "CREDIT") or _text(song, "CREDIT") or ("" if is_ssc else description),
        difficulty_name=level,
        song_file=_text(tags, "MUSIC") or _text(song, "MUSIC"),
        art_file=_text(tags, "JACKET") or _text(tags, "BACKGROUND") or _text(tags, "BANNER"),
        preview_ms=round(preview_s * 1000) if 0 < preview_s < 1e6 else None,
    )


def _read_chart(chart: ForeignChart, tags: Tags, timing: Timing) -> ForeignChart:
    notes, changes = tags.get("NOTES", ""), chart.changes
    changes["keysounds dropped"] = notes.count("[")
    changes["scroll effects dropped"] = tags.get("SPEEDS", "").count(",") + tags.get("SCROLLS", "").count(",")

    def add(row: float, lane: int, tail_row: float | None) -> None:
        if timing.is_warped(row):
            changes["notes inside warps dropped"] += 1
        elif timing.is_fake(row):
            changes["fakes dropped"] += 1
        else:
            tail_ms = None if tail_row is None else timing.time_ms(tail_row)
            chart.notes.append((timing.time_ms(row), lane, tail_ms))

    for player in _ROW_EXTRAS.sub("", notes).split("&"):
        heads: dict[int, float] = {}
        for row, lane, mark in _marks(player, chart.keys):
            if mark in _DROPPED:
                changes[_DROPPED[mark]] += 1
            elif mark == _TAIL and lane in heads:
                add(heads.pop(lane), lane, row)
            elif mark in _TAPS + _HEADS + _TAIL:
                if mark == _TAIL or heads.pop(lane, None) is not None:
                    changes["unpaired heads and tails dropped"] += 1
                if mark in _HEADS:
                    heads[lane] = row
                elif mark in _TAPS:
                    add(row, lane, None)
        changes["unpaired heads and tails dropped"] += len(heads)
    return chart


def _marks(notes: str, keys: int) -> Iterator[tuple[float, int, str]]:
    for measure, text in enumerate(notes.split(",")):
        lines = text.split()
        for index, line in enumerate(lines):
            if line.strip("0"):
                row = (measure * len(lines) + index) * 4 * ROWS_PER_BEAT / len(lines)
                yield from ((row, lane, mark) for lane, mark in enumerate(line[:keys]) if mark != "0")
