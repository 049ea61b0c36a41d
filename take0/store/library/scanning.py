"""The songs on offer: shown from the index at once, then brought up to date in the background."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from take0.chart.entries import ChartEntry, SongEntry
from take0.files.bundled import bundled_folder
from take0.files.names import suffix_of
from take0.files.text import DETECT
from take0.formats.sources import FOREIGN_SUFFIXES, walk
from take0.store.library.catalog import group_songs, read_entry
from take0.store.library.index import Index, Indexed
from take0.store.library.linking import linked_entries
from take0.store.library.locate import Locator, song_folder
from take0.store.paths import Paths

_FIRST_PUBLISH_S = 0.2
_PUBLISH_EVERY_S = 1.0
_CHEAP_TO_PUBLISH = 2000  # files; publishing regroups them all, so a larger library does it less often


class _Stopped(Exception):
    pass


class Library:
    """All the player's songs. Any thread may read `songs`, which is replaced and never changed."""

    def __init__(self, paths: Paths, warn: Callable[[str], object]) -> None:
        self.songs: Sequence[SongEntry] = ()
        self.progress: tuple[int, int] | None = None  # files read, and files to read
        self.wanted = False  # whether any screen lists the songs
        self.visiting: list[Path] = []  # folders that are listed without being in the settings
        self._followed: object = None  # what `follow` last scanned
        self.own_folder = paths.songs
        self._paths = paths
        self._warn = warn
        self._code_page = DETECT
        self._known: dict[Path, Indexed] | None = None
        self._thread: threading.Thread | None = None
        self._stopping = False
        self._allowed = threading.Event()
        self._allowed.set()

    @property
    def scanning(self) -> bool:
        is_due = self.wanted and self._followed is None
        return is_due or (self._thread is not None and self._thread.is_alive())

    def follow(self, folders: Sequence[Path], code_page: str) -> None:
        """Start a scan if the songs are wanted, unless the last one was of just these."""
        if self.wanted and self._followed != (folders, code_page):
            self._followed = (folders, code_page)
            self.scan([*folders, *self.visiting], code_page)

    def rescan(self) -> None:
        """Have the next `follow` scan again."""
        self._followed = None

    def scan(self, folders: Iterable[Path], code_page: str = DETECT) -> None:
        """Start to scan the bundled charts, the player's own folder, and the absolute paths in `folders`."""
        self.close()
        self._stopping = False
        self._code_page = code_page
        self._thread = threading.Thread(target=self._scan, args=(list(folders),), daemon=True)
        self._thread.start()

    def pause(self) -> None:
        """Hold the scan before its next file, so that it doesn't slow down a song."""
        self._allowed.clear()

    def resume(self) -> None:
        self._allowed.set()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Hold the scan for a moment, such as while a frame is drawn."""
        was_allowed = self._allowed.is_set()
        self.pause()
        try:
            yield
        finally:
            if was_allowed:
                self.resume()

    def wait(self) -> None:
        self.resume()
        if self._thread is not None:
            self._thread.join()

    def close(self) -> None:
        self._stopping = True
        self.wait()

    def _scan(self, added: list[Path]) -> None:
        with closing(Index(self._paths.cache)) as index:
            if self._known is None:
                self._known = index.load()
                self._publish(self._known)
            try:
                stamps = self._survey([bundled_folder() / "charts", self._paths.songs, *added])
                self._update(index, self._known, stamps)
            except _Stopped:
                self._publish(self._known)
            finally:
                self.progress = None

    def _survey(self, roots: list[Path]) -> dict[Path, str]:
        stamps = {}
        for root in roots:
            if root != self._paths.songs and not os.access(root, os.R_OK):
                self._warn(f"{root}: this song folder is missing or can't be read.")
            for path in walk(root, (".note", *FOREIGN_SUFFIXES)):
                self._wait_for_turn()
                stamps[path] = _stamp(path)
                if self._code_page != DETECT and suffix_of(path) in FOREIGN_SUFFIXES:
                    stamps[path] += f" {self._code_page}"  # so that a change reads the file again
        return stamps

    def _update(self, index: Index, known: dict[Path, Indexed], stamps: dict[Path, str]) -> None:
        unstored: dict[Path, Indexed | None] = dict.fromkeys(known.keys() - stamps.keys())
        stale = [path for path, stamp in stamps.items() if path not in known or _is_stale(known[path], stamp)]
        for path in unstored:
            del known[path]
        locator = Locator()
        published_s = time.monotonic() - _PUBLISH_EVERY_S + _FIRST_PUBLISH_S
        try:
            for done, path in enumerate(stale):
                self._wait_for_turn()
                self.progress = (done, len(stale))
                added_s = (
                    known[path].entries[0].added_s
                    if path in known and known[path].entries
                    else _arrival_s(path)
                )
                entries = tuple(replace(entry, added_s=added_s) for entry in self._read(path, locator))
                if (read := Indexed(stamps[path], entries)) != known.get(path):
                    known[path] = unstored[path] = read
                every_s = _PUBLISH_EVERY_S * max(1, len(known) / _CHEAP_TO_PUBLISH)
                if unstored and time.monotonic() - published_s > every_s:
                    index.store(unstored)
                    self._publish(known)
                    unstored, locator, published_s = {}, Locator(), time.monotonic()
        finally:
            index.store(unstored)
        if unstored:
            self._publish(known)

    def _read(self, path: Path, locator: Locator) -> tuple[ChartEntry, ...]:
        if suffix_of(path) in FOREIGN_SUFFIXES:
            return linked_entries(path, self._paths.cache, locator, self._code_page)
        return (read_entry(path, locator),)

    def _publish(self, known: dict[Path, Indexed]) -> None:
        self.songs = group_songs(entry for indexed in known.values() for entry in indexed.entries)

    def _wait_for_turn(self) -> None:
        self._allowed.wait()
        if self._stopping:
            raise _Stopped


def _is_stale(indexed: Indexed, stamp: str) -> bool:
    """Whether to read a file again. A missing song counts, as filling in its placeholder changes no stamp."""
    songless = any(entry.song_path is None and entry.keys and not entry.source for entry in indexed.entries)
    return indexed.stamp != stamp or songless


def _stamp(path: Path) -> str:
    try:
        file = path.stat()
        return f"{file.st_size} {file.st_mtime_ns} {file.st_mode} {song_folder(path).stat().st_mtime_ns}"
    except OSError:
        return ""


def _arrival_s(path: Path) -> float:
    """When a file came to this disk. Unpacking or copying it keeps its old date of change, but not this."""
    try:
        file = path.stat()
    except OSError:
        return 0.0
    return file.st_ctime
