"""Pitched voices: each turns a frequency in Hz and a gate in seconds into one note."""

import numpy as np

from . import dsp
from .dsp import Signal


def electric_piano(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.15)
    phase = dsp.cycles(hz * (1 + 0.002 * dsp.sine(0.8 * t)))  # tape wobble
    tine = dsp.sine(phase + (0.08 + 0.22 * np.exp(-t / 0.3)) * dsp.sine(phase))
    tine += 0.1 * dsp.sine(7 * phase) * np.exp(-t / 0.05)
    tremolo = 1 + np.array([[0.25], [-0.25]]) * dsp.sine(3.2 * t)
    return tine * tremolo * dsp.envelope(t, gate, decay=0.9, sustain=0.15)


def vibraphone(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.25)
    modes = ((1, 1.0, 1.4), (2, 0.2, 0.6), (4, 0.35, 0.2), (10, 0.07, 0.04))  # ratio, level, decay
    bar = sum(level * dsp.sine(ratio * hz * t) * np.exp(-t / decay) for ratio, level, decay in modes)
    return bar * (1 + 0.15 * dsp.sine(4.8 * t)) * dsp.envelope(t, gate, attack=0.001)


def flute(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.08)
    phase = dsp.vibrato_phase(hz, t, 16)
    breath = dsp.bandpass(dsp.noise("breath", len(t)), 1500, 4000) * (0.03 + 0.15 * np.exp(-t / 0.04))
    tone = dsp.triangle(hz, phase) + 0.2 * dsp.sine(2 * phase) + breath
    return tone * dsp.envelope(t, gate, attack=0.012, decay=0.3, sustain=0.7)


def bell(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.3)
    brightness = 0.04 + 0.25 * np.exp(-t / 0.15)
    sides = np.array([[0.999], [1.001]]) * hz * t
    ring = dsp.sine(sides + brightness * dsp.sine(3 * sides))
    return ring * dsp.envelope(t, gate, attack=0.001, decay=0.4, sustain=0.2)


def house_piano(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.07)
    strings = np.array([[0.9988], [1.0012]]) * hz * t
    tone = sum(
        dsp.sine(strings * n * np.sqrt(1 + 2e-4 * n * n)) * np.exp(-t * (1.5 + 0.7 * n)) / n**0.9
        for n in range(1, 15)
        if n % 7  # a hammer a seventh along the string can't excite these
    )
    return tone * dsp.envelope(t, gate, attack=0.002)


def pluck(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.1)
    strings = dsp.unison_saws(hz, hz * t, 3, 9)
    tone = dsp.swept_lowpass(strings, 1.5 * hz + 5500 * np.exp(-t / 0.06), 1.3)
    return tone * dsp.envelope(t, gate, attack=0.002, decay=0.15, sustain=0.25)


def pad(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.35)
    tone = dsp.bandpass(dsp.unison_saws(hz, hz * t, 5, 15), 180, 2600)
    return tone * dsp.envelope(t, gate, attack=0.06)


def brass_lead(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.08)
    phase = dsp.vibrato_phase(hz, t, 22)
    stack = dsp.unison_saws(hz, phase, 3, 8) + 0.3 * dsp.pulse(hz / 2, phase / 2)
    tone = dsp.swept_lowpass(stack, 2400 + 4000 * np.exp(-t / 0.18), 1.2)
    return tone * dsp.envelope(t, 0.93 * gate, attack=0.005, decay=0.25, sustain=0.7)


def vowel_lead(hz: float, gate: float) -> Signal:
    """A hollow tone with a quick "wah", after a chopped vocal."""
    t = dsp.clock(gate + 0.05)
    phase = dsp.vibrato_phase(hz, t, 18)
    reed = dsp.pulse(hz, phase, 0.42) + 0.45 * dsp.unison_saws(hz, phase, 3, 14)
    tone = dsp.swept_lowpass(reed, 1700 + 3500 * np.exp(-t / 0.09), 2.2)
    return tone * dsp.envelope(t, 0.85 * gate, decay=0.14, sustain=0.55)


def supersaw(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.06)
    stack = dsp.unison_saws(hz, dsp.vibrato_phase(hz, t, 10), 7, 22)
    tone = dsp.swept_lowpass(stack, 4200 + 7000 * np.exp(-t / 0.1))
    return tone * dsp.envelope(t, 0.9 * gate, decay=0.12, sustain=0.6)


def chip_lead(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.01)
    tone = dsp.pulse(hz, dsp.vibrato_phase(hz, t, 30), 0.25 + 0.25 * np.exp(-t / 0.04))
    return dsp.lowpass(tone, 8000) * dsp.envelope(t, 0.8 * gate, attack=0.001, decay=0.1, sustain=0.65)


def chip_blip(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.01)
    tone = dsp.lowpass(dsp.pulse(hz, hz * t, 0.125), 7000)
    return tone * dsp.envelope(t, 0.7 * gate, attack=0.001, decay=0.07, sustain=0.35)


def chip_bass(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.005)
    tone = dsp.triangle(hz, hz * t) + 0.15 * dsp.lowpass(dsp.pulse(hz, hz * t, 0.25), 2500)
    return tone * dsp.envelope(t, 0.85 * gate, attack=0.002)


def round_bass(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.03)
    string = dsp.sine(hz * t) + 0.4 * dsp.sine(2 * hz * t) * np.exp(-t / 0.4)
    return np.tanh(1.3 * string) * dsp.envelope(t, 0.9 * gate, attack=0.006, decay=0.5, sustain=0.5)


def analog_bass(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.015)
    growl = dsp.swept_lowpass(dsp.saw(hz, hz * t), 320 + 2000 * np.exp(-t / 0.05), 1.6)
    return (growl + 0.5 * dsp.sine(hz * t)) * dsp.envelope(t, 0.8 * gate, decay=0.15, sustain=0.6)


def fm_bass(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.02)
    tone = dsp.sine(hz * t + (0.1 + 0.4 * np.exp(-t / 0.07)) * dsp.sine(2 * hz * t))
    return tone * dsp.envelope(t, 0.85 * gate, decay=0.2, sustain=0.6)


def reese_bass(hz: float, gate: float) -> Signal:
    """Beating saws over a steady sine, so that the low end doesn't cancel with them."""
    t = dsp.clock(gate + 0.02)
    growl = np.tanh(2 * dsp.lowpass(dsp.unison_saws(hz, hz * t, 3, 28), 2500))
    wobble = 900 + 650 * np.cos(2 * np.pi * 2.9 * t)  # 2.9 Hz is once a beat at 174 BPM
    tone = 0.9 * dsp.highpass(dsp.swept_lowpass(growl, wobble, 1.8), 130) + 0.8 * dsp.sine(hz * t)
    return tone * dsp.envelope(t, 0.92 * gate, attack=0.005)


def organ(hz: float, gate: float) -> Signal:
    """Two ranks of pipes, a little apart in pitch."""
    t = dsp.clock(gate + 0.12)
    ranks = np.array([[0.9985], [1.0015]]) * hz * t
    stops = ((0.5, 0.45), (1, 1.0), (2, 0.7), (3, 0.4), (4, 0.35), (6, 0.15), (8, 0.12))  # ratio, level
    pipes = sum(level * dsp.sine(ratio * ranks) for ratio, level in stops)
    return pipes * dsp.envelope(t, 0.95 * gate, attack=0.012)


def harpsichord(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.08)
    strings = dsp.pulse(hz, hz * t, 0.14) + 0.5 * dsp.saw(2 * hz, 2.003 * hz * t)
    return dsp.bandpass(strings, 250, 7000) * dsp.envelope(t, gate, attack=0.001, decay=0.22, sustain=0.15)


def bones(hz: float, gate: float) -> Signal:
    """A dry xylophone."""
    t = dsp.clock(0.3)
    modes = ((1, 1.0, 0.11), (3, 0.5, 0.04), (6.2, 0.25, 0.015))  # ratio, level, decay
    bar = sum(level * dsp.sine(ratio * hz * t) * np.exp(-t / decay) for ratio, level, decay in modes)
    return bar * dsp.envelope(t, 0.25, attack=0.0006)


def choir(hz: float, gate: float) -> Signal:
    """Voices on "ah": saws through that vowel's first two formants."""
    t = dsp.clock(gate + 0.3)
    voices = dsp.unison_saws(hz, dsp.vibrato_phase(hz, t, 14), 3, 12)
    vowel = dsp.bandpass(voices, 550, 850) + 0.6 * dsp.bandpass(voices, 1000, 1300)
    return vowel * dsp.envelope(t, gate, attack=0.09)


def theremin(hz: float, gate: float) -> Signal:
    t = dsp.clock(gate + 0.1)
    phase = dsp.cycles(hz * (1 - 0.05 * np.exp(-t / 0.03)) * (1 + 0.012 * dsp.sine(6 * t)))
    return (dsp.sine(phase) + 0.22 * dsp.sine(2 * phase)) * dsp.envelope(t, gate, attack=0.015)
