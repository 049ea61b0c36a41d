"""The clicks heard over the song while charting."""

from collections.abc import Sequence

from take0.audio.clicks import click, hit_sound
from take0.audio.song import Samples
from take0.charting.work import Work
from take0.editing.edits import starting
from take0.live.sound import Sound

_LEAST_VOLUME = 0.2  # clicks are asked for by name, so they are heard even with effects turned off


def beat_and_bar_clicks(sound: Sound) -> tuple[Samples, Samples]:
    return sound.as_effect(click(False), _LEAST_VOLUME), sound.as_effect(click(True), _LEAST_VOLUME)


class Ticks:
    """The clicks in a stretch of song time. The decoding thread asks, which is safe as charts never change."""

    def __init__(
        self, sound: Sound, work: Work, count_in_ms: Sequence[float] = (), on_notes: bool = False
    ) -> None:
        self.on_beats = False
        self.on_notes = on_notes
        self._work = work
        self._count_in_ms = count_in_ms
        self._beat, self._bar = beat_and_bar_clicks(sound)
        self._note = sound.as_effect(hit_sound("wood"), _LEAST_VOLUME)

    def toggle_beats(self) -> None:
        self.on_beats = not self.on_beats

    def toggle_notes(self) -> None:
        self.on_notes = not self.on_notes

    def __call__(self, from_ms: float, to_ms: float) -> list[tuple[float, Samples]]:
        chart = self._work.chart
        clicks = [(time_ms, self._bar) for time_ms in self._count_in_ms if from_ms <= time_ms < to_ms]
        if self.on_beats:
            for line in chart.grid.lines(from_ms, to_ms):
                clicks.append((line.time_ms, self._bar if line.on_bar else self._beat))
        if self.on_notes:
            times_ms = {note.time_ms for note in starting(chart, from_ms, to_ms) if note.time_ms < to_ms}
            clicks += [(time_ms, self._note) for time_ms in times_ms]
        return clicks
