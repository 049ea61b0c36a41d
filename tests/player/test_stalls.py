"""The whole program stands still in mid-song, as it does while the title bar is held on Windows."""

import pytest

from take0.audio.output import Output
from take0.rules import load_replay
from tests.builders import tap
from tests.player.senses import playing, song, song_start_s


@pytest.mark.parametrize("stall_s", [0.4, 5])
def test_a_stall_costs_no_note_and_no_sound_device(tmp_path, monkeypatch, stall_s):
    with playing(song(tmp_path, tap(1200)), "--save-replay", tmp_path / "run.json") as game:
        game.wait_until(song_start_s(game) + 1.0)
        monkeypatch.setattr(Output, "reopen", lambda _: pytest.fail("the device was reopened"))
        game.freeze(stall_s)
        game.wait(3)
        game.press("escape")
        game.wait(0.04, step_s=0.01)
        game.press("d", game.now_s + 1.5 + 0.2)
        game.finish()
    replay = load_replay(tmp_path / "run.json")
    assert replay.pauses == 1
    assert replay.inputs[0].time_ms == pytest.approx(1200, abs=40)  # the music restarts at a buffer's edge
