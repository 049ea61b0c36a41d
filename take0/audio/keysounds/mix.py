"""Keysounds that play on time, with the backing song if there is one, as one stream."""

from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from typing import Self

from take0.audio.keysounds.bank import Bank, Voice
from take0.audio.song import SAMPLE_RATE, Audible, Samples, frames_in, silence
from take0.chart.sounds import Keysounds

_BLOCK_FRAMES = 4096


@dataclass(frozen=True, eq=False)
class Mix:
    """`voices`, in order of time, over `backing`. Each starts on the sample nearest to its time.

    Where clips cut, one that is cued twice at one time, as for a chord, sounds once.
    """

    bank: Bank
    voices: tuple[Voice, ...]
    cuts: bool
    backing: Audible | None = None

    @classmethod
    def of(cls, bank: Bank, sounds: Keysounds, backing: Audible | None) -> Self:
        return cls(bank, tuple(bank.voices(sounds)), sounds.cuts, backing)

    def only(self, voices: Iterable[Voice]) -> Self:
        return replace(self, voices=tuple(sorted(voices)))

    @cached_property
    def length_ms(self) -> float:
        ends_ms = ((frames_in(voice.time_ms) + voice.frames) * 1000 / SAMPLE_RATE for voice in self.voices)
        return max(self.backing.length_ms if self.backing else 0.0, max(ends_ms, default=0.0))

    def between(self, from_ms: float, to_ms: float) -> list[Voice]:
        """The voices of which any part is heard in that time."""
        return [
            voice
            for voice in self.voices
            if from_ms - voice.frames * 1000 / SAMPLE_RATE < voice.time_ms < to_ms
        ]

    def blocks(self, start_ms: float = 0) -> Generator[Samples]:
        """The mix from `start_ms` to its end. A sound that began earlier is heard from where it has got to."""
        voices: Iterable[Voice] = self.between(start_ms, self.length_ms)
        if self.cuts:
            voices = {(voice.time_ms, voice.clip): voice for voice in voices}.values()
        waiting = deque((frames_in(voice.time_ms), voice) for voice in voices)
        ringing: list[tuple[int, Samples, float]] = []
        position, last = frames_in(start_ms), frames_in(self.length_ms)
        backing = self.backing.blocks(start_ms) if self.backing else ()
        for block in chain(backing, repeat(silence(_BLOCK_FRAMES))):
            if position >= last:
                return
            mixed = block[: last - position].copy()
            end = position + len(mixed)
            while waiting and waiting[0][0] < end:
                first, voice = waiting.popleft()
                ringing.append((first, self.bank.samples(voice), voice.gain))
            for first, samples, gain in ringing:
                part = samples[max(0, position - first) : end - first]
                mixed[max(0, first - position) :][: len(part)] += part if gain == 1 else part * gain
            ringing = [sound for sound in ringing if sound[0] + len(sound[1]) > end]
            position = end
            yield mixed
