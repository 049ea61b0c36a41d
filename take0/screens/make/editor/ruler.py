"""The ruler beside the waveform: bar numbers, bookmarks, the loop, and the handles that drag beat lines."""

from collections.abc import Callable

from take0.chart import Grid
from take0.editing.tempo_points import is_pinned, with_beat_dragged
from take0.screens.make.editor.timeline import AREA, BOTTOM, LANES, OVERVIEW, TOP, WAVE, Timeline
from take0.ui import theme
from take0.ui.render.canvas import Canvas, Point, contains
from take0.ui.theme import Box

RULER: Box = (AREA[0], TOP, WAVE[0] - AREA[0], BOTTOM - TOP)
_GRAB_PX = 9
_DRAG_PX = 2
_MAGNET_PX = 6
_LONGEST_MAGNET_MS = 60
_LABEL_GAP = 32
_LEAST_HANDLE_GAP = 10
_FLAG = ((0, 0), (1, 0), (0.6, 0.5), (1, 1), (0, 1))


class Ruler:
    """A dragged beat line shows its new grid in gold, and `set_grid` gets that when the button comes up."""

    def __init__(self, timeline: Timeline, held: set[str], set_grid: Callable[[str, Grid], object]) -> None:
        self.timeline = timeline
        self.work = timeline.work
        self.cursor = timeline.cursor
        self._held = held
        self._set_grid = set_grid
        self._pressed: tuple[Point, float | None] | None = None  # where, and the beat that was there
        self._moved: tuple[Grid, float] | None = None  # the new grid, and where the beat is in it

    @property
    def dragging(self) -> bool:
        return self._moved is not None

    def release(self) -> None:
        moved = self._moved
        self.cancel()
        if moved:
            self.cursor.pins_ms.append(moved[1])
            self._set_grid("Move a beat", moved[0])

    def cancel(self) -> None:
        self._pressed = self._moved = None

    def draw(self, canvas: Canvas) -> None:
        """Draw over the timeline. Call it after the other gestures are registered, since Ctrl overrides one."""
        timeline = self.timeline
        from_ms = max(-0.5, timeline.time_at(BOTTOM + _LABEL_GAP))
        to_ms = min(self.work.length_ms + 1, timeline.time_at(TOP - _LABEL_GAP))
        grips = [RULER, WAVE] if self._held & {"lctrl", "rctrl"} else [RULER]
        for box in grips:
            canvas.pressable(box, self._drag, drags=True)
        bookmarks_ms = self.work.chart.info.bookmarks_ms
        with canvas.clip(AREA):
            self._draw_loop(canvas)
            self._draw_bars(canvas, from_ms, to_ms)
            for y in {round(timeline.y_of(ms)) for ms in bookmarks_ms if from_ms <= ms <= to_ms}:
                canvas.polygon((RULER[0], y - 8, 12, 16), _FLAG, theme.CYAN)
            for pin_ms in self.cursor.pins_ms:
                if from_ms <= pin_ms <= to_ms and is_pinned(self.work.chart.grid, pin_ms):
                    canvas.dot(WAVE[0] - 5, timeline.y_of(pin_ms), 4, theme.GOLD)
            if self._moved:
                self._draw_moved(canvas, *self._moved, from_ms, to_ms)
            elif any(contains(box, canvas.pointer) for box in grips):
                self._draw_handles(canvas, from_ms, to_ms)
        length_ms = self.work.length_ms
        for y in {round(BOTTOM - OVERVIEW[3] * min(1.0, ms / length_ms)) for ms in bookmarks_ms}:
            canvas.polygon((OVERVIEW[0] + OVERVIEW[2], y - 4, 8, 9), ((1, 0), (1, 1), (0, 0.5)), theme.CYAN)

    def _draw_loop(self, canvas: Canvas) -> None:
        if loop_ms := self.cursor.loop_ms:
            bottom, top = (max(TOP, min(BOTTOM, self.timeline.y_of(ms))) for ms in loop_ms)
            canvas.fill((WAVE[0] - 4, top, 4, bottom - top), theme.GREEN)

    def _draw_bars(self, canvas: Canvas, from_ms: float, to_ms: float) -> None:
        last_y = 1e9
        for time_ms in self.work.chart.grid.bars(from_ms, to_ms):
            y = self.timeline.y_of(time_ms)
            if last_y - y >= _LABEL_GAP:
                last_y, right = y, WAVE[0] - 12
                number = str(self.cursor.bars.number_at(time_ms))
                canvas.text(number, right, y - 1, 16, theme.WHITE, "Bold", "right", width=32)
                canvas.text(theme.clock_text(time_ms + 0.5), right, y + 14, 12, theme.FAINT, align="right")

    def _draw_handles(self, canvas: Canvas, from_ms: float, to_ms: float) -> None:
        last_y = 1e9
        for line in self.work.chart.grid.lines(from_ms, to_ms):
            if last_y - (y := self.timeline.y_of(line.time_ms)) >= _LEAST_HANDLE_GAP:
                canvas.dot(WAVE[0] - 5, y, 3, theme.MUTED)
                last_y = y
        if (beat_ms := self._beat_at(canvas.pointer)) is not None:
            self._draw_grabbed(canvas, beat_ms, "Drag onto a sound")

    def _draw_moved(self, canvas: Canvas, grid: Grid, beat_ms: float, from_ms: float, to_ms: float) -> None:
        for y in {round(self.timeline.y_of(line.time_ms)) for line in grid.lines(from_ms, to_ms)}:
            canvas.fill((WAVE[0], y, WAVE[2], 1), theme.GOLD)
        if beat_ms > grid.tempos[0].time_ms + 1:
            label = f"{grid.tempo_at(beat_ms - 1).bpm:.2f} BPM up to here"
        else:
            label = f"First beat at {grid.tempos[0].time_ms:.0f} ms"
        self._draw_grabbed(canvas, beat_ms, label)

    def _draw_grabbed(self, canvas: Canvas, time_ms: float, label: str) -> None:
        y = self.timeline.y_of(time_ms)
        canvas.fill((WAVE[0], y - 1, LANES[0] + LANES[2] - WAVE[0], 2), theme.GOLD)
        canvas.dot(WAVE[0] - 5, y, 6, theme.GOLD)
        canvas.panel((LANES[0] + 4, y - 27, canvas.text_width(label, 14, "Bold") + 16, 23), theme.GOLD, 5)
        canvas.text(label, LANES[0] + 12, y - 16, 14, theme.INK, "Bold")

    def _beat_at(self, point: Point) -> float | None:
        beat_ms = self.work.chart.grid.snap(self.timeline.time_at(point[1]), 1)
        is_near = abs(self.timeline.y_of(beat_ms) - point[1]) <= _GRAB_PX
        return beat_ms if is_near and -0.5 <= beat_ms <= self.work.length_ms else None

    def _drag(self, point: Point) -> None:
        if self._pressed is None:
            self._pressed = point, self._beat_at(point)
            self.cursor.stop()
            return
        start, beat_ms = self._pressed
        if beat_ms is not None and (self._moved or abs(point[1] - start[1]) >= _DRAG_PX):
            to_ms = self._onto_sound(self.timeline.time_at(point[1]))
            if grid := with_beat_dragged(self.work.chart.grid, self.cursor.pins_ms, beat_ms, to_ms):
                self._moved = grid, to_ms

    def _onto_sound(self, time_ms: float) -> float:
        """The start of a sound that is close by. With Shift held, or without one, the time itself."""
        waveform = self.work.waveform
        if waveform and not self._held & {"lshift", "rshift"}:
            reach_ms = min(_LONGEST_MAGNET_MS, _MAGNET_PX / self.cursor.px_per_ms)
            if (attack_ms := waveform.attack_near(time_ms, reach_ms)) is not None:
                return attack_ms
        return round(time_ms, 1)
