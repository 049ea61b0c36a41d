from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.audio.medley import Cue, Medley
from take0.audio.song import Song
from take0.chart.grid import Grid, Tempo
from take0.crypt import soundtrack
from take0.crypt.bots import autoplay, play, straight_bot
from take0.crypt.dancers import DANCERS
from take0.crypt.places import Act
from take0.crypt.pulse import Pulse, check_pulse
from take0.crypt.run import CryptRun, judged
from take0.cryptview.beats import Moment
from take0.files.errors import Take0Error
from take0.live.pause import PauseMenu
from take0.screens.crypt.ending import EndingScreen, killer_of
from take0.screens.crypt.groove import Groove
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.record import Record
from take0.screens.crypt.sounds import sound_bank
from tests.screens.crypt.crawling import (
    FIRST_MS,
    await_clock,
    click_record,
    on_beat,
    skip_drawing,
    start,
    use_corridors,
)


@pytest.fixture
def order(tmp_path, monkeypatch):
    skip_drawing(monkeypatch)
    return CrawlOrder(1, (click_record(tmp_path, 150, beats=64, key="song"),))


def test_arrows_wasd_space_and_a_pad_all_act(driver, order, monkeypatch):
    use_corridors(monkeypatch, 9)
    run = start(driver, order).run
    for key in ("up", "w", "down", "s", "left", "a", "right", "d", "space"):
        on_beat(driver, key)
    driver.wait_until(run.time_of(run.beat))
    driver.post(pygame.JOYHATMOTION, instance_id=0, hat=0, value=(1, 0))
    assert [press.act for press in run.presses] == [
        *(act for act in (Act.UP, Act.DOWN, Act.LEFT, Act.RIGHT) for _ in range(2)),
        Act.HOLD,
        Act.RIGHT,
    ]
    assert run.world.bee.chain == 10


def test_the_picture_keeps_to_the_music_whatever_the_offset(driver, order):
    driver.program.preferences.change(offset=80)
    screen = start(driver, order)
    driver.wait_until(1000)
    assert screen.view_ms == pytest.approx(1080, abs=1)


@pytest.mark.parametrize("double_time", [False, True])
@pytest.mark.parametrize("paused_ms", [-20, 10, 150, 190])
def test_a_pause_costs_no_beat_even_if_the_player_taps_along_with_the_count(
    driver, order, monkeypatch, paused_ms, double_time
):
    use_corridors(monkeypatch, 9, next(dancer for dancer in DANCERS if dancer.double_time == double_time))
    screen = start(driver, order)
    run = screen.run
    on_beat(driver, "right", late_ms=-30)
    driver.wait_until(run.time_of(8) + paused_ms)
    driver.press("escape")
    assert isinstance(driver.top, PauseMenu)
    driver.wait(3000, frame_ms=1000)
    driver.press("escape")
    counts = []
    for beats_before in (3, 2, 1):
        driver.wait_until(run.time_of(run.beat - beats_before) + 15)
        counts.append(screen.view.count_at(run, Moment.of(run, screen.view_ms).beat))
        driver.press("right")
    on_beat(driver, "right")
    assert counts == [3, 2, 1]
    assert run.world.bee.chain == run.beats == 2


def test_a_stall_costs_no_beat(driver, order, monkeypatch):
    use_corridors(monkeypatch, 9)
    screen = start(driver, order)
    on_beat(driver, "right")
    driver.wait(40)
    driver.stall(5000, "left", "enter")
    assert "held up" in driver.top.message
    driver.wait(1000, frame_ms=100)
    driver.press("escape")
    assert screen.countdown == 3
    await_clock(driver)
    on_beat(driver, "right")
    assert screen.run.world.bee.chain == screen.run.beats == 2


def test_a_run_that_was_left_goes_on_from_its_floor_and_its_replay_holds(driver, tmp_path, monkeypatch):
    use_corridors(monkeypatch, 2)
    skip_drawing(monkeypatch)
    order = CrawlOrder(1, (click_record(tmp_path, 150), click_record(tmp_path, 110)), floors=2, music="two")
    start(driver, order)
    for _ in range(3):
        on_beat(driver, "right")
    driver.press("escape", "backspace")
    left = driver.program.profile.crypt.left_run()
    assert (left.floor, left.music) == (2, "two")

    run = start(driver, replace(order, seed=0, resume=left.replay())).run
    assert (run.world.floor.number, run.world.at, run.pulses[-1].bpm) == (2, (1, 5), 110)
    for _ in range(2):
        on_beat(driver, "right")
    driver.wait(2000, frame_ms=500)
    (best,) = driver.program.profile.crypt.bests()
    assert (driver.top.place, best.score, judged(best.replay()).world.bee.chain) == (1, 450, 4)
    assert driver.program.profile.crypt.left_run() is None


def test_nudges_and_taps_move_the_beats_and_are_remembered_only_at_the_pause(driver, order):
    remembered = []
    run = start(driver, replace(order, on_retimed=remembered.append)).run
    driver.press("]", "]", "shift+[")
    driver.wait_until(2000)
    assert (run.time_of(1), run.time_of(8)) == (400, pytest.approx(3209))
    for tap in range(8):
        driver.wait_until(2000 + 500 * tap)
        driver.press("t")
    driver.wait_until(9000)
    assert (run.pulses[-1].bpm, run.pulses[-1].time_ms % 500) == (120, pytest.approx(0, abs=1))
    assert not remembered
    driver.press("escape")
    (record,) = remembered
    assert (record.key, record.bpm, record.first_beat_ms) == ("song", 120, pytest.approx(FIRST_MS, abs=1))


@pytest.mark.parametrize("floor", [1, 2])
def test_the_house_tune_takes_over_from_a_record_that_wont_play(driver, order, monkeypatch, floor):
    use_corridors(monkeypatch, 1)
    gone = Record("Gone", order.records[0].path.with_name("gone.ogg"), 90, 0)
    screen = start(driver, replace(order, records=(*order.records[: floor - 1], gone)))
    if floor == 2:
        on_beat(driver, "right")
    while screen.deck.groove.record.title != "Mirrorball Garden":
        driver.wait(1)
    assert screen.run.pulses[-1].bpm == 124
    driver.press("escape")
    warning = driver.top.message
    assert warning.startswith("Gone won't play: ") and warning.endswith("The house tune takes over.")


def test_a_record_that_fails_in_the_middle_is_replaced_at_a_seam(driver, order):
    class Failing:
        def blocks(self, start_ms):
            raise Take0Error("the disk is gone")

    medley = Medley()
    medley.cues.append(Cue(0, Failing()))
    assert not next(medley.blocks()).any()
    screen = start(driver, order)
    driver.wait_until(5000)
    screen.deck.medley.failures.append((screen.deck.medley.cues[0], medley.failures[0][1]))
    while len(screen.run.pulses) == 1:
        driver.wait(1)
    assert (screen.run.pulses[-1].bpm, screen.run.pulses[-1].is_seam) == (124, True)
    assert screen.warning == "At 150 won't play: the disk is gone. The house tune takes over."


def test_a_death_is_heard_stored_and_shown_and_can_be_watched_and_retried(driver, order):
    seed, expected = next(
        (seed, run)
        for seed in range(50)
        if (run := play(CryptRun(seed), straight_bot)).died and run.world.bee.score and run.beats < 60
    )
    driver.program.preferences.change(effect_volume=50)
    crypt = driver.program.profile.crypt
    run = start(driver, replace(order, seed=seed)).run
    while not run.is_over:
        assert not crypt.met()
        on_beat(driver, straight_bot(run.world).replace("hold", "space"))
    driver.wait(2000, frame_ms=250)
    assert isinstance(driver.top, EndingScreen) and run.world == expected.world
    assert killer_of(run).kind.name in crypt.met()
    for name in ("hurt", "hole", "death"):
        assert any(np.array_equal(effect, sound_bank()[name] / 2) for effect in driver.output.effects)

    driver.press("w")
    await_clock(driver)
    driver.press("enter")
    assert driver.top.run.world == run.world and len(crypt.bests()) == 1
    driver.press("escape", "r")
    assert (driver.top.run.seed, driver.top.run.beats) == (seed, 0)


def test_a_replay_turns_to_the_next_floor_and_back_and_ends_as_it_is_judged(driver, monkeypatch):
    use_corridors(monkeypatch, 3)
    script = autoplay(1, floors=3)
    screen = start(driver, CrawlOrder(1, script=script))
    seen = []
    for key in ("right", "right", "right", "left"):
        driver.press(key)
        await_clock(driver)
        seen.append((screen.run.world.floor.number, screen.deck.groove.record.bpm))
    assert seen == [(2, 130), (3, 140), (3, 140), (2, 130)]
    driver.wait(14_000, frame_ms=500)
    assert driver.top.run.world == judged(script).world and isinstance(driver.top, EndingScreen)


@given(st.lists(st.tuples(st.floats(1, 3000), st.floats(1, 2000), st.floats(0, 4)), min_size=1, max_size=12))
def test_any_tempo_map_gives_beats_that_the_rules_accept(changes):
    starts_ms = np.cumsum([gap_ms for gap_ms, _, _ in changes])
    grid = Grid(tuple(Tempo(ms, bpm, 4, beat) for ms, (_, bpm, beat) in zip(starts_ms, changes, strict=True)))
    groove = Groove(Record("", None, 120, 0, grid=grid), None)
    beat = groove.first
    for number in range(40):
        before, beat = beat, groove.after(beat)
        check_pulse(Pulse(number + 1, beat.time_ms, beat.bpm), Pulse(number, before.time_ms, before.bpm))


def test_each_track_of_the_soundtrack_starts_over_after_its_last_beat(tmp_path):
    for floor in range(1, len(soundtrack.TITLES) + 1):
        title, path, bpm = soundtrack.track_of(floor)
        groove = Groove(Record(title, path, bpm, soundtrack.FIRST_BEAT_MS), Song.open(path, tmp_path))
        beats = [groove.beat_number(number) for number in range(1, soundtrack.BEATS + 1)]
        assert beats.index(groove.first) == soundtrack.BEATS - 1
