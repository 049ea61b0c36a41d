"""Runs a whole program from its command line, and meets it only where a player does: keys, pixels and sound.

It knows no screen and no service. It stands in for the clock, the window's present and the mixer's hook.
The program has its own thread, and hands over to the test each time its loop sleeps. Before time moves on,
background threads finish what they can, so a slow machine gives the same result as a fast one.
"""

import gc
import math
import sys
import threading
import time
from contextlib import ExitStack
from unittest import mock

import numpy as np
import pygame

from take0.audio import sdl
from take0.keys import SCANCODES
from tests import devices

SAMPLE_RATE = 44100
_PATIENCE_S = 30  # of real time, before a program counts as hung
_sleep, _event_wait, _open_device = time.sleep, threading.Event.wait, sdl.open_device


class Program:
    """`with Program(main, "--auto", chart) as game:`. Its times are seconds on a clock that starts at 0."""

    def __init__(self, main, *arguments):
        self.now_s = self._frozen_s = 0.0
        self.status = None  # the exit status, once it has ended
        self.mixer_hook = None
        self._main, self._arguments = main, [str(argument) for argument in arguments]
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._programs_turn, self._tests_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._ended = self._closing = False
        self._shown = pygame.Surface((1, 1))
        self._during_present = None
        self._buffers, self._buffer_frames = [], 0
        self._waiting = {}  # background thread: the event it waits for, and until when
        self._older_threads = {*threading.enumerate(), self._thread}
        self._patches = ExitStack()

    def __enter__(self):
        for owner, name, stand_in in (
            (devices, "running", self),
            (time, "sleep", self._sleep),
            (time, "monotonic", lambda: self.now_s),
            (threading.Event, "wait", lambda event, timeout=None: self._wait_for(event, timeout)),
            (sdl, "open_device", self._open_device),
            (sdl, "open_device_without_gil", self._open_device),
            (pygame.display, "flip", self._present),
            (pygame.display, "update", self._present),
        ):
            self._patches.enter_context(mock.patch.object(owner, name, stand_in))
        self._patches.callback(sys.setswitchinterval, sys.getswitchinterval())
        self._patches.callback(gc.set_threshold, *gc.get_threshold())
        self._patches.callback(gc.unfreeze)
        self._patches.callback(gc.enable)
        pygame.display.quit()  # with the events that an earlier test left
        self._thread.start()
        self._await_program()
        return self

    def __exit__(self, *_):
        """Close the window. A program that then asks a question is interrupted."""
        with self._patches:
            self._closing = True
            if not self._ended:
                pygame.event.post(pygame.Event(pygame.QUIT))
            self._programs_turn.release()
            self._thread.join(_PATIENCE_S)

    def wait(self, seconds, step_s=0.1):
        self.wait_until(self.now_s + seconds, step_s)

    def wait_until(self, time_s, step_s=0.1):
        """Let time pass. The program's loop turns once in each step, and once at `time_s`."""
        while not self._ended and self.now_s < time_s:
            self._settle()
            self._move_clock(min(time_s, self.now_s + step_s))
            self._programs_turn.release()
            self._await_program()

    def wait_for(self, condition, limit_s=20):
        end_s = self.now_s + limit_s
        while not condition():
            assert self.now_s < end_s and not self._ended, "it never happened"
            self.wait(0.1)

    def finish(self):
        """Wait for the program to end by itself, without an error."""
        self.wait_for(lambda: self._ended, 60)
        assert self.status == 0

    def press(self, name, at_s=None):
        """Tap a key, now or at `at_s`."""
        at_s = self.now_s + 0.001 if at_s is None else at_s
        self.wait_until(at_s - 0.0005)
        _post_key(pygame.KEYDOWN, name)
        self.wait_until(at_s + 0.0005)
        _post_key(pygame.KEYUP, name)
        self.wait(0.02)

    def press_in_slow_frame(self, name, at_s, frame_s):
        """Tap a key at `at_s`, in the middle of a frame that takes `frame_s` to reach the screen."""

        def stall():
            self._move_clock(at_s)
            _post_key(pygame.KEYDOWN, name)
            _post_key(pygame.KEYUP, name)
            self._move_clock(at_s + frame_s / 2)

        self.wait_until(at_s - frame_s / 2 - 0.05)
        self._during_present = stall
        self.wait_until(at_s - frame_s / 2)
        assert self._during_present is None, "no frame was shown"
        self.wait(0.001)

    def freeze(self, seconds):
        """Let time pass with the program standing still, its sound thread too."""
        self.now_s += seconds
        self._frozen_s += seconds
        self._programs_turn.release()
        self._await_program()

    def pixels(self):
        """What the window shows, as [y, x, colour]. What was drawn but never presented is not in it."""
        return pygame.surfarray.array3d(self._shown).swapaxes(0, 1)

    def sound(self):
        """Every sample handed to the device, as [frame, channel]."""
        return np.frombuffer(b"".join(self._buffers), np.float32).reshape(-1, 2)

    def heard_s(self, frame):
        """When a frame of `sound()` reaches the ear: half a buffer and 10 ms after it is due, as on real devices."""
        return self._due_s(frame + self._buffer_frames / 2) + 0.010

    def _due_s(self, frame):
        return frame / SAMPLE_RATE + self._frozen_s

    def _run(self):
        try:
            self.status = self._main(self._arguments)
        finally:
            self._ended = True
            self._tests_turn.release()

    def _await_program(self):
        assert self._tests_turn.acquire(timeout=_PATIENCE_S), "the program hangs"

    def _sleep(self, seconds):
        if threading.current_thread() is not self._thread:
            _sleep(seconds)
            return
        if self._closing:
            raise KeyboardInterrupt
        self._tests_turn.release()
        self._programs_turn.acquire()

    def _wait_for(self, event, timeout):
        """`Event.wait`, with its timeout on the test's clock for as long as that runs."""
        thread = threading.current_thread()
        if thread in self._older_threads:
            return _event_wait(event, timeout)
        until_s = math.inf if timeout is None else self.now_s + timeout
        self._waiting[thread] = event, until_s
        while self.now_s < until_s and not self._closing and not _event_wait(event, 0.001):
            pass
        del self._waiting[thread]
        return _event_wait(event, timeout) if self._closing else event.is_set()

    def _settle(self):
        end_s = devices.real_clock() + _PATIENCE_S
        while busy := [thread for thread in threading.enumerate() if self._is_busy(thread)]:
            assert devices.real_clock() < end_s, f"{busy} never rest"
            _sleep(0.0005)

    def _is_busy(self, thread):
        if thread in self._older_threads or isinstance(thread, threading._DummyThread):
            return False
        if waiting := self._waiting.get(thread):
            event, until_s = waiting
            return event.is_set() or self.now_s >= until_s
        frame = sys._current_frames().get(thread.ident)
        return frame is None or frame.f_code.co_name != "_worker"  # where a pool's idle thread stands

    def _open_device(self, name, buffer_frames):
        self._buffer_frames = buffer_frames
        _open_device(name, buffer_frames)
        assert pygame.mixer.get_init() == (SAMPLE_RATE, -32, 2)

    def _move_clock(self, to_s):
        """On the way, the device asks for each buffer exactly when it is due."""
        while self.mixer_hook and (due_s := self._due_s(len(self._buffers) * self._buffer_frames)) <= to_s:
            self.now_s = max(self.now_s, due_s)
            self._buffers.append(bytearray(8 * self._buffer_frames))
            self.mixer_hook(None, memoryview(self._buffers[-1]))
        self.now_s = to_s

    def _present(self, changed=None):
        window = pygame.display.get_surface()
        if self._shown.size != window.size:
            self._shown = pygame.Surface(window.size)
        for rect in [window.get_rect()] if changed is None else changed:
            self._shown.blit(window, rect, rect)
        stall, self._during_present = self._during_present, None
        if stall:
            stall()


def _post_key(kind, name):
    code = ord(name) if len(name) == 1 else 0
    pygame.event.post(pygame.Event(kind, key=code, scancode=SCANCODES[name], mod=0))
