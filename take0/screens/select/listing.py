"""Filtering and sorting the charts into the rows of the list."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

import numpy as np

from take0.screens.select.columns import Columns, Mask, Numbers
from take0.screens.select.figures import Floats
from take0.screens.select.query import Comparison, Query
from take0.screens.select.view import Order, Shelf, View
from take0.store.profile import Profile
from take0.store.profile.runs import Best

_SIGNS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
_FIGURE_OF = {Order.DIFFICULTY: "stars", Order.BPM: "bpm", Order.LENGTH: "length"}


class Sorting(NamedTuple):
    """Every chart's number in the list's order, and beside it a number that the charts of one row share.

    A row is the charts of one song with one sorted value, so by difficulty a song has a row at each level.
    """

    charts: Numbers
    rows: Numbers


class Listing:
    """The rows that are left of a sorting when only the charts in `shown` count."""

    def __init__(self, sorting: Sorting, shown: Mask) -> None:
        self.shown = shown
        kept = np.flatnonzero(shown[sorting.charts])
        self.charts = sorting.charts[kept]
        self._starts = np.flatnonzero(np.diff(sorting.rows[kept], prepend=-1, append=-2))
        self._starts = self._starts if len(kept) else np.zeros(1, np.intp)
        self.firsts = self.charts[self._starts[:-1]]  # each row's first chart

    def __len__(self) -> int:
        return len(self.firsts)

    def charts_in(self, row: int) -> list[int]:
        return list(self.charts[self._starts[row] : self._starts[row + 1]].tolist())

    def row_of(self, chart: int) -> int:
        """The row of a chart that is shown."""
        return int(np.searchsorted(self._starts, np.argmax(self.charts == chart), "right")) - 1


def sort(columns: Columns, view: View, rate: float, profile: Profile, bests: Mapping[str, Best]) -> Sorting:
    """Sort by pack if the view asks, then by its order, then by title. Broken files stay at the end."""
    if view.order is Order.TITLE and not (view.reverse or view.by_pack or view.romanized):
        return Sorting(np.arange(len(columns.charts)), columns.song_of)  # the library's own order
    values = _values(columns, view, rate, profile, bests)
    keys = [columns.song_of, -values if view.reverse else values]
    if view.by_pack:
        keys.append(columns.pack_ranks)
    charts = np.lexsort([*keys, columns.field("keys") == 0])
    starts_row = np.any([np.diff(key[charts], prepend=0) != 0 for key in keys], axis=0)
    return Sorting(charts, np.cumsum(starts_row))


def allowed(columns: Columns, view: View, rate: float, profile: Profile) -> Mask:
    """The charts that the view's filters let through."""
    shown = np.full(len(columns.charts), view.shelf is not Shelf.HIDDEN)
    if hidden := profile.hidden.keys_set():
        shown ^= columns.in_songs(hidden)
    if view.shelf is Shelf.FAVOURITES:
        shown &= columns.in_songs(profile.favourites.keys_set())
    elif view.shelf is Shelf.COLLECTION:
        shown &= columns.in_songs(profile.collections.songs(view.collection))
    if view.key_mode:
        shown &= columns.field("keys") == view.key_mode
    if view.level_from or view.level_below:
        levels = columns.figure("stars", rate)
        shown &= (levels >= view.level_from) & (levels < (view.level_below or np.inf))
        shown &= columns.field("keys") > 0
    return shown


def matching(columns: Columns, query: Query, rate: float) -> Mask:
    shown = np.full(len(columns.charts), not query.problem)
    for comparison in query.comparisons:
        shown &= _compared(columns.figure(comparison.figure, rate), comparison) & (columns.field("keys") > 0)
    for word in query.words:
        if shown.any():
            shown &= columns.with_word(word)
    return shown


def _compared(figures: Floats, comparison: Comparison) -> Mask:
    if comparison.sign in _SIGNS:
        return np.asarray(_SIGNS[comparison.sign](figures, comparison.number))
    equal = (figures >= comparison.number) & (figures < round(comparison.number + comparison.step, 6))
    return equal if comparison.sign == "=" else ~equal


def _values(
    columns: Columns, view: View, rate: float, profile: Profile, bests: Mapping[str, Best]
) -> Floats | Numbers:
    """What each chart is sorted by, the lowest first. Dates and scores are negated, to put the highest first."""
    match view.order:
        case Order.TITLE | Order.ARTIST:
            return columns.name_ranks(view.order is Order.ARTIST, view.romanized)
        case Order.ADDED:  # a song is as new as its newest chart
            return -np.maximum.reduceat(columns.field("added_s"), columns.song_starts[:-1])[columns.song_of]
        case Order.BEST:
            return -columns.by_hash({chart: best.run.result.score for chart, best in bests.items()})
        case Order.PLAYED:
            return -columns.by_hash(played_s(profile))
        case _:
            return columns.figure(_FIGURE_OF[view.order], rate)


def played_s(profile: Profile) -> dict[str, float]:
    """When each chart was last played, by its hash."""
    times = {}
    for chart, date in profile.runs.last_played().items():
        try:
            times[chart] = datetime.fromisoformat(date).timestamp()
        except (TypeError, ValueError):  # a damaged run
            continue
    return times
