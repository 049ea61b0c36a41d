"""Making song folders: `Artist - Title/` with the song, its cover and `notedata/`."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from take0.chart import Chart, load
from take0.chart.notefile import encoded
from take0.files.disk import md5_of, replacing, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.names import AUDIO_SUFFIXES, legal_name, numbered, suffix_of
from take0.formats.sources import SourceFile


def folder_name(artist: str, title: str) -> str:
    return legal_name(f"{artist} - {title}" if artist else title)


def folder_for(root: Path, artist: str, title: str, song_hash: str) -> Path:
    """The song's folder below `root`. One of the same name that holds another recording is passed over."""
    name = folder_name(artist, title)
    with blaming(root):
        return next(folder for folder in numbered(root / name, is_folder=True) if _suits(folder, song_hash))


def chart_name(chart: Chart) -> str:
    """A chart's file name: `4key.note` as in the Flash game, or `4key-Hard.note` with a difficulty name."""
    level = chart.info.difficulty_name
    return legal_name(f"{chart.keys}key-{level}" if level else f"{chart.keys}key") + ".note"


def song_name(song: Path) -> str:
    return "song" + (suffix_of(song) if suffix_of(song) in AUDIO_SUFFIXES else ".audio")


def place_for(md5: str, target: Path) -> Path:
    """`target`, or a numbered name if a file with other bytes is there."""
    return next(path for path in numbered(target) if not os.path.lexists(path) or md5_of(path) == md5)


def copy_source(file: SourceFile, path: Path) -> None:
    with replacing(path) as scratch, file.open() as stream, scratch.open("wb") as copy:
        shutil.copyfileobj(stream, copy)


def copy_beside(source: Path, target: Path) -> Path:
    """Copy a file to `target` or a numbered name, overwriting nothing. Returns where the copy is."""
    path = place_for(md5_of(source), target)
    if not os.path.lexists(path):
        with replacing(path) as scratch:
            shutil.copyfile(source, scratch)
    return path


def keep_chart(chart: Chart, target: Path) -> Path:
    """Save a chart at `target` or a numbered name, overwriting nothing.

    If a file there already has the same notes, its path is returned instead.
    """
    for path in numbered(target):
        if not os.path.lexists(path):
            write_atomically(path, encoded(chart))
            break
        with suppress(Take0Error):
            if load(path).note_hash == chart.note_hash:
                break
    return path


def _suits(folder: Path, song_hash: str) -> bool:
    if not folder.is_dir():
        return not folder.exists()
    songs = [song for song in folder.glob("song.*") if song.is_file()]
    if song_hash and not songs:
        return not any(map(_is_all_keysounds, folder.glob("notedata/*.note")))  # it would play this song too
    return all(md5_of(song) == song_hash for song in songs)


def _is_all_keysounds(path: Path) -> bool:
    with suppress(Take0Error):
        chart = load(path)
        return bool(chart.sounds) and not chart.info.song_file
    return False
