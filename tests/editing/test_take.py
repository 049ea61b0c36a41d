import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.chart import Chart, Grid, Tempo
from take0.editing.take import NOTES_PER_BEAT, Press, Punch, Quantizing, Recorder, Take, lateness_ms, quantize
from tests.builders import grids, hold, tap

GRID = Grid.steady(100)  # slots 150 ms apart


def notes(*presses, grid=GRID, **options):
    take = Take(tuple(sorted(Press(down, 0, up) for down, up in presses)), Punch((0,)), Quantizing(**options))
    return list(quantize(take, grid))


def test_presses_snap_to_the_nearest_slot():
    assert notes((74, 80), (375, 380), (-100, -90)) == [tap(0), tap(450)]


@pytest.mark.parametrize(
    ("press", "min_hold_ms", "expected"),
    [
        ((300, 551), 250, hold(300, 600)),
        ((300, 550), 250, tap(300)),
        ((370, 530), 250, tap(300)),
        ((230, 670), 300, tap(300)),
    ],
)
def test_a_hold_needs_both_lengths_to_exceed_the_minimum(press, min_hold_ms, expected):
    assert notes(press, min_hold_ms=min_hold_ms) == [expected]


def test_a_note_on_the_end_of_the_last_is_dropped():
    assert notes((0, 590), (620, 640), (700, 720)) == [hold(0, 600), tap(750)]


def test_lateness_is_measured_across_midpoints_and_taken_out():
    noise = random.Random(2)
    presses = [(down := 300 * n + 62 + round(noise.gauss(0, 14)), down + 40) for n in range(100)]
    assert lateness_ms(tuple(Press(d, 0, u) for d, u in presses), GRID, 4) == pytest.approx(62, abs=4)
    on_slots = [tap(300 * n) for n in range(100)]
    assert notes(*presses) != on_slots == notes(*presses, removes_lateness=True)


def test_keys_still_down_are_closed():
    recorder = Recorder()
    for event in ((5, 1, False), (10, 1, True), (20, 1, True)):
        recorder.key(*event)
    assert recorder.close(900) == (Press(10, 1, 900),)


def test_stepping_crosses_tempo_changes():
    grid = Grid((Tempo(0, 120), Tempo(1200, 60)))
    assert [grid.step(time_ms, 1, 1) for time_ms in (500, 1000, 1200)] == [1000, 1200, 2200]
    assert [grid.step(time_ms, 1, -1) for time_ms in (2200, 1200, 1000)] == [1200, 1000, 500]


@given(
    grids(),
    st.sampled_from(NOTES_PER_BEAT),
    st.lists(st.tuples(st.integers(-500, 30000), st.integers(0, 3), st.integers(0, 900))),
)
def test_any_take_makes_a_valid_chart_on_the_grid(grid, per_beat, rows):
    presses = tuple(sorted(Press(down, lane, down + length) for down, lane, length in rows))
    chart = Chart(4, quantize(Take(presses, Punch((0, 1, 2, 3)), Quantizing(per_beat)), grid), grid)
    assert all(abs(grid.snap(note.time_ms, per_beat) - note.time_ms) <= 0.501 for note in chart.notes)


def test_short_takes_of_random_presses_are_seldom_given_a_lateness():
    chance = random.Random(1)
    takes = [[chance.randrange(20_000) for _ in range(24)] for _ in range(200)]
    presses = (tuple(Press(down_ms=ms, lane=0, up_ms=ms + 50) for ms in take) for take in takes)
    assert sum(lateness_ms(take, Grid.steady(134), 4) is not None for take in presses) <= 6
