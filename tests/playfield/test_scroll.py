from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.chart.scroll import Scroll, SpeedChange
from take0.playfield.field import Playfield
from take0.playfield.sight import PlacedNotes
from take0.playfield.view import View
from take0.rules import Conditions, autoplay, judge_replay
from take0.ways.free import FreePlay
from tests.builders import chart_of, hold, tap
from tests.windowed import song_folder


def scroll_of(*changes):
    return Scroll(tuple(map(SpeedChange._make, changes)))


STOP = scroll_of((1000, 0), (2000, 1))
REVERSAL = scroll_of((1000, -1), (2000, 1))


def lit(driver, scroll, notes, now_ms, bars=False, holding=False, **look):
    """The first and last distance from the line of each lit stretch, in ms at speed 1."""
    canvas, chart = driver.app.canvas, replace(chart_of(*notes), scroll=scroll)
    field = Playfield(4, view := View(**look))
    field.follow(chart, chart.end_ms)
    canvas.surface.fill((0, 0, 0))
    if bars:
        field.draw_bars(canvas, chart.grid, now_ms)
    else:
        field.draw_notes(canvas, 0, chart.lanes[0], now_ms, holding=holding)
    rows = np.flatnonzero(pygame.surfarray.array3d(canvas.surface).sum(axis=(0, 2)))
    distances = (view.line_y - view.y((rows + 0.5) * 720 / canvas.surface.get_height())) / view.px_per_ms
    runs = np.split(distances, np.flatnonzero(np.diff(rows) > 1) + 1)
    return sorted((run.min(), run.max()) for run in runs if len(run))


def middles(*arguments, **options):
    return pytest.approx([(low + high) / 2 for low, high in lit(*arguments, **options)], abs=12)


@pytest.mark.parametrize("look", [{}, {"upward": True}, {"rate": 1.5}])
def test_notes_stand_during_a_stop_and_go_back_during_a_reversal(driver, look):
    for now_ms, distance in ((900, 400), (1000, 300), (1500, 300), (2000, 300), (2100, 200)):
        assert middles(driver, STOP, [tap(2300)], now_ms, **look) == [distance]
    for now_ms, distance in ((900, 200), (1000, 100), (1400, 500), (2600, 500), (3000, 100)):
        assert middles(driver, REVERSAL, [tap(3100)], now_ms, **look) == [distance]
    assert not lit(driver, REVERSAL, [tap(3400)], 2000, **look)


def test_a_later_note_shows_while_an_earlier_one_is_out_of_sight(driver):
    assert middles(driver, REVERSAL, [tap(1000), tap(1900)], -100) == [200]


def test_bar_lines_stop_too(driver):
    assert middles(driver, scroll_of((1700, 0), (1900, 1)), [tap(5000)], 1800, bars=True) == [100]


def test_a_hold_reaches_from_the_line_to_its_tail_and_one_that_runs_backward_is_whole(driver):
    [stopped] = lit(driver, STOP, [hold(500, 2400)], 1500, holding=True)
    [backward] = lit(driver, REVERSAL, [hold(1000, 1300)], 500)
    assert stopped == pytest.approx((0, 400), abs=30)
    assert backward == pytest.approx((200, 500), abs=30)


def test_a_fade_goes_by_place_and_not_by_time(driver):
    assert lit(driver, STOP, [tap(2100)], 1000, fade="in")
    assert not lit(driver, STOP, [tap(2100)], 1000, fade="out")


@given(
    st.dictionaries(st.integers(0, 400), st.sampled_from([-30, -1, 0, 0.5, 2, 30]), max_size=12),
    st.lists(st.integers(0, 19), max_size=20),
    st.integers(-500, 900),
    st.integers(0, 5),
)
def test_exactly_the_notes_in_sight_are_found(speeds, lengths, low, first):
    scroll = scroll_of(*sorted(speeds.items()))
    notes = [hold(20 * index, 20 * index + length) for index, length in enumerate(lengths)]
    every = [(i, scroll.position(note.time_ms), scroll.position(note.end_ms)) for i, note in enumerate(notes)]
    wanted = [note for note in every[first:] if max(note[1:]) >= low and min(note[1:]) <= low + 90]
    assert PlacedNotes(notes, scroll).between(low, low + 90, first) == wanted


def test_effects_change_no_result_and_the_mod_that_removes_them_sets_records():
    flat = chart_of(tap(1500), hold(1800, 2500))
    chart, constant = replace(flat, scroll=REVERSAL), Conditions(("constant",))
    assert judge_replay(chart, autoplay(flat)) == judge_replay(flat, autoplay(flat))
    assert constant.chart_for(chart) == flat
    assert not constant.eases


@pytest.mark.parametrize(("mods", "shown"), [((), True), (("constant",), False)])
def test_a_game_shows_the_stop_unless_the_mod_is_on(driver, tmp_path, mods, shown):
    chart = replace(chart_of(tap(5100)), scroll=scroll_of((0, 0), (5000, 1)))
    path = song_folder(tmp_path / "song", chart)
    driver.program.play(FreePlay(path=path, auto=True, conditions=Conditions(mods)))
    driver.wait(60)
    driver.wait_until(1500)
    canvas, view = driver.app.canvas, View()
    spot = canvas.surface.subsurface(canvas.rect((490, view.line_y - 100 * view.px_per_ms - 4, 20, 8)))
    assert (pygame.surfarray.array3d(spot).min(axis=2).max() > 150) == shown
