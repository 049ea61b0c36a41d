"""Four challenges that take turns, worked out from the UTC date alone."""

import math
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from take0.files.bundled import bundled_folder
from take0.rules import Conditions

TURN = timedelta(weeks=2)
_EPOCH = datetime(2024, 1, 1, tzinfo=UTC)  # a Monday


class Event(NamedTuple):
    id: str
    name: str
    chart_name: str
    conditions: Conditions

    @property
    def about(self) -> str:
        return _ABOUT[self.id]

    @property
    def chart(self) -> Path:
        return bundled_folder() / "charts" / self.chart_name


EVENTS = (
    Event("mirrors", "Hall of Mirrors", "mirrorball-garden-4k-hard.note", Conditions(("mirror",))),
    Event("blackout", "Blackout Drive", "afterglow-highway-4k-normal.note", Conditions(("fade-out",))),
    Event("overclock", "Overclock", "pixel-comet-4k-normal.note", Conditions(rate=1.25)),
    Event("tightrope", "Tightrope", "paper-lanterns-4k-normal.note", Conditions(("sudden-death",))),
)
_ABOUT = {
    "mirrors": "Left is right on the dance floor.",
    "blackout": "The notes go dark before the line.",
    "overclock": "The comet, a quarter faster.",
    "tightrope": "One Break ends it. How far can you get?",
}


class Turn(NamedTuple):
    event: Event
    following: Event
    starts: datetime
    ends: datetime


def turn_at(moment: datetime) -> Turn:
    number = (moment - _EPOCH) // TURN
    starts = _EPOCH + number * TURN
    return Turn(EVENTS[number % len(EVENTS)], EVENTS[(number + 1) % len(EVENTS)], starts, starts + TURN)


def countdown_text(left: timedelta) -> str:
    hours, minutes = divmod(math.ceil(left / timedelta(minutes=1)), 60)
    return f"{hours // 24} d {hours % 24} h {minutes} min" if hours >= 24 else f"{hours} h {minutes} min"


def utc_now() -> datetime:
    return datetime.now(UTC)
