"""Takes and steps as JSON, for the chart's file and the journal."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from take0.chart import Chart, ChartInfo, Grid, Note, Tempo
from take0.chart.model import MAX_TIME_MS
from take0.editing.document import Document, Header, Step
from take0.editing.edits import Edit, fits
from take0.editing.take import NOTES_PER_BEAT, Press, Punch, Quantizing, Take
from take0.files.jsonfile import JsonObject, as_text

TAKES_KEY = "TAKES"
# What reading a damaged record raises.
DAMAGE = (KeyError, TypeError, ValueError, OverflowError, AttributeError, RecursionError)


def take_to_json(take: Take) -> JsonObject:
    return asdict(take.punch) | asdict(take.quantizing) | {"presses": take.presses, "notes": take.notes}


def take_from_json(row: JsonObject) -> Take:
    punch = Punch(
        tuple(map(int, row["lanes"])), int(row["start_ms"]), int(row["end_ms"]), bool(row["replaces"])
    )
    quantizing = Quantizing(
        int(row["notes_per_beat"]), int(row["min_hold_ms"]), bool(row["removes_lateness"])
    )
    presses = tuple(sorted(Press(*map(int, press)) for press in row["presses"]))
    in_range = all(abs(value) < 1e9 for press in presses for value in press) and quantizing.min_hold_ms >= 0
    if quantizing.notes_per_beat not in NOTES_PER_BEAT or not in_range:
        raise ValueError("the take's values are out of range")
    return Take(presses, punch, quantizing, tuple(_notes(row["notes"])))


def document_from(chart: Chart) -> Document:
    """Takes that can't be read stay in the file as an unknown key."""
    others = dict(chart.info.unknown_keys)
    try:
        takes = tuple(map(take_from_json, others.pop(TAKES_KEY)))
    except DAMAGE:
        return Document(chart)
    if not all(
        fits([Note(take.punch.start_ms, lane, take.punch.end_ms) for lane in take.punch.lanes], chart.keys)
        for take in takes
    ):
        return Document(chart)
    return Document(replace(chart, info=replace(chart.info, unknown_keys=others)), takes)


def chart_from(document: Document) -> Chart:
    """The chart with its takes' raw presses, so that they can be quantized again after a save."""
    chart = document.chart
    takes = {TAKES_KEY: [take_to_json(take) for take in document.takes]} if document.takes else {}
    return replace(chart, info=replace(chart.info, unknown_keys={**chart.info.unknown_keys, **takes}))


def header_to_json(header: Header, before: Header | None = None) -> JsonObject:
    """Only what differs from `before`."""
    row: JsonObject = {"keys": header.keys}
    if before is None or header.grid != before.grid:
        row["grid"] = header.grid.tempos
    if before is None or header.info != before.info:
        row["info"] = vars(header.info)
    if before is None or header.takes != before.takes:
        row["takes"] = [take_to_json(take) for take in header.takes]
    return row


def header_from_json(row: JsonObject) -> dict[str, Any]:
    """The fields of `Header` that `row` has."""
    fields: dict[str, Any] = {"keys": int(row["keys"])}
    if "grid" in row:
        fields["grid"] = Grid(
            tuple(Tempo(float(ms), float(bpm), int(bar), float(beat)) for ms, bpm, bar, beat in row["grid"])
        )
    if "info" in row:
        fields["info"] = _info(row["info"])
    if "takes" in row:
        fields["takes"] = tuple(map(take_from_json, row["takes"]))
    return fields


def step_to_json(step: Step) -> JsonObject:
    notes = {"removed": list(step.edit.removed), "added": list(step.edit.added)}
    return {"label": step.label} | notes | header_to_json(step.after, step.before)


def edit_from_json(row: JsonObject) -> Edit:
    return Edit(frozenset(_notes(row["removed"])), frozenset(_notes(row["added"])))


def _info(row: JsonObject) -> ChartInfo:
    info = ChartInfo(**row)
    texts: JsonObject = {
        name: as_text(row.get(name)) for name, blank in vars(ChartInfo()).items() if blank == ""
    }
    preview_ms = None if info.preview_ms is None else max(0, min(MAX_TIME_MS, int(info.preview_ms)))
    return replace(
        info, **texts, preview_ms=preview_ms, draft=bool(info.draft), unknown_keys={**info.unknown_keys}
    )


def _notes(rows: Iterable[Any]) -> list[Note]:
    return [Note(*map(int, row)) for row in rows]
