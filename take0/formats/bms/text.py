"""BMS text files: .bms, .bme and .bml."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from take0.chart.sounds import Clip
from take0.files.errors import Take0Error
from take0.files.text import clean_line
from take0.formats.bms.branches import Branches
from take0.formats.bms.naming import info_of
from take0.formats.bms.score import (
    MAX_OBJECTS,
    SCRATCH,
    SECOND_SIDE,
    BeatCue,
    BeatNote,
    Score,
    turntable_keys,
)
from take0.formats.bms.timing import Events, Timing
from take0.formats.damage import CUT_SHORT, ends_inside_line_break, zero_warnings
from take0.formats.foreign import ForeignChart, Skipped, number

_DEFAULT_BPM = 130
_MAX_NUMBER = 1e15  # so that no time overflows
_ROW = re.compile(r"([0-9]{3})([0-9A-Za-z]{2})\s*[:\s]\s*(.*)")
_CUT_ROW = re.compile(r"#(?:\d{0,3}|\d{3}\w\w?:?|\d{3}(?!02)\w\w:\w(?:\w\w)*+)", re.ASCII)
_DEFINITION = re.compile(r"(wav|bpm|exbpm|stop|scroll)([0-9a-z]{2})[\s:]+(.*)", re.IGNORECASE | re.ASCII)
_HEADER = re.compile(r"([A-Za-z]+)[\s:]*(.*)")
_DATA = re.compile(r"[0-9A-Za-z]*")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")
_KEYS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "8": 6, "9": 7, "6": SCRATCH}  # by a channel's second digit
_PEDALS = ("17", "27")
_KINDS = {"1": "Beginner", "2": "Normal", "3": "Hyper", "4": "Another", "5": "Insane"}


class _Object(NamedTuple):
    beat: float
    code: str
    slot_end: float  # the beat at which its place in the row ends


class _File:
    """A file's commands, sorted by kind. Of two with one name, the later counts."""

    def __init__(self, commands: Iterator[str]) -> None:
        self.headers: dict[str, str] = {}
        self.subartists: list[str] = []
        self.release_codes: set[str] = set()
        self.rows: dict[str, list[tuple[int, str]]] = defaultdict(list)  # by channel: measure and data
        definitions = []
        for command in commands:
            if row := _ROW.match(command):
                self.rows[row[2].upper()].append((int(row[1]), row[3]))
            elif definition := _DEFINITION.match(command):
                definitions.append(definition.groups())
            elif header := _HEADER.match(command):
                name = header[1].upper()
                self.headers[name] = header[2]
                if name == "SUBARTIST":
                    self.subartists.append(header[2])
                elif name == "LNOBJ":
                    self.release_codes.add(header[2][:2])
        self._cased = str if self.header("BASE") == "62" else str.upper
        self.release_codes = set(map(self._cased, self.release_codes))
        self.tables: dict[str, dict[str, str]] = defaultdict(dict)
        for kind, code, value in definitions:
            self.tables[kind.upper().removeprefix("EX")][self._cased(code)] = value
        self.bars = self._bars()
        self._object_count = 0

    def header(self, name: str) -> str:
        return clean_line(self.headers.get(name, ""))

    def objects(self, channel: str) -> Iterator[_Object]:
        for measure, text in self.rows.get(channel, ()):
            start, length = self.bars[measure]
            data = _DATA.match(text.replace(" ", "").replace("\t", ""))
            codes = self._cased(data[0]) if data else ""
            slots = len(codes) // 2
            for slot in range(slots):
                if (code := codes[2 * slot : 2 * slot + 2]) != "00":
                    self._object_count += 1
                    if self._object_count > MAX_OBJECTS:
                        raise Take0Error(f"it has more than the limit of {MAX_OBJECTS:,} objects")
                    yield _Object(
                        start + length * (slot / slots), code, start + length * ((slot + 1) / slots)
                    )

    def merged(self, channel: str) -> list[_Object]:
        """A channel's objects in order. Where its rows put two in one place, the later counts."""
        return sorted({each.beat: each for each in self.objects(channel)}.values())

    def values(self, channel: str, table: str) -> dict[float, float]:
        """By beat, the numbers that a channel's objects stand for."""
        numbers = {code: _number(text) for code, text in self.tables[table].items()}
        found = ((each.beat, numbers.get(each.code)) for each in self.objects(channel))
        return {beat: value for beat, value in found if value is not None}

    def _bars(self) -> list[tuple[float, float]]:
        """Each measure's start and length in beats."""
        last = max((measure for rows in self.rows.values() for measure, _ in rows), default=0)
        lengths = [4.0] * (last + 2)
        for measure, text in self.rows.get("02", ()):
            if (length := _number(text) or 0) > 0:
                lengths[measure] = 4 * length
        return list(zip(accumulate(lengths, initial=0.0), lengths, strict=False))


def read(text: str) -> list[ForeignChart | Skipped]:
    branches = Branches()
    whole = _without_cut_row(text)
    file = _File(branches.commands(whole.replace("\0", "")))
    if not file.rows and not file.headers.keys() & {"TITLE", "BPM", "PLAYER"}:
        raise Take0Error("this isn't a BMS chart")
    score = Score(Timing(_events(file)))
    if 0 < (volume := _number(file.header("VOLWAV")) or 0) < 100:
        score.volume = round(volume)
    _read_objects(file, score)
    score.changes["random choices fixed"] = branches.draws
    info = info_of(
        file.header("TITLE"),
        file.header("SUBTITLE"),
        file.header("ARTIST"),
        file.subartists,
        file.header("GENRE") or file.header("GENLE"),
        _KINDS.get(file.header("DIFFICULTY"), ""),
        file.header("PLAYLEVEL"),
    )
    info = replace(info, preview_file=file.header("PREVIEW"))
    chart = score.chart(info, *turntable_keys({note.key for note in score.notes}))
    chart.files.pictures = [file.header(name) for name in ("STAGEFILE", "BACKBMP", "BANNER")]
    chart.warnings += zero_warnings(text)
    if len(whole) < len(text) or ends_inside_line_break(text):
        chart.warnings.append(CUT_SHORT)
    return [chart]


def _without_cut_row(text: str) -> str:
    """The text less a last row that stops inside an object. Its length sets its times, so all would be wrong."""
    start = max(text.rfind("\n"), text.rfind("\r")) + 1
    return text[:start] if _CUT_ROW.fullmatch(text, start) else text


def _number(text: str) -> float | None:
    """The number that the text starts with, as players ignore a remark after it."""
    found = _NUMBER.match(text[:100])
    return max(-_MAX_NUMBER, min(_MAX_NUMBER, number(found[0].replace(",", "."), 0))) if found else None


def _events(file: _File) -> Events:
    first_bpm = abs(_number(file.header("BPM")) or _DEFAULT_BPM)
    events = Events(first_bpm, scrolls=file.values("SC", "SCROLL"), bars=dict(file.bars))
    for beat, code, _ in file.objects("03"):
        if re.fullmatch("[0-9A-Fa-f]{2}", code):
            events.bpms[beat] = int(code, 16)
    events.bpms |= {beat: bpm for beat, bpm in file.values("08", "BPM").items() if bpm > 0}
    events.stops = {beat: abs(length) / 48 for beat, length in file.values("09", "STOP").items()}
    return events


def _read_objects(file: _File, score: Score) -> None:
    played = [(each, 0) for channel in ("01", *_PEDALS) for each in file.objects(channel)]
    long_notes = _runs if file.header("LNTYPE") == "2" else _pairs
    for side, (plain, long, mines) in ((0, "15D"), (SECOND_SIDE, "26E")):
        for digit, key in _KEYS.items():
            notes = [*_released(file.merged(plain + digit), file.release_codes)]
            notes += long_notes(file.merged(long + digit))
            longest = {
                head.beat: end_beat for head, end_beat in notes
            }  # a hold often repeats its head as a tap
            score.notes += [BeatNote(beat, side + key, end_beat) for beat, end_beat in longest.items()]
            played += [(head, side + key) for head, _ in notes]
            score.changes["mines dropped"] += len(file.merged(mines + digit))
    names = {code: name for code, text in file.tables["WAV"].items() if (name := clean_line(text))}
    # Two codes for one file stay two clips: that is how a chart lets a sound overlap itself.
    clips = {
        code: index for index, code in enumerate(sorted(names.keys() & {each.code for each, _ in played}))
    }
    score.clips = [Clip(names[code]) for code in clips]
    score.cues = [BeatCue(each.beat, key, clips[each.code]) for each, key in played if each.code in clips]


_Head = tuple[_Object, float | None]  # a note's first object, and the beat at which a hold ends


def _released(objects: list[_Object], release_codes: set[str]) -> list[_Head]:
    """Plain notes. An #LNOBJ code makes a hold of the note before it."""
    notes: list[_Head] = []
    for each in objects:
        if each.code not in release_codes:
            notes.append((each, None))
        elif notes and notes[-1][1] is None:
            notes[-1] = (notes[-1][0], each.beat)
    return notes


def _pairs(objects: list[_Object]) -> list[_Head]:
    """#LNTYPE 1: objects start and end holds in turn. One that never ends is a tap."""
    ends = [*(each.beat for each in objects[1::2]), None]
    return list(zip(objects[::2], ends, strict=False))


def _runs(objects: list[_Object]) -> list[_Head]:
    """#LNTYPE 2: a hold lasts as long as its slots are filled."""
    notes: list[_Head] = []
    for each in objects:
        goes_on = bool(notes) and each.beat <= (notes[-1][1] or 0) + 1e-9
        notes.append((notes.pop()[0] if goes_on else each, each.slot_end))
    return notes
