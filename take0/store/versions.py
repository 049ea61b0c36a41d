"""Earlier versions of saved charts: a copy of each file that the editor replaced or deleted."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from take0.chart.notefile import MAX_FILE_BYTES
from take0.files.disk import read_bytes, remove, write_atomically

KEPT_FOR_EACH_FILE = 50
_DATE = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6}) (.+)")


class Version(NamedTuple):
    path: Path
    name: str  # of the file that it was
    replaced: datetime


@dataclass(frozen=True)
class Versions:
    """`root` has a folder for each folder of charts. A version's name is the UTC time, then the file's name."""

    root: Path

    def of(self, folder: Path) -> list[Version]:
        """The versions of the charts in `folder`, the latest first."""
        found = []
        for path in self._folder_for(folder).glob("*"):
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    date = datetime.strptime(match[1], _DATE).replace(tzinfo=UTC)
                    found.append(Version(path, match[2], date))
        return sorted(found, reverse=True)

    def keep(self, path: Path, data: bytes | None = None) -> None:
        """Keep `data`, or else what the file holds now, as the latest version of `path`."""
        data = read_bytes(path, MAX_FILE_BYTES) if data is None else data
        earlier = [version for version in self.of(path.parent) if version.name == path.name]
        date = datetime.now(UTC)
        if earlier:  # a clock that is coarse, or was set back, must not change the order
            date = max(date, earlier[0].replaced + timedelta(microseconds=1))
        write_atomically(self._folder_for(path.parent) / f"{date:{_DATE}} {path.name}", data)
        for version in earlier[KEPT_FOR_EACH_FILE - 1 :]:
            with suppress(OSError):
                version.path.unlink()

    def write(self, path: Path, data: bytes) -> None:
        """Write a chart's file. What it held is kept first, and if that fails, it stays as it is."""
        if os.path.isfile(path) and (old := read_bytes(path, MAX_FILE_BYTES)) != data:
            self.keep(path, old)
        write_atomically(path, data)

    def retire(self, path: Path) -> None:
        """Delete a chart's file, once it has been kept."""
        if os.path.isfile(path):
            self.keep(path)
            remove(path)

    def _folder_for(self, folder: Path) -> Path:
        place = os.path.normcase(os.path.realpath(folder))
        return self.root / hashlib.sha256(os.fsencode(place)).hexdigest()[:16]
