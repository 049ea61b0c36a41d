"""Light on the playfield: a key's beam, the glow of the line, and the bursts that a hit can set off."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.picture import Picture
from take0.ui.theme import Color

BURST_FRAMES = 12
_WIDTH = 170
_SPARKS = 15

Field = NDArray[np.floating]


class Effect(NamedTuple):
    """A kind of burst. `strength` gives its light from x and y (-1 to 1) and its age (0 to 1)."""

    strength: Callable[[Field, Field, float], Field]
    height: int = _WIDTH
    lift: int = 0  # how far its middle is above the judgment line
    width: int = _WIDTH


def burst(
    effect: Effect, size: shapes.Size, color: Color, frame: int, brightness: float, upward: bool
) -> Picture:
    """One frame of `effect`. It is worked out at the layout's size at most, so a large window loads quickly."""
    x, y = shapes.plane((min(size[0], effect.width), min(size[1], effect.height)))
    strength = effect.strength(x, -y if upward else y, (frame + 0.5) / BURST_FRAMES)
    return shapes.trimmed(shapes.light(strength * brightness, color, size))


def beam(size: shapes.Size, color: Color, strength: float, upward: bool) -> Picture:
    x, y = shapes.plane(size)
    nearness = (1 - y if upward else 1 + y) / 2
    tint = theme.mixed(color, theme.BLUE, 0.45)
    return shapes.light(strength * 0.5 * nearness**2.4 * (1 - 0.3 * x**2), tint, size)


def line_glow(size: shapes.Size, color: Color, strength: float) -> Picture:
    x, y = shapes.plane(size)
    return shapes.light(strength * (1 - np.abs(y)) ** 3 * (1 - 0.25 * x**2), color, size)


def _bell(distance: Field, width: float) -> Field:
    return np.exp(-((distance / width) ** 2))


def _classic(x: Field, y: Field, age: float) -> Field:
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    reach = 0.2 + 0.62 * theme.ease_out(age)
    flash = 1.9 * _bell(x, 0.42) * _bell(y, 0.2) * (1 - age) ** 2
    streak = 1.3 * _bell(y, 0.035) * (1 - np.abs(x)) * (1 - age) ** 2
    ring = 0.9 * _bell(radius - 0.8 * reach, 0.028) * (1 - age)
    sparks = 1.6 * np.cos(4 * angle + 1.57) ** 40 * _bell(radius - reach, 0.07) * (1 - age)
    strength: Field = flash + streak + ring + sparks
    return strength


def _shockwave(x: Field, y: Field, age: float) -> Field:
    radius, reach = np.hypot(x, y), 0.3 + 0.6 * theme.ease_out(age)
    waves = 1.8 * _bell(radius - reach, 0.05) + 1.2 * _bell(radius - 0.68 * reach, 0.04)
    strength: Field = (waves + 0.8 * _bell(radius - 0.36 * reach, 0.035)) * (1 - age)
    return strength


def _fountain(x: Field, y: Field, age: float) -> Field:
    line_y = 0.7
    strength = 1.6 * _bell(x, 0.3) * _bell(y - line_y, 0.08) * (1 - age) ** 2
    flight = 0.12 + 0.88 * age
    for spark in range(_SPARKS):
        sideways = 0.85 * (2 * spark / (_SPARKS - 1) - 1)
        leap = 2.0 + 1.9 * (spark * 0.618 % 1)  # the golden ratio spreads heights without a pattern
        spark_y = line_y - leap * flight + 2.5 * flight**2
        strength += 2.2 * (1 - age**2) * _bell(x - sideways * flight, 0.04) * _bell(y - spark_y, 0.045)
    return strength


def _pillar(x: Field, y: Field, age: float) -> Field:
    line_y, width = 0.8, 0.5 * (1 - age) + 0.08
    height = np.where(y < line_y, ((1 + y) / (1 + line_y)) ** 1.5, _bell(y - line_y, 0.06))
    shaft = 1.3 * _bell(x, width * 0.6) + 0.8 * _bell(np.abs(x) - 1.3 * width, 0.04)
    strength: Field = (shaft * height + 1.2 * _bell(x, 0.5) * _bell(y - line_y, 0.05)) * (1 - age)
    return strength


def _petals(x: Field, y: Field, age: float) -> Field:
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    aside = (angle + 0.9 * age) % (np.pi / 3) - np.pi / 6  # from the nearest of six petals
    along = (radius * np.cos(aside) - 0.22 - 0.48 * theme.ease_out(age)) / 0.26
    petal = np.clip((1 - along**2 - np.abs(radius * np.sin(aside)) / 0.12) * 4, 0, 1)
    strength: Field = (petal * (1.2 + 0.4 * along) + 1.5 * _bell(radius, 0.1)) * (1 - age**2)
    return strength


EFFECTS = {
    "classic": Effect(_classic),
    "shockwave": Effect(_shockwave, height=84),
    "fountain": Effect(_fountain, height=200, lift=70),
    "pillar": Effect(_pillar, height=300, lift=120, width=90),
    "petals": Effect(_petals),
}
