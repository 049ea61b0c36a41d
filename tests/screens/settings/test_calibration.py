from random import Random
from statistics import mean

import pygame
import pytest

from take0.screens.settings.calibration.estimate import BEAT_MS
from take0.screens.settings.calibration.picture import PictureScreen
from take0.ui.screen import Screen
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.windowed import song_folder


class Below(Screen):
    def draw(self, canvas):
        canvas.backdrop()


@pytest.fixture
def show(driver):
    def show():
        driver.app.push(Below())
        driver.app.push(driver.program.calibration_screen())
        driver.wait(60)
        return driver.top

    return show


def strike_at(driver, audio_ms, key="d"):
    """By the audio's own time, as a player's ear goes, whatever the offset."""
    driver.wait_until(audio_ms - driver.top.transport.offset_ms)
    driver.key(key, True)
    driver.key(key, False)


def tap_along(driver, errors_ms):
    for beat, error_ms in enumerate(errors_ms, 1):
        strike_at(driver, beat * BEAT_MS + error_ms)


@pytest.mark.parametrize("latency_ms", [-200, 35, 240])
def test_a_later_run_with_the_same_latency_centres_on_zero(driver, show, tmp_path, latency_ms):
    random = Random(3)
    driver.program.preferences.change(offset=-70)
    show()
    errors_ms = [random.gauss(latency_ms, 15) for _ in range(12)]
    errors_ms[2] += 170
    errors_ms[7] -= 230
    tap_along(driver, errors_ms)
    driver.press("enter", "enter")
    assert isinstance(driver.top, Below)
    assert driver.program.preferences.settings.offset == pytest.approx(latency_ms, abs=10)

    notes = [tap(500 * beat) for beat in range(1, 25)]
    driver.program.play(FreePlay(path=song_folder(tmp_path / "A - B", chart_of(*notes))))
    driver.wait(60)
    game = driver.top
    for note, noise_ms in zip(notes, [-15, 15] * 12, strict=True):  # even, so the offset alone moves the mean
        strike_at(driver, note.time_ms + latency_ms + noise_ms)
    judged_ms = game.run.judge.result().errors_ms
    assert len(judged_ms) == len(notes)
    assert mean(judged_ms) == pytest.approx(0, abs=10)


def test_enter_skips_and_it_counts_as_asked(driver, show):
    driver.program.preferences.change(offset=12)
    show()
    assert driver.program.preferences.settings.calibration_asked
    tap_along(driver, [80] * 11)
    driver.press("enter")
    assert isinstance(driver.top, Below)
    assert driver.program.preferences.settings.offset == 12
    assert driver.output.feed is None


def test_scattered_taps_propose_nothing_and_can_be_cleared(driver, show):
    screen = show()
    tap_along(driver, [-200, 130, -60, 210, 20, -140] * 2)
    assert screen.estimate and screen.proposal_ms is None
    driver.press("backspace")
    assert not screen.taps_ms


def test_the_mouse_taps_and_accepts_within_the_range(driver, show):
    show()
    for beat in range(12):
        driver.wait_until(beat * BEAT_MS + 270)
        driver.click(800, 400)
    driver.click(200, 610)
    assert isinstance(driver.top, PictureScreen)
    assert driver.program.preferences.settings.offset == 250


def test_taps_count_only_while_there_is_sound(driver, show):
    screen = show()
    tap_along(driver, [40] * 12)
    driver.output.plugged_in = False
    driver.wait()
    driver.press(*"d" * 12)
    assert screen.proposal_ms is None and not screen.taps_ms
    driver.output.plugged_in = True
    driver.wait()
    tap_along(driver, [90] * 12)
    assert screen.proposal_ms == 90


@pytest.mark.parametrize(("key", "stored_ms"), [("enter", 9), ("escape", 0)])
def test_a_positive_visual_offset_makes_the_picture_later(driver, show, key, stored_ms):
    show()
    driver.press("tab", "right", "right", "down")
    assert driver.top.view_ms == pytest.approx(driver.top.transport.time_ms(driver.wall_s) - 9)
    driver.press(key)
    assert driver.program.preferences.settings.visual_offset == stored_ms


def test_the_slider_is_dragged_up_to_its_limit(driver, show):
    show()
    driver.press("tab")
    driver.mouse(pygame.MOUSEBUTTONDOWN, 344, 440)
    driver.mouse(pygame.MOUSEMOTION, 0, 440)
    assert driver.top.visual_offset_ms == -250


@pytest.mark.parametrize("keys", [(), ("tab",)])
def test_the_list_of_keys_does_not_make_either_step_say_there_is_no_sound(driver, monkeypatch, keys):
    driver.app.push(driver.program.calibration_screen())
    driver.wait()
    driver.press(*keys)
    drawn = []
    monkeypatch.setattr(type(driver.app.canvas), "text", lambda _, text, *a, **k: drawn.append(text) or 0)
    driver.press("f1")
    assert "CALIBRATION" in drawn
    assert "There is no sound" not in drawn
