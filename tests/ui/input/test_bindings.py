import pytest

from take0.screens.play.game import GameScreen
from take0.ui.widgets.help import HelpScreen
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.windowed import song_folder


@pytest.mark.parametrize("steps", range(-1, 6))
def test_f1_lists_the_keys_of_the_menu_and_of_all_that_it_opens(driver, steps):
    driver.program.preferences.change(calibration_asked=True)
    driver.program.open_menu(FreePlay())
    driver.press(*["down"] * steps, *["enter"] * (steps >= 0))
    screen = driver.top
    driver.press("f1")
    assert isinstance(driver.top, HelpScreen)
    listed = {command.label for hint in driver.top.hints for _, command in hint}
    assert {"Fullscreen", screen.commands()[0].label} <= listed
    driver.press("f1")
    assert driver.top is screen


def test_any_key_can_be_a_lane_and_then_does_nothing_else(driver, tmp_path):
    places = ("up", "escape", "f1", "f11")
    driver.program.preferences.change(**{"keys.4": places})
    chart = chart_of(*(tap(1000 + 200 * lane, lane) for lane in range(4)), tap(5000))
    driver.program.play(FreePlay(path=song_folder(tmp_path, chart)))
    driver.wait()
    for lane, place in enumerate(places):
        driver.wait_until(1000 + 200 * lane)
        driver.press(place)
    assert driver.top.run.judge.counts["awesome"] == 4
    assert (driver.program.preferences.settings.speed, driver.app.window.fullscreen) == (2.5, False)
    driver.press("pause")
    assert not isinstance(driver.top, GameScreen)
