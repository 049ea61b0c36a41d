"""Oscillators, envelopes, filters and effects. Signals are (samples,) or (2, samples)."""

import zlib

import numpy as np
from numpy.typing import NDArray
from scipy import signal

Signal = NDArray[np.floating]

RATE = 44_100
TABLE_SIZE = 4096
HIGHEST_PARTIAL_HZ = 17_000  # leaves room below Nyquist for vibrato and detuning
SWEEP_BLOCK = 64  # samples between filter updates, 1.5 ms


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def noise(seed: str, *shape: int) -> Signal:
    return np.random.default_rng(zlib.crc32(seed.encode())).standard_normal(shape)


def cycles(hz: Signal) -> Signal:
    """Phase, in cycles, of a changing frequency."""
    return np.cumsum(hz) / RATE


def sine(phase: Signal) -> Signal:
    return np.sin(2 * np.pi * phase)


def _partials(hz: float) -> NDArray[np.integer]:
    return np.arange(1, min(int(HIGHEST_PARTIAL_HZ / hz), TABLE_SIZE // 8) + 1)


def _play_table(amplitudes: Signal, phase: Signal) -> Signal:
    table = np.fft.irfft(np.r_[0, -0.5j * TABLE_SIZE * amplitudes], TABLE_SIZE)
    return np.interp(phase % 1 * TABLE_SIZE, np.arange(TABLE_SIZE + 1), np.r_[table, table[0]])


def saw(hz: float, phase: Signal) -> Signal:
    """Band-limited for a fundamental near `hz`, as are `pulse` and `triangle`."""
    return _play_table(0.6 / _partials(hz), phase)


def pulse(hz: float, phase: Signal, width: float | Signal = 0.5) -> Signal:
    return saw(hz, phase) - saw(hz, phase + width)


def triangle(hz: float, phase: Signal) -> Signal:
    partials = _partials(hz)
    return _play_table(0.8 * np.sin(partials * np.pi / 2) / partials**2, phase)


def vibrato_phase(hz: float, t: Signal, cents: float) -> Signal:
    """The vibrato fades in, so that short notes stay straight."""
    depth = cents * np.clip((t - 0.15) / 0.25, 0, 1)
    return cycles(hz * 2 ** (depth * sine(5.5 * t) / 1200))


def pan(mono: Signal, position: float) -> Signal:
    angle = (position + 1) * np.pi / 4
    return np.sqrt(2) * np.array([[np.cos(angle)], [np.sin(angle)]]) * mono


def unison_saws(hz: float, phase: Signal, count: int, cents: float) -> Signal:
    """Detuned saws across the stereo field. The middle one is loudest, which steadies the pitch."""
    starts = noise(f"unison {hz:.2f}", count)
    return sum(
        pan(saw(hz, phase * 2 ** (spread * cents / 1200) + start), 0.85 * spread) * (1 - 0.45 * abs(spread))
        for spread, start in zip(np.linspace(-1, 1, count), starts, strict=True)
    ) / np.sqrt(count)


def envelope(
    t: Signal, gate: float, attack: float = 0.003, decay: float = 1.0, sustain: float = 1.0
) -> Signal:
    """ADSR, in seconds. The release takes from `gate` to the end of `t`."""
    release = np.clip((t[-1] - t) / (t[-1] - gate), 0, 1) ** 2
    return np.minimum(t / attack, 1) * (sustain + (1 - sustain) * np.exp(-t / decay)) * release


def lowpass(x: Signal, hz: float) -> Signal:
    return signal.sosfilt(signal.butter(2, hz, "lowpass", fs=RATE, output="sos"), x)


def highpass(x: Signal, hz: float) -> Signal:
    return signal.sosfilt(signal.butter(2, hz, "highpass", fs=RATE, output="sos"), x)


def bandpass(x: Signal, low_hz: float, high_hz: float) -> Signal:
    return lowpass(highpass(x, low_hz), high_hz)


def swept_lowpass(x: Signal, cutoff_hz: Signal, resonance: float = 0.8) -> Signal:
    """A resonant biquad whose cutoff follows a curve as long as the signal."""
    out = np.empty_like(x)
    state = np.zeros((*x.shape[:-1], 2))
    for index, omega in enumerate(2 * np.pi * np.clip(cutoff_hz[::SWEEP_BLOCK], 40, 18_000) / RATE):
        alpha, cosine = np.sin(omega) / (2 * resonance), np.cos(omega)
        block = slice(index * SWEEP_BLOCK, (index + 1) * SWEEP_BLOCK)
        zeros = [(1 - cosine) / 2, 1 - cosine, (1 - cosine) / 2]
        poles = [1 + alpha, -2 * cosine, 1 - alpha]
        out[..., block], state = signal.lfilter(zeros, poles, x[..., block], zi=state)
    return out


def reverb(x: Signal, seconds: float) -> Signal:
    """The wet signal of a room that falls by 60 dB in `seconds`, the treble sooner."""
    t = clock(seconds)
    room = noise("room", 2, len(t))
    response = bandpass(room, 250, 3000) * 1e-3 ** (t / seconds)
    response += 0.5 * bandpass(room, 3000, 9000) * 1e-6 ** (t / seconds)
    response *= np.clip((t - 0.02) / 0.02, 0, 1)  # the pre-delay keeps attacks clear
    response /= np.sqrt((response**2).sum(axis=1, keepdims=True)) * 2
    return signal.oaconvolve(x, response.astype(x.dtype), axes=1)[:, : x.shape[1]]


def ping_pong(x: Signal, seconds: float) -> Signal:
    """The wet signal of an echo that alternates between left and right."""
    source = bandpass(x.mean(axis=0), 350, 4000)
    out = np.zeros_like(x)
    for repeat in range(5):
        lag = round((repeat + 1) * seconds * RATE)
        out[repeat % 2, lag:] += 0.5**repeat * source[:-lag]
    return out
