"""A song's charts as one archive: a Take 0 zip, or an .osz for osu!mania and Quaver."""

import tempfile
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path

from take0.audio.song import Audible, Song
from take0.chart import Chart, dumps, load
from take0.charting import osu_media
from take0.files.disk import replacing
from take0.files.errors import Take0Error
from take0.files.jsonfile import encode
from take0.files.names import legal_name, numbered
from take0.formats.osu import beatmap, writer
from take0.live.keysounds import open_mix
from take0.store.library.catalog import audio_key, names_of
from take0.store.library.locate import Locator, song_folder
from take0.store.library.song_folders import chart_name, folder_name, song_name
from take0.store.profile.table import Table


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
    warnings: list[str] = []
    with replacing(target) as scratch, zipfile.ZipFile(scratch, "w", strict_timestamps=False) as archive:
        members = _Members(archive)
        packer = (
            _OszPacker(members, cache, progress, warnings)
            if as_osz
            else _ZipPacker(members, locator, warnings)
        )
        for path in chart_paths:
            chart = load(path)
            title, artist = names_of(chart.info, path)
            picked = picked_songs.get(audio_key(chart.info, path))
            song = locator.song(path, chart.info) or picked
            if song is None and (chart.info.song_file or not chart.sounds):
                warnings.append(f"{path.name}: its song is missing, so it is exported without one.")
            info = replace(chart.info, title=title, artist=artist)
            packer.add(replace(chart, info=info), path, song, locator.art(path, chart.info))
    return warnings


class _Members:
    """An archive that is being written, in which no two names differ by letter case alone."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._taken: set[str] = set()

    def add_data(self, name: str, data: bytes, folder: str = "") -> str:
        """Add a file under `name` or a numbered one, and return that name."""
        name = self._claim(folder, name)
        self._archive.writestr(folder + name, data, zipfile.ZIP_DEFLATED)
        return name

    def add_file(self, name: str, path: Path, folder: str = "") -> str:
        name = self._claim(folder, name)
        self._archive.write(path, folder + name)
        return name

    def _claim(self, folder: str, name: str) -> str:
        names = (path.name for path in numbered(Path(name)))
        name = next(free for free in names if (folder + free).lower() not in self._taken)
        self._taken.add((folder + name).lower())
        return name


@dataclass
class _ZipPacker:
    """Adds charts in song folders, with each song, picture and keysound only once in a folder."""

    _members: _Members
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


@dataclass
class _OszPacker:
    """Adds charts as .osu files, with each song and picture only once and in a format that osu! opens."""

    _members: _Members
    _cache: Path
    _progress: Callable[[float], object]
    _warnings: list[str]
    _media: dict[Path, str] = field(default_factory=dict)
    _mixes: dict[object, str] = field(default_factory=dict)
    _versions: set[tuple[str, str]] = field(default_factory=set)

    def add(self, chart: Chart, path: Path, song: Path | None, art: Path | None) -> None:
        if song and song not in self._media and not chart.sounds:
            self._media[song] = self._add_song(song)
        if art and art not in self._media:
            self._media[art] = self._add_picture(art)
        song_file, art_file = (self._media.get(file, "") if file else "" for file in (song, art))
        if chart.sounds:
            song_file = self._add_mix(chart, path, song)
        chart = replace(chart, info=replace(chart.info, song_file=song_file, art_file=art_file))
        title, artist = writer.ascii_names(chart.info)
        name = folder_name(artist, title)
        version = self._unused_version(name, chart)
        text = writer.write(chart, version, -beatmap.AUDIO_OFFSET_MS if song_file else 0)
        self._members.add_data(f"{name} [{legal_name(version)}].osu", encode(text))

    def _unused_version(self, name: str, chart: Chart) -> str:
        """A difficulty name that no other chart of the song has, since osu! tells them apart by it."""
        first = f"{chart.keys}K {writer.ascii_name(chart.info.difficulty_name, '')}".strip()
        versions = chain([first], (f"{first} ({number})" for number in count(2)))
        version = next(free for free in versions if (name, free.lower()) not in self._versions)
        self._versions.add((name, version.lower()))
        return version

    def _add_song(self, path: Path) -> str:
        if suffix := osu_media.playable_suffix(path):
            return self._members.add_file(f"song{suffix}", path)
        song = Song.open(path, self._cache)
        if song.damage:
            self._warnings.append(song.damage.brief)
        return self._add_encoded(song)

    def _add_mix(self, chart: Chart, path: Path, song: Path | None) -> str:
        """Add the keysounds as one song, since osu! can neither slice a sound nor cut it short."""
        sounds = chart.sounds
        cues = sorted((cue.time_ms, sounds.clips[cue.clip], cue.volume) for cue in sounds.cues)
        music = (song_folder(path), song, sounds.cuts, *cues)  # a song's charts often differ only in lanes
        if music not in self._mixes:
            mix = open_mix(chart, path, self._cache, Song.open(song, self._cache) if song else None)
            self._mixes[music] = self._add_encoded(mix) if mix.length_ms > 0 else ""
            if mix.bank.problem:
                self._warnings.append(f"{path.name}: {mix.bank.problem}.")
        return self._mixes[music]

    def _add_encoded(self, song: Audible) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            ogg = Path(scratch, "song.ogg")
            osu_media.write_vorbis(song, ogg, self._progress)
            return self._members.add_file(ogg.name, ogg)

    def _add_picture(self, path: Path) -> str:
        try:
            data, suffix = osu_media.shown_picture(path)
        except Take0Error as error:
            self._warnings.append(f"{path.name}: {error.cause}, so it is left out.")
            return ""
        return self._members.add_data(f"albumart{suffix}", data)
