"""The strip of the next six beats."""

from math import ceil

from take0.crypt.pulse import Pulse
from take0.cryptview.options import Options
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box


def draw_strip(canvas: Canvas, box: Box, pulse: Pulse, time_ms: float, options: Options) -> None:
    """Draw the beats that follow `time_ms` on the grid of `pulse`. It covers all of `box`."""
    beat = pulse.beat + (time_ms - pulse.time_ms) / pulse.beat_ms
    canvas.fill(box, theme.INK)
    for ahead in range(ceil(beat), ceil(beat) + 6):
        canvas.dot(box[0] + 12 + (ahead - beat) / 6 * (box[2] - 24), box[1] + box[3] / 2, 8, theme.VIOLET)
