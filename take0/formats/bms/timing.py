"""From a BMS chart's beats to times, a beat grid and scroll speeds."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from take0.chart import Tempo
from take0.chart.effect_keys import MAX_SPEED
from take0.chart.model import MAX_TIME_MS
from take0.chart.scroll import Scroll, SpeedChange

_MIN_BPM = 1e-6


@dataclass
class Events:
    """What happens at each beat. A stop is in beats at the tempo that holds there, and follows that beat's notes."""

    first_bpm: float
    bpms: dict[float, float] = field(default_factory=dict)
    stops: dict[float, float] = field(default_factory=dict)
    scrolls: dict[float, float] = field(default_factory=dict)
    bars: dict[float, float] = field(default_factory=dict)  # each bar's length in beats


class _Stretch(NamedTuple):
    """The time from one event to the next. The notes stand still from `reached_ms` until `tempo.time_ms`."""

    beat: float
    reached_ms: float
    tempo: Tempo
    scroll: float


class Timing:
    def __init__(self, events: Events) -> None:
        self._stretches: list[_Stretch] = []
        bpm, scroll, bar_start, bar_beats = max(_MIN_BPM, events.first_bpm), 1.0, 0.0, 4.0
        time_ms = last_beat = 0.0
        for beat in sorted({0.0, *events.bpms, *events.stops, *events.scrolls, *events.bars}):
            reached_ms = time_ms + (beat - last_beat) * 60000 / bpm
            bpm, scroll = max(_MIN_BPM, events.bpms.get(beat, bpm)), events.scrolls.get(beat, scroll)
            if beat in events.bars:
                bar_start, bar_beats = beat, events.bars[beat]
            time_ms, last_beat = reached_ms + events.stops.get(beat, 0) * 60000 / bpm, beat
            tempo = Tempo(time_ms, bpm, math.ceil(min(64, bar_beats - 1e-6)), (beat - bar_start) % 64)
            self._stretches.append(_Stretch(beat, reached_ms, tempo, scroll))
        self._beats = [stretch.beat for stretch in self._stretches]

    def time_ms(self, beat: float) -> float:
        """To the microsecond, as a cue is stored, so that a note and its sound round to the same ms."""
        start, reached_ms, tempo, _ = self._at(beat)
        return round(reached_ms if beat == start else tempo.time_ms + (beat - start) * tempo.beat_ms, 3)

    def tempos(self) -> list[Tempo]:
        """A tempo wherever the one before would put the beats or bar lines elsewhere."""
        kept = [self._stretches[0].tempo]
        for _, _, tempo, _ in self._stretches[1:]:
            last = kept[-1]
            is_same = (last.bpm, last.beats_per_bar) == (tempo.bpm, tempo.beats_per_bar)
            bars = (last.beat_at(tempo.time_ms) - tempo.beat) / max(1, tempo.beats_per_bar)
            if tempo.time_ms < MAX_TIME_MS and not (is_same and abs(math.remainder(bars, 1)) < 1e-7):
                kept.append(tempo)
        return kept

    def scroll(self, note_beats: Iterable[float]) -> Scroll:
        """The speeds, where 1 is the tempo at which most notes are played."""
        counts = Counter(self._at(beat).tempo.bpm for beat in note_beats)
        main_bpm = max(counts, key=counts.__getitem__, default=self._stretches[0].tempo.bpm)
        changes, last_speed = [], 1.0
        for _, reached_ms, tempo, scroll in self._stretches:
            speed = max(-MAX_SPEED, min(MAX_SPEED, round(tempo.bpm / main_bpm * scroll, 6)))
            stop = [SpeedChange(reached_ms, 0.0)] if tempo.time_ms > reached_ms else []
            for change in [*stop, SpeedChange(tempo.time_ms, speed)]:
                if change.speed != last_speed and change.time_ms < MAX_TIME_MS:
                    changes.append(change)
                    last_speed = change.speed
        return Scroll(tuple(changes))

    def _at(self, beat: float) -> _Stretch:
        return self._stretches[bisect_right(self._beats, beat) - 1]
