"""The best reading of a song's beat, and the probability that it is right."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from take0.analysis.tempo.evening import evened
from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.metre import exact_phase_ms
from take0.analysis.tempo.onsets import FRAME_MS
from take0.analysis.tempo.pulse import Values, roundest_bpm
from take0.analysis.tempo.readings import Reading, ranked, readings
from take0.analysis.tempo.steadiness import Steadiness, steadiness
from take0.analysis.tempo.warp import Warp

_LEAST_PULSING_SHARE = 0.4  # of the passages; with fewer, following the beat would only follow noise
_SHORTEST_FOLLOWED_MS = 12_000
_LEAST_DOUBT = 0.002
_LOOSE_MS, _NEAR_MS = 20, 70
_APART_MS = 100  # of two hits nearer than this, only the harder is a beat
_SLOW_BPM = 140


@dataclass(frozen=True)
class Verdict:
    """`evidence`, the readings and `steadiness` are of the song as `warp` evens it."""

    warp: Warp
    evidence: Evidence
    ranking: list[tuple[float, Reading]]
    steadiness: Steadiness

    @classmethod
    def on(cls, evidence: Evidence, weights: Values, hint_bpm: float | None = None) -> "Verdict":
        steady = cls._of_even(Warp.none(evidence.length_ms), evidence, weights, hint_bpm)
        if steady.steadiness.pulsing < _LEAST_PULSING_SHARE or evidence.length_ms < _SHORTEST_FOLLOWED_MS:
            return steady
        even = evened(evidence, steady.best.bpm)
        return cls._of_even(*even, weights, hint_bpm) if even else steady

    @classmethod
    def _of_even(cls, warp: Warp, evidence: Evidence, weights: Values, hint_bpm: float | None) -> "Verdict":
        ranking = ranked(readings(evidence, hint_bpm), weights, hint_bpm)
        return cls(warp, evidence, ranking, steadiness(evidence.attacks, ranking[0][1].bpm))

    @property
    def best(self) -> Reading:
        return self.ranking[0][1]

    def exact(self, reading: Reading) -> tuple[float, float]:
        """A reading's BPM, rounded if that fits as well, and the time of one of its beats."""
        bpm = roundest_bpm(self.evidence.attacks, reading.bpm)
        beats = round(self.evidence.length_ms / 2 * reading.bpm / 60000)  # the two grids meet mid-song
        phase_ms = reading.phase_ms + beats * (60000 / reading.bpm - 60000 / bpm)
        return bpm, exact_phase_ms(self.evidence, bpm, phase_ms)

    def signs(self) -> Values:
        """What the probability is reckoned from: 1, then signs that are higher when the beats are right."""
        agreeing = sum(chance for chance, reading in self.ranking if reading.agrees_with(self.best))
        odds = math.log((agreeing + _LEAST_DOUBT) / (1 - agreeing + _LEAST_DOUBT))
        doubts = np.sqrt([self.warp.bending, self._loose_share(), self._stray_share()])
        return np.array([1, odds, self.steadiness.fitting, self.steadiness.pulsing, *-doubts])

    def _stray_share(self) -> float:
        """The share of the network's clear beats that aren't on ours. A slow count may leave out every other one."""
        chances, reach = self.evidence.beat_chances, round(_APART_MS / FRAME_MS)
        hits = chances * np.maximum(self.evidence.attacks, 0)
        clear = np.flatnonzero((chances > 0.5) & (hits > 0))
        around = sliding_window_view(np.pad(hits, reach), 2 * reach + 1)[clear]
        times_ms = clear[around.argmax(axis=1) == reach] * FRAME_MS
        gap_ms = (60000 if self.best.bpm > _SLOW_BPM else 30000) / self.best.bpm
        errors_ms = (times_ms - self.best.phase_ms + gap_ms / 2) % gap_ms - gap_ms / 2
        return float(np.sum(np.abs(errors_ms) > _LOOSE_MS) / (len(times_ms) + 1))

    def _loose_share(self) -> float:
        """The share of the network's clear beats near ours that are played too early or late."""
        beats = np.arange(self.best.phase_ms, self.evidence.length_ms, 60000 / self.best.bpm) / FRAME_MS
        offsets = np.arange(-round(_NEAR_MS / FRAME_MS), round(_NEAR_MS / FRAME_MS) + 1)
        frames = np.clip(np.rint(beats).astype(int)[:, None] + offsets, 0, len(self.evidence.beat) - 1)
        chances = self.evidence.beat_chances[frames]
        hits = (chances * self.evidence.attacks[frames]).argmax(axis=1)
        clear = chances.max(axis=1) > 0.5
        return float(np.sum(clear & (np.abs(offsets[hits]) * FRAME_MS > _LOOSE_MS)) / (clear.sum() + 1))

    def confidence(self, weights: Values) -> float:
        return 1 / (1 + math.exp(-float(self.signs() @ weights)))
