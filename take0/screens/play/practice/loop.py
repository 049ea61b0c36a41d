"""A range of bars played lap after lap. It can't be failed and stores no run."""

import math
from collections.abc import Sequence
from dataclasses import replace

from take0.live.screen import COUNT_MS, SongScreen
from take0.playfield import guide
from take0.playfield.scenery import RIGHT_SIDE, SIDE_WIDTH
from take0.screens.play.game import GameScreen
from take0.screens.play.practice.laps import draw_laps
from take0.ui import theme
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice
from take0.ways.practice import Practice

RUN_IN_MS = 2000  # real time, as is the next
_LINGER_MS = 400  # for the last judgment to be read
_LAPS_BOX = (RIGHT_SIDE, 190, SIDE_WIDTH + 16, 292)


class LoopScreen(GameScreen[Practice]):
    """Plays the laps. Each starts the transport afresh, so no error adds up."""

    retry_label = "Restart the lap"

    def begin(self) -> None:
        self.plan = self.way.plan
        self.retry()

    @property
    def countdown(self) -> int:
        """The count before a lap. It clears one count before the range starts, so that the first notes can be read."""
        counts = math.ceil((self.plan.start_ms - self.time_ms) / (COUNT_MS * self.transport.rate))
        return super().countdown or max(0, min(3, counts - 1))

    def commands(self) -> list[Command]:
        return [command for command in super().commands() if command.action != InSong.SKIP]

    def pause_choices(self) -> Sequence[Choice]:
        restart, leave = super().pause_choices()
        return [restart, Choice("Change the range or rate", self._change_range, InSong.CHANGE_RANGE), leave]

    def pause(self, reason: str = "") -> None:
        """Pause, also between laps, where another run would end."""
        SongScreen.pause(self, reason)

    def resume(self) -> None:
        """Go on after a pause. Before the lap has begun, or after it, a new run-in serves as the countdown."""
        if self.run.judge.over or self.reached_ms < self.plan.start_ms:
            self.retry()
        else:
            super().resume()

    def retry(self) -> None:
        plan = self.plan
        self.conclude_if_over()
        self.run = plan.new_run()
        self.cue_keysounds()
        self._lap_number = plan.laps.count + 1
        self.concluded = False
        self.transport.rate = plan.rate
        self.playfield.view = replace(self.playfield.view, rate=plan.rate)
        self.jump(plan.start_ms - RUN_IN_MS * plan.rate)

    def on_lane(self, lane: int, down: bool, time_ms: int) -> None:
        """Judge a key, unless it is played along to the run-in, whose notes aren't shown."""
        if time_ms >= min(self.plan.start_ms, self.run.chart.start_ms) - self.run.judge.ruleset.reach_ms:
            super().on_lane(lane, down, time_ms)

    def advance(self) -> None:
        judge = self.run.judge
        self.run.advance(math.floor(self.time_ms), self.lanes.down(self.keys))
        self.conclude_if_over()
        lap_end_ms = max(self.plan.end_ms, judge.time_ms + _LINGER_MS * self.transport.rate)
        if judge.over and self.time_ms >= lap_end_ms:
            self.retry()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        state = (self._lap_number, self.plan.laps.count, self.transport.rate)
        self.scenery.show(canvas, _LAPS_BOX, state, lambda: self._draw_laps(canvas))

    def _change_range(self) -> None:
        self.app.replace(self.go.practice_screen(self.track, self.plan))

    def draw_message(self, canvas: Canvas) -> None:
        if count := self.countdown:
            x, y = self.playfield.lanes.center, self.playfield.view.y(320) - 78
            text = f"LAP {self._lap_number}  ·  {self.transport.rate:g}×"
            canvas.text(text, x, y, 24, theme.CYAN, "BoldItalic", "center")
            guide.draw_countdown(canvas, self.playfield, count)

    def _draw_laps(self, canvas: Canvas) -> None:
        left, top, width, _ = _LAPS_BOX
        plan = self.plan
        right = left + width - 16
        canvas.panel(_LAPS_BOX, theme.faded(theme.INK, 0.55), 14, theme.EDGE)
        canvas.text(f"Lap {self._lap_number}", left + 16, top + 28, 26, face="BoldItalic")
        canvas.text(f"{self.transport.rate:.2f}×", right, top + 28, 26, theme.CYAN, "BoldItalic", "right")
        canvas.text(f"{plan.laps.clean_count} clean", left + 16, top + 56, 14, theme.MUTED)
        if plan.steps_up and self.transport.rate < plan.top_rate:
            goal = f"stepping up to {plan.top_rate:.2f}×"
            canvas.text(goal, right, top + 56, 14, theme.MUTED, align="right")
        draw_laps(canvas, plan.laps, left + 16, top + 78, width - 32)
