"""The fold from timed inputs to the state of a run."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from take0.chart.model import Chart, Note
from take0.rules import ruleset as figures
from take0.rules.result import Result, accuracy_of
from take0.rules.ruleset import Judgment, Ruleset

_NEVER_MS = 1 << 62


class Input(NamedTuple):
    """A key event in song time, offsets already applied. Fever has no lane."""

    time_ms: int
    action: Literal["down", "up", "fever"]
    lane: int = -1


class Verdict(NamedTuple):
    """One judgment, with the HP and score that it left. Only hits have an error, which is in real time."""

    time_ms: int
    judgment: Judgment
    lane: int
    error_ms: int | None
    hp: int
    score: int


class TierChange(NamedTuple):
    time_ms: int
    tier: int


def gap_to(best: Sequence[Verdict], judge: "Judge") -> int:
    """The lead in score over another run, as of a moment ago, when both have judged the same notes."""
    time_ms = (judge.time_ms - judge.ruleset.reach_ms) // 250 * 250

    def score_then(verdicts: Sequence[Verdict]) -> int:
        count = bisect_right(verdicts, time_ms, key=lambda verdict: verdict.time_ms)
        return verdicts[count - 1].score if count else 0

    return score_then(judge.verdicts) - score_then(best)


@dataclass(slots=True, eq=False)
class Lane:
    """One lane of a run. `notes[index]` is its earliest note that isn't wholly judged."""

    notes: tuple[Note, ...]
    index: int = 0
    down: bool = False
    holding: bool = False
    break_ms: int = _NEVER_MS
    tick_ms: int = _NEVER_MS

    @property
    def note(self) -> Note | None:
        return self.notes[self.index] if self.index < len(self.notes) else None


class Judge:
    """The state of a run, which inputs and time move forward.

    Breaks, hold ticks and fever expiry happen at their own times, however often `advance` is called.
    """

    def __init__(self, chart: Chart, ruleset: Ruleset | None = None, chart_hash: str = "") -> None:
        """Start a run. `chart_hash` is that of the chart before any mod changed it."""
        self.chart = chart
        self._chart_hash = chart_hash
        self.ruleset = ruleset or Ruleset()
        self.time_ms = -_NEVER_MS
        self.hp = self.ruleset.start_hp
        self.gauge = 0
        self.tier = 1
        self.fever_end_ms = _NEVER_MS
        self.combo = 0
        self.max_combo = 0
        self.counts = dict.fromkeys(Judgment, 0)
        self.verdicts: list[Verdict] = []
        self.tier_changes: list[TierChange] = []
        self.lanes = [Lane(notes) for notes in chart.lanes]
        self._drain_ms = chart.start_ms + self.ruleset.drain_ms if self.ruleset.drain_ms else _NEVER_MS
        self._notes_left = len(chart.notes)
        self._percent_points = 0  # Σ points × the multiplier in percent, which keeps the score exact
        self._perfect_percent_points = 500 * max(1, chart.judgment_count)
        self._credit = 0  # Σ what each judgment added to accuracy by the ruleset's curve
        self._credited = 0  # how many taps, heads and tails that is over
        for lane in self.lanes:
            self._await_note(lane)

    @property
    def failed(self) -> bool:
        return self.hp == 0

    @property
    def over(self) -> bool:
        """Whether the run has ended. After that, nothing changes its result."""
        return self.hp == 0 or self._notes_left == 0

    @property
    def score(self) -> int:
        return figures.BASE_SCORE * self._percent_points // self._perfect_percent_points

    def accuracy(self, with_breaks: bool = False) -> float:
        """The accuracy so far, in percent. One that follows a curve always counts Breaks."""
        if not self.ruleset.curve:
            return accuracy_of(self.counts, with_breaks)
        return (2 * max(0, self._credit) + self._credited) // max(1, 2 * self._credited) / 100

    def advance(self, time_ms: int) -> None:
        """Let all that is due up to and including `time_ms` happen. Time never goes back."""
        while self.time_ms < time_ms and not self.over:
            if self.gauge >= self.ruleset.auto_fever_gauge:  # last in the millisecond that is ending
                self._start_fever()
            lanes_due_ms = min(min(lane.break_ms, lane.tick_ms) for lane in self.lanes)
            due_ms = min(self.fever_end_ms, self._drain_ms, lanes_due_ms)
            self.time_ms = min(due_ms, time_ms)
            if due_ms <= time_ms:
                self._run_timers()

    def apply(self, event: Input) -> None:
        """Judge an input. One dated before the judge's time counts as happening now."""
        self.advance(event.time_ms)
        if self.over:
            return
        if event.action == "fever":
            self._start_fever()
            return
        lane = self.lanes[event.lane]
        was_down, lane.down = lane.down, event.action == "down"
        if (note := lane.note) is None or was_down == lane.down:
            return
        if lane.down:
            self._press(lane)
        elif lane.holding:
            self._release(lane, note)

    def finish(self) -> None:
        """Run to the end with no more input."""
        self.advance(_NEVER_MS - 1)

    def result(self) -> Result:
        return Result(
            chart_hash=self._chart_hash or self.chart.note_hash,
            score=self.score,
            max_combo=self.max_combo,
            hp=self.hp,
            counts=self.counts.copy(),
            errors_ms=tuple(verdict.error_ms for verdict in self.verdicts if verdict.error_ms is not None),
            timed_accuracy=self.accuracy() if self.ruleset.curve else None,
        )

    def _run_timers(self) -> None:
        if self.fever_end_ms == self.time_ms:
            self._end_fever()
        if self._drain_ms == self.time_ms:
            self.hp = max(1, self.hp - 1)
            self._drain_ms = self.time_ms + self.ruleset.drain_ms
        for lane in self.lanes:
            if lane.break_ms == self.time_ms and not self.failed:
                self._break(lane)
        for lane in self.lanes:
            if lane.tick_ms == self.time_ms and not self.failed:
                self._reward(figures.HOLD_TICK_HP, figures.HOLD_TICK_GAUGE)
                self._await_tick(lane)

    def _press(self, lane: Lane) -> None:
        index = self._best_fit(lane) if self.ruleset.best_fit else lane.index
        while lane.index < index:
            self._break(lane)
            if self.failed:
                return
        note = lane.notes[lane.index]
        error_ms = self.time_ms - note.time_ms
        judgment = self.ruleset.judgment_for(error_ms)
        if judgment is None or index < lane.index:
            if self.time_ms >= figures.FIRST_FAULT_MS:
                self._change_hp(self.ruleset.hp_change[Judgment.FAULT])
                self._record(Judgment.FAULT, note.lane)
            return
        self._hit(judgment, note.lane, error_ms)
        if note.is_hold:
            lane.holding = True
            lane.break_ms = note.end_ms + self.ruleset.release_reach_ms + 1
            self._await_tick(lane)
        else:
            self._next_note(lane)

    def _best_fit(self, lane: Lane) -> int:
        """The index of the note on which a press now would earn the best judgment.

        Of equals the earliest waiting note wins. The note before it competes too, so that one press too many
        doesn't take the next note, and each later press the note after its own.
        """
        end = bisect_right(lane.notes, self.time_ms, lane.index, key=lambda note: note.time_ms)
        indexes = [*range(lane.index, min(end + 1, len(lane.notes))), max(0, lane.index - 1)]
        return min(indexes, key=lambda index: self.ruleset.fit(self.time_ms - lane.notes[index].time_ms))

    def _release(self, lane: Lane, note: Note) -> None:
        error_ms = self.time_ms - note.end_ms
        if judgment := self.ruleset.judgment_for(error_ms, release=True):
            self._hit(judgment, note.lane, error_ms, release=True)
            self._next_note(lane)
        else:
            self._break(lane)

    def _hit(self, judgment: Judgment, lane_number: int, error_ms: int, release: bool = False) -> None:
        real_error_ms = round(error_ms / self.ruleset.rate)
        self._credit += self.ruleset.credit_for(real_error_ms, release)
        self._credited += 1
        self._percent_points += figures.POINTS[judgment] * figures.TIER_PERCENT[self.tier]
        self._reward(self.ruleset.hp_change[judgment], figures.GAUGE_GAIN[judgment])
        self._record(judgment, lane_number, real_error_ms)

    def _break(self, lane: Lane) -> None:
        self._credit += figures.BREAK_CREDIT
        self._credited += (
            2 if lane.notes[lane.index].is_hold and not lane.holding else 1
        )  # the tail is lost too
        self.combo = 0
        self._end_fever()
        self._change_hp(self.ruleset.hp_change[Judgment.BREAK])
        self._record(Judgment.BREAK, lane.notes[lane.index].lane)
        self._next_note(lane)

    def _reward(self, hp: int, gauge: int) -> None:
        self._change_hp(hp if self.tier >= self.ruleset.healing_tier else min(0, hp))
        self.gauge = min(figures.FULL_GAUGE, self.gauge + gauge)
        self.combo += self.tier
        self.max_combo = max(self.max_combo, self.combo)

    def _change_hp(self, change: int) -> None:
        self.hp = max(self.ruleset.min_hp, min(figures.MAX_HP, self.hp + change))

    def _record(self, judgment: Judgment, lane_number: int, error_ms: int | None = None) -> None:
        self.counts[judgment] += 1
        self.verdicts.append(Verdict(self.time_ms, judgment, lane_number, error_ms, self.hp, self.score))

    def _next_note(self, lane: Lane) -> None:
        lane.index += 1
        self._notes_left -= 1
        self._await_note(lane)

    def _await_note(self, lane: Lane) -> None:
        note = lane.note
        lane.holding = False
        lane.tick_ms = _NEVER_MS
        lane.break_ms = note.time_ms + self.ruleset.reach_ms + 1 if note else _NEVER_MS

    def _await_tick(self, lane: Lane) -> None:
        tick_ms = self.time_ms + figures.HOLD_TICK_MS
        lane.tick_ms = tick_ms if tick_ms < lane.notes[lane.index].end_ms else _NEVER_MS

    def _start_fever(self) -> None:
        if self.gauge == figures.FULL_GAUGE:
            self.gauge = 0
            self.tier = min(figures.MAX_TIER, self.tier + 1)
            self.fever_end_ms = self.time_ms + figures.FEVER_MS
            self.tier_changes.append(TierChange(self.time_ms, self.tier))

    def _end_fever(self) -> None:
        if self.tier > 1:
            self.tier = 1
            self.fever_end_ms = _NEVER_MS
            self.tier_changes.append(TierChange(self.time_ms, 1))
