import numpy as np
import pygame
import pytest

from take0.chart import Grid, Tempo
from take0.screens.make.home import HomeScreen
from take0.screens.make.setup.strip import OVERVIEW
from tests.builders import write_clicks


@pytest.fixture
def screen(driver, studio, tmp_path):
    driver.drop(write_clicks(tmp_path / "Us - Ours.wav", length_ms=8000))
    driver.top.detector.cancel()
    driver.top.tuner.set_grid(Grid.steady(120), "")
    driver.wait(100)
    return driver.top


@pytest.fixture
def picture(tmp_path):
    pygame.image.save(pygame.Surface((8, 8)), tmp_path / "cover.png")
    return tmp_path / "cover.png"


def retitle(driver):
    driver.click(460, 120)
    driver.type("!")
    driver.press("escape")


def test_eight_taps_set_tempo_and_phase(driver, screen):
    for beat in range(8):
        driver.wait(1100 + 400 * beat - screen.tuner.transport.time_ms(driver.wall_s), 250)
        driver.press("t")
    tempo = screen.setup.grid.tempos[0]
    assert (tempo.bpm, tempo.time_ms) == pytest.approx((150, 1100), abs=1)


@pytest.mark.parametrize(
    ("x", "y", "tempo"),
    [
        (830, 404, Tempo(0, 119)),
        (940, 404, Tempo(0, 121)),
        (1050, 404, Tempo(0, 60)),
        (1170, 404, Tempo(0, 240)),
        (830, 444, Tempo(-5, 120)),
        (940, 444, Tempo(5, 120)),
        (1030, 444, Tempo(0, 120, 3)),
        (1190, 444, Tempo(0, 120, 5)),
        (1190, 567, Tempo(500, 120)),
    ],
)
def test_the_tempo_buttons(driver, screen, x, y, tempo):
    driver.click(x, y)
    assert screen.setup.grid.tempos[0] == tempo


def test_pausing_seeking_and_looping(driver, screen):
    left, top, width, _ = OVERVIEW
    driver.press("space")
    driver.click(left + width * 0.75, top + 12)
    driver.wait(500, 250)
    assert screen.tuner.time_ms == pytest.approx(6000, abs=50)
    driver.press("space")
    driver.wait(3000, 100)
    assert 300 < screen.tuner.time_ms < 1100


def test_the_metronome_is_on_the_beats_even_with_effects_off(driver, studio, tmp_path):
    driver.program.preferences.change(effect_volume=0)
    driver.drop(write_clicks(tmp_path / "a.wav"))
    tuner = driver.top.tuner
    tuner.set_grid(Grid.steady(150, 100))
    times_ms, sounds = zip(*tuner.transport.clicks(0, 2000), strict=True)
    assert times_ms == (100, 500, 900, 1300, 1700)
    assert all(np.abs(sound).max() > 0.01 for sound in sounds)
    assert [sound is sounds[0] for sound in sounds] == [True, False, False, False, True]
    driver.press("m")
    assert not list(tuner.transport.clicks(0, 2000))


def test_names_and_a_dropped_cover_reach_the_chart(driver, screen, picture):
    retitle(driver)
    driver.drop(picture)
    driver.press("f1")
    assert driver.top is not screen
    driver.press("escape", "ctrl+e")
    assert (driver.top.work.title, driver.top.work.files.art) == ("Ours!", picture)


def test_a_cover_is_picked_and_a_bad_one_is_refused(driver, screen, picture):
    driver.click(560, 130)
    driver.type("cover")
    driver.press("enter")
    assert screen.setup.art_path == picture
    picture.with_name("bad.png").write_text("no")
    driver.drop(picture.with_name("bad.png"))
    assert screen.setup.art_path == picture


def test_escape_asks_only_after_typing(driver, studio, screen):
    retitle(driver)
    driver.press("escape", "enter")
    assert (driver.top, screen.setup.title) == (screen, "Ours!")
    driver.press("escape", "down", "enter")
    assert isinstance(driver.top, HomeScreen)


def test_closing_the_window_remembers_the_tempo(driver, screen):
    driver.press(".")
    driver.post(pygame.QUIT)
    assert not driver.app.screens
    assert [grid.tempos[0].bpm for grid in driver.program.profile.tempos._values().values()] == [240]


def test_listening_goes_on_from_where_a_stall_began(driver, screen):
    before_ms = screen.tuner.time_ms
    driver.stall(3000)
    driver.wait(100)
    assert screen.tuner.time_ms == pytest.approx(before_ms + 100, abs=1)
