"""An event's chart, with a best score of its own."""

from dataclasses import dataclass
from typing import Self

from take0.modes.events import Event, turn_at, utc_now
from take0.rules.ranking import Standing, standing_of
from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ui import theme
from take0.ways.free import FreePlay
from take0.ways.way import Remark


@dataclass(frozen=True, kw_only=True)
class EventPlay(FreePlay):
    """Only the player's own run under the event's own conditions can be its best."""

    event: Event

    follows_ruleset = False  # it is the same for everyone

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(event=event, path=event.chart, conditions=event.conditions)

    @property
    def labels(self) -> list[str]:
        return [self.event.name, *super().labels]

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        remarks = super().conclude(run, profile)
        counts = not self.auto and run.conditions == self.event.conditions
        if counts and profile.keep_event_if_best(self.event, run.judge.score):
            return [("EVENT BEST", theme.GOLD), *remarks]
        best = profile.event_bests.get(self.event.id)
        return [(f"EVENT BEST {best:,}", theme.MUTED), *remarks] if best else remarks

    def is_for_board(self, run: Run) -> bool:
        """The board of the event that is on also takes a failed run."""
        has_failed = standing_of(run.chart, run.replay(), run.judge.result()) is Standing.FAILED
        counts = self.event == turn_at(utc_now()).event and run.conditions == self.event.conditions
        return super().is_for_board(run) or (has_failed and counts and run.judge.score > 0)
