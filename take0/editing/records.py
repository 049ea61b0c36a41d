"""Takes and editing steps as JSON values, for the chart's file and the journal."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any, get_type_hints

import msgspec

from take0.chart import Chart, ChartInfo, Note
from take0.chart.model import MAX_TIME_MS
from take0.editing.document import Document, Header, Step
from take0.editing.edits import Edit, fits, with_sounds_rejoined
from take0.editing.take import MAX_PER_BEAT, Take
from take0.files.jsonfile import JsonObject
from take0.files.text import clean_line

TAKES_KEY = "TAKES"
# What reading a damaged record raises. msgspec's errors are ValueErrors.
DAMAGE = (KeyError, TypeError, ValueError, OverflowError, AttributeError, RecursionError)

# A field that is added to `Chart` is written to the journal and read back with no change here.
_HEADER_TYPES = {
    name: kind for name, kind in get_type_hints(Chart).items() if name not in ("notes", "modified")
}
_read = partial(msgspec.convert, strict=False)  # so that 250.0 counts as a whole number


def take_to_json(take: Take) -> JsonObject:
    return asdict(take.punch) | asdict(take.quantizing) | {"presses": take.presses, "notes": take.notes}


def take_from_json(row: JsonObject) -> Take:
    take: Take = _read({**row, "punch": row, "quantizing": row}, Take)  # the stored form is flat
    if not 1 <= take.quantizing.notes_per_beat <= MAX_PER_BEAT:
        raise ValueError("the take's snap is out of range")
    return replace(take, presses=tuple(sorted(take.presses)))


def document_from(chart: Chart) -> Document:
    """Open a chart for editing, with its takes. Takes that can't be read stay in it as an unknown key."""
    others = dict(chart.info.unknown_keys)
    try:
        takes = tuple(map(take_from_json, others.pop(TAKES_KEY)))
    except DAMAGE:
        return Document(chart)
    spans = (
        Note(take.punch.start_ms, lane, take.punch.end_ms) for take in takes for lane in take.punch.lanes
    )
    if not fits(spans, chart.keys):
        return Document(chart)
    return Document(replace(chart, info=replace(chart.info, unknown_keys=others)), takes)


def chart_from(document: Document) -> Chart:
    """The chart with its takes' raw presses, so that they can be quantized again after a save."""
    chart = with_sounds_rejoined(document.chart)
    takes = {TAKES_KEY: [take_to_json(take) for take in document.takes]} if document.takes else {}
    return replace(chart, info=replace(chart.info, unknown_keys={**chart.info.unknown_keys, **takes}))


def header_to_json(header: Header, before: Header | None = None) -> JsonObject:
    """The fields that differ from `before`, or all of them. Version 1 readers need "keys" in every row."""
    row: JsonObject = {"keys": header.chart.keys}
    for name in _HEADER_TYPES:
        value = getattr(header.chart, name)
        if before is None or value != getattr(before.chart, name):
            row[name] = value.tempos if name == "grid" else msgspec.to_builtins(value)
    if before is None or header.takes != before.takes:
        row["takes"] = [take_to_json(take) for take in header.takes]
    return row


def header_from_json(row: JsonObject) -> dict[str, Any]:
    """The fields that `row` has, as keywords for `Document.apply`."""
    if "grid" in row:
        row = row | {"grid": {"tempos": row["grid"]}}
    fields = {name: _read(row[name], kind) for name, kind in _HEADER_TYPES.items() if name in row}
    if "info" in row:
        fields["info"] = _cleaned(fields["info"])
    if "takes" in row:
        fields["takes"] = tuple(map(take_from_json, row["takes"]))
    return fields


def document_from_json(row: JsonObject) -> Document:
    """Read a whole header and its "notes", as in a journal's first line."""
    fields = header_from_json(row)
    takes = fields.pop("takes")
    return Document(Chart(notes=_read(row["notes"], tuple[Note, ...]), **fields), takes)


def step_to_json(step: Step) -> JsonObject:
    notes = {"removed": list(step.edit.removed), "added": list(step.edit.added)}
    return {"label": step.label} | notes | header_to_json(step.after, step.before)


def edit_from_json(row: JsonObject) -> Edit:
    return Edit(_read(row["removed"], frozenset[Note]), _read(row["added"], frozenset[Note]))


def _cleaned(info: ChartInfo) -> ChartInfo:
    """The info as a .note file would give it back: single lines of text, and a preview inside the song."""
    texts: JsonObject = {name: clean_line(text) for name, text in vars(info).items() if isinstance(text, str)}
    return replace(info, **texts, preview_ms=info.preview_ms and max(0, min(MAX_TIME_MS, info.preview_ms)))
