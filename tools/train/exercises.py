"""Made-up songs with charts that follow from their score.

People's songs are nearly all dense mixes in straight time. These add what they lack: bare sounds with silence
between, fills of triplets and sixteenths, three-beat bars and lone long tones.
"""

from typing import NamedTuple

import numpy as np

from take0.analysis.draft.hearing import DraftListener, Floats, Hearing
from take0.chart import Grid, Tempo
from tools.train.charted_songs import Charted

_RATE = 44100
_PULSES = 72
_FEWEST_ASKED = 0.75  # of the rows that a chart has
_MOST_ASKED = 14.0  # rows a second
_STRAIGHT = (
    (),
    (0,),
    (0,),
    (0, 12),
    (0, 12),
    (0, 6, 12, 18),
    (0, 6, 12, 18),
    (0, 12, 18),
    (0, 6, 12),
    (12,),
    (0, 18),
)
_TRIPLETS = ((0, 8, 16), (0, 8, 16), (0, 16), (0,), (0, 4, 8, 12, 16, 20))  # in 24ths of a pulse


class Sound(NamedTuple):
    time_ms: float
    step: int
    gain: float
    accented: bool
    held_ms: float


def exercise(seed: int) -> tuple[Hearing, Grid, list[tuple[Charted, float]]]:
    """A song, and charts of all its sounds, its eighths and its pulses, each with the rows a second it stands for.

    Clear sounds are all played even if somewhat fewer were asked for. Asked for more, a song has no more to give.
    """
    chance = np.random.default_rng(seed)
    pulse_ms, per_bar = chance.uniform(290, 555), int(chance.choice([3, 4, 4, 4]))
    sounds = _score(chance, pulse_ms, per_bar)
    listener, samples = DraftListener(), _played(chance, sounds, _PULSES * pulse_ms)
    listener.feed(np.column_stack([samples, samples]))
    parts = [[sound for sound in sounds if sound.step in steps] for steps in (range(24), (0, 12, 16), (0,))]
    asked, most = [], _MOST_ASKED
    for chart in (_chart(part) for part in parts if len(part) > 8):
        least = _FEWEST_ASKED * chart.rows_per_second
        if least < most:
            asked += [
                (chart, rate) for rate in chance.uniform(least, min(most, max(8.5, 1.5 * least)), 2).tolist()
            ]
            most = least
    return listener.finish(), Grid((Tempo(0, 60000 / pulse_ms, per_bar),)), asked


def _score(chance: np.random.Generator, pulse_ms: float, per_bar: int) -> list[Sound]:
    sounds, free_ms = [], 0.0
    usual, other = (_TRIPLETS, _STRAIGHT) if chance.random() < 0.25 else (_STRAIGHT, _TRIPLETS)
    accent_share, hold_share = chance.choice([0.03, 0.1, 0.2]), chance.choice([0, 0, 0.04, 0.1])
    for pulse in range(_PULSES):
        if pulse % (6 * per_bar) == 0:
            bar = [
                usual[index]
                for index in np.resize(chance.integers(len(usual), size=chance.choice([1, 1, 2, 4])), 4)
            ]
            gain, fill = chance.choice([0.03, 0.1, 0.2, 0.2]), other[chance.integers(len(other))]
            fill = (0, 6, 12, 18) if usual is _STRAIGHT and chance.random() < 0.4 else fill
            fill_from = 6 * per_bar - chance.choice([0, 1, 2, 4, 4])
        for step in fill if pulse % (6 * per_bar) >= fill_from else bar[pulse % per_bar]:
            time_ms = (pulse + step / 24) * pulse_ms
            if time_ms > free_ms - 1 and (step % 6 == 0 or step % 8 == 0 or pulse_ms > 420):
                accented = chance.random() < accent_share * (2 if step == 0 else 0.5)
                held_ms = pulse_ms * chance.integers(1, 5) * (step == 0 and chance.random() < hold_share)
                sounds.append(Sound(time_ms, step, gain * (3 if accented else 1), accented, held_ms))
                free_ms = time_ms + held_ms
    return sounds


def _played(chance: np.random.Generator, sounds: list[Sound], length_ms: float) -> Floats:
    samples = chance.choice([0, 0, 0.0003, 0.003]) * chance.standard_normal(
        int((length_ms + 500) * _RATE / 1000)
    )
    tone_share, decay_s = chance.choice([0, 0, 0.4, 1]), np.exp(chance.uniform(np.log(0.004), np.log(0.05)))
    dullness, unevenness = np.ones(chance.choice([1, 1, 4, 16])), chance.choice([0, 0.2])
    for sound in sounds:
        time_s = np.arange(int((sound.held_ms or 120) * _RATE / 1000)) / _RATE
        if sound.held_ms or chance.random() < tone_share:
            phase = 2 * np.pi * 220 * 2 ** (chance.integers(30) / 12) * time_s
            wave = np.sin(phase) + chance.uniform(0, 0.5) * (np.sin(2 * phase) + 0.5 * np.sin(3 * phase))
            wave *= np.minimum(1, np.minimum(time_s / 0.003, time_s[::-1] / 0.04))
        else:
            wave = np.convolve(chance.standard_normal(len(time_s)), dullness / len(dullness) ** 0.5, "same")
            wave *= np.exp(-time_s / decay_s)
        part = samples[round(sound.time_ms * _RATE / 1000) :][: len(wave)]
        part += sound.gain * np.exp(unevenness * chance.normal()) * wave[: len(part)]
    return samples.astype(np.float32)


def _chart(sounds: list[Sound]) -> Charted:
    times_ms, _, _, accented, held_ms = np.array(sounds, float).T
    return Charted(
        "exercise", 4, times_ms, 1 + accented.astype(int), times_ms + held_ms, (held_ms > 0).astype(int)
    )
