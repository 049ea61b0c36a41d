import gc
import weakref

import pygame
import pytest
from hypothesis import given

from take0.live.track import load_track
from take0.modes.practice import KEPT_LAPS, Lap, Plan
from take0.rules.conditions import Conditions
from take0.screens.play.practice.loop import LoopScreen
from take0.screens.play.practice.screen import GRAPH, PracticeScreen
from take0.ui.widgets.dialog import Dialog
from take0.ways.practice import Practice
from tests.builders import chart_of, charts, hold, tap
from tests.windowed import song_folder

NOTES = (tap(500), tap(2500), tap(4000), tap(19_000))  # a bar lasts 2,000 ms


@pytest.fixture
def practise(driver, tmp_path):
    def practise(notes=NOTES, span_ms=(2100, 3000), at_once=True, **conditions):
        chart = chart_of(*notes)
        track = load_track(chart, song_folder(tmp_path / "A - B", chart, 4000), tmp_path)
        driver.app.push(Dialog(driver.app, "Caller", "", []))
        plan, go = Plan(track.chart, Conditions(**conditions), span_ms), driver.program
        driver.app.push(
            go.game_screen(Practice(plan=plan), track) if at_once else go.practice_screen(track, plan)
        )
        driver.wait(60)
        return driver.top

    return practise


def reach(driver, song_ms):
    """By the wall clock, from wherever the song now is."""
    transport = driver.top.transport
    driver.wait((song_ms - transport.time_ms(driver.wall_s)) / transport.rate, frame_ms=2000)


def play_lap(driver, key="d", late_ms=0):
    reach(driver, 2500 + late_ms)
    if key:
        driver.key(key, True)
        driver.key(key, False)
    run = driver.top.run
    reach(driver, 4001)
    driver.wait(40)
    return run


@given(charts())
def test_each_note_is_in_exactly_one_bar(chart):
    plan, notes = Plan(chart, Conditions()), []
    for bar in range(plan.bar_count):
        plan.choose(bar, bar)
        assert plan.start_ms < plan.end_ms
        notes += plan.notes
    assert tuple(notes) == chart.notes


def test_a_clean_lap_needs_accuracy_and_no_break_and_the_fastest_is_best():
    laps = [Lap(1, 1, 90, 0), Lap(2, 2, 89.99, 0), Lap(3, 2, 100, 1), Lap(4, 0.95, 100, 0)]
    assert [lap.clean for lap in laps] == [True, False, False, True]
    assert max(laps, key=lambda lap: lap.merit).number == 1


@pytest.mark.parametrize("rate", [0.5, 0.75, 1.5])
def test_fifty_laps_neither_drift_nor_pile_up(driver, practise, rate):
    loop = practise(rate=rate)
    loop.transport.keeps_pitch = False  # quicker to decode, on the same clock
    loop.transport.offset_ms = 30
    loop.retry()
    driver.wait(40)
    picture, runs = loop.scenery._picture, []
    for _ in range(50):
        audio_began_s = loop.transport._playback._first_frame / 44100
        note_heard_s = audio_began_s + (2500 - loop.transport._position_ms) / rate / 1000
        driver.wait((note_heard_s - driver.wall_s) * 1000 + 30, frame_ms=5000)
        driver.key("d", True)
        driver.key("d", False)
        assert loop.run.judge.result().errors_ms == (0,)
        runs.append(weakref.ref(loop.run))
        reach(driver, 4001)
        driver.wait(40)
    laps = loop.plan.laps
    assert (laps.count, laps.clean_count, len(laps.latest)) == (50, 50, KEPT_LAPS)
    assert loop.scenery._picture is picture
    assert not gc.isenabled() and not any(run() for run in runs)


def test_the_run_in_counts_down_for_two_real_seconds(driver, practise):
    loop, counts = practise(rate=0.5), []
    for _ in range(4):
        counts.append(loop.countdown)
        driver.wait(500, 250)
    assert counts == [3, 2, 1, 0]
    assert loop.time_ms == pytest.approx(2000, abs=30)


def test_keys_in_the_run_in_are_not_judged(driver, practise):
    loop = practise()
    driver.press("d", "k")
    assert not loop.run.judge.verdicts


def test_only_clean_laps_step_the_rate_up_to_its_limit(driver, practise):
    practise(rate=0.9, at_once=False)
    driver.press("up", "space", "enter")
    for key, late_ms in (("d", 0), ("", 0), ("d", 100), ("d", 0), ("d", 0), ("d", 0)):
        play_lap(driver, key, late_ms)
    loop = driver.top
    assert [lap.rate for lap in loop.plan.laps.latest] == [1, 1, 0.95, 0.95, 0.95, 0.9]
    assert loop.transport.rate == loop.playfield.view.rate == loop.run.judge.ruleset.rate == 1


def test_sudden_death_is_lifted_other_mods_stay_and_nothing_is_stored(driver, practise):
    loop = practise(mods=("mirror", "sudden-death"))
    missed = play_lap(driver, "")
    assert not missed.judge.failed and loop.plan.laps.latest[0].breaks == 1
    play_lap(driver, "k")
    assert loop.plan.laps.latest[0].clean
    driver.press("escape", "backspace")
    assert driver.top.title == "Caller"
    for chart in (loop.track.chart, missed.chart):
        assert not driver.program.profile.runs.history(chart.note_hash)


def test_a_hold_across_the_end_is_played_whole(driver, practise):
    loop = practise((hold(1000, 2200, 1), hold(3500, 6000), tap(4500, 2)))
    assert loop.run.chart.notes == (hold(3500, 6000),)
    reach(driver, 3500)
    driver.key("d", True)
    reach(driver, 5900)
    assert loop.plan.laps.count == 0
    reach(driver, 6000)
    driver.key("d", False)
    driver.wait(600, 100)
    assert loop.plan.laps.clean_count == 1 and loop.time_ms < 2000


def test_restarting_drops_an_unfinished_lap_and_pausing_keeps_a_finished_one(driver, practise):
    loop = practise()
    reach(driver, 2300)
    driver.press("f5")
    assert loop.time_ms < 100 and loop.plan.laps.count == 0
    reach(driver, 2500)
    driver.press("d", "escape", "r")
    assert isinstance(driver.top, PracticeScreen) and driver.top.plan.laps.clean_count == 1
    driver.press("pagedown", "enter")
    assert isinstance(driver.top, LoopScreen) and driver.top.plan.laps.count == 0
    driver.press("escape", "backspace")
    assert driver.top.title == "Caller"


def test_a_range_without_notes_does_not_start(driver, practise, monkeypatch):
    warnings = []
    monkeypatch.setattr(driver.app.toasts, "show", lambda text, warning=False: warnings.append(text))
    practise(span_ms=(8000, 9000), at_once=False)
    driver.press("enter")
    assert isinstance(driver.top, PracticeScreen) and "no notes" in warnings[0]


def test_keys_set_the_range_the_rate_and_the_pitch(driver, practise):
    plan = practise(at_once=False).plan
    driver.press("right", "down", "shift+right", "down", "left", "down", "space", "enter")
    assert (plan.bars_label, driver.top.transport.rate) == ("Bars 3–10", 0.95)
    assert not driver.top.transport.keeps_pitch


def test_dragging_draws_a_range_or_moves_one_end(driver, practise):
    plan = practise(at_once=False).plan

    def drag(from_ms, to_ms):
        from_x, to_x = (GRAPH[0] + GRAPH[2] * time_ms / 19_000 for time_ms in (from_ms, to_ms))
        driver.mouse(pygame.MOUSEBUTTONDOWN, from_x, 170)
        driver.mouse(pygame.MOUSEMOTION, to_x, 170)
        driver.mouse(pygame.MOUSEBUTTONUP, to_x, 170)
        driver.wait()
        return plan.bars_label

    assert drag(13_000, 7000) == "Bars 4–7"
    assert drag(14_000, 17_000) == "Bars 4–9"


def test_a_stall_pauses_the_lap_where_it_began(driver, practise):
    loop = practise()
    reach(driver, 2400)
    driver.stall(3000)
    driver.wait(400)
    driver.press("escape")
    assert (loop.countdown, loop.reached_ms, loop.run.judge.verdicts) == (3, pytest.approx(2400), [])
