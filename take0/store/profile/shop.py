"""The player's song levels, points and items.

Levels and points are worked out from the stored runs, never kept as totals, so a merge can't double them.
"""

from collections.abc import Iterable
from datetime import timedelta

from take0.chart.entries import SongEntry
from take0.modes import rewards
from take0.modes.rewards import DEFAULT_ITEM, ITEMS, Item, ItemKind, Progress
from take0.rules.judge import Judge
from take0.store.profile import Profile
from take0.store.profile.runs import StoredRun


def song_progress(profile: Profile, song: SongEntry) -> Progress:
    plays = [run for chart in _hashes(song) for run in profile.runs.history(chart) if run.by_player]
    return rewards.progress_after(len(plays))


def pay(profile: Profile, run: StoredRun, judge: Judge) -> int:
    """Store what a run that is about to be stored pays, and return it."""
    if not run.points:
        return 0
    since = run.played_at - timedelta(days=1)
    history = profile.runs.history(run.result.chart_hash)
    recent_clears = len(
        [old for old in history if old.points and old.played_at.timestamp() > since.timestamp()]
    )
    points = profile.payments[run.id] = rewards.payment_for(judge, run.conditions.eases, recent_clears)
    return points


def owns(profile: Profile, item: Item) -> bool:
    return not item.full_price or item.key in profile.purchases


def equipped(profile: Profile, kind: ItemKind) -> str:
    """The name of the item in use: the chosen one if it is owned, else the default."""
    owned = [item.name for item in ITEMS if item.kind == kind and owns(profile, item)]
    chosen = profile.equipped.get(kind, DEFAULT_ITEM)
    return chosen if chosen in owned else DEFAULT_ITEM


class Shop:
    """The player's standing as of now. `levels` has the songs that were played, the most played first."""

    def __init__(self, profile: Profile, songs: Iterable[SongEntry]) -> None:
        self._profile = profile
        runs = profile.runs.all()
        self.earned = sum(profile.payments.get(run.id, run.points) for run in runs)
        played = {run.result.chart_hash for run in runs if run.by_player}
        self.levels = [(song, song_progress(profile, song)) for song in songs if played & _hashes(song)]
        self.levels.sort(key=lambda pair: (-pair[1].plays, pair[0].title))

    @property
    def balance(self) -> int:
        """The points left. Never below 0, though two merged machines may have spent the same points."""
        return max(0, self.earned - sum(self._profile.purchases.get(item.key, 0) for item in ITEMS))

    @property
    def top_level(self) -> int:
        return self.levels[0][1].level if self.levels else 1

    @property
    def discount_percent(self) -> int:
        return (self.top_level - 1) * rewards.DISCOUNT_PERCENT_PER_LEVEL

    def price(self, item: Item) -> int:
        return item.full_price * (100 - self.discount_percent) // 100

    def buy(self, item: Item) -> bool:
        """Pay for an item. Returns False if it is owned already or costs too much."""
        if owns(self._profile, item) or self.price(item) > self.balance:
            return False
        self._profile.purchases[item.key] = self.price(item)
        return True

    def use(self, item: Item) -> None:
        if owns(self._profile, item):
            self._profile.equipped[item.kind] = item.name


def _hashes(song: SongEntry) -> set[str]:
    return {chart.note_hash for chart in song.charts}
