"""The copies of the scores file that the game makes by itself."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from take0.files.disk import replacing
from take0.store.database import TROUBLE, open_existing
from take0.store.profile.records import Holdings, salvage

_NAME = "scores-%Y-%m-%d-%H%M%S-%f.sqlite3"
_LATEST_KEPT = 3
_EARLIER_DAYS_KEPT = 2


class Copy(NamedTuple):
    made: datetime
    path: Path


class RollingBackups:
    """A folder with the latest few copies, and the last one of a few earlier days.

    An older copy is deleted only if the new one has all that it has, so a loss never pushes a good copy out.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._offer = folder / "restore-offered"  # outlives the program that found the damage

    def copies(self) -> list[Copy]:
        """The newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                with suppress(ValueError):
                    found.append(Copy(datetime.strptime(path.name, _NAME), path))
        return sorted(found, reverse=True)

    def are_behind(self, scores: Path) -> bool:
        changed_ns = scores.stat().st_mtime_ns
        return all(copy.path.stat().st_mtime_ns != changed_ns for copy in self.copies())

    def add(self, source: sqlite3.Connection, holdings: Holdings, changed_ns: int) -> None:
        """Copy a database that was found sound. The copy takes its time of change, for `are_behind`."""
        path = self.folder / datetime.now().strftime(_NAME)
        with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as target:
            target.execute("PRAGMA journal_mode = MEMORY")
            source.backup(target)
        os.utime(path, ns=(changed_ns, changed_ns))
        for copy in self._spare():
            with suppress(OSError):
                if copy.path != path and _holdings_of(copy.path) <= holdings:
                    copy.path.unlink()

    @property
    def on_offer(self) -> bool:
        """Whether scores were lost, and the player has not yet said what to do."""
        return os.path.exists(self._offer)

    def offer(self) -> None:
        with suppress(OSError):
            self._offer.touch()

    def end_offer(self) -> None:
        with suppress(OSError):
            self._offer.unlink()

    def _spare(self) -> list[Copy]:
        copies = self.copies()
        days = {copy.made.date() for copy in copies[:_LATEST_KEPT]}
        most_days = len(days) + _EARLIER_DAYS_KEPT
        spare = []
        for copy in copies[_LATEST_KEPT:]:
            if copy.made.date() in days or len(days) == most_days:
                spare.append(copy)
            else:
                days.add(copy.made.date())
        return spare


def _holdings_of(path: Path) -> Holdings:
    query = """SELECT 'run', id FROM runs UNION ALL SELECT 'replay', id FROM runs WHERE length(replay) > 0"""
    try:
        with closing(open_existing(path)) as connection:
            return {*connection.execute(query), *connection.execute("SELECT 'mark', kind, key FROM marks")}
    except TROUBLE:
        return salvage(path).holdings()
