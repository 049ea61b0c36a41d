"""Making song folders: `Artist - Title/` with the song, its cover and `notedata/`."""

import shutil
from pathlib import Path

from take0.chart import Chart
from take0.files.disk import md5_of, replacing
from take0.files.errors import blaming
from take0.files.names import legal_name, numbered
from take0.store.locate import AUDIO_SUFFIXES


def folder_for(root: Path, artist: str, title: str, song_hash: str) -> Path:
    """The song's folder below `root`. One of the same name that holds another recording is passed over."""
    name = legal_name(f"{artist} - {title}" if artist else title)
    with blaming(root):
        return next(folder for folder in numbered(root / name, is_folder=True) if _suits(folder, song_hash))


def chart_name(chart: Chart) -> str:
    """As in the Flash game, `4key.note`, unless the chart has a difficulty name."""
    level = chart.info.difficulty_name
    return legal_name(f"{chart.keys}key-{level}" if level else f"{chart.keys}key") + ".note"


def song_name(song: Path) -> str:
    return "song" + (song.suffix.lower() if song.suffix.lower() in AUDIO_SUFFIXES else ".audio")


def copy_beside(source: Path, target: Path) -> Path:
    """Returns where the copy is: at `target`, or at a numbered name if another file is there."""
    source_hash = md5_of(source)
    with blaming(target, "written"):
        path = next(path for path in numbered(target) if not path.exists() or md5_of(path) == source_hash)
        if not path.exists():
            with replacing(path) as scratch:
                shutil.copyfile(source, scratch)
    return path


def _suits(folder: Path, song_hash: str) -> bool:
    if not folder.is_dir():
        return not folder.exists()
    return all(md5_of(song) == song_hash for song in folder.glob("song.*") if song.is_file())
