"""Song levels, points and what they buy."""

from bisect import bisect_right
from enum import StrEnum
from typing import NamedTuple

from take0.rules.judge import Judge
from take0.rules.result import Result
from take0.rules.ruleset import Judgment

PLAYS_FOR_LEVEL = (0, 1, 3, 6, 10, 15, 21, 28, 36, 45)  # from level 1
DISCOUNT_PERCENT_PER_LEVEL = 5
NOTES_FOR_FULL_POINTS = 60
SECONDS_FOR_FULL_POINTS = 60
FULLY_PAID_CLEARS = 3  # of one chart in 24 hours
_BADGE_POINTS = {"": 0, "Full Combo": 25, "All Awesome": 50}
DEFAULT_ITEM = "classic"


class ItemKind(StrEnum):
    SKIN = "skin"
    EFFECT = "effect"


class Item(NamedTuple):
    """Something in the shop. `name` is the playfield's name for that skin or effect."""

    kind: ItemKind
    name: str
    full_price: int
    about: str

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.name}"

    @property
    def title(self) -> str:
        return self.name.capitalize()


ITEMS = (
    Item(ItemKind.SKIN, DEFAULT_ITEM, 0, "Glossy bars, as wide as the lane"),
    Item(ItemKind.SKIN, "orbs", 200, "Round notes with a bright core"),
    Item(ItemKind.SKIN, "diamonds", 400, "Cut gems that point at their time"),
    Item(ItemKind.SKIN, "neon", 700, "Glowing tubes, dark inside"),
    Item(ItemKind.SKIN, "pixel", 1000, "Chunky blocks from an old arcade"),
    Item(ItemKind.EFFECT, DEFAULT_ITEM, 0, "A flash and a ring of sparks"),
    Item(ItemKind.EFFECT, "shockwave", 200, "Waves that spread along the line"),
    Item(ItemKind.EFFECT, "fountain", 400, "Sparks that leap and fall"),
    Item(ItemKind.EFFECT, "pillar", 700, "A column of light in the lane"),
    Item(ItemKind.EFFECT, "petals", 1000, "A flower that opens and turns"),
)


class Progress(NamedTuple):
    """A song's level, the plays left to the next one (0 at the top), and the share of the way there."""

    level: int
    plays: int
    plays_left: int
    share: float


def payment_for(judge: Judge, eased: bool, recent_clears: int) -> int:
    """The points that a finished run pays, so that nothing earns faster than playing real charts.

    Only seconds in which a note was hit count as play. Faults dilute the hits, which spoils mashing.
    `recent_clears` is how often the chart was cleared in the last 24 hours.
    """
    result = judge.result()
    hits = [verdict for verdict in judge.verdicts if verdict.error_ms is not None]
    if not hits:
        return 0
    busy_seconds = len({hit.time_ms // judge.ruleset.in_song_ms(1000) for hit in hits})
    points = points_for(result) * min(1, busy_seconds / SECONDS_FOR_FULL_POINTS)
    points *= len(hits) / (len(hits) + result.counts[Judgment.FAULT])
    if eased:
        points /= 2
    return int(points * 0.5 ** max(0, recent_clears + 1 - FULLY_PAID_CLEARS))


def points_for(result: Result) -> int:
    """The most that a result pays: a point for each percent of accuracy with Breaks, and more for a badge."""
    if result.failed or not result.accuracy_with_breaks:
        return 0
    full = int(result.accuracy_with_breaks) + _BADGE_POINTS[result.badge]
    judged = sum(count for judgment, count in result.counts.items() if judgment is not Judgment.FAULT)
    return full * min(judged, NOTES_FOR_FULL_POINTS) // NOTES_FOR_FULL_POINTS


def progress_after(plays: int) -> Progress:
    level = bisect_right(PLAYS_FOR_LEVEL, plays)
    if level == len(PLAYS_FOR_LEVEL):
        return Progress(level, plays, 0, 1.0)
    reached, coming = PLAYS_FOR_LEVEL[level - 1 : level + 1]
    return Progress(level, plays, coming - plays, (plays - reached) / (coming - reached))
