"""Measures the encoded songs: loudness, peak, and how well their drums line up with the charts."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from matplotlib.figure import Figure
from scipy import signal

from . import dsp
from .dsp import RATE, Signal
from .mixer import TARGET_LUFS, loudness
from .score import Role, Score

PEAK_LIMIT_DB = -1.0
LOUDNESS_TOLERANCE_LU = 0.5
ONSET_TOLERANCE_MS = 2.0
SEARCH_SAMPLES = round(0.04 * RATE)  # either side of a note; wider than an MP3 encoder's 25 ms delay
ATTACK_SAMPLES = round(0.03 * RATE)


class Measurement(NamedTuple):
    seconds: float
    lufs: float
    peak_db: float
    drum_hits: int
    worst_onset_ms: float

    @property
    def passes(self) -> bool:
        return (
            abs(self.lufs - TARGET_LUFS) <= LOUDNESS_TOLERANCE_LU
            and self.peak_db < PEAK_LIMIT_DB
            and self.worst_onset_ms <= ONSET_TOLERANCE_MS
        )

    @property
    def summary(self) -> str:
        return (
            f"{self.seconds:5.1f} s  {self.lufs:.1f} LUFS  peak {self.peak_db:.1f} dBFS  "
            f"{self.drum_hits} drum hits within {self.worst_onset_ms:.2f} ms  {'ok' if self.passes else 'FAILED'}"
        )


def decode(song: Path) -> Signal:
    return soundfile.read(song)[0].T


def _onset_errors_ms(score: Score, audio: Signal, note_times: set[int]) -> list[float]:
    """Finds each charted kick and snare in the mix by correlating it with the dry drum's attack."""
    mix = np.diff(audio.mean(axis=0))  # differencing favours the attack's noise over bass and chords
    errors = []
    for name in score.tracks_in(Role.KICK) + score.tracks_in(Role.SNARE):
        for event in score.events(name):
            time_ms = score.ms_at(event.step)
            if time_ms in note_times and event.velocity == 1:
                dry = score.tracks[name].voice(score.hz_of(event.pitches[0]), score.step_seconds)
                attack = np.diff(np.atleast_2d(dry).mean(axis=0)[:ATTACK_SAMPLES])
                start = round(time_ms * RATE / 1000) - SEARCH_SAMPLES
                window = mix[start : start + 2 * SEARCH_SAMPLES + len(attack)]
                match = dsp.highpass(signal.correlate(window, attack, "valid"), 2000)
                errors.append((int(match.argmax()) - SEARCH_SAMPLES) * 1000 / RATE)
    return errors


def measure(score: Score, audio: Signal, note_times: Iterable[int]) -> Measurement:
    errors = _onset_errors_ms(score, audio, set(note_times))
    peak_db = 20 * np.log10(abs(audio).max())
    return Measurement(audio.shape[1] / RATE, loudness(audio), peak_db, len(errors), max(map(abs, errors)))


def write_spectrogram(score: Score, audio: Signal, path: Path) -> None:
    hz, seconds, power = signal.spectrogram(audio.mean(axis=0), RATE, "hann", 4096, 2048)
    figure = Figure(figsize=(16, 5), layout="constrained")
    wave, spectrum = figure.subplots(2, sharex=True, height_ratios=(1, 4))
    wave.plot(np.arange(0, audio.shape[1], 20) / RATE, audio[0, ::20], linewidth=0.3)
    wave.set(title=score.title, ylim=(-1, 1))
    for start, section in score.timeline():
        wave.text(score.seconds_at(start), 0.75, f"| {section.name}")
    spectrum.pcolormesh(seconds, hz[2:], 10 * np.log10(power[2:] + 1e-14), vmin=-100, vmax=-30, cmap="magma")
    spectrum.set(yscale="log", ylim=(30, 20_000), xlabel="s", ylabel="Hz")
    figure.savefig(path)
