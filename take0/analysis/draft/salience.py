"""How much each slot asks for a note: its place in the metre, weighed with what is heard there."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from take0.analysis.draft.hearing import (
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
from take0.analysis.draft.slots import ONSET_REACH_MS, Slots

_SILENCE = 3e-4  # -70 dB of full scale
_SILENT_SHARE = 0.01  # of the song's loud parts
_FAINTEST_ONSET, _CLEAR_ONSET = 0.06, 0.4
_NEARBY_SHARE, _SONG_SHARE = 0.04, 0.02  # of the strongest attacks
_COMPANY_SLOTS = 12
_LONGEST_SPAN_MS = 300  # all slower note values count alike
_NEARBY_SLOTS = 32
_NEARBY_BARS = 2
_LOWEST_TUNE_SEMITONE = 18
_SAME_PHRASE = 0.7  # the correlation from which two bars count as one phrase
_PHRASE_MEMORY = 256  # phrases
_PLAIN_DIFFERENCE = 0.6  # in a log level: about 5 dB
_PRINT_POINTS = 16
_DOWNBEAT_ACCENT, _METRE_ACCENT = 0.3, 0.2

# Of the columns of `cues`, as log odds that a charter puts a note there. tools/bench/draft.py fits them.
WEIGHTS = (1.14, 0.73, 2.28, 0.56, 0.78, 1.01)


@dataclass(frozen=True, eq=False)
class Salience:
    """What is heard at the slots. Each array has one entry for each slot."""

    sounding: Flags
    heard: Flags  # a sound starts here
    cues: Floats  # columns: metre, attack, energy, groove, new pitch, and 1
    accents: Floats
    phrases: Integers  # the first bar that sounds like this slot's
    motifs: Integers  # the same for slots at the same place in the same phrase

    def scores(self, weights: Sequence[float] = WEIGHTS) -> Floats:
        return (self.cues * np.array(weights)).sum(axis=1)


def weigh(hearing: Hearing, slots: Slots) -> Salience:
    times_ms = slots.times_ms + slots.lag_ms
    onsets = peak_between(hearing.onsets, times_ms, -ONSET_REACH_MS, ONSET_REACH_MS)
    attacks = peak_between(hearing.attacks, times_ms, -ONSET_REACH_MS, 2 * ONSET_REACH_MS)  # peak later
    loudness = peak_between(hearing.loudness, times_ms, 4, 42)
    loud = max(_SILENCE, float(np.percentile(loudness, 95)))
    sounding = loudness > max(_SILENCE, loud * _SILENT_SHARE)
    phrases = _phrases(hearing, slots)[slots.bars]
    motifs = np.unique(phrases * 1000 + slots.steps, return_inverse=True)[1]

    attack = _relative(attacks, sounding)
    energy = moving_mean(attack * sounding, _NEARBY_SLOTS)  # a rest doesn't thin out the notes beside it
    groove = _in_nearby_bars(_contrast(np.log(onsets + _FAINTEST_ONSET)), slots)
    new_pitch = _contrast(_relative(_tonal_rise(hearing, times_ms), sounding))
    metre = np.log2(np.minimum(slots.spans_ms / _LONGEST_SPAN_MS, 1))
    columns = (metre, attack, energy, groove, new_pitch, np.ones(len(metre)))
    cues = np.column_stack([_shared(column, motifs) for column in columns])
    accents = _shared(attack, motifs) + _DOWNBEAT_ACCENT * (slots.steps == 0) + _METRE_ACCENT * metre
    return Salience(sounding, sounding & _starts_sound(onsets, attacks), cues, accents, phrases, motifs)


def _starts_sound(onsets: Floats, attacks: Floats) -> Flags:
    """Where a sound starts. Hiss looks like a faint onset, so those count only with an attack of some size."""
    nearby = sliding_window_view(np.pad(attacks, _COMPANY_SLOTS), 2 * _COMPANY_SLOTS + 1).max(axis=1)
    floor = np.maximum(_NEARBY_SHARE * nearby, _SONG_SHARE * np.percentile(attacks, 98))
    return (onsets > _CLEAR_ONSET) | ((onsets > _FAINTEST_ONSET) & (attacks > floor))


def _relative(values: Floats, sounding: Flags) -> Floats:
    """The values on a log scale whose mean over the song is 0."""
    count = max(1, int(sounding.sum()))
    logs = np.log(values / (values[sounding].sum() / count + 1e-9) + 0.2)
    return logs - logs[sounding].sum() / count


def _contrast(values: Floats) -> Floats:
    return values - moving_mean(values, _NEARBY_SLOTS)


def _in_nearby_bars(values: Floats, slots: Slots) -> Floats:
    """The mean at the same place in the bars around, since players expect a rhythm to go on."""
    table = np.zeros((len(slots.bar_edges_ms), slots.steps.max() + 1), np.float32)
    table[slots.bars, slots.steps] = values
    return moving_mean(table, _NEARBY_BARS)[slots.bars, slots.steps]


def _shared(values: Floats, motifs: Integers) -> Floats:
    """The median of a phrase's repeats, so that all get the same notes, except where one plainly differs."""
    counts = np.bincount(motifs)
    ordered, firsts = values[np.lexsort((values, motifs))], np.cumsum(counts) - counts
    medians = (ordered[firsts + (counts - 1) // 2] + ordered[firsts + counts // 2])[motifs] / 2
    return np.where(np.abs(values - medians) < _PLAIN_DIFFERENCE, medians, values)


def _tonal_rise(hearing: Hearing, times_ms: Floats) -> Floats:
    """The most that a semitone of the tune's range gains, which finds soft notes that have no attack."""
    tune = hearing.tones[:, _LOWEST_TUNE_SEMITONE:]
    before, after = (frames_at(tune, times_ms + offset_ms, TONE_FRAME_MS) for offset_ms in (-45, 35))
    return np.maximum(0, np.subtract(after, before, dtype=np.float32).max(axis=1))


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
