"""A run in progress: a replay that is still growing, or one that is being watched."""

from collections.abc import Sequence

from take0.chart import Chart
from take0.rules.conditions import Conditions
from take0.rules.judge import Input
from take0.rules.replay import Replay, judge_for


class Run:
    """A chart being played or watched. Judging `replay()` afresh always gives the judge's own result.

    `script` is the replay that is watched. It brings its own conditions.
    """

    def __init__(
        self, chart: Chart, script: Replay | None = None, conditions: Conditions | None = None
    ) -> None:
        self.chart = chart
        self.conditions = script.conditions if script else conditions or Conditions()
        self.judge = judge_for(chart, self.conditions)
        self.script = script
        self.inputs: list[Input] = []
        self.pauses = script.pauses if script else 0
        self._rejoining = False  # from a pause until the song is back where it stopped

    def advance(self, time_ms: int, lanes_down: Sequence[bool]) -> None:
        """Let the song reach `time_ms`. `lanes_down` says which of the player's keys are down now."""
        if self.script is not None:
            script = self.script.inputs
            while len(self.inputs) < len(script) and script[len(self.inputs)].time_ms <= time_ms:
                self._apply(script[len(self.inputs)])
        elif self._rejoining and time_ms >= self.judge.time_ms:
            self._rejoining = False
            for number, lane in enumerate(self.judge.lanes):
                if lane.down and not lanes_down[number]:
                    self._apply(Input(self.judge.time_ms, "up", number))
        self.judge.advance(time_ms)

    def play(self, event: Input) -> None:
        """Judge a key of the player's. In the run-in after a pause, only a press that reaches a waiting note counts."""
        if self.script is not None or self.judge.over:
            return
        if self._rejoining:
            if event.time_ms < self.judge.time_ms and not self._reaches_a_note(event):
                return
            if event.action == "down" and self.judge.lanes[event.lane].down:  # it came up in the pause
                self._apply(Input(self.judge.time_ms, "up", event.lane))
        self._apply(event._replace(time_ms=max(event.time_ms, self.judge.time_ms)))

    def pause(self) -> None:
        """Count a pause. Keys stay as they are until the song is back here; any that is then up is released."""
        if self.script is None:
            self.pauses += 1
        self._rejoining = True

    def replay(self) -> Replay:
        auto = self.script is not None and self.script.auto
        return Replay(tuple(self.inputs), self.chart.note_hash, self.conditions, self.pauses, auto)

    def seek(self, time_ms: int) -> None:
        """Move a watched replay to `time_ms`, judging again from the start if that is earlier."""
        if time_ms < self.judge.time_ms:
            self.judge, self.inputs = judge_for(self.chart, self.conditions), []
        self.advance(time_ms, ())

    def finish(self) -> None:
        """Judge all that is left of a watched replay at once."""
        for event in self.script.inputs[len(self.inputs) :] if self.script else ():
            self._apply(event)
        self.judge.finish()

    def _apply(self, event: Input) -> None:
        self.inputs.append(event)
        self.judge.apply(event)

    def _reaches_a_note(self, event: Input) -> bool:
        if event.action != "down":
            return False
        lane = self.judge.lanes[event.lane]
        good_ms = self.judge.ruleset.in_song_ms(self.judge.ruleset.windows_ms[2])
        return lane.note is not None and not lane.holding and lane.note.time_ms - event.time_ms <= good_ms
