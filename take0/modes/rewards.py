"""Song levels, points and what they buy.

Levels and points are worked out from the stored runs, never kept as totals, so a merge can't double them.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from take0.rules.ranking import Standing
from take0.rules.ruleset import Judgment
from take0.store.library.catalog import SongEntry
from take0.store.profile.scores import Scores, StoredRun

PLAYS_FOR_LEVEL = (0, 1, 3, 6, 10, 15, 21, 28, 36, 45)  # from level 1
DISCOUNT_PERCENT_PER_LEVEL = 5
NOTES_FOR_FULL_POINTS = 60
_BADGE_POINTS = {"": 0, "Full Combo": 25, "All Awesome": 50}
_PURCHASE, _EQUIPPED = "purchase", "equipped"
_DEFAULT = "classic"


class Item(NamedTuple):
    """`kind` is "skin" or "effect", and `name` is the value for that field of a `View`."""

    kind: str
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
    Item("skin", _DEFAULT, 0, "Glossy bars, as wide as the lane"),
    Item("skin", "orbs", 200, "Round notes with a bright core"),
    Item("skin", "diamonds", 400, "Cut gems that point at their time"),
    Item("skin", "neon", 700, "Glowing tubes, dark inside"),
    Item("skin", "pixel", 1000, "Chunky blocks from an old arcade"),
    Item("effect", _DEFAULT, 0, "A flash and a ring of sparks"),
    Item("effect", "shockwave", 200, "Waves that spread along the line"),
    Item("effect", "fountain", 400, "Sparks that leap and fall"),
    Item("effect", "pillar", 700, "A column of light in the lane"),
    Item("effect", "petals", 1000, "A flower that opens and turns"),
)


class Progress(NamedTuple):
    """`plays_left` to the next level is 0 at the top one. `share` is of the way there."""

    level: int
    plays: int
    plays_left: int
    share: float


def points_for(run: StoredRun) -> int:
    """A point for each percent of accuracy, counting Breaks, and more for a badge. A short chart pays its share."""
    if not _by_player(run) or run.result.failed or not run.result.accuracy_with_breaks:
        return 0
    full = int(run.result.accuracy_with_breaks) + _BADGE_POINTS[run.result.badge]
    judged = sum(count for judgment, count in run.result.counts.items() if judgment is not Judgment.FAULT)
    return full * min(judged, NOTES_FOR_FULL_POINTS) // NOTES_FOR_FULL_POINTS


def progress_after(plays: int) -> Progress:
    level = bisect_right(PLAYS_FOR_LEVEL, plays)
    if level == len(PLAYS_FOR_LEVEL):
        return Progress(level, plays, 0, 1.0)
    reached, coming = PLAYS_FOR_LEVEL[level - 1 : level + 1]
    return Progress(level, plays, coming - plays, (plays - reached) / (coming - reached))


def song_progress(scores: Scores, song: SongEntry) -> Progress:
    return progress_after(sum(_by_player(run) for chart in _hashes(song) for run in scores.history(chart)))


def song_level(scores: Scores, song: SongEntry) -> int:
    return song_progress(scores, song).level


def owns(scores: Scores, item: Item) -> bool:
    return not item.full_price or _paid(scores, item) is not None


def equipped(scores: Scores, kind: str) -> str:
    """The name of the item in use, which is the default unless the mark names one that is owned."""
    name = scores.marks(_EQUIPPED).get(kind)
    chosen = (item.name for item in ITEMS if (item.kind, item.name) == (kind, name) and owns(scores, item))
    return next(chosen, _DEFAULT)


class Shop:
    """The player's standing as of now. `levels` has the songs that were played, the most played first."""

    def __init__(self, scores: Scores, songs: Iterable[SongEntry]) -> None:
        self._scores = scores
        runs = scores.runs()
        self.earned = sum(map(points_for, runs))
        played = {run.result.chart_hash for run in runs if _by_player(run)}
        self.levels = sorted(
            ((song, song_progress(scores, song)) for song in songs if played & _hashes(song)),
            key=lambda pair: (-pair[1].plays, pair[0].title),
        )

    @property
    def balance(self) -> int:
        """Merged machines may have spent the same points, so purchases can exceed what was earned."""
        return max(0, self.earned - sum(_paid(self._scores, item) or 0 for item in ITEMS))

    @property
    def top_level(self) -> int:
        return self.levels[0][1].level if self.levels else 1

    @property
    def discount_percent(self) -> int:
        return (self.top_level - 1) * DISCOUNT_PERCENT_PER_LEVEL

    def price(self, item: Item) -> int:
        return item.full_price * (100 - self.discount_percent) // 100

    def buy(self, item: Item) -> bool:
        """False if it is owned already or costs too much."""
        if owns(self._scores, item) or self.price(item) > self.balance:
            return False
        self._scores.mark(_PURCHASE, item.key, self.price(item))
        return True

    def use(self, item: Item) -> None:
        if owns(self._scores, item):
            self._scores.mark(_EQUIPPED, item.kind, item.name)


def _by_player(run: StoredRun) -> bool:
    return run.standing is not Standing.AUTOPLAY


def _hashes(song: SongEntry) -> set[str]:
    return {chart.note_hash for chart in song.charts}


def _paid(scores: Scores, item: Item) -> int | None:
    price = scores.marks(_PURCHASE).get(item.key)
    return price if type(price) is int and price >= 0 else None
