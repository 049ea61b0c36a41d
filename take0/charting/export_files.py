"""Where an export's files go: into an archive, or beside each other in a folder."""

import hashlib
import shutil
import zipfile
from pathlib import Path
from typing import Protocol

from take0.files.disk import md5_of, replacing
from take0.files.errors import blaming
from take0.files.names import numbered
from take0.formats.foreign import EXPORT_MARK
from take0.store.library.song_folders import place_for


class Members(Protocol):
    """Each method adds a file under `name` or a numbered one, and returns that name."""

    def add_data(self, name: str, data: bytes, folder: str = "") -> str: ...

    def add_file(self, name: str, path: Path, folder: str = "") -> str: ...


class Archive:
    """An archive that is being written, in which no two names differ by letter case alone."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._taken: set[str] = set()

    def add_data(self, name: str, data: bytes, folder: str = "") -> str:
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


class LooseFiles:
    """Files in the folder of `target`, which is the first chart. Only it and our own earlier charts are replaced.

    They wait in `stage` until `finish`, so an export that fails leaves nothing behind.
    """

    def __init__(self, target: Path, stage: Path) -> None:
        self._target = target
        self._stage = stage
        self._places: list[Path] = []

    def add_data(self, name: str, data: bytes, folder: str = "") -> str:
        wanted = self._target.with_name(name)
        if wanted.suffix != self._target.suffix.lower():
            place = place_for(hashlib.md5(data, usedforsecurity=False).hexdigest(), self._free(wanted))
        elif self._target in self._places:
            own = self._target.with_name(f"{self._target.stem} {name[name.rfind(' [') + 1 :]}")
            unclaimed = (path for path in numbered(own) if path not in self._places)
            place = next(path for path in unclaimed if not path.exists() or is_exported_chart(path))
        else:
            place = self._target
        self._staged(place).write_bytes(data)
        return place.name

    def add_file(self, name: str, path: Path, folder: str = "") -> str:
        place = place_for(md5_of(path), self._free(self._target.with_name(name)))
        shutil.copyfile(path, self._staged(place))
        return place.name

    def finish(self) -> None:
        for index, place in enumerate(self._places):
            with replacing(place) as scratch:
                shutil.copyfile(self._stage / str(index), scratch)

    def _free(self, wanted: Path) -> Path:
        """A name that no other file of this export has. Media are named after the chart."""
        own = wanted.with_name(self._target.stem + wanted.suffix)
        number = sum(place.suffix == own.suffix for place in self._places)
        return own.with_stem(f"{own.stem}-{number + 1}") if number else own

    def _staged(self, place: Path) -> Path:
        self._places.append(place)
        return self._stage / str(len(self._places) - 1)


def is_exported_chart(path: Path) -> bool:
    """Whether we wrote this .sm or .qua, so that writing it again loses nobody's work."""
    with blaming(path), path.open("rb") as file:
        return EXPORT_MARK.encode() in file.readline(100)
