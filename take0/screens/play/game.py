"""The screen on which a chart is played."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from take0.live.track import Track
from take0.playfield import guide
from take0.playfield.field import Playfield
from take0.playfield.hud import Hud, draw_speed
from take0.playfield.scenery import Scenery
from take0.playfield.view import View
from take0.rules import Input
from take0.rules.judge import Judge, Verdict, gap_to
from take0.rules.run import Run
from take0.screens.context import Context
from take0.screens.lanes import LiveScreen
from take0.screens.settings.calibration.metronome import MAX_OFFSET_MS
from take0.ui import theme
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice

_NUDGE_MS = 5
_LEAD_IN_MS = 3000  # the least time before the first note
_GUIDE_CLEARS_MS = 900  # before the first note
_SKIPPABLE_MS = 2000  # a shorter skip isn't offered
_LINGER_MS = 1200  # after the last judgment


class GameScreen(LiveScreen):
    """`on_over` is called at the last judgment. `finish` and `retry` must replace this screen."""

    def __init__(
        self,
        context: Context,
        track: Track,
        run: Run,
        finish: Callable[[Run], object],
        retry: Callable[[], object],
        plays_outro: bool = True,
    ) -> None:
        chart = track.chart
        conditions = run.conditions
        fade = next((mod.removeprefix("fade-") for mod in conditions.mods if mod.startswith("fade-")), "")
        view = replace(context.view(), rate=conditions.rate, fade=fade)
        scenery = Scenery(Playfield(chart.keys, view), track.cover, track.title, track.artist)
        scenery.chips = [(f"{chart.keys}K", theme.CYAN)]
        if chart.info.difficulty_name:
            scenery.chips.append((chart.info.difficulty_name.upper(), theme.WHITE))
        scenery.labels = conditions.labels
        self._lead_in_ms = _LEAD_IN_MS * conditions.rate
        start_ms = min(-self._lead_in_ms / 3, chart.start_ms - self._lead_in_ms)
        super().__init__(context, context.transport(track.song), scenery, start_ms)
        self.transport.rate = conditions.rate
        self.transport.keeps_pitch = context.settings.keep_pitch
        self.track = track
        self.best: Sequence[Verdict] = ()  # of the run to beat
        self.run = run
        self.hud = Hud(scenery, context.lane_labels(chart.keys), context.fever_label(chart.keys))
        self._finish = finish
        self._retry = retry
        self._plays_outro = plays_outro
        self.on_over: Callable[[Run], object] = lambda run: None
        self.more_choices: Sequence[Choice] = ()  # for the pause menu
        self.restyle: Callable[[View, Judge], View] | None = (
            None  # the view of each frame, from the plain one
        )
        self.retries = True
        self._told_over = False
        self._audio_key = track.audio_key
        self._nudged = False
        self.song_offset_ms: int = context.scores.song_offsets.get(self._audio_key, 0)
        self.transport.offset_ms += self.song_offset_ms

    def commands(self) -> list[Command]:
        offset = f"Song offset {self.song_offset_ms:+} ms" if self.song_offset_ms else "Song offset"
        return [
            *super().commands(),
            Command(InSong.EARLIER, offset, partial(self._nudge, -_NUDGE_MS)),
            Command(InSong.LATER, offset, partial(self._nudge, _NUDGE_MS)),
            Command(InSong.SLIGHTLY_EARLIER, offset, partial(self._nudge, -1), hint=False),
            Command(InSong.SLIGHTLY_LATER, offset, partial(self._nudge, 1), hint=False),
            *[Command(InSong.RETRY, self._retry_label, self._retry)] * self.retries,
            Command(InSong.SKIP, "Skip", self._skip, hint=False),
        ]

    def leave(self) -> None:
        super().leave()
        self._tell_if_over()
        if self._nudged:
            self._nudged = False
            # Not in mid-song, because it waits for the disk.
            self.context.scores.song_offsets[self._audio_key] = self.song_offset_ms

    def pause_choices(self) -> Sequence[Choice]:
        again = (
            [Choice(self._retry_label, self._retry, InSong.RETRY), *self.more_choices] if self.retries else []
        )
        return [
            *again,
            Choice("Leave the song" if self.retries else "Give up the course", self.app.pop, InSong.LEAVE),
        ]

    def pause(self, reason: str = "") -> None:
        if self.run.judge.over:  # nothing is left to protect, and leaving would skip the results
            self._end()
        else:
            self.run.pause()
            super().pause(reason)

    def on_lane(self, lane: int, down: bool, time_ms: int) -> None:
        self.run.play(Input(time_ms, "down" if down else "up", lane))

    def on_fever(self, time_ms: int) -> None:
        self.run.play(Input(time_ms, "fever"))

    def advance(self) -> None:
        judge = self.run.judge
        self.run.advance(math.floor(self.time_ms), self.lanes_down)
        if judge.over:
            self._tell_if_over()
            end_ms = self.track.length_ms if self._plays_outro and not judge.failed else 0
            if self.time_ms >= max(end_ms, judge.time_ms + _LINGER_MS):
                self._end()

    def draw(self, canvas: Canvas) -> None:
        judge, scenery = self.run.judge, self.scenery
        plain = self.playfield.view
        self.playfield.view = self.restyle(plain, judge) if self.restyle else plain
        self.hud.prepare(canvas)
        self.begin_frame(canvas)
        down = [lane.down for lane in judge.lanes] if self.run.script else self.lanes_down
        with scenery.region(canvas, self.playfield.column(canvas)):
            view_ms = judge.time_ms if judge.failed else self.view_ms
            self.hud.draw_field(canvas, judge, self.time_ms, view_ms, down)
            draw_speed(canvas, self.playfield)
            self._draw_message(canvas)
            if judge.failed:
                self._draw_failure(canvas)
        self.hud.show_score(canvas, judge)
        if self.best:
            self.hud.show_gap(canvas, gap_to(self.best, judge))
        scenery.show_progress(canvas, self.time_ms, self.track.length_ms)
        self.playfield.view = plain

    @property
    def _retry_label(self) -> str:
        return "Retry" if self.run.script is None else "Watch again"

    def _tell_if_over(self) -> None:
        if self.run.judge.over and not self._told_over:
            self._told_over = True
            self.on_over(self.run)

    def _end(self) -> None:
        self._tell_if_over()
        self._finish(self.run)

    def _nudge(self, step_ms: int) -> None:
        offset_ms = max(-MAX_OFFSET_MS, min(MAX_OFFSET_MS, self.song_offset_ms + step_ms))
        self.transport.offset_ms += offset_ms - self.song_offset_ms
        self.song_offset_ms, self._nudged = offset_ms, True

    def _draw_message(self, canvas: Canvas) -> None:
        playfield, hud = self.playfield, self.hud
        if self.countdown:
            guide.draw_countdown(canvas, playfield, self.countdown)
        elif self.time_ms < self.track.chart.start_ms - _GUIDE_CLEARS_MS * self.run.conditions.rate:
            heading = "READY" if self.run.script is None else "WATCH"
            guide.draw_key_guide(canvas, playfield, heading, hud.lane_labels, hud.fever_label)
        if label := self._skip_label():
            guide.draw_prompt(canvas, playfield, "Enter", label, playfield.view.y(510))
        canvas.hotspot(playfield.view.box(playfield.lanes.left, 490, playfield.lanes.width, 40), self._skip)

    def _draw_failure(self, canvas: Canvas) -> None:
        progress = theme.ease_out((self.time_ms - self.run.judge.time_ms) / 500)
        canvas.fill(self.playfield.column(canvas), theme.faded((46, 4, 16), 0.85 * progress))
        x = self.playfield.lanes.center
        canvas.text("FAILED", x, 330, 68, theme.RED, "BoldItalic", "center", glow=theme.RED, alpha=progress)

    def _skip_label(self) -> str:
        if self.run.judge.over:
            long_outro = self.track.length_ms - self.time_ms > _SKIPPABLE_MS
            return "Results" if long_outro and not self.run.judge.failed else ""
        long_intro = self.track.chart.start_ms - self._lead_in_ms - self.reached_ms > _SKIPPABLE_MS
        return "Skip the intro" if long_intro else ""

    def _skip(self) -> None:
        if self.run.judge.over:
            self._end()
        elif self._skip_label():
            self.jump(self.track.chart.start_ms - self._lead_in_ms)
