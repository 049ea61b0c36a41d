"""Which of a song's pulses is its beat, where the beat falls, and which beat starts the bar."""

import math
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo_onsets import CHROMA_MS, Onsets
from take0.analysis.tempo_pulse import SLOTS, Periodicity, Values, accents, by_beat

BEATS_PER_BAR = 4

_SEARCHED_BPM = (70, 240)
_SLOWEST_BPM, _FASTEST_BPM = 60, 340
_USUAL_BPM = 160  # of charts; the spreads below and above it are in octaves
_SPREAD_BELOW, _SPREAD_ABOVE = 0.33, 0.45
_CROWDED = 1.4  # midway between songs counted at their charted tempo and at half of it
_CROWDING_WEIGHT = 6  # log odds for each unit of crowding
_HARMONY_LIMIT = 0.6
_HINT_SHARE = 0.03  # a hint this near to a tempo speaks for it
_HINT_GAIN = 1.3
_ATTACK_MS = 6  # how far an attack may lie from its slot
_BASS_WEIGHT = 0.25  # against harmony, in finding the bar line


class Beat(NamedTuple):
    """`phase_ms` is the time of some beat. `crowding` is high when it looks like half the tempo."""

    bpm: float
    phase_ms: float
    crowding: float


class Metre:
    def __init__(self, onsets: Onsets) -> None:
        self._bass, middle, treble = (accents(band) for band in onsets.bands)
        self.attacks = middle + treble  # the bass swells too slowly to time anything by
        self._weights = self.attacks + middle + self._bass  # hi-hats and basses often play off the beat
        self._chroma_sums = np.cumsum(np.pad(onsets.chroma, ((1, 0), (0, 0))), axis=0, dtype=np.float64)
        self._length_ms = onsets.length_ms

    def rough_bpm(self, hint_bpm: float | None) -> float:
        """The beat, or a power of two times it."""
        periodicity = Periodicity(self._weights)
        bpms = np.exp(np.arange(*np.log(_SEARCHED_BPM), 1e-4))
        pulse = {count: periodicity.pulse(count * bpms) for count in (1, 2, 3, 4, 6, 8)}
        pulses = pulse[1] + pulse[2] + np.maximum(pulse[4] + pulse[8], pulse[3] + pulse[6])
        # Dotted rhythms pulse too, but only the true beat repeats by the bar.
        scores = pulses * sum(periodicity.echo(count * 60000 / bpms) for count in (1, 2, 4, 8, 16))
        if hint_bpm:
            octaves = np.log2(bpms / hint_bpm)
            scores[np.abs(octaves - octaves.round()) < math.log2(1 + _HINT_SHARE)] *= _HINT_GAIN
        return float(bpms[scores.argmax()])

    def written_beat(self, bpm: float, hint_bpm: float | None) -> Beat:
        """Of `bpm` and its halves and doubles, the one that a charter would write."""
        slowest = bpm / 2 ** math.floor(math.log2(bpm / _SLOWEST_BPM))
        for each in (slowest * 2.0**octave for octave in range(-1, 4)):
            if hint_bpm and abs(each / hint_bpm - 1) < _HINT_SHARE:
                return self.beat(each)
        beat = self.beat(slowest)
        while 2 * beat.bpm <= _FASTEST_BPM and _odds_of_double(beat) > 0:
            beat = self.beat(2 * beat.bpm)
        return beat

    def beat(self, bpm: float) -> Beat:
        slot_ms = 60000 / bpm / SLOTS
        attacks = by_beat(self.attacks, bpm).mean(axis=0).astype(np.float64)
        weights = _peaks(by_beat(np.maximum(self._weights, 0), bpm).mean(axis=0), slot_ms)
        # The beat is the strongest attack, or lies some sixteenths or triplets from it.
        slots = (attacks.argmax() + SLOTS * np.array([0, 3, 4, 6, 8, 9]) // 12) % SLOTS
        changes = [self._harmony_changes(bpm, slot * slot_ms) for slot in slots]
        best = int(np.argmax(weights[slots] * np.max(changes, axis=1)))
        heights = np.roll(_peaks(attacks - np.median(attacks), slot_ms), -slots[best]) + 1e-9
        beat, eighth, sixteenths = heights[0], heights[SLOTS // 2], heights[SLOTS // 4 :: SLOTS // 2].sum()
        # At half the tempo the off-beats are as strong as the beats, the sixteenths are
        # strong too, and chords change twice in a bar.
        _, each_bar, each_half_bar = np.abs(np.fft.rfft(changes[best] / changes[best].mean()))
        harmony = np.clip(each_half_bar - each_bar, -_HARMONY_LIMIT, _HARMONY_LIMIT)
        crowding = eighth / beat + sixteenths / (beat + eighth) + harmony
        return Beat(bpm, _summit(attacks, int(slots[best]), slot_ms) * slot_ms, float(crowding))

    def downbeat(self, bpm: float, beat_ms: float) -> int:
        """How many beats after `beat_ms` a bar starts: where chords change and the bass is strong."""
        changes = self._harmony_changes(bpm, beat_ms)
        early_ms = beat_ms - 60000 / bpm / 8
        bass = _by_place_in_bar(by_beat(np.maximum(self._bass, 0), bpm, early_ms)[:, : SLOTS // 3].mean(axis=1))
        return int(np.argmax(changes / changes.mean() + _BASS_WEIGHT * bass / bass.mean()))

    def _harmony_changes(self, bpm: float, beat_ms: float) -> Values:
        """For each beat of a bar from `beat_ms`, how much the notes after it differ from those before."""
        edges = np.arange(beat_ms, self._length_ms, 60000 / bpm) / CHROMA_MS + 0.5
        frames = np.arange(len(self._chroma_sums))
        sums = np.stack([np.interp(edges, frames, column) for column in self._chroma_sums.T], axis=1)
        changes = np.zeros(len(sums))
        for beats in (1, 2):
            chords = sums[beats:] - sums[:-beats]
            chords /= np.linalg.norm(chords, axis=1, keepdims=True) + 1e-9
            changes[beats:-beats] += np.linalg.norm(chords[beats:] - chords[:-beats], axis=1)
        return _by_place_in_bar(changes)


def _odds_of_double(beat: Beat) -> float:
    """As a logarithm."""
    return _CROWDING_WEIGHT * (beat.crowding - _CROWDED) + _rarity(beat.bpm) - _rarity(2 * beat.bpm)


def _rarity(bpm: float) -> float:
    octaves = math.log2(bpm / _USUAL_BPM)
    return (octaves / (_SPREAD_ABOVE if octaves > 0 else _SPREAD_BELOW)) ** 2 / 2


def _by_place_in_bar(by_beats: Values) -> Values:
    places = np.arange(len(by_beats)) % BEATS_PER_BAR
    return np.asarray(np.bincount(places, by_beats, BEATS_PER_BAR) / max(1, len(by_beats)) + 1e-9)


def _peaks(profile: Values, slot_ms: float) -> Values:
    reach = math.ceil(_ATTACK_MS / slot_ms)
    return np.asarray(np.max([np.roll(profile, step) for step in range(-reach, reach + 1)], axis=0))


def _summit(profile: Values, slot: int, slot_ms: float) -> float:
    """The top of the peak near `slot`, between slots."""
    reach = math.ceil(2 * _ATTACK_MS / slot_ms)
    slot += int(profile.take(range(slot - reach, slot + reach + 1), mode="wrap").argmax()) - reach
    before, top, after = profile.take(range(slot - 1, slot + 2), mode="wrap")
    bend = before - 2 * top + after
    return slot + (float(np.clip((before - after) / (2 * bend), -0.5, 0.5)) if bend < 0 else 0)
