"""Copying an imported chart's keysounds into its song folder."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from take0.chart import Chart
from take0.files.disk import md5_of
from take0.files.listings import parts_of, sound_stem
from take0.files.names import legal_name, numbered
from take0.files.text import folded
from take0.formats.sources import SourceFile
from take0.store.library.song_folders import copy_source

_NAMES_SHOWN = 3
_MAX_DEPTH = 4  # of folders; a deeper path is one on the charter's computer


class SoundFolder:
    """The sounds that a song's charts share. None is ever replaced, as another chart may play it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        # A sound is found whatever its case and suffix, so two that differ only in those can't both be here.
        files = (Path(home, name) for home, _, names in os.walk(path) for name in names)
        self._files = {self._key(file): file for file in files}
        self._hashes: dict[Path, str] = {}

    def add(self, name: str, file: SourceFile, md5: str) -> str:
        """Copy in the sound that a chart calls `name`. Returns that, or a new name if it is taken or illegal."""
        *folders, stem = parts_of(sound_stem(name)) or [""]
        if len(folders) > _MAX_DEPTH or any(legal_name(folder) != folder for folder in folders):
            folders = []
        wanted = self._path.joinpath(*map(str.lower, folders), legal_name(stem) + file.suffix)
        path = next(path for path in numbered(wanted) if self._suits(path, md5))
        if self._key(path) not in self._files:
            copy_source(file, path)
            self._files[self._key(path)], self._hashes[path] = path, md5
        if self._key(path) == folded("/".join(parts_of(sound_stem(name)))):
            return name
        return path.relative_to(self._path).as_posix()

    def _suits(self, path: Path, md5: str) -> bool:
        if (there := self._files.get(self._key(path))) is None:
            return not os.path.lexists(path)
        if there not in self._hashes:
            self._hashes[there] = md5_of(there)
        return self._hashes[there] == md5

    def _key(self, path: Path) -> str:
        return folded(sound_stem(path.relative_to(self._path).as_posix()))


def renamed(chart: Chart, names: Mapping[str, str]) -> Chart:
    clips = tuple(clip._replace(file=names.get(clip.file, clip.file)) for clip in chart.sounds.clips)
    info = replace(chart.info, preview_file=names.get(chart.info.preview_file, chart.info.preview_file))
    return replace(chart, info=info, sounds=replace(chart.sounds, clips=clips))


def missing_warning(missing: list[str], total: int) -> str:
    shown = ", ".join(missing[:_NAMES_SHOWN]) + (", …" if len(missing) > _NAMES_SHOWN else "")
    if total == 1:
        return f"its sound, {shown}, is missing"
    share = "all" if len(missing) == total else f"{len(missing):,}"
    return f"{share} of its {total:,} sounds {'is' if len(missing) == 1 else 'are'} missing ({shown})"
