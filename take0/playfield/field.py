"""The framed lanes and all that moves in them."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from operator import attrgetter

import pygame

from take0.chart.grid import Grid
from take0.chart.model import Note
from take0.playfield import sprites
from take0.playfield.effects import BURST_FRAMES, EFFECTS, burst
from take0.playfield.skins import SKINS
from take0.playfield.view import (
    FADE_FROM,
    FADE_LENGTH,
    JUDGMENT_Y,
    KEYS_Y,
    RAIL_WIDTH,
    Lanes,
    View,
    lane_colors,
)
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
    """Times are those of the picture, so the visual offset is already in them."""

    def __init__(self, keys: int, view: View, center: float = theme.WIDTH / 2) -> None:
        self.lanes = Lanes(keys, center)
        self.view = view
        self._down_ms = [-1e9] * keys  # when each key was last seen down

    @property
    def colors(self) -> list[Color]:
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
        """The times that are in sight."""
        behind, ahead = KEYS_Y - JUDGMENT_Y, JUDGMENT_Y - canvas.window[1]
        margin, px_per_ms = sprites.NOTE_HEIGHT, self.view.px_per_ms
        return time_ms - (behind + margin) / px_per_ms, time_ms + (ahead + margin) / px_per_ms

    def draw_frame(self, canvas: Canvas) -> None:
        """The parts that never change."""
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
        for lane_left, lane_width, color in zip(lanes.lefts, lanes.widths, self.colors, strict=True):
            if color != self.colors[lanes.keys == 8]:
                canvas.fill(
                    (lane_left, field_top, lane_width, field_height), theme.mixed(_FIELD, color, 0.045)
                )
            canvas.fill((lane_left, field_top, 1, field_height), (28, 31, 54))
        canvas.fill(view.box(lanes.left, KEYS_Y, lanes.width, top + height - KEYS_Y), (13, 15, 32))

    def draw_bars(self, canvas: Canvas, grid: Grid, time_ms: float) -> None:
        with canvas.clip(self.field(canvas)):
            for bar_ms in grid.bars(*self.span_ms(canvas, time_ms)):
                canvas.fill(
                    (self.lanes.left, self.y_of(bar_ms - time_ms) - 1, self.lanes.width, 2), (66, 72, 108)
                )

    def draw_beams(self, canvas: Canvas, down: Sequence[bool], time_ms: float) -> None:
        for lane, color in enumerate(self.colors):
            if down[lane]:
                self._down_ms[lane] = time_ms
            age_ms = time_ms - self._down_ms[lane]
            if 0 <= age_ms < _BEAM_FADE_MS:
                step = _LIGHT_STEPS - int(age_ms / _BEAM_FADE_MS * _LIGHT_STEPS)
                rect, picture = self._beam(canvas, lane, color, step)
                canvas.surface.blit(picture, rect, None, pygame.BLEND_RGB_ADD)

    def draw_line(self, canvas: Canvas, grid: Grid, time_ms: float, color: Color = theme.PINK) -> None:
        """The judgment line, which swells on each beat."""
        calm = self.view.reduced_flashing
        step = 2 if calm else round((1 - grid.beat_phase(time_ms)) ** 2 * _LIGHT_STEPS)
        rect, picture = self._line_glow(canvas, color, step)
        canvas.surface.blit(picture, rect, None, pygame.BLEND_RGB_ADD)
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
        """A lane's notes from `first` on. If `holding`, that one's head stays on the line."""
        from_ms, to_ms = self.span_ms(canvas, time_ms)
        skin = SKINS[self.view.skin]
        rect = canvas.rect((self.lanes.lefts[lane] + 2, 0, self.lanes.widths[lane] - 3, skin.height))
        color, surface = self.colors[lane], canvas.surface
        head = canvas.cached((skin.head, rect.size, color), partial(skin.head, rect.size, color))
        with canvas.clip(self.field(canvas)):
            for index in range(
                first if holding else bisect_left(notes, from_ms, first, key=_END_MS), len(notes)
            ):
                note, held = notes[index], holding and index == first
                if note.time_ms > to_ms:
                    break
                head_ms = max(note.time_ms, time_ms) if held else max(note.time_ms, from_ms)
                y = canvas.y(self.y_of(head_ms - time_ms))
                if note.end_ms > head_ms and note.is_hold:
                    tail_y = canvas.y(self.y_of(min(note.end_ms, to_ms) - time_ms))
                    with canvas.clip(self._unfaded(canvas)) if self.view.fade else nullcontext():
                        self._draw_body(canvas, rect, color, held, y, tail_y)
                head.set_alpha(
                    round(255 * self.view.visibility(head_ms - time_ms)) if self.view.fade else 255
                )
                surface.blit(head, (rect.left, y - rect.height // 2))
        head.set_alpha(255)

    def draw_cover(self, canvas: Canvas) -> None:
        if self.view.lane_cover:
            top, bottom = canvas.window[1], JUDGMENT_Y * self.view.lane_cover
            canvas.fill(self.view.box(self.lanes.left, top, self.lanes.width, bottom - top), (15, 17, 38))
            canvas.fill(self.view.box(self.lanes.left, bottom - 2, self.lanes.width, 2), theme.VIOLET)

    def draw_burst(self, canvas: Canvas, lane: int, age_ms: float, color: Color) -> None:
        frame = 2 if self.view.reduced_motion else int(age_ms / BURST_MS * BURST_FRAMES)
        if 0 <= age_ms < (BURST_MS / 2 if self.view.reduced_motion else BURST_MS):
            picture = self._burst(canvas, color, frame)
            x, y = (
                canvas.x(self.lanes.lefts[lane] + self.lanes.widths[lane] / 2),
                canvas.y(self.view.y(JUDGMENT_Y - EFFECTS[self.view.effect].lift)),
            )
            canvas.surface.blit(picture, picture.get_rect(center=(x, y)), None, pygame.BLEND_RGB_ADD)

    def draw_keys(self, canvas: Canvas, labels: Sequence[str], down: Sequence[bool]) -> None:
        for lane, color in enumerate(self.colors):
            left, width = self.lanes.lefts[lane] + 3, self.lanes.widths[lane] - 5
            box = self.view.box(left, KEYS_Y + (7 if down[lane] else 5), width, 46)
            shades = (0.0, 0.3) if down[lane] else (0.74, 0.87)
            canvas.gradient(box, tuple(theme.mixed(color, (16, 20, 52), shade) for shade in shades), 7)
            ink = theme.INK if down[lane] else theme.mixed(color, theme.MUTED, 0.4)
            canvas.text(
                labels[lane], left + width / 2, box[1] + 23, 19, ink, "Bold", "center", width=width - 6
            )

    def prepare(self, canvas: Canvas, burst_colors: Sequence[Color], line_colors: Sequence[Color]) -> None:
        """Render every effect now, so that none costs a frame on first use."""
        for color in burst_colors:
            for frame in range(BURST_FRAMES):
                self._burst(canvas, color, frame)
        for step in range(_LIGHT_STEPS + 1):
            for lane, color in enumerate(self.colors if step else ()):
                self._beam(canvas, lane, color, step)
            for color in line_colors:
                self._line_glow(canvas, color, step)

    def _unfaded(self, canvas: Canvas) -> Box:
        edge = JUDGMENT_Y - FADE_FROM - FADE_LENGTH / 2
        top, bottom = (edge, KEYS_Y) if self.view.fade == "in" else (canvas.window[1], edge)
        return self.view.box(self.lanes.left, top, self.lanes.width, bottom - top)

    def _draw_body(
        self, canvas: Canvas, note: pygame.Rect, color: Color, held: bool, y: int, tail_y: int
    ) -> None:
        skin = SKINS[self.view.skin]
        margin = max(canvas.px(7), (note.width - canvas.px(skin.body_width)) // 2)
        size = (max(1, note.width - 2 * margin), canvas.size[1])
        body = canvas.cached((skin.body, size, color, held), partial(skin.body, size, color, held))
        top = max(0, min(y, tail_y))
        canvas.surface.blit(body, (note.left + margin, top), (0, 0, size[0], max(0, max(y, tail_y) - top)))
        cap = (size[0], canvas.px(skin.tail_height))
        tail = canvas.cached((skin.head, cap, color), partial(skin.head, cap, color))
        canvas.surface.blit(tail, (note.left + margin, tail_y - cap[1] // 2))

    def _beam(self, canvas: Canvas, lane: int, color: Color, step: int) -> tuple[pygame.Rect, pygame.Surface]:
        rect = canvas.rect(
            self.view.box(
                self.lanes.lefts[lane], KEYS_Y - _BEAM_HEIGHT, self.lanes.widths[lane], _BEAM_HEIGHT
            )
        )
        look = (
            rect.size,
            color,
            step / _LIGHT_STEPS * (0.5 if self.view.reduced_flashing else 1),
            self.view.upward,
        )
        return rect, canvas.cached(("beam", look), partial(sprites.beam, *look))

    def _line_glow(self, canvas: Canvas, color: Color, step: int) -> tuple[pygame.Rect, pygame.Surface]:
        rect = canvas.rect(self.view.box(self.lanes.left, JUDGMENT_Y - 30, self.lanes.width, 60))
        look = (rect.size, color, 0.45 + 0.5 * step / _LIGHT_STEPS)
        return rect, canvas.cached(("line", look), partial(sprites.line_glow, *look))

    def _burst(self, canvas: Canvas, color: Color, frame: int) -> pygame.Surface:
        effect = EFFECTS[self.view.effect]
        size = (canvas.px(effect.width), canvas.px(effect.height))
        look = (effect, size, color, frame, 0.4 if self.view.reduced_flashing else 1.0, self.view.upward)
        return canvas.cached(("burst", look), partial(burst, *look))
