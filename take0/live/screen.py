"""A screen on which keys are played to a song. Every game and the recorder stand on it."""

import math
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from take0.audio.transport import Transport
from take0.chart.grid import round_ms
from take0.live.pause import PauseMenu
from take0.pads import PREFIX
from take0.ui.app import App
from take0.ui.input.bindings import PAD_IN_A_SONG, InSong, Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice
from take0.ui.widgets.form import Row

Control = TypeVar("Control")

COUNT_MS = 500  # of each number in the count-in after a pause
COUNTS = 3


class SongScreen(Screen, Generic[Control]):
    """Owns the clock, the pause, the count-in, stalls and the loss of the sound device.

    `controls` says what the key at each place means to the game; those keys do nothing else here.
    Any screen on top of this one is a pause. `reached_ms` is how far the song has got, and during the
    count-in `time_ms` runs up to it again.
    """

    def __init__(
        self, app: App, transport: Transport, start_ms: float, controls: Mapping[str, Control]
    ) -> None:
        self.app = app
        self.transport = transport
        self.controls = controls
        self.time_ms = self.reached_ms = start_ms
        self._start_at_ms: float | None = start_ms
        self._was_covered = self._first_frame_shown = self._silent = False
        self._had_sound = transport.song is not None and transport.output.working

    def on_control(self, control: Control, down: bool, time_ms: int) -> None:
        """A control went down or up at `time_ms`, which is song time with the offset applied."""
        raise NotImplementedError

    def advance(self) -> None:
        """Called once a frame, after `time_ms` has moved on."""

    def pause_choices(self) -> Sequence[Choice]:
        """The choices of the pause menu after Resume."""
        raise NotImplementedError

    def pause_rows(self) -> list[Row]:
        """What can be adjusted in the pause menu."""
        return []

    @property
    def realtime(self) -> bool:
        return True

    @property
    def is_over(self) -> bool:
        """Whether nothing is left to play, though the music may go on."""
        return False

    @property
    def view_ms(self) -> float:
        """The song time to draw."""
        return self.time_ms - self.transport.visual_offset_ms

    @property
    def countdown(self) -> int:
        """3, 2 or 1 during the count-in after a pause, else 0."""
        return min(COUNTS, math.ceil(max(0.0, self.reached_ms - self.time_ms) / self._count_ms))

    @property
    def _count_ms(self) -> float:
        return COUNT_MS * self.transport.rate

    def commands(self) -> list[Command]:
        return [Command(InSong.PAUSE, "Pause", self._pause_on_request)]

    def enter(self) -> None:
        if self._was_covered:
            self.resume()

    def leave(self) -> None:
        self.transport.stop()
        self._was_covered, self._first_frame_shown = True, False

    def claims(self, key: Key) -> bool:
        return key.place in self.controls or self._is_stray(key) or super().claims(key)

    def on_key(self, key: Key) -> None:
        if key.place not in self.controls:
            if not self._is_stray(key):
                super().on_key(key)
        elif not key.repeat and self.transport.playing:
            if key.down:
                self.app.tapping.tapped(self.controls, key.wall_s)
            self.on_control(self.controls[key.place], key.down, round_ms(self.transport.time_ms(key.wall_s)))

    def _is_stray(self, key: Key) -> bool:
        """Whether it is a pad's control that a player may brush against, and that has no job here."""
        return bool(self.controls) and key.on_pad and key.place.removeprefix(PREFIX) not in PAD_IN_A_SONG

    def on_pad_lost(self) -> None:
        self.pause("A pad was pulled out. Plug it in again, or go on with the keyboard.")

    def on_focus_lost(self) -> None:
        self.pause("The window lost focus.")

    def on_stall(self) -> None:
        """Pause at the last frame before the stall. A song that is only watched goes on from there."""
        if not self.transport.playing or self.is_over:
            return
        if self.controls:
            self.pause("The game was held up, so it stopped where you were.")
        else:
            self.jump(self.reached_ms)

    def update(self, wall_s: float) -> None:
        output = self.transport.output
        if not self._first_frame_shown:  # that frame is slow, so the clock starts after it
            self._first_frame_shown = True
        elif self._start_at_ms is not None:
            self.transport.play(self._start_at_ms)
            self._start_at_ms, self._silent = None, not output.working
        elif self._silent and output.working:  # the device is back
            self._start_at_ms = self.transport.time_ms(wall_s)
        elif self.transport.interrupted:
            output.reopen()
            self.pause("The sound device stopped, and is being reopened.")
        else:
            if self._silent and self._had_sound:
                output.recover()
            if error := self.transport.take_error():
                self.app.warn(error.brief)
            self.time_ms = max(self.time_ms, self.transport.time_ms(wall_s))
            self.reached_ms = max(self.reached_ms, self.time_ms)
            self.advance()

    def jump(self, time_ms: float) -> None:
        """Go on from `time_ms`, with no count-in."""
        self.transport.stop()
        self.time_ms = self.reached_ms = self._start_at_ms = time_ms

    def pause(self, reason: str = "") -> None:
        output = self.transport.output
        needs_sound = self.transport.song is not None and output.session > 0
        choices = [Choice("Resume", action=Menu.BACK), *self.pause_choices()]
        self.app.push(PauseMenu(self.app, reason, choices, self.pause_rows, output if needs_sound else None))

    def _pause_on_request(self) -> None:
        self.app.tapping.stop()  # the lane keys may be the arrows, which the menu needs at once
        self.pause()

    def resume(self) -> None:
        """Go back a little, and count in."""
        self.time_ms = self._start_at_ms = self.reached_ms - COUNTS * self._count_ms
