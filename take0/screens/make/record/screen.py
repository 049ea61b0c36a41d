"""Recording a take, on the game's own playfield, clock and keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from take0.chart import Note
from take0.chart.grid import round_ms
from take0.charting.work import Work
from take0.editing.edits import touching
from take0.editing.take import Recorder, Take, note_for
from take0.live.sound import Sound
from take0.playfield import guide
from take0.playfield.field import Playfield
from take0.playfield.hud import draw_speed
from take0.playfield.scenery import RIGHT_SIDE, SIDE_WIDTH, Scenery
from take0.screens.lanes import LaneScreen, LaneSetup
from take0.screens.make.ticks import Ticks
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice

_COUNT_BEATS = 4
_LEAD_MS = 2000  # the least time before the take starts
_EARLY_MS = 150  # a press this far outside the range may still snap into it
_REACH_EVERY_MS = 250
_COUNT_BOX = (RIGHT_SIDE, 30, SIDE_WIDTH + 12, 90)


class RecordScreen(LaneScreen):
    """A take under way. Recorded notes rise from the line, and the chart's own come down as outlines."""

    def __init__(
        self,
        app: App,
        sound: Sound,
        lanes: LaneSetup,
        work: Work,
        take: Take,
        rate: float,
        then: Callable[[Take], object],
    ) -> None:
        chart = work.chart
        chips = [("REC", theme.RED), (f"{chart.keys}K", theme.CYAN)]
        if rate != 1:
            chips.append((f"{rate:g}×", theme.GOLD))
        playfield = Playfield(chart.keys, lanes.view(chart.keys))
        scenery = Scenery(playfield, work.cover, work.title, chart.info.artist, chips)
        self._count_in_ms = [float(take.punch.start_ms)]
        for _ in range(_COUNT_BEATS):
            next_ms = self._count_in_ms[0]
            beat_ms = chart.grid.step(next_ms, 1, -1)
            self._count_in_ms.insert(0, max(next_ms - 1500, min(next_ms - 100, beat_ms)))
        start_ms = min(self._count_in_ms[0] - 400, take.punch.start_ms - _LEAD_MS * rate)
        super().__init__(app, sound, lanes, work.audible, scenery, start_ms)
        self.sound = sound
        self.transport.rate = rate
        self.transport.clicks = Ticks(sound, work, count_in_ms=self._count_in_ms[:-1])
        self.work = work
        self.take = take
        self.rate = rate
        self.recorder = Recorder()
        self._then = then
        self._end_ms = min(take.punch.end_ms + _EARLY_MS, work.length_ms)
        self._open_from_ms = float(take.punch.start_ms)
        self._journalled_ms = start_ms
        self._landed: list[list[Note]] = [[] for _ in range(chart.keys)]
        self._pressed_ms = [-1e9] * chart.keys
        work.journal.begin_take(take)

    def commands(self) -> list[Command]:
        return [*super().commands(), Command(InSong.SKIP, "Finish the take", self.finish)]

    def pause_choices(self) -> Sequence[Choice]:
        return [Choice("Finish the take", self.finish), Choice("Start the take again", self._again)]

    def leave(self) -> None:
        self._release_all()
        self._open_from_ms = max(self._open_from_ms, self.reached_ms)
        super().leave()

    def may_quit(self) -> bool:
        """Add the take to the chart and close, so that the editor asks about saving it."""
        self._keep_take()
        self.app.close(self)
        return True

    def on_lane(self, lane: int, down: bool, time_ms: int) -> None:
        if lane not in self.take.punch.lanes or (down and time_ms < self._open_from_ms - _EARLY_MS):
            return
        self.work.journal.key(time_ms, lane, down)
        if down:
            self._pressed_ms[lane] = time_ms
        if press := self.recorder.key(time_ms, lane, down):
            note = note_for(press, self.work.chart.grid, self.take.quantizing)
            landed = self._landed[lane]
            if self.take.punch.covers(note) and (not landed or note.time_ms > landed[-1].end_ms):
                landed.append(note)

    def advance(self) -> None:
        if self.reached_ms - self._journalled_ms >= _REACH_EVERY_MS * self.rate:
            self._journalled_ms = self.reached_ms
            self.work.journal.reach(round_ms(self.reached_ms))
        if self.time_ms >= self._end_ms:
            self.finish()

    def finish(self) -> None:
        take = self._keep_take()
        self.app.pop()
        self._then(take)

    def draw(self, canvas: Canvas) -> None:
        playfield, scenery, grid = self.playfield, self.scenery, self.work.chart.grid
        self.begin_frame(canvas)
        labels = self.lanes.labels(self.keys)
        with scenery.region(canvas, playfield.column(canvas)):
            playfield.draw_bars(canvas, grid, self.view_ms)
            playfield.draw_beams(canvas, self.lanes.down(self.keys), self.time_ms)
            playfield.draw_line(canvas, grid, self.view_ms, theme.RED)
            playfield.draw_keys(canvas, labels, self.lanes.down(self.keys))
            for lane in range(self.keys):
                canvas.between_passes()
                self._draw_lane(canvas, lane)
            draw_speed(canvas, playfield)
            self._draw_status(canvas, labels)
        count = str(sum(map(len, self._landed)))
        scenery.show(canvas, _COUNT_BOX, count, partial(_draw_count, canvas, count))
        scenery.show_progress(canvas, self.time_ms, self.work.length_ms)

    def _draw_lane(self, canvas: Canvas, lane: int) -> None:
        playfield, now_ms, punch = self.playfield, self.view_ms, self.take.punch
        _, until_ms = playfield.span_ms(canvas, now_ms)
        left, width = playfield.lanes.lefts[lane], playfield.lanes.widths[lane]
        if lane not in punch.lanes:
            canvas.fill(playfield.view.box(left, playfield.keys_y, width, 56), theme.faded(theme.INK, 0.8))
        for note in touching(self.work.chart.lanes[lane], now_ms, until_ms):
            if not (punch.replaces and punch.covers(note)):
                ends_ms = (note.time_ms, note.end_ms)
                ys = [playfield.y_of(max(now_ms, min(until_ms, end_ms)), now_ms) for end_ms in ends_ms]
                canvas.fill((left + width / 2 - 2, min(ys), 4, abs(ys[1] - ys[0])), theme.FAINT)
                canvas.panel((left + 6, ys[0] - 7, width - 12, 14), theme.INK, 4, theme.FAINT)
        past = list(touching(self._landed[lane], 2 * now_ms - until_ms, until_ms))
        if (down_ms := self.recorder.down_ms.get(lane)) is not None:
            is_hold = now_ms - down_ms > self.take.quantizing.min_hold_ms
            past.append(Note(down_ms, lane, round_ms(now_ms) if is_hold else down_ms))
        playfield.draw_burst(canvas, lane, self.time_ms - self._pressed_ms[lane], theme.CYAN)
        reversed_in_time = sorted(Note(-note.end_ms, lane, -note.time_ms) for note in past)
        playfield.draw_notes(canvas, lane, reversed_in_time, -now_ms)

    def _draw_status(self, canvas: Canvas, labels: list[str]) -> None:
        playfield = self.playfield
        tempo = self.work.chart.grid.tempo_at(self.time_ms)
        beats_left = len([beat_ms for beat_ms in self._count_in_ms if beat_ms > self.time_ms])
        if self.countdown:
            guide.draw_countdown(canvas, playfield, self.countdown)
        elif beats_left:
            count = "READY" if beats_left > _COUNT_BEATS else str(beats_left)
            guide.draw_key_guide(canvas, playfield, count, labels, "")
        text = f"{tempo.bpm:.6g} BPM  ·  Snap 1/{self.take.quantizing.notes_per_beat}"
        canvas.text(text, playfield.lanes.right - 12, playfield.view.y(686), 18, theme.MUTED, "Bold", "right")

    def _release_all(self) -> None:
        for lane in list(self.recorder.down_ms):
            self.on_lane(lane, False, round_ms(self.reached_ms))

    def _keep_take(self) -> Take:
        """Add the take to the chart. One that ends early replaces notes only as far as it got."""
        self._release_all()
        punch = self.take.punch
        reached_ms = max([round_ms(self.reached_ms), *(lane[-1].time_ms for lane in self._landed if lane)])
        punch = replace(punch, end_ms=max(punch.start_ms, min(punch.end_ms, reached_ms)))
        presses = self.recorder.close(reached_ms)
        take = self.work.document.add_take(replace(self.take, presses=presses, punch=punch))
        self.work.journal.drop_take()
        return take

    def _again(self) -> None:
        """Start the take again. The first try is undone, so Redo has it until the new one lands."""
        if self._keep_take().presses:
            self.work.document.undo()
        again = RecordScreen(self.app, self.sound, self.lanes, self.work, self.take, self.rate, self._then)
        self.app.replace(again)


def _draw_count(canvas: Canvas, count: str) -> None:
    right = RIGHT_SIDE + SIDE_WIDTH
    canvas.text("NOTES", right, 46, 14, theme.MUTED, "Bold", "right")
    canvas.digits(count, right, 86, 54, theme.WHITE, "right")
