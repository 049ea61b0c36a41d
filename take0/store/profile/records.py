"""All the rows of a scores file: read whole or not at all, or saved from a damaged one."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from take0.store.database import DamageError
from take0.store.profile.runs import ALL_RUNS, RunRow
from take0.store.profile.table import MarkRow
from take0.store.salvage import Record, records_in

# A name for each run, replay and value in a file, to tell whether it has all of another's.
Holdings = set[tuple[str, ...]]


class Records(NamedTuple):
    """`unreadable` counts the rows that made no sense, and are in neither list."""

    runs: list[RunRow]
    marks: list[MarkRow]
    unreadable: int = 0

    def holdings(self) -> Holdings:
        held: Holdings = {("run", run.id) for run in self.runs}
        held |= {("replay", run.id) for run in self.runs if run.replay}
        return held | {("mark", mark.kind, mark.key) for mark in self.marks}


def read_whole(connection: sqlite3.Connection) -> Records:
    """Every row, after a check of every page and replay. Raises an SQLite error at any damage."""
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError("a page of it is broken")
    records = _sorted_out([*connection.execute(ALL_RUNS), *connection.execute("SELECT * FROM marks")])
    if any(run.replay_is_damaged for run in records.runs):  # SQLite has no checksums, but zlib does
        raise DamageError("a replay in it is broken")
    return records


def salvage(path: Path) -> Records:
    """Each row that can still be read. A run whose replay is damaged keeps its score."""
    found = _sorted_out(records_in(path))
    runs: dict[str, RunRow] = {}
    for run in found.runs:
        if run.replay_is_damaged:
            runs.setdefault(run.id, run._replace(replay=b""))
        else:
            runs[run.id] = run
    oldest_first = sorted(found.marks, key=lambda mark: mark.changed_at)
    marks = {(mark.kind, mark.key): mark for mark in oldest_first}
    return Records(list(runs.values()), list(marks.values()))


def _sorted_out(rows: Iterable[Record]) -> Records:
    runs, marks, count = [], [], 0
    for row in rows:
        count += 1
        with suppress(ValueError, RecursionError):
            if len(row) == len(MarkRow._fields):
                mark = msgspec.convert(row, MarkRow)
                json.loads(mark.value)
                marks.append(mark)
            elif (run := msgspec.convert(row, RunRow)).to_run():
                runs.append(run)
    return Records(runs, marks, count - len(runs) - len(marks))
