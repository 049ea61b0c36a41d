"""Which songs song select lists, and which chart is chosen."""

from collections.abc import Sequence

from take0.store.catalog import ChartEntry, SongEntry


class Browser:
    """Moving between songs keeps the key mode and the difficulty last picked, as nearly as each song allows."""

    def __init__(self) -> None:
        self.songs: Sequence[SongEntry] = []
        self.index = 0
        self._liked: ChartEntry | None = None

    @property
    def song(self) -> SongEntry | None:
        return self.songs[self.index] if self.songs else None

    @property
    def charts(self) -> Sequence[ChartEntry]:
        return self.song.charts if self.song else ()

    @property
    def chart(self) -> ChartEntry | None:
        liked = self._liked
        if liked is None:
            return self.charts[0] if self.charts else None

        def distance(chart: ChartEntry) -> tuple[bool, int, bool, float]:
            density_gap = chart.note_count / (chart.length_ms + 1) - liked.note_count / (liked.length_ms + 1)
            other_name = chart.difficulty_name != liked.difficulty_name
            return chart.path != liked.path, abs(chart.keys - liked.keys), other_name, abs(density_gap)

        return min(self.charts, key=distance, default=None)

    def show(self, songs: Sequence[SongEntry]) -> None:
        key = self.song.key if self.song else None
        self.songs = songs
        self.index = next((index for index, song in enumerate(songs) if song.key == key), 0)

    def move(self, steps: int, wrap: bool = False) -> None:
        if self.songs:
            index = self.index + steps
            self.index = index % len(self.songs) if wrap else max(0, min(len(self.songs) - 1, index))

    def pick(self, chart: ChartEntry) -> None:
        self._liked = chart

    def step_chart(self, step: int) -> None:
        if chart := self.chart:
            self.pick(self.charts[(self.charts.index(chart) + step) % len(self.charts)])

    def pick_mode(self, keys: int) -> None:
        if chart := next((chart for chart in self.charts if chart.keys == keys), None):
            self.pick(chart)
