import numpy as np
import pytest
import soundfile

from take0.chart import load
from tests.audio.keysounded import CUES, RATE, from_first_sound, keysounded, offline_mix
from tests.player.senses import playing, set_up


def expected(path, without=(), backing=None):
    return from_first_sound(offline_mix(load(path).sounds, path.parent.joinpath, backing, without))


def zero_s(game, rate=1):
    """When song time 0 is heard, by the first sound."""
    game.wait_for(lambda: game.sound().any())
    return game.heard_s(np.flatnonzero(game.sound()[:, 0])[0]) - CUES[0].time_ms / 1000 / rate


def assert_heard(game, samples):
    np.testing.assert_allclose(from_first_sound(game.sound()), samples, atol=1e-5)


@pytest.mark.parametrize("backing", [False, True])
def test_autoplay_is_the_offline_mix_to_the_sample(tmp_path, backing):
    set_up(music_volume=100)
    path = keysounded(tmp_path, backing)
    with playing(path, "--auto", "--mod", "mirror") as game:
        game.finish()
    assert_heard(game, expected(path, backing=backing and tmp_path / "back.wav"))


def test_early_hits_sound_at_their_own_time_and_a_miss_leaves_a_hole_in_the_replay_too(tmp_path):
    set_up(music_volume=50)
    path, replay = keysounded(tmp_path), tmp_path / "run.json"
    with playing(path, "--save-replay", replay) as game:
        start_s = zero_s(game)
        for key, at_s in (("d", 0.94), ("j", 1.90), ("k", 1.94)):
            game.press(key, start_s + at_s)
        game.wait(2)
    assert_heard(game, expected(path, without=[CUES[3]]) / 2)
    with playing(path, "--replay", replay) as game:
        game.finish()
    assert_heard(game, expected(path, without=[CUES[3]]) / 2)


def test_a_late_hit_sounds_whole_in_the_next_buffer(tmp_path):
    set_up(music_volume=100)
    with playing(keysounded(tmp_path)) as game:
        game.wait_until(zero_s(game) + 1.61)
        handed = len(game.sound())
        game.press("f")
        game.wait(0.7)
    sound = soundfile.read(tmp_path / "b.wav")[0][: RATE // 2] * 0.8
    starts = [
        first for first in (handed, handed + 1024) if np.allclose(game.sound()[first:][: len(sound)], sound)
    ]
    assert len(starts) == 1


def test_the_setting_plays_every_sound_with_no_key_pressed(tmp_path):
    set_up(music_volume=100, keysounds_on_time="true")
    path = keysounded(tmp_path)
    with playing(path) as game:
        game.wait_until(zero_s(game) + 2.5)
    assert_heard(game, expected(path))


@pytest.mark.parametrize("keep_pitch", ["true", "false"])
def test_a_hit_follows_the_rate(tmp_path, keep_pitch):
    set_up(music_volume=100, keep_pitch=keep_pitch)
    path = keysounded(tmp_path)
    soundfile.write(tmp_path / "pad.wav", np.zeros((RATE, 2)), RATE)
    soundfile.write(tmp_path / "a.wav", np.zeros((RATE, 2)), RATE)
    with playing(path, "--rate", 1.5) as game:
        for step in range(16):  # nothing tells the time, so try until the note is hit
            game.press("f", 2.4 + step / 10)
        game.wait(1)
    assert len(from_first_sound(game.sound())) / RATE == pytest.approx(0.6 / 1.5, abs=0.02)
