"""Hand-made rules for the tempo and the beat that a charter would write.

The ranking weighs their two scores beside its other measures. They hold for any charter, where what is learned
from a few charters leans to their tastes.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.onsets import CHROMA_MS, FRAME_MS
from take0.analysis.tempo.pulse import SLOTS, Values, peaks

USUAL_BPM = 160
ATTACK_MS = 6  # how far an attack may lie from its slot

_SPREAD_BELOW, _SPREAD_ABOVE = 0.3, 0.45  # of charts' tempos around the usual one, in octaves
_CROWDED = 1.35  # midway between songs counted at their charted tempo and at half of it
_CROWDING_WEIGHT = 6  # log odds for each unit of crowding
_MOST_BETWEEN = 1.5  # times the beat's strength
_HARMONY_LIMIT = 0.6
_HARMONY_WEIGHT = 2  # against hits, in finding the beat
_HIT_FLOOR, _CHANGE_FLOOR = 0.1, 0.1  # so that next to nothing isn't compared with nothing
_BAR = 4  # beats


class Pulse(NamedTuple):
    """A tempo, the strength of the attacks in each slot of its beat, and the slots that may be the beat."""

    bpm: float
    heights: Values
    slots: Sequence[int]


def habit_scores(evidence: Evidence, pulses: Sequence[Pulse]) -> list[Values]:
    """For each pulse, slots × 2: the log odds of its octave, and how far the slot is behind the best one."""
    bands = (evidence.bass, evidence.attacks - evidence.treble, evidence.treble)
    # Cubed, as a few hard hits say more about the beat than many soft ones.
    hits = [np.maximum(band * band * band, 0).astype(np.float64) for band in bands]
    chroma_sums = np.cumsum(np.pad(evidence.chroma, ((1, 0), (0, 0))), axis=0, dtype=np.float64)
    crowdings, lags = {}, []
    for bpm, heights, slots in pulses:
        # Hi-hats and basses often play off the beat, but seldom both, and chords change on it.
        changes = [_harmony_changes(chroma_sums, bpm, slot, evidence.length_ms) for slot in slots]
        scores = _hardness(hits, bpm)[slots] + _HARMONY_WEIGHT * np.log(np.max(changes, axis=1))
        best = int(scores.argmax())
        crowdings[bpm] = _crowding(np.roll(heights, -slots[best]), changes[best])
        lags.append(scores - scores[best])
    return [
        np.column_stack([np.full(len(lag), _octave_odds(pulse.bpm, crowdings)), lag])
        for pulse, lag in zip(pulses, lags, strict=True)
    ]


def _octave_odds(bpm: float, crowdings: dict[float, float]) -> float:
    """A tempo is likely if it is a usual one, and the song is crowded at each slower octave."""
    slower = [crowdings[each] for each in (bpm / 2, bpm / 4) if each in crowdings]  # halving is exact
    octaves = math.log2(bpm / USUAL_BPM)
    rarity = (octaves / (_SPREAD_ABOVE if octaves > 0 else _SPREAD_BELOW)) ** 2 / 2
    return _CROWDING_WEIGHT * sum(crowding - _CROWDED for crowding in slower) - rarity


def _crowding(heights: Values, changes: Values) -> float:
    """At half its tempo a song has strong off-beats and sixteenths, and changes chord twice in a bar."""
    beat, eighth = heights[0] + 1e-9, heights[SLOTS // 2]
    between = np.array([eighth / beat, heights[SLOTS // 4 :: SLOTS // 2].sum() / (beat + eighth)])
    _, each_bar, each_half_bar = np.abs(np.fft.rfft(changes / changes.mean()))
    harmony = np.clip(each_half_bar - each_bar, -_HARMONY_LIMIT, _HARMONY_LIMIT)
    return float(np.minimum(between, _MOST_BETWEEN).sum() + harmony)


def _hardness(hits: Sequence[Values], bpm: float) -> Values:
    """For each slot, the mean over the bands of the log of how hard it is hit."""
    slot_ms = 60000 / bpm / SLOTS
    slots = (np.arange(len(hits[0])) * (FRAME_MS / slot_ms) + 0.5).astype(int) % SLOTS
    counts = np.maximum(np.bincount(slots, minlength=SLOTS), 1)
    means = np.array([peaks(np.bincount(slots, band, SLOTS) / counts, slot_ms, ATTACK_MS) for band in hits])
    return np.asarray(np.log(np.cbrt(means) + _HIT_FLOOR).mean(axis=0))


def _harmony_changes(chroma_sums: Values, bpm: float, slot: int, length_ms: float) -> Values:
    """For each beat of a bar from `slot`, how much the notes after it differ from those before."""
    edges = np.arange(slot * 60000 / bpm / SLOTS, length_ms, 60000 / bpm) / CHROMA_MS + 0.5
    whole, part = edges.astype(int), (edges % 1)[:, None]
    before, after = (chroma_sums.take(whole + step, axis=0, mode="clip") for step in (0, 1))
    sums = before + part * (after - before)
    changes = np.full(len(sums), _CHANGE_FLOOR)
    for beats in (1, 2):
        chords = sums[beats:] - sums[:-beats]
        chords /= np.linalg.norm(chords, axis=1, keepdims=True) + 1e-9
        changes[beats:-beats] += np.linalg.norm(chords[beats:] - chords[:-beats], axis=1)
    return np.bincount(np.arange(len(changes)) % _BAR, changes, _BAR) / max(1, len(changes)) + 1e-9
