"""Exporting charts with their song and picture, for Take 0 or for another game."""

import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from take0.chart import Chart, dumps, load
from take0.charting.export_files import Archive, LooseFiles, Members
from take0.charting.export_games import Item, Packing, pack_osu, pack_quaver, pack_simfile, pack_smzip
from take0.files.disk import replacing
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import encode
from take0.files.names import numbered
from take0.store.library.catalog import audio_key, names_of
from take0.store.library.locate import Locator, song_folder
from take0.store.library.song_folders import chart_name, folder_name, song_name
from take0.store.profile.table import Table

_LOOSE_SUFFIXES = (".sm", ".qua")  # the rest are archives


def export(
    chart_paths: Sequence[Path],
    target: Path,
    cache: Path,
    picked_songs: Table[Path],
    progress: Callable[[float], object] = lambda share: None,
) -> list[str]:
    """Write the charts to `target`, whose suffix chooses the format. Returns warnings."""
    packers = {
        ".zip": _pack_zip,
        ".osz": pack_osu,
        ".qp": pack_quaver,
        ".qua": pack_quaver,
        ".smzip": pack_smzip,
        ".sm": pack_simfile,
    }
    if not (pack := packers.get(target.suffix.lower())):
        raise Take0Error("an export's name should end in .zip, .osz, .qp, .qua, .smzip or .sm", target)
    locator = Locator()
    items, warnings = [], []
    for path in chart_paths:
        chart = load(path)
        title, artist = names_of(chart.info, path)
        song = locator.song(path, chart.info) or picked_songs.get(audio_key(chart.info, path))
        if song is None and (chart.info.song_file or not chart.sounds):
            warnings.append(f"{path.name}: its song is missing, so it is exported without one.")
        named = replace(chart, info=replace(chart.info, title=title, artist=artist))
        items.append(Item(named, path, song, locator.art(path, chart.info)))
    with _writing(target) as members:
        pack(items, Packing(members, cache, progress, warnings))
    return warnings


@contextmanager
def _writing(target: Path) -> Iterator[Members]:
    if target.suffix.lower() in _LOOSE_SUFFIXES:
        with blaming(target, "written"), tempfile.TemporaryDirectory() as stage:
            files = LooseFiles(target, Path(stage))
            yield files
            files.finish()
    else:
        with replacing(target) as scratch, zipfile.ZipFile(scratch, "w", strict_timestamps=False) as archive:
            yield Archive(archive)


def _pack_zip(items: Sequence[Item], packing: Packing) -> None:
    packer = _ZipPacker(packing.members, Locator(), packing.warnings)
    for item in items:
        packer.add(*item)


@dataclass
class _ZipPacker:
    """Adds charts in song folders, with each song, picture and keysound only once in a folder."""

    _members: Members
    _locator: Locator
    _warnings: list[str]
    _folders: dict[tuple[str, Path | None], str] = field(default_factory=dict)
    _media: dict[tuple[str, Path], str] = field(default_factory=dict)

    def add(self, chart: Chart, path: Path, song: Path | None, art: Path | None) -> None:
        home = song or (song_folder(path) if chart.sounds else None)
        folder = self._folder(folder_name(chart.info.artist, chart.info.title), home)
        self._copy_sounds(folder, [*chart.sounds.files, *filter(None, [chart.info.preview_file])], path)
        song_file = self._copy(folder, song_name(song), song) if song else ""
        art_file = self._copy(folder, f"albumart{art.suffix.lower()}", art) if art else ""
        chart = replace(chart, info=replace(chart.info, song_file=song_file, art_file=art_file))
        data = path.read_bytes() if chart.modified else encode(dumps(chart))  # exporting isn't sealing
        self._members.add_data(chart_name(chart), data, f"{folder}notedata/")

    def _copy_sounds(self, folder: str, names: list[str], path: Path) -> None:
        for place, file in self._locator.sound_files(path, names).items():
            below, _, name = place.rpartition("/")
            self._copy(f"{folder}{below}/", name, file)
        if missing := [name for name in names if not self._locator.sound(path, name)]:
            self._warnings.append(
                f"{path.name}: {len(missing):,} of its sounds are missing, such as {missing[0]}."
            )

    def _folder(self, name: str, song: Path | None) -> str:
        if (name, song) not in self._folders:
            names = (f"{path.name}/" for path in numbered(Path(name), is_folder=True))
            self._folders[name, song] = next(free for free in names if free not in self._folders.values())
        return self._folders[name, song]

    def _copy(self, folder: str, name: str, path: Path) -> str:
        if (folder, path) not in self._media:
            self._media[folder, path] = self._members.add_file(name, path, folder)
        return self._media[folder, path]
