"""What the library knows of a chart or a song without opening its files again.

These are msgspec structs, so that the index loads tens of thousands without running any Python for each.
"""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

# A stored path is its `os.fsencode`. Making a Path takes longer than loading a whole entry, so that waits for its use.
if TYPE_CHECKING:
    _Stored = Any
else:
    _Stored = bytes


class _ChartFields(msgspec.Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    path: _Stored
    source: _Stored | None = None
    title: str
    artist: str = ""
    title_romanized: str = ""  # empty where the chart gives none
    artist_romanized: str = ""
    author: str = ""
    tags: str = ""  # words to search by, with spaces between them
    pack: str = ""
    added_s: float = 0.0  # when it entered the library, in seconds since 1970
    problem: str = ""
    damaged: bool = False  # `source` looks cut short or partly blank
    keys: int = 0
    difficulty_name: str = ""
    note_hash: str = ""
    bpm: float = 0.0
    length_ms: int = 0
    note_count: int = 0
    difficulty: float = 0.0
    density: bytes = b""  # notes in equal stretches of time, from 0 to 255
    preview_ms: int | None = None
    modified: bool = False
    draft: bool = False
    has_scroll: bool = False  # scroll effects
    audio_key: str = ""
    song_path: _Stored | None = None
    art_path: _Stored | None = None
    keysounded: bool = False


class ChartEntry(_ChartFields, frozen=True):
    """One chart in the library. A file that can't be played has a `problem`, and no key mode."""

    @property  # type: ignore[misc]
    def path(self) -> Path:
        return _path_of(super().path)

    @property  # type: ignore[misc]
    def source(self) -> Path | None:
        """Another game's file, of which `path` is a copy in the cache."""
        return _path_of(stored) if (stored := super().source) else None

    @property  # type: ignore[misc]
    def song_path(self) -> Path | None:
        return _path_of(stored) if (stored := super().song_path) else None

    @property  # type: ignore[misc]
    def art_path(self) -> Path | None:
        return _path_of(stored) if (stored := super().art_path) else None

    @property
    def origin(self) -> bytes:
        """The file that it was read from, as stored. Unlike a Path, this is quick to get from every entry."""
        return os.fsencode(super().source or super().path)

    @property
    def has_song(self) -> bool:
        """Whether there is anything to hear: a song file, or keysounds."""
        return self.keysounded or super().song_path is not None


class SongEntry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Charts of one song, by key mode and then from easy to hard. `key` stays the same between starts."""

    key: str
    charts: tuple[ChartEntry, ...]
    key_modes: tuple[int, ...]

    @property
    def title(self) -> str:
        return self.charts[0].title

    @property
    def artist(self) -> str:
        return self.charts[0].artist


@cache
def _path_of(stored: bytes | Path) -> Path:
    return Path(os.fsdecode(stored))
