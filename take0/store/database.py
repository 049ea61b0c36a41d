"""An SQLite file that never stops the game: trouble becomes a notice, and failed writes are tried again."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from take0.files.errors import Take0Error

Statement = tuple[str, Sequence[Any]]
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BUSY_TIMEOUT_S = 3.0


class Database:
    """`migrations[n]` takes the schema from version n to n + 1. Use it from one thread at a time."""

    def __init__(
        self, path: Path, migrations: Sequence[Sequence[str]], warn: Callable[[str], object]
    ) -> None:
        self.path = path
        self._migrations = migrations
        self._warn = warn
        self._connection: sqlite3.Connection | None = None
        self._pending: list[Statement] = []
        self._last_notice = ""

    def read(self, sql: str, *values: object) -> list[Any]:
        """No rows if the file is missing or can't be read."""
        try:
            if self._connection is None and not self.path.exists():
                return []
            return self._connect().execute(sql, values).fetchall()
        except (sqlite3.Error, OSError, Take0Error) as error:
            self._trouble("read", error)
            return []

    def write(self, *statements: Statement) -> bool:
        """All or nothing, together with any earlier writes that failed. Returns whether it is on disk."""
        self._pending += statements
        for _ in range(2):
            try:
                with self._connect() as connection:
                    connection.execute("BEGIN IMMEDIATE")
                    for sql, values in self._pending:
                        connection.execute(sql, values)
            except (sqlite3.Error, OSError, Take0Error) as error:
                if not self._trouble("written", error):
                    return False
            else:
                self._pending, self._last_notice = [], ""
                return True
        return False

    def close(self) -> None:
        if self._pending:
            self.write()
        self._disconnect()

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path, timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
            )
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

    def _trouble(self, action: str, error: Exception) -> bool:
        """Returns whether the file was damaged and has been set aside, so that a new one can begin."""
        self._disconnect()
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
            aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
            with suppress(OSError):
                self.path.rename(aside)
                self._warn(
                    f"{self.path.name} is damaged. It was kept as {aside.name}, and a new one was begun."
                )
                return True
        reason = error.cause if isinstance(error, Take0Error) else getattr(error, "strerror", None) or error
        notice = f"{self.path.name} can't be {action} ({reason})."
        if action == "written":
            self._warn(f"{notice} Saving is tried again until you quit.")
        elif notice != self._last_notice:
            self._warn(notice)
        self._last_notice = notice
        return False
