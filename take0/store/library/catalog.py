"""Making the library's entries from charts, and grouping them into songs."""

import os
from collections.abc import Iterable
from pathlib import Path

from take0.analysis.difficulty import difficulty_of_rows
from take0.chart import ChartInfo
from take0.chart.entries import ChartEntry, SongEntry
from take0.chart.table import NoteTable, density_of, load_table
from take0.files.bundled import bundled_folder
from take0.files.errors import Take0Error
from take0.files.names import suffix_of
from take0.files.text import clean_line, folded
from take0.formats.sources import ARCHIVE_SUFFIXES
from take0.store.library.locate import Locator, song_folder

DENSITY_BINS = 64
BUNDLED_PACK = "Take 0"
_BUNDLED_FOLDER = bundled_folder()


def read_entry(path: Path, locator: Locator) -> ChartEntry:
    try:
        return entry_of(load_table(path), path, locator)
    except Take0Error as error:
        return broken_entry(path, error)


def broken_entry(path: Path, error: Take0Error) -> ChartEntry:
    problem = error.cause if error.path == path else error.brief
    return ChartEntry(path=os.fsencode(path), title=clean_line(path.name), problem=clean_line(problem))


def entry_of(table: NoteTable, path: Path, locator: Locator) -> ChartEntry:
    chart, rows, note_hash = table
    info, end_ms = chart.info, int(rows[:, 2].max())
    title, artist = names_of(info, path)
    return ChartEntry(
        path=os.fsencode(path),
        title=title,
        artist=artist,
        title_romanized=info.title_romanized,
        artist_romanized=info.artist_romanized,
        author=info.author,
        tags=info.tags,
        pack=info.pack or pack_of(path),
        keys=chart.keys,
        difficulty_name=info.difficulty_name,
        note_hash=note_hash,
        bpm=float(chart.grid.main_bpm(end_ms)),
        length_ms=end_ms,
        note_count=len(rows),
        difficulty=difficulty_of_rows(rows),
        density=density_of(rows, DENSITY_BINS),
        preview_ms=info.preview_ms,
        modified=chart.modified,
        draft=info.draft,
        has_scroll=bool(chart.scroll),
        audio_key=audio_key(info, path),
        song_path=_stored(locator.song(path, info)),
        art_path=_stored(locator.art(path, info)),
        keysounded=bool(chart.sounds),
    )


def _stored(path: Path | None) -> bytes | None:
    return os.fsencode(path) if path else None


def names_of(info: ChartInfo, chart_path: Path) -> tuple[str, str]:
    """Title and artist, from the folder's name `Artist - Title` where the chart has none."""
    folder = song_folder(chart_path)
    artist, _, title = clean_line(folder.name).partition(" - ")
    if not title:
        in_song_folder = folder != chart_path.absolute().parent
        artist, title = "", artist if in_song_folder else clean_line(chart_path.stem)
    return info.title or title, info.artist or artist


def pack_of(chart_path: Path) -> str:
    """The name of the folder or archive that holds the song's folder."""
    holder = song_folder(chart_path).parent
    if holder == _BUNDLED_FOLDER:
        return BUNDLED_PACK
    return clean_line(holder.stem if suffix_of(holder) in ARCHIVE_SUFFIXES else holder.name)


def audio_key(info: ChartInfo, chart_path: Path) -> str:
    """What a song's own offset and its picked file are kept under: the recording, as far as it is known."""
    return info.song_hash.lower() or folded("\n".join(names_of(info, chart_path)))


def group_songs(charts: Iterable[ChartEntry]) -> list[SongEntry]:
    """Group charts into songs, in order of title. Each broken file is a song of its own, after the rest."""
    groups: dict[str, list[ChartEntry]] = {}
    for chart in charts:
        key = clean_line(str(chart.path)) if chart.problem else folded(f"{chart.title}\n{chart.artist}")
        groups.setdefault(key, []).append(chart)
    songs = [_song_of(key, group) for key, group in groups.items()]
    return sorted(songs, key=lambda song: (not song.key_modes, song.key))


def _song_of(key: str, charts: list[ChartEntry]) -> SongEntry:
    charts.sort(key=lambda chart: (chart.keys, chart.difficulty, chart.origin))
    key_modes = tuple(dict.fromkeys(chart.keys for chart in charts if chart.keys))
    return SongEntry(key, tuple(charts), key_modes)
