"""Which songs song select lists, in what order, and which chart is chosen."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from take0.chart.entries import ChartEntry, SongEntry
from take0.files.text import searchable
from take0.screens.pieces import cycled
from take0.store.profile import Profile

DIFFICULTY_BANDS = ((0.0, math.inf), (0.0, 2.0), (2.0, 3.0), (3.0, 4.0), (4.0, 5.0), (5.0, math.inf))
ORDERS = ("Title", "Artist", "Difficulty", "BPM", "Length", "Best score", "Last played")


class Browser:
    """The listed songs and the chosen chart. Each song offers the chart most like the one last picked."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.all_songs: Sequence[SongEntry] = ()
        self.songs: Sequence[SongEntry] = ()
        self.index = 0
        self.query = ""
        self.order = ORDERS[0]
        self.key_mode = 0  # all
        self.band = DIFFICULTY_BANDS[0]
        self.favourites_only = False
        self._ordered: Sequence[SongEntry] = ()
        self._liked: ChartEntry | None = None

    @property
    def song(self) -> SongEntry | None:
        return self.songs[self.index] if self.songs else None

    @property
    def charts(self) -> Sequence[ChartEntry]:
        return self._charts_of(self.song) if self.song else ()

    @property
    def chart(self) -> ChartEntry | None:
        liked = self._liked
        if liked is None:
            return self.charts[0] if self.charts else None

        def distance(chart: ChartEntry) -> tuple[bool, int, bool, float]:
            other_name = chart.difficulty_name != liked.difficulty_name
            gap = abs(chart.difficulty - liked.difficulty)
            return chart.path != liked.path, abs(chart.keys - liked.keys), other_name, gap

        return min(self.charts, key=distance, default=None)

    def show(self, songs: Sequence[SongEntry]) -> None:
        """List `songs`. They come in order of title, which breaks the ties of every other order."""
        self.all_songs = songs
        if self._filters_charts:
            songs = [song for song in songs if self._charts_of(song)]
        self._ordered = songs
        if self.order != "Title":
            key, reverse = self._sort_key()
            playable = sorted((song for song in songs if song.key_modes), key=key, reverse=reverse)
            self._ordered = [*playable, *songs[len(playable) :]]
        self._filter()

    def search(self, query: str) -> None:
        if query != self.query:
            self.query = query
            self._filter()

    def step_order(self) -> None:
        self.order = cycled(ORDERS, self.order)
        self.show(self.all_songs)

    def step_key_mode(self) -> None:
        self.key_mode = cycled((0, 4, 5, 6, 7, 8), self.key_mode)
        self.show(self.all_songs)

    def step_band(self) -> None:
        self.band = cycled(DIFFICULTY_BANDS, self.band)
        self.show(self.all_songs)

    def toggle_favourites_only(self) -> None:
        self.favourites_only = not self.favourites_only
        self._filter()

    @property
    def filtered(self) -> bool:
        return bool(self.query or self._filters_charts or self.favourites_only)

    def clear_filters(self) -> None:
        self.query = ""
        self.key_mode = 0
        self.favourites_only = False
        self.band = DIFFICULTY_BANDS[0]
        self.show(self.all_songs)

    def is_favourite(self, song: SongEntry) -> bool:
        return self.profile.favourites.get(song.key, False)

    def toggle_favourite(self) -> None:
        if self.song:
            self.profile.favourites[self.song.key] = not self.is_favourite(self.song)
            self._filter()

    def song_path(self, chart: ChartEntry) -> Path | None:
        """The chart's own song, else the file that the player picked for it."""
        return chart.song_path or self.profile.song_files.get(chart.audio_key)

    def move(self, steps: int, wrap: bool = False) -> None:
        if self.songs:
            index = self.index + steps
            self.index = index % len(self.songs) if wrap else max(0, min(len(self.songs) - 1, index))

    def move_at_random(self, chance: Random) -> None:
        others = [index for index, song in enumerate(self.songs) if song.key_modes and index != self.index]
        self.index = chance.choice(others or [self.index])

    def reveal(self, path: Path) -> bool:
        """Choose the first chart at or below `path`, if there is one yet."""
        parts = path.parts
        for song in self.all_songs:
            for chart in song.charts:
                if (chart.source or chart.path).parts[: len(parts)] == parts:
                    self.clear_filters()
                    self.index, self._liked = self.songs.index(song), chart
                    return True
        return False

    def pick(self, chart: ChartEntry) -> None:
        self._liked = chart

    def step_chart(self, step: int) -> None:
        if chart := self.chart:
            self.pick(cycled(self.charts, chart, step))

    def pick_mode(self, keys: int) -> None:
        self._liked = next((chart for chart in self.charts if chart.keys == keys), self._liked)

    @property
    def _filters_charts(self) -> bool:
        return bool(self.key_mode) or self.band != DIFFICULTY_BANDS[0]

    def _charts_of(self, song: SongEntry) -> Sequence[ChartEntry]:
        if not self._filters_charts:
            return song.charts
        low, high = self.band
        modes = (self.key_mode,) if self.key_mode else song.key_modes
        return [chart for chart in song.charts if chart.keys in modes and low <= chart.difficulty < high]

    def _filter(self) -> None:
        chosen, songs = self.song, self._ordered
        if self.favourites_only:
            songs = [song for song in songs if self.is_favourite(song)]
        for word in searchable(self.query).split():
            songs = [song for song in songs if word in song.search_text]
        self.songs = songs
        self.index = next((index for index, song in enumerate(songs) if chosen and song.key == chosen.key), 0)

    def _sort_key(self) -> tuple[Callable[[SongEntry], Any], bool]:
        match self.order:
            case "Artist":
                return lambda song: song.artist.casefold(), False
            case "Difficulty":
                return lambda song: min([chart.difficulty for chart in self._charts_of(song)]), False
            case "BPM":
                return lambda song: song.charts[0].bpm, False
            case "Length":
                return lambda song: song.charts[0].length_ms, False
            case "Best score":
                best = self.profile.runs.best_scores()
                return lambda song: max([best.get(chart.note_hash, 0) for chart in song.charts]), True
            case _:
                played = self.profile.runs.last_played()
                return lambda song: max([played.get(chart.note_hash, "") for chart in song.charts]), True
