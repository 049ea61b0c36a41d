"""The library's cache: what each chart file held when it was last read. Deleting it loses nothing."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from take0.chart.entries import ChartEntry
from take0.store.database import Database

_FILE_NAME = "library-4.sqlite3"  # a change to ChartEntry's meaning takes a new name
# Both columns are JSON, written by `json`: it escapes a file name that isn't valid Unicode, and msgspec doesn't.
_MIGRATIONS = (("CREATE TABLE files (path TEXT PRIMARY KEY, indexed TEXT NOT NULL)",),)


class Indexed(NamedTuple):
    """The charts in one file. `stamp` changes when the file or its folder does."""

    stamp: str
    entries: tuple[ChartEntry, ...]


class Index(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / _FILE_NAME, _MIGRATIONS, warn=lambda notice: None)

    def load(self) -> dict[Path, Indexed]:
        @cache  # parsing a whole path is slow, and most share their folders
        def path_of(name: str) -> Path:
            folder, last = os.path.split(name)
            return path_of(folder) / last if last else Path(name)

        known = {}
        for key, text in self.read("SELECT path, indexed FROM files"):
            with suppress(ValueError, TypeError):
                indexed = msgspec.convert(json.loads(text), Indexed, dec_hook=lambda _, name: path_of(name))
                known[path_of(json.loads(key))] = indexed
        return known

    def store(self, files: Mapping[Path, Indexed | None]) -> None:
        """Write what these files hold now. None stands for a file that is gone."""
        statements = [
            ("INSERT OR REPLACE INTO files VALUES (?, ?)", [_json(path), _json(indexed)])
            if indexed
            else ("DELETE FROM files WHERE path = ?", [_json(path)])
            for path, indexed in files.items()
        ]
        if statements:
            self.write(*statements)


def _json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value, enc_hook=str))
