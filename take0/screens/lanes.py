"""A screen on which keys are played to a song: the one clock and input path of the game and the recorder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from take0.audio.clicks import hit_sound
from take0.audio.transport import Transport
from take0.chart.grid import round_ms
from take0.playfield.field import Playfield
from take0.playfield.scenery import LEFT_SIDE, SIDE_WIDTH, Scenery
from take0.screens.context import Context
from take0.store.settings.model import stepped_speed
from take0.ui import theme, widgets
from take0.ui.input.bindings import InSong, Menu
from take0.ui.input.commands import Command, hints
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice, Dialog

COUNT_MS = 500  # of each number in the countdown after a pause
RUN_IN_MS = 3 * COUNT_MS


class LiveScreen(Screen):
    """`reached_ms` is how far the song has got. After a pause `time_ms` runs up to it again."""

    def __init__(self, context: Context, transport: Transport, scenery: Scenery, start_ms: float) -> None:
        self.context = context
        self.app = context.app
        self.transport = transport
        self.scenery = scenery
        self.playfield: Playfield = scenery.playfield
        self.keys = self.playfield.lanes.keys
        self.time_ms = self.reached_ms = start_ms
        self._start_at_ms: float | None = start_ms
        self._drawn = self._silent = False
        self._had_sound = transport.song is not None and context.output.working
        self._hit_sound = hit_sound(context.settings.hit_sound) * np.float32(
            context.settings.effect_volume / 100
        )

    def on_lane(self, lane: int, down: bool, time_ms: int) -> None:
        raise NotImplementedError

    def on_fever(self, time_ms: int) -> None:
        pass

    def advance(self) -> None:
        """`time_ms` has moved on."""

    def pause_choices(self) -> Sequence[Choice]:
        """Those after Resume."""
        raise NotImplementedError

    @property
    def realtime(self) -> bool:
        return True

    @property
    def view_ms(self) -> float:
        return self.time_ms - self.context.settings.visual_offset

    @property
    def lanes_down(self) -> list[bool]:
        return [place in self.app.held for place in self.context.settings.keys[self.keys]]

    @property
    def countdown(self) -> int:
        """3, 2, 1 in the run-in after a pause, else 0."""
        return min(3, int(-(-max(0.0, self.reached_ms - self.time_ms) // (COUNT_MS * self.transport.rate))))

    def commands(self) -> list[Command]:
        return [
            Command(InSong.PAUSE, "Pause", self.pause),
            Command(InSong.SLOWER, "Speed", partial(self._step_speed, -1)),
            Command(InSong.FASTER, "Speed", partial(self._step_speed, 1)),
        ]

    def leave(self) -> None:
        self.transport.stop()

    def on_key(self, key: Key) -> None:
        settings = self.context.settings
        if key.place not in (*settings.keys[self.keys], settings.fever[self.keys]):
            super().on_key(key)
        elif not key.repeat and self.transport.playing:
            time_ms = round_ms(self.transport.time_ms(key.wall_s))
            if key.place in settings.keys[self.keys]:
                if key.down and len(self._hit_sound):
                    self.context.output.play_effect(self._hit_sound)
                self.on_lane(settings.keys[self.keys].index(key.place), key.down, time_ms)
            elif key.down:
                self.on_fever(time_ms)

    def on_focus_lost(self) -> None:
        self.pause("The window lost focus.")

    def update(self, wall_s: float) -> None:
        if self._start_at_ms is not None:
            if self._drawn:  # the first frame is slow, so the clock starts after it
                self.transport.play(self._start_at_ms)
                self._start_at_ms, self._silent = None, not self.context.output.working
        elif self._silent and self.context.output.working:  # the device is back
            self._start_at_ms = self.transport.time_ms(wall_s)
        elif self.transport.interrupted:
            self.context.output.reopen()
            self.pause("The sound device stopped, and is being reopened.")
        else:
            if self._silent and self._had_sound:
                self.context.output.recover()
            if error := self.transport.take_error():
                self.context.warn(error.brief)
            self.time_ms = max(self.time_ms, self.transport.time_ms(wall_s))
            self.reached_ms = max(self.reached_ms, self.time_ms)
            self.advance()

    def jump(self, time_ms: float) -> None:
        self.transport.stop()
        self.time_ms = self.reached_ms = self._start_at_ms = time_ms

    def pause(self, reason: str = "") -> None:
        choices = [Choice("Resume", self.resume, Menu.BACK), *self.pause_choices()]
        self.app.push(_PauseMenu(self, reason, choices))

    def resume(self) -> None:
        self.time_ms = self._start_at_ms = self.reached_ms - RUN_IN_MS * self.transport.rate
        self._drawn = False

    def begin_frame(self, canvas: Canvas) -> None:
        self._drawn = True
        self.scenery.begin(canvas)
        groups = hints(self.commands())

        def draw_hints() -> None:
            pointer, canvas.pointer = canvas.pointer, (-1, -1)  # hovering doesn't redraw here
            for row, group in enumerate(reversed(groups)):
                widgets.hint(canvas, group, LEFT_SIDE, 684 - 32 * row)
            canvas.pointer = pointer

        labels = tuple(group[0][1].label for group in groups)
        self.scenery.show(canvas, (LEFT_SIDE - 4, 440, SIDE_WIDTH, 264), labels, draw_hints)

    def _step_speed(self, step: int) -> None:
        speed = stepped_speed(self.context.settings.speed, step)
        self.context.change(speed=speed)
        self.playfield.view = replace(self.playfield.view, speed=speed)


class _PauseMenu(Dialog):
    """While it is open, a sound device that stopped is tried again."""

    def __init__(self, screen: LiveScreen, reason: str, choices: list[Choice]) -> None:
        super().__init__(screen.app, "Paused", reason, choices, theme.CYAN)
        self._output = screen.context.output
        self._had_sound = screen.transport.song is not None and self._output.session > 0
        self._working = True

    def update(self, wall_s: float) -> None:
        if self._had_sound:
            self._output.recover()
            if self._output.working != self._working:
                self._working = self._output.working
                self.message = (
                    "The sound device had stopped, and is back."
                    if self._working
                    else "The sound device stopped. Plug it in again, or resume on a silent clock."
                )
                self.app.redraw()
