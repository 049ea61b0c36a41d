import pygame
import pytest

from take0.files.errors import Take0Error
from take0.live.pause import PauseMenu
from take0.screens.play.game import GameScreen
from take0.store.settings.file import SettingsFile
from take0.store.settings.model import DEFAULT_KEYS, DEFAULT_PAD
from take0.store.settings.table import SPECS
from take0.ui.input.pads import Pad
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.help import HelpScreen
from take0.ways.free import FreePlay
from tests.builders import chart_of, hold, tap
from tests.virtual_pad import LEFT_TRIGGER, LEFT_Y, VirtualPad
from tests.windowed import song_folder


@pytest.fixture
def plug(driver):
    pads = []

    def plug(**options):
        pads.append(VirtualPad(driver, **options))
        return pads[-1]

    yield plug
    for pad in reversed(pads):
        pad.pull_out()


def play(driver, folder, *notes, **options):
    driver.program.play(FreePlay(path=song_folder(folder, chart_of(*notes, tap(9000), **options))))
    driver.wait()
    return driver.top


def open_settings(driver):
    driver.app.push(driver.program.settings_screen())
    driver.wait()
    return driver.top


@pytest.mark.parametrize("buttons", [("left", "up", "y", "b"), (1, 2, 3, 4)])
def test_a_pad_plugged_in_during_a_song_plays_at_once(driver, plug, tmp_path, buttons):
    game = play(driver, tmp_path, *(tap(1000 + 200 * lane, lane) for lane in range(4)))
    pad = plug(numbered=buttons[0] == 1)
    for lane, button in enumerate(buttons):
        driver.wait_until(1000 + 200 * lane)
        pad.press(button)
    downs = [(each.time_ms, each.lane) for each in game.run.inputs if each.action == "down"]
    assert downs == [(1000, 0), (1200, 1), (1400, 2), (1600, 3)]


def test_controls_beside_the_lanes_do_nothing_and_start_pauses(driver, plug, tmp_path):
    game, pad = play(driver, tmp_path, tap(1000)), plug()
    pad.press("down", "rb")
    pad.axis(LEFT_Y, -1, 0)
    assert (driver.top, driver.program.preferences.settings.speed) == (game, 2.5)
    pad.press("start")
    assert isinstance(driver.top, PauseMenu)
    pad.press("start")
    assert driver.top is game


def test_pulling_it_out_pauses_and_keeps_the_hold(driver, plug, tmp_path):
    game, pad = play(driver, tmp_path, hold(1000, 3000)), plug()
    driver.wait_until(1000)
    pad.button("left", True)
    driver.wait_until(2000)
    pad.pull_out()
    assert "pulled out" in driver.top.message
    assert not driver.app.held
    pad = plug()
    pad.press("a")
    pad.button("left", True)
    driver.wait_until(2900)
    assert isinstance(driver.top, GameScreen)
    assert game.is_holding(0)
    assert [each.action for each in game.run.inputs] == ["down"]


def test_sticks_triggers_and_hats(driver, plug):
    open_settings(driver)
    pad, held = plug(), driver.app.held
    for axis, value, places in (
        (LEFT_Y, 0.45, set()),
        (LEFT_Y, 0.6, {"pad:ls_down"}),
        (LEFT_Y, 0.4, {"pad:ls_down"}),
        (LEFT_Y, -1, {"pad:ls_up"}),
        (LEFT_Y, 0, set()),
        (LEFT_TRIGGER, -1, set()),
        (LEFT_TRIGGER, 0.1, {"pad:lt"}),
        (LEFT_TRIGGER, -0.8, set()),
    ):
        pad.axis(axis, value)
        assert held == places
    other = plug(numbered=True, rests=(0, 0, 1))
    assert not held
    other.axis(2, -0.2)
    other.hat(1 | 8)
    assert held == {"pad:axis3-", "pad:up", "pad:left"}


def test_a_turntable_is_down_while_it_turns_and_hits_again_when_it_turns_back(driver, plug, tmp_path):
    game, pad = play(driver, tmp_path, tap(1000), keys=8), plug(numbered=True, rests=(0.8,))
    for time_ms, value in ((990, 0.805), (1000, 0.9), (1050, 0.99), (1100, -0.95), (1150, 0.95)):
        driver.wait_until(time_ms)
        pad.axis(0, value)
    driver.wait_until(1600)
    inputs = [(each.time_ms, each.action) for each in game.run.inputs]
    assert inputs == [(1000, "down"), (1150, "up"), (1150, "down"), (1250, "up")]


def test_a_turntable_at_the_middle_is_known_by_its_wrap_or_the_setting(driver, plug):
    open_settings(driver)
    pad = plug(numbered=True)
    pad.axis(1, 1, -1, 1, 0)  # a digital stick jumps from end to end too
    assert not driver.app.held
    pad.axis(0, 0.3, 0.6, 0.8, 0.95, -0.95)
    assert driver.app.held == {"pad:turn+"}
    driver.program.preferences.change(turntable=3)
    driver.wait(200)
    pad.axis(2, -0.05)
    assert driver.app.held == {"pad:turn-"}


def test_a_mapping_can_put_directions_on_half_axes_and_turn_an_axis_over():
    pad = Pad({"a": "b2", "dpleft": "-a0", "lefty": "a1~", "lefttrigger": "a2~", "platform": "Windows"})
    for axis, value in ((0, -1), (1, 1), (2, -1)):
        pad.take(pygame.Event(pygame.JOYAXISMOTION, axis=axis, value=value), 0, None)
    assert set().union(*pad.pressed.values()) == {"left", "ls_up", "lt"}


def test_binding_a_pad_keeps_the_keys_and_is_stored(driver, plug):
    open_settings(driver)
    pad = plug()
    pad.press("a", "lb", "b")
    driver.press("d")
    pad.axis(LEFT_TRIGGER, 1, -1)
    pad.press("y", "back")
    driver.program.preferences.flush()
    stored = SettingsFile(driver.program.paths).settings
    assert (stored.pad[4], stored.keys) == (("lb", "b", "lt", "y", "back"), DEFAULT_KEYS)


def test_waiting_cancels_a_binding(driver, plug):
    settings = open_settings(driver)
    plug(numbered=True).press(1, 2)
    assert driver.top is not settings
    driver.wait(8100, frame_ms=1000)
    assert (driver.top, driver.program.preferences.settings.pad) == (settings, DEFAULT_PAD)


def test_the_help_list_reaches_a_command_that_has_no_button(driver, plug):
    driver.program.preferences.change(**{"pad.4": "1 2 3 4 none"})
    open_settings(driver)
    pad = plug()
    pad.press("y")
    assert isinstance(driver.top, HelpScreen)
    labels = [command.label for hint in driver.top.hints for _, command in hint]
    pad.press(*["down"] * labels.index("Default keys"), "a")
    assert driver.program.preferences.settings.pad == DEFAULT_PAD


def test_hints_follow_what_was_pressed_last(driver, plug, monkeypatch):
    open_settings(driver)
    pad, drawn, text = plug(), set(), Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda self, words, *a, **k: drawn.add(words) or text(self, words, *a, **k)
    )
    pad.press("down")
    assert {"RB", "B"} <= drawn and "Esc" not in drawn
    drawn.clear()
    driver.press("down")
    assert "Esc" in drawn and "RB" not in drawn


def test_a_pad_does_nothing_while_another_window_has_focus(driver, plug):
    settings, pad = open_settings(driver), plug()
    driver.post(pygame.WINDOWFOCUSLOST)
    pad.press("rb")
    assert settings.page == "Keys"


def test_bindings_as_people_type_them():
    assert SPECS["pad.4"].read("Turn, 1 / LB, 2, none, A") == ("turn", "button1/lb", "button2", "none", "a")
    assert all(SPECS[f"pad.{keys}"].read(bindings) == bindings for keys, bindings in DEFAULT_PAD.items())
    for text, cause in (("a b x y", "has 4"), ("a b x turn turn+", "twice"), ("a b x y z", '"z"')):
        with pytest.raises(Take0Error, match=cause):
            SPECS["pad.4"].read(text)
