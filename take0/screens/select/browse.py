"""Which songs song select lists, in what order, and which chart is chosen."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace

from take0.chart.entries import ChartEntry, SongEntry
from take0.files.text import searchable
from take0.rules import Conditions
from take0.screens.pieces import cycled
from take0.screens.select.columns import Columns
from take0.screens.select.listing import Listing, allowed, matching, sort
from take0.screens.select.query import parse
from take0.screens.select.rated import RatedCharts
from take0.screens.select.view import KEY_FILTERS, LEVEL_BANDS, Order, Shelf, View
from take0.store.profile import Profile
from take0.store.profile.runs import Best


class Browser:
    """The rows and the chosen chart. Each row offers the chart most like the one last picked.

    Charts are known by their number in `columns`.
    """

    def __init__(self, profile: Profile, view: View, conditions: Conditions) -> None:
        self.profile = profile
        self.view = view
        self.conditions = conditions
        self.query = parse(view.comparisons)
        self.columns = Columns(())
        self.rated = RatedCharts()
        self.index = 0  # the chosen row
        self._chosen: int | None = None
        self._liked: ChartEntry | None = None
        self._wanted = (view.song_key, view.chart_hash)  # chosen again whenever it is listed
        self.refresh()

    @property
    def all_songs(self) -> Sequence[SongEntry]:
        return self.columns.songs

    @property
    def songs(self) -> list[SongEntry]:
        """The song of each row."""
        return [self.all_songs[number] for number in self.columns.song_of[self.rows.firsts].tolist()]

    @property
    def song(self) -> SongEntry | None:
        return None if self._chosen is None else self.song_in(self.index)

    @property
    def chart(self) -> ChartEntry | None:
        return None if self._chosen is None else self.columns.charts[self._chosen]

    @property
    def charts(self) -> list[ChartEntry]:
        """The chosen song's charts that the filters and the search let through."""
        return [self.columns.charts[number] for number in self._siblings()]

    @property
    def rate(self) -> float:
        return self.conditions.rate

    @property
    def filtered(self) -> bool:
        view = self.view
        return bool(view.key_mode or view.level_from or view.level_below or view.shelf is not Shelf.ALL)

    @property
    def place(self) -> View:
        """The view with the chosen chart, as the next start should find it."""
        comparisons = " ".join(comparison.typed for comparison in self.query.comparisons)
        return replace(
            self.view, song_key=self._wanted[0], chart_hash=self._wanted[1], comparisons=comparisons
        )

    def song_in(self, row: int) -> SongEntry:
        return self.all_songs[int(self.columns.song_of[self.rows.firsts[row]])]

    def chart_in(self, row: int) -> ChartEntry:
        """The chart that a row offers."""
        return (row == self.index and self.chart) or self.columns.charts[
            self._likeliest(self.rows.charts_in(row))
        ]

    def best(self, chart: ChartEntry) -> Best | None:
        return self.profile.runs.best(chart.note_hash, self.conditions.ruleset_name, self.rate)

    def song_path(self, chart: ChartEntry) -> Path | None:
        """The chart's own song, else the file that the player picked for it."""
        return chart.song_path or self.profile.song_files.get(chart.audio_key)

    def show(self, songs: Sequence[SongEntry]) -> None:
        """List `songs`. They come in order of title, which breaks the ties of every other order."""
        self.columns = Columns(songs)
        self.refresh()

    def refresh(self) -> None:
        """Sort and filter again, after a change to the view, the conditions or the profile."""
        bests: Mapping[str, Best] = {}
        if self.view.order is Order.BEST:
            bests = self.profile.runs.bests(self.conditions.ruleset_name, self.rate)
        self._sorting = sort(self.columns, self.view, self.rate, self.profile, bests)
        self._allowed = allowed(self.columns, self.view, self.rate, self.profile)
        self._list(searching=False)

    def search(self, text: str) -> None:
        if (query := parse(text)) != self.query:
            self.query = query
            self._list(searching=True)

    def change(self, **changes: object) -> None:
        self.view = replace(self.view, **changes)
        self.refresh()

    def step_order(self) -> None:
        self.change(order=cycled(list(Order), self.view.order), reverse=False)

    def step_key_mode(self) -> None:
        self.change(key_mode=cycled(KEY_FILTERS, self.view.key_mode))

    def step_band(self) -> None:
        band = self.view.level_from, self.view.level_below
        low, high = cycled(LEVEL_BANDS, band) if band in LEVEL_BANDS else LEVEL_BANDS[0]
        self.change(level_from=low, level_below=high)

    def shelves(self) -> list[tuple[Shelf, str]]:
        """What the list can be narrowed to. A collection comes with its name."""
        names = self.profile.collections.names()
        if self.view.shelf is Shelf.COLLECTION and self.view.collection not in names:
            names.append(self.view.collection)  # its last song has just left it
        shelves = [(Shelf.ALL, ""), (Shelf.FAVOURITES, ""), *((Shelf.COLLECTION, name) for name in names)]
        return [*shelves, (Shelf.HIDDEN, "")]

    @property
    def shelf(self) -> tuple[Shelf, str]:
        return self.view.shelf, self.view.collection if self.view.shelf is Shelf.COLLECTION else ""

    def open_shelf(self, shelf: tuple[Shelf, str]) -> None:
        self.change(shelf=shelf[0], collection=shelf[1])

    def step_shelf(self) -> None:
        self.open_shelf(cycled(self.shelves(), self.shelf))

    def clear_filters(self) -> None:
        self.change(key_mode=0, level_from=0, level_below=0, shelf=Shelf.ALL, collection="")

    def is_favourite(self, song: SongEntry) -> bool:
        return self.profile.favourites.get(song.key, False)

    def toggle_favourite(self) -> None:
        if self.song:
            self.profile.favourites[self.song.key] = not self.is_favourite(self.song)
            self.refresh()

    def move(self, steps: int, wrap: bool = False) -> None:
        if count := len(self.rows):
            index = (self.index + steps) % count if wrap else max(0, min(count - 1, self.index + steps))
            if index != self.index:
                self._choose(self._likeliest(self.rows.charts_in(index)))

    def move_at_random(self, chance: Random) -> None:
        playable = np.flatnonzero(self.columns.field("keys")[self.rows.firsts])
        if others := playable[playable != self.index].tolist():
            self.move(chance.choice(others) - self.index)

    def move_by_pack(self, step: int) -> None:
        """Go to the first row of the next or the previous pack. An ungrouped list is grouped first."""
        if not self.view.by_pack:
            self.change(by_pack=True)
        elif len(self.rows):
            starts = np.flatnonzero(np.diff(self.columns.pack_ranks[self.rows.firsts], prepend=-1))
            pack = int(np.searchsorted(starts, self.index, "right")) - 1
            self.move(int(starts[(pack + step) % len(starts)]) - self.index)

    def reveal(self, path: Path) -> bool:
        """Choose the first chart at or below `path`, if there is one yet. Whatever would hide it is cleared."""
        parts = path.parts
        for number, chart in enumerate(self.columns.charts):
            if (chart.source or chart.path).parts[: len(parts)] == parts:
                song = self.all_songs[int(self.columns.song_of[number])]
                self.query = parse("")
                self.clear_filters()
                if self.profile.hidden.get(song.key):
                    self.open_shelf((Shelf.HIDDEN, ""))
                self._liked = chart
                self._choose(number)
                return True
        return False

    def pick(self, chart: ChartEntry) -> None:
        for number in self._siblings():
            if self.columns.charts[number] == chart:
                self._liked = chart
                self._choose(number)

    def step_chart(self, step: int) -> None:
        if chart := self.chart:
            self.pick(cycled(self.charts, chart, step))

    def pick_mode(self, keys: int) -> None:
        if chart := next((chart for chart in self.charts if chart.keys == keys), None):
            self.pick(chart)

    def _siblings(self) -> list[int]:
        return [] if self._chosen is None else self._shown_charts_of(int(self.columns.song_of[self._chosen]))

    def _shown_charts_of(self, song_number: int) -> list[int]:
        return [number for number in self.columns.charts_of(song_number) if self.rows.shown[number]]

    def _choose(self, number: int) -> None:
        self._chosen, self.index = number, self.rows.row_of(number)
        self._wanted = self.song_in(self.index).key, self.columns.charts[number].note_hash

    def _list(self, searching: bool) -> None:
        """List the rows, and stay on the same chart or song. Else take the top row, or the one in its place."""
        columns, (song_key, chart_hash) = self.columns, self._wanted
        self.rows = Listing(self._sorting, self._allowed & matching(columns, self.query, self.rate))
        self._chosen = None
        if not len(self.rows):
            self.index = 0
            return
        song_number = columns.song_numbers.get(song_key) if song_key else None
        if offered := [] if song_number is None else self._shown_charts_of(song_number):
            chosen = self._likeliest(offered, chart_hash, by_name=searching)
            self._liked = self._liked or columns.charts[chosen]
            self._choose(chosen)
            return
        row = 0 if searching else min(self.index, len(self.rows) - 1)
        self._choose(self._likeliest(self.rows.charts_in(row)))
        if song_number is None and not searching:  # the scan may yet find it
            self._wanted = song_key, chart_hash

    def _likeliest(self, numbers: list[int], chart_hash: str = "", by_name: bool = True) -> int:
        """The chart whose name was searched for, else the one with `chart_hash`, else the most like the liked."""
        words, liked = self.query.words if by_name else (), self._liked

        def distance(number: int) -> tuple[float, ...]:
            chart = self.columns.charts[number]
            name = searchable(chart.difficulty_name).split() if words else []
            named = sum(any(part.startswith(word) for word in words) for part in name)
            fit = (-named, len(name) if named else 0, chart.note_hash != chart_hash)
            if liked is None:
                return fit
            other_name = chart.difficulty_name != liked.difficulty_name
            gap = abs(chart.difficulty - liked.difficulty)
            return *fit, chart.path != liked.path, abs(chart.keys - liked.keys), other_name, gap

        return min(numbers, key=distance)
