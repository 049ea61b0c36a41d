"""Which of a song's pulses is its beat, where the beat falls, and which beat starts the bar."""

import math
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.onsets import CHROMA_MS, Onsets
from take0.analysis.tempo.pulse import SLOTS, Periodicity, Values, accents, by_beat

BEATS_PER_BAR = 4

_SEARCHED_BPM = (70, 240)
_SLOWEST_BPM, _FASTEST_BPM = 55, 340
_USUAL_BPM = 160  # of charts; the spreads below and above it are in octaves
_SPREAD_BELOW, _SPREAD_ABOVE = 0.3, 0.45
_CROWDED = 1.35  # midway between songs counted at their charted tempo and at half of it
_CROWDING_WEIGHT = 6  # log odds for each unit of crowding
_PLAIN_CROWDING = 1.65  # enough to double any tempo up to about 145
_HARMONY_LIMIT = 0.6
_HINT_SHARE = 0.03  # a hint this near to a tempo speaks for it
_HINT_GAIN = 1.3
_ATTACK_MS = 6  # how far an attack may lie from its slot
_BLUR_MS = 9  # how early the spectrum's window can meet an attack
_FLAM_MS = 40  # attacks closer than this are heard as one
_HIT_POWER = 3  # a few hard hits say more about the beat than many soft ones
_HIT_FLOOR, _CHANGE_FLOOR = 0.1, 0.1  # so that next to nothing isn't compared with nothing
_ALIKE = 0.8
_BARE = 0.1  # notes this weak aren't played
_CANDIDATES, _CANDIDATE_SHARE = 6, 0.25  # the attacks in a beat that may be the beat itself
_HARMONY_WEIGHT = 2  # against hits, in finding the beat
_BASS_WEIGHT = 0.25  # against harmony, in finding the bar line


class Beat(NamedTuple):
    """A pulse of the song. `phase_ms` is the time of some beat; `crowding` is high if it seems half the tempo."""

    bpm: float
    phase_ms: float
    crowding: float


class Metre:
    def __init__(self, onsets: Onsets) -> None:
        bass, middle, treble = (accents(band) for band in onsets.bands)
        self.attacks = middle + treble  # the bass swells too slowly to time anything by
        self._rhythm = self.attacks + middle + bass
        self._bass = np.maximum(bass, 0)
        self._hits = [np.maximum(band, 0) ** _HIT_POWER for band in (bass, middle, treble)]
        self._chroma_sums = np.cumsum(np.pad(onsets.chroma, ((1, 0), (0, 0))), axis=0, dtype=np.float64)
        self._edges = onsets.edges
        self._length_ms = onsets.length_ms

    def rough_bpm(self, hint_bpm: float | None) -> float:
        """The beat, or a power of two times it."""
        periodicity = Periodicity(self._rhythm)
        bpms = np.exp(np.arange(math.log(_SEARCHED_BPM[0]), math.log(_SEARCHED_BPM[1]), 1e-4))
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
        hits = np.array([_peaks(by_beat(band, bpm).mean(axis=0), slot_ms) for band in self._hits])
        hits = hits ** (1 / _HIT_POWER)
        # Hi-hats and basses often play off the beat, but seldom both, and chords change on it.
        slots = _strong_slots(attacks, slot_ms)
        changes = [self._harmony_changes(bpm, slot * slot_ms) for slot in slots]
        weights = np.log(hits[:, slots] + _HIT_FLOOR).mean(axis=0)
        best = int(np.argmax(weights + _HARMONY_WEIGHT * np.log(np.max(changes, axis=1))))
        heights = np.roll(_peaks(attacks - np.median(attacks), slot_ms), -slots[best])
        beat, off_beat = hits[:, slots[best]], hits[:, (slots[best] + SLOTS // 2) % SLOTS]
        even = bool(np.all(np.minimum(beat, off_beat) >= _ALIKE * np.maximum(beat, off_beat)))
        crowding = _crowding(np.maximum(heights, 1e-9), changes[best], even)
        return Beat(bpm, slots[best] * slot_ms, crowding)

    def exact_phase_ms(self, bpm: float) -> float:
        """The time of a beat, taken from the waveform because the spectrum hears an attack out of silence early."""
        slot_ms = 60000 / bpm / SLOTS
        edges = by_beat(self._edges, bpm).mean(axis=0).astype(np.float64)
        return _summit(edges, round(self.beat(bpm).phase_ms / slot_ms), slot_ms) * slot_ms

    def downbeat(self, bpm: float, beat_ms: float) -> int:
        """How many beats after `beat_ms` a bar starts: where chords change and the bass is strong."""
        changes = self._harmony_changes(bpm, beat_ms)
        early_ms = beat_ms - 60000 / bpm / 8
        bass = _by_place_in_bar(by_beat(self._bass, bpm, early_ms)[:, : SLOTS // 3].mean(axis=1))
        return int(np.argmax(changes / changes.mean() + _BASS_WEIGHT * bass / bass.mean()))

    def _harmony_changes(self, bpm: float, beat_ms: float) -> Values:
        """For each beat of a bar from `beat_ms`, how much the notes after it differ from those before."""
        edges = np.arange(beat_ms, self._length_ms, 60000 / bpm) / CHROMA_MS + 0.5
        frames = np.arange(len(self._chroma_sums))
        sums = np.stack([np.interp(edges, frames, column) for column in self._chroma_sums.T], axis=1)
        changes = np.full(len(sums), _CHANGE_FLOOR)
        for beats in (1, 2):
            chords = sums[beats:] - sums[:-beats]
            chords /= np.linalg.norm(chords, axis=1, keepdims=True) + 1e-9
            changes[beats:-beats] += np.linalg.norm(chords[beats:] - chords[:-beats], axis=1)
        return _by_place_in_bar(changes)


def _strong_slots(attacks: Values, slot_ms: float) -> list[int]:
    strong = (attacks == _peaks(attacks, slot_ms, _FLAM_MS)) & (attacks >= _CANDIDATE_SHARE * attacks.max())
    return [int(slot) for slot in np.argsort(-attacks) if strong[slot]][:_CANDIDATES] or [0]


def _crowding(heights: Values, changes: Values, even: bool) -> float:
    """How much a beat seems half the tempo: strong off-beats and sixteenths, and two chords in a bar.

    `heights` starts on the beat. `even` says that beats and off-beats sound alike.
    """
    beat, eighth = heights[0], heights[SLOTS // 2]
    sixteenths = heights[SLOTS // 4 :: SLOTS // 2].sum() / (beat + eighth)
    if eighth < _BARE * beat and sixteenths < _BARE:  # nothing is played between the beats
        return -math.inf
    if even and sixteenths < _BARE:  # a plain pulse, like a metronome's, is the beat
        return _PLAIN_CROWDING
    _, each_bar, each_half_bar = np.abs(np.fft.rfft(changes / changes.mean()))
    harmony = np.clip(each_half_bar - each_bar, -_HARMONY_LIMIT, _HARMONY_LIMIT)
    return float(eighth / beat + sixteenths + harmony)


def _odds_of_double(beat: Beat) -> float:
    """The log odds that the written tempo is twice this beat's."""
    return _CROWDING_WEIGHT * (beat.crowding - _CROWDED) + _rarity(beat.bpm) - _rarity(2 * beat.bpm)


def _rarity(bpm: float) -> float:
    octaves = math.log2(bpm / _USUAL_BPM)
    return (octaves / (_SPREAD_ABOVE if octaves > 0 else _SPREAD_BELOW)) ** 2 / 2


def _by_place_in_bar(by_beats: Values) -> Values:
    places = np.arange(len(by_beats)) % BEATS_PER_BAR
    return np.bincount(places, by_beats, BEATS_PER_BAR) / max(1, len(by_beats)) + 1e-9


def _peaks(profile: Values, slot_ms: float, reach_ms: float = _ATTACK_MS) -> Values:
    """The highest value near each slot."""
    reach = math.ceil(reach_ms / slot_ms)
    return np.max([np.roll(profile, step) for step in range(-reach, reach + 1)], axis=0)


def _summit(profile: Values, slot: int, slot_ms: float) -> float:
    """The top of the peak near `slot`, between slots."""
    reach = round(_BLUR_MS / slot_ms)
    slot += int(profile.take(range(slot - reach, slot + reach + 1), mode="wrap").argmax()) - reach
    before, top, after = profile.take(range(slot - 1, slot + 2), mode="wrap")
    bend = before - 2 * top + after
    return slot + (float(np.clip((before - after) / (2 * bend), -0.5, 0.5)) if bend < 0 else 0)
