from types import SimpleNamespace

import pytest

from take0.screens.sound_wait import SoundWaitScreen


@pytest.mark.parametrize("change", [{"reopening": False}, {"waited_s": 11}])
def test_the_program_starts_once_the_device_answers_or_is_given_up(driver, change):
    output, started = SimpleNamespace(reopening=True, waited_s=3), []
    driver.app.push(SoundWaitScreen(driver.app, output, lambda: started.append(1)))
    driver.wait(100)
    assert not started
    vars(output).update(change)
    driver.wait(100)
    assert started == [1]


def test_a_long_wait_for_the_device_is_announced_once(driver, monkeypatch):
    driver.app.push(driver.program.settings_screen())
    said = []
    monkeypatch.setattr(driver.app, "warn", said.append)
    monkeypatch.setattr(type(driver.output), "reopening", True)
    driver.wait(500)
    assert said == []
    driver.wait(1000)
    assert said == ["Waiting for the sound device, which doesn't answer."]
