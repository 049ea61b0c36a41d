"""The options before a take, and for quantizing one again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from take0.charting.work import Work
from take0.editing.take import Punch, Quantizing, Take, lateness_ms
from take0.screens.make.record.quantizing import quantizing_rows
from take0.ui import theme
from take0.ui.app import App
from take0.ui.widgets.dialog import Choice, FormDialog
from take0.ui.widgets.form import Row, Slider, Stepper, Toggle

_RANGE_HELP = "Select a range in the editor to punch in on just that."
_REPLACE_HELP = "Replacing clears the chosen lanes as far as the take gets. Undo brings them back."
_SPEED_HELP = "Slow a hard part down. The pitch stays."
_LANE_HELP = "A lane that is off keeps its notes and ignores its key."
_TAKE_HELP = "Its raw presses snap to the grid as it is now, so fix the BPM first if that was wrong."


def lateness_text(take: Take, work: Work) -> str:
    lateness = lateness_ms(take.presses, work.chart.grid, take.quantizing.notes_per_beat)
    if lateness is None:
        return "scattered between the grid's lines"
    if (late_ms := round(lateness)) == 0:
        return "on time on average"
    return f"{abs(late_ms)} ms {'late' if late_ms > 0 else 'early'} on average"


class PunchDialog(FormDialog):
    def __init__(
        self,
        app: App,
        work: Work,
        ranges: dict[str, tuple[int, int]],
        record: Callable[[Take, float], object],
    ) -> None:
        self.work = work
        self.ranges = ranges
        self.range = next(iter(ranges))
        self.lanes = set(range(work.chart.keys))
        self.replaces = True
        self.rate = 1.0
        self._record = record
        super().__init__(app, "Record a take", self._rows, Choice("Record", self._start))

    def _start(self) -> None:
        punch = Punch(tuple(sorted(self.lanes)), *self.ranges[self.range], self.replaces)
        self._record(Take((), punch, self.work.quantizing), self.rate)

    def status(self) -> str:
        start_ms, end_ms = self.ranges[self.range]
        span = f"{theme.clock_text(start_ms)} to {theme.clock_text(min(end_ms, self.work.length_ms))}"
        return f"{span}, at snap 1/{self.work.quantizing.notes_per_beat}"

    def _rows(self) -> list[Row]:
        set_replaces = partial(setattr, self, "replaces")
        set_rate = partial(setattr, self, "rate")
        rows: list[Row] = [
            Stepper("Range", _RANGE_HELP, self.range, partial(setattr, self, "range"), list(self.ranges)),
            Stepper("Notes already there", _REPLACE_HELP, self.replaces, set_replaces, (True, False), _verb),
            Slider("Song speed", _SPEED_HELP, self.rate, set_rate, 0.5, 1, 0.05, "{:.2f}×".format),
        ]
        for lane in range(self.work.chart.keys):
            rows.append(Toggle(f"Lane {lane + 1}", _LANE_HELP, lane in self.lanes, partial(self._use, lane)))
        return rows

    def _use(self, lane: int, on: bool) -> None:
        """Switch a lane on or off. The last one stays on."""
        if on:
            self.lanes.add(lane)
        elif len(self.lanes) > 1:
            self.lanes.remove(lane)


def _verb(replaces: bool) -> str:
    return "Replace them" if replaces else "Add to them"


class QuantizeDialog(FormDialog):
    def __init__(self, app: App, work: Work) -> None:
        self.work = work
        self._choose_take(len(work.document.takes) - 1)
        super().__init__(app, "Quantize a take again", self._rows, Choice("Apply", self._apply))

    def status(self) -> str:
        return self._summary

    def _choose_take(self, index: int) -> None:
        self.index = index
        self._change(self.work.document.takes[index].quantizing)

    def _change(self, quantizing: Quantizing) -> None:
        self.quantizing = quantizing
        document = self.work.document
        take = replace(document.takes[self.index], quantizing=self.quantizing)
        notes = document.requantized(self.index, self.quantizing).added
        holds = sum(note.is_hold for note in notes)
        self._summary = f"Presses {len(take.presses):,}  ·  Taps {len(notes) - holds:,}  ·  Holds {holds:,}"
        self._lateness = lateness_text(take, self.work)

    def _apply(self) -> None:
        self.work.document.requantize(self.index, self.quantizing)
        self.work.quantizing = self.quantizing

    def _rows(self) -> list[Row]:
        takes = self.work.document.takes

        def name(index: int) -> str:
            return f"{index + 1} of {len(takes)}, from {theme.clock_text(takes[index].punch.start_ms)}"

        return [
            Stepper("Take", _TAKE_HELP, self.index, self._choose_take, range(len(takes)), name),
            *quantizing_rows(self.quantizing, self._change, f"This take was {self._lateness}."),
        ]
