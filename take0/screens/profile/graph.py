"""A rating over time."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from take0.modes.rating.ladder import Step
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color

_SHORTEST_SPAN = timedelta(minutes=10)
_GRID_LINES = 4


def draw_graph(canvas: Canvas, box: Box, steps: Sequence[Step], now: datetime, color: Color) -> None:
    """Draw the rating from its first step until `now`. The labels go left of and below `box`."""
    left, top, width, height = box
    end = max(now, steps[-1].at)
    span = max(end - steps[0].at, _SHORTEST_SPAN)
    unit = math.ceil(4 * steps[-1].rating / _GRID_LINES) / 4
    for line in range(_GRID_LINES + 1):
        y = top + height * (1 - line / _GRID_LINES)
        canvas.fill((left, y, width, 1), theme.EDGE)
        canvas.text(f"{unit * line:g}", left - 10, y, 13, theme.MUTED, align="right")
    levels = {}  # by x, so that a long history draws no more than a short one
    for step in steps:
        x = left + round(width * (1 - (end - step.at) / span))
        levels[x] = top + height * (1 - step.rating / (unit * _GRID_LINES))
    points = []
    for (x, y), next_x in zip(levels.items(), [*list(levels)[1:], left + width], strict=True):
        canvas.fill((x, y, next_x - x, top + height - y), theme.faded(color, 0.14))
        points += [(x, y), (next_x, y)]
    canvas.line(points, color)
    canvas.dot(*points[-1], 5, color)
    form = "%Y-%m-%d" if span > timedelta(days=1) else "%H:%M"
    canvas.text(f"{end - span:{form}}", left, top + height + 16, 13, theme.MUTED)
    canvas.text("Now", left + width, top + height + 16, 13, theme.MUTED, align="right")
