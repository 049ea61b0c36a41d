"""What stands on the shelf: songs and playlists, before any of their audio has been opened."""

import os
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from take0.chart.entries import ChartEntry, SongEntry
from take0.crypt.soundtrack import TITLES, track_of
from take0.files.bundled import bundled_folder
from take0.files.disk import MEGABYTE, file_size, read_bytes
from take0.files.errors import Take0Error, blaming
from take0.files.names import AUDIO_SUFFIXES, suffix_of
from take0.files.text import clean_line, decode_text
from take0.formats.sources import walk
from take0.screens.crypt.crate import house_record
from take0.store.library.catalog import read_entry
from take0.store.library.locate import Locator

PLAYLIST_SUFFIXES = (".m3u", ".m3u8")
MAX_LISTED = 1000  # songs of a folder or a playlist file
_MAX_PLAYLIST_BYTES = 4 * MEGABYTE


class Kind(StrEnum):
    """The values are stored with runs."""

    SOUNDTRACK = "soundtrack"
    BUNDLED = "bundled"
    SONG = "song"
    COLLECTION = "collection"
    FAVOURITES = "favourites"
    FILE = "file"


class Side(NamedTuple):
    """One song of a sleeve. Only the soundtrack's have a `fixed_bpm`."""

    title: str
    path: Path | None
    chart: ChartEntry | None = None
    fixed_bpm: int = 0


class Sleeve(NamedTuple):
    """One row of the shelf. `name` finds it again; for files it is their paths, with NULs between."""

    kind: Kind
    name: str
    title: str
    about: str
    sides: tuple[Side, ...]
    first_side: int = 0  # that a run plays

    @property
    def label(self) -> str:
        """What a stored run keeps of its music: the title, kind, first side and name, a line each."""
        if self.kind is Kind.SOUNDTRACK:
            return ""
        return f"{self.title}\n{self.kind}\n{self.first_side}\n{self.name}"

    @property
    def sides_in_turn(self) -> tuple[Side, ...]:
        return self.sides[self.first_side :] + self.sides[: self.first_side]


SOUNDTRACK = Sleeve(
    Kind.SOUNDTRACK,
    "",
    "The crypt's soundtrack",
    "A track for each floor",
    tuple(Side(title, path, None, bpm) for title, path, bpm in map(track_of, range(1, len(TITLES) + 1))),
)


def title_in(label: str) -> str:
    return label.partition("\n")[0] or SOUNDTRACK.title


def side_of(chart: ChartEntry) -> Side:
    return Side(chart.title, chart.song_path, chart)


def song_sleeve(song: SongEntry) -> Sleeve:
    chart = next((chart for chart in song.charts if chart.song_path), song.charts[0])
    return Sleeve(Kind.SONG, song.key, song.title, song.artist, (side_of(chart),))


@cache
def bundled_sleeves() -> tuple[Sleeve, ...]:
    """The game's own songs from slow to fast, and then the house tune."""
    house = house_record()
    paths = sorted((bundled_folder() / "charts").glob("*-4k-easy.note"))  # every song has one
    charts = sorted((read_entry(path, Locator()) for path in paths), key=lambda chart: chart.bpm)
    sleeves = [Sleeve(Kind.BUNDLED, each.title, each.title, each.artist, (side_of(each),)) for each in charts]
    others = [sleeve for sleeve in sleeves if not is_same_file(sleeve.sides[0].path, house.path)]
    return *others, *(each._replace(about="The house tune") for each in sleeves if each not in others)


def is_same_file(one: Path | None, other: Path | None) -> bool:
    return one is not None and other is not None and os.path.realpath(one) == os.path.realpath(other)


def _file_sleeve(path: Path, code_page: str) -> Sleeve:
    """A song, a chart, a playlist file or a folder. Any other file is tried as a song."""
    path = path.absolute()
    title, about = clean_line(path.stem), clean_line(path.parent.name)
    if os.path.isdir(path):
        title, about, sides = clean_line(path.name), "Folder", _sides_in_folder(path)
    elif suffix_of(path) in PLAYLIST_SUFFIXES:
        about, sides = "Playlist", _sides_in_playlist(path, code_page)
    elif suffix_of(path) == ".note":
        if (chart := read_entry(path, Locator())).problem:
            raise Take0Error(chart.problem, path)
        title, about, sides = chart.title, chart.artist, [side_of(chart)]
    else:
        file_size(path)  # raises if it is missing
        sides = [_file_side(path)]
    if not sides:
        raise Take0Error("it has no songs", path)
    return Sleeve(Kind.FILE, str(path), title, about, tuple(sides))


def dropped_sleeve(paths: list[Path], code_page: str) -> Sleeve:
    """Several files make one playlist. Pictures and the like among them are left out."""
    playable = (*AUDIO_SUFFIXES, *PLAYLIST_SUFFIXES, ".note")
    paths = [path for path in paths if suffix_of(path) in playable or os.path.isdir(path)] or paths[:1]
    first, *others = sleeves = [_file_sleeve(path, code_page) for path in paths[:MAX_LISTED]]
    if not others:
        return first
    sides = tuple(side for sleeve in sleeves for side in sleeve.sides)[:MAX_LISTED]
    names = "\0".join(sleeve.name for sleeve in sleeves)
    return Sleeve(Kind.FILE, names, f"{first.title} and more", "Playlist", sides)


def charts_near(song_path: Path) -> Iterable[ChartEntry]:
    """The charts that may be for a loose song: the game's own, and those in its folder."""
    yield from (side.chart for sleeve in bundled_sleeves() for side in sleeve.sides if side.chart)
    locator = Locator()
    for folder in (song_path.parent / "notedata", song_path.parent):
        with blaming(folder):
            paths = sorted(folder.glob("*.note"))
        yield from (read_entry(path, locator) for path in paths[:MAX_LISTED])


def _file_side(path: Path) -> Side:
    return Side(clean_line(path.stem), path)


def _sides_in_folder(folder: Path) -> list[Side]:
    return [_file_side(path) for path in islice(walk(folder, AUDIO_SUFFIXES), MAX_LISTED)]


def _sides_in_playlist(path: Path, code_page: str) -> list[Side]:
    """Each line that isn't a # comment is a path, perhaps from the playlist's folder, or a file: URL."""
    with blaming(path):
        text = decode_text(read_bytes(path, _MAX_PLAYLIST_BYTES), code_page)
    lines = (line.strip().strip('"') for line in text.splitlines())
    names = (line for line in lines if line and not line.startswith("#"))
    return [_listed_side(name, path.parent) for name in islice(names, MAX_LISTED)]


def _listed_side(name: str, folder: Path) -> Side:
    """A stream's address has no path, as only files are played."""
    if name.lower().startswith("file:/"):
        from urllib.request import url2pathname  # it brings HTTP and TLS, which would slow the game's start

        with suppress(OSError, ValueError):  # a broken address is listed as a song that can't be found
            name = url2pathname(urlsplit(name, allow_fragments=False).path)
    if "://" in name or "\0" in name:
        return Side(clean_line(name), None)
    return _file_side(folder / name.replace("\\", "/"))
