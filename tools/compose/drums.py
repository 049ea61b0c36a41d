"""Percussion and effect voices. Each drum has its attack on the first sample."""

import numpy as np

from . import dsp
from .dsp import Signal
from .score import Voice


def _percussive(t: Signal, decay: float) -> Signal:
    return dsp.envelope(t, 0.7 * t[-1], attack=0.0004, decay=decay, sustain=0)


def kick(tone_hz: float, decay: float, click: float) -> Voice:
    def voice(_hz: float, _gate: float) -> Signal:
        t = dsp.clock(3 * decay)
        body = dsp.sine(dsp.cycles(tone_hz + 130 * np.exp(-t / 0.022) + 350 * np.exp(-t / 0.003)))
        beater = dsp.bandpass(dsp.noise("kick", len(t)), 1500, 8000) * _percussive(t, 0.006)
        return np.tanh(1.7 * body * _percussive(t, decay)) + click * beater

    return voice


def snare(tone_hz: float, decay: float, brightness_hz: float) -> Voice:
    def voice(_hz: float, _gate: float) -> Signal:
        t = dsp.clock(3.5 * decay)
        phase = dsp.cycles(tone_hz * (1 + 0.5 * np.exp(-t / 0.01)))
        shell = (dsp.sine(phase) + 0.4 * dsp.sine(1.7 * phase)) * _percussive(t, 0.045)
        wires = dsp.bandpass(dsp.noise("snare", len(t)), 900, brightness_hz) * _percussive(t, decay)
        return np.tanh(1.1 * shell + 1.2 * wires)

    return voice


def clap(_hz: float, _gate: float) -> Signal:
    t = dsp.clock(0.3)
    slaps = np.where(t < 0.018, np.exp(-(t % 0.009) / 0.004), 0.8)
    hands = dsp.noise("clap", len(t)) + 0.4 * dsp.noise("clap sides", 2, len(t))
    return np.tanh(2 * dsp.bandpass(hands, 850, 4500) * slaps * _percussive(t, 0.06))


def cymbal(decay: float, lowest_hz: float) -> Voice:
    def voice(_hz: float, _gate: float) -> Signal:
        t = dsp.clock(4 * decay)
        metal = sum(dsp.pulse(hz, hz * t) for hz in (317, 463, 587, 739, 911, 1187))
        wash = 0.45 * metal + dsp.noise("cymbal", len(t)) + 0.6 * dsp.noise("cymbal sides", 2, len(t))
        return dsp.bandpass(wash, lowest_hz, 12_500) * _percussive(t, decay)

    return voice


def chip_noise(decay: float, hold_samples: int) -> Voice:
    """One-bit noise, as from a console's noise channel. A longer hold sounds lower."""

    def voice(_hz: float, _gate: float) -> Signal:
        t = dsp.clock(4 * decay)
        bits = np.sign(dsp.noise(f"chip {hold_samples}", len(t))).repeat(hold_samples)[: len(t)]
        return dsp.bandpass(bits, 5000 / hold_samples**1.6, 11_000) * _percussive(t, decay)

    return voice


def tom(hz: float, _gate: float) -> Signal:
    t = dsp.clock(0.35)
    skin = dsp.sine(dsp.cycles(hz * (1 + 0.8 * np.exp(-t / 0.05)))) * _percussive(t, 0.12)
    return skin + 0.6 * dsp.lowpass(dsp.noise("tom", len(t)), 8000) * _percussive(t, 0.02)


def riser(_hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.02)
    progress = t / gate
    wind = dsp.swept_lowpass(dsp.highpass(dsp.noise("riser", 2, len(t)), 400), 500 * 22**progress, 2.5)
    whistle = 0.1 * dsp.sine(dsp.cycles(220 * 8**progress))
    return (wind + whistle) * progress**1.3 * dsp.envelope(t, gate)


def vinyl(_hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.05)
    dust = dsp.noise("dust", 2, len(t))
    crackle = np.where(abs(dust) > 3.7, dust, 0) + 0.035 * dsp.noise("hiss", 2, len(t))
    return dsp.bandpass(crackle, 600, 5000) * dsp.envelope(t, gate, attack=0.02)
