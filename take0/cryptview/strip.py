"""The strip of the next six beats, which slide in from both sides and meet in the middle."""

from math import floor

from take0.crypt.pulse import Pulse
from take0.cryptview.art import pen
from take0.cryptview.beats import Moment
from take0.cryptview.options import Options
from take0.ui import theme
from take0.ui.render import shapes, vectors
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.render.sprites import quick
from take0.ui.render.stage import Stamp, centered
from take0.ui.theme import Box, Color

BEATS_AHEAD = 6
_TRACK: Color = (30, 24, 52)


def draw_strip(canvas: Canvas, box: Box, pulse: Pulse, time_ms: float, options: Options) -> None:
    """Draw the beats that follow `time_ms` on the grid of `pulse`."""
    with canvas.clip(box):
        for picture, left_px, top_px, _ in Strip(canvas, box, options).stamps(Moment.on(pulse, time_ms)):
            canvas.paste(picture, left_px, top_px)


class Strip:
    """A bar's first beat is taller as well as gold. A half beat, in double time, is short."""

    def __init__(self, canvas: Canvas, box: Box, options: Options) -> None:
        rect = canvas.rect(box)
        self._middle_px, self._beat_px = rect.center, (rect.width - rect.height * 0.7) / 2 / BEATS_AHEAD
        self._track = (canvas.sprite(_track, rect.size), rect.left, rect.top, 255)
        self._first, self._other, self._half = (
            canvas.sprite(
                _bar, (canvas.px(width), max(1, round(rect.height * share))), options.beat_color(is_first)
            )
            for width, share, is_first in ((9, 0.76, True), (7, 0.5, False), (4, 0.26, False))
        )
        self._cell = canvas.sprite(_cell, rect.height, (84, 72, 120), 40, False)
        self._struck = {
            is_first: canvas.sprite(
                _cell, rect.height, options.beat_color(is_first), 40 if options.reduced_motion else 46
            )
            for is_first in (False, True)
        }
        self._flashes = not options.reduced_flashing

    def stamps(self, now: Moment) -> list[Stamp]:
        (x_px, y_px), stamps = self._middle_px, [self._track]
        for step in range(now.steps + 1, floor((now.beat + BEATS_AHEAD) / now.step) + 1):
            beat = step * now.step
            bar = self._half if beat % 1 else self._first if now.starts_bar(beat) else self._other
            far_px = (beat - now.beat) * self._beat_px
            stamps += [centered(bar, x_px - far_px, y_px), centered(bar, x_px + far_px, y_px)]
        is_struck = self._flashes and now.phase < 0.25
        cell = self._struck[now.starts_bar(now.steps * now.step)] if is_struck else self._cell
        return [*stamps, centered(cell, x_px, y_px)]


def _track(size: shapes.Size) -> Picture:
    return quick(shapes.rounded(size, size[1] // 2, _TRACK))


def _bar(size: shapes.Size, color: Color) -> Picture:
    return shapes.rounded(size, size[0] // 2, color)


def _cell(side_px: int, color: Color, radius: float, is_struck: bool = True) -> Picture:
    """At rest it is hollow, so that the bars are seen to meet."""
    corners = pen.hexagon(color, 0, 0, radius)[0].points
    frame = vectors.Shape([*corners, corners[0]], theme.mixed(color, pen.WHITE, 0.5), 6, is_flat=True)
    return vectors.drawn((*(pen.hexagon(color, 0, 0, radius) if is_struck else ()), frame), side_px, 100)
