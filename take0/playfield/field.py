"""The framed lanes and all that moves in them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from take0.chart.grid import Grid
from take0.chart.model import Chart, Note
from take0.chart.scroll import Scroll
from take0.formats.skin import Mode
from take0.playfield.effects import BURST_FRAMES, EFFECTS, beam, burst, line_glow
from take0.playfield.picture_skin import PictureSkin, mode_of
from take0.playfield.sight import NearBars, Placed, PlacedBars, PlacedNotes
from take0.playfield.skins import SKINS, Skin, Slot, turntable
from take0.playfield.snaps import snap_color, snap_palette
from take0.playfield.view import FADE_FROM, FADE_LENGTH, RAIL_WIDTH, Lanes, View, has_turntable, lane_colors
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.theme import Box, Color

BURST_MS = 260
_BEAM_HEIGHT = 300
_BEAM_FADE_MS = 130
_LIGHT_STEPS = 5
_KEYS_GAP = 32  # the least room between the line and the keys
_MIN_KEY_HEIGHT = 22
_GAUGE_Y = 664  # the keys end above this
_FIELD: Color = (7, 8, 18)
_END_MS = attrgetter("end_ms")


class LaneNotes(NamedTuple):
    """A lane's notes from index `first` on. If `holding`, that note's head stays on the line."""

    lane: int
    notes: Sequence[Note]
    first: int = 0
    holding: bool = False


class _Centered(NamedTuple):
    """A picture that is centred on its lane, with the pixels from its top to its middle."""

    picture: Picture
    left_px: int
    above_px: int


class _NoteArt(NamedTuple):
    """The pictures of one lane's notes in one colour."""

    note: _Centered
    head: _Centered
    tail: _Centered
    body: _Centered
    body_held: _Centered


class Playfield:
    """Draws the lanes, notes, keys and light. The times that it is given have the visual offset in them."""

    def __init__(self, keys: int, view: View, center: float | None = None) -> None:
        scratch, center = has_turntable(keys, view), view.center if center is None else center
        self._mode = mode_of(view.pictures, keys, scratch) if view.pictures else Mode()
        self.lanes = Lanes(keys, center, view.lane_width, scratch, self._mode.widths)
        self.view = view  # it may be replaced, but the places and sizes stay those of the first
        self.skin: Skin = SKINS[view.skin]
        if view.pictures:
            self.skin = PictureSkin(view.pictures, self._mode, lambda: self.view)
        widths = self.lanes.widths
        self._slots = [
            Slot(keys, lane, widths[lane], min(widths), view.note_size, scratch) for lane in range(keys)
        ]
        self._note_height = max(map(self.skin.note_height, self._slots))
        self.has_receptors = self.skin.wants_receptors if view.receptors is None else view.receptors
        gap = max(_KEYS_GAP, round(self._note_height / 2) + 4)
        self.keys_y = min(view.line_y + gap, _GAUGE_Y)  # notes leave the field here
        self._key_height = min(46, _GAUGE_Y - self.keys_y - 7)
        self._scroll = Scroll()
        self._bars: PlacedBars | None = None
        self._near_bars = NearBars()
        self._placed: dict[int, PlacedNotes] = {}  # by lane
        self._snap_colors: dict[int, Color] = {}  # by time
        self._art: dict[tuple[int, Color], _NoteArt] = {}  # by lane and colour
        self._art_is_for: object = None
        self._down_ms = [-1e9] * keys  # when each key was last seen down

    @property
    def colors(self) -> tuple[Color, ...]:
        return lane_colors(self.lanes.keys, self.view.color_blind, self.lanes.has_scratch)

    def column(self, canvas: Canvas) -> Box:
        """All that the playfield draws on: the lanes and their rails, as high as the window."""
        _, top, _, height = canvas.window
        return self.lanes.left - RAIL_WIDTH, top, self.lanes.width + 2 * RAIL_WIDTH, height

    def field(self, canvas: Canvas) -> Box:
        """Where notes can be seen."""
        top = canvas.window[1]
        return self.view.box(self.lanes.left, top, self.lanes.width, self.keys_y - top)

    def follow(self, chart: Chart, end_ms: int) -> None:
        """Move the notes and bar lines by the chart's scroll effects. In practice, `end_ms` is past its notes."""
        self._scroll = chart.scroll
        if chart.scroll:
            self._bars = PlacedBars(chart.grid, chart.scroll, end_ms)
            self._placed = {lane: PlacedNotes(notes, chart.scroll) for lane, notes in enumerate(chart.lanes)}

    def distance(self, time_ms: float, now_ms: float) -> float:
        """How far before the line a time is."""
        return (self._scroll.position(time_ms) - self._scroll.position(now_ms)) * self.view.px_per_ms

    def span_ms(self, canvas: Canvas, position: float) -> tuple[float, float]:
        """The first and the last position at which a note can be seen. Without scroll effects these are times."""
        behind, ahead = self.keys_y - self.view.line_y, self.view.line_y - canvas.window[1]
        margin, px_per_ms = self._note_height / 2 + 1, self.view.px_per_ms
        return position - (behind + margin) / px_per_ms, position + (ahead + margin) / px_per_ms

    def y_of(self, time_ms: float, now_ms: float = 0) -> float:
        return self.view.y(self.view.line_y - self.distance(time_ms, now_ms))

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
        tints = [
            _FIELD if color == plain_color else theme.mixed(_FIELD, color, 0.045) for color in self.colors
        ]
        for lane_left, lane_width, tint in zip(
            lanes.lefts, lanes.widths, self._mode.backgrounds or tints, strict=True
        ):
            canvas.fill((lane_left, field_top, lane_width, field_height), tint)
            if self._mode.lines:
                canvas.fill((lane_left, field_top, 1, field_height), (28, 31, 54))
        canvas.fill(view.box(lanes.left, self.keys_y, lanes.width, top + height - self.keys_y), (13, 15, 32))

    def draw_bars(self, canvas: Canvas, grid: Grid, time_ms: float) -> None:
        if not self.view.bar_lines:
            return
        view, now = self.view, self._scroll.position(time_ms)
        span = self.span_ms(canvas, now)
        bars = (
            self._bars.between(*span, 1 / view.px_per_ms)
            if self._bars
            else self._near_bars.between(grid, *span)
        )
        for position in bars:
            y = view.y(view.line_y - (position - now) * view.px_per_ms)
            with canvas.clip(self.field(canvas)):
                canvas.fill((self.lanes.left, y - 1, self.lanes.width, 2), (66, 72, 108))

    def draw_beams(self, canvas: Canvas, down: Sequence[bool], time_ms: float) -> None:
        if not self.view.hit_effects:
            return
        for lane in range(self.lanes.keys):
            if down[lane]:
                self._down_ms[lane] = time_ms
            age_ms = time_ms - self._down_ms[lane]
            if 0 <= age_ms < _BEAM_FADE_MS:
                step = _LIGHT_STEPS - int(age_ms / _BEAM_FADE_MS * _LIGHT_STEPS)
                canvas.repeat(self._draw_beam, lane, step)

    def draw_line(self, canvas: Canvas, grid: Grid, time_ms: float, color: Color = theme.PINK) -> None:
        """Draw the judgment line, which swells on each beat. Receptors take its place."""
        if self.has_receptors:
            return
        swell = round((1 - grid.beat_phase(time_ms)) ** 2 * _LIGHT_STEPS)
        canvas.repeat(self._draw_lit_line, color, 2 if self.view.reduced_flashing else swell)

    def draw_notes(
        self,
        canvas: Canvas,
        lane: int,
        notes: Sequence[Note],
        time_ms: float,
        first: int = 0,
        holding: bool = False,
        grid: Grid | None = None,
    ) -> None:
        self.draw_lanes(canvas, [LaneNotes(lane, notes, first, holding)], time_ms, grid)

    def draw_lanes(
        self, canvas: Canvas, lanes: Iterable[LaneNotes], time_ms: float, grid: Grid | None = None
    ) -> None:
        """Draw the notes of several lanes. Snap colours need the `grid`."""
        view, colors, now = self.view, self.colors, self._scroll.position(time_ms)
        low, high = self.span_ms(canvas, now)
        px_per_ms, line_y, snap_grid = view.px_per_ms, view.line_y, grid if view.snap_colors else None
        if self._art_is_for != (art_is_for := (canvas, canvas.x(0), view.upward, view.snap_colors)):
            self._art, self._art_is_for = {}, art_is_for

        top_px, scale, upward, fades = canvas.y(0), canvas.scale, view.upward, bool(view.fade)
        draw_body = self._draw_fading_body if fades else _draw_body

        def row_px(position: float) -> int:
            """It is `canvas.y(view.y(…))` spelled out, as it runs for every note."""
            y = (
                line_y
                - ((low if position < low else high if position > high else position) - now) * px_per_ms
            )
            return top_px + round((theme.HEIGHT - y if upward else y) * scale)

        with canvas.clip(self.field(canvas)):
            for lane, notes, first, holding in lanes:
                art = self._art_of(canvas, lane, colors[lane])
                last_px, last_art = 0, None
                for index, head, tail in self._in_sight(lane, notes, low, high, first, holding):
                    head_ms, _, end_ms = notes[index]
                    if snap_grid:
                        art = self._art_of(canvas, lane, self._snap_color(snap_grid, head_ms))
                    is_hold, held = end_ms > head_ms, holding and index == first
                    if held and head_ms < time_ms:
                        head = now
                    head_px = row_px(head)
                    if is_hold and not (held and end_ms <= time_ms):
                        draw_body(canvas, art, held, head_px, row_px(tail))
                    elif head_px == last_px and art is last_art:  # a stop piles notes on one spot
                        continue
                    last_px, last_art = head_px, art
                    picture, left_px, above_px = art.head if is_hold else art.note
                    alpha = view.visibility((max(low, min(high, head)) - now) * px_per_ms) if fades else 1
                    canvas.paste(picture, left_px, head_px - above_px, alpha)

    def cover(self, canvas: Canvas) -> Box:
        """The part of the field that the lane cover hides."""
        top, bottom = canvas.window[1], self.view.line_y * self.view.lane_cover
        return self.view.box(self.lanes.left, top, self.lanes.width, bottom - top)

    def draw_cover(self, canvas: Canvas) -> None:
        if self.view.lane_cover:
            bottom = self.view.line_y * self.view.lane_cover
            canvas.fill(self.cover(canvas), (15, 17, 38))
            canvas.fill(self.view.box(self.lanes.left, bottom - 2, self.lanes.width, 2), theme.VIOLET)

    def draw_burst(self, canvas: Canvas, lane: int, age_ms: float, color: Color) -> None:
        """Draw the light of a hit `age_ms` after it. With reduced motion it is one short, still frame."""
        if not self.view.hit_effects:
            return
        if self.view.reduced_motion:
            if 0 <= age_ms < BURST_MS / 2:
                canvas.repeat(self._draw_burst_frame, lane, color, 2)
        elif 0 <= age_ms < BURST_MS:
            canvas.repeat(self._draw_burst_frame, lane, color, int(age_ms / BURST_MS * BURST_FRAMES))

    def draw_keys(self, canvas: Canvas, labels: Sequence[str], down: Sequence[bool]) -> None:
        """Draw the receptors, and the keys if a low line leaves room for them."""
        if self.has_receptors:
            for lane in range(self.lanes.keys):
                canvas.repeat(self._draw_receptor, lane, down[lane])
        if self._key_height >= _MIN_KEY_HEIGHT and (self._mode.key_caps or not self.has_receptors):
            for lane in range(self.lanes.keys):
                canvas.repeat(self._draw_key, lane, labels[lane], down[lane])

    def prepare(self, canvas: Canvas, burst_colors: Sequence[Color], line_colors: Sequence[Color]) -> None:
        """Make every light and note once, so that none costs a frame later. The caller hides them with a clip."""
        for color, frame in product(burst_colors, range(BURST_FRAMES)):
            self._draw_burst_frame(canvas, 0, color, frame)
        for lane, step in product(range(self.lanes.keys), range(1, _LIGHT_STEPS + 1)):
            self._draw_beam(canvas, lane, step)
        for color, step in product(line_colors, range(_LIGHT_STEPS + 1)):
            self._draw_lit_line(canvas, color, step)
        for slot, lane_color in zip(self._slots, self.colors, strict=True):
            self.skin.receptor(canvas, slot, lane_color, True)
            for color in snap_palette(self.view.color_blind) if self.view.snap_colors else [lane_color]:
                self._make_art(canvas, slot, color)

    def _in_sight(
        self, lane: int, notes: Sequence[Note], low: float, high: float, first: int, holding: bool
    ) -> list[Placed]:
        """The notes from index `first` on that lie between two positions, and the one that is held."""
        scroll, rest = self._scroll, first + holding
        if scroll:
            if self._placed[lane].notes is not notes:  # each lap of a practice has its own
                self._placed[lane] = PlacedNotes(notes, scroll)
            found = self._placed[lane].between(low, high, rest)
        else:
            found = []
            for index in range(bisect_left(notes, low, rest, key=_END_MS), len(notes)):
                head_ms, _, end_ms = notes[index]
                if head_ms > high:
                    break
                found.append((index, head_ms, end_ms))
        if holding:
            head_ms, _, end_ms = notes[first]
            found.insert(0, (first, scroll.position(head_ms), scroll.position(end_ms)))
        return found

    def _unfaded(self, canvas: Canvas) -> Box:
        """The part of the field in which a fade mod shows the bodies of holds."""
        fade_y = self.view.line_y - FADE_FROM - FADE_LENGTH / 2  # where a note is half faded
        top, bottom = (fade_y, self.keys_y) if self.view.fade == "in" else (canvas.window[1], fade_y)
        return self.view.box(self.lanes.left, top, self.lanes.width, bottom - top)

    def _middle_px(self, canvas: Canvas, lane: int) -> int:
        return canvas.x(self.lanes.lefts[lane] + (self.lanes.widths[lane] + 1) / 2)  # past the lane's rule

    def _snap_color(self, grid: Grid, time_ms: int) -> Color:
        if time_ms not in self._snap_colors:
            self._snap_colors[time_ms] = snap_color(grid, time_ms, self.view.color_blind)
        return self._snap_colors[time_ms]

    def _art_of(self, canvas: Canvas, lane: int, color: Color) -> _NoteArt:
        if (art := self._art.get((lane, color))) is None:
            art = self._art[lane, color] = self._make_art(canvas, self._slots[lane], color)
        return art

    def _make_art(self, canvas: Canvas, slot: Slot, color: Color) -> _NoteArt:
        skin, middle_px = self.skin, self._middle_px(canvas, slot.lane)
        ends = [part(canvas, slot, color) for part in (skin.note, skin.hold_head, skin.hold_tail)]
        bodies = [skin.hold_body(canvas, slot, color, held) for held in (False, True)]
        return _NoteArt(*(_centered(picture, middle_px) for picture in ends + bodies))

    def _draw_fading_body(
        self, canvas: Canvas, art: _NoteArt, held: bool, head_px: int, tail_px: int
    ) -> None:
        with canvas.clip(self._unfaded(canvas)):
            _draw_body(canvas, art, held, head_px, tail_px)

    def _draw_receptor(self, canvas: Canvas, lane: int, down: bool) -> None:
        picture = self.skin.receptor(canvas, self._slots[lane], self.colors[lane], down)
        _, left_px, above_px = _centered(picture, self._middle_px(canvas, lane))
        canvas.paste(picture, left_px, canvas.y(self.view.y(self.view.line_y)) - above_px)

    def _draw_key(self, canvas: Canvas, lane: int, label: str, down: bool) -> None:
        left, width, height = self.lanes.lefts[lane] + 3, self.lanes.widths[lane] - 5.0, self._key_height
        box, color = self.view.box(left, self.keys_y + (7 if down else 5), width, height), self.colors[lane]
        stops, ink = _key_colors(color, down)
        x, y = left + width / 2, box[1] + height / 2
        if lane == 0 and self.lanes.has_scratch:  # the disc stands beside its label
            side = min(height, width / 2)
            canvas.stamp(canvas.sprite(turntable, canvas.px(side), color, down), left + 2, y, "left")
            x, width, ink = x + side / 2, width - side, theme.WHITE if down else ink
        else:
            canvas.gradient(box, stops, 7)
        canvas.text(label, x, y, 19, ink, "Bold", "center", width=width - 6)

    def _draw_beam(self, canvas: Canvas, lane: int, step: int) -> None:
        lanes, view = self.lanes, self.view
        box = view.box(lanes.lefts[lane], self.keys_y - _BEAM_HEIGHT, lanes.widths[lane], _BEAM_HEIGHT)
        strength = step / _LIGHT_STEPS * (0.5 if view.reduced_flashing else 1)
        light = canvas.sprite(
            beam, canvas.size_of(box), (self._mode.lights or self.colors)[lane], strength, view.upward
        )
        canvas.stamp(light, box[0], box[1], add=True)

    def _draw_lit_line(self, canvas: Canvas, color: Color, step: int) -> None:
        box = self.view.box(self.lanes.left, self.view.line_y - 30, self.lanes.width, 60)
        light = canvas.sprite(line_glow, canvas.size_of(box), color, 0.45 + 0.5 * step / _LIGHT_STEPS)
        canvas.stamp(light, box[0], box[1], add=True)
        line = self.view.box(self.lanes.left, self.view.line_y - 2, self.lanes.width, 4)
        canvas.fill(line, theme.mixed(color, theme.WHITE, 0.55))

    def _draw_burst_frame(self, canvas: Canvas, lane: int, color: Color, frame: int) -> None:
        view, effect = self.view, EFFECTS[self.view.effect]
        size = (canvas.px(effect.width), canvas.px(effect.height))
        brightness = 0.4 if view.reduced_flashing else 1.0
        light = canvas.sprite(burst, effect, size, color, frame, brightness, view.upward)
        x = self.lanes.lefts[lane] + self.lanes.widths[lane] / 2
        canvas.stamp(light, x, view.y(self.view.line_y - effect.lift), "center", add=True)


@cache
def _key_colors(color: Color, down: bool) -> tuple[tuple[Color, ...], Color]:
    """The gradient of a key, and the ink of its label."""
    shades = (0.0, 0.3) if down else (0.74, 0.87)
    stops = tuple(theme.mixed(color, (16, 20, 52), shade) for shade in shades)
    return stops, theme.INK if down else theme.mixed(color, theme.MUTED, 0.4)


def _draw_body(canvas: Canvas, art: _NoteArt, held: bool, head_px: int, tail_px: int) -> None:
    body, tail = art.body_held if held else art.body, art.tail
    top_px, bottom_px = (head_px, tail_px) if head_px < tail_px else (tail_px, head_px)
    canvas.paste_rows(body.picture, body.left_px, max(0, top_px), bottom_px)
    canvas.paste(tail.picture, tail.left_px, tail_px - tail.above_px)


def _centered(picture: Picture, middle_px: int) -> _Centered:
    width_px, height_px = picture.size_px
    return _Centered(picture, middle_px - width_px // 2, height_px // 2)
