"""A song's tempo, first beat and downbeat, found by listening."""

from dataclasses import dataclass

import numpy as np

from take0.analysis.tempo_onsets import Curve, OnsetListener
from take0.analysis.tempo_pulse import SLOTS, Periodicity, accents, by_beat, exact_bpm, roundest_bpm
from take0.chart import Tempo


@dataclass(frozen=True)
class Alternative:
    name: str
    bpm: float
    beat_ms: float


@dataclass(frozen=True)
class TempoEstimate:
    bpm: float
    beat_ms: float
    downbeat_ms: float
    confidence: float
    alternatives: tuple[Alternative, ...] = ()
    problem: str = ""

    @property
    def tempo(self) -> Tempo:
        return Tempo(self.downbeat_ms, self.bpm)


class TempoListener:
    def __init__(self) -> None:
        self._listener = OnsetListener()

    def feed(self, block: Curve) -> None:
        self._listener.feed(block)

    def estimate(self, hint_bpm: float | None = None) -> TempoEstimate:
        onsets = self._listener.onsets()
        if onsets.silent or onsets.length_ms < 3000:
            return TempoEstimate(
                0, 0, 0, 0, problem="the song is silent" if onsets.silent else "the song is too short"
            )
        curve = accents(onsets.bands.sum(axis=0))
        periodicity = Periodicity(curve)
        bpms = np.arange(105, 210, 0.02)
        scores = sum(periodicity.pulse(bpms * n) for n in (1, 2, 4, 8)) * sum(
            periodicity.echo(60000 / bpms * n) for n in (1, 2, 4, 8)
        )
        bpm = roundest_bpm(curve, exact_bpm(curve, float(bpms[np.argmax(scores)])))
        beat_ms = float(by_beat(curve, bpm).sum(axis=0).argmax()) / SLOTS * 60000 / bpm
        return TempoEstimate(
            bpm, beat_ms, beat_ms, min(1.0, max(0.0, float(periodicity.echo(np.array(240000 / bpm)))))
        )
