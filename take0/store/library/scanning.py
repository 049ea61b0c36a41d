"""The songs on offer: shown from the index at once, then brought up to date in the background."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.structs import replace

from take0.chart.entries import ChartEntry, SongEntry
from take0.files.bundled import bundled_folder
from take0.files.names import suffix_of
from take0.files.text import DETECT
from take0.formats.sources import FOREIGN_SUFFIXES, walk
from take0.store.library.catalog import group_songs
from take0.store.library.index import Index, Stamps, store_index
from take0.store.library.locate import song_folder
from take0.store.library.readers import Read, read_files
from take0.store.paths import Paths

_FIRST_PUBLISH_S = 0.2
_PUBLISH_EVERY_S = 1.0
_STORE_EVERY_S = 10.0  # about as much reading is lost if the game is killed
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
        self._is_starting = False  # another thread may ask just before the scan's own has begun
        self.own_folder = paths.songs
        self._paths = paths
        self._warn = warn
        self._code_page = DETECT
        self._unread_index: Index | None = None
        self._has_index = False
        self._stamps: Stamps = {}
        self._entries: dict[bytes, tuple[ChartEntry, ...]] = {}  # by their origin
        self._thread: threading.Thread | None = None
        self._stopping = False
        self._allowed = threading.Event()
        self._allowed.set()

    @property
    def scanning(self) -> bool:
        is_due = self.wanted and self._followed is None
        return is_due or self._is_starting or (self._thread is not None and self._thread.is_alive())

    def follow(self, folders: Sequence[Path], code_page: str) -> None:
        """Start a scan if the songs are wanted, unless the last one was of just these."""
        if self.wanted and self._followed != (folders, code_page):
            self._is_starting = True
            self._followed = (folders, code_page)
            self.scan([*folders, *self.visiting], code_page)
            self._is_starting = False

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
        if not self._has_index:
            self._load_index()
        try:
            self._update(self._survey([bundled_folder() / "charts", self._paths.songs, *added]))
        except _Stopped:
            pass
        finally:
            self.progress = None

    def _load_index(self) -> None:
        index = Index(self._paths.cache)
        self.songs = index.songs()
        self._has_index, self._unread_index = True, index

    def _learn_index(self) -> None:
        """Find out what each file held. That isn't needed to list the songs, so it gives way to frames."""
        if self._unread_index is None:
            return
        entries: dict[bytes, tuple[ChartEntry, ...]] = {}
        for song in self.songs:
            self._wait_for_turn()
            for chart in song.charts:
                origin = chart.origin
                entries[origin] = (*entries.get(origin, ()), chart)
        self._stamps, self._entries, self._unread_index = self._unread_index.stamps(), entries, None

    def _survey(self, roots: list[Path]) -> Stamps:
        stamps = {}
        for root in roots:
            if root != self._paths.songs and not os.access(root, os.R_OK):
                self._warn(f"{root}: this song folder is missing or can't be read.")
            for path in walk(root, (".note", *FOREIGN_SUFFIXES)):
                self._wait_for_turn()
                stamp = _stamp(path)
                if self._code_page != DETECT and suffix_of(path) in FOREIGN_SUFFIXES:
                    stamp += f" {self._code_page}"  # so that a change reads the file again
                stamps[os.fsencode(path)] = stamp
        return stamps

    def _update(self, stamps: Stamps) -> None:
        self._learn_index()
        gone = self._stamps.keys() - stamps.keys()
        for origin in gone:
            del self._stamps[origin]
            self._entries.pop(origin, None)
        stale = [Path(os.fsdecode(origin)) for origin in stamps if self._is_stale(origin, stamps[origin])]
        unpublished = unstored = bool(gone)
        stored_s = time.monotonic()
        published_s = stored_s - _PUBLISH_EVERY_S + _FIRST_PUBLISH_S
        done = 0
        try:
            with closing(read_files(stale, self._paths.cache, self._code_page)) as reading:
                for reads in reading:
                    for read in reads:
                        if self._take(read, stamps):
                            unpublished = unstored = True
                    done += len(reads)
                    self.progress = (done, len(stale))
                    self._wait_for_turn()
                    every_s = _PUBLISH_EVERY_S * max(1, len(self._stamps) / _CHEAP_TO_PUBLISH)
                    if unpublished and time.monotonic() - published_s > every_s:
                        self._publish()
                        unpublished, published_s = False, time.monotonic()
                        if published_s - stored_s > _STORE_EVERY_S:
                            store_index(self._paths.cache, self.songs, self._stamps)
                            unstored, stored_s = False, time.monotonic()
        finally:
            if unpublished:
                self._publish()
            if unstored:
                store_index(self._paths.cache, self.songs, self._stamps)

    def _is_stale(self, origin: bytes, stamp: str) -> bool:
        """Whether to read a file again. A missing song counts, as filling in its placeholder changes no stamp."""
        entries = self._entries.get(origin, ())
        songless = any(not entry.has_song and entry.keys and not entry.source for entry in entries)
        return self._stamps.get(origin) != stamp or songless

    def _take(self, read: Read, stamps: Stamps) -> bool:
        """Keep what a file holds now. Returns whether that is news."""
        origin = os.fsencode(read.path)
        earlier = self._entries.get(origin, ())
        added_s = earlier[0].added_s if earlier else _arrival_s(read.path)
        entries = tuple(replace(entry, added_s=added_s) for entry in read.entries)
        is_news = entries != earlier or self._stamps.get(origin) != stamps[origin]
        self._entries[origin], self._stamps[origin] = entries, stamps[origin]
        return is_news

    def _publish(self) -> None:
        self.songs = group_songs(entry for entries in self._entries.values() for entry in entries)

    def _wait_for_turn(self) -> None:
        if not self._allowed.is_set():
            self._allowed.wait()
        if self._stopping:
            raise _Stopped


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
    # On macOS, giving a file an old date moves its time of birth back too.
    return float(getattr(file, "st_birthtime", file.st_ctime)) if os.name == "nt" else file.st_ctime
