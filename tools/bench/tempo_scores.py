"""Scoring the beats that a tracker found against the true ones."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.pulse import Values

_BPM_TOLERANCE = 0.05
_MOST = 0.9  # of the beats
_SURE = 0.8


class Outcome(NamedTuple):
    name: str
    true_bpm: float
    true_ms: Values
    bpm: float
    beats_ms: Values
    tempos: int = 1
    confidence: float = 0
    refused: bool = False

    def share_within(self, tolerance_ms: float) -> float:
        """The share of the true beats that were found. At half tempo, every other one is enough."""
        octaves = math.log2(self.bpm / self.true_bpm) if self.bpm else math.inf
        if len(self.beats_ms) < 2 or abs(octaves) > 1.3:
            return 0.0
        beats_ms = self.beats_ms
        if octaves < -0.75:
            beats_ms = np.sort(np.append(beats_ms, (beats_ms[1:] + beats_ms[:-1]) / 2))
        nearest = np.rint(np.interp(self.true_ms, beats_ms, np.arange(len(beats_ms)))).astype(int)
        return float(np.mean(np.abs(beats_ms[nearest] - self.true_ms) <= tolerance_ms))

    def has_tempo(self, *factors: float) -> bool:
        return any(abs(self.bpm * factor - self.true_bpm) <= _BPM_TOLERANCE for factor in factors)

    @property
    def right(self) -> bool:
        """What the confidence is the probability of."""
        return self.share_within(25) >= _MOST


def report_steady(group: str, outcomes: Sequence[Outcome]) -> None:
    marks = [
        (
            each.has_tempo(1),
            each.has_tempo(0.5, 1, 2),
            each.share_within(10) >= _MOST,
            each.tempos > 1,
            each.refused,
        )
        for each in outcomes
    ]
    exact, octave, on_beat, changing, refused = np.mean(marks, axis=0)
    print(
        f"{group:<11} {len(outcomes):3} songs   within {_BPM_TOLERANCE} BPM {exact:.1%}   half or double allowed "
        f"{octave:.1%}   beat within 10 ms {on_beat:.1%}   second tempo {changing:.1%}   refused {refused:.1%}"
    )
    for each, mark in zip(outcomes, marks, strict=True):
        if mark != (True, True, True, False, False):
            print(f"  {_described(each, 10)}")


def report_followed(group: str, outcomes: Sequence[Outcome]) -> None:
    shares = np.array([each.share_within(15) for each in outcomes])
    print(
        f"{group:<11} {len(outcomes):3} songs   beats within 15 ms {shares.mean():.1%}   "
        f"songs with {_MOST:.0%} of them {np.mean(shares >= _MOST):.1%}   "
        f"median tempos {np.median([each.tempos for each in outcomes]):g}"
    )
    for each, share in zip(outcomes, shares, strict=True):
        if share < _MOST:
            print(f"  {_described(each, 15)}")


def report_calibration(group: str, outcomes: Sequence[Outcome]) -> None:
    """A probability is calibrated if answers are right as often as it says."""
    said, right = (
        np.array([each.confidence for each in outcomes]),
        np.array([each.right for each in outcomes]),
    )
    sure = said >= _SURE
    print(
        f"{group:<11} confidence of {_SURE} or more for {sure.mean():.1%}, of which {right[sure].mean():.1%} are right"
        f"   Brier score {np.mean((said - right) ** 2):.3f} (a constant gets {right.var():.3f})"
    )
    for low, high in pairwise((0, 0.5, _SURE, 0.95, 1.01)):
        if (inside := (said >= low) & (said < high)).any():
            print(
                f"  {inside.sum():3} said {said[inside].mean():.0%}, and {right[inside].mean():.0%} were right"
            )


def _described(each: Outcome, tolerance_ms: float) -> str:
    return (
        f"{each.name}: {each.bpm:g} for {each.true_bpm:g}, {each.tempos} tempos, {each.share_within(tolerance_ms):.0%} "
        f"of beats, confidence {each.confidence:.2f}{', refused' if each.refused else ''}"
    )
