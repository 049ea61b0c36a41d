"""What the player has earned and chosen: runs, progress, purchases and notes about songs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from take0.chart.grid import Grid
from take0.files.errors import Take0Error
from take0.modes.course import Course, CourseBest
from take0.modes.events import Event
from take0.modes.rating.worth import Worth
from take0.store.paths import Paths
from take0.store.profile.charting import DraftChoices, StoredGrid
from take0.store.profile.collections import Collections
from take0.store.profile.crypt import CryptRecords, StoredCrawl
from take0.store.profile.runs import ADD_RUN, RunRow, Runs
from take0.store.profile.scores_file import ScoresFile
from take0.store.profile.table import SET_MARK, MarkRow, Merge, Table

_OffsetMs = Annotated[int, Meta(ge=-1000, le=1000)]
_FileName = Annotated[str, Meta(pattern=r"^[^\x00]+$")]
_Price = Annotated[int, Meta(ge=0)]


class _StoredCourseBest(Struct):
    rank: tuple[int, int]
    seed: int = 0
    code: str = ""


class _StoredEventBest(Struct):
    rank: tuple[int]


class Profile:
    """One player's records. What was read stays in memory until `refresh` finds that the file has changed.

    The tables' keys are `SongEntry.key` for favourites and hidden, `ChartEntry.audio_key` for offsets and
    files, a song's MD5 for tempos, "editor" or "drop" for draft choices,
    `Mission.key` for cleared, `course_key` and `Event.id` for the bests,
    `Item.key` for purchases (the price paid), a run's id for payments and worths, and an `ItemKind` for
    equipped (the item's name).
    """

    def __init__(self, paths: Paths, warn: Callable[[str], object]) -> None:
        self.file = database = ScoresFile(paths, warn)
        self.runs = Runs(database)
        self.favourites: Table[bool] = Table(database, "favourite", bool, Merge.LATER)
        self.hidden: Table[bool] = Table(database, "hidden", bool, Merge.LATER)
        self._collected: Table[bool] = Table(database, "collection", bool, Merge.LATER)
        self.collections = Collections(self._collected)
        self.song_offsets: Table[int] = Table(database, "offset", _OffsetMs, Merge.LATER)
        self.song_files: Table[Path] = Table(database, "song_file", _FileName, Merge.OWN, load=Path, dump=str)
        self.tempos: Table[Grid] = Table(
            database, "tempo", StoredGrid, Merge.LATER, load=StoredGrid.grid, dump=StoredGrid.of
        )
        self.draft_choices: Table[DraftChoices] = Table(database, "draft", DraftChoices, Merge.LATER)
        self.cleared: Table[bool] = Table(database, "stage", bool, Merge.LATER)
        self.course_bests: Table[CourseBest] = Table(
            database,
            "best",
            _StoredCourseBest,
            Merge.HIGHER,
            prefix="course/",
            load=lambda stored: CourseBest(stored.rank[0], stored.rank[1], stored.seed, stored.code),
            dump=lambda best: _StoredCourseBest((best.stages_cleared, best.score), best.seed, best.code),
        )
        self.event_bests: Table[int] = Table(
            database,
            "best",
            _StoredEventBest,
            Merge.HIGHER,
            prefix="event/",
            load=lambda stored: stored.rank[0],
            dump=lambda score: _StoredEventBest((score,)),
        )
        self.purchases: Table[int] = Table(database, "purchase", _Price, Merge.OWN)
        self.payments: Table[int] = Table(database, "payment", _Price, Merge.OWN)
        self.worths: Table[Worth] = Table(database, "worth", Worth, Merge.OWN)
        self.equipped: Table[str] = Table(database, "equipped", str, Merge.LATER)
        self._crawls: Table[StoredCrawl] = Table(database, "crypt_run", StoredCrawl, Merge.OWN)
        self._left_crawl: Table[StoredCrawl] = Table(database, "crypt_left", StoredCrawl, Merge.LATER)
        self._foes_met: Table[bool] = Table(database, "crypt_met", bool, Merge.OWN)
        self.crypt_tempos: Table[Grid | None] = Table(  # None is one that was forgotten
            database,
            "crypt_tempo",
            StoredGrid,
            Merge.LATER,
            load=StoredGrid.grid,
            dump=lambda grid: grid and StoredGrid.of(grid),
        )
        self.crypt = CryptRecords(self._crawls, self._left_crawl, self._foes_met)
        self._tables: list[Table[Any]] = [table for table in vars(self).values() if isinstance(table, Table)]

    def close(self) -> None:
        self.file.close()

    def refresh(self) -> bool:
        """Take up what another window has stored. Returns whether anything may have changed."""
        with self.file.lock:
            if changed := self.file.has_changed():
                self._forget()
            return changed

    def refresh_if_free(self) -> bool:
        """`refresh` for between frames: it does nothing while another thread is at the file."""
        if not self.file.lock.acquire(blocking=False):
            return False
        try:
            return self.refresh()
        finally:
            self.file.lock.release()

    def keep_course_if_best(self, course: Course) -> bool:
        self.refresh()
        if is_best := course.outcome > self.course_bests.get(course.key, CourseBest(0, 0)):
            self.course_bests[course.key] = course.outcome
        return is_best

    def keep_event_if_best(self, event: Event, score: int) -> bool:
        self.refresh()
        if is_best := score > self.event_bests.get(event.id, 0):
            self.event_bests[event.id] = score
        return is_best

    def mark_rows(self) -> list[MarkRow]:
        return self.file.read_as(MarkRow, "SELECT * FROM marks WHERE json_valid(value)")

    def merge(self, runs: Sequence[RunRow], marks: Sequence[MarkRow]) -> int:
        """Add another machine's rows, all now or none ever. Returns how many of the runs were new."""
        database = self.file
        with database.lock:
            # Our own unsaved values go first, so that they are compared too.
            if database.write(retry_later=False):
                known = {run_id for (run_id,) in database.read("SELECT id FROM runs")}
                own = {(row.kind, row.key): row for row in self.mark_rows()}
                taken = [(SET_MARK, row) for row in marks if self._takes(row, own.get((row.kind, row.key)))]
                if database.write(*taken, *((ADD_RUN, row) for row in runs), retry_later=False):
                    self._forget()
                    return len({row.id for row in runs} - known)
        raise Take0Error(f"can't be written ({database.last_cause}), so nothing was merged", database.path)

    def _takes(self, theirs: MarkRow, own: MarkRow | None) -> bool:
        if own is None:
            return True
        for table in self._tables:
            if table.holds(theirs):
                return table.prefers(theirs, own)
        return theirs.changed_at > own.changed_at  # a kind from a later version is carried along

    def _forget(self) -> None:
        self.runs.forget()
        for table in self._tables:
            table.forget()
