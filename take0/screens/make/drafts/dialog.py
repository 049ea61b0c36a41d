"""The editor's draft dialog."""

from dataclasses import replace
from functools import partial

from take0.analysis.draft.notes import Hearing, draft_notes, suggested_notes_per_beat
from take0.chart import Chart
from take0.charting.drafting import WHOLE_SONG, Drafter, Span, bar_spans, draft_name, new_lanes, whole_set
from take0.charting.sets.model import ChartSet
from take0.charting.setup import Setup
from take0.charting.work import Recording
from take0.editing import edits
from take0.screens.make.drafts.options import DraftForm
from take0.screens.make.editor.cursor import Cursor
from take0.store.profile import Profile
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Charts, Menu
from take0.ui.widgets.dialog import Choice, FormDialog
from take0.ui.widgets.form import Row, Slider, Stepper
from take0.ui.widgets.jobs import Progress, run_job

_TASKS = {"notes": "New notes", "lanes": "Keep my rhythm, choose lanes", "set": "A whole set"}
_STATUSES = {
    "notes": "It replaces the notes in its range. Undo brings them back.",
    "lanes": "Notes keep their times. Undo brings their lanes back.",
    "set": "Four levels are added to the song. This chart stays as it is.",
}
_TASK_HELP = "Draft new notes, give your own notes new lanes, or add Easy, Normal, Hard and Expert at once."
_RANGE_HELP = "The whole song, some bars, or what is selected in the editor."
_BAR_HELP = "Shift moves ten bars at a time."
_SELECTION, _SONG, _BARS = "The selection", "The whole song", "Some bars"
_BARS_AT_FIRST = 8


class DraftDialog(FormDialog):
    """Drafts into the open chart, or adds a whole set to its song."""

    def __init__(
        self,
        app: App,
        profile: Profile,
        charts: ChartSet,
        cursor: Cursor,
        recording: Recording,
        hearing: Hearing,
    ) -> None:
        self.charts = charts
        self.work = work = charts.current
        self.cursor = cursor
        self.recording = recording
        self.hearing = hearing
        self.options = DraftForm(profile, "editor")
        self.tasks = [task for task in _TASKS if work.chart.notes or task != "lanes"]
        if self.options.choices.task not in self.tasks:
            self.options.set("task", "notes")
        self.ranges = {_SONG: WHOLE_SONG}
        if (span := cursor.span_ms) and span[0] < span[1]:
            self.ranges = {_SELECTION: span} | self.ranges
        self.range = next(iter(self.ranges))
        self.bars = bar_spans(work.chart.grid, work.length_ms)
        self.first_bar = max(1, sum(start_ms <= cursor.time_ms + 1 for start_ms, _ in self.bars))
        self.last_bar = min(len(self.bars), self.first_bar + _BARS_AT_FIRST - 1)
        super().__init__(app, "Draft", self._rows, Choice("Draft", self._draft))

    def status(self) -> str:
        return _STATUSES[self.options.choices.task]

    @property
    def _span(self) -> Span:
        return self.ranges.get(self.range) or (
            self.bars[self.first_bar - 1][0],
            self.bars[self.last_bar - 1][1],
        )

    def _rows(self) -> list[Row]:
        form, task = self.options, self.options.choices.task
        rows = {
            "notes": [form.level(), form.difficulty(), form.style(), form.holds(), *self._range_rows()],
            "lanes": [form.style(), *self._range_rows()],
            "set": [form.style(), form.holds()],
        }
        make = Stepper("Make", _TASK_HELP, task, partial(form.set, "task"), self.tasks, _TASKS.__getitem__)
        return [make, *rows[task], form.seed()]

    def _range_rows(self) -> list[Row]:
        def set_first(bar: float) -> None:
            self.first_bar, self.last_bar = round(bar), max(self.last_bar, round(bar))

        def set_last(bar: float) -> None:
            self.first_bar, self.last_bar = min(self.first_bar, round(bar)), round(bar)

        count = len(self.bars)
        names = [*self.ranges, _BARS] if count > 1 else list(self.ranges)
        rows: list[Row] = [Stepper("Range", _RANGE_HELP, self.range, partial(setattr, self, "range"), names)]
        if self.range == _BARS:
            start, end = (theme.clock_text(min(time_ms, self.work.length_ms)) for time_ms in self._span)
            rows.append(Slider(f"First bar, from {start}", _BAR_HELP, self.first_bar, set_first, 1, count))
            rows.append(Slider(f"Last bar, to {end}", _BAR_HELP, self.last_bar, set_last, 1, count))
        return rows

    def _draft(self) -> None:
        self.options.remember()
        run = {"notes": self._draft_notes, "lanes": self._choose_lanes, "set": self._draft_set}
        run[self.options.choices.task]()

    def _draft_notes(self) -> None:
        chart, span = self.work.chart, self._span
        options = self.options.choices.options(chart.keys)

        def draft(_: object) -> edits.Edit:
            notes = draft_notes(self.hearing, chart.grid, options, *span)
            return edits.place_in_gaps(chart, notes, edits.starting(chart, *span))

        def put_in(edit: edits.Edit) -> None:
            if not edit.added:
                self.app.toasts.show("Nothing was heard there to put notes on.")
                return
            info = chart.info
            if span == WHOLE_SONG:  # a few drafted bars say nothing of the chart's level
                info = replace(info, difficulty_name=info.difficulty_name or draft_name(options))
            self.work.document.apply("Draft", edit, info=info)
            if not self.cursor.range:
                self.cursor.deselect()
                self.cursor.per_beat = suggested_notes_per_beat(self.hearing, chart.grid)
            self.cursor.go_to(min(edit.added).time_ms)

        run_job(self.app, "Drafting", draft, put_in)

    def _choose_lanes(self) -> None:
        chart, span = self.work.chart, self._span
        options = replace(self.options.choices.options(chart.keys), difficulty=None, holds=True)

        def put_in(edit: edits.Edit) -> None:
            if not edit.removed:
                self.app.toasts.show("There are no notes there to choose lanes for.")
            elif not self.work.document.apply("Choose lanes", edit):
                self.app.toasts.show("The lanes came out the same. Another seed gives others.")
            elif not self.cursor.range:
                self.cursor.deselect()

        run_job(self.app, "Choosing lanes", lambda _: new_lanes(chart, options, span), put_in)

    def _draft_set(self) -> None:
        chart = self.work.chart
        setup = Setup(
            title=self.work.title, artist=chart.info.artist, author=chart.info.author, grid=chart.grid
        )
        drafter = Drafter(self.recording.song, self.recording.md5, setup, self.hearing)
        drafts = whole_set(self.options.choices.options(chart.keys))

        def draft(progress: Progress) -> list[Chart]:
            made = []
            for options in drafts:
                made.append(drafter.chart(options))
                progress(len(made) / len(drafts))
            return made

        def add(made: list[Chart]) -> None:
            for each in made:
                name = self.charts.free_name(each.keys, each.info.difficulty_name)
                info = replace(chart.info, difficulty_name=name, draft=True, unknown_keys={})
                self.charts.add_new(replace(chart, notes=each.notes, info=info))
            self.app.toasts.show(
                f"Added {len(made)} drafts. {Charts.NEXT} goes through them, and {Menu.SAVE} saves them."
            )

        run_job(self.app, "Drafting", draft, add)
