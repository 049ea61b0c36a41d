"""A record that is ready to play, and where in its song the crypt's beats fall."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from take0.audio.song import Audible
from take0.chart.grid import Grid, Tempo
from take0.crypt.pulse import playable_bpm
from take0.screens.crypt.record import Record

_BEATS_PER_BAR = 4
_LEAST_GAP = 0.55  # of a beat: the rules refuse a beat that follows sooner than half of one
_SLACK_MS = 1.0  # charts round their times
_SHORT_END_MS = 50  # a last bar that lacks no more than this counts as whole


class SongBeat(NamedTuple):
    """A beat at the song's own `time_ms`. `bpm` is in the crypt's range."""

    time_ms: float
    bpm: float
    in_bar: int

    @property
    def beat_ms(self) -> float:
        return 60_000 / self.bpm


@dataclass(frozen=True)
class Groove:
    """Without a `song`, it keeps the record's beats in silence."""

    record: Record
    song: Audible | None

    @cached_property
    def grid(self) -> Grid:
        return self.record.grid or Grid.steady(self.record.bpm, self.record.first_beat_ms)

    @cached_property
    def first(self) -> SongBeat:
        """The start of a bar, at which the song is entered and to which it loops."""
        tempo = self.grid.tempos[0]
        beat = SongBeat(_bar_start_ms(tempo), playable_bpm(tempo.bpm), 0)
        if -beat.beat_ms < beat.time_ms < self._length_ms / 2:
            return beat
        return beat._replace(time_ms=beat.time_ms % (_BEATS_PER_BAR * beat.beat_ms))

    def after(self, beat: SongBeat) -> SongBeat | None:
        """The next beat, or None if the song should start over there. `beat` need not lie on this grid."""
        index = self.grid.index_at(beat.time_ms + beat.beat_ms + _SLACK_MS)
        tempo = self.grid.tempos[index]
        earliest_ms = beat.time_ms + _LEAST_GAP * beat.beat_ms
        if index:
            earliest_ms = max(earliest_ms, tempo.time_ms - _SLACK_MS)
        bpm, origin_ms = playable_bpm(tempo.bpm), _bar_start_ms(tempo)
        count = math.ceil((earliest_ms - origin_ms) * bpm / 60_000)
        following = SongBeat(origin_ms + count * 60_000 / bpm, bpm, count % _BEATS_PER_BAR)
        needed_ms = following.beat_ms * (1 if following.in_bar else _BEATS_PER_BAR)
        return following if following.time_ms + needed_ms <= self._length_ms + _SHORT_END_MS else None

    def beat_number(self, number: int) -> SongBeat:
        """The beat that many after the first."""
        beat = self.first
        for _ in range(number):
            beat = self.after(beat) or self.first
        return beat

    @property
    def _length_ms(self) -> float:
        return self.song.length_ms if self.song else math.inf


def _bar_start_ms(tempo: Tempo) -> float:
    return tempo.time_ms - tempo.beat * tempo.beat_ms
