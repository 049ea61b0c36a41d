"""The skins that are installed. One is read when it is first asked for, and then only if its files change."""

import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from take0.files.bundled import bundled_folder
from take0.files.disk import patiently
from take0.files.errors import Take0Error, blaming
from take0.files.names import legal_name, unused
from take0.files.text import folded
from take0.formats.skin import SkinFolder, read_skin
from take0.store.paths import Paths

OSU_SKIN = ".osk"
_WATCHED_FILES = 1000

Stamp = list[tuple[Path, int, int]]  # each file's path, size and time of change


class Skins:
    def __init__(self, paths: Paths, warn: Callable[[str], object]) -> None:
        self.folder = paths.skins
        self._warn = warn
        self._folders = self._list()
        self._read: dict[str, tuple[Stamp, SkinFolder | None]] = {}

    @property
    def names(self) -> list[str]:
        return [folder.name for folder in self._folders.values()]

    def path(self, name: str) -> Path:
        if folded(name) not in self._folders:
            raise Take0Error(f'there is no skin "{name}"', self.folder)
        return self._folders[folded(name)]

    def get(self, name: str) -> SkinFolder | None:
        """None for no name, or for a skin that can't be used. A fault is told once."""
        if name and name not in self._read:
            self._read[name] = self._stamp(name), self._load(name)
        return self._read[name][1] if name else None

    def refresh(self, in_use: set[str]) -> bool:
        """Look at the disk, and forget each skin that has changed or isn't in use. Returns whether any was."""
        self._folders = self._list()
        stale = [
            name for name, (was, _) in self._read.items() if name not in in_use or was != self._stamp(name)
        ]
        for name in stale:
            del self._read[name]
        return bool(stale)

    def add(self, name: str, files: Mapping[str, bytes]) -> Path:
        """Write a new skin, whole or not at all. A name that is taken gets a number."""
        with blaming(self.folder, "written"):
            self.folder.mkdir(parents=True, exist_ok=True)
            scratch = Path(tempfile.mkdtemp(prefix=".take0-", dir=self.folder))
            try:
                for file, data in files.items():
                    (scratch / file).write_bytes(data)
                target = unused(self.folder / legal_name(name, "Skin").replace(".", "_"))
                patiently(lambda: scratch.rename(target))
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
        self._folders = self._list()
        return target

    def add_osk(self, path: Path) -> tuple[Path, list[Take0Error]]:
        """Convert an osu! skin. Returns its folder, and the faults of the pictures that were left out."""
        from take0.formats.osu.skin import convert_osk  # it imports Pillow

        files, faults = convert_osk(path)
        return self.add(path.stem, files), faults

    def _load(self, name: str) -> SkinFolder | None:
        try:
            skin = read_skin(self.path(name))
        except Take0Error as error:
            self._warn(f"The skin {name} isn't used. {error.brief}")
            return None
        if skin.faults:
            self._warn(f"Part of the skin {name} isn't used. {skin.faults[0].brief}")
        return skin

    def _list(self) -> dict[str, Path]:
        """By folded name. The player's own skin hides a bundled one of the same name."""
        found: dict[str, Path] = {}
        for root in (bundled_folder() / "skins", self.folder):
            with suppress(OSError):
                found |= {folded(p.name): p for p in root.iterdir() if p.name[0] != "." and p.is_dir()}
        return dict(sorted(found.items()))

    def _stamp(self, name: str) -> Stamp:
        stamp = []
        with suppress(Take0Error):
            paths = (Path(top, file) for top, _, files in os.walk(self.path(name)) for file in files)
            for path in islice(paths, _WATCHED_FILES):
                with suppress(OSError):
                    status = path.stat()
                    stamp.append((path, status.st_size, status.st_mtime_ns))
        return stamp
