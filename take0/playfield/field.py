"""The framed lanes and all that moves in them."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import product
from operator import attrgetter

from take0.chart.grid import Grid
from take0.chart.model import Note
from take0.playfield.effects import BURST_FRAMES, EFFECTS, beam, burst, line_glow
from take0.playfield.skins import MAX_HEAD_HEIGHT, SKINS
from take0.playfield.view import FADE_Y, JUDGMENT_Y, KEYS_Y, RAIL_WIDTH, Lanes, View, lane_colors
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color

BURST_MS = 260
_BEAM_HEIGHT = 300
_BEAM_FADE_MS = 130
_LIGHT_STEPS = 5
_FIELD: Color = (7, 8, 18)
_END_MS = attrgetter("end_ms")


class Playfield:
    """Draws the lanes, notes, keys and light. The times that it is given have the visual offset in them."""

    def __init__(self, keys: int, view: View, center: float = theme.WIDTH / 2) -> None:
        self.lanes = Lanes(keys, center)
        self.view = view
        self._down_ms = [-1e9] * keys  # when each key was last seen down

    @property
    def colors(self) -> tuple[Color, ...]:
        return lane_colors(self.lanes.keys, self.view.color_blind)

    def column(self, canvas: Canvas) -> Box:
        """All that the playfield draws on: the lanes and their rails, as high as the window."""
        _, top, _, height = canvas.window
        return self.lanes.left - RAIL_WIDTH, top, self.lanes.width + 2 * RAIL_WIDTH, height

    def field(self, canvas: Canvas) -> Box:
        """Where notes can be seen."""
        top = canvas.window[1]
        return self.view.box(self.lanes.left, top, self.lanes.width, KEYS_Y - top)

    def y_of(self, ahead_ms: float) -> float:
        return self.view.y(JUDGMENT_Y - ahead_ms * self.view.px_per_ms)

    def span_ms(self, canvas: Canvas, time_ms: float) -> tuple[float, float]:
        """The first and the last time at which a note can be seen."""
        behind, ahead = KEYS_Y - JUDGMENT_Y, JUDGMENT_Y - canvas.window[1]
        margin, px_per_ms = MAX_HEAD_HEIGHT / 2, self.view.px_per_ms
        return time_ms - (behind + margin) / px_per_ms, time_ms + (ahead + margin) / px_per_ms

    def draw_frame(self, canvas: Canvas) -> None:
        """Draw the parts that never change."""
        lanes, view = self.lanes, self.view
        left, top, width, height = self.column(canvas)
        clear, shadow = (0, 0, 0, 0), (0, 0, 0, 130)
        canvas.gradient((left - 40, top, 40, height), (clear, shadow), horizontal=True)
        canvas.gradient((left + width, top, 40, height), (shadow, clear), horizontal=True)
        canvas.gradient((left, top, width, height), ((22, 25, 50), (34, 38, 72), (20, 22, 46)))
        for x in (left, left + width - 1):
            canvas.gradient((x, top, 1, height), (theme.CYAN, theme.VIOLET, theme.PINK))
        canvas.fill(self.field(canvas), _FIELD)
        _, field_top, _, field_height = self.field(canvas)
        plain_color = self.colors[1] if lanes.keys == 8 else self.colors[0]  # 8K's outer lanes are pink
        for lane_left, lane_width, color in zip(lanes.lefts, lanes.widths, self.colors, strict=True):
            if color != plain_color:
                tint = theme.mixed(_FIELD, color, 0.045)
                canvas.fill((lane_left, field_top, lane_width, field_height), tint)
            canvas.fill((lane_left, field_top, 1, field_height), (28, 31, 54))
        canvas.fill(view.box(lanes.left, KEYS_Y, lanes.width, top + height - KEYS_Y), (13, 15, 32))

    def draw_bars(self, canvas: Canvas, grid: Grid, time_ms: float) -> None:
        with canvas.clip(self.field(canvas)):
            for bar_ms in grid.bars(*self.span_ms(canvas, time_ms)):
                y = self.y_of(bar_ms - time_ms)
                canvas.fill((self.lanes.left, y - 1, self.lanes.width, 2), (66, 72, 108))

    def draw_beams(self, canvas: Canvas, down: Sequence[bool], time_ms: float) -> None:
        for lane in range(self.lanes.keys):
            if down[lane]:
                self._down_ms[lane] = time_ms
            age_ms = time_ms - self._down_ms[lane]
            if 0 <= age_ms < _BEAM_FADE_MS:
                self._draw_beam(canvas, lane, _LIGHT_STEPS - int(age_ms / _BEAM_FADE_MS * _LIGHT_STEPS))

    def draw_line(self, canvas: Canvas, grid: Grid, time_ms: float, color: Color = theme.PINK) -> None:
        """Draw the judgment line, which swells on each beat."""
        swell = round((1 - grid.beat_phase(time_ms)) ** 2 * _LIGHT_STEPS)
        self._draw_line_glow(canvas, color, 2 if self.view.reduced_flashing else swell)
        line = self.view.box(self.lanes.left, JUDGMENT_Y - 2, self.lanes.width, 4)
        canvas.fill(line, theme.mixed(color, theme.WHITE, 0.55))

    def draw_notes(
        self,
        canvas: Canvas,
        lane: int,
        notes: Sequence[Note],
        time_ms: float,
        first: int = 0,
        holding: bool = False,
    ) -> None:
        """Draw a lane's notes from index `first` on. If `holding`, that note's head stays on the line."""
        from_ms, to_ms = self.span_ms(canvas, time_ms)
        skin, left = SKINS[self.view.skin], self.lanes.lefts[lane] + 2
        width_px, height_px = size = canvas.size_of((left, 0, self.lanes.widths[lane] - 3, skin.height))
        color, left_px = self.colors[lane], canvas.x(left)
        head = canvas.sprite(skin.head, size, color)
        start = first if holding else bisect_left(notes, from_ms, first, key=_END_MS)
        with canvas.clip(self.field(canvas)):
            for index in range(start, len(notes)):
                note, held = notes[index], holding and index == first
                if note.time_ms > to_ms:
                    break
                head_ms = max(note.time_ms, time_ms if held else from_ms)
                head_px = canvas.y(self.y_of(head_ms - time_ms))
                if note.end_ms > head_ms and note.is_hold:
                    tail_px = canvas.y(self.y_of(min(note.end_ms, to_ms) - time_ms))
                    with canvas.clip(self._unfaded(canvas)) if self.view.fade else nullcontext():
                        self._draw_body(canvas, left_px, width_px, color, held, head_px, tail_px)
                canvas.paste(head, left_px, head_px - height_px // 2, self.view.visibility(head_ms - time_ms))

    def cover(self, canvas: Canvas) -> Box:
        """The part of the field that the lane cover hides."""
        top, bottom = canvas.window[1], JUDGMENT_Y * self.view.lane_cover
        return self.view.box(self.lanes.left, top, self.lanes.width, bottom - top)

    def draw_cover(self, canvas: Canvas) -> None:
        if self.view.lane_cover:
            bottom = JUDGMENT_Y * self.view.lane_cover
            canvas.fill(self.cover(canvas), (15, 17, 38))
            canvas.fill(self.view.box(self.lanes.left, bottom - 2, self.lanes.width, 2), theme.VIOLET)

    def draw_burst(self, canvas: Canvas, lane: int, age_ms: float, color: Color) -> None:
        """Draw the light of a hit `age_ms` after it. With reduced motion it is one short, still frame."""
        if self.view.reduced_motion:
            if 0 <= age_ms < BURST_MS / 2:
                self._draw_burst_frame(canvas, lane, color, 2)
        elif 0 <= age_ms < BURST_MS:
            self._draw_burst_frame(canvas, lane, color, int(age_ms / BURST_MS * BURST_FRAMES))

    def draw_keys(self, canvas: Canvas, labels: Sequence[str], down: Sequence[bool]) -> None:
        for lane, color in enumerate(self.colors):
            left, width = self.lanes.lefts[lane] + 3, self.lanes.widths[lane] - 5
            box = self.view.box(left, KEYS_Y + (7 if down[lane] else 5), width, 46)
            shades = (0.0, 0.3) if down[lane] else (0.74, 0.87)
            canvas.gradient(box, tuple(theme.mixed(color, (16, 20, 52), shade) for shade in shades), 7)
            ink = theme.INK if down[lane] else theme.mixed(color, theme.MUTED, 0.4)
            x, y = left + width / 2, box[1] + 23
            canvas.text(labels[lane], x, y, 19, ink, "Bold", "center", width=width - 6)

    def prepare(self, canvas: Canvas, burst_colors: Sequence[Color], line_colors: Sequence[Color]) -> None:
        """Draw every light once, so that none costs a frame on first use. The caller hides them with a clip."""
        for color, frame in product(burst_colors, range(BURST_FRAMES)):
            self._draw_burst_frame(canvas, 0, color, frame)
        for lane, step in product(range(self.lanes.keys), range(1, _LIGHT_STEPS + 1)):
            self._draw_beam(canvas, lane, step)
        for color, step in product(line_colors, range(_LIGHT_STEPS + 1)):
            self._draw_line_glow(canvas, color, step)

    def _unfaded(self, canvas: Canvas) -> Box:
        """The part of the field in which a fade mod shows the bodies of holds."""
        top, bottom = (FADE_Y, KEYS_Y) if self.view.fade == "in" else (canvas.window[1], FADE_Y)
        return self.view.box(self.lanes.left, top, self.lanes.width, bottom - top)

    def _draw_body(
        self, canvas: Canvas, left_px: int, note_px: int, color: Color, held: bool, head_px: int, tail_px: int
    ) -> None:
        """Draw a hold's body and tail, under a head that starts at `left_px` and is `note_px` wide."""
        skin = SKINS[self.view.skin]
        margin_px = max(canvas.px(7), (note_px - canvas.px(skin.body_width)) // 2)
        width_px, cap_px = max(1, note_px - 2 * margin_px), canvas.px(skin.tail_height)
        body = canvas.sprite(skin.body, (width_px, canvas.size[1]), color, held)
        canvas.paste_rows(body, left_px + margin_px, max(0, min(head_px, tail_px)), max(head_px, tail_px))
        tail = canvas.sprite(skin.head, (width_px, cap_px), color)
        canvas.paste(tail, left_px + margin_px, tail_px - cap_px // 2)

    def _draw_beam(self, canvas: Canvas, lane: int, step: int) -> None:
        lanes, view = self.lanes, self.view
        box = view.box(lanes.lefts[lane], KEYS_Y - _BEAM_HEIGHT, lanes.widths[lane], _BEAM_HEIGHT)
        strength = step / _LIGHT_STEPS * (0.5 if view.reduced_flashing else 1)
        light = canvas.sprite(beam, canvas.size_of(box), self.colors[lane], strength, view.upward)
        canvas.stamp(light, box[0], box[1], add=True)

    def _draw_line_glow(self, canvas: Canvas, color: Color, step: int) -> None:
        box = self.view.box(self.lanes.left, JUDGMENT_Y - 30, self.lanes.width, 60)
        light = canvas.sprite(line_glow, canvas.size_of(box), color, 0.45 + 0.5 * step / _LIGHT_STEPS)
        canvas.stamp(light, box[0], box[1], add=True)

    def _draw_burst_frame(self, canvas: Canvas, lane: int, color: Color, frame: int) -> None:
        view, effect = self.view, EFFECTS[self.view.effect]
        size = (canvas.px(effect.width), canvas.px(effect.height))
        brightness = 0.4 if view.reduced_flashing else 1.0
        light = canvas.sprite(burst, effect, size, color, frame, brightness, view.upward)
        x = self.lanes.lefts[lane] + self.lanes.widths[lane] / 2
        canvas.stamp(light, x, view.y(JUDGMENT_Y - effect.lift), "center", add=True)
