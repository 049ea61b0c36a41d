"""What the rhythm network is told: of the sound at each slot, of the metre, and of the rows around a row.

Sounds are measured against the rest of their song, so its volume makes no difference.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from take0.analysis.draft.hearing import (
    ONSET_FRAME_MS,
    TONE_FRAME_MS,
    Flags,
    Floats,
    Hearing,
    between_frames,
    frames_at,
    moving_mean,
    peak_between,
)
from take0.analysis.draft.slots import ONSET_REACH_MS, Slots

_SILENCE = 3e-4  # -70 dB of full scale
_SILENT_SHARE = 0.01  # of the song's loud parts
_FAINTEST_ONSET, _CLEAR_ONSET = 0.06, 0.4
_NEARBY_SHARE, _SONG_SHARE = 0.04, 0.02  # of the strongest attacks
_COMPANY_SLOTS = 36
_NEARBY_PULSES = 8
_REGISTERS = 4
_MOST = 2.5  # of a cue, so that a sound out of silence is not unlike all that the network knows
_SOUND_CUES = 79
_PASSAGE_PULSES = 4
_PULSES_AT_ONCE = 256  # keeps the memory of a long song small


class Cues(NamedTuple):
    sounds: Floats  # by pulse, slot and cue
    metre: Floats  # by pulse and cue
    heard: Flags  # by pulse and slot: a sound starts here


def find_cues(hearing: Hearing, slots: Slots) -> Cues:
    times_ms = slots.times_ms + slots.lag_ms
    onsets = peak_between(hearing.onsets, times_ms, -ONSET_REACH_MS, ONSET_REACH_MS)
    attacks = peak_between(hearing.attacks, times_ms, -ONSET_REACH_MS, 2 * ONSET_REACH_MS)  # peak later
    loudness = peak_between(hearing.loudness, times_ms, 4, 42)
    loud = max(_SILENCE, float(np.percentile(loudness, 95)))
    sounding = loudness > max(_SILENCE, loud * _SILENT_SHARE)
    usual_onset = float(np.mean(hearing.onsets)) + 1e-3
    onset, attack = np.log(onsets / usual_onset + 0.3), np.log(attacks / (np.mean(attacks) + 1e-9) + 0.1)
    shape = [frames_at(hearing.onsets, times_ms + ms, ONSET_FRAME_MS) for ms in (-23, -12, 0, 12, 23)]
    columns = [
        onset,
        attack,
        onset - moving_mean(onset.mean(axis=1), _NEARBY_PULSES)[:, None],
        attack - moving_mean(attack.mean(axis=1), _NEARBY_PULSES)[:, None],
        moving_mean(onset, _NEARBY_PULSES),  # the groove
        np.log(loudness / loud + 0.02) + 0.5,
        *(np.log(values / usual_onset + 0.3) for values in shape),
    ]
    overall = np.stack(columns, axis=-1, dtype=np.float32)
    usual: list[Floats] = [
        np.asarray(series[::8].mean(axis=0, dtype=np.float32)) + 1e-5
        for series in (hearing.rises, hearing.levels, hearing.tones, hearing.entries)
    ]
    sounds = np.empty((*times_ms.shape, _SOUND_CUES), np.float16)
    for start in range(0, len(sounds), _PULSES_AT_ONCE):
        part = slice(start, start + _PULSES_AT_ONCE)
        unbounded = np.concatenate([overall[part], _spectral(hearing, times_ms[part], *usual)], axis=-1)
        sounds[part] = _MOST * np.tanh(unbounded / _MOST)
    heard = sounding & _starts_sound(onsets.ravel(), attacks.ravel()).reshape(onsets.shape)
    levels = frames_at(hearing.levels, times_ms[:, ::3] + 20, ONSET_FRAME_MS).mean(axis=1, dtype=np.float32)
    bass, treble = levels[:, 0], levels[:, -2]
    strengths = np.column_stack([*(cue.mean(axis=1) for cue in (loudness, onsets, attacks)), bass, treble])
    return Cues(sounds, np.hstack([_metre(slots, sounding), _standing(strengths)]), heard & slots.usable)


def _spectral(
    hearing: Hearing, times_ms: Floats, rise: Floats, level: Floats, tone: Floats, entry: Floats
) -> Floats:
    """How each band and each register changes. `rise`, `level`, `tone` and `entry` are the song's means."""

    def at(series: Floats, offset_ms: float, frame_ms: float = ONSET_FRAME_MS) -> Floats:
        return frames_at(series, times_ms + offset_ms, frame_ms).astype(np.float32)

    rises = np.max([at(hearing.rises, ms) for ms in (-6, 0, 6)], axis=0)
    floor = 0.2 * level + 0.05 * level.mean()
    before, after, later = (
        np.log((at(hearing.levels, ms) + at(hearing.levels, ms + 12) + floor) / (2 * level + floor))
        for ms in (-30, 10, 70)
    )
    old, new, lasting = (at(hearing.tones, ms, TONE_FRAME_MS) / tone.mean() for ms in (-45, 40, 170))
    change = (new - old).reshape(*times_ms.shape, _REGISTERS, -1)
    gain = np.maximum(0, change)
    entries = (between_frames(hearing.entries, times_ms + ms, TONE_FRAME_MS) for ms in (-15, 12, 40))
    columns = (
        np.log(rises / (rise + 0.01) + 0.5),
        3 * (after - before),
        after[..., ::2] + after[..., 1::2],
        (later - after).reshape(*times_ms.shape, -1, 3).sum(axis=-1),
        np.log(gain.max(axis=-1) + 0.1) + 0.7,
        np.log(gain.mean(axis=-1) + 0.03) + 2,
        np.log(np.maximum(0, -change).mean(axis=(-1, -2))[..., None] + 0.03) + 2,
        np.log(np.maximum(0, np.minimum(new, lasting) - old).max(axis=-1, keepdims=True) + 0.1) + 0.5,
        *(1.5 * np.log(values / (entry + 0.01) + 0.3) for values in entries),
    )
    return np.concatenate(columns, axis=-1)


def _starts_sound(onsets: Floats, attacks: Floats) -> Flags:
    """Where a sound starts. Hiss looks like a faint onset, so those count only with an attack of some size."""
    nearby = sliding_window_view(np.pad(attacks, _COMPANY_SLOTS), 2 * _COMPANY_SLOTS + 1).max(axis=1)
    floor = np.maximum(_NEARBY_SHARE * nearby, _SONG_SHARE * np.percentile(attacks, 98))
    return (onsets > _CLEAR_ONSET) | ((onsets > _FAINTEST_ONSET) & (attacks > floor))


BAR_CUES = 4  # the first of the metre's cues, which depend on where bars start


def _metre(slots: Slots, sounding: Flags) -> Floats:
    heard_s = np.cumsum(slots.pulses_ms * sounding.any(axis=1)) / 1000
    columns = (
        slots.places == 0,
        slots.places * 2 == slots.per_bar,
        slots.places == slots.per_bar - 1,
        slots.places == 1,
        3 * np.log(slots.pulses_ms / 400),
        slots.in_threes,
        np.full(len(heard_s), slots.in_threes.mean()),
        np.exp(-heard_s / 3),  # the first sounds
        np.exp(-heard_s / 20),  # the intro
        np.exp((heard_s - heard_s[-1]) / 5),  # the ending
        heard_s / (heard_s[-1] + 1) - 0.5,
    )
    return np.column_stack(columns).astype(np.float32)


def _standing(strengths: Floats) -> Floats:
    """By pulse and measure: how the passage around it compares with the song's others, from -1 to 1."""
    passages = moving_mean(strengths, _PASSAGE_PULSES)
    spread = 2 * passages.std(axis=0) + 0.1 * passages.mean(axis=0) + 1e-9
    return np.tanh((passages - np.median(passages, axis=0)) / spread).astype(np.float32)


def density_cues(slots: Slots, rows_per_second: float) -> Floats:
    """By pulse and cue: how dense the whole chart is."""
    per_pulse = rows_per_second * slots.pulses_ms / 1000
    columns = (
        np.full(len(per_pulse), 2 * np.log(rows_per_second / 5)),
        2 * np.log(per_pulse / 2),
        per_pulse - 2,
    )
    return np.column_stack(columns).astype(np.float32)


def row_cues(
    times_ms: Floats, pulses_ms: Floats, sustains_ms: Floats, chord_share: float, hold_share: float
) -> Floats:
    """By row and cue: the gaps around it, how long its pitch lasts, and the shares of chords and holds."""
    gaps_ms = np.pad(np.clip(np.diff(times_ms), 30, 2000), 3, constant_values=2000)
    gaps = np.log(sliding_window_view(gaps_ms, 6) / 200)
    before, after = gaps[:, 2], gaps[:, 3]
    columns = (
        *gaps.T,
        after - np.log(pulses_ms / 400),
        np.tanh(4 * (after - before)),
        np.tanh(4 * (before - gaps[:, 1])),
        np.tanh(4 * (gaps[:, 4] - after)),
        after - moving_mean(after, 8),
        np.log1p(sustains_ms / 200),
        np.minimum(2, sustains_ms / (200 * np.exp(after))),
        np.full(len(gaps), np.log(chord_share + 0.02) + 1.3),
        np.full(len(gaps), np.log(hold_share + 0.01) + 2.3),
    )
    return np.column_stack(columns).astype(np.float32)
