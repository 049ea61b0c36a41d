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


def lateness_text(take: Take, work: Work) -> str:
    late_ms = round(lateness_ms(take.presses, work.chart.grid, take.quantizing.notes_per_beat))
    return (
        f"{abs(late_ms)} ms {'late' if late_ms > 0 else 'early'} on average"
        if late_ms
        else "on time on average"
    )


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
        super().__init__(
            app, "Record a take", self._rows, Choice("Record", lambda: record(self._take(), self.rate))
        )

    def _take(self) -> Take:
        return Take(
            (),
            Punch(tuple(sorted(self.lanes)), *self.ranges[self.range], self.replaces),
            self.work.quantizing,
        )

    def status(self) -> str:
        start_ms, end_ms = self.ranges[self.range]
        span = f"{theme.clock_text(start_ms)} to {theme.clock_text(min(end_ms, self.work.length_ms))}"
        return f"{span}, at {self.work.quantizing.notes_per_beat} notes per beat"

    def _rows(self) -> list[Row]:
        def setter(name: str) -> Callable[[object], None]:
            return partial(setattr, self, name)

        def switch(lane: int, _: bool) -> None:
            self.lanes = self.lanes ^ {lane} or self.lanes

        return [
            Stepper(
                "Range",
                "Select a range in the editor to punch in on just that.",
                self.range,
                setter("range"),
                list(self.ranges),
            ),
            Stepper(
                "Notes already there",
                "Replacing clears the chosen lanes as far as the take gets. Undo brings them back.",
                self.replaces,
                setter("replaces"),
                (True, False),
                lambda replaces: "Replace them" if replaces else "Add to them",
            ),
            Slider(
                "Song speed",
                "Slow a hard part down. The pitch stays.",
                self.rate,
                setter("rate"),
                0.5,
                1,
                0.05,
                "{:.2f}×".format,
            ),
            *(
                Toggle(
                    f"Lane {lane + 1}",
                    "A lane that is off keeps its notes and ignores its key.",
                    lane in self.lanes,
                    partial(switch, lane),
                )
                for lane in range(self.work.chart.keys)
            ),
        ]


class QuantizeDialog(FormDialog):
    def __init__(self, app: App, work: Work) -> None:
        self.work = work
        self._choose_take(len(work.document.takes) - 1)
        super().__init__(app, "Quantize a take again", self._rows, Choice("Apply", self._apply))

    def status(self) -> str:
        return self._summary

    def _choose_take(self, index: int) -> None:
        self.index = index
        self.quantizing = self.work.document.takes[index].quantizing
        self._summarize()

    def _change(self, quantizing: Quantizing) -> None:
        self.quantizing = quantizing
        self._summarize()

    def _summarize(self) -> None:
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
        return [
            Stepper(
                "Take",
                "Its raw presses snap to the grid as it is now, so fix the BPM first if that was wrong.",
                self.index,
                self._choose_take,
                range(len(takes)),
                lambda index: (
                    f"{index + 1} of {len(takes)}, from {theme.clock_text(takes[index].punch.start_ms)}"
                ),
            ),
            *quantizing_rows(self.quantizing, self._change, f"This take was {self._lateness}."),
        ]
