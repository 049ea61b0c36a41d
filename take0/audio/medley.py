"""Songs cut together into one stream, whose own time runs on through every cut."""

from bisect import bisect_right
from collections.abc import Generator, Iterator
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from take0.audio.rate import at_rate
from take0.audio.song import SAMPLE_RATE, Audible, Samples, frames_in, silence
from take0.files.errors import Take0Error

_BLOCK_FRAMES = 2048
_FADE_FRAMES = 512  # a cut is a cross-fade that ends at its cue, so the attack there is whole


class Cue(NamedTuple):
    """From the medley's `time_ms` on, `song` plays from its own `song_ms`. None is silence."""

    time_ms: float
    song: Audible | None
    song_ms: float = 0.0
    rate: float = 1.0

    def song_ms_at(self, time_ms: float) -> float:
        return self.song_ms + (time_ms - self.time_ms) * self.rate


class Medley:
    """Add to `cues` in order of time, and before the decoder gets there. The first also reaches back.

    A song that fails in the middle falls silent, and its cue and the reason are put in `failures`.
    """

    length_ms = float("inf")

    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self.failures: list[tuple[Cue, Take0Error]] = []

    def cue_at(self, time_ms: float) -> Cue:
        return self.cues[self._index_at(time_ms)]

    def blocks(self, start_ms: float = 0) -> Generator[Samples]:
        index, position = self._index_at(start_ms), 0
        reader = _Reader(self._sound_of(self.cues[index], start_ms))
        while True:
            frames = _BLOCK_FRAMES
            if index + 1 < len(self.cues):
                frames = min(
                    frames, frames_in(self.cues[index + 1].time_ms - start_ms) - _FADE_FRAMES - position
                )
            if frames > 0:
                block = reader.take(frames)
            else:
                index += 1
                ending = reader.take(_FADE_FRAMES)
                reader = _Reader(self._sound_of(self.cues[index], start_ms + position * 1000 / SAMPLE_RATE))
                rising = np.linspace(0, 1, _FADE_FRAMES, dtype=np.float32)[:, None]
                block = ending + (reader.take(_FADE_FRAMES) - ending) * rising
            position += len(block)
            yield block

    def _index_at(self, time_ms: float) -> int:
        return max(0, bisect_right(self.cues, time_ms, key=lambda cue: cue.time_ms) - 1)

    def _sound_of(self, cue: Cue, time_ms: float) -> Iterator[Samples]:
        try:
            if cue.song:
                yield from at_rate(cue.song, cue.song_ms_at(time_ms), cue.rate, keeps_pitch=True)
        except Take0Error as error:
            self.failures.append((cue, error))


class _Reader:
    """Hands out a stream in pieces of any length, with silence after its end."""

    def __init__(self, blocks: Iterator[Samples]) -> None:
        self._blocks = chain(blocks, repeat(silence(_BLOCK_FRAMES)))
        self._held = silence(0)

    def take(self, frames: int) -> Samples:
        while len(self._held) < frames:
            self._held = np.concatenate((self._held, next(self._blocks)))
        taken, self._held = self._held[:frames], self._held[frames:]
        return taken
