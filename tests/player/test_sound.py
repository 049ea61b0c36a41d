import numpy as np
import pytest
import soundfile

from tests.builders import tap
from tests.player.senses import clicks_heard_s, playing, set_up, song, song_start_s


@pytest.mark.parametrize("volume", [100, 25])
def test_the_songs_samples_reach_the_device_at_the_music_volume(tmp_path, volume):
    set_up(music_volume=volume)
    with playing(song(tmp_path, tap(1500), clicks_ms=(400, 900))) as game:
        game.wait_until(song_start_s(game) + 1.2)
    written = np.trim_zeros(soundfile.read(tmp_path / "song.wav")[0][:, 0])
    for channel in game.sound().T:
        np.testing.assert_allclose(np.trim_zeros(channel), written * volume / 100, atol=1e-3)


def test_a_key_sounds_at_the_effect_volume(tmp_path):
    def peak(volume):
        set_up(hit_sound="wood", effect_volume=volume, music_volume=0)
        with playing(song(tmp_path, tap(1500))) as game:
            game.press("d", 1.0)
            game.wait(0.2)
        return np.abs(game.sound()).max()

    full = peak(100)
    assert full > 0.1
    assert peak(50) == pytest.approx(full / 2, rel=0.01)


@pytest.mark.parametrize(("rate", "keep_pitch"), [(1.5, "false"), (0.75, "true")])
def test_the_song_is_heard_at_the_rate(tmp_path, rate, keep_pitch):
    set_up(keep_pitch=keep_pitch)
    with playing(song(tmp_path, tap(1500), clicks_ms=(700, 1300)), "--rate", rate) as game:
        game.wait_until(song_start_s(game, rate) + 1.5 / rate)
    assert list(np.diff(clicks_heard_s(game))) == pytest.approx([0.6 / rate] * 2, abs=0.02)
