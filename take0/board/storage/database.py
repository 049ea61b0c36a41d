"""Transactions on SQLite or PostgreSQL. All SQL here is of the kind that both understand."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Row, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError

from take0.files.errors import Take0Error

AnyRow = Row[*tuple[Any, ...]]
MAX_ID = 2**63 - 1
_WAIT_S = 20  # for a lock or a connection, after which the request is told to come again
_statement = cache(text)


def url_of(database: str) -> URL:
    """The URL that an owner means by a file's path, an sqlite: URL or a postgresql: URL."""
    if "://" not in database:
        return URL.create("sqlite", database=str(Path(database).expanduser().absolute()))
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):  # the text isn't repeated, as it may hold a password
        raise Take0Error("the database's URL should look like postgresql://USER:PASSWORD@HOST/NAME") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise Take0Error(f"a board runs on sqlite or postgresql, not on {url.get_backend_name()}")
    if url.database in (None, "", ":memory:"):
        raise Take0Error("an SQLite database needs a file, as in sqlite:///board.sqlite3")
    return url_of(url.database or "")


class Transaction:
    """SQL with its values by name. `now_ms` is the Unix time at which it began."""

    def __init__(self, connection: Connection, now_ms: int) -> None:
        self.connection = connection
        self.now_ms = now_ms

    def run(self, sql: str, **values: object) -> int:
        """Returns how many rows were changed."""
        return self.connection.execute(_statement(sql), values).rowcount

    def run_each(self, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self.connection.execute(_statement(sql), rows)

    def all(self, sql: str, **values: object) -> Sequence[AnyRow]:
        return self.connection.execute(_statement(sql), values).all()

    def first(self, sql: str, **values: object) -> AnyRow | None:
        return self.connection.execute(_statement(sql), values).first()

    def value(self, sql: str, **values: object) -> Any:
        """The first column of the first row, or None."""
        return self.connection.execute(_statement(sql), values).scalar()


class Database:
    """`clock` gives the Unix time in seconds."""

    def __init__(self, database: str, clock: Callable[[], float] = time.time) -> None:
        self.url = url_of(database)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._clock = clock
        self._engine = create_engine(
            self.url,
            connect_args={"timeout" if self.is_sqlite else "connect_timeout": _WAIT_S},
            hide_parameters=True,  # or an error in the log could show a hash
            pool_size=8,
            max_overflow=0,
            pool_timeout=_WAIT_S,
        )
        # SQLite has one writer at a time, and its own way of waiting is to sleep and try again.
        self._turn_to_write: AbstractContextManager[object] = nullcontext()
        if self.is_sqlite:
            self._turn_to_write = threading.Lock()
            event.listen(self._engine, "connect", _set_up_sqlite)

    @property
    def name(self) -> str:
        """For messages, so without the password."""
        return (
            str(self.url.database) if self.is_sqlite else str(self.url.set(drivername="postgresql", query={}))
        )

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """All that is read in the block is of one moment."""
        with self._engine.connect() as connection:
            snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else snapshot)
            yield Transaction(connection, round(self._clock() * 1000))
            connection.commit()  # a rollback would make psycopg forget its prepared statements

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """When the block ends, all of it is on the disk. If it raises, none is.

        PostgreSQL runs these side by side, so lock a player's row first, and then boards in the order of their keys.
        """
        with self._turn_to_write, self._engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield Transaction(connection, round(self._clock() * 1000))

    def let_readers_in(self) -> None:
        """Let an SQLite file be read while it is written. The file remembers this."""
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def copy_to(self, path: Path) -> None:
        """Write an SQLite database, as of one moment, to a file that doesn't exist or is empty."""
        with self._engine.connect() as connection:
            connection.execute(text("VACUUM INTO :path"), {"path": str(path)})

    def close(self) -> None:
        self._engine.dispose()


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # transactions begin when we say so
    for pragma in ("synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
