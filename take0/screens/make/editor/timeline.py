"""The editor's picture of time, running upward: waveform, lanes, and the overview of the whole song."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import partial
from itertools import pairwise
from operator import itemgetter

import numpy as np

from take0.chart import Chart, Note
from take0.charting.work import Work
from take0.editing.edits import touching
from take0.editing.scroll_edits import changes_in
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.note_painter import NOTE_HEIGHT, NotePainter
from take0.screens.make.editor.snap_colors import line_color
from take0.screens.make.editor.sound_strip import WAVE_COLORS, SoundStrip, wave_picture
from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.canvas import Canvas, Point
from take0.ui.render.picture import Picture
from take0.ui.theme import Box

TOP, BOTTOM, CURSOR_Y = 76, 664, 540
WAVE: Box = (348, TOP, 104, BOTTOM - TOP)
LANES: Box = (460, TOP, 480, BOTTOM - TOP)
OVERVIEW: Box = (956, TOP, 56, BOTTOM - TOP)
AREA: Box = (292, TOP, 656, BOTTOM - TOP)
_MIN_LINE_GAP = 5
_MOST_SCROLL_MARKS = 200
_OVERVIEW_ROWS = 98


class Timeline:
    def __init__(self, work: Work, cursor: Cursor, color_blind: bool) -> None:
        self.work = work
        self.cursor = cursor
        self.strip = SoundStrip(work)
        self._color_blind = color_blind
        self._painter = NotePainter(LANES, self.y_of, color_blind)
        self._density: tuple[Chart | None, tuple[int, ...]] = (None, ())

    @property
    def lane_width(self) -> float:
        return LANES[2] / self.work.chart.keys

    def y_of(self, time_ms: float) -> float:
        return CURSOR_Y - (time_ms - self.cursor.time_ms) * self.cursor.px_per_ms

    def time_at(self, y: float) -> float:
        return self.cursor.time_ms + (CURSOR_Y - y) / self.cursor.px_per_ms

    def lane_at(self, x: float) -> int:
        return max(0, min(self.work.chart.keys - 1, int((x - LANES[0]) // self.lane_width)))

    def note_at(self, point: Point) -> Note | None:
        time_ms = self.time_at(point[1])
        reach_ms = (NOTE_HEIGHT / 2 + 1) / self.cursor.px_per_ms
        near = touching(self.work.chart.lanes[self.lane_at(point[0])], time_ms - reach_ms, time_ms + reach_ms)
        return min(near, key=lambda note: max(note.time_ms - time_ms, time_ms - note.end_ms), default=None)

    def is_on_tail(self, note: Note, y: float) -> bool:
        """Whether `y` is at the end of a hold, and nearer to that than to its head."""
        return note.is_hold and abs(self.y_of(note.end_ms) - y) < min(8, abs(self.y_of(note.time_ms) - y))

    def grip(self, note: Note) -> Box:
        """The handle that drags a selected note's tail."""
        x = LANES[0] + (note.lane + 0.5) * self.lane_width
        return x - 12, self.y_of(note.end_ms) - 21, 24, 14

    def draw(self, canvas: Canvas, hidden: Collection[Note], ghosts: Iterable[Note]) -> None:
        """Draw the timeline. `hidden` notes are being dragged, and `ghosts` show where they would land."""
        chart, selection = self.work.chart, self.work.document.selection
        from_ms, to_ms = self.time_at(BOTTOM + NOTE_HEIGHT), self.time_at(TOP - NOTE_HEIGHT)
        canvas.fill(AREA, WAVE_COLORS[0])
        with canvas.clip(AREA):
            self.strip.draw(canvas, WAVE, self.time_at(BOTTOM), self.time_at(TOP))
            self._draw_lanes(canvas)
            self._draw_grid(canvas, max(-0.5, from_ms), min(self.work.length_ms + 1, to_ms))
            canvas.fill((WAVE[0], CURSOR_Y - 1, AREA[0] + AREA[2] - WAVE[0], 3), theme.PINK)
            canvas.polygon((WAVE[0] - 9, CURSOR_Y - 7, 10, 15), ((0, 0), (1, 0.5), (0, 1)), theme.PINK)
            self._painter.use_snap(chart.grid, self.cursor.per_beat)
            notes = (
                note for lane in chart.lanes for note in touching(lane, from_ms, to_ms) if note not in hidden
            )
            self._painter.draw(canvas, chart.keys, notes, selection)
            self._draw_scroll(canvas, from_ms, to_ms)
            if ghosts := [note for note in ghosts if note.end_ms >= from_ms and note.time_ms <= to_ms]:
                self._painter.draw(canvas, chart.keys, ghosts, ghostly=True)
            if len(selection) == 1 and not hidden:
                canvas.polygon(theme.inset(self.grip(*selection), 2), ((0.5, 0), (1, 1), (0, 1)), theme.GREEN)
        self._draw_overview(canvas)

    def _draw_lanes(self, canvas: Canvas) -> None:
        canvas.fill(LANES, (7, 8, 18))
        if self.cursor.range:
            top, bottom = sorted(max(TOP, min(BOTTOM, self.y_of(time_ms))) for time_ms in self.cursor.range)
            canvas.fill((LANES[0], top, LANES[2], bottom - top), (18, 44, 44))
        for lane in range(self.work.chart.keys + 1):
            canvas.fill((LANES[0] + lane * self.lane_width, TOP, 1, LANES[3]), (34, 38, 64))

    def _draw_grid(self, canvas: Canvas, from_ms: float, to_ms: float) -> None:
        grid, cursor = self.work.chart.grid, self.cursor
        last_y = last_bar_y = 1e9
        beat_px = grid.tempo_at(cursor.time_ms).beat_ms * cursor.px_per_ms
        per_beat = cursor.per_beat if beat_px / cursor.per_beat >= _MIN_LINE_GAP else 1
        for line in grid.lines(from_ms, to_ms, per_beat):
            y = self.y_of(line.time_ms)
            if line.on_bar and last_bar_y - y > 18:
                canvas.fill((WAVE[0], y - 1, LANES[0] + LANES[2] - WAVE[0], 2), (132, 140, 184))
                last_y = last_bar_y = y
            elif last_y - y >= _MIN_LINE_GAP - 0.01:
                left = WAVE[0] if line.on_beat else LANES[0]
                slot = round(grid.tempo_at(line.time_ms + 0.001).beat_at(line.time_ms) * per_beat)
                fine = line_color(per_beat // math.gcd(slot, per_beat), self._color_blind)
                canvas.fill((left, y, LANES[0] + LANES[2] - left, 1), (76, 84, 124) if line.on_beat else fine)
                last_y = y
        for tempo in grid.tempos[grid.index_at(from_ms) : grid.index_at(to_ms) + 1][:60]:
            if from_ms <= tempo.time_ms <= to_ms:
                y = self.y_of(tempo.time_ms)
                canvas.fill((WAVE[0], y - 1, LANES[0] + LANES[2] - WAVE[0], 2), theme.GOLD)
                canvas.fill((WAVE[0], y - 19, WAVE[2], 18), theme.GOLD)
                label = f"{tempo.bpm:.6g} BPM"
                canvas.text(label, WAVE[0] + 5, y - 10, 13, theme.INK, "Bold", width=WAVE[2] - 8)

    def _draw_scroll(self, canvas: Canvas, from_ms: float, to_ms: float) -> None:
        """A tag at the lanes' right edge for each change of scroll speed. Of a crowd, only some are named."""
        changes = changes_in(self.work.chart.scroll, from_ms, to_ms)
        right, last_y = LANES[0] + LANES[2], math.inf
        for time_ms, speed in changes[:: 1 + len(changes) // _MOST_SCROLL_MARKS]:
            y = self.y_of(time_ms)
            canvas.fill((right - 56, y - 1, 64, 2), theme.CYAN)
            if last_y - y >= 18:
                canvas.fill((right - 44, y - 17, 52, 16), theme.CYAN)
                canvas.text(f"{speed:.4g}×", right - 18, y - 9, 13, theme.INK, "Bold", "center", width=48)
                last_y = y

    def _draw_overview(self, canvas: Canvas) -> None:
        left, top, width, height = OVERVIEW
        chart, length_ms = self.work.chart, self.work.length_ms
        canvas.fill(OVERVIEW, WAVE_COLORS[0])
        if waveform := self.work.waveform:
            size = canvas.size_of((left, top, 24, height))
            key = (waveform, size, length_ms, round(waveform.progress, 2), waveform.done)
            canvas.stamp(canvas.cached(key, partial(wave_picture, waveform, size, 0, length_ms)), left, top)
        if self._density[0] is not chart:
            row_ms = length_ms / _OVERVIEW_ROWS
            firsts = [
                bisect_left(chart.notes, row * row_ms, key=itemgetter(0)) for row in range(_OVERVIEW_ROWS)
            ]
            self._density = (
                chart,
                tuple(last - first for first, last in pairwise([*firsts, len(chart.notes)])),
            )
        bars = (left + 27, top, 27, height)
        canvas.stamp(canvas.sprite(_density_picture, self._density[1], canvas.size_of(bars)), *bars[:2])
        shares = [max(0.0, min(1.0, self.time_at(y) / length_ms)) for y in (TOP, CURSOR_Y, BOTTOM)]
        top_y, cursor_y, bottom_y = (BOTTOM - height * share for share in shares)
        canvas.fill((left, top_y, width, max(2.0, bottom_y - top_y)), theme.faded(theme.WHITE, 0.2))
        canvas.fill((left - 3, cursor_y - 1, width + 6, 2), theme.PINK)


def _density_picture(counts: tuple[int, ...], size: tuple[int, int]) -> Picture:
    """A bar for each count, from the bottom up, with a line of ground between them."""
    rows = np.arange(size[1]) * len(counts) // size[1]
    lengths_px = np.array(counts)[rows] * size[0] / max(1, *counts) * (np.diff(rows, prepend=-1) == 0)
    is_bar = np.arange(size[0])[:, None] < lengths_px[::-1]
    return shapes.paletted(is_bar.astype(np.uint8), (WAVE_COLORS[0], theme.VIOLET))
