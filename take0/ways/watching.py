"""Watching a replay, which stores nothing."""

from dataclasses import dataclass

from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ui import theme
from take0.ways.way import Remark, Way


@dataclass(frozen=True, kw_only=True)
class Watching(Way):
    player: str = ""  # whose replay it is, if it came from a board

    @property
    def labels(self) -> list[str]:
        return [self._label, *(self.script.conditions.labels if self.script else ())]

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        return [(self._label.upper(), theme.MUTED)]

    @property
    def _label(self) -> str:
        return f"Replay by {self.player}" if self.player else "Replay"
