import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from take0 import Take0Error
from take0.chart import load, save, table
from take0.chart.table import load_table
from tests.builders import chart_of, tap

ODD = st.sampled_from([0, -0.0, 0.1, -7, "12", True, None, 1e9, 10**400, float("nan"), [1]])


@st.composite
def lanes(draw):
    ticks = []
    for tick in sorted(draw(st.sets(st.integers(0, 4000), max_size=5))):
        ticks += draw(st.sampled_from([[tick], [tick], [tick + 0.25], [-tick, tick + 0.75]]))
    if draw(st.integers(0, 11)) == 5:
        ticks.insert(draw(st.integers(0, len(ticks))), draw(ODD))
    return ticks


def outcome(read, path):
    try:
        chart, rows, note_hash = read(path)
    except Take0Error as error:
        return str(error)
    return chart.keys, chart.grid, chart.info, chart.modified, rows.tolist(), note_hash


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(lanes(), min_size=4, max_size=4), st.sampled_from([93.75, 150, 187.5, 999]), st.booleans())
@example([[-5], [9], [], []], 150, False)
@example([[-5, -6, 9], [], [], []], 150, False)
@example([[], [], [], [-5]], 150, False)
@example([[], [], [], []], 150, False)
@example([[2, 2.1], [], [], []], 999, True)
@example([[4.64], [], [], []], 150, True)
def test_a_table_has_the_notes_or_the_error_of_the_chart(tmp_path_factory, ticks, bpm, sealed):
    path = tmp_path_factory.getbasetemp() / "table.note"
    path.write_text(json.dumps({"KEYMODE": 4, "BPM": bpm, "NOTEDATA": ticks, "NOTE_HASH": "ab" * sealed}))
    assert outcome(load_table, path) == outcome(lambda path: table.table_of(load(path)), path)


def test_a_plain_file_makes_no_notes(tmp_path):
    chart = chart_of(tap(1), tap(2))
    save(chart, tmp_path / "a.note")
    details, _, note_hash = load_table(tmp_path / "a.note")
    assert (details.notes, details.modified, note_hash) == ((), False, chart.note_hash)
