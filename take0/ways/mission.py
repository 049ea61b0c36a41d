"""A chapter's mission: a chart with goals."""

from dataclasses import dataclass

from take0.modes.chapters import Mission
from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ui import theme
from take0.ways.free import FreePlay
from take0.ways.way import Remark


@dataclass(frozen=True, kw_only=True)
class MissionPlay(FreePlay):
    mission: Mission

    follows_ruleset = False  # its goals are set for Classic

    @property
    def labels(self) -> list[str]:
        return [*(goal.text for goal in self.mission.goals), *super().labels]

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        remarks = super().conclude(run, profile)
        if self.mission.is_cleared_by(run.judge) and not run.chart.modified:
            profile.cleared[self.mission.key] = True
            return [("MISSION CLEARED", theme.GREEN), *remarks]
        missed = [goal.text for goal in self.mission.goals if not goal.is_met(run.judge)]
        if run.judge.failed:
            missed = ["Reach the end"]
        return [*((f"MISSED: {text.upper()}", theme.ORANGE) for text in missed), *remarks]
