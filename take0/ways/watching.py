"""Watching a replay, which stores nothing."""

from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ui import theme
from take0.ways.way import Remark, Way


class Watching(Way):
    @property
    def labels(self) -> list[str]:
        return ["Replay", *(self.script.conditions.labels if self.script else ())]

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        return [("REPLAY", theme.MUTED)]
