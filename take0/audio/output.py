"""The sound device: asks the current feed for each buffer, and keeps the device's clock."""

import atexit
import sys
import threading
import time
from collections.abc import Callable
from typing import Protocol

import numpy as np
import pygame
from pygame._sdl2.audio import get_audio_device_names
from pygame._sdl2.mixer import set_post_mix

from take0.audio import sdl
from take0.audio.clock import DeviceClock
from take0.audio.song import SAMPLE_RATE, Samples

# A frozen sound server blocks its clients. Elsewhere SDL's waits time out, and Windows ties the
# sound system to the thread that started it, so there it stays on the main one.
_MAY_HANG = sys.platform not in ("win32", "darwin")
_NO_ANSWER = "it hasn't answered yet"
_STALL_S = 0.3
_FIRST_REQUEST_S = 1.0  # the extra time that a device has to start
_LONGEST_FRAME_S = 0.1
_REOPEN_EVERY_S = 2.0
_CLOSE_PATIENCE_S = 1.0
# Measured from a request to its sound; see docs/performance.md. Calibration removes the rest.
_LATENCY_BUFFERS = 0.5
_LATENCY_S = 0.010


class Feed(Protocol):
    def take(self, device_frame: int, frames: int) -> bytes:
        """Give the next samples; too few mean silence. It runs on the device's thread, so it must not wait."""


class Output:
    """The sound device. `problem` says why there is none. `session` changes when device time starts over.

    `buffer_frames` is the buffer that is asked for, and `device_buffer_frames` the one that the device uses.
    """

    def __init__(
        self, buffer_frames: int, device_name: str = "", now: Callable[[], float] = time.perf_counter
    ) -> None:
        self.buffer_frames = self.device_buffer_frames = buffer_frames
        self.device_name = device_name
        self.opened_name = ""
        self.now = now
        self.problem: str | None = "it isn't open"
        self.session = 0
        self.feed: Feed | None = None
        self._clock = DeviceClock()
        self._device_frame = 0
        self._opened_s = self._watched_s = now()
        self._quiet_s = 0.0  # for how long the running program has seen no request
        self._unplugged = False
        self._effects: list[Samples] = []
        self._new_effects: list[Samples] = []
        self._reopening: threading.Thread | None = None
        self._reopening_since_s = now()

    def open(self) -> None:
        """Open the named device, or the default one if it is gone."""
        self._opened_s = self.now()
        open_device = sdl.open_device_without_gil if _MAY_HANG else sdl.open_device
        for name in dict.fromkeys((self.device_name, "")):
            try:
                open_device(name, self.buffer_frames)
            except pygame.error as error:
                self.problem = str(error) or "it can't be opened"
                continue
            self._clock, self._device_frame, self._unplugged = DeviceClock(), 0, False
            self.opened_name, self._opened_s = name, self.now()
            self.device_buffer_frames, self._quiet_s = self.buffer_frames, -_FIRST_REQUEST_S
            self.session += 1
            set_post_mix(self._mix)
            self.problem = None
            return

    def close(self) -> None:
        """Close the device. Gives up on one that doesn't answer, so that the program can still end."""
        self.problem = "it isn't open"
        if not _MAY_HANG:
            self._release()
            return
        closing = threading.Thread(target=self._close_after_reopening, daemon=True)
        closing.start()
        closing.join(_CLOSE_PATIENCE_S)
        if closing.is_alive():
            atexit.unregister(pygame.quit)  # it would wait for the device too

    def reopen(self) -> None:
        """Close the device and open it again, in the background on systems where that can hang."""
        if not _MAY_HANG:
            self._close_and_open()
        elif not self.reopening:
            self.problem, self._opened_s = _NO_ANSWER, self.now()
            self._reopening_since_s = self.now()
            self._reopening = threading.Thread(target=self._close_and_open, daemon=True)
            self._reopening.start()

    def wait_for_reopening(self, patience_s: float) -> None:
        if self._reopening is not None:
            self._reopening.join(patience_s)

    def recover(self) -> None:
        """Try again for a device that is missing or stalled; calling it every frame is fine."""
        if not self.working and self.now() - self._opened_s > _REOPEN_EVERY_S:
            self.reopen()

    def watch(self) -> None:
        """Look whether the device still asks for sound. Call it every frame.

        It can't ask while the whole program stands still, so a long gap between two calls counts as one frame.
        """
        before_s, self._watched_s = self._watched_s, self.now()
        frame_s = min(self._watched_s - before_s, _LONGEST_FRAME_S)
        last_s = self._clock.last_request_s
        self._quiet_s = 0.0 if last_s is not None and last_s >= before_s else self._quiet_s + frame_s

    def note_unplugged(self) -> None:
        self._unplugged = True  # SDL goes on asking for audio on behalf of a device that is gone

    @property
    def reopening(self) -> bool:
        return self._reopening is not None and self._reopening.is_alive()

    @property
    def waited_s(self) -> float:
        """How long the reopening that is under way has taken so far, or 0."""
        return self.now() - self._reopening_since_s if self.reopening else 0.0

    @property
    def working(self) -> bool:
        patience_s = max(_STALL_S, 4 * self.device_buffer_frames / SAMPLE_RATE)
        return self.problem is None and not self._unplugged and self._quiet_s < patience_s

    def device_names(self) -> list[str]:
        return get_audio_device_names() if self.problem is None else []

    def heard_s(self, wall_s: float) -> float:
        """The device time that reaches the ear at `wall_s`."""
        latency_s = _LATENCY_BUFFERS * self.device_buffer_frames / SAMPLE_RATE + _LATENCY_S
        return self._clock.device_s(wall_s) - latency_s

    def play_effect(self, samples: Samples) -> None:
        """Mix a short sound into the next buffer."""
        if self.working:
            self._new_effects.append(samples)

    def _release(self) -> None:
        self.problem = _NO_ANSWER
        pygame.mixer.quit()  # lets go of the GIL while the device's thread ends, which unhooking doesn't
        set_post_mix(None)

    def _close_after_reopening(self) -> None:
        if self._reopening is not None:
            self._reopening.join()
        self._release()

    def _close_and_open(self) -> None:
        self._release()
        self.open()

    def _mix(self, _: object, stream: memoryview) -> None:
        buffer = memoryview(stream)
        self.device_buffer_frames = frames = len(buffer) // 8
        self._clock.mark(self._device_frame / SAMPLE_RATE, self.now())
        if (feed := self.feed) is not None:
            data = feed.take(self._device_frame, frames)
            buffer[: len(data)] = data
        self._device_frame += frames
        while self._new_effects:
            self._effects.append(self._new_effects.pop())
        if self._effects:
            mixed = np.frombuffer(buffer, np.float32).reshape(-1, 2)
            for effect in self._effects:
                mixed[: len(effect)] += effect[:frames]
            np.clip(mixed, -1, 1, out=mixed)
            self._effects = [effect[frames:] for effect in self._effects if len(effect) > frames]
