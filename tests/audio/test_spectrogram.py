import numpy as np
import pytest
import soundfile

from take0.audio.song import Song
from take0.audio.spectrogram import Spectrogram
from tests.builders import write_clicks


def shades_of(path, from_ms, to_ms, count):
    spectrogram = Spectrogram(Song.open(path, path.parent))
    assert not spectrogram.shades(from_ms, to_ms, count).any()  # the caller never waits
    spectrogram.wait()
    return spectrogram.shades(from_ms, to_ms, count)


@pytest.mark.parametrize("row_ms", [1, 5, 25])
def test_a_sound_is_shown_at_its_time_at_any_zoom(tmp_path, row_ms):
    shades = shades_of(write_clicks(tmp_path / "a.wav", [3510], 4000), -500, 4500, 5000 // row_ms)
    lit = np.flatnonzero(shades.max(axis=1) > 128)
    assert -500 + (lit.mean() + 0.5) * row_ms == pytest.approx(3512, abs=max(3, row_ms / 2))


def test_higher_tones_lie_in_higher_bands_even_in_opposite_phase(tmp_path):
    tones = np.concatenate(
        [0.1 * np.sin(2 * np.pi * hz * np.arange(22050) / 44100) for hz in (100, 1000, 8000)]
    )
    soundfile.write(tmp_path / "a.wav", np.column_stack((tones, -tones)), 44100)
    low, middle, high = shades_of(tmp_path / "a.wav", 0, 1500, 15)[2::5].argmax(axis=1)
    assert low < 8 < 25 < middle < 40 < 70 < high
