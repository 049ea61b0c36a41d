"""Finds the bars that sound alike, so that a repeated phrase gets the same rhythm."""

import numpy as np

from take0.analysis.draft.hearing import TONE_FRAME_MS, Floats, Hearing, Integers, frames_at
from take0.analysis.draft.slots import Slots

_SAME_PHRASE = 0.6  # the correlation from which two bars count as one phrase
_PHRASE_MEMORY = 256  # phrases
_PRINT_POINTS = 16
_PLACES = 1000  # more than a bar has slots


def find_motifs(hearing: Hearing, slots: Slots) -> Integers:
    """By slot: a number that is the same for slots at the same place in bars that sound alike."""
    per_pulse = slots.times_ms.shape[1]
    places = (slots.places[:, None] * per_pulse + np.arange(per_pulse)).ravel()
    return _phrases(hearing, slots)[slots.slot_bars] * _PLACES + places


def shared(values: Floats, motifs: Integers, plain_difference: float) -> Floats:
    """The median of a motif's repeats, except where one plainly differs, as a fill does."""
    _, motifs, counts = np.unique(motifs, return_inverse=True, return_counts=True)
    ordered, firsts = values[np.lexsort((values, motifs))], np.cumsum(counts) - counts
    medians = (ordered[firsts + (counts - 1) // 2] + ordered[firsts + counts // 2])[motifs] / 2
    return np.where(np.abs(values - medians) < plain_difference, medians, values)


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
