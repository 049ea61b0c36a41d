import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from take0.analysis.tempo.finder import TempoListener, estimated
from take0.analysis.tempo.network import trained
from take0.analysis.tempo.verdict import Verdict

RATE = 44100


def drums(beats_s, length_s, hats=True, bar=4, swing=0.5):
    """A kick on each beat, a hi-hat between them, and a new chord in each bar."""
    samples = np.zeros(round((length_s + 4) * RATE), np.float32)
    time_s = np.arange(3 * RATE) / RATE
    kick = (np.cos(2 * np.pi * 70 * time_s) * np.exp(-30 * time_s))[: RATE // 4]
    hat = np.diff(np.random.default_rng(0).normal(0, 0.05, 2001)) * np.exp(-150 * time_s[:2000])
    for index, (start_s, gap_s) in enumerate(zip(beats_s, np.diff(beats_s), strict=False)):
        sounds = [(start_s, 0.6 * kick)]
        if hats:
            sounds.append((start_s + gap_s * swing, hat))
        if hats and index % bar == 0:
            chord = np.sin(
                2 * np.pi * (330, 440, 392)[index // bar % 3] * time_s[: round(bar * gap_s * RATE)]
            )
            sounds.append((start_s, 0.1 * chord))
        for at_s, sound in sounds:
            samples[round(at_s * RATE) :][: len(sound)] += sound
    return samples[: round(length_s * RATE)]


def steady(bpm, first_s=0.1, length_s=20, hats=True):
    return drums(np.arange(first_s, length_s, 60 / bpm), length_s, hats)


def heard(samples, hint_bpm=None, block=RATE):
    listener = TempoListener()
    for start in range(0, len(samples), block):
        listener.feed(np.repeat(samples[start : start + block, None], 2, axis=1).astype(np.float32))
    return listener.estimate(hint_bpm)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.floats(100, 210), st.floats(0.01, 0.27))
def test_the_grid_fits_the_first_and_the_last_beat(bpm, first_s):
    estimate = heard(steady(bpm, first_s))
    beats = int(19 * bpm / 60)
    assert (estimate.problem, estimate.confidence > 0.7) == ("", True)
    assert estimate.beat_ms == pytest.approx(1000 * first_s, abs=4)
    last_ms = estimate.beat_ms + beats * estimate.tempo.beat_ms
    assert last_ms == pytest.approx(1000 * first_s + beats * 60000 / bpm, abs=5)


def test_a_bpm_is_rounded_only_if_the_grid_still_fits():
    assert heard(steady(127.998)).bpm == 128
    assert heard(steady(172.662)).bpm == pytest.approx(172.662, abs=0.01)


@pytest.mark.parametrize("bpm", [58, 60, 66, 75, 90, 120, 200, 245])
def test_a_metronome_is_counted_as_it_ticks(bpm):
    assert heard(steady(bpm, hats=False)).bpm == bpm


def test_the_downbeat_and_the_alternatives():
    estimate = heard(steady(120)[RATE // 2 :])
    assert (estimate.beat_ms, estimate.tempo.time_ms) == pytest.approx((100, 1600), abs=3)
    others = {each.name: each.grid.tempos[0][:2] for each in estimate.alternatives}
    assert others == {
        "half": pytest.approx((1600, 60), abs=3),
        "double": pytest.approx((600, 240), abs=3),
        "off-beat": pytest.approx((1350, 120), abs=3),
    }


@pytest.mark.parametrize(("hint_bpm", "bpm"), [(75, 75), (301, 300), (151, 150), (128, 150), (100, 150)])
def test_a_hint_counts_only_if_the_song_bears_it_out(hint_bpm, bpm):
    assert heard(steady(150), hint_bpm).bpm == bpm


def test_neither_blocks_nor_volume_matter():
    samples = steady(133, length_s=10)
    assert heard(samples, block=333) == heard(samples, block=10**6) == heard(samples / 64)


def test_a_break_is_no_problem():
    samples = steady(140, length_s=40)
    samples[10 * RATE : 28 * RATE] = 0
    assert (heard(samples).bpm, heard(samples).problem) == (140, "")


@pytest.mark.parametrize("seconds", [0, 10])
def test_silence_has_no_tempo(seconds):
    estimate = heard(np.zeros(seconds * RATE))
    assert (estimate.bpm, estimate.confidence) == (0, 0)
    assert estimate.problem == "the song is silent"


@pytest.mark.parametrize("frames", [1, 700, 4 * RATE + 999, 20 * RATE])
@pytest.mark.parametrize("spread", [0, 0.1])
def test_noise_and_hum_are_not_trusted(frames, spread):
    estimate = heard(np.random.default_rng(0).normal(0.1, spread, frames))
    assert estimate.problem
    assert estimate.confidence <= 0.3


def errors_ms(estimate, beats_s):
    return np.abs(np.array(estimate.beats_ms)[:, None] - 1000 * beats_s[:-1]).min(axis=0)


def played(bpms):
    beats_s = np.cumsum(60 / np.array(bpms))
    return beats_s, heard(drums(beats_s, beats_s[-1]))


def test_a_steady_song_has_one_tempo_and_every_beat():
    estimate = heard(steady(150))
    assert estimate.grid.tempos == (pytest.approx((100, 150, 4, 0), abs=3),)
    assert estimate.beats_ms == pytest.approx(100 + 400 * np.arange(50), abs=3)
    assert estimate.swing == 0.5


@pytest.mark.parametrize("bpms", [(120, 137), (170, 150), (140, 160, 140)])
def test_each_step_gets_one_tempo_point(bpms):
    beats_s, estimate = played([bpms[0]] * 17 + [bpm for bpm in bpms for _ in range(40)])
    assert [tempo.bpm for tempo in estimate.grid.tempos] == pytest.approx(bpms, abs=0.05)
    assert (estimate.bpm, estimate.problem) == (pytest.approx(bpms[0], abs=0.05), "")
    assert errors_ms(estimate, beats_s).max() < 6
    assert np.diff(estimate.beats_ms).min() > 0.95 * 60000 / max(bpms)
    double = estimate.alternatives[1].grid
    assert [tempo.bpm / 2 for tempo in double.tempos] == pytest.approx(bpms, abs=0.05)


@pytest.mark.parametrize("rates", [np.linspace(0.99, 1.01, 110), 1 + 0.01 * np.sin(np.arange(110) / 14)])
def test_drift_is_followed_with_few_points(rates):
    beats_s, estimate = played(140 * rates)
    assert (estimate.problem, 2 <= len(estimate.grid.tempos) <= 8) == ("", True)
    assert errors_ms(estimate, beats_s).max() < 15


def test_beats_at_random_are_not_trusted():
    _, estimate = played(np.random.default_rng(0).uniform(90, 170, 110))
    assert estimate.problem
    assert estimate.confidence <= 0.3


@pytest.mark.parametrize(
    ("bpms", "problem"), [([128] * 80, ""), ([128] * 40 + [143] * 40, "its beat couldn't be followed")]
)
def test_a_low_confidence_refuses_a_tempo_map_but_not_one_tempo_that_fits(monkeypatch, bpms, problem):
    monkeypatch.setattr(Verdict, "confidence", lambda *_: 0.05)
    _, estimate = played(bpms)
    assert (estimate.confidence, estimate.problem) == (0.05, problem)


def test_a_waltz_has_three_beats_in_a_bar():
    estimate = heard(drums(np.arange(0.1, 20, 0.4), 20, bar=3)[round(0.4 * RATE) :])
    assert estimate.grid.tempos == (pytest.approx((900, 150, 3, 0), abs=3),)
    assert estimate.tempo.beats_per_bar == 3


@pytest.mark.parametrize("swing", [0.6, 0.67])
def test_swing_is_measured(swing):
    estimate = heard(drums(np.arange(0.1, 20, 0.4), 20, swing=swing))
    assert (estimate.bpm, estimate.swing) == (150, pytest.approx(swing, abs=0.015))


def test_a_close_second_reading_is_offered_with_its_own_grid():
    listener = TempoListener()
    listener.feed(np.repeat(steady(150)[:, None], 2, axis=1))
    assert listener.estimate().rival is None
    unsure = {
        **trained(),
        "ranking": trained()["ranking"] / 50,
        "confidence": 3 * np.eye(len(trained()["confidence"]))[0],
    }
    estimate = estimated(listener.onsets(), unsure)
    assert estimate.rival in estimate.alternatives
    assert estimate.rival.grid != estimate.grid
    assert estimate.rival.grid.tempos[0].bpm == estimate.rival.bpm


def test_confidence_forecasts_whether_the_beats_are_right():
    """On drummers from exact to wild, it must beat the best constant forecast by Brier's score."""
    chance, said, right = np.random.default_rng(0), [], []
    for wobble in np.repeat([0, 0.003, 0.1, 0.2], 4):
        beats_s = np.cumsum(60 / chance.uniform(110, 190) * (1 + wobble * chance.standard_normal(36)))
        estimate = heard(drums(beats_s, beats_s[-1]))
        said.append(estimate.confidence)
        right.append(np.mean(errors_ms(estimate, beats_s) <= 25) >= 0.9)
    said, right = np.array(said), np.array(right)
    assert np.mean((said - right) ** 2) < right.var() / 4
