"""The library's cache: what each chart file held when it was last read. Deleting it loses nothing."""

import json
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from take0.store.catalog import ChartEntry
from take0.store.database import Database

_FILE_NAME = "library-1.sqlite3"  # a change to ChartEntry's meaning takes a new name
_MIGRATIONS = (("CREATE TABLE charts (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, entry TEXT NOT NULL)",),)
_PATH_FIELDS = ("path", "song_path", "art_path")


class Indexed(NamedTuple):
    """`stamp` changes when the file or its folder does."""

    stamp: str
    entry: ChartEntry


class Index:
    def __init__(self, cache: Path) -> None:
        self._database = Database(cache / _FILE_NAME, _MIGRATIONS, lambda notice: None)

    def close(self) -> None:
        self._database.close()

    def load(self) -> dict[Path, Indexed]:
        known = {}
        shared: dict[str | None, Path | None] = {None: None}  # charts of one song share its paths
        for stamp, text in self._database.read("SELECT stamp, entry FROM charts"):
            try:
                values = json.loads(text)
                for name in _PATH_FIELDS:
                    if values[name] not in shared:
                        shared[values[name]] = Path(values[name])
                    values[name] = shared[values[name]]
                entry = ChartEntry(**values | {"density": bytes.fromhex(values["density"])})
            except (ValueError, TypeError, KeyError):
                continue
            known[entry.path] = Indexed(stamp, entry)
        return known

    def store(self, charts: Iterable[Indexed], gone: Iterable[Path] = ()) -> None:
        sql = "INSERT OR REPLACE INTO charts VALUES (?, ?, ?)"
        statements = [(sql, [_key(entry.path), stamp, _text(entry)]) for stamp, entry in charts]
        statements += [("DELETE FROM charts WHERE path = ?", [_key(path)]) for path in gone]
        if statements:
            self._database.write(*statements)


def _key(path: Path) -> str:
    return json.dumps(str(path))  # a file's name needn't be valid Unicode


def _text(entry: ChartEntry) -> str:
    values = {field.name: getattr(entry, field.name) for field in fields(entry)}
    return json.dumps(values | {"density": entry.density.hex()}, default=str)
