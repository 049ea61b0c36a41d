"""A run as the player sees it. Drawing reads the judge and changes nothing in it."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import product

from take0.formats.skin import Art
from take0.playfield.field import BURST_MS, LaneNotes, Playfield
from take0.playfield.picture_skin import judgment_picture
from take0.playfield.scenery import RIGHT_SIDE, SIDE_WIDTH, Scenery
from take0.playfield.view import RAIL_WIDTH
from take0.rules.judge import Judge, Verdict
from take0.rules.ruleset import FEVER_MS, FULL_GAUGE, MAX_HP, MAX_TIER, Judgment
from take0.ui import theme, widgets
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color

JUDGMENT_COLORS = dict(
    zip(Judgment, (theme.GOLD, theme.CYAN, theme.GREEN, theme.VIOLET, theme.RED, theme.ORANGE), strict=True)
)
TIER_COLORS = {1: theme.PINK, 2: theme.CYAN, 3: theme.GREEN, 4: theme.ORANGE, 5: theme.GOLD}
EARLY, LATE = theme.BLUE, theme.ORANGE

_JUDGMENT_MS = 600
_WORD_ALPHA, _COMBO_ALPHA, _TIER_ALPHA = 0.92, 0.62, 0.55
_FRAME_MS = 50  # of a skin's judgment
_POP_MS = 100
_POP_SIZES = (46, 43, 40, 38)
_SCORE_SIZE, _ACCURACY_SIZE, _COUNT_SIZE = 54, 26, 19
_TICK_MS = 2500
_TIMELY_MS = 20  # nearer than this is neither early nor late
_CHORD_MS = 30
_RECENT = 24  # how many of the latest verdicts are shown
_OUT_OF_SIGHT = (-1e4, -1e4, 1, 1)
_SILVER: Color = (150, 165, 225)
_LOW_HP = 60
_HP_COLORS, _LOW_HP_COLORS = (theme.GREEN, theme.CYAN, theme.BLUE), (theme.ORANGE, theme.RED)
_CHARGING_COLORS: tuple[Color, Color] = ((70, 60, 190), (190, 50, 140))
_RAIL_TOP, _RAIL_HEIGHT = 236, 330
_SCORE_RIGHT = RIGHT_SIDE + SIDE_WIDTH
_COUNT_BOXES = [(_SCORE_RIGHT - 170, 498 + 29 * row, 178, 28) for row in range(len(Judgment))]


class Hud:
    def __init__(self, scenery: Scenery, lane_labels: Sequence[str], fever_label: str) -> None:
        self.scenery = scenery
        self.playfield: Playfield = scenery.playfield
        self.lane_labels = lane_labels
        self.fever_label = fever_label
        self._prepared: Canvas | None = None

    def draw_field(
        self, canvas: Canvas, judge: Judge, time_ms: float, view_ms: float, down: Sequence[bool]
    ) -> None:
        """Draw all that moves in the lanes. Effects follow the judge's `time_ms`; notes follow `view_ms`."""
        playfield, grid = self.playfield, judge.chart.grid
        recent = judge.verdicts[-_RECENT:]
        playfield.draw_bars(canvas, grid, view_ms)
        playfield.draw_beams(canvas, down, time_ms)
        playfield.draw_keys(canvas, self.lane_labels, down)
        canvas.between_passes()
        self._draw_feedback(canvas, judge, time_ms, recent)
        playfield.draw_line(canvas, grid, view_ms, TIER_COLORS[judge.tier])
        canvas.between_passes()
        self._draw_bursts(canvas, judge, time_ms, recent)
        canvas.between_passes()
        is_live = time_ms >= judge.time_ms  # in the run-in after a pause nothing is held
        lanes = [
            LaneNotes(number, lane.notes, lane.index, lane.holding and is_live)
            for number, lane in enumerate(judge.lanes)
        ]
        playfield.draw_lanes(canvas, lanes, view_ms, grid)
        if playfield.view.lane_cover:
            playfield.draw_cover(canvas)
            with canvas.clip(playfield.cover(canvas)):  # feedback lies under the notes, but over the cover
                self._draw_feedback(canvas, judge, time_ms, recent)
        canvas.between_passes()
        self._draw_rails(canvas, judge)
        self._draw_fever_gauge(canvas, judge, view_ms)

    def show_score(self, canvas: Canvas, judge: Judge, counts_breaks: bool) -> None:
        if not self.scenery.is_new("score", (judge, judge.score, len(judge.verdicts), counts_breaks)):
            return
        scenery, right, accuracy = self.scenery, _SCORE_RIGHT, judge.accuracy(counts_breaks)
        with_breaks = judge.accuracy(with_breaks=True)
        scenery.show(canvas, (RIGHT_SIDE, 30, SIDE_WIDTH, 28), "SCORE", partial(_draw_score_caption, canvas))
        scenery.show(
            canvas, (right - 216, 58, 228, 58), judge.score, partial(_draw_score, canvas, judge.score)
        )
        scenery.show(canvas, (right - 150, 116, 162, 34), accuracy, partial(_draw_accuracy, canvas, accuracy))
        other = None if with_breaks == accuracy else with_breaks
        scenery.show(canvas, (right - 242, 116, 90, 34), other, partial(_draw_with_breaks, canvas, other))
        for box, (judgment, count) in zip(_COUNT_BOXES, judge.counts.items(), strict=True):
            scenery.show(canvas, box, count, partial(_draw_count, canvas, box, judgment, count))

    def show_gap(self, canvas: Canvas, gap: int) -> None:
        right, color = _SCORE_RIGHT, theme.GREEN if gap >= 0 else theme.RED

        def draw() -> None:
            canvas.text("VS BEST", right, 168, 12, theme.MUTED, "Bold", "right")
            canvas.text(f"{gap:+,}", right - 58, 167, 20, color, "BoldItalic", "right")

        self.scenery.show(canvas, (right - 190, 152, 202, 30), gap, draw)

    def prepare(self, canvas: Canvas) -> None:
        """Render what a run will need, by drawing it where nothing shows."""
        if self._prepared is canvas:
            return
        self._prepared = canvas
        with canvas.clip(_OUT_OF_SIGHT):
            self.playfield.prepare(canvas, [theme.GOLD, theme.CYAN], list(TIER_COLORS.values()))
            for judgment in Judgment:
                for frame in self._judgment_frames(judgment):
                    self._draw_judgment_frame(canvas, frame, 0, 1)
                for size in _POP_SIZES:
                    self._draw_judgment_word(canvas, judgment, 0, size, _WORD_ALPHA)
            for tier in range(1, MAX_TIER + 1):
                canvas.digits("0123456789", 0, 0, 72, self._combo_color(tier), alpha=_COMBO_ALPHA)
                self._draw_tier(canvas, tier, 0, _TIER_ALPHA)
            for tier, left_ms in product(range(2, MAX_TIER + 1), range(FEVER_MS, 0, -1000)):
                _draw_gauge_label(canvas, self._gauge_box(), _fever_label(tier, left_ms), theme.WHITE)
            for size, color in (
                (_SCORE_SIZE, theme.WHITE),
                (_ACCURACY_SIZE, theme.CYAN),
                (_COUNT_SIZE, theme.WHITE),
            ):
                canvas.digits("0123456789", 0, 0, size, color)

    def _draw_feedback(self, canvas: Canvas, judge: Judge, time_ms: float, recent: list[Verdict]) -> None:
        view = self.playfield.view
        if view.combo_y is not None:
            self._draw_combo(canvas, judge, time_ms, recent, view.y(view.combo_y))
        if view.judgment_y is not None:
            self._draw_judgment(canvas, time_ms, recent, view.y(view.judgment_y))
        if view.error_bar_y is not None:
            self._draw_error_meter(canvas, judge, time_ms, recent, view.y(view.error_bar_y))

    def _apart(self, color: Color) -> Color:
        """`color`, or silver if words in it would hide the gold notes of a middle lane."""
        lanes = self.playfield.lanes
        has_middle_lane = (lanes.keys - lanes.has_scratch) % 2 == 1
        return _SILVER if has_middle_lane and color in (theme.GOLD, theme.ORANGE) else color

    def _combo_color(self, tier: int) -> Color:
        return theme.WHITE if tier == 1 else theme.mixed(self._apart(TIER_COLORS[tier]), theme.WHITE, 0.3)

    def _draw_combo(
        self, canvas: Canvas, judge: Judge, time_ms: float, recent: list[Verdict], y: float
    ) -> None:
        view, x = self.playfield.view, self.playfield.lanes.center
        if judge.combo > 1:
            age_ms = _POP_MS if view.reduced_motion else time_ms - recent[-1].time_ms
            hop = 10 * (1 - theme.ease_out(age_ms / _POP_MS)) if age_ms >= 0 else 0
            canvas.repeat(_draw_combo_caption, x, y - 48)
            canvas.digits(
                str(judge.combo), x, y + hop, 72, self._combo_color(judge.tier), "center", _COMBO_ALPHA
            )
        if judge.tier > 1:
            age_ms = time_ms - judge.tier_changes[-1].time_ms
            if (alpha := 1 - age_ms / 2000) > _TIER_ALPHA:
                self._draw_tier(canvas, judge.tier, y + 62, alpha)
            else:
                canvas.repeat(self._draw_tier, judge.tier, y + 62, _TIER_ALPHA)

    def _draw_tier(self, canvas: Canvas, tier: int, y: float, alpha: float) -> None:
        x, color = self.playfield.lanes.center, self._apart(TIER_COLORS[tier])
        text, steady = f"FEVER ×{tier}", alpha == _TIER_ALPHA
        canvas.text(text, x, y, 26, color, "BoldItalic", "center", glow=color, alpha=alpha, steady=steady)

    def _draw_judgment(self, canvas: Canvas, time_ms: float, recent: list[Verdict], y: float) -> None:
        if not recent or not 0 <= (age_ms := time_ms - recent[-1].time_ms) < _JUDGMENT_MS:
            return
        # A chord shows its worst judgment. A miss has no error, and is worse than any hit.
        chord = [verdict for verdict in recent if recent[-1].time_ms - verdict.time_ms < _CHORD_MS]
        verdict = max(chord, key=lambda verdict: 1e9 if verdict.error_ms is None else abs(verdict.error_ms))
        view = self.playfield.view
        step = -1 if view.reduced_motion or age_ms >= _POP_MS else int(age_ms / _POP_MS * len(_POP_SIZES))
        alpha = min(_WORD_ALPHA, (_JUDGMENT_MS - age_ms) / 200)
        word_top = y - 34
        if frames := self._judgment_frames(verdict.judgment):
            frame = frames[0 if view.reduced_flashing else min(len(frames) - 1, int(age_ms / _FRAME_MS))]
            word_top = min(word_top, y - self._draw_judgment_frame(canvas, frame, y, alpha) / 2 - 8)
        elif alpha == _WORD_ALPHA:
            canvas.repeat(self._draw_judgment_word, verdict.judgment, y, _POP_SIZES[step], alpha)
        else:
            self._draw_judgment_word(canvas, verdict.judgment, y, _POP_SIZES[step], alpha)
        if verdict.error_ms is not None and abs(verdict.error_ms) >= _TIMELY_MS:
            word, color = ("EARLY", EARLY) if verdict.error_ms < 0 else ("LATE", LATE)
            canvas.text(word, self.playfield.lanes.center, word_top, 17, color, "Bold", "center", alpha=alpha)

    def _judgment_frames(self, judgment: Judgment) -> tuple[Art, ...]:
        pictures = self.playfield.view.pictures
        return pictures.judgments.get(judgment.value, ()) if pictures else ()

    def _draw_judgment_frame(self, canvas: Canvas, frame: Art, y: float, alpha: float) -> float:
        """Returns its height. It is solid until it fades, which is quicker to draw."""
        lanes = self.playfield.lanes
        picture = judgment_picture(canvas, frame, lanes.width)
        width_px, height_px = picture.size_px
        left_px, top_px = canvas.x(lanes.center) - width_px // 2, canvas.y(y) - height_px // 2
        canvas.paste(picture, left_px, top_px, alpha / _WORD_ALPHA)
        return height_px / canvas.scale

    def _draw_judgment_word(
        self, canvas: Canvas, judgment: Judgment, y: float, size: int, alpha: float
    ) -> None:
        x, color = self.playfield.lanes.center, JUDGMENT_COLORS[judgment]
        if judgment is Judgment.AWESOME:
            color = self._apart(color)
        ink = theme.mixed(color, theme.WHITE, 0.35)
        word, steady = judgment.value.upper(), alpha == _WORD_ALPHA
        canvas.text(word, x, y, size, ink, "BoldItalic", "center", glow=color, alpha=alpha, steady=steady)

    def _draw_error_meter(
        self, canvas: Canvas, judge: Judge, time_ms: float, recent: list[Verdict], y: float
    ) -> None:
        x, window_ms = self.playfield.lanes.center, judge.ruleset.windows_ms[2]
        ticks = [
            (_tick_box(x, y, v.error_ms / window_ms), _tick_color(v.judgment, round(age_ms / _TICK_MS * 100)))
            for v in recent
            if v.error_ms is not None and 0 <= (age_ms := time_ms - v.time_ms) < _TICK_MS
        ]
        if ticks:
            canvas.fill_all(
                [((x - 80, y, 160, 2), (44, 49, 80)), *ticks, ((x - 0.5, y - 7, 1, 16), theme.WHITE)]
            )

    def _draw_bursts(self, canvas: Canvas, judge: Judge, time_ms: float, recent: list[Verdict]) -> None:
        latest = {verdict.lane: verdict for verdict in recent if verdict.error_ms is not None}
        for number, lane in enumerate(judge.lanes):
            if verdict := latest.get(number):
                age_ms = time_ms - verdict.time_ms
                if lane.holding and age_ms > 0 and not self.playfield.view.reduced_flashing:
                    age_ms %= BURST_MS * 0.6
                color = theme.GOLD if verdict.judgment is Judgment.AWESOME else theme.CYAN
                self.playfield.draw_burst(canvas, number, age_ms, color)

    def _draw_rails(self, canvas: Canvas, judge: Judge) -> None:
        """Draw the fever's time left on the left rail, and HP on the right one."""
        lanes, view, tier_color = self.playfield.lanes, self.playfield.view, TIER_COLORS[judge.tier]
        fever_box = view.box(lanes.left - RAIL_WIDTH + 6, _RAIL_TOP, 10, _RAIL_HEIGHT)
        fever_share = (judge.fever_end_ms - judge.time_ms) / FEVER_MS if judge.tier > 1 else 0
        canvas.repeat(_draw_rail_track, fever_box, f"×{judge.tier}")
        _draw_rail_level(canvas, fever_box, fever_share, (theme.WHITE, tier_color, tier_color))
        hp_box = view.box(lanes.right + 6, _RAIL_TOP, 10, _RAIL_HEIGHT)
        hp_colors = _LOW_HP_COLORS if judge.hp <= _LOW_HP else _HP_COLORS
        canvas.repeat(_draw_rail_track, hp_box, "HP")
        canvas.repeat(_draw_rail_level, hp_box, judge.hp / MAX_HP, hp_colors)

    def _gauge_box(self) -> Box:
        lanes = self.playfield.lanes
        return self.playfield.view.box(lanes.left + 78, 668, lanes.width - 84, 36)

    def _draw_fever_gauge(self, canvas: Canvas, judge: Judge, view_ms: float) -> None:
        view = self.playfield.view
        box = self._gauge_box()
        label, ink, stops = "FEVER", theme.WHITE, _CHARGING_COLORS
        if judge.gauge == FULL_GAUGE:
            flashes = not view.reduced_flashing and judge.chart.grid.beat_phase(view_ms) < 0.35
            label, ink = f"FEVER READY  ·  {self.fever_label.upper()}", theme.INK
            stops = (theme.WHITE if flashes else theme.GOLD, theme.ORANGE)
        elif judge.tier > 1:
            label = _fever_label(judge.tier, judge.fever_end_ms - judge.time_ms)
        canvas.repeat(_draw_gauge_bar, box, judge.gauge, stops)
        canvas.repeat(_draw_gauge_label, box, label, ink)


def draw_speed(canvas: Canvas, playfield: Playfield) -> None:
    view = playfield.view
    canvas.repeat(_draw_speed, f"{view.speed:.2f}".removesuffix("0"), playfield.lanes.left + 38, view.y(686))


def _draw_speed(canvas: Canvas, speed: str, x: float, y: float) -> None:
    canvas.text("SPEED", x, y - 13, 11, theme.MUTED, "Bold", "center")
    canvas.digits(speed, x, y + 7, 24, theme.CYAN, "center")


def _draw_combo_caption(canvas: Canvas, x: float, y: float) -> None:
    canvas.text("COMBO", x, y, 16, theme.MUTED, "Bold", "center", alpha=0.7, steady=True)


def _draw_score_caption(canvas: Canvas) -> None:
    canvas.text("SCORE", _SCORE_RIGHT, 46, 14, theme.MUTED, "Bold", "right")


def _draw_score(canvas: Canvas, score: int) -> None:
    canvas.digits(f"{score:06}", _SCORE_RIGHT, 86, _SCORE_SIZE, theme.WHITE, "right")


def _draw_accuracy(canvas: Canvas, accuracy: float) -> None:
    canvas.digits(f"{accuracy:.2f}%", _SCORE_RIGHT, 132, _ACCURACY_SIZE, theme.CYAN, "right")


def _draw_with_breaks(canvas: Canvas, accuracy: float | None) -> None:
    """Beside an accuracy that leaves some Breaks out, show the one that counts them."""
    if accuracy is not None:
        canvas.text("WITH BREAKS", _SCORE_RIGHT - 154, 123, 10, theme.MUTED, "Bold", "right")
        canvas.digits(f"{accuracy:.2f}%", _SCORE_RIGHT - 154, 138, 16, theme.WHITE, "right")


def _draw_count(canvas: Canvas, box: Box, judgment: Judgment, count: int) -> None:
    y = box[1] + box[3] / 2
    canvas.repeat(widgets.caption, judgment.value, _SCORE_RIGHT - 164, y, JUDGMENT_COLORS[judgment])
    canvas.digits(str(count), _SCORE_RIGHT, y, _COUNT_SIZE, theme.WHITE if count else theme.FAINT, "right")


def _draw_rail_track(canvas: Canvas, box: Box, label: str) -> None:
    x, top, _, height = box
    canvas.fill(box, theme.INK)
    canvas.text(label, x + 5, top + height + 14, 12, theme.MUTED, "Bold", "center")


def _draw_rail_level(canvas: Canvas, box: Box, share: float, colors: tuple[Color, ...]) -> None:
    x, top, width, height = box
    if share > 0:
        with canvas.clip((x, top + height * (1 - share), width, height * share)):
            canvas.gradient(box, colors)


def _fever_label(tier: int, left_ms: int) -> str:
    return f"FEVER ×{tier}  ·  {math.ceil(left_ms / 1000)} s"


def _draw_gauge_bar(canvas: Canvas, box: Box, gauge: int, stops: tuple[Color, ...]) -> None:
    left, top, width, height = box
    canvas.panel(box, (30, 34, 64), 8)
    if gauge:
        with canvas.clip((left, top, width * gauge / FULL_GAUGE, height)):
            canvas.gradient(box, stops, 8, horizontal=True)


def _draw_gauge_label(canvas: Canvas, box: Box, label: str, ink: Color) -> None:
    left, top, width, height = box
    canvas.text(label, left + width / 2, top + height / 2, 17, ink, "BoldItalic", "center", width=width - 12)


@lru_cache(maxsize=1024)
def _tick_box(x: float, y: float, error: float) -> Box:
    """An `error` of 1 is at the end of the bar."""
    return x + max(-1.0, min(1.0, error)) * 79 - 1, y - 4, 2, 10


@cache
def _tick_color(judgment: Judgment, faded_percent: int) -> Color:
    return theme.mixed(JUDGMENT_COLORS[judgment], theme.INK, faded_percent / 100)
