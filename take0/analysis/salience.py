"""How much each slot asks for a note: its place in the metre, weighed with what is heard there."""

from dataclasses import dataclass

import numpy as np

from take0.analysis.hearing import (
    ONSET_FRAME_MS,
    TONE_FRAME_MS,
    Flags,
    Floats,
    Hearing,
    Integers,
    frames_at,
    moving_mean,
    peak_between,
)
from take0.analysis.slots import ONSET_REACH_MS, Slots

_SILENCE = 3e-4  # -70 dB of full scale
_SILENT_SHARE = 0.01  # of the song's loud parts
_FAINTEST_ONSET = 0.06
_LONGEST_SPAN_MS = 300  # all slower note values count alike
_NEARBY_SLOTS = 24
_SAME_PHRASE = 0.8  # the correlation from which two bars count as one phrase
_PHRASE_MEMORY = 256  # phrases
_PRINT_POINTS = 16

# Of the columns of `cues`. tools/bench/draft.py fits them and scores them on songs left out of the fit.
WEIGHTS = (1.0, 1.0, 1.0, 0.5, 0.5)


@dataclass(frozen=True, eq=False)
class Salience:
    """By slot."""

    sounding: Flags
    heard: Flags  # a sound starts here
    cues: Floats
    accents: Floats
    phrases: Integers  # the first bar that sounds like this slot's
    motifs: Integers  # the same for slots at the same place in the same phrase


def weigh(hearing: Hearing, slots: Slots) -> Salience:
    times_ms = slots.times_ms + slots.lag_ms
    onsets = peak_between(hearing.onsets, times_ms, -ONSET_REACH_MS, ONSET_REACH_MS)
    loudness = peak_between(hearing.loudness, times_ms, 12, 42)
    loud = max(_SILENCE, float(np.percentile(loudness, 95)))
    sounding = loudness > max(_SILENCE, loud * _SILENT_SHARE)
    phrases = _phrases(hearing, slots)[slots.bars]
    motifs = np.unique(phrases * 1000 + slots.steps, return_inverse=True)[1]

    strength = np.log(onsets + _FAINTEST_ONSET)
    contrast = strength - moving_mean(strength, _NEARBY_SLOTS)
    energy = np.log(np.maximum(loudness / loud, _SILENT_SHARE))
    metre = np.log2(np.minimum(slots.spans_ms, _LONGEST_SPAN_MS))
    columns = (metre, strength, contrast, energy, _tonal_rise(hearing, times_ms))
    cues = np.column_stack([_shared(column, motifs) for column in columns])
    accents = _shared(contrast + energy + 0.3 * (slots.steps == 0), motifs)
    return Salience(sounding, sounding & (onsets > _FAINTEST_ONSET), cues, accents, phrases, motifs)


def _shared(values: Floats, motifs: Integers) -> Floats:
    """The mean over a phrase's repeats, so that all of them get the same notes."""
    means: Floats = np.bincount(motifs, values) / np.bincount(motifs)
    return means[motifs]


def _tonal_rise(hearing: Hearing, times_ms: Floats) -> Floats:
    """How much of the pitched sound is new, which finds soft notes that have no attack."""
    rises = []
    for part_ms in np.array_split(times_ms, len(times_ms) // 8192 + 1):
        before = frames_at(hearing.tones, part_ms - 25, TONE_FRAME_MS).astype(np.float32)
        after = frames_at(hearing.tones, part_ms + 25, TONE_FRAME_MS).astype(np.float32)
        rises.append(np.maximum(0, after - before).sum(axis=1) / (after.sum(axis=1) + 1e-3))
    return np.log(np.concatenate(rises) + 0.03)


def _phrases(hearing: Hearing, slots: Slots) -> Integers:
    """For each bar, the earlier one that it repeats, or else itself."""
    starts_ms, ends_ms = slots.bar_edges_ms.T
    points_ms = np.linspace(starts_ms, ends_ms, _PRINT_POINTS, endpoint=False, axis=1) + slots.lag_ms
    prints = frames_at(hearing.tones, points_ms + 45, TONE_FRAME_MS).astype(np.float32)
    sizes = np.sqrt(np.einsum("ijk,ijk->i", prints, prints)) + 1e-6
    prints -= 0.7 * prints.mean(axis=1, keepdims=True)  # else the song's timbre makes all bars alike
    prints -= prints.mean(axis=2, keepdims=True)
    prints = prints.reshape(len(prints), -1)
    prints /= np.sqrt(np.einsum("ij,ij->i", prints, prints))[:, None] + 1e-6
    phrases = np.arange(len(prints))
    firsts = [0]
    for bar in range(1, len(prints)):
        known = firsts[-_PHRASE_MEMORY:]
        likeness = prints[known] @ prints[bar] * (np.abs(np.log(sizes[known] / sizes[bar])) < 0.2)
        if likeness.max() >= _SAME_PHRASE:
            phrases[bar] = known[likeness.argmax()]
        else:
            firsts.append(bar)
    return phrases


def loudest_part_ms(hearing: Hearing) -> int:
    """Where the loudest ten seconds start, to the second."""
    per_second = 1000 / ONSET_FRAME_MS
    starts = (np.arange(max(1, int(hearing.length_ms // 1000))) * per_second).astype(int)
    seconds = np.add.reduceat(hearing.loudness, starts) / np.diff(starts, append=len(hearing.loudness))
    return 1000 * int(np.convolve(seconds, np.ones(min(10, len(seconds))), "valid").argmax())
