"""The library as arrays with one place for each chart, so that a filter or a sort is a few array operations."""

import operator
import time
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import repeat

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from take0.chart.entries import SongEntry
from take0.files.text import folded, searchable
from take0.screens.select.figures import Floats, artist_of, difficulty_at, title_of

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]

_SLICE = 250  # charts whose text is prepared in one step
_KEPT_WORDS = 256


class Columns:
    """Every chart of `songs`, in their order. A column is built when it is first used."""

    def __init__(self, songs: Sequence[SongEntry]) -> None:
        self.songs = songs
        self.charts = [chart for song in songs for chart in song.charts]
        sizes = np.fromiter((len(song.charts) for song in songs), np.intp, len(songs))
        self.song_of: Numbers = np.repeat(np.arange(len(songs)), sizes)
        self.song_starts: Numbers = np.concatenate(([0], np.cumsum(sizes)))  # ends with the number of charts
        self.field = cache(self._field)
        self.name_ranks = cache(self._name_ranks)
        self._texts: list[str] = []
        self._matches = LRUCache[str, Mask](_KEPT_WORDS)
        self._preparation = self._prepare()

    @cached_property
    def song_numbers(self) -> dict[str, int]:
        return {song.key: number for number, song in enumerate(self.songs)}

    @cached_property
    def pack_ranks(self) -> Numbers:
        return _ranks([chart.pack for chart in self.charts])

    def charts_of(self, song_number: int) -> range:
        return range(self.song_starts[song_number], self.song_starts[song_number + 1])

    def in_songs(self, keys: set[str]) -> Mask:
        mask = np.zeros(len(self.songs), bool)
        mask[[self.song_numbers[key] for key in keys if key in self.song_numbers]] = True
        return mask[self.song_of]

    def by_hash(self, values: dict[str, float]) -> Floats:
        """Each chart's value in `values`, or 0."""
        return np.array([values.get(chart.note_hash, 0) for chart in self.charts], float)

    def figure(self, name: str, rate: float) -> Floats:
        """The figure that a comparison names, as it is shown at `rate`."""
        match name:
            case "stars":
                return difficulty_at(self.field("difficulty"), rate)
            case "bpm":
                return np.round(self.field("bpm") * rate, 2)
            case "length":
                return np.floor(self.field("length_ms") / rate / 1000)
            case "notes":
                return self.field("note_count")
            case _:
                return self.field("keys")

    def with_word(self, word: str) -> Mask:
        """The charts whose text has `word`. Only those that had the word one letter ago are looked at."""
        if word not in self._matches:
            self._add_texts(len(self.charts))
            shorter = self._matches.get(word[:-1])
            if shorter is not None and np.count_nonzero(shorter) < len(shorter) / 2:
                mask = shorter.copy()
                mask[shorter] = _containing([self._texts[n] for n in np.flatnonzero(shorter).tolist()], word)
            else:
                mask = _containing(self._texts, word)
            self._matches[word] = mask
        return self._matches[word]

    def prepare_for(self, seconds: float) -> None:
        """Spend about this long on what a search will need, so that the first key doesn't have to."""
        end_s = time.perf_counter() + seconds
        while next(self._preparation, False) and time.perf_counter() < end_s:
            pass

    def _prepare(self) -> Iterator[bool]:
        while len(self._texts) < len(self.charts):
            self._add_texts(_SLICE)
            yield True
        yield bool(self.song_numbers)
        for name in ("keys", "difficulty", "bpm", "length_ms", "note_count"):
            self.field(name)
            yield True

    def _add_texts(self, count: int) -> None:
        for chart in self.charts[len(self._texts) : len(self._texts) + count]:
            names = f"{chart.title} {chart.artist} {chart.title_romanized} {chart.artist_romanized}"
            text = f"{names} {chart.difficulty_name} {chart.keys}k {chart.author} {chart.pack} {chart.tags}"
            self._texts.append(text.lower() if text.isascii() else searchable(text))

    def _field(self, name: str) -> Floats:
        return np.fromiter(map(operator.attrgetter(name), self.charts), float, len(self.charts))

    def _name_ranks(self, of_artist: bool, romanized: bool) -> Numbers:
        """Each chart's place among the titles or the artists."""
        if not of_artist and not romanized:
            return self.song_of
        name_of = artist_of if of_artist else title_of
        return _ranks([name_of(song.charts[0], romanized) for song in self.songs])[self.song_of]


def _containing(texts: list[str], word: str) -> Mask:
    return np.frombuffer(bytes(map(operator.contains, texts, repeat(word))), bool)


def _ranks(names: list[str]) -> Numbers:
    """The place of each name in alphabetical order. Equal names share one."""
    places = {name: place for place, name in enumerate(sorted(dict.fromkeys(names), key=folded))}
    return np.fromiter(map(places.__getitem__, names), np.intp, len(names))
