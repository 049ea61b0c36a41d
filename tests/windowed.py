"""Drives a program's screens with keys and clicks, on a clock that the test moves."""

import math

import pygame

from take0.app.navigator import Program
from take0.audio.output import Output
from take0.chart import save
from take0.keys import SCANCODES
from take0.store.paths import Paths
from take0.ui.app import STALL_S, App
from take0.ui.render.window import Window
from take0.ui.widgets.jobs import BusyScreen
from tests.builders import write_clicks

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


class ClockedOutput(Output):
    """A device that is heard exactly on the test's clock."""

    def __init__(self, now):
        super().__init__(1024, now=now)
        self.plugged_in = True
        self.reopened = 0
        self.effects = []
        self.open()

    def open(self):
        self.problem = None
        self.session += 1

    def close(self):
        self.feed = None

    def reopen(self):
        self.reopened += 1

    @property
    def working(self):
        return self.plugged_in

    def device_names(self):
        return ["Speakers", "Headphones"]

    def heard_s(self, wall_s):
        return wall_s

    def play_effect(self, samples):
        self.effects.append(samples)

    def start_feed(self):
        while self.feed is not None and self.feed._first_frame is None:
            self.feed.take(round(self.now() * 44100), 0)


class Driver:
    def __init__(self, home, size=(320, 180)):
        self.wall_s = 100.0
        self.app = App(Window("test", size), lambda: self.wall_s)
        self.app.stall_s = math.inf  # tests pass time in long steps; `stall` makes a real one
        pygame.event.clear()
        self.output = ClockedOutput(self.app.now)
        self.program = Program(self.app, self.output, Paths.under(home))

    @property
    def top(self):
        return self.app.top

    def step(self):
        self.app.step()
        self.output.start_feed()

    def wait(self, ms=40, frame_ms=20):
        """Let time pass, and background work finish."""
        end_s = self.wall_s + ms / 1000
        while self.app.screens and self.wall_s < end_s - 1e-9:
            self.wall_s = min(end_s, self.wall_s + frame_ms / 1000)
            self.step()
            while self.app.screens and isinstance(self.top, BusyScreen):
                self.top.job.wait()
                self.wall_s += 0.02
                self.step()

    def stall(self, ms, *keys):
        """Let time pass with the loop standing still. `keys` are tapped meanwhile."""
        for name in keys:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=0, scancode=SCANCODES[name], mod=0))
        self.wall_s += ms / 1000
        self.app.stall_s = STALL_S
        self.step()
        self.app.stall_s = math.inf

    def wait_until(self, song_ms):
        """On a screen with a transport."""
        self.wait(0 if self.top.transport.playing else 60)
        self.wait(song_ms - self.top.transport.time_ms(self.wall_s), frame_ms=250)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.step()

    def key(self, shortcut, down):
        *modifiers, name = shortcut.split("+")
        code = ord(name) if len(name) == 1 else 0
        held = sum(_MODIFIERS[modifier] for modifier in modifiers)
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, key=code, scancode=SCANCODES[name], mod=held)

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            self.key(shortcut, True)
            self.key(shortcut, False)
            self.wait()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.wait()

    def mouse(self, kind, x, y, button=1):
        self.post(kind, pos=(self.app.canvas.x(x), self.app.canvas.y(y)), button=button)

    def click(self, x, y, button=1):
        """At a place on the 1280 × 720 layout."""
        self.mouse(pygame.MOUSEBUTTONDOWN, x, y, button)
        self.mouse(pygame.MOUSEBUTTONUP, x, y, button)
        self.wait()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.wait()


def song_folder(folder, chart, length_ms=2000):
    """Returns the chart's path."""
    write_clicks(folder / "song.wav", length_ms=length_ms)
    path = folder / "notedata" / f"{chart.keys}key.note"
    save(chart, path)
    return path
