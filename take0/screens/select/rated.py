"""The exact difficulty of the chosen chart at a rate. It needs the chart's notes, so a thread reads them."""

from cachetools import LRUCache

from take0.analysis.difficulty import difficulty_of
from take0.chart import load
from take0.chart.entries import ChartEntry
from take0.files.errors import Take0Error
from take0.screens.select.figures import difficulty_at
from take0.ui.widgets.jobs import Job

_KEPT = 1024
_Key = tuple[str, float]  # a chart's hash, and a rate


class RatedCharts:
    def __init__(self) -> None:
        self._exact = LRUCache[_Key, float | None](_KEPT)  # None if the file can't be read
        self._reading: tuple[_Key, Job[float | None]] | None = None

    def shown(self, chart: ChartEntry, rate: float) -> tuple[float, str]:
        """The difficulty and its text, in which "~" marks an estimate."""
        exact = chart.difficulty if rate == 1 else self._exact.get((chart.note_hash, rate))
        value = difficulty_at(chart.difficulty, rate) if exact is None else difficulty_at(exact, 1)
        return value, f"~{value:.1f}" if exact is None else f"{value:.1f}"

    def follow(self, chart: ChartEntry | None, rate: float) -> bool:
        """Work on the chosen chart, one at a time. Returns whether a new value is there."""
        if self._reading:
            key, job = self._reading
            if done := job.done:
                self._exact[key], self._reading = job.result(), None
            return done
        if chart and chart.keys and rate != 1 and (chart.note_hash, rate) not in self._exact:
            self._reading = (chart.note_hash, rate), Job(lambda _: _measured(chart, rate))
        return False


def _measured(chart: ChartEntry, rate: float) -> float | None:
    try:
        return difficulty_of(load(chart.path), rate)
    except Take0Error:  # playing it will say why
        return None
