"""Watching a replay or autoplay, with pause, seek and speed."""

import math
from functools import partial

from take0.playfield.scenery import LEFT_SIDE, SIDE_WIDTH
from take0.screens.play.game import GameScreen
from take0.ui.input.bindings import Listening, Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ways.way import Way

_SEEK_MS = 5000
_SPEEDS = (0.5, 0.75, 1.0, 1.25, 1.5, 2.0)


class WatchScreen(GameScreen[Way]):
    """A run that can be held still and moved through. The playback speed replaces the run's rate."""

    frozen = False

    @property
    def realtime(self) -> bool:
        return not self.frozen

    def commands(self) -> list[Command]:
        speed = f"Playback {self.transport.rate:g}×"
        return [
            Command(Listening.PLAY, "Go on" if self.frozen else "Hold still", self._toggle),
            Command(Menu.LEFT, "Seek", lambda: self.seek(self.time_ms - _SEEK_MS)),
            Command(Menu.RIGHT, "Seek", lambda: self.seek(self.time_ms + _SEEK_MS)),
            Command(Listening.LESS, speed, partial(self._step_playback, -1)),
            Command(Listening.MORE, speed, partial(self._step_playback, 1)),
            *super().commands(),
        ]

    def begin(self) -> None:
        self.controls = {}  # no key is a lane here

    def update(self, wall_s: float) -> None:
        if not self.frozen:
            super().update(wall_s)

    def resume(self) -> None:
        self.frozen = False
        self.jump(self.reached_ms)

    def seek(self, time_ms: float) -> None:
        time_ms = max(min(0.0, self.time_ms), min(self.track.length_ms, time_ms))
        self.run.seek(math.floor(time_ms))
        self.jump(time_ms)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        with self.scenery.beside(canvas, LEFT_SIDE):
            canvas.pressable((LEFT_SIDE, 162, SIDE_WIDTH, 30), self._seek_to, drags=True)

    def _seek_to(self, point: Point) -> None:
        self.seek((point[0] - LEFT_SIDE) / SIDE_WIDTH * self.track.length_ms)

    def _toggle(self) -> None:
        self.frozen = not self.frozen
        self.jump(self.time_ms)
        self.app.redraw()

    def _step_playback(self, step: int) -> None:
        rate = self.transport.rate
        if step > 0:
            self.transport.rate = min((speed for speed in _SPEEDS if speed > rate), default=rate)
        else:
            self.transport.rate = max((speed for speed in _SPEEDS if speed < rate), default=rate)
        self.jump(self.time_ms)
