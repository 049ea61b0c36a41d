"""Charts written as an .sm and read again."""

from hypothesis import given
from hypothesis import strategies as st

from take0.chart import Chart, Grid, Note, Tempo
from take0.chart.grid import round_ms
from take0.formats.foreign import repaired
from take0.formats.stepmania import simfile, writer
from tests.builders import tap


def again(chart):
    text, warnings = writer.write([chart], [1], 0)
    return repaired(*simfile.read_sm(text))[0], text, warnings


def furthest_move_ms(chart, read):
    return max(abs(old.time_ms - new.time_ms) for old, new in zip(chart.notes, read.notes, strict=True))


@st.composite
def grids(draw):
    bpm = st.one_of(st.just(0.001), st.floats(20, 400).map(lambda x: round(x, 3)))
    tempos = [
        Tempo(step * 100.37, draw(bpm), draw(st.integers(1, 7)), draw(st.integers(0, 47)) / 12)
        for step in sorted(draw(st.sets(st.integers(0, 60), min_size=1, max_size=6)))
    ]
    return Grid(tuple(tempos))


@given(grids(), st.sampled_from([1, 3, 4]))
def test_notes_on_any_grid_keep_their_times(grid, per_beat):
    times_ms = {round_ms(line.time_ms) for line in grid.lines(0, 7000, per_beat)} or {0}
    chart = Chart(4, tuple(map(tap, sorted(times_ms))), grid)
    assert furthest_move_ms(chart, again(chart)[0]) <= 1


@given(grids(), st.sets(st.integers(0, 200), min_size=1))
def test_notes_off_the_grid_move_by_8_ms_at_most(grid, steps):
    chart = Chart(4, tuple(tap(step * 37) for step in sorted(steps)), grid)
    assert furthest_move_ms(chart, again(chart)[0]) <= 8


def test_stops_and_delays_come_back_as_they_were():
    source = "#BPMS:0=120;#STOPS:1=0.25;#DELAYS:2=0.5;#NOTES:dance-single::Easy:1::\n1000\n0100\n0010\n0001;"
    chart = repaired(*simfile.read_sm(source))[0]
    read, text, _ = again(chart)
    assert (read.notes, read.grid, read.scroll) == (chart.notes, chart.grid, chart.scroll)
    assert {"#BPMS:0.000=120;", "#STOPS:1.000=0.25;", "#DELAYS:2.000=0.5;"} <= set(text.splitlines())


def test_notes_closer_than_a_row_all_stay_and_the_move_is_told():
    read, _, warnings = again(Chart(4, (Note(0, 0, 2), Note(4, 0, 4)), Grid.steady(125)))
    assert read.notes == (Note(0, 0, 10), Note(20, 0, 20))
    assert "2 of its notes moved, by up to 16 ms" in warnings[0]
