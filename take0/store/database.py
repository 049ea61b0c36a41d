"""An SQLite file that never stops the game: trouble becomes a notice, and failed writes are tried again."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from take0.files.errors import Take0Error

Statement = tuple[str, Sequence[Any]]
Text = Annotated[str, msgspec.Meta(pattern=r"^[^\ud800-\udfff]*$")]  # what SQLite can store: valid Unicode
Whole = Annotated[int, msgspec.Meta(gt=-(2**62), lt=2**62)]
Row = TypeVar("Row")
_TROUBLE = (sqlite3.Error, OSError, Take0Error)


class Database:
    """One SQLite file, for any thread. `migrations[n]` takes its schema from version n to n + 1.

    Hold `lock` to keep other threads out for more than one call.
    """

    def __init__(
        self, path: Path, migrations: Sequence[Sequence[str]], warn: Callable[[str], object]
    ) -> None:
        self.path = path
        self.lock = threading.RLock()
        self._migrations = migrations
        self._warn = warn
        self._connection: sqlite3.Connection | None = None
        self._pending: list[Statement] = []
        self._last_notice = ""
        self._seen_version: object = None  # data_version counts afresh on each connection

    def read(self, sql: str, *values: object) -> list[Any]:
        """The rows of a query. There are none if the file is missing or can't be read."""
        with self.lock:
            try:
                if self._connection is None and not self.path.exists():
                    return []
                return self._connect().execute(sql, values).fetchall()
            except _TROUBLE as error:
                self._trouble("read", error)
                return []

    def read_as(self, row_type: type[Row], sql: str, *values: object) -> list[Row]:
        """The rows of a query that fit `row_type`. The others stay in the file."""
        rows = []
        for row in self.read(sql, *values):
            with suppress(msgspec.ValidationError):
                rows.append(msgspec.convert(row, row_type))
        return rows

    def write(self, *statements: Statement, retry_later: bool = True) -> bool:
        """Run all or none, after any earlier writes that failed. Returns whether they are on disk."""
        with self.lock:
            for _ in range(2):  # the second try is for a new file, after a damaged one was set aside
                try:
                    with self._connect() as connection:
                        connection.execute("BEGIN IMMEDIATE")
                        for sql, values in (*self._pending, *statements):
                            connection.execute(sql, values)
                except _TROUBLE as error:
                    if not self._trouble("written", error, retry_later):
                        break
                else:
                    self._pending, self._last_notice = [], ""
                    return True
            if retry_later:
                self._pending += statements
            return False

    def has_changed(self) -> bool:
        """Whether another program may have written since the last call. It doesn't wait for one that is writing.

        The answer is no while writes are waiting to be tried again, as the file is then behind the caller.
        """
        with self.lock:
            if self._pending or not os.path.exists(self.path):
                return False
            try:
                connection = self._connect(wait_ms=0)
                version = connection, connection.execute("PRAGMA data_version").fetchone()
            except _TROUBLE:
                return False
            changed = version != self._seen_version
            self._seen_version = version
            return changed

    def close(self) -> None:
        with self.lock:
            if self._pending:
                self.write()
            self._disconnect()

    def _connect(self, wait_ms: int = 3000) -> sqlite3.Connection:
        """The open file, with our schema. It waits up to `wait_ms` for another program's write."""
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        self._connection.execute(f"PRAGMA busy_timeout = {wait_ms}")
        if self._version(self._connection) != len(self._migrations):
            self._migrate(self._connection)
        return self._connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            version = self._version(connection)  # again, now that no other program can change it
            if version > len(self._migrations):
                raise Take0Error("it is from a newer version of Take 0")
            for migration in self._migrations[version:]:
                for sql in migration:
                    connection.execute(sql)
            connection.execute(f"PRAGMA user_version = {len(self._migrations)}")

    @staticmethod
    def _version(connection: sqlite3.Connection) -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _trouble(self, action: str, error: Exception, retry_later: bool = False) -> bool:
        """Tell the player. Returns whether the file was damaged and set aside, so that a new one can begin."""
        self._disconnect()
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
            with suppress(OSError):
                self.path.rename(aside)
                name = self.path.name
                self._warn(f"{name} is damaged. It was kept as {aside.name}, and a new one was begun.")
                return True
        reason = error.cause if isinstance(error, Take0Error) else getattr(error, "strerror", None) or error
        notice = f"{self.path.name} can't be {action} ({reason})."
        if retry_later:
            self._warn(f"{notice} Saving is tried again until you quit.")
        elif notice != self._last_notice:
            self._warn(notice)
        self._last_notice = notice
        return False
