"""A short chart that plays itself for ever, to show a look with its combo, judgments and error bar."""

from collections import deque
from collections.abc import Sequence
from functools import cache

from take0.chart.grid import Grid
from take0.chart.model import Chart, Note
from take0.playfield.field import Playfield
from take0.playfield.hud import Hud, draw_speed
from take0.playfield.scenery import Scenery
from take0.rules import autoplay
from take0.rules.judge import Judge
from take0.ui.render.canvas import Canvas

_BEAT_MS = 480
_BEATS = 256
_NOTES_PER_BEAT = (2, 4, 2, 3)  # in turn, so that several snap colours show
_LANES = (0, 2, 1, 3, 7, 5, 6, 4, 1, 6, 3, 4, 2, 7, 0, 5)  # wrapped to the key mode
_HOLD_EVERY = 11
_ERRORS_MS = (0, 7, -9, 3, 14, -4, -15)
_START_MS = 3000  # so that it opens with a combo


class Demo:
    def __init__(self, keys: int, wall_s: float) -> None:
        self.keys = keys
        self._start(wall_s)

    def draw(
        self, canvas: Canvas, playfield: Playfield, labels: Sequence[str], fever: str, wall_s: float
    ) -> None:
        if (wall_s - self._started_s) * 1000 + _START_MS >= self.judge.chart.end_ms:
            self._start(wall_s)
        time_ms = (wall_s - self._started_s) * 1000 + _START_MS
        while self._inputs and self._inputs[0].time_ms <= time_ms:
            self.judge.apply(self._inputs.popleft())
        self.judge.advance(int(time_ms))
        hud = Hud(Scenery(playfield, None, "", "", ()), labels, fever)
        playfield.draw_frame(canvas)
        with canvas.clip(playfield.column(canvas)):
            hud.draw_field(canvas, self.judge, time_ms, time_ms, [lane.down for lane in self.judge.lanes])
            draw_speed(canvas, playfield)

    def _start(self, wall_s: float) -> None:
        chart = _chart(self.keys)
        self.judge, self._started_s = Judge(chart), wall_s
        inputs = [
            event._replace(time_ms=event.time_ms + _ERRORS_MS[number % len(_ERRORS_MS)])
            for number, event in enumerate(autoplay(chart).inputs)
        ]
        self._inputs = deque(sorted(inputs, key=lambda event: event.time_ms))


@cache
def _chart(keys: int) -> Chart:
    notes: list[Note] = []
    free_at_ms = [0] * keys
    for beat in range(1, _BEATS):
        count = _NOTES_PER_BEAT[beat % len(_NOTES_PER_BEAT)]
        for time_ms in range(beat * _BEAT_MS, (beat + 1) * _BEAT_MS, _BEAT_MS // count):
            lane = _LANES[len(notes) % len(_LANES)] % keys
            while free_at_ms[lane] > time_ms:
                lane = (lane + 1) % keys
            end_ms = time_ms + (0 if len(notes) % _HOLD_EVERY else _BEAT_MS)
            notes.append(Note(time_ms, lane, end_ms))
            free_at_ms[lane] = end_ms + _BEAT_MS // 3
    return Chart(keys, tuple(notes), Grid.steady(60_000 / _BEAT_MS))
