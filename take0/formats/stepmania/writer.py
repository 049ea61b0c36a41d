"""A song's charts as the text of one StepMania .sm file."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from take0.chart import Chart
from take0.files.errors import Take0Error
from take0.formats.foreign import EXPORT_MARK
from take0.formats.stepmania.row_map import RowMap
from take0.formats.stepmania.timing import ROWS_PER_BEAT

_STEPS_TYPES = {4: "dance-single", 5: "pump-single", 6: "dance-solo", 7: "kb7-single", 8: "dance-double"}
_NAMES_BY_SLOT = {
    "Beginner": ("beginner", "novice"),
    "Easy": ("easy", "basic", "light"),
    "Medium": ("medium", "normal", "standard", ""),
    "Hard": ("hard", "hyper", "heavy"),
    "Challenge": ("challenge", "expert", "insane", "another"),
}
_SLOTS = {name: slot for slot, names in _NAMES_BY_SLOT.items() for name in names}
_ROWS_PER_MEASURE = 4 * ROWS_PER_BEAT
_LINES_PER_MEASURE = (4, 8, 12, 16, 24, 32, 48, 64, 192)
_MAX_MEASURES = 100_000
_SAMPLE_S = 15


class Simfile(NamedTuple):
    text: str
    warnings: list[str]


def write(charts: Sequence[Chart], meters: Sequence[int], shift_ms: float) -> Simfile:
    """Write charts that have notes. The fullest gives the file its one timing, its names and its media."""
    fullest = max(charts, key=lambda chart: len(chart.notes))
    notes_ms = {
        time_ms for chart in charts for note in chart.notes for time_ms in (note.time_ms, note.end_ms)
    }
    rows = RowMap(fullest.grid, sorted(notes_ms))
    if rows.row_at(max(notes_ms)) > _MAX_MEASURES * _ROWS_PER_MEASURE:
        raise Take0Error(f"its tempos make more than the limit of {_MAX_MEASURES:,} measures for an .sm")
    info, pauses = fullest.info, list(rows.pauses())
    tags = {
        "TITLE": info.title,
        "ARTIST": info.artist,
        "TITLETRANSLIT": info.title_romanized,
        "ARTISTTRANSLIT": info.artist_romanized,
        "GENRE": info.tags,
        "CREDIT": ", ".join(dict.fromkeys(chart.info.author for chart in charts if chart.info.author)),
        "BACKGROUND": info.art_file,
        "MUSIC": info.song_file,
        "OFFSET": f"{-(rows.start_ms + shift_ms) / 1000:z.7f}",
        "SAMPLESTART": f"{0 if info.preview_ms is None else (info.preview_ms + shift_ms) / 1000:.4f}",
        "SAMPLELENGTH": str(_SAMPLE_S),
        "SELECTABLE": "YES",
        "BPMS": _events(rows.bpms()),
        "STOPS": _events((row, round(stop_ms / 1000, 7)) for row, _, stop_ms in pauses),
        "DELAYS": _events((row, round(delay_ms / 1000, 7)) for row, delay_ms, _ in pauses),
        "TIMESIGNATURES": ",".join(f"{beat}.000={beats}=4" for beat, beats in sorted(rows.meters().items())),
    }
    lines = [f"// {EXPORT_MARK}", *(f"#{name}:{_escaped(value)};" for name, value in tags.items())]
    warnings = []
    for chart, slot, meter in zip(charts, _slots(charts), meters, strict=True):
        marks, moves_ms = _marks(chart, rows)
        fields = (_STEPS_TYPES[chart.keys], _escaped(chart.info.difficulty_name), slot, meter, "0,0,0,0,0")
        lines += ["", "#NOTES:", *(f"     {field}:" for field in fields)]
        lines += ["\n,\n".join(_measures(marks, chart.keys)), ";"]
        name = f"{chart.keys}K {chart.info.difficulty_name}".strip()
        if moves_ms:
            warnings.append(
                f"{name}: an .sm has 48 rows to a beat, so {len(moves_ms):,} of its notes moved, "
                f"by up to {max(moves_ms):.0f} ms."
            )
        if chart.scroll:
            warnings.append(f"{name}: an .sm has no scroll effects but its tempo changes and stops.")
    return Simfile("\n".join([*lines, ""]), warnings)


def _escaped(text: str) -> str:
    return re.sub(r"[\\:;#]|(?<=/)/", r"\\\g<0>", text)


def _events(values: Iterable[tuple[int, float]]) -> str:
    return ",".join(
        f"{row / ROWS_PER_BEAT:.3f}={f'{value:.12f}'.rstrip('0').rstrip('.')}"
        for row, value in values
        if value
    )


def _slots(charts: Sequence[Chart]) -> Iterator[str]:
    """StepMania has five difficulties in each key mode. A chart that fits none, or one that is taken, is an edit."""
    taken = set()
    for chart in charts:
        slot = _SLOTS.get(chart.info.difficulty_name.lower(), "Edit")
        yield "Edit" if (chart.keys, slot) in taken else slot
        taken.add((chart.keys, slot))


def _marks(chart: Chart, rows: RowMap) -> tuple[dict[tuple[int, int], str], list[float]]:
    """The mark at each row and lane, and how far each note that missed its time has moved."""
    marks, moves_ms = {}, []
    for lane, notes in enumerate(chart.lanes):
        tail = -1
        for note in notes:
            head = max(tail + 1, rows.row_at(note.time_ms))
            tail = max(head + note.is_hold, rows.row_at(note.end_ms))
            marks[tail, lane] = "3"
            marks[head, lane] = "2" if note.is_hold else "1"
            move_ms = max(abs(rows.time_ms(head) - note.time_ms), abs(rows.time_ms(tail) - note.end_ms))
            if move_ms > 1.5:  # less is the rounding of times to whole ms
                moves_ms.append(move_ms)
    return marks, moves_ms


def _measures(marks: dict[tuple[int, int], str], keys: int) -> Iterator[str]:
    """Each measure, in as few lines as hold its marks."""
    used: defaultdict[int, list[int]] = defaultdict(list)
    for row, _ in marks:
        used[row // _ROWS_PER_MEASURE].append(row)
    for measure in range(max(used) + 1):
        spacing = math.gcd(_ROWS_PER_MEASURE, *used[measure])
        step = next(
            step for count in _LINES_PER_MEASURE if spacing % (step := _ROWS_PER_MEASURE // count) == 0
        )
        rows = range(measure * _ROWS_PER_MEASURE, (measure + 1) * _ROWS_PER_MEASURE, step)
        yield "\n".join("".join(marks.get((row, lane), "0") for lane in range(keys)) for row in rows)
