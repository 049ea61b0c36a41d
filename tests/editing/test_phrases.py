from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.chart import Chart, Grid, Note, Tempo
from take0.chart.grid import round_ms
from take0.editing import edits, phrases
from take0.editing.beats import Beats, division_at
from take0.editing.document import Document
from take0.editing.phrases import Phrase
from tests.builders import chart_of, hold, tap

CHANGING = Grid((Tempo(37, 134), Tempo(37 + 16 * 60000 / 134, 150)))


def random_grid(random):
    """Stretches of a whole number of beats, or of any length."""
    bpms = [random.choice([60, 134, 150, random.uniform(60, 200)]) for _ in range(random.randint(1, 4))]
    lengths_ms = [random.choice([8, 16, random.uniform(4, 20)]) * 60000 / bpm for bpm in bpms[:-1]]
    return Grid(tuple(map(Tempo, accumulate(lengths_ms, initial=random.uniform(0, 900)), bpms)))


def is_on(grid, time_ms, per_beat):
    return abs(grid.snap(time_ms, per_beat) - time_ms) <= 0.501


@given(st.randoms(use_true_random=True), st.sampled_from([(1, 2, 3, 4, 6, 8, 12, 24), (1, 5), (1, 7), (11,)]))
def test_notes_on_the_grid_stay_on_it_through_any_edits(random, snaps):
    """Every snap of a run divides its last one, so that is the grid.

    A corrected tempo doesn't know a typed snap, and leaves a note alone that it would push out of the song.
    """
    grid = random_grid(random)
    notes = []
    for _ in range(30):
        head_ms, per_beat = random.uniform(1000, 30000), random.choice(snaps)
        head_ms, tail_ms = (
            round_ms(grid.snap(head_ms + ms, per_beat)) for ms in (0, random.choice([0, 700]))
        )
        notes.append(Note(head_ms, random.randrange(4), tail_ms))
    document = Document(Chart(4, (), grid))
    document.apply("Add", edits.place(document.chart, notes))
    document.done.clear()
    for _ in range(25):
        chart, per_beat = document.chart, random.choice(snaps)
        grid, some = chart.grid, random.sample(chart.notes, random.randint(1, len(chart.notes)))
        match random.choice(["move", "reverse", "stretch", "paste", "resize", "retime", "undo", "redo"]):
            case "move":
                by_beats = phrases.beats_to(some, min(some), random.randint(-9, 30), grid, per_beat)
                document.move("", phrases.moved(some, by_beats, 0, grid, per_beat))
            case "reverse":
                document.move("", phrases.reversed_in_time(some, grid, per_beat))
            case "stretch":
                document.move("", phrases.stretched(some, 2, grid, per_beat))
            case "paste":
                to_ms = round_ms(grid.snap(random.uniform(1000, 40000), per_beat))
                pasted = Phrase.of(chart, some, None, per_beat).at(chart, to_ms, per_beat)
                document.apply("", edits.place(chart, pasted.notes))
            case "resize":
                document.apply("", edits.place(chart, edits.resized(some, 1, grid, per_beat), some))
            case "retime" if snaps != (11,) and chart.start_ms > grid.tempos[0].time_ms:
                old = random.choice(grid.tempos)
                new = old._replace(time_ms=old.time_ms + random.uniform(0, 30), bpm=random.uniform(60, 200))
                document.retime("", grid.with_tempo(new, old), keep_beats=True)
            case "undo":
                document.undo()
            case "redo":
                document.redo()
        chart = document.chart
        ends_ms = [time_ms for note in chart.notes for time_ms in (note.time_ms, note.end_ms)]
        assert [time_ms for time_ms in ends_ms if not is_on(chart.grid, time_ms, snaps[-1])] == []


def on_beats(*beats):
    """Taps on those beats of `CHANGING`."""
    first, second = CHANGING.tempos
    return [tap(round_ms(second.time_ms + (b - 16) * (first if b < 16 else second).beat_ms)) for b in beats]


def test_a_phrase_is_pasted_in_beats_at_another_tempo():
    notes = on_beats(*(slot / 4 for slot in range(31)))
    chart = Chart(4, tuple(notes), CHANGING)
    pasted = Phrase.of(chart, notes, None, 4).at(chart, on_beats(12)[0].time_ms, 4)
    assert pasted.notes == on_beats(*(12 + slot / 4 for slot in range(31)))


def test_a_move_across_a_tempo_change_keeps_triplets_and_comes_back():
    notes = on_beats(15 + 1 / 3, 15.75, 16, 17 + 2 / 3)
    there = phrases.moved(notes, phrases.beats_to(notes, notes[0], 4, CHANGING, 4), 0, CHANGING, 4).values()
    assert list(there) == on_beats(16 + 1 / 3, 16.75, 17, 18 + 2 / 3)
    assert list(phrases.moved(there, -1, 0, CHANGING, 4).values()) == notes


def test_reverse_and_stretch():
    notes, grid = [hold(500, 750), tap(1000, 1), tap(2000, 2)], chart_of().grid
    assert list(phrases.reversed_in_time(notes, grid, 4).values()) == [
        hold(1750, 2000),
        tap(1500, 1),
        tap(500, 2),
    ]
    assert list(phrases.stretched(notes, 2 / 3, grid, 4).values()) == [
        hold(500, 667),
        tap(833, 1),
        tap(1500, 2),
    ]


@pytest.mark.parametrize(
    ("time_ms", "per_beat", "division"),
    [
        (500, 4, 1),
        (750, 4, 2),
        (667, 4, 3),
        (600, 4, 5),
        (571, 4, 7),
        (545, 4, None),
        (545, 11, 11),
        (505, 4, None),
    ],
)
def test_a_times_division(time_ms, per_beat, division):
    assert division_at(Grid.steady(120), time_ms, per_beat) == division


def test_many_times_mean_the_same_beats_as_each_alone():
    beats = Beats(Grid((Tempo(100.3, 133.981), Tempo(1500.4, 150), Tempo(2700, 311))))
    times_ms = range(4000)
    assert beats.all_meant(times_ms, 17).tolist() == [beats.meant(time_ms, 17) for time_ms in times_ms]
