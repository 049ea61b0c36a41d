import json

import pytest

from take0.cli import play
from take0.rules import load_replay
from tests.builders import tap
from tests.player.senses import playing, set_up, song, song_start_s


def presses_ms(path):
    return [event.time_ms for event in load_replay(path).inputs if event.action == "down"]


@pytest.mark.parametrize(("buffer", "offset_ms"), [(256, 0), (2048, 0), (512, 60)])
def test_a_key_pressed_as_the_sound_is_heard_is_on_time_less_the_offset(tmp_path, buffer, offset_ms):
    set_up(audio_buffer=buffer, offset=offset_ms)
    with playing(song(tmp_path, tap(1000)), "--save-replay", tmp_path / "run.json") as game:
        game.press("d", song_start_s(game) + 1.0)
        game.finish()
    assert presses_ms(tmp_path / "run.json") == pytest.approx([1000 - offset_ms], abs=1)


def test_a_key_pressed_during_a_slow_frame_keeps_its_own_time(tmp_path):
    with playing(song(tmp_path, tap(1000)), "--save-replay", tmp_path / "run.json") as game:
        game.press_in_slow_frame("d", song_start_s(game) + 1.0, frame_s=0.08)
        game.finish()
    assert presses_ms(tmp_path / "run.json") == pytest.approx([1000], abs=2)


@pytest.mark.parametrize(
    ("notes", "score"), [(40, 300_000), (80, 307_500), (120, 315_000), (160, 322_500), (300, 340_000)]
)
def test_each_fever_tier_pays_five_percent_more_up_to_120(tmp_path, capsys, notes, score):
    """Forty notes fill the gauge. Of 300, 40 each pay 100, 105, 110 and 115%, and the last 140 pay 120%."""
    chart = song(tmp_path, *(tap(1000 + 20 * n, n % 4) for n in range(notes)))
    assert play.main([str(chart), "--auto", "--headless", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == score
