"""Practice: a range of bars, lap after lap. It can't be failed and stores no run."""

from dataclasses import dataclass

from take0.chart import Chart
from take0.modes.practice import Plan
from take0.rules import Conditions
from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ways.way import Remark, Way


@dataclass(frozen=True, kw_only=True)
class Practice(Way):
    plan: Plan

    shows_results = False
    leave_label = "Leave practice"

    @property
    def labels(self) -> list[str]:
        # Without the rate: it changes between laps, and new labels would draw the scenery again.
        conditions = Conditions(self.plan.mods, ruleset_name=self.plan.ruleset)
        return ["Practice", self.plan.bars_label, *conditions.labels]

    def new_run(self, chart: Chart) -> Run:
        return self.plan.new_run()

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        self.plan.count_lap(run)
        return []
