"""Racing a ghost: an ordinary run, played against another's replay."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from take0.chart import Chart
from take0.rules.ghost import Ghost
from take0.ways.event import EventPlay
from take0.ways.free import FreePlay


@dataclass(frozen=True, kw_only=True)
class Race(FreePlay):
    """The ruleset is the ghost's, since the two rulesets' scores don't compare. Mods and rate are the way's own."""

    ghost: Ghost

    def following(self, ruleset: str) -> Self:
        return replace(self, conditions=self.conditions.under(self.ghost.replay.conditions.ruleset_name))

    def prepared(self, chart: Chart) -> Self:
        return replace(super().prepared(chart), ghost=self.ghost.judged_on(chart))


@dataclass(frozen=True, kw_only=True)
class EventRace(Race, EventPlay):
    """A race that also counts for the event."""


def racing(way: FreePlay, ghost: Ghost) -> Race:
    """`way`, played against `ghost`."""
    race = partial(EventRace, event=way.event) if isinstance(way, EventPlay) else partial(Race)
    return race(
        path=way.path,
        song=way.song,
        art=way.art,
        conditions=way.conditions,
        audience=way.audience,
        ghost=ghost,
    )
