"""Where the beats and bars of a song fall."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from take0.files.errors import Take0Error

MAX_TEMPOS = 100_000
_EPSILON = 1e-6  # in slots; absorbs float error at a line
_MIN_SLOT_MS = 2.0  # closer lines can't be told apart, and an absurd BPM would make millions


def round_ms(time_ms: float) -> int:
    """Round half up, which is the one rounding of times in the game."""
    return math.floor(time_ms + 0.5)


class Tempo(NamedTuple):
    """A steady stretch from `time_ms` on. `beat` is where in its bar it starts: 0 is on a bar line."""

    time_ms: float
    bpm: float
    beats_per_bar: int = 4
    beat: float = 0.0

    @property
    def beat_ms(self) -> float:
        return 60000 / self.bpm

    def beat_at(self, time_ms: float) -> float:
        return self.beat + (time_ms - self.time_ms) / self.beat_ms


class GridLine(NamedTuple):
    time_ms: float
    on_beat: bool
    on_bar: bool


@dataclass(frozen=True)
class Grid:
    """Tempos in order of time. The first also reaches back before its start."""

    tempos: tuple[Tempo, ...]

    def __post_init__(self) -> None:
        if not self.tempos:
            raise Take0Error("the beat grid has no tempo")
        if len(self.tempos) > MAX_TEMPOS:
            raise Take0Error(f"the beat grid has more than the limit of {MAX_TEMPOS:,} tempos")
        previous_ms = -math.inf
        for tempo in self.tempos:
            if not 1e-6 <= tempo.bpm <= 1e9:
                raise Take0Error(
                    f"the BPM should be a positive number from 0.000001 to a billion, not {tempo.bpm:.12g}"
                )
            if not (tempo.time_ms > previous_ms and abs(tempo.time_ms) < 1e10 and abs(tempo.beat) < 1e9):
                raise Take0Error("the beat grid's tempo changes are out of order or out of range")
            if not 1 <= tempo.beats_per_bar <= 1000:
                raise Take0Error("a bar should have 1 to 1000 beats")
            previous_ms = tempo.time_ms

    @classmethod
    def steady(cls, bpm: float, first_beat_ms: float = 0.0) -> Self:
        return cls((Tempo(first_beat_ms, bpm),))

    @cached_property
    def _starts_ms(self) -> list[float]:
        return [tempo.time_ms for tempo in self.tempos]

    def index_at(self, time_ms: float) -> int:
        return max(0, bisect_right(self._starts_ms, time_ms) - 1)

    def tempo_at(self, time_ms: float) -> Tempo:
        return self.tempos[self.index_at(time_ms)]

    def beat_phase(self, time_ms: float) -> float:
        """How far `time_ms` is through its beat: 0 on the beat, rising toward 1."""
        return self.tempo_at(time_ms).beat_at(time_ms) % 1

    def main_bpm(self, end_ms: float) -> float:
        """The tempo that lasts longest before `end_ms`."""
        lengths_ms: dict[float, float] = {}
        for tempo, next_ms in zip(self.tempos, [*self._starts_ms[1:], end_ms], strict=True):
            length_ms = max(0, min(next_ms, end_ms) - tempo.time_ms)
            lengths_ms[tempo.bpm] = lengths_ms.get(tempo.bpm, 0) + length_ms
        return max(lengths_ms, key=lengths_ms.__getitem__)

    def lines(self, start_ms: float, end_ms: float, per_beat: int = 1) -> Iterator[GridLine]:
        """The slots from `start_ms` up to but not including `end_ms`."""
        for index in range(self.index_at(start_ms), self.index_at(end_ms) + 1):
            tempo = self.tempos[index]
            from_ms, to_ms = self._span_ms(index)
            slot_ms = tempo.beat_ms / per_beat
            if slot_ms < _MIN_SLOT_MS:
                continue
            first = math.ceil(tempo.beat_at(max(start_ms, from_ms)) * per_beat - _EPSILON)
            last = math.ceil(tempo.beat_at(min(end_ms, to_ms)) * per_beat - _EPSILON)
            origin_ms = tempo.time_ms - tempo.beat * tempo.beat_ms
            per_bar = per_beat * tempo.beats_per_bar
            for slot in range(first, last):
                yield GridLine(origin_ms + slot * slot_ms, slot % per_beat == 0, slot % per_bar == 0)

    def bars(self, start_ms: float, end_ms: float) -> list[float]:
        return [line.time_ms for line in self.lines(start_ms, end_ms) if line.on_bar]

    def snap(self, time_ms: float, per_beat: int) -> float:
        """The nearest slot; of two equally near, the later."""
        earlier_ms, later_ms = self._slots_around(time_ms, per_beat)
        return earlier_ms if time_ms - earlier_ms < later_ms - time_ms - _EPSILON else later_ms

    def step(self, time_ms: float, per_beat: int, direction: int) -> float:
        """The next slot later (1) or earlier (-1). A time within a millisecond of a slot counts as on it."""
        earlier_ms, later_ms = self._slots_around(time_ms + direction, per_beat)
        return later_ms if direction > 0 else earlier_ms

    def with_tempo(self, tempo: Tempo, replacing: Tempo | None = None) -> "Grid":
        """The grid with `tempo` in place of `replacing`, and of any tempo within a millisecond of it."""
        kept = [old for old in self.tempos if old != replacing and abs(old.time_ms - tempo.time_ms) >= 1]
        return Grid(tuple(sorted([*kept, tempo])))

    def _slots_around(self, time_ms: float, per_beat: int) -> tuple[float, float]:
        """The slots before and after `time_ms`. A tempo change counts as a slot."""
        index = self.index_at(time_ms)
        tempo, (from_ms, to_ms) = self.tempos[index], self._span_ms(index)
        slot = math.floor(tempo.beat_at(time_ms) * per_beat)
        slot_ms = tempo.time_ms + (slot / per_beat - tempo.beat) * tempo.beat_ms
        return max(from_ms, slot_ms), min(to_ms, slot_ms + tempo.beat_ms / per_beat)

    def _span_ms(self, index: int) -> tuple[float, float]:
        from_ms = self._starts_ms[index] if index else -math.inf
        return from_ms, self._starts_ms[index + 1] if index + 1 < len(self.tempos) else math.inf
