import numpy as np
import pytest

from take0.audio.clicks import click
from take0.audio.song import Song, frames_in, silence
from take0.audio.transport import Transport
from take0.audio.waveform import Waveform
from tests.audio.hearing import FORMATS, Device, add_backing, drawn_clicks_ms, heard_clicks_ms, write_format
from tests.builders import write_clicks


@pytest.mark.parametrize("keeps_pitch", [True, False])
@pytest.mark.parametrize("rate", [0.25, 0.5, 0.75, 1.5, 2])
def test_the_song_follows_the_clock_less_the_offset_in_real_time(tmp_path, rate, keeps_pitch):
    path = add_backing(write_clicks(tmp_path / "a.wav", [1000, 1111, 1300]))
    transport = Transport(Device(), Song.open(path, tmp_path))
    transport.rate, transport.keeps_pitch, transport.offset_ms = rate, keeps_pitch, 40
    expected = [click_ms - 40 * rate for click_ms in (1000, 1111, 1300)]
    assert heard_clicks_ms(transport, 900, 450) == pytest.approx(expected, abs=5 * rate)


def test_a_new_rate_waits_for_the_next_play_and_stopping_keeps_the_time():
    transport = Transport(device := Device(), None)
    transport.rate, transport.offset_ms = 0.5, 30
    transport.play(1000)
    transport.rate = 2
    device.take(200)
    assert transport.time_ms(device.now()) == pytest.approx(1100)
    transport.stop()
    assert transport.time_ms(99) == pytest.approx(1100)


@pytest.mark.parametrize("rate", [0.5, 1.35])
def test_clicks_are_in_song_time_and_unstretched(rate):
    transport, sound = Transport(Device(), None), click(True)
    transport.rate = rate
    transport.clicks = lambda from_ms, to_ms: [(1100, sound)] if from_ms <= 1100 < to_ms else []
    transport.play(1000)
    expected = silence(frames_in(300))
    expected[frames_in(100 / rate) :][: len(sound)] = sound
    assert np.array_equal(transport.output.take(300), expected)
    transport.stop()


@pytest.mark.parametrize("name", FORMATS)
def test_the_waveform_and_the_sound_agree_from_the_start_and_after_a_seek(tmp_path, name):
    song = Song.open(write_format(tmp_path, name, [100, 800, 1000], 1300), tmp_path)
    waveform, transport = Waveform(song), Transport(Device(), song)
    waveform.wait()
    drawn = drawn_clicks_ms(waveform, 0, 1100)
    assert len(drawn) == 3
    assert heard_clicks_ms(transport, 0, 1100) == pytest.approx(drawn, abs=1.5)
    assert heard_clicks_ms(transport, 765.4, 330) == pytest.approx(drawn[1:], abs=1.5)
