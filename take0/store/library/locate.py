"""Finding the song, picture and keysounds that belong to a chart."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from take0.chart.model import ChartInfo
from take0.files.disk import write_atomically
from take0.files.listings import Listings, sound_spellings
from take0.files.names import AUDIO_SUFFIXES, PICTURE_SUFFIXES, suffix_of
from take0.files.text import folded

LINKED = "linked"  # the folder in the cache for charts converted from other games' folders
SOUNDS = "sounds"  # the folder in a song's folder for its keysounds
_LINK_FILE = "source"


def song_folder(chart_path: Path) -> Path:
    """The folder above `notedata`, or the chart's own."""
    folder = chart_path.absolute().parent
    return folder.parent if folded(folder.name) == "notedata" else folder


class Locator:
    def __init__(self) -> None:
        self._listings = Listings()
        self._sound_folders: dict[Path, list[Path]] = {}  # by chart

    def song(self, chart_path: Path, info: ChartInfo) -> Path | None:
        """The chart's song file. An empty one, as the Flash game ships for a placeholder, doesn't count."""
        return self._find(chart_path, info.song_file, ("song",), AUDIO_SUFFIXES)

    def art(self, chart_path: Path, info: ChartInfo) -> Path | None:
        return self._find(chart_path, info.art_file, ("albumart", "cover", "folder"), PICTURE_SUFFIXES)

    def sound(self, chart_path: Path, name: str) -> Path | None:
        """A keysound by the name in the chart, whatever its letter case, slashes and audio suffix."""
        if chart_path not in self._sound_folders:
            home = song_folder(chart_path)
            linked = _linked_folder(home)
            self._sound_folders[chart_path] = [linked] if linked else [home / SOUNDS, home]
        folders = self._sound_folders[chart_path]
        found = (self._listings.find(folder, each) for folder in folders for each in sound_spellings(name))
        return _inside(folders[-1], next(filter(None, found), None))

    def sound_files(self, chart_path: Path, names: Iterable[str]) -> dict[str, Path]:
        """The keysounds that are there, by where each belongs in another song folder for its name to find it."""
        files = {}
        for file in filter(None, (self.sound(chart_path, name) for name in names)):
            folder = next(filter(file.is_relative_to, self._sound_folders[chart_path]))
            files[f"{SOUNDS}/{file.relative_to(folder).as_posix()}"] = file
        return files

    def _find(
        self, chart_path: Path, name: str, stems: Iterable[str], suffixes: tuple[str, ...]
    ) -> Path | None:
        home = song_folder(chart_path)
        if linked := _linked_folder(home):
            return _inside(linked, self._listings.find(linked, name))
        folders = list(dict.fromkeys((home, chart_path.absolute().parent)))
        beside = [home.parent / "songs"] if home.name == "charts" else []
        candidates = [(folder, name) for folder in folders + beside if name]
        for stem in (*stems, chart_path.stem):
            candidates += [(folder, stem + suffix) for folder in folders for suffix in suffixes]
        for folder, candidate in candidates:
            if found := self._listings.find(folder, candidate):
                return found
        # A folder with one such file leaves no doubt, unless the chart asked for another.
        only = [path for path in self._listings.files(home) if suffix_of(path) in suffixes]
        return only[0] if len(only) == 1 and not name else None


def link(cached: Path, folder: Path) -> None:
    """Let the charts converted into `cached` find their song and art in another game's `folder`."""
    write_atomically(cached / _LINK_FILE, os.fsencode(folder))


def _inside(folder: Path, file: Path | None) -> Path | None:
    """`file`, unless a link leads it out of the song's folder."""
    return file if file and file.resolve().is_relative_to(folder.resolve()) else None


def _linked_folder(home: Path) -> Path | None:
    if home.parent.name == LINKED:
        with suppress(OSError):
            return Path(os.fsdecode((home / _LINK_FILE).read_bytes()))
    return None
