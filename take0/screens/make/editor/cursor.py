"""The editor's place in the song: stepping, zoom, the selected range, and playing from there."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial

from take0.audio.loop import Loop
from take0.chart import Note
from take0.chart.grid import round_ms
from take0.charting.work import Work
from take0.editing.edits import starting
from take0.editing.phrases import inside
from take0.editing.places import Bars
from take0.editing.take import snaps_with
from take0.live.sound import Sound
from take0.screens.make.ticks import Ticks
from take0.ui.app import App

_ZOOMS = (0.04, 0.06, 0.09, 0.14, 0.2, 0.3, 0.45, 0.7, 1.0, 1.6, 2.5, 4.0)  # px per ms
_RATES = (1.0, 0.75, 0.5, 0.35, 0.25)
_SHORTEST_LOOP_MS = 50
_JUST_PASSED_MS = 500  # while playing, a jump back must get past the place that it last went to


class Cursor:
    def __init__(self, app: App, sound: Sound, work: Work) -> None:
        self.app = app
        self.sound = sound
        self.work = work
        self.time_ms = float(work.chart.start_ms)
        self.per_beat = work.quantizing.notes_per_beat
        self.px_per_ms = 0.2
        self.rate = 1.0
        self.range: tuple[int, int] | None = None  # where it was begun, and where it ends now
        self.ticks = Ticks(sound, work, on_notes=True)
        self.loop_ms: tuple[int, int] | None = None
        self.pins_ms: list[float] = []  # where beats have been dragged to, in any chart of the song
        self._loop: Loop | None = None  # while it is what is playing
        self._transport = sound.transport(None)
        self._bars = Bars(work.chart.grid)

    @property
    def bars(self) -> Bars:
        if self._bars.grid is not self.work.chart.grid:
            self._bars = Bars(self.work.chart.grid)
        return self._bars

    @property
    def stretch_ms(self) -> tuple[int, int] | None:
        """The selected range, else the time that the selected notes take. None if that has no length."""
        ends = self.range or self.span_ms
        return (min(ends), max(ends)) if ends and max(ends) - min(ends) >= _SHORTEST_LOOP_MS else None

    def for_work(self, work: Work) -> "Cursor":
        """A cursor in another chart of the song, with this one's place, snap, zoom and ticks."""
        cursor = copy(self)
        cursor.work, cursor.range = work, None
        cursor.ticks = Ticks(self.sound, work, on_notes=self.ticks.on_notes)
        cursor.ticks.on_beats = self.ticks.on_beats
        return cursor

    @property
    def playing(self) -> bool:
        return self._transport.playing

    @property
    def slot_ms(self) -> int:
        return self.snap(self.time_ms)

    @property
    def span_ms(self) -> tuple[int, int] | None:
        """The selected range without its last line, else that of the selected notes. Both ends are included."""
        if self.range:
            return min(self.range), max(min(self.range), inside(*sorted(self.range))[1])
        notes = self.work.document.selection
        return (min(notes).time_ms, max(note.end_ms for note in notes)) if notes else None

    def snap(self, time_ms: float) -> int:
        grid = self.work.chart.grid
        slot_ms = round_ms(grid.snap(max(0.0, min(self.work.length_ms, time_ms)), self.per_beat))
        return slot_ms if slot_ms >= 0 else max(0, round_ms(grid.step(slot_ms, self.per_beat, 1)))

    def go_to(self, time_ms: float) -> None:
        self.time_ms = max(0.0, min(self.work.length_ms, time_ms))
        if self.playing:
            self._play()

    def step(self, slots: int) -> None:
        time_ms = self.time_ms
        per_beat = 1 if self.playing else self.per_beat
        for _ in range(abs(slots)):
            time_ms = self.work.chart.grid.step(time_ms, per_beat, 1 if slots > 0 else -1)
        self.go_to(time_ms)

    def step_bar(self, direction: int) -> None:
        grid, time_ms = self.work.chart.grid, self.time_ms
        bar_ms = grid.tempo_at(time_ms).beat_ms * grid.tempo_at(time_ms).beats_per_bar
        reach_ms = min(60_000, 2 * bar_ms)
        skip_ms = bar_ms / 3 if self.playing else 1  # while playing, back must get past the bar just begun
        if direction > 0:
            bars = grid.bars(time_ms + 1, time_ms + reach_ms)[:1]
        else:
            bars = grid.bars(time_ms - reach_ms, time_ms - skip_ms)[-1:]
        self.go_to(bars[0] if bars else time_ms + direction * reach_ms)

    def jump(self, times_ms: Sequence[float], direction: int) -> bool:
        """Go to the next of some sorted times, later (1) or earlier (-1). Returns whether there is one."""
        if direction > 0:
            index = bisect_right(times_ms, self.time_ms + 1)
        else:
            index = bisect_left(times_ms, self.time_ms - (_JUST_PASSED_MS if self.playing else 1)) - 1
        if found := 0 <= index < len(times_ms):
            self.go_to(times_ms[index])
        return found

    def step_snap(self, step: int) -> None:
        snaps = snaps_with(self.per_beat)
        self.per_beat = snaps[(snaps.index(self.per_beat) + step) % len(snaps)]

    def zoom(self, steps: int) -> None:
        self.px_per_ms = _ZOOMS[max(0, min(len(_ZOOMS) - 1, _ZOOMS.index(self.px_per_ms) + steps))]

    def step_rate(self, slower: int = 1) -> None:
        self.rate = _RATES[(_RATES.index(self.rate) + slower) % len(_RATES)]
        self.go_to(self.time_ms)

    def toggle_loop(self) -> None:
        """Repeat the selection, or else the bar at the cursor, and start playing it. Or stop repeating."""
        if self.loop_ms:
            self.loop_ms = None
            self.go_to(self.time_ms)
            return
        bar = self.bars.number_at(self.time_ms)
        from_ms, to_ms = self.stretch_ms or (self.bars.start_ms(bar), self.bars.start_ms(bar + 1))
        if self.stretch_ms and not self.range:  # selected notes loop in whole beats, or they would limp
            grid = self.work.chart.grid
            from_ms, to_ms = grid.step(from_ms + 2, 1, -1), grid.step(to_ms, 1, 1)
        from_ms = max(0, round_ms(from_ms))
        self.loop_ms = from_ms, max(from_ms + _SHORTEST_LOOP_MS, round_ms(to_ms))
        self.time_ms = from_ms
        self._play()

    def select_range(self, from_ms: int, to_ms: int) -> None:
        self.range = (from_ms, to_ms)
        self.work.document.selection = frozenset(starting(self.work.chart, *inside(*sorted(self.range))))

    def extend_range(self, move: Callable[[int], None], direction: int) -> None:
        """Move with `step` or `step_bar`, and select what is passed."""
        from_ms = self.range[0] if self.range and self.range[1] == round_ms(self.time_ms) else self.slot_ms
        move(direction)
        self.select_range(from_ms, round_ms(self.time_ms))

    def select(self, notes: Iterable[Note]) -> None:
        self.range = None
        self.work.document.selection = frozenset(notes)

    def deselect(self) -> None:
        self.select(())

    def toggle_play(self) -> None:
        if self.playing:
            self.stop()
        else:
            self._play()

    def stop(self) -> None:
        if self.playing:
            self._transport.stop()
            self.time_ms = self.slot_ms

    def update(self, wall_s: float) -> None:
        if self.playing:
            time_ms = max(0.0, self._transport.time_ms(wall_s))
            self.time_ms = self._loop.song_ms(time_ms) if self._loop else time_ms
            if error := self._transport.take_error():
                self.app.warn(error.brief)
            if self._transport.interrupted or (self.time_ms > self.work.length_ms and not self._loop):
                self.stop()
                self.app.redraw()
        self.sound.output.recover()

    def _play(self) -> None:
        self._transport.stop()
        is_ahead = self.loop_ms and self.time_ms < self.loop_ms[1] - 1  # from past its end, play runs on
        self._loop = loop = Loop(self.work.audible, *self.loop_ms) if self.loop_ms and is_ahead else None
        self._transport = self.sound.transport(loop or self.work.audible)
        self._transport.clicks = partial(loop.clicks, self.ticks) if loop else self.ticks
        self._transport.rate = self.rate
        self._transport.play(self.time_ms - max(0, self._transport.offset_ms) * self.rate)
