"""`scores.sqlite3`: its schema, its repair, and when it is backed up."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from take0.files.errors import Take0Error
from take0.store.database import TROUBLE, DamageError, Database, Statement, cause_of, is_damage, open_existing
from take0.store.paths import Paths
from take0.store.profile.records import Records, read_whole, salvage
from take0.store.profile.rolling import RollingBackups
from take0.store.profile.runs import ADD_RUN, RunRow
from take0.store.profile.table import SET_MARK, MarkRow

_MIGRATIONS = (
    (
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY, chart_hash TEXT NOT NULL, played_at TEXT NOT NULL,
            score INTEGER NOT NULL, max_combo INTEGER NOT NULL, hp INTEGER NOT NULL, counts TEXT NOT NULL,
            unranked TEXT NOT NULL, pauses INTEGER NOT NULL, conditions TEXT NOT NULL, replay BLOB NOT NULL)""",
        "CREATE INDEX runs_by_chart ON runs (chart_hash, played_at)",
        """CREATE TABLE marks (
            kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, changed_at TEXT NOT NULL,
            PRIMARY KEY (kind, key))""",
    ),
)

RESTORE_COMMAND = '"take0-config restore"'


def run_count(count: int) -> str:
    return "1 run" if count == 1 else f"{count:,} runs"


class ScoresFile(Database):
    def __init__(self, paths: Paths, warn: Callable[[str], object]) -> None:
        super().__init__(paths.scores, _MIGRATIONS, warn)
        self.backups = RollingBackups(paths.backups)

    @property
    def is_lost(self) -> bool:
        """Whether the file is gone, though it has backups."""
        return not os.path.exists(self.path) and bool(self.backups.copies())

    def decline_restore(self) -> None:
        """Go on without the backups' scores. The backups stay."""
        self.write(retry_later=False)  # begins a new file if it is lost
        self.backups.end_offer()

    def everything(self) -> Records:
        """Every row, with those that wait to be written. It raises rather than give less, and repairs nothing."""
        advice = f"Run {RESTORE_COMMAND} first"
        with self.lock:
            if self.is_lost:
                raise Take0Error(f"it is missing, so nothing was exported. {advice}", self.path)
            try:
                stored = self._read_whole()
            except TROUBLE as error:
                cause = cause_of(error, self.path)
                if is_damage(error):
                    problem = f"it is damaged ({cause}), so nothing was exported. {advice}"
                else:
                    problem = f"can't be read ({cause}), so nothing was exported"
                raise Take0Error(problem, self.path) from error
            if stored.unreadable:
                problem = f"{stored.unreadable:,} of its rows can't be read, so nothing was exported"
                raise Take0Error(f"{problem}. {advice}", self.path)
            waiting = [row for _, row in self._pending]
            marks = [*stored.marks, *(row for row in waiting if isinstance(row, MarkRow))]
            latest = {(mark.kind, mark.key): mark for mark in marks}
            return Records(stored.runs + _runs_in(self._pending), list(latest.values()))

    def repair(self) -> None:
        """Check the whole file, and rebuild it if any of it can't be read."""
        with self.lock:
            try:
                if self._read_whole().unreadable:
                    raise DamageError("some rows make no sense")
            except TROUBLE as error:
                if not self._trouble("read", error):
                    raise Take0Error(f"can't be repaired ({self.last_cause})", self.path) from error

    def close(self) -> None:
        """Say what could not be stored, or else back up what has changed."""
        with self.lock:
            super().close()
            if self._pending:
                runs = len(_runs_in(self._pending))
                lost = "the latest changes were"
                if runs:
                    lost = "the run was" if runs == 1 else f"{run_count(runs)} were"
                self._warn(f"{self.path}: can't be written ({self.last_cause}), so {lost} not stored.")
            elif self._has_written:
                self.back_up()

    def back_up(self) -> None:
        """Add a rolling backup if the file has changed. It reads the whole file, so it is not for during a song."""
        with self.lock:
            try:
                if not os.path.exists(self.path) or not self.backups.are_behind(self.path):
                    return
                with self._frozen() as connection:
                    if holdings := read_whole(connection).holdings():
                        self.backups.add(connection, holdings, self.path.stat().st_mtime_ns)
            except TROUBLE as error:
                if is_damage(error):
                    self._trouble("read", error)
                else:
                    self._warn(f"{self.backups.folder}: no backup was made ({cause_of(error, self.path)}).")

    def _read_whole(self) -> Records:
        if not self.path.exists():
            return Records([], [])
        with self._frozen() as connection:
            return read_whole(connection)

    @contextmanager
    def _frozen(self) -> Iterator[sqlite3.Connection]:
        """A connection of its own, during which no program can change the file."""
        self._disconnect()
        self._file_id = self._current_id()
        with closing(open_existing(self.path)) as connection:
            connection.execute("BEGIN")
            self._require_known(self._version(connection))
            yield connection

    def _salvaged(self) -> list[Statement]:
        found = salvage(self.path)
        return [*((ADD_RUN, run) for run in found.runs), *((SET_MARK, mark) for mark in found.marks)]

    def _begun(self, aside: Path | None, rows: Sequence[Statement]) -> None:
        """Say what happened in the first line. The others are for a terminal: a window offers the restore itself."""
        copies = self.backups.copies()
        if aside is None and not copies:
            return  # a new player
        if aside is None:
            notice = "was missing, so a new one was begun."
        elif aside.stat().st_size == 0:
            notice = f"was empty, so a new one was begun with {run_count(len(_runs_in(rows)))}."
        else:
            notice = (
                f"was damaged. {run_count(len(_runs_in(rows)))} could be saved.\nIt is kept as {aside.name}."
            )
        if copies:
            self.backups.offer()
            notice += f"\n{RESTORE_COMMAND} adds the backup of {copies[0].made:%Y-%m-%d %H:%M}."
        self._warn(f"{self.path.name} {notice}")


def _runs_in(statements: Sequence[Statement]) -> list[RunRow]:
    return [row for _, row in statements if isinstance(row, RunRow)]
