import re

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.keys import SCANCODES
from take0.rules import Replay, autoplay, judge_replay
from take0.rules.ruleset import Judgment
from take0.rules.run import Run
from take0.screens.play.game import GameScreen
from take0.screens.play.results.screen import ResultsScreen
from take0.ui.widgets.dialog import Dialog
from take0.ui.widgets.form import ROW_HEIGHT
from take0.ways.free import FreePlay
from take0.ways.watching import Watching
from tests.builders import chart_of, hold, played_charts, tap
from tests.windowed import song_folder


@pytest.fixture
def start(driver, tmp_path):
    def start(*notes, length_ms=2000, **request):
        path = song_folder(tmp_path / "A - B", chart_of(*notes), length_ms)
        driver.program.play((Watching if "script" in request else FreePlay)(path=path, **request))
        driver.wait(60)
        while driver.top.realtime and not driver.top.transport.playing:  # slow loading takes frames too
            driver.wait(20)
        return driver.top

    return start


def test_a_chart_longer_than_its_audio_is_played_to_the_results(driver, start):
    start(tap(500), hold(1000, 4000, 3))
    for time_ms, key, down in ((512, "d", True), (560, "d", False), (930, "k", True), (4000, "k", False)):
        driver.wait_until(time_ms)
        driver.key(key, down)
    driver.wait(1500, 250)
    assert isinstance(driver.top, ResultsScreen)
    assert driver.top.result.errors_ms == (12, -70, 0)


def test_a_positive_offset_makes_notes_later(driver, start):
    driver.program.preferences.change(offset=40)
    game = start(tap(500), tap(9000))
    driver.wait_until(500)
    assert game.transport._position_ms + game.transport._playback.elapsed_ms(driver.wall_s) == pytest.approx(
        540
    )


def test_lanes_go_by_place_and_never_repeat(driver, start):
    game = start(tap(500), tap(1500))
    driver.wait_until(500)
    driver.post(pygame.KEYDOWN, key=ord("в"), scancode=7, mod=0)
    driver.wait_until(1500)
    assert len(game.run.inputs) == game.run.judge.counts[Judgment.AWESOME] == 1


@pytest.mark.parametrize("taken_up", [True, False])
def test_a_hold_can_be_taken_up_after_losing_focus(driver, start, taken_up):
    game = start(tap(400, 1), hold(500, 3000))
    driver.wait_until(500)
    driver.key("f", True)
    driver.key("d", True)
    driver.wait_until(1000)
    pygame.event.post(pygame.Event(pygame.KEYUP, key=ord("d"), scancode=7, mod=0))
    driver.post(pygame.WINDOWFOCUSLOST)
    assert isinstance(driver.top, Dialog)
    driver.wait(5000, 1000)
    driver.press("escape")
    driver.wait_until(400)
    assert game.countdown == 2
    driver.press("f")
    driver.key("d", taken_up)
    driver.wait_until(3000)
    driver.key("d", False)
    judgments = [verdict.judgment.value for verdict in game.run.judge.verdicts]
    assert judgments == ["cool", "awesome", "awesome" if taken_up else "break"]


def test_a_stalled_device_pauses_and_is_reopened(driver, start):
    start(tap(5000))
    driver.output.plugged_in = False
    driver.wait()
    assert "sound device" in driver.top.message
    assert driver.output.reopened


def test_a_run_resumed_in_silence_gets_its_sound_back(driver, start):
    start(tap(9000))
    driver.output.plugged_in = False
    driver.wait()
    driver.press("escape")
    tries = driver.output.reopened
    driver.wait(2500, 250)
    assert driver.output.reopened > tries
    assert driver.output.feed is None
    driver.output.plugged_in = True
    driver.wait(100)
    assert driver.output.feed is not None


def test_enter_skips_a_long_intro_and_outro(driver, start):
    game = start(tap(20_000), length_ms=30_000, auto=True)
    driver.press("enter")
    assert game.time_ms == pytest.approx(17_000, abs=50)
    driver.wait_until(22_000)
    assert driver.top is game
    driver.press("enter")
    assert driver.top.result.score == 300_000


def test_one_key_retries_and_the_mouse_can_too(driver, start):
    game = start(tap(500))
    driver.press("f5")
    assert isinstance(driver.top, GameScreen)
    assert driver.top is not game
    game = driver.top
    driver.press("escape")
    driver.click(640, 340 - ROW_HEIGHT * len(game.pause_rows()) // 2)
    assert isinstance(driver.top, GameScreen)
    assert driver.top is not game


def test_speed_wraps_round(driver, start):
    start(tap(5000))
    driver.press(*["down"] * 4)
    assert driver.top.playfield.view.speed == 5


def test_a_failed_run_ends_at_once(driver, start):
    start(*(tap(100 + n) for n in range(30)), tap(60_000))
    driver.wait(5000, 250)
    assert driver.top.result.rank() == "F"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "missing or empty"), (b"junk" * 99, r"song\.wav: (the file|it) is damaged")]
)
def test_without_a_song_a_silent_clock_is_offered(driver, tmp_path, data, cause):
    path = song_folder(tmp_path, chart_of(tap(100)))
    (tmp_path / "song.wav").write_bytes(data)
    (tmp_path / "albumart.jpg").write_bytes(b"junk")
    driver.program.play(FreePlay(path=path))
    driver.wait()
    assert re.search(cause, driver.top.message)  # without ffmpeg, it may be another format too
    driver.press("enter")
    assert "albumart.jpg: the picture is damaged" in driver.app.toasts.texts[0]
    driver.wait(5000, 250)
    assert isinstance(driver.top, ResultsScreen)


def test_without_a_device_a_silent_clock_is_offered(driver, start, drawn):
    driver.output.plugged_in = False
    assert start(tap(100)).title == "No sound"
    assert "Play without sound" in drawn
    driver.press("enter")
    driver.wait(6000, 250)
    assert isinstance(driver.top, ResultsScreen)


def test_autoplay_in_a_window_equals_headless(driver, start):
    game = start(*(tap(30 * n, n % 4) for n in range(100)), auto=True)
    driver.wait(8000, 137)
    assert driver.top.result == judge_replay(game.track.chart, autoplay(game.track.chart))


@given(played_charts(), st.randoms(use_true_random=True))
def test_a_run_with_pauses_equals_its_replay(played, random):
    chart, inputs = played
    run = Run(chart)
    for event in inputs:
        if random.random() < 0.1:
            run.pause()
        run.advance(event.time_ms + random.randint(-300, 5), [random.random() < 0.5 for _ in range(8)])
        run.play(event)
    run.judge.finish()
    assert run.judge.result() == judge_replay(chart, run.replay())


@pytest.mark.parametrize(
    ("request_", "labels", "again"),
    [
        ({}, [], "Retry"),
        ({"auto": True}, ["Autoplay"], "Watch again"),
        ({"script": Replay(())}, ["Replay"], "Watch again"),
    ],
)
def test_a_watched_run_says_so(driver, start, request_, labels, again):
    start(tap(1000), **request_)
    assert driver.top.scenery.labels == labels
    assert driver.top.pause_choices()[0].label == again


def test_trying_the_keys_while_the_guide_shows_is_free(driver, start):
    game = start(tap(9000), tap(12000))
    driver.wait_until(0)
    driver.press(*"dfjk" * 12)
    assert (game.run.judge.hp, game.run.inputs) == (200, [])
    driver.wait_until(8400)
    driver.press("d")
    assert game.run.judge.counts[Judgment.FAULT] == 1


def test_keys_still_being_tapped_do_nothing_on_the_results(driver, start):
    driver.program.preferences.change(keys={**driver.program.preferences.settings.keys, 4: tuple("qwop")})
    start(tap(500))
    driver.wait_until(1000)
    for key in "qwop" * 5:
        driver.press(key)
        driver.wait(200)
    assert [type(screen) for screen in driver.app.screens] == [ResultsScreen]
    driver.wait(1100)
    driver.press("w")
    assert driver.top.run.script is not None


def play_keys(driver, *presses):
    for time_ms, key, down in presses:
        driver.wait_until(time_ms)
        driver.key(key, down)
    driver.wait(40)


def test_the_arrows_can_be_lanes_and_then_leave_the_speed_alone(driver, start):
    driver.program.preferences.change(**{"keys.4": "left down up right"})
    game = start(tap(500, 1), tap(700, 2), tap(9000))
    speed = game.playfield.view.speed
    play_keys(driver, (500, "down", True), (700, "up", True))
    assert game.run.judge.counts[Judgment.AWESOME] == 2
    assert game.playfield.view.speed == speed


def test_a_lanes_two_keys_both_hit_and_can_pass_a_hold_between_them(driver, start):
    driver.program.preferences.change(**{"second_keys.4": "s none none none"})
    game = start(tap(500), tap(600), hold(1000, 2000), tap(9000))
    play_keys(driver, (500, "d", True), (600, "s", True), (650, "d", False), (700, "s", False))
    play_keys(driver, (1000, "d", True), (1300, "s", True), (1400, "d", False), (2000, "s", False))
    assert {name: count for name, count in game.run.judge.counts.items() if count} == {Judgment.AWESOME: 4}


def test_automatic_fever_is_a_press_in_the_replay_and_sets_records(driver, start):
    driver.program.preferences.change(auto_fever=True)
    game = start(*(tap(500 + 60 * number) for number in range(41)), tap(9000))
    play_keys(driver, *((500 + 30 * half, "d", half % 2 == 0) for half in range(82)))
    assert game.run.judge.tier == 2
    assert [event.action for event in game.run.replay().inputs].count("fever") == 1
    assert game.run.conditions.mods == ()


def test_the_pause_menu_changes_the_offset_volume_and_speed_of_the_song_under_way(driver, start):
    game = start(tap(500), tap(9000))
    driver.press("escape", "up", "right", "right", "up", "left", "up", "right", "enter")
    settings = driver.program.preferences.settings
    assert driver.top is game
    assert (settings.offset, game.transport.offset_ms) == (2, 2)
    assert (settings.speed, game.playfield.view.speed) == (2.51, 2.51)
    assert (settings.music_volume, game.transport.volume) == (75, 0.75)


@pytest.mark.parametrize("stall_ms", [260, 1233, 60_000])
def test_a_stall_pauses_where_it_began_and_loses_nothing(driver, start, stall_ms):
    game = start(hold(500, 1500), tap(1100, 1), tap(1300, 2))
    driver.wait_until(500)
    driver.key("d", True)
    driver.wait_until(1000)
    pygame.event.post(pygame.Event(pygame.KEYUP, key=0, scancode=SCANCODES["d"], mod=0))
    driver.stall(stall_ms, "f", "j", "enter", "escape")
    assert "held up" in driver.top.message
    assert game.reached_ms == pytest.approx(1000)
    driver.wait(2000, 100)
    driver.press("escape")
    assert game.countdown == 3
    for time_ms, key, down in ((700, "d", True), (1100, "f", True), (1300, "j", True), (1500, "d", False)):
        driver.wait_until(time_ms)
        driver.key(key, down)
    driver.wait(100)
    result = judge_replay(game.run.chart, game.run.replay())
    assert (result.errors_ms, game.run.pauses) == ((0, 0, 0, 0), 1)
    assert result == game.run.judge.result()


def test_slow_frames_do_not_pause_nor_does_a_stall_after_the_last_note(driver, start):
    game = start(tap(1500), length_ms=9000)
    for _ in range(20):
        driver.stall(240)
    assert game.is_over
    driver.stall(1000)
    assert (driver.top, game.run.pauses) == (game, 0)


def test_a_watched_run_goes_on_from_where_a_stall_began(driver, start):
    game = start(tap(1500), script=autoplay(chart_of(tap(1500))))
    driver.wait_until(1000)
    driver.stall(3000)
    driver.wait(100)
    assert (driver.top, game.time_ms) == (game, pytest.approx(1100, abs=1))


@pytest.mark.parametrize(("auto", "heading"), [(False, "READY"), (True, "WATCH")])
def test_only_one_who_plays_is_told_the_fever_key(start, drawn, auto, heading):
    start(tap(2500), auto=auto)
    assert heading in drawn
    assert ("Fever, when its gauge is full" in drawn) is not auto
