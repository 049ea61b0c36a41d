"""A range of bars played lap after lap. It can't be failed and stores no run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from take0.live.track import Track
from take0.modes.practice import Plan
from take0.playfield import guide
from take0.playfield.scenery import RIGHT_SIDE, SIDE_WIDTH
from take0.rules.conditions import MODS
from take0.screens.context import Context
from take0.screens.lanes import COUNT_MS, LiveScreen
from take0.screens.play.game import GameScreen
from take0.screens.play.practice.laps import draw_laps
from take0.ui import theme
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice

RUN_IN_MS = 2000  # real time, as is the next
_LINGER_MS = 400  # for the last judgment to be read
_LAPS_BOX = (RIGHT_SIDE, 190, SIDE_WIDTH + 16, 292)


class LoopScreen(GameScreen):
    """Each lap starts the transport afresh, so no error adds up. `change_range` and `close` must close it."""

    def __init__(
        self,
        context: Context,
        track: Track,
        plan: Plan,
        change_range: Callable[[], object],
        close: Callable[[], object],
    ) -> None:
        super().__init__(context, track, plan.new_run(), lambda _: self.start_lap(), self.start_lap)
        self.plan = plan
        self._change_range = change_range
        self._close = close
        self._lap_number = 0
        # The rate is no label here: a change of labels would draw the scenery again.
        self.scenery.labels = ["Practice", plan.bars_label, *(MODS[mod].label for mod in plan.mods)]
        self.start_lap()

    @property
    def countdown(self) -> int:
        """It clears one count before the range starts, so that the first notes can be read."""
        counts = math.ceil((self.plan.start_ms - self.time_ms) / (COUNT_MS * self.transport.rate))
        return super().countdown or max(0, min(3, counts - 1))

    def commands(self) -> list[Command]:
        kept = (
            command for command in super().commands() if command.action not in (InSong.RETRY, InSong.SKIP)
        )
        return [*kept, Command(InSong.RETRY, "Restart the lap", self.start_lap)]

    def pause_choices(self) -> Sequence[Choice]:
        return [
            Choice("Restart the lap", self.start_lap, InSong.RETRY),
            Choice("Change the range or rate", self._change_range, InSong.CHANGE_RANGE),
            Choice("Leave practice", self._close, InSong.LEAVE),
        ]

    def pause(self, reason: str = "") -> None:
        """Between laps too, where a run would go on to its results."""
        self.run.pause()
        LiveScreen.pause(self, reason)

    def resume(self) -> None:
        """Before the lap has begun, or after it, a new run-in serves as the countdown."""
        if self.run.judge.over or self.reached_ms < self.plan.start_ms:
            self.start_lap()
        else:
            super().resume()

    def leave(self) -> None:
        self._count_if_over()
        super().leave()

    def start_lap(self) -> None:
        plan = self.plan
        self._count_if_over()
        self.run, self._lap_number = plan.new_run(), plan.laps.count + 1
        self.transport.rate = plan.rate
        self.playfield.view = replace(self.playfield.view, rate=plan.rate)
        self.jump(plan.start_ms - RUN_IN_MS * plan.rate)

    def on_lane(self, lane: int, down: bool, time_ms: int) -> None:
        """Playing along to the run-in, whose notes aren't shown, is no Fault."""
        if time_ms >= min(self.plan.start_ms, self.run.chart.start_ms) - self.run.judge.ruleset.reach_ms:
            super().on_lane(lane, down, time_ms)

    def advance(self) -> None:
        judge = self.run.judge
        self.run.advance(math.floor(self.time_ms), self.lanes_down)
        self._count_if_over()
        if judge.over and self.time_ms >= max(
            self.plan.end_ms, judge.time_ms + _LINGER_MS * self.transport.rate
        ):
            self.start_lap()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        state = (self._lap_number, self.plan.laps.count, self.transport.rate)
        self.scenery.show(canvas, _LAPS_BOX, state, lambda: self._draw_laps(canvas))

    def _count_if_over(self) -> None:
        if self.run.judge.over and self.plan.laps.count < self._lap_number:
            self.plan.count_lap(self.run)

    def _draw_message(self, canvas: Canvas) -> None:
        if count := self.countdown:
            x, y = self.playfield.lanes.center, self.playfield.view.y(320) - 78
            text = f"LAP {self._lap_number}  ·  {self.transport.rate:g}×"
            canvas.text(text, x, y, 24, theme.CYAN, "BoldItalic", "center")
            guide.draw_countdown(canvas, self.playfield, count)

    def _draw_laps(self, canvas: Canvas) -> None:
        left, top, width, _ = _LAPS_BOX
        plan, right = self.plan, left + width - 16
        canvas.panel(_LAPS_BOX, theme.faded(theme.INK, 0.55), 14, theme.EDGE)
        canvas.text(f"Lap {self._lap_number}", left + 16, top + 28, 26, face="BoldItalic")
        canvas.text(f"{self.transport.rate:.2f}×", right, top + 28, 26, theme.CYAN, "BoldItalic", "right")
        canvas.text(f"{plan.laps.clean_count} clean", left + 16, top + 56, 14, theme.MUTED)
        if plan.steps_up and self.transport.rate < plan.top_rate:
            canvas.text(
                f"stepping up to {plan.top_rate:.2f}×", right, top + 56, 14, theme.MUTED, align="right"
            )
        draw_laps(canvas, plan.laps, left + 16, top + 78, width - 32)
