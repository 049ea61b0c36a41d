import threading

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from take0.audio.song import Song, silence
from take0.audio.waveform import Waveform
from tests.builders import write_clicks


def finished(song):
    waveform = Waveform(song)
    waveform.wait()
    return waveform


@pytest.fixture(scope="module")
def one_click(tmp_path_factory):
    folder = tmp_path_factory.mktemp("waveform")
    return finished(Song.open(write_clicks(folder / "a.wav", [3000], 5000), folder))


@given(st.floats(-1e6, 2990), st.floats(3010, 1e7), st.integers(1, 4000))
def test_a_click_shows_in_its_own_stretch_at_any_zoom(one_click, from_ms, to_ms, count):
    levels = one_click.levels(from_ms, to_ms, count)
    assert levels.shape == (count, 2) and levels.dtype == np.float32
    stretch_ms = (to_ms - from_ms) / count
    if to_ms - 3005 > stretch_ms / 4:
        assert levels[:, 0].max() == pytest.approx(0.8, abs=0.001)
    middles_ms = from_ms + (np.flatnonzero(levels[:, 0]) + 0.5) * stretch_ms
    assert (np.abs(middles_ms - 3002.25) < 3.3 + 0.75 * stretch_ms).all()


@pytest.mark.parametrize("count", [4, 40, 400])
def test_a_tone_has_its_peak_and_rms_and_nothing_lies_outside(tmp_path, count):
    soundfile.write(tmp_path / "a.wav", 0.5 * np.sin(np.arange(88200) * 0.3), 44100)
    waveform = finished(Song.open(tmp_path / "a.wav", tmp_path))
    assert (waveform.done, waveform.progress, waveform.error) == (True, 1, None)
    assert np.allclose(waveform.levels(0, 2000, count), [0.5, 0.354], atol=0.01)
    for span_ms in ((-500, 0), (2002, 9000), (700, 700)):
        assert not waveform.levels(*span_ms, count).any()


def test_it_fills_in_as_it_goes_and_stops_when_closed():
    halfway, go_on = threading.Event(), threading.Event()

    class SlowSong:
        length_ms = 2000

        def blocks(self):
            yield silence(44100) + 0.5
            halfway.set()
            go_on.wait()
            yield silence(44100) + 0.5

    waveform = Waveform(SlowSong())
    halfway.wait()
    assert not waveform.done and waveform.progress == pytest.approx(0.5, abs=0.01)
    waveform.close()
    go_on.set()
    waveform.wait()
    assert waveform.levels(0, 900, 1)[0, 0] == pytest.approx(0.5, abs=0.001)
    assert not waveform.levels(1100, 2000, 9).any()


def test_a_song_that_has_gone_is_named(tmp_path):
    song = Song.open(write_clicks(tmp_path / "gone.wav"), tmp_path)
    song.path.unlink()
    waveform = finished(song)
    assert waveform.done and "gone.wav" in str(waveform.error)
