import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from take0.audio.song import SAMPLE_RATE, silence
from take0.audio.stretch import stretched
from tests.audio.hearing import starts

rates = st.integers(10, 40).map(lambda step: step / 20)


def at(rate, samples, block_frames=4096):
    blocks = (samples[start : start + block_frames] for start in range(0, len(samples), block_frames))
    return np.concatenate(list(stretched(blocks, rate)))


@settings(deadline=None, max_examples=60)
@given(rates, st.lists(st.integers(2400, 9000), min_size=1, max_size=8), st.integers(1, 200))
def test_each_click_sounds_once_whole_and_on_time(rate, gaps, click_frames):
    clicks = np.cumsum(gaps)
    samples = silence(clicks[-1] + 3000)
    for frame in clicks:
        samples[frame : frame + click_frames] = 0.8 * np.sign(np.cos(np.arange(click_frames) * 0.2))[:, None]
    result = at(rate, samples)
    assert starts(np.abs(result[:, 0]), 50) == pytest.approx(clicks / rate, abs=0.005 * SAMPLE_RATE)
    assert np.square(result).sum() == pytest.approx(np.square(samples).sum(), rel=0.1)


@settings(deadline=None, max_examples=25)
@given(rates, st.integers(0, 30000), st.integers(100, 40000))
def test_the_length_follows_the_rate_however_the_blocks_are_cut(rate, frames, block_frames):
    samples = np.random.default_rng(0).uniform(-1, 1, (frames, 2)).astype(np.float32)
    result = at(rate, samples, block_frames)
    assert len(result) == round(frames / rate)
    assert np.array_equal(result, at(rate, samples))


@pytest.mark.parametrize("hz", [50, 440, 3001])
@pytest.mark.parametrize("rate", [0.25, 0.5, 0.75, 1.5, 2])
def test_a_tone_keeps_its_pitch_level_and_side(rate, hz):
    samples = silence(3 * SAMPLE_RATE)
    samples[:, 1] = 0.5 * np.sin(2 * np.pi * hz * np.arange(len(samples)) / SAMPLE_RATE)
    left, right = at(rate, samples)[8820:][:SAMPLE_RATE].T
    power = np.abs(np.fft.rfft(right * np.hanning(SAMPLE_RATE))) ** 2
    assert power[hz - 4 : hz + 5].sum() > 0.999 * power.sum()
    assert np.abs(right).reshape(-1, 882).max(axis=1) == pytest.approx(0.5, rel=0.02)
    assert not left.any()
