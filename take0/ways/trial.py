"""Test play from the editor's cursor. It can't be failed and stores no run."""

from dataclasses import dataclass

from take0.chart import Chart
from take0.rules import Conditions
from take0.rules.run import Run
from take0.ways.way import Way


@dataclass(frozen=True, kw_only=True)
class Trial(Way):
    from_ms: float

    shows_results = False

    def new_run(self, chart: Chart) -> Run:
        return Run(chart, conditions=Conditions(("no-fail",)))
