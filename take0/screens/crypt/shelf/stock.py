"""The shelf's rows: the game's own music, what was dropped, the playlists, and the library's songs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from take0.chart.entries import SongEntry
from take0.files.errors import Take0Error
from take0.files.text import searchable
from take0.screens.crypt.shelf.sleeves import (
    SOUNDTRACK,
    Kind,
    Sleeve,
    bundled_sleeves,
    dropped_sleeve,
    song_sleeve,
    title_in,
)
from take0.store.library.catalog import BUNDLED_PACK
from take0.store.library.scanning import Library
from take0.store.profile import Profile
from take0.ui.widgets.jobs import Job


class _Index(NamedTuple):
    """The library's `songs` as `read`: the playlists, and the player's own songs with the text to search."""

    read: Sequence[SongEntry] | None = None
    playlists: Sequence[Sleeve] = ()
    songs: Sequence[SongEntry] = ()
    texts: Sequence[str] = ()


class Stock:
    """A library song becomes a `Sleeve` only when it is asked for, as there may be tens of thousands."""

    def __init__(self, library: Library, profile: Profile) -> None:
        self.library = library
        self.profile = profile
        self.chosen = 0
        self._dropped: list[Sleeve] = []
        self._words: list[str] = []
        self._index = _Index()
        self._indexing: Job[_Index] | None = None
        self._rows: list[Sleeve | SongEntry] = []
        self._list()

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: int) -> Sleeve:
        entry = self._rows[row]
        return entry if isinstance(entry, Sleeve) else song_sleeve(entry)

    @property
    def sleeve(self) -> Sleeve | None:
        return self[self.chosen] if self._rows else None

    @property
    def is_complete(self) -> bool:
        return not self.library.scanning and self._index.read is self.library.songs

    def update(self) -> None:
        """Follow the library."""
        if self._indexing and self._indexing.done:
            self._index, self._indexing = self._indexing.result(), None
            self._list()
        if not self._indexing and (songs := self.library.songs) is not self._index.read:
            self._indexing = Job(lambda _: _indexed(songs, self.profile))

    def move(self, step: int) -> None:
        """A single step wraps round."""
        last = max(0, len(self) - 1)
        self.chosen = (
            (self.chosen + step) % (last + 1) if abs(step) == 1 else min(max(self.chosen + step, 0), last)
        )

    def search(self, text: str) -> None:
        if (words := searchable(text).split()) != self._words:
            self._words = words
            self._list()

    def add(self, sleeve: Sleeve) -> None:
        """Put a dropped song or playlist on the shelf, and choose it."""
        self._dropped = [sleeve, *(other for other in self._dropped if other.name != sleeve.name)]
        self._words = []
        self._list()
        self.chosen = self._rows.index(sleeve)

    def _list(self) -> None:
        before, index, words = self.sleeve, self._index, self._words
        sleeves = (SOUNDTRACK, *bundled_sleeves(), *self._dropped, *index.playlists)
        sleeves = tuple(each for each in sleeves if all(word in _text_of(each) for word in words))
        numbers: Sequence[int] = range(len(index.songs))
        for word in words:
            numbers = [number for number in numbers if word in index.texts[number]]
        songs = [index.songs[number] for number in numbers]
        self._rows, self.chosen = [*sleeves, *songs], 0
        with suppress(ValueError):
            if before and before.kind is Kind.SONG:
                self.chosen = len(sleeves) + [song.key for song in songs].index(before.name)
            elif before:
                self.chosen = [sleeve.label for sleeve in sleeves].index(before.label)


def sleeve_labelled(label: str, library: Library, profile: Profile, code_page: str) -> Sleeve:
    """The music of a stored run, as the shelf has it now. It may have to read a folder."""
    if not label:
        return SOUNDTRACK
    _, kind, first_side, name = [*label.split("\n", 3), "", "", ""][:4]
    if kind == Kind.FILE:
        found = [dropped_sleeve([Path(path) for path in name.split("\0")], code_page)]
    else:
        songs = library.songs
        sleeves = [*bundled_sleeves(), *_playlists(songs, profile)]
        sleeves += [song_sleeve(song) for song in songs if song.key == name]
        found = [sleeve for sleeve in sleeves if (sleeve.kind, sleeve.name) == (kind, name)]
    if not found:
        raise Take0Error("it isn't in the library any more", title_in(label))
    return found[0]._replace(first_side=int(first_side) if first_side.isdecimal() else 0)


def _text_of(sleeve: Sleeve) -> str:
    return searchable(f"{sleeve.title} {sleeve.about}")


def _indexed(songs: Sequence[SongEntry], profile: Profile) -> _Index:
    hidden = profile.hidden.keys_set()
    own = [
        song
        for song in songs
        if song.key_modes
        and song.key not in hidden
        and any(chart.pack != BUNDLED_PACK for chart in song.charts)
    ]
    texts = [
        searchable(
            f"{chart.title} {chart.artist} {chart.title_romanized} {chart.artist_romanized} {chart.pack}"
        )
        for chart in (song.charts[0] for song in own)
    ]
    return _Index(songs, _playlists(songs, profile), own, texts)


def _playlists(songs: Sequence[SongEntry], profile: Profile) -> list[Sleeve]:
    collections = profile.collections
    lists = [(Kind.FAVOURITES, "Favourites", profile.favourites.keys_set())]
    lists += [(Kind.COLLECTION, name, collections.songs(name)) for name in collections.names()]
    by_key = {song.key: song for song in songs if song.key_modes}
    sleeves = []
    for kind, name, keys in lists:
        if sides := tuple(song_sleeve(by_key[key]).sides[0] for key in sorted(keys & by_key.keys())):
            sleeves.append(Sleeve(kind, name, name, "Collection", sides))
    return sleeves
