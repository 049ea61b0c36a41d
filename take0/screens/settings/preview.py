"""The playfield beside the settings, in the player's look."""

from collections.abc import Sequence

from take0.playfield.field import Playfield
from take0.playfield.pattern import draw_empty, draw_pattern
from take0.screens.context import Context
from take0.ui.render.canvas import Canvas

_CENTER = 996


def draw_playing(canvas: Canvas, context: Context, keys: int, wall_s: float | None) -> None:
    draw_pattern(canvas, Playfield(keys, context.view(), _CENTER), context.lane_labels(keys), wall_s)


def draw_lanes(canvas: Canvas, context: Context, labels: Sequence[str], lit: Sequence[bool]) -> None:
    draw_empty(canvas, Playfield(len(labels), context.view(), _CENTER), labels, lit)
