"""Converting files, archives and folders into song folders."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from take0.chart import Chart, load, save
from take0.chart.notefile import encoded
from take0.files.errors import Take0Error, blaming
from take0.files.listings import Listings
from take0.files.text import DETECT, clean_line
from take0.formats import media, sources
from take0.formats.foreign import Skipped
from take0.formats.reading import Imported, read_source
from take0.formats.sources import (
    ARCHIVE_SUFFIXES,
    CONVERTED_SUFFIXES,
    SEALED_SUFFIXES,
    Source,
    SourceFile,
    disk_source,
    walk,
)
from take0.store.library.catalog import names_of, pack_of
from take0.store.library.locate import SOUNDS, Locator, song_folder
from take0.store.library.song_folders import (
    chart_name,
    copy_source,
    folder_for,
    folder_name,
    place_for,
    song_name,
)
from take0.store.library.sound_files import SoundFolder, missing_warning, renamed
from take0.store.library.updating import Placed, add_extras, copy_with_song, place, place_own


class Converted(NamedTuple):
    source: Path
    path: Path
    name: str
    keys: int
    notes: int
    changes: dict[str, int]
    warnings: list[str]


class Refused(NamedTuple):
    """Something that wasn't converted. `chart` says which, if the file has several."""

    source: Path
    chart: str
    reason: str

    def error(self) -> Take0Error:
        return Take0Error(f"{self.chart}: {self.reason}" if self.chart else self.reason, self.source)


@dataclass
class Report:
    converted: list[Converted] = field(default_factory=list)
    skipped: list[Refused] = field(default_factory=list)


def convert(
    paths: Sequence[Path],
    target: Path,
    progress: Callable[[float], object] = lambda share: None,
    code_page: str = DETECT,
    played: Container[str] = (),
    song_problem: Callable[[Path], str] = lambda song: "",
) -> Report:
    """Convert charts into `target`, one by one. If it is stopped, what was done stays and isn't done twice.

    `played` are the note hashes that have scores. An update never takes such notes away.
    `song_problem` is shown each song in its new place, and returns a warning or nothing.
    """
    converter = _Converter(target.absolute(), progress, code_page, played, song_problem)
    files: dict[Path, bool] = {}  # with whether it was named itself, and not found in a folder
    for path in paths:
        found = {file: file == path.absolute() for file in walk(path.absolute(), CONVERTED_SUFFIXES)}
        if not found and not os.access(path, os.R_OK):
            converter.report.skipped.append(Refused(path, "", "it is missing or can't be read"))
        elif not found and (sealed := list(walk(path.absolute(), SEALED_SUFFIXES))):
            found = dict.fromkeys(sealed, False)  # each is refused, with what to do about it
        elif not found:
            converter.report.skipped.append(Refused(path, "", "it has no charts of other games"))
        files |= found
    for index, path in enumerate(files):
        converter.convert_path(path, files[path], index / len(files), 1 / len(files))
    _name_loose_packs(converter.report.converted)
    progress(1.0)
    return converter.report


def _name_loose_packs(converted: list[Converted]) -> None:
    """A folder with the charts of several songs lying loose in it is their pack, and not a song's folder."""
    by_folder: dict[Path, list[Converted]] = defaultdict(list)
    for each in converted:
        by_folder[each.source.parent].append(each)
    for folder, group in by_folder.items():
        if not os.path.isdir(folder) or len({each.path.parent for each in group}) < 2:
            continue
        with suppress(Take0Error):  # the charts are there, whatever their pack is called
            charts = {each.path: load(each.path) for each in group}
            titles = {chart.info.title for chart in charts.values()}
            artists = {chart.info.artist for chart in charts.values()}
            if len(titles) > 1 and len(artists) > 1:  # one song's charts often differ in either
                for path, chart in charts.items():
                    if chart.info.pack == pack_of(group[0].source) and not chart.modified:
                        save(replace(chart, info=replace(chart.info, pack=clean_line(folder.name))), path)


class _Converter:
    def __init__(
        self,
        target: Path,
        progress: Callable[[float], object],
        code_page: str,
        played: Container[str],
        song_problem: Callable[[Path], str],
    ) -> None:
        self._played = played
        self._song_problem = cache(song_problem)  # a song's charts share it
        self.report = Report()
        self._target = target
        self._progress = progress
        self._code_page = code_page
        self._claimed: set[Path] = set()
        self._hashes: dict[Path, str] = {}
        self._named_file: Path | None = None
        self._done = 0.0
        self._sound_folder = lru_cache(1)(SoundFolder)  # a song's charts come one after another

    def convert_path(self, path: Path, is_named: bool, done: float, share: float) -> None:
        self._named_file = path if is_named else None
        try:
            self._convert(disk_source(path, Listings()), done, share, 0)
        except Take0Error as error:
            self._refuse(path, "", error)

    def _convert(self, source: Source, done: float, share: float, depth: int) -> None:
        self._done = done
        self._progress(done)
        label = source.file.label
        try:
            if source.file.suffix not in ARCHIVE_SUFFIXES:
                for found in read_source(source, self._code_page):
                    self._take(source, found)
                return
            if depth > 1:
                raise Take0Error("archives are opened only two deep")
            suffixes = (*CONVERTED_SUFFIXES, ".note")
            with sources.archive_sources(source.file, suffixes, self._code_page) as members:
                if not members:
                    raise Take0Error("the archive has no charts")
                for index, inner in enumerate(members):
                    self._convert(inner, done + share * index / len(members), share / len(members), depth + 1)
        except Take0Error as error:
            self._refuse(label, "", error)

    def _refuse(self, label: Path, chart: str, error: Take0Error) -> None:
        reason = error.cause if error.path in (None, label) else f"{error.path}: {error.cause}"
        self.report.skipped.append(Refused(label, chart, reason))

    def _take(self, source: Source, found: Imported | Skipped) -> None:
        label = source.file.label
        if isinstance(found, Skipped):
            self.report.skipped.append(Refused(label, *found))
            return
        chart = found.chart
        warnings = list(found.warnings)
        song, art = (self._readable(file, warnings) for file in (found.song, found.art))
        try:
            if song is None and found.data is None and (path := self._copy_with_song(label, chart)):
                notice = self._add_to_copy(source, chart, path, warnings)
            else:
                path, notice = self._write(source, replace(found, song=song, art=art), warnings)
                if song is None and (chart.info.song_file or not chart.sounds):
                    warnings.append(
                        f"its song, {chart.info.song_file or 'which it does not name'}, is missing"
                    )
        except Take0Error as error:
            self._refuse(label, chart.info.difficulty_name, error)
            return
        self._claimed.add(path)
        if notice:
            warnings.append(notice)
        title, level = chart.info.title, chart.info.difficulty_name
        name = f"{title} [{level}]" if level else title
        converted = Converted(label, path, name, chart.keys, len(chart.notes), dict(found.changes), warnings)
        self.report.converted.append(converted)

    def _readable(self, file: SourceFile | None, warnings: list[str]) -> SourceFile | None:
        """Hash a file and return it. If it can't be read, add a warning and return None."""
        try:
            if file and file.label not in self._hashes:
                with blaming(file.label), file.open() as stream:
                    digest = hashlib.md5(usedforsecurity=False)
                    while block := stream.read(1 << 20):
                        digest.update(block)
                self._hashes[file.label] = digest.hexdigest()
        except Take0Error as error:
            warnings.append(error.brief.rstrip("."))
            return None
        return file

    def _copy_with_song(self, label: Path, chart: Chart) -> Path | None:
        title, artist = names_of(chart.info, label)
        folder = self._target / folder_name(artist, title)
        return copy_with_song(chart, folder, f"notedata/{chart_name(chart)}", self._claimed)

    def _add_to_copy(self, source: Source, chart: Chart, path: Path, warnings: list[str]) -> str:
        """Bring the copy that has a song up to date, if it has the same times. Else return a notice."""
        old = load(path)
        if old.note_hash != chart.note_hash or chart.info.song_file or not chart.sounds:
            return "its song is missing, so the copy that came with the song stays as it is"
        files = self._sound_files(source, chart, warnings)
        songs = {name for name, file in files.items() if self._hashes[file.label] == old.info.song_hash}
        others = {name: file for name, file in files.items() if name not in songs}
        chart = self._with_sounds(chart, others, song_folder(path))
        if songs and (song := Locator().song(path, old.info)):  # as a keysound it keeps time with the others
            chart = renamed(chart, dict.fromkeys(songs, song.name))
            old = replace(old, info=replace(old.info, song_file=""))
        return add_extras(path, old, chart).notice

    def _sound_files(self, source: Source, chart: Chart, warnings: list[str]) -> dict[str, SourceFile]:
        """The chart's keysounds that are there and can be read, by its names for them."""
        names = list(dict.fromkeys(clip.file for clip in chart.sounds.clips))
        subfolder = SOUNDS if source.file.suffix == ".note" else ""
        found = {
            name: self._readable(media.find_sound(source.folder, name, subfolder), [])
            for name in filter(None, [*names, chart.info.preview_file])
        }
        if missing := [name for name in names if not found.get(name)]:
            warnings.append(missing_warning(missing, len(names)))
        return {name: file for name, file in found.items() if file}

    def _with_sounds(self, chart: Chart, files: dict[str, SourceFile], folder: Path) -> Chart:
        """Copy the sounds into a song's folder, and return the chart with the names that they have there."""
        names = {}
        for name, file in files.items():
            self._progress(self._done)  # which is where an import can be stopped
            names[name] = self._sound_folder(folder / SOUNDS).add(name, file, self._hashes[file.label])
        return renamed(chart, names) if names else chart

    def _write(self, source: Source, found: Imported, warnings: list[str]) -> Placed:
        label, chart, song, art, data = source.file.label, found.chart, found.song, found.art, found.data
        song_hash = self._hashes[song.label] if song else ""
        title, artist = names_of(chart.info, label)
        folder = folder_for(self._target, artist, title, song_hash)
        song_file = self._copy(song, folder / song_name(song.label)) if song else found.awaited_song
        if song and (problem := self._song_problem(folder / song_file)):
            warnings.append(problem)
        art_file = self._copy(art, folder / f"albumart{art.suffix}") if art else ""
        chart = self._with_sounds(chart, self._sound_files(source, chart, warnings), folder)
        if data is not None and chart != found.chart and not chart.modified:
            data = encoded(chart)
        info = replace(chart.info, song_hash=song_hash, song_file=song_file, art_file=art_file)
        is_lone_archive = song_folder(label) == self._named_file
        info = replace(info, pack=clean_line(song_folder(label).stem) if is_lone_archive else pack_of(label))
        chart = replace(chart, info=info)
        target = folder / "notedata" / chart_name(chart)
        if data is not None:
            return place_own(chart, data, target, self._claimed)
        return place(chart, target, self._claimed, self._played)

    def _copy(self, file: SourceFile, target: Path) -> str:
        path = place_for(self._hashes[file.label], target)
        if not os.path.lexists(path):
            copy_source(file, path)
        return path.name
