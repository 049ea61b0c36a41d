"""Turns a score into mastered stereo audio."""

from functools import cache

import numpy as np
import pyloudnorm
from scipy import ndimage

from . import dsp
from .dsp import RATE, Signal
from .notation import STEPS_PER_BAR
from .score import RING_OUT_SECONDS, Role, Score

TARGET_LUFS = -14.0
CEILING_DB = -2.8  # lossy coding overshoots; decoded peaks must stay below -1 dBFS
LIMITER_SECONDS = 0.012
QUIET_SECTION_DB = -4.0  # at energy 0; full energy is 0 dB
SWEPT_ROLES = (Role.CHORD, Role.ARP, Role.BASS)


def loudness(audio: Signal) -> float:
    """Integrated loudness in LUFS. Its gate leaves out the stretches where a track rests."""
    return pyloudnorm.Meter(RATE).integrated_loudness(audio.T)


def _amplitude(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _sample_at(score: Score, step: int) -> int:
    return round(score.seconds_at(step) * RATE)


def _play(score: Score, name: str, samples: int) -> Signal:
    track = score.tracks[name]

    @cache
    def note(pitch: int, length: int) -> Signal:
        sound = track.voice(score.hz_of(pitch), length * score.step_seconds)
        return dsp.pan(sound, track.pan).astype(np.float32)

    stem = np.zeros((2, samples), np.float32)
    for event in score.events(name):
        start = _sample_at(score, event.step)
        for pitch in event.pitches:
            sound = note(pitch, event.length)[:, : samples - start]
            stem[:, start : start + sound.shape[1]] += event.velocity * sound
    return stem


def _sidechain(score: Score, samples: int) -> Signal:
    """1 on each kick, back at 0 within three sixteenths."""
    recovery = np.cos(np.linspace(0, np.pi / 2, round(3 * score.step_seconds * RATE))) ** 2
    curve = np.zeros(samples, np.float32)
    for name in score.tracks_in(Role.KICK):
        for event in score.events(name):
            start = _sample_at(score, event.step)
            curve[start : start + len(recovery)] = recovery
    return ndimage.uniform_filter1d(curve, 256)


def _sweep_sections(score: Score, bus: Signal) -> None:
    for start, section in score.timeline():
        if section.sweep_hz:
            span = slice(_sample_at(score, start), _sample_at(score, start + section.bars * STEPS_PER_BAR))
            dry = bus[:, span]
            wet = dsp.swept_lowpass(dry, np.geomspace(*section.sweep_hz, dry.shape[1]), 1.1)
            ramp = np.arange(dry.shape[1]) / (0.01 * RATE)  # cross-fade at both ends, against clicks
            bus[:, span] += (wet - dry) * np.minimum(1, np.minimum(ramp, ramp[::-1]))


def _dynamics(score: Score, samples: int) -> Signal:
    gain = np.ones(samples)
    for start, section in score.timeline():
        gain[_sample_at(score, start) :] = _amplitude(QUIET_SECTION_DB * (1 - section.energy))
    fade = round(RING_OUT_SECONDS * RATE)
    gain[-fade:] *= np.linspace(1, 0, fade) ** 2
    return ndimage.uniform_filter1d(gain, 1024)


def _limit(audio: Signal) -> Signal:
    """A look-ahead limiter. Its windows are centred, so it delays nothing."""
    window = round(LIMITER_SECONDS * RATE) | 1
    allowed = 1 / np.maximum(abs(audio).max(axis=0) / _amplitude(CEILING_DB), 1)
    return audio * ndimage.uniform_filter1d(ndimage.minimum_filter1d(allowed, 2 * window + 1), window)


def render(score: Score) -> Signal:
    samples = round(score.duration_seconds * RATE)
    direct, swept, to_reverb, to_echo = np.zeros((4, 2, samples), np.float32)
    sidechain = _sidechain(score, samples)
    for name, track in score.tracks.items():
        stem = _play(score, name, samples)
        stem *= 1 - track.duck * sidechain
        stem *= _amplitude(track.lufs - loudness(stem))
        bus = swept if track.role in SWEPT_ROLES else direct
        bus += stem
        to_reverb += track.reverb * stem
        to_echo += track.echo * stem
    _sweep_sections(score, swept)
    echoes = dsp.ping_pong(to_echo, 3 * score.step_seconds)
    space = echoes + dsp.reverb(to_reverb + 0.3 * echoes, score.reverb_seconds)
    mix = dsp.highpass(direct + swept + space * (1 - 0.35 * sidechain), 24) * _dynamics(score, samples)
    for _ in range(2):  # the second pass makes up what the limiter took
        mix = _limit(mix * _amplitude(TARGET_LUFS - loudness(mix)))
    return mix
