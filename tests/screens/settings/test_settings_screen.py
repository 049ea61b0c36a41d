import pygame
import pytest

from take0.store.settings.file import SettingsFile
from take0.store.settings.model import Settings


@pytest.fixture
def screen(driver):
    driver.app.push(driver.program.settings_screen())
    driver.wait()
    return driver.top


def stored(driver):
    driver.program.preferences.flush()
    return SettingsFile(driver.program.paths).settings


def test_binding_explains_conflicts_and_stores_only_a_whole_row(driver, screen):
    driver.press("enter", "q", "escape")
    assert stored(driver) == Settings()
    driver.press("enter", "q", "x", "q")
    assert "already lane 1" in driver.top.problem
    driver.press("x", "up", "[", "f1", "enter")
    assert driver.top is screen
    assert (stored(driver).keys[4], stored(driver).fever[4]) == (("q", "up", "[", "f1"), "enter")
    assert "no longer" in driver.app.toasts.texts[-1]


def test_the_key_test_remembers_the_largest_chord(driver, screen):
    driver.press("up", "enter")
    for place in "dfj":
        driver.key(place, True)
    driver.key("d", False)
    driver.key("k", True)
    driver.wait()
    assert (driver.top.down, driver.top.best[4]) == (list("fjk"), set("dfj"))


def test_keys_and_mouse_change_values(driver, screen):
    driver.press("tab", "right")
    driver.click(660, 276)
    driver.mouse(pygame.MOUSEBUTTONDOWN, 400, 224)
    driver.post(pygame.MOUSEMOTION, pos=(300, 0))
    assert stored(driver) == Settings(speed=3, upward_scroll=True, lane_cover=80)


def test_the_offset_follows_the_device_that_is_open(driver, screen):
    driver.press("tab", "tab", "down", "shift+right", "down", "right")
    assert (driver.output.device_name, driver.output.reopened) == ("Speakers", 1)
    driver.output.opened_name = "Speakers"
    driver.output.open()
    driver.wait()
    assert driver.program.preferences.settings.offset == 0
    driver.output.opened_name = ""  # unplugged, so the default is back
    driver.output.open()
    driver.wait()
    assert driver.program.preferences.settings.offset == 10


def test_drops_import_and_add_and_restoring_keeps_folders(driver, screen, tmp_path):
    (tmp_path / "config").write_text('{"SPEED": 4}')
    driver.drop(tmp_path / "config")
    driver.press("enter")
    driver.drop(tmp_path)
    assert stored(driver) == Settings(speed=4, song_folders=(str(tmp_path),))
    driver.press("tab", "down", "down", "down", "enter", "down", "enter")
    assert stored(driver) == Settings(song_folders=(str(tmp_path),))


def test_another_programs_change_is_taken_up(driver, screen):
    SettingsFile(driver.program.paths).change(frame_cap=240)
    driver.wait(600)
    assert driver.app.frame_cap == 240


def test_a_failing_write_warns_once_and_is_made_up_for(driver, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    warnings = []
    monkeypatch.setattr(driver.app.toasts, "show", lambda text, warning=False: warnings.append(text))
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        driver.program.preferences.change(speed=4)
        driver.program.preferences.change(lane_cover=10)
        driver.program.preferences.flush()
    assert len(warnings) == 1 and "no space left" in warnings[0]
    assert stored(driver) == driver.program.preferences.settings == Settings(speed=4, lane_cover=10)


def test_second_keys_are_bound_in_a_row_and_refuse_keys_with_a_job(driver):
    driver.app.push(driver.program.settings_screen())
    driver.press("2", "left", "space", "j", "f", "up", "k")
    assert driver.program.preferences.settings.second_keys[4] == ("left", "none", "up", "none")


def test_the_ruleset_is_chosen_by_name(driver, screen):
    driver.press("tab", *["down"] * 6, "right")
    assert stored(driver).ruleset == "precise"
    driver.press("left")
    assert stored(driver).ruleset == "classic"


def test_only_the_button_that_brings_scores_back_says_restore(driver, screen, drawn):
    driver.press("shift+tab", "shift+tab")
    drawn.clear()
    driver.app.redraw()
    driver.step()
    assert {"Reset", "Bring back lost scores"} <= set(drawn)
    assert [text for text in drawn if "Restore" in text] == ["Restore"]
