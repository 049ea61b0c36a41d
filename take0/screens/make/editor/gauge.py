"""How hard and how dense the chart is, kept up to date while it is edited."""

from take0.analysis.difficulty import difficulty_of
from take0.chart import Chart
from take0.charting.work import Work
from take0.editing.edits import starting
from take0.ui.widgets.jobs import Job

_REST_S = 0.2
_NEARBY_MS = 2000  # either way


class Gauge:
    """Rating reads every note, so it waits for a rest in the editing, and then runs on a thread."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.difficulty: float | None = None
        self._seen: Chart | None = None
        self._due_s: float | None = None
        self._job: Job[float] | None = None

    @property
    def notes_per_s(self) -> float:
        chart = self.work.chart
        return len(chart.notes) * 1000 / max(1000, chart.end_ms - chart.start_ms)

    def notes_per_s_at(self, time_ms: float) -> float:
        return (
            len(starting(self.work.chart, time_ms - _NEARBY_MS, time_ms + _NEARBY_MS - 1)) * 500 / _NEARBY_MS
        )

    def update(self, wall_s: float) -> None:
        chart = self.work.chart
        if chart is not self._seen:
            self._due_s = wall_s + _REST_S if self._seen else wall_s
            self._seen = chart
        if self._job and self._job.done:
            self.difficulty, self._job = self._job.result(), None
        if self._job is None and self._due_s is not None and wall_s >= self._due_s:
            self._due_s, self._job = None, Job(lambda _: difficulty_of(chart))
