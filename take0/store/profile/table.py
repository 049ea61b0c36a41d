"""Tables of small typed values, such as favourites and offsets. They share the `marks` table on disk."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar, overload

import msgspec

from take0.files.errors import Take0Error
from take0.store.database import Database, Text

Value = TypeVar("Value")
Default = TypeVar("Default")

SET_MARK = "INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)"


class MarkRow(NamedTuple):
    """One value as the database and a backup hold it. `value` is JSON, and `changed_at` an ISO date."""

    kind: Text
    key: Text
    value: Text
    changed_at: Text


class Merge(Enum):
    """Which value stays when this machine and a backup both have one."""

    LATER = auto()
    HIGHER = auto()
    OWN = auto()


@dataclass(eq=False)
class Table(Generic[Value]):
    """Values by key, read from disk once. Any thread may use it. A damaged value counts as absent.

    Its rows are those of `kind` whose keys start with `prefix`. Their JSON must fit the type `stored_as`.
    `load` turns that into a value, and `dump` turns a value back.
    """

    database: Database
    kind: str
    stored_as: object
    merge: Merge
    prefix: str = ""
    load: Callable[[Any], Value] = lambda stored: stored
    dump: Callable[[Value], object] = lambda value: value
    _cache: dict[str, Value] | None = None

    @overload
    def get(self, key: str) -> Value | None: ...
    @overload
    def get(self, key: str, default: Default) -> Value | Default: ...
    def get(self, key: str, default: object = None) -> object:
        return self._values().get(key, default)

    def keys_set(self) -> set[str]:
        """The keys whose values are true, such as the songs that are favourites now."""
        return {key for key, value in self._values().copy().items() if value}

    def __contains__(self, key: object) -> bool:
        return key in self._values()

    def __setitem__(self, key: str, value: Value) -> None:
        """Store a value. This waits for the disk, so it is not for the middle of a song."""
        with self.database.lock:
            self._values()[key] = value
            self.update({key: value})

    def update(self, values: Mapping[str, Value]) -> None:
        """Store several values in one write, without reading the table first."""
        now = datetime.now(UTC).isoformat()
        rows = [
            MarkRow(self.kind, self.prefix + key, json.dumps(msgspec.to_builtins(self.dump(value))), now)
            for key, value in values.items()
        ]
        with self.database.lock:
            if not self.database.write(*((SET_MARK, row) for row in rows)) or self._cache is not None:
                self._values().update(values)

    def forget(self) -> None:
        with self.database.lock:
            self._cache = None

    def holds(self, row: MarkRow) -> bool:
        return row.kind == self.kind and row.key.startswith(self.prefix)

    def prefers(self, theirs: MarkRow, own: MarkRow) -> bool:
        """Whether a backup's row replaces this machine's. A damaged row always loses."""
        their_value: Any = self._value_in(theirs)
        own_value = self._value_in(own)
        if their_value is None or own_value is None:
            return their_value is not None
        if self.merge is Merge.HIGHER:
            return bool(their_value > own_value)
        return self.merge is Merge.LATER and theirs.changed_at > own.changed_at

    def _values(self) -> dict[str, Value]:
        if (values := self._cache) is not None:
            return values
        with self.database.lock:
            if self._cache is None:
                rows = self.database.read_as(MarkRow, "SELECT * FROM marks WHERE kind = ?", self.kind)
                self._cache = {
                    row.key.removeprefix(self.prefix): value
                    for row in rows
                    if self.holds(row) and (value := self._value_in(row)) is not None
                }
            return self._cache

    def _value_in(self, row: MarkRow) -> Value | None:
        try:  # msgspec's own parser refuses the file names that aren't valid Unicode
            return self.load(msgspec.convert(json.loads(row.value), self.stored_as))
        except (ValueError, RecursionError, Take0Error):
            return None
