"""What the library knows of a chart or a song without opening its files again."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class ChartEntry:
    """One chart in the library. A file that can't be played has a `problem`, and no key mode."""

    path: Path
    source: Path | None = None  # another game's file, of which `path` is a copy in the cache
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
    audio_key: str = ""
    song_path: Path | None = None
    art_path: Path | None = None


@dataclass(frozen=True)
class SongEntry:
    """Charts of one song, by key mode and then from easy to hard. `key` stays the same between starts."""

    key: str
    charts: tuple[ChartEntry, ...]
    key_modes: tuple[int, ...]
    search_text: str

    @property
    def title(self) -> str:
        return self.charts[0].title

    @property
    def artist(self) -> str:
        return self.charts[0].artist
