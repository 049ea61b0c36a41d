"""The library's cache: what each chart file held when it was last read. Deleting it loses nothing."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from take0.chart.entries import ChartEntry
from take0.store.database import Database

_FILE_NAME = "library-1.sqlite3"  # a change to ChartEntry's meaning takes a new name
_MIGRATIONS = (("CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, entries TEXT NOT NULL)",),)
_PATH_FIELDS = ("path", "source", "song_path", "art_path")


class Indexed(NamedTuple):
    """`stamp` changes when the file or its folder does. Another game's file may hold any number of charts."""

    stamp: str
    entries: tuple[ChartEntry, ...]


class Index:
    def __init__(self, cache: Path) -> None:
        self._database = Database(cache / _FILE_NAME, _MIGRATIONS, lambda notice: None)

    def close(self) -> None:
        self._database.close()

    def load(self) -> dict[Path, Indexed]:
        known = {}
        shared: dict[str, Path] = {}  # parsing a whole path is slow, and most share their folders

        def path_of(name: str) -> Path:
            if (path := shared.get(name)) is None:
                folder, _, last = name.rpartition(os.sep)
                path = shared[name] = path_of(folder) / last if os.sep in folder[2:] else Path(name)
            return path

        def entry_of(values: dict[str, Any]) -> ChartEntry:
            values.update({field: path_of(values[field]) for field in _PATH_FIELDS if values[field]})
            values["density"] = bytes.fromhex(values["density"])
            return ChartEntry(**values)

        for key, stamp, text in self._database.read("SELECT path, stamp, entries FROM files"):
            try:
                known[path_of(json.loads(key))] = Indexed(stamp, tuple(map(entry_of, json.loads(text))))
            except (ValueError, TypeError, KeyError, AttributeError):
                continue
        return known

    def store(self, files: Mapping[Path, Indexed | None]) -> None:
        """None is for a file that is gone."""
        statements = [
            (
                "INSERT OR REPLACE INTO files VALUES (?, ?, ?)",
                [_key(path), indexed.stamp, _text(indexed.entries)],
            )
            if indexed
            else ("DELETE FROM files WHERE path = ?", [_key(path)])
            for path, indexed in files.items()
        ]
        if statements:
            self._database.write(*statements)


def _key(path: Path) -> str:
    return json.dumps(str(path))  # a file's name needn't be valid Unicode


def _text(entries: tuple[ChartEntry, ...]) -> str:
    return json.dumps([vars(entry) | {"density": entry.density.hex()} for entry in entries], default=str)
