"""StepMania's .sm and .ssc files."""

from collections import ChainMap
from dataclasses import replace
from typing import NamedTuple

from take0.chart import ChartInfo
from take0.files.errors import Take0Error
from take0.formats.damage import CUT_SHORT_WITH_CHARTS, zero_warnings
from take0.formats.foreign import EXPORT_MARK, ForeignChart, NamedFiles, Skipped, require_playable
from take0.formats.stepmania.rows import read_notes, without_cut_measure
from take0.formats.stepmania.scrolls import read_scroll
from take0.formats.stepmania.tags import Tags, TagText, leading_number, seconds_of, text_of
from take0.formats.stepmania.timing import Timing

_STEPS_TYPES = {
    3: "dance-threepanel",
    4: "dance-single kickbox-quadarm kickbox-human maniax-single techno-single4",
    5: "pump-single ez2-single para-single pnm-five techno-single5 guitar-five",
    6: "dance-solo pump-halfdouble bm-single5 bm-versus5 kickbox-insect",
    7: "kb7-single ez2-real",
    8: "dance-double dance-couple dance-routine bm-single7 bm-versus7 techno-single8 techno-double4 "
    "ds3ddx-single maniax-double kickbox-arachnid",
    9: "pnm-nine",
    10: "pump-double pump-couple pump-routine ez2-double techno-double5",
    12: "bm-double5",
    16: "bm-double7 techno-double8",
}
_KEYS_OF = {name: keys for keys, names in _STEPS_TYPES.items() for name in names.split()}
_OLD_STEPS_TYPES = {"para": "para-single", "ez2-single-hard": "ez2-single"}
_GRID_TAGS = ("BPMS", "STOPS", "DELAYS", "WARPS", "FAKES", "TIMESIGNATURES")
_TIMING_TAGS = (*_GRID_TAGS, "SPEEDS", "SCROLLS", "TICKCOUNTS", "COMBOS", "LABELS")
_SM_FIELDS = ("STEPSTYPE", "DESCRIPTION", "DIFFICULTY", "METER", "RADARVALUES", "NOTES")
_MAX_CHARTS = 500
_MAX_MARKS = 1_000_000
_MAX_TIMING_EVENTS = 200_000


def read_sm(text: str) -> list[ForeignChart | Skipped]:
    song: dict[str, str] = {}
    charts: list[Tags] = []
    tag_text, name = TagText(text), ""
    for name, value in tag_text:
        if name == "NOTES":
            charts.append(dict(zip(_SM_FIELDS, value.split(":", len(_SM_FIELDS)), strict=False)))
            _check_count(len(charts))
        else:
            song[name] = value
    found = _read_charts(song, charts, _damage(text, tag_text, name, charts), is_ssc=False)
    if text.startswith(f"// {EXPORT_MARK}"):  # there a description is the difficulty's name, and no author
        for chart, tags in zip(found, charts, strict=True):
            if isinstance(chart, ForeignChart):
                own_name = text_of(tags, "DESCRIPTION")
                chart.info = replace(chart.info, difficulty_name=own_name, author=text_of(song, "CREDIT"))
    return found


def read_ssc(text: str) -> list[ForeignChart | Skipped]:
    sections: list[dict[str, str]] = [{}]
    tag_text, name = TagText(text), ""
    for name, value in tag_text:
        if name == "NOTEDATA":
            sections.append({})
            _check_count(len(sections) - 1)
        else:
            sections[-1][name] = value
    charts: list[Tags] = [*sections[1:]]
    return _read_charts(sections[0], charts, _damage(text, tag_text, name, charts), is_ssc=True)


class _Damage(NamedTuple):
    warnings: list[str]  # for every chart, since nobody can tell how many more the file had
    ends_among_notes: bool


def _damage(text: str, tag_text: TagText, last_name: str, charts: list[Tags]) -> _Damage:
    warnings = zero_warnings(text)
    if tag_text.looks_cut or (charts and "NOTES" not in charts[-1]):
        warnings.append(CUT_SHORT_WITH_CHARTS)
    return _Damage(warnings, tag_text.ends_inside_tag and last_name == "NOTES")


def _read_charts(
    song: Tags, charts: list[Tags], damage: _Damage, is_ssc: bool
) -> list[ForeignChart | Skipped]:
    if not charts:
        if "TITLE" not in song and "BPMS" not in song:
            raise Take0Error("this isn't a StepMania chart")
        raise Take0Error("; ".join(["it has no charts", *damage.warnings]))
    charts = [_with_song(own, song) for own in charts]
    _check_size(charts)
    version = leading_number(song.get("VERSION", ""), 1.0) if is_ssc else 1.0
    results: list[ForeignChart | Skipped] = []
    timings: dict[tuple[str, ...], Timing] = {}
    for tags in charts:
        info = _info(tags, song, is_ssc)
        steps_type = text_of(tags, "STEPSTYPE")
        try:
            keys = _keys(steps_type.lower())
            key = tuple(tags.get(name, "") for name in (*_GRID_TAGS, "OFFSET"))
            timing = timings[key] = timings.get(key) or Timing(tags, is_ssc, version)
        except Take0Error as error:
            reason = "; ".join([error.cause, *damage.warnings]) if tags is charts[-1] else error.cause
            results.append(Skipped(f"{steps_type} {info.difficulty_name}".strip(), reason))
            continue
        chart = ForeignChart(keys, info, tempos=timing.tempos, warnings=[*damage.warnings])
        chart.files = _named_files(tags)
        # StepMania trims only an .sm's notes, so only there is no measure before a leading comma.
        notes = tags["NOTES"] if is_ssc else tags["NOTES"].strip()
        if damage.ends_among_notes and tags is charts[-1]:
            notes = without_cut_measure(notes, keys)
        read_notes(chart, notes, timing, is_routine=steps_type.lower().endswith("-routine"))
        read_scroll(chart, tags, timing)
        results.append(chart)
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


def _keys(steps_type: str) -> int:
    steps_type = _OLD_STEPS_TYPES.get(steps_type, steps_type)
    if steps_type not in _KEYS_OF:
        raise Take0Error(f"its steps type, {steps_type[:40] or 'none'}, isn't one for 4 to 8 keys")
    require_playable(_KEYS_OF[steps_type])
    return _KEYS_OF[steps_type]


def _named_files(tags: Tags) -> NamedFiles:
    return NamedFiles(
        pictures=[text_of(tags, "JACKET"), text_of(tags, "BACKGROUND")],
        banner=text_of(tags, "BANNER"),
        ornaments=[text_of(tags, name) for name in ("CDTITLE", "CDIMAGE", "DISCIMAGE")],
    )


def _info(tags: Tags, song: Tags, is_ssc: bool) -> ChartInfo:
    level, description = text_of(tags, "DIFFICULTY"), text_of(tags, "DESCRIPTION")
    if level.lower() == "edit":
        level = f"{level} {text_of(tags, 'CHARTNAME') or description}".strip()
    title, subtitle = text_of(tags, "TITLE"), text_of(tags, "SUBTITLE")
    romanized = text_of(tags, "TITLETRANSLIT")
    preview_s = seconds_of(tags, "SAMPLESTART")
    return ChartInfo(
        title=f"{title} {subtitle}".strip(),
        artist=text_of(tags, "ARTIST"),
        title_romanized=f"{romanized} {text_of(tags, 'SUBTITLETRANSLIT')}".strip() if romanized else "",
        artist_romanized=text_of(tags, "ARTISTTRANSLIT"),
        author=text_of(tags, "CREDIT") or text_of(song, "CREDIT") or ("" if is_ssc else description),
        tags=f"{text_of(song, 'GENRE')} {text_of(song, 'ORIGIN')}".strip(),
        difficulty_name=level,
        song_file=text_of(tags, "MUSIC") or text_of(song, "MUSIC"),
        preview_ms=round(preview_s * 1000) if 0 < preview_s < 1e6 else None,
    )
