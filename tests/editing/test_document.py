from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from take0.chart import Grid, dumps, loads
from take0.editing import edits, phrases
from take0.editing.document import Document
from take0.editing.records import chart_from, document_from
from take0.editing.take import Press, Punch, Quantizing, Take
from tests.builders import chart_of, charts, hold, tap


def random_step(document, random):
    chart = document.chart
    some = random.sample(chart.notes, min(len(chart.notes), random.choice([1, 5, 500])))
    if random.random() < 0.15:
        keys = random.randint(4, 8)
        return document.apply("keys", edits.with_keys(chart, keys), keys=keys)
    new = random.choice(
        [
            [],
            edits.mirrored(some, chart.keys),
            phrases.moved(some, random.uniform(-1, 2), random.randint(-1, 1), chart.grid, 3).values(),
            edits.resized(some, random.choice([-1, 1]), chart.grid, 4),
            edits.snapped(some, chart.grid, 1),
        ]
    )
    return document.apply("edit", edits.place(chart, new, some))


@given(charts(), st.randoms(use_true_random=True))
def test_undo_and_redo_retrace_any_edits(chart, random):
    document, states = Document(chart), [chart]
    for _ in range(8):
        if random_step(document, random):
            states.append(document.chart)
        assert document.chart.lanes == replace(document.chart).lanes  # checked afresh, in full
        assert document.selection <= set(document.chart.notes)
    for state in reversed(states):
        assert document.chart == state
        document.undo()
    assert not document.unsaved
    for state in states:
        assert document.chart == state
        document.redo()


@given(charts())
def test_more_lanes_lose_no_note(chart):
    assert sorted(note.time_ms for note in edits.with_keys(chart, 8).added) == [
        note.time_ms for note in chart.notes
    ]


def take_of(*presses, lanes=(0, 1), **punch):
    return Take(
        tuple(Press(time_ms, lane, time_ms + 30) for time_ms, lane in presses),
        Punch(lanes, **punch),
        Quantizing(),
    )


def test_a_punch_replaces_only_its_range_and_lanes():
    document = Document(chart_of(tap(500), tap(1000), tap(1000, 1), tap(3000)))
    document.add_take(take_of((1240, 0), (1240, 1), (2600, 0), lanes=(0,), start_ms=1000, end_ms=2000))
    assert document.chart.notes == (tap(500), tap(1000, 1), tap(1250), tap(3000))
    assert len(document.done) == 1


def test_an_adding_take_keeps_what_is_there():
    document = Document(chart_of(hold(500, 1000)))
    document.add_take(take_of((750, 0), (1250, 0), replaces=False))
    assert document.chart.notes == (hold(500, 1000), tap(1250))


def test_a_saved_take_is_quantized_again_to_a_new_bpm():
    document = Document(chart_of())
    document.add_take(take_of((605, 0), (1190, 0), (4000, 1)))
    document.add_take(take_of((4510, 1), start_ms=3000))
    document = document_from(loads(dumps(chart_from(document))))
    document.apply("tempo", grid=Grid.steady(100))
    document.requantize(0, Quantizing(notes_per_beat=1))
    assert document.chart.notes == (tap(600), tap(1200), tap(4500, 1))


def test_quantizing_again_keeps_what_was_deleted_or_moved():
    for stray in ([], [(1030, 0)]):  # a second press on a slot makes no note of its own
        document = Document(chart_of())
        document.add_take(take_of((510, 0), (990, 0), *stray, (1630, 0), (2120, 1), (3130, 1)))
        document.apply("Delete", edits.Edit(frozenset([tap(1000)])))
        document.move("Move", {tap(2125, 1): tap(2125, 3)})
        document = document_from(loads(dumps(chart_from(document))))
        document.requantize(0, Quantizing(notes_per_beat=1))
        assert document.chart.notes == (tap(500), tap(1500), tap(2125, 3), tap(3000, 1))
        document.requantize(0, Quantizing(notes_per_beat=4))
        assert document.chart.notes == (tap(500), tap(1625), tap(2125, 3), tap(3125, 1))
