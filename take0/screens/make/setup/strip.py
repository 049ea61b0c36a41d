"""The beat grid scrolling over the waveform, and the whole song below it."""

import math
from itertools import pairwise

import numpy as np

from take0.audio.waveform import Waveform
from take0.screens.make.setup.tuner import Tuner
from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.canvas import Canvas, Point
from take0.ui.render.picture import Picture
from take0.ui.theme import Box

STRIP: Box = (536, 206, 688, 96)
OVERVIEW: Box = (536, 308, 688, 26)

_SPAN_MS = 3200
_HEAD_SHARE = 0.35
_RULER = 22
_TEMPO_STEP = 4  # the width of each piece of the tempo line
_PEAK = theme.mixed(theme.INK, theme.BLUE, 0.55)
_BODY = theme.mixed(theme.BLUE, theme.CYAN, 0.5)


def draw_strip(canvas: Canvas, tuner: Tuner, waveform: Waveform | None, notes_per_beat: int) -> None:
    left, top, width, height = STRIP
    view_ms = tuner.time_ms - (0 if tuner.paused else tuner.transport.visual_offset_ms)
    column_ms = _SPAN_MS / canvas.size_of(STRIP)[0]
    # Whole columns, or the peaks would shimmer as they scroll.
    from_ms = math.floor((view_ms - _SPAN_MS * _HEAD_SHARE) / column_ms) * column_ms
    to_ms = from_ms + _SPAN_MS

    def x_of(time_ms: float) -> float:
        return left + (time_ms - from_ms) / _SPAN_MS * width

    with canvas.region(STRIP):
        canvas.fill(STRIP, theme.INK)
        wave_box = (left, top + _RULER, width, height - _RULER)
        if waveform:
            canvas.stamp(_wave(canvas, waveform, wave_box, from_ms, to_ms), left, top + _RULER)
        canvas.between_passes()
        if tuner.tempo.beat_ms / notes_per_beat / _SPAN_MS * width >= 5:
            for line in tuner.grid.lines(from_ms, to_ms, notes_per_beat):
                canvas.fill((x_of(line.time_ms), top + _RULER - 5, 1, 5), theme.FAINT)
        for line in tuner.grid.lines(from_ms - 100, to_ms):
            x = x_of(line.time_ms)
            color = theme.GOLD if line.on_bar else theme.WHITE
            canvas.fill((x - 1, top, 2, height) if line.on_bar else (x, top, 1, height), color)
            tempo = tuner.grid.tempo_at(line.time_ms + 1)
            count = round(tempo.beat_at(line.time_ms)) % tempo.beats_per_bar + 1
            canvas.text(str(count), x + 6, top + 9, 13, color, "Bold")
        for tap_ms in tuner.taps_ms[-24:]:
            canvas.dot(x_of(tap_ms), top + height - 10, 5, theme.GREEN)
        head_x = left + width * _HEAD_SHARE
        canvas.fill((head_x - 1, top, 2, height), theme.PINK)
        canvas.polygon((head_x - 7, top, 14, 9), ((0, 0), (1, 0), (0.5, 1)), theme.PINK)


def draw_overview(canvas: Canvas, tuner: Tuner, waveform: Waveform | None) -> None:
    left, top, width, height = OVERVIEW

    def seek(point: Point) -> None:
        tuner.seek(min(0.995, (point[0] - left) / width) * tuner.length_ms)

    canvas.pressable(OVERVIEW, seek, drags=True)
    with canvas.region(OVERVIEW):
        canvas.fill(OVERVIEW, theme.INK)
        if waveform:
            key = (waveform, "overview", int(waveform.progress * 20))
            picture = canvas.cached(key, lambda: _wave(canvas, waveform, OVERVIEW, 0, tuner.length_ms))
            canvas.stamp(picture, left, top)
        if len(tuner.grid.tempos) > 1:
            _draw_tempo_line(canvas, tuner)
        played = width * tuner.time_ms / tuner.length_ms
        canvas.fill((left, top, played, height), theme.faded(theme.PINK, 0.25))
        canvas.fill((left + played - 1, top, 2, height), theme.PINK)


def _draw_tempo_line(canvas: Canvas, tuner: Tuner) -> None:
    """Draw the tempo over the whole song, as a line that is higher where it is faster."""
    left, top, width, height = OVERVIEW
    bpms = [tuner.grid.tempo_at(x / width * tuner.length_ms).bpm for x in range(0, int(width), _TEMPO_STEP)]
    slowest, spread = min(bpms), (max(bpms) - min(bpms)) or 1
    ys = [top + (height - 6) * (1 - (bpm - slowest) / spread) + 2 for bpm in bpms]
    canvas.fill(OVERVIEW, theme.faded(theme.INK, 0.5))
    for index, (y, next_y) in enumerate(pairwise([*ys, ys[-1]])):
        canvas.fill(
            (left + index * _TEMPO_STEP, min(y, next_y), _TEMPO_STEP, abs(next_y - y) + 2), theme.GOLD
        )


def _wave(canvas: Canvas, waveform: Waveform, box: Box, from_ms: float, to_ms: float) -> Picture:
    width_px, height_px = canvas.size_of(box)
    peak, rms = waveform.levels(from_ms, to_ms, width_px).T
    heights = np.abs(np.linspace(-1.05, 1.05, height_px, dtype=np.float32))[:, None]
    shades = (heights < peak).astype(np.uint8) + (heights < rms)
    return shapes.paletted(shades.T, [theme.INK, _PEAK, _BODY])
