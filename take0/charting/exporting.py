"""A song's charts as one archive: a Take 0 zip, or an .osz for osu!mania and Quaver."""

import tempfile
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import soundfile

from take0.audio.song import SAMPLE_RATE, Song
from take0.chart import Chart, dumps, load
from take0.files.disk import replacing
from take0.files.errors import Take0Error
from take0.files.jsonfile import encode
from take0.files.names import legal_name, numbered
from take0.formats.osu import beatmap, writer
from take0.store.library.catalog import audio_key, names_of
from take0.store.library.locate import Locator
from take0.store.library.song_folders import chart_name, folder_name, song_name
from take0.store.profile.table import Table

_OSU_AUDIO = (".mp3", ".ogg")


def export(
    chart_paths: Sequence[Path],
    target: Path,
    cache: Path,
    picked_songs: Table[Path],
    progress: Callable[[float], object] = lambda share: None,
) -> list[str]:
    """Write the charts to `target`, whose suffix chooses the format. Returns warnings."""
    as_osz = target.suffix.lower() == ".osz"
    if not as_osz and target.suffix.lower() != ".zip":
        raise Take0Error("an export's name should end in .zip or .osz", target)
    locator = Locator()
    warnings = []
    with replacing(target) as scratch, zipfile.ZipFile(scratch, "w", strict_timestamps=False) as archive:
        packer = _Packer(archive, cache, as_osz, progress)
        for path in chart_paths:
            chart = load(path)
            title, artist = names_of(chart.info, path)
            picked = picked_songs.get(audio_key(chart.info, path))
            song = locator.song(path, chart.info) or picked
            if song is None:
                warnings.append(f"{path.name}: its song is missing, so it is exported without one.")
            info = replace(chart.info, title=title, artist=artist)
            packer.add(replace(chart, info=info), path, song, locator.art(path, chart.info))
    return warnings


@dataclass
class _Packer:
    """Adds charts to an archive, with each song and picture only once."""

    _archive: zipfile.ZipFile
    _cache: Path
    _as_osz: bool
    _progress: Callable[[float], object]
    _folders: dict[tuple[str, Path | None], str] = field(default_factory=dict)
    _members: dict[tuple[str, Path], str] = field(default_factory=dict)

    def add(self, chart: Chart, path: Path, song: Path | None, art: Path | None) -> None:
        name = folder_name(chart.info.artist, chart.info.title)
        folder = "" if self._as_osz else self._folder(name, song)
        song_file = self._media(folder, song_name(song), song) if song else ""
        art_file = self._media(folder, f"albumart{art.suffix.lower()}", art) if art else ""
        info = replace(chart.info, song_file=song_file, art_file=art_file)
        chart = replace(chart, info=info)
        if self._as_osz:
            version = f"{chart.keys}K {info.difficulty_name}".strip()
            data = encode(writer.write(chart, version, -beatmap.AUDIO_OFFSET_MS if song else 0))
            member = self._unused("", f"{name} [{legal_name(version)}].osu")
        else:
            data = path.read_bytes() if chart.modified else encode(dumps(chart))  # exporting isn't sealing
            member = self._unused(f"{folder}notedata/", chart_name(chart))
        self._archive.writestr(member, data, zipfile.ZIP_DEFLATED)

    def _folder(self, name: str, song: Path | None) -> str:
        if (name, song) not in self._folders:
            names = (f"{path.name}/" for path in numbered(Path(name), is_folder=True))
            self._folders[name, song] = next(free for free in names if free not in self._folders.values())
        return self._folders[name, song]

    def _unused(self, folder: str, name: str) -> str:
        taken = {member.lower() for member in self._archive.namelist()}
        members = (folder + path.name for path in numbered(Path(name)))
        return next(member for member in members if member.lower() not in taken)

    def _media(self, folder: str, name: str, path: Path) -> str:
        if (folder, path) not in self._members:
            recodes = self._as_osz and name.startswith("song") and not name.endswith(_OSU_AUDIO)
            member = self._members[folder, path] = self._unused(folder, "song.ogg" if recodes else name)
            with tempfile.TemporaryDirectory() as scratch:
                source = self._as_ogg(path, Path(scratch, "song.ogg")) if recodes else path
                self._archive.write(source, member)
        return self._members[folder, path].removeprefix(folder)

    def _as_ogg(self, path: Path, target: Path) -> Path:
        song = Song.open(path, self._cache)
        with soundfile.SoundFile(target, "w", SAMPLE_RATE, 2, compression_level=0.4) as ogg:
            for block in song.blocks():
                ogg.write(block)
                self._progress(min(1.0, ogg.frames * 1000 / SAMPLE_RATE / song.length_ms))
        return target
