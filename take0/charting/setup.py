"""What is chosen before a take, and a first guess at it from the song."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from take0.chart import Chart, ChartInfo
from take0.chart.grid import Grid
from take0.charting.song_tempo import stated_tempo
from take0.editing.take import Quantizing
from take0.files.text import DETECT, clean_line
from take0.store.library.tags import read_tags

DEFAULT_GRID = Grid.steady(120.0)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The choices for a new chart. `grid` is the song's whole tempo map.

    `tempo_source` is "remembered", "tag", "title", "file name", "detected", "tapped" or "set";
    empty for the default.
    """

    title: str = ""
    artist: str = ""
    difficulty_name: str = ""
    author: str = ""
    art_path: Path | None = None
    keys: int = 6
    grid: Grid = DEFAULT_GRID
    tempo_source: str = ""
    quantizing: Quantizing = field(default_factory=Quantizing)


def setup_for(song_path: Path, remembered: Grid | None, code_page: str = DETECT) -> Setup:
    """A first guess from the song's tags and name. `remembered` is the tempo map last used for it."""
    tags = read_tags(song_path, code_page)
    name = clean_line(song_path.stem)
    artist, _, title = name.partition(" - ")
    if not (artist.strip() and title.strip()):
        artist, title = "", name
    guess = Setup(title=tags.title or title.strip(), artist=tags.artist or artist.strip())
    if remembered:
        return replace(guess, grid=remembered, tempo_source="remembered")
    bpm, source = stated_tempo(song_path, tags)
    return replace(guess, grid=Grid.steady(bpm), tempo_source=source) if bpm else guess


def new_chart(setup: Setup, song_md5: str) -> Chart:
    info = ChartInfo(created=f"{datetime.now():%Y%m%d-%H%M%S}", song_hash=song_md5)
    return Chart(setup.keys, (), setup.grid, info_with(info, setup))


def info_with(info: ChartInfo, setup: Setup) -> ChartInfo:
    info = replace(info, title=setup.title, artist=setup.artist)
    return replace(info, difficulty_name=setup.difficulty_name, author=setup.author)
