"""A run in a bare room, drawn on a canvas whose pixels can be read."""

from itertools import product

import numpy as np
import pygame

from take0.crypt.dancers import DANCERS
from take0.crypt.foes import KINDS
from take0.crypt.run import CryptRun, Press
from take0.crypt.world import Floor, Foe
from take0.cryptview.options import Options
from take0.cryptview.view import CryptView

BEE = (5, 5)


def foe(name, at):
    return Foe(0, KINDS[name], at, KINDS[name].health, (1, 0), is_awake=True)


def pixels(canvas):
    return pygame.surfarray.array3d(canvas.surface).astype(int)


class Scene:
    def __init__(self, canvas, view, foes=(), dancer="Harrow", wax=(), items=()):
        self.canvas, self.view, self.run = canvas, view, CryptRun(1)
        held_by = next(each for each in DANCERS if each.name == dancer)
        floor = Floor(1, held_by, frozenset(product(range(1, 24), range(1, 11))), BEE, (22, 9))
        self.run.world = self.run.world._replace(
            floor=floor, at=BEE, wax=frozenset(wax), foes=tuple(foes), items=tuple(items)
        )
        canvas.fresh = True

    def act(self, act, off_ms=0):
        """Returns the time of the beat that was played."""
        beat_ms = self.run.time_of(self.run.beat)
        self.run.press(Press(round(beat_ms + off_ms), act))
        self.look(beat_ms + off_ms)
        return beat_ms

    def look(self, time_ms):
        self.canvas.changed = []
        self.view.draw(self.canvas, self.run, time_ms)
        self.canvas.fresh = False
        return pixels(self.canvas)

    def at_beat(self, beat):
        return self.settled(self.run.pulses[0].time_of(beat))

    def settled(self, time_ms):
        """The picture once the light has settled, which takes a few frames."""
        for _ in range(5):
            self.view.draw(self.canvas, self.run, time_ms)
            self.canvas.fresh = False
        return self.look(time_ms)


def tile(picture, place):
    """On a canvas of half the layout's size."""
    left, top = 8 + 25 * place[0], 32 + 25 * place[1]
    return picture[left : left + 25, top : top + 25]


def color(picture, place):
    return tile(picture, place).mean(axis=(0, 1))


def differ(one, other):
    return np.abs(one - other).mean()


def new_view(**options):
    return CryptView(Options(**{"lessons": False, **options}))
