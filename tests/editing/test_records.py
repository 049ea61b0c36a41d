import json
from dataclasses import dataclass, fields, replace

import pytest

from take0.chart import Chart, Grid
from take0.editing import records
from take0.editing.document import Document
from take0.editing.edits import Edit
from take0.editing.take import Press, Punch, Quantizing, Take
from tests.builders import chart_of, tap

TAKE = Take((Press(-5, 1, 40), Press(990, 0, 1040)), Punch((0, 1), 0, 2000), Quantizing(3, 100), (tap(1000),))


def stored(row):
    return json.loads(json.dumps(row))


def test_edits_and_undo_keep_a_field_that_they_do_not_know():
    @dataclass(frozen=True)
    class LaterChart(Chart):
        speeds: tuple = ()

    document = Document(LaterChart(4, (tap(1),), Grid.steady(120), speeds=(2,)))
    document.apply("Spliced", Edit(added=frozenset([tap(2)])))
    document.apply("Sorted afresh", grid=Grid.steady(90))
    assert document.chart.speeds == (2,)
    document.apply("Speeds", speeds=(3,))
    assert document.chart.speeds == (3,)
    document.undo()
    assert document.chart == LaterChart(4, (tap(1), tap(2)), Grid.steady(90), speeds=(2,))


def test_a_header_is_stored_whole():
    chart = chart_of(tap(1), title="다섯", preview_ms=0, unknown_keys={"odd \ud800": [1.5, {"a": "\udc80"}]})
    row = records.header_to_json(Document(chart, (TAKE,)).header) | {"notes": chart.notes}
    assert {field.name for field in fields(Chart)} - row.keys() == {"modified"}
    document = records.document_from_json(stored(row))
    assert (document.chart, document.takes) == (chart, (TAKE,))


@pytest.mark.parametrize(
    "damage",
    [
        {"lanes": [9]},
        {"notes_per_beat": 0},
        {"min_hold_ms": -1},
        {"presses": [[1, 0]]},
        {"presses": [[10**9, 0, 1]]},
    ],
)
def test_a_damaged_take_stays_in_the_file_unread(damage):
    chart = chart_of(tap(1))
    takes = [stored(records.take_to_json(TAKE)) | damage]
    chart = replace(chart, info=replace(chart.info, unknown_keys={"TAKES": takes}))
    document = records.document_from(chart)
    assert (document.chart, document.takes) == (chart, ())
