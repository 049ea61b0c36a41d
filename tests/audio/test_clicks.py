from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.audio.clicks import HIT_SOUNDS, click, hit_sound, with_clicks
from take0.audio.song import Song, frames_in, silence
from take0.audio.transport import Transport
from tests.builders import clicks_in, write_clicks


def clicks_at(*times_ms):
    sound = click(accent=True)
    return lambda from_ms, to_ms: [(time_ms, sound) for time_ms in times_ms if from_ms <= time_ms < to_ms]


@pytest.mark.parametrize("sound", [*map(hit_sound, HIT_SOUNDS[1:]), click(True), click(False)])
def test_sounds_are_centred_and_start_at_once(sound):
    assert np.array_equal(sound[:, 0], sound[:, 1])
    assert 0.3 < np.abs(sound).max() < 1
    assert clicks_in(sound)[0] < 0.5


def test_off_is_empty():
    assert len(hit_sound(HIT_SOUNDS[0])) == 0


@given(
    st.lists(st.integers(0, 3000), max_size=8),
    st.integers(-200, 200),
    st.lists(st.integers(0, 400), max_size=6),
)
def test_clicks_land_on_their_sample_however_the_blocks_are_cut(sizes, start_ms, times_ms):
    blocks = [silence(size) + 0.125 for size in sizes]
    mixed = np.concatenate(list(islice(with_clicks(blocks, start_ms, clicks_at(*times_ms)), 20)))
    expected = silence(len(mixed))
    expected[: sum(sizes)] = 0.125
    for time_ms, sound in clicks_at(*times_ms)(start_ms, 1000):
        expected[frames_in(time_ms - start_ms) :][: len(sound)] += sound
    assert np.allclose(mixed, expected, atol=1e-5)


def test_clicks_are_heard_at_their_audio_time_with_the_music_off(driver, tmp_path):
    transport = Transport(driver.output, Song.open(write_clicks(tmp_path / "song.wav", [30]), tmp_path))
    transport.volume, transport.offset_ms, transport.clicks = 0, 20, clicks_at(150)
    transport.play(0)
    while not (data := driver.output.feed.take(0, 7000)):
        pass
    transport.stop()
    assert clicks_in(np.frombuffer(data, np.float32).reshape(-1, 2)) == [pytest.approx(130, abs=0.5)]
