"""Short synthetic songs for the drafting tests."""

from collections.abc import Iterable

import numpy as np

from take0.analysis.draft.notes import DraftListener, Hearing

RATE = 44100


class Band:
    def __init__(self, length_ms: float) -> None:
        self.samples = np.zeros(round(length_ms * RATE / 1000), np.float32)
        self._noise = np.random.default_rng(0)

    def drums(self, times_ms: Iterable[float], gain: float = 0.3) -> "Band":
        for time_ms in times_ms:
            self._add(time_ms, gain * self._noise.standard_normal(4000) * np.exp(-np.arange(4000) / 600))
        return self

    def tone(self, time_ms: float, semitone: int, length_ms: float = 120, gain: float = 0.2) -> "Band":
        """`semitone` counts from middle C."""
        time_s = np.arange(round(length_ms * RATE / 1000)) / RATE
        phase = 2 * np.pi * 261.63 * 2 ** (semitone / 12) * time_s
        envelope = np.minimum(1, np.minimum(time_s / 0.003, time_s[::-1] / 0.04))
        self._add(
            time_ms, gain * envelope * (np.sin(phase) + 0.4 * np.sin(2 * phase) + 0.2 * np.sin(3 * phase))
        )
        return self

    def hiss(self, gain: float) -> "Band":
        self._add(0, gain * self._noise.standard_normal(len(self.samples)))
        return self

    def heard(self, block_frames: int = 30000) -> Hearing:
        listener, stereo = DraftListener(), np.column_stack([self.samples, self.samples])
        for start in range(0, len(stereo), block_frames):
            listener.feed(stereo[start : start + block_frames])
        return listener.finish()

    def _add(self, time_ms: float, sound: np.ndarray) -> None:
        part = self.samples[round(time_ms * RATE / 1000) :][: len(sound)]
        part += sound[: len(part)]
