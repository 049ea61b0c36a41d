"""The ways to count a steady song, each with the measures that a trained ranking weighs."""

import math
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.habits import ATTACK_MS, USUAL_BPM, Pulse, habit_scores
from take0.analysis.tempo.network import CLASS_BPMS
from take0.analysis.tempo.onsets import FRAME_MS, STEP_MS, Curve
from take0.analysis.tempo.pulse import SLOTS, Periodicity, Values, by_beat, exact_bpm, peaks

_SEARCHED_BPM = (70, 240)
_SLOWEST_BPM, _FASTEST_BPM = 55, 340
_RATIOS = (1, 1 / 2, 2, 1 / 4, 4, 2 / 3, 3 / 2, 3 / 4, 4 / 3, 1 / 3, 3)  # of a reading to the strongest pulse
_HINT_SHARE = 0.03  # a hint this near to a tempo speaks for it
_HINT_GAIN = 1.3
_HINT_ODDS = 2.0  # log odds, against readings that aren't its half or double
_FLAM_MS = 40  # attacks closer than this are heard as one
_PHASES, _PHASE_SHARE = 4, 0.2  # the attacks in a beat that may be the beat itself
_BARE = 0.1  # notes this weak, against the beat, aren't played
_ALIKE = 0.8
_SAME_BEAT_MS = 25
_MEMORY_STEPS, _CYCLE_STEPS = 1024, 8192
_CYCLES_IN_A_BEAT = np.array([0.25, 0.5, 1, 2, 4])


class Reading(NamedTuple):
    """A way to count the song. `phase_ms` is the time of some beat.

    A `plain` one has a like sound on each beat and nothing between, as a metronome has.
    """

    bpm: float
    phase_ms: float
    measures: Values
    plain: bool = False

    def agrees_with(self, other: "Reading") -> bool:
        """Whether the beats are the same, but for half or double tempo."""
        octaves, length_ms = math.log2(self.bpm / other.bpm), 60000 / max(self.bpm, other.bpm)
        gap_ms = (self.phase_ms - other.phase_ms + length_ms / 2) % length_ms - length_ms / 2
        return abs(octaves - round(octaves)) < 1e-3 and abs(gap_ms) < _SAME_BEAT_MS


def readings(evidence: Evidence, hint_bpm: float | None = None) -> list[Reading]:
    """Each likely phase of each tempo that is simply related to the song's strongest pulse."""
    chances = evidence.beat_chances
    periodicity = Periodicity(evidence.attacks + evidence.bass / 2 + 4 * (chances - chances.mean()))
    pulse_bpm = exact_bpm(evidence.attacks, _rough_bpm(periodicity, hint_bpm))
    bpms = [pulse_bpm * ratio for ratio in _RATIOS if _SLOWEST_BPM <= pulse_bpm * ratio <= _FASTEST_BPM]
    cycles = _cycles(evidence.voices)
    pulses, groups = zip(*(_readings_at(bpm, evidence, periodicity, cycles) for bpm in bpms), strict=True)
    return [
        reading._replace(measures=np.append(reading.measures, habits))
        for group, scores in zip(groups, habit_scores(evidence, pulses), strict=True)
        for reading, habits in zip(group, scores, strict=True)
    ]


def ranked(found: list[Reading], weights: Values, hint_bpm: float | None) -> list[tuple[float, Reading]]:
    """Each reading after its probability, with the one to use first."""
    odds = np.array([reading.measures @ weights for reading in found])
    hinted = np.array([bool(hint_bpm and abs(each.bpm / hint_bpm - 1) < _HINT_SHARE) for each in found])
    plain = np.array([reading.plain for reading in found])
    odds += _HINT_ODDS * hinted
    if plain.any():
        ticks = found[int(np.argmax(np.where(plain, odds, -np.inf)))]
        odds[[not ticks.agrees_with(reading) for reading in found]] = -np.inf
    chances = np.exp(odds - odds.max())
    best = found[int(odds.argmax())]
    agrees = np.array([best.agrees_with(reading) for reading in found])
    order = np.lexsort((chances, agrees & plain, agrees & hinted))[::-1]
    return [(float(chances[index] / chances.sum()), found[index]) for index in order]


def _rough_bpm(periodicity: Periodicity, hint_bpm: float | None) -> float:
    bpms = np.exp(np.arange(math.log(_SEARCHED_BPM[0]), math.log(_SEARCHED_BPM[1]), 1e-4))
    pulse = {count: periodicity.pulse(count * bpms) for count in (1, 2, 3, 4, 6, 8)}
    pulses = pulse[1] + pulse[2] + np.maximum(pulse[4] + pulse[8], pulse[3] + pulse[6])
    # Dotted rhythms pulse too, but only the true beat repeats by the bar.
    scores = pulses * sum(periodicity.echo(count * 60000 / bpms) for count in (1, 2, 4, 8, 16))
    if hint_bpm:
        octaves = np.log2(bpms / hint_bpm)
        scores[np.abs(octaves - octaves.round()) < math.log2(1 + _HINT_SHARE)] *= _HINT_GAIN
    return float(bpms[scores.argmax()])


def _cycles(voices: Curve) -> Values:
    """For each voice, the log of its power at each number of cycles in _CYCLE_STEPS."""
    centred = voices - voices.mean(axis=1, keepdims=True)
    size = 2 << max(voices.shape[1], _MEMORY_STEPS).bit_length()
    echoes = np.array(
        [np.fft.irfft(np.abs(np.fft.rfft(voice, size)) ** 2)[:_MEMORY_STEPS] for voice in centred]
    )
    echoes *= np.hanning(2 * _MEMORY_STEPS + 1)[_MEMORY_STEPS:-1] / (echoes[:, :1] + 1e-9)
    return np.log(np.maximum(2 * np.fft.rfft(echoes, _CYCLE_STEPS).real, 1))


def _readings_at(
    bpm: float, evidence: Evidence, periodicity: Periodicity, cycles: Values
) -> tuple[Pulse, list[Reading]]:
    length_ms = 60000 / bpm
    slot_ms, octaves = length_ms / SLOTS, math.log2(bpm / USUAL_BPM)
    attacks = by_beat(evidence.attacks, bpm).mean(axis=0).astype(np.float64)
    heights = np.maximum(peaks(attacks - np.median(attacks), slot_ms, ATTACK_MS), 0)
    heights /= heights.max() + 1e-9
    of_tempo = [
        octaves,
        octaves**2,
        np.interp(math.log(bpm), np.log(CLASS_BPMS), evidence.tempo),
        abs(bpm - round(bpm)) < 0.015,
        math.log(attacks.std() + 0.01),
        *periodicity.echo(length_ms * np.array([1, 2, 4, 8, 16])),
        *cycles[
            :,
            np.minimum(
                np.rint(_CYCLES_IN_A_BEAT * _CYCLE_STEPS * STEP_MS / length_ms), _CYCLE_STEPS // 2
            ).astype(int),
        ].ravel(),
    ]
    strong = np.flatnonzero((attacks == peaks(attacks, slot_ms, _FLAM_MS)) & (heights >= _PHASE_SHARE))
    slots = strong[np.argsort(-attacks[strong])][:_PHASES].tolist() or [0]
    found = []
    for slot in slots:
        frames = np.rint(
            np.arange(slot * slot_ms, evidence.length_ms - length_ms, length_ms) / FRAME_MS
        ).astype(int)
        halves = frames + int(length_ms / 2 / FRAME_MS)
        beat, between = evidence.beat[frames], evidence.beat[halves]
        chances, chances_between = (1 + np.tanh(beat / 2)) / 2, (1 + np.tanh(between / 2)) / 2
        around = np.roll(heights, -slot)
        of_phase = [
            beat.mean(),
            beat.mean() * bpm / USUAL_BPM,
            between.mean(),
            chances.mean(),
            chances_between.mean(),
            abs(chances[::2].mean() - chances[1::2].mean()),
            evidence.off_beat[frames].mean(),
            evidence.off_beat[halves].mean(),
            evidence.bass[frames].mean(),
            evidence.bass[halves].mean(),
            around[0],
            around[SLOTS // 2],
            around[SLOTS // 4 :: SLOTS // 2].mean(),
            around[SLOTS // 8 :: SLOTS // 4].mean(),
            around[SLOTS // 3 :: SLOTS // 3].mean(),
            around[SLOTS // 6 :: 2 * SLOTS // 3].mean(),
            *(_at_steps(evidence.voices, frames) - _at_steps(evidence.voices, halves)),
        ]
        bare = around[SLOTS // 5 : -SLOTS // 5].max() < _BARE * around[0]
        plain = bool(bare and _alike(evidence.attacks, frames) and _alike(evidence.bass, frames))
        found.append(Reading(bpm, slot * slot_ms, np.array([*of_tempo, *of_phase], np.float64), plain))
    return Pulse(bpm, heights, slots), found


def _at_steps(voices: Curve, frames: np.ndarray) -> Values:
    return voices.take((frames * (FRAME_MS / STEP_MS)).astype(int), axis=1, mode="clip").mean(axis=1)


def _alike(curve: Curve, frames: np.ndarray) -> bool:
    """Whether no beat of two or of three is much weaker than the others. A hit may be split between frames."""
    hits = curve.take(frames[:, None] + np.arange(-1, 2), mode="clip").sum(axis=1)
    means = [hits[first::count].mean() for count in (2, 3) for first in range(count)]
    return bool(min(means) >= _ALIKE * max(means))
