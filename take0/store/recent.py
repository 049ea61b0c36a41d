"""The songs that were last open in the editor."""

from pathlib import Path

import msgspec

from take0.store.remembered import Place, Remembered

_KEPT = 30


class RecentSong(msgspec.Struct, frozen=True):
    chart: str  # the path of the chart that was open
    title: str
    artist: str
    charts: tuple[str, ...]  # the names of the set's charts
    song_hash: str = ""


class _Recent(Place, frozen=True):
    songs: tuple[RecentSong, ...] = ()


def recent_songs(data_folder: Path) -> tuple[RecentSong, ...]:
    """The latest first."""
    return Remembered(data_folder / "recent.json", _Recent).value.songs


def note_recent(data_folder: Path, song: RecentSong) -> None:
    def key(each: RecentSong) -> tuple[Path, str]:
        return Path(each.chart).parent, each.song_hash or each.title

    file = Remembered(data_folder / "recent.json", _Recent)
    others = [each for each in file.value.songs if key(each) != key(song) and each.chart != song.chart]
    file.keep(_Recent(songs=(song, *others)[:_KEPT]))
