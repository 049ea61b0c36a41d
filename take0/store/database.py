"""An SQLite file that never stops the game: trouble becomes a notice, and failed writes are tried again."""

import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from take0.files.disk import replacing, why_unwritable
from take0.files.errors import Take0Error, reason_for

Statement = tuple[str, Sequence[Any]]
Text = Annotated[str, msgspec.Meta(pattern=r"^[^\ud800-\udfff]*$")]  # what SQLite can store: valid Unicode
Whole = Annotated[int, msgspec.Meta(gt=-(2**62), lt=2**62)]
Row = TypeVar("Row")
WAIT_MS = 3000  # for another program's write
# What using a database can raise. Decoding fails where SQLite's message quotes damaged bytes.
TROUBLE = (sqlite3.Error, OSError, Take0Error, UnicodeDecodeError)
SIDE_FILES = ("-journal", "-wal", "-shm")  # what SQLite adds to a database's name

_SMALLEST_BYTES = 512
_REBUILD_WAIT_S = 10
# Damage that SQLite reports with no code of its own.
_DAMAGE_WORDS = ("no such table", "no such column", "already exists", "unsupported file", "Could not decode")


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself would pass over."""


def is_damage(error: Exception) -> bool:
    if isinstance(error, DamageError | UnicodeDecodeError):
        return True
    if _code_of(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return True
    return isinstance(error, sqlite3.Error) and any(words in str(error) for words in _DAMAGE_WORDS)


def cause_of(error: Exception, path: Path) -> str:
    """Why the database at `path` failed, in a few words."""
    if isinstance(error, Take0Error):
        return reason_for(error.__cause__) if isinstance(error.__cause__, OSError) else error.cause
    if isinstance(error, OSError):
        return reason_for(error)
    code = _code_of(error)
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "another program has locked it"
    if code.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_FULL")):
        return why_unwritable(path.parent) or str(error)  # SQLite hides the system's reason
    return str(error)


def open_existing(path: Path, wait_ms: int = WAIT_MS) -> sqlite3.Connection:
    """Connect to a database without making one. SQLite would take a file that is cut short for a sound one."""
    if (size := path.stat().st_size) < _SMALLEST_BYTES and path.is_file():
        raise DamageError("it is cut short" if size else "it is empty")
    connection = sqlite3.connect(path, wait_ms / 1000, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("BEGIN")
        connection.execute("PRAGMA user_version")  # a read, which first undoes any write that was interrupted
        [(page_bytes,)] = connection.execute("PRAGMA page_size")
        if path.stat().st_size % page_bytes:
            raise DamageError("it is cut short")
        connection.execute("COMMIT")
    except TROUBLE:
        connection.close()
        raise
    return connection


def _code_of(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


class Database:
    """One SQLite file, for any thread. `migrations[n]` takes its schema from version n to n + 1.

    A damaged file is kept aside and replaced by a new one, which a subclass can fill with `_salvaged`.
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
        self._file_id: int | None = None  # of the file that was opened last; a rebuilt one has another
        self._last_notice = ""
        self._has_written = False
        self.last_cause = ""  # of the latest failure
        self._seen_version: object = None  # data_version counts afresh on each connection

    def read(self, sql: str, *values: object) -> list[Any]:
        """The rows of a query. There are none if the file is missing or can't be read."""
        with self.lock:
            for _ in range(2):  # the second try is for the rebuilt file
                try:
                    if self._connection is None and not self.path.exists():
                        break
                    return self._connect().execute(sql, values).fetchall()
                except TROUBLE as error:
                    if not self._trouble("read", error):
                        break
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
            for _ in range(2):  # the second try is for the rebuilt file
                try:
                    with self._connect() as connection:
                        connection.execute("BEGIN IMMEDIATE")
                        for sql, values in (*self._pending, *statements):
                            connection.execute(sql, values)
                except TROUBLE as error:
                    if not self._trouble("written", error, retry_later):
                        break
                else:
                    self._pending, self._last_notice = [], ""
                    self._has_written = True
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
            except TROUBLE as error:
                is_news = is_damage(error) and not self._last_notice
                return is_news and self._trouble("read", error)
            changed = version != self._seen_version
            self._seen_version = version
            return changed

    def close(self) -> None:
        """Try the waiting writes a last time. Any that fail again stay in `_pending`."""
        with self.lock:
            if self._pending:
                self.write(retry_later=False)
            self._disconnect()

    def _salvaged(self) -> list[Statement]:
        """What puts the damaged file's rows into a new one."""
        return []

    def _begun(self, aside: Path | None, rows: Sequence[Statement]) -> None:
        """A new file is in place, with `rows`. `aside` is the damaged one, if there was any."""

    def _connect(self, wait_ms: int = WAIT_MS) -> sqlite3.Connection:
        """The open file, with our schema. It waits up to `wait_ms` for another program's write."""
        if self._file_id != self._current_id():
            self._disconnect()
        if self._connection is None:
            if not self.path.exists():
                self._begin_anew(damaged_id=None)
            self._file_id = self._current_id()
            self._connection = open_existing(self.path, wait_ms)
        self._connection.execute(f"PRAGMA busy_timeout = {wait_ms}")
        if self._version(self._connection) != len(self._migrations):
            self._migrate(self._connection)
        return self._connection

    def _current_id(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _begin_anew(self, damaged_id: int | None) -> None:
        """Put a new file in the place of a missing or damaged one. If that fails, nothing has changed."""
        from filelock import FileLock  # slow to import, and most starts make no new file

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self.path}.lock", timeout=_REBUILD_WAIT_S):
            if self._current_id() != damaged_id:
                return  # another window was first
            rows = [] if damaged_id is None else self._salvaged()
            with replacing(self.path) as scratch:
                with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
                    connection.execute("PRAGMA journal_mode = MEMORY")
                    self._migrate(connection)
                    connection.execute("BEGIN")
                    for sql, values in rows:
                        connection.execute(sql, values)
                    connection.execute("COMMIT")
                aside = self._set_aside()
            self._begun(aside, rows)

    def _set_aside(self) -> Path | None:
        """Copy the file, and move its side files, which SQLite would apply to the new one. Returns the copy."""
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
        if exists := self.path.exists():
            if os.name == "nt":
                self.path.rename(self.path)  # fails while another window has it open, as replacing it would
            with replacing(aside) as scratch:
                shutil.copyfile(self.path, scratch)
        for ending in SIDE_FILES:
            with suppress(FileNotFoundError):
                Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
        return aside if exists else None

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            version = self._version(connection)  # again, now that no other program can change it
            self._require_known(version)
            for migration in self._migrations[version:]:
                for sql in migration:
                    connection.execute(sql)
            connection.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _require_known(self, version: int) -> None:
        if version > len(self._migrations):
            raise Take0Error("it is from a newer version of Take 0")

    @staticmethod
    def _version(connection: sqlite3.Connection) -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _trouble(self, action: str, error: Exception, retry_later: bool = False) -> bool:
        """Rebuild a damaged file, or else tell the player. Returns whether it was rebuilt."""
        self._disconnect()
        problem = f"can't be {action}"
        if is_damage(error):
            try:
                self._begin_anew(self._file_id)
            except TROUBLE as failure:
                problem, error = "is damaged and can't be repaired", failure
            else:
                return True
        self.last_cause = cause_of(error, self.path)
        notice = f"{self.path.name} {problem} ({self.last_cause})."
        if retry_later:
            self._warn(f"{notice} Saving is tried again until you quit.")
        elif notice != self._last_notice:
            self._warn(notice)
        self._last_notice = notice
        return False
