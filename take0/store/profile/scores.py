"""Every finished run with its replay, and what the player has noted about songs."""

import json
import uuid
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from take0.files.errors import Take0Error
from take0.files.jsonfile import parse_object
from take0.rules.conditions import Conditions
from take0.rules.ranking import Standing
from take0.rules.replay import (
    Replay,
    conditions_from_json,
    conditions_to_json,
    replay_from_json,
    replay_to_json,
)
from take0.rules.result import Result
from take0.rules.ruleset import Judgment
from take0.store.database import Database
from take0.store.paths import Paths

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
_RUN_COLUMNS = "id, chart_hash, played_at, score, max_combo, hp, counts, unranked, pauses, conditions"
_ADD_RUN = f"INSERT OR IGNORE INTO runs ({_RUN_COLUMNS}, replay) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_SET_MARK = "INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)"
_RANKED = "unranked = '' AND hp > 0"
_SOUND_MARKS: dict[str, Callable[[Any], bool]] = {  # the kinds that their readers use unchecked
    "offset": lambda value: isinstance(value, int) and abs(value) <= 1000,
    "song_file": lambda value: isinstance(value, str) and "\0" not in value,
}
_BADGES = ("", "Full Combo", "All Awesome")


def _now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, kw_only=True)
class StoredRun:
    """A finished run as it is stored. The result's errors aren't kept, because its replay gives them."""

    result: Result
    standing: Standing = Standing.RANKED
    pauses: int = 0
    conditions: Conditions = field(default_factory=Conditions)
    played_at: datetime = field(default_factory=_now)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def ranked(self) -> bool:
        return self.standing is Standing.RANKED and not self.result.failed


class Best(NamedTuple):
    """The run with the highest score, and the best badge of any run."""

    run: StoredRun
    badge: str


class Scores:
    def __init__(self, paths: Paths, warn: Callable[[str], object]) -> None:
        self._database = Database(paths.data / "scores.sqlite3", _MIGRATIONS, warn)
        self._histories: dict[str, list[StoredRun]] = {}
        self._marks: dict[str, dict[str, Any]] = {}

    def close(self) -> None:
        self._database.close()

    def forget(self) -> None:
        """Drop what was read, to see what other programs have stored since."""
        self._histories.clear()

    def add(self, run: StoredRun, replay: Replay) -> bool:
        result = run.result
        packed = zlib.compress(json.dumps(replay_to_json(replay), separators=(",", ":")).encode())
        values = (
            run.id,
            result.chart_hash,
            run.played_at.isoformat(),
            result.score,
            result.max_combo,
            result.hp,
        )
        more = (
            json.dumps(result.counts),
            run.standing.value,
            run.pauses,
            json.dumps(conditions_to_json(run.conditions)),
            packed,
        )
        self._histories.pop(result.chart_hash, None)
        return self._database.write((_ADD_RUN, (*values, *more)))

    def history(self, chart_hash: str) -> list[StoredRun]:
        """The latest first."""
        if chart_hash not in self._histories:
            sql = f"SELECT {_RUN_COLUMNS} FROM runs WHERE chart_hash = ? ORDER BY played_at DESC"
            runs = (_run_from(row) for row in self._database.read(sql, chart_hash))
            self._histories[chart_hash] = [run for run in runs if run]
        return self._histories[chart_hash]

    def runs(self) -> list[StoredRun]:
        """Of every chart, in no order."""
        runs = map(_run_from, self._database.read(f"SELECT {_RUN_COLUMNS} FROM runs"))
        return [run for run in runs if run]

    def best(self, chart_hash: str) -> Best | None:
        runs = [run for run in reversed(self.history(chart_hash)) if run.ranked]
        if not runs:
            return None
        badge = max((run.result.badge for run in runs), key=_BADGES.index)
        return Best(max(runs, key=lambda run: run.result.score), badge)

    def best_scores(self) -> dict[str, int]:
        """By chart hash."""
        return dict(
            self._database.read(f"SELECT chart_hash, max(score) FROM runs WHERE {_RANKED} GROUP BY 1")
        )

    def last_played(self) -> dict[str, str]:
        """ISO dates by chart hash."""
        return dict(self._database.read("SELECT chart_hash, max(played_at) FROM runs GROUP BY 1"))

    def replay(self, run: StoredRun) -> Replay:
        try:
            [(packed,)] = self._database.read("SELECT replay FROM runs WHERE id = ?", run.id)
            return replay_from_json(parse_object(zlib.decompress(packed), "a replay"))
        except (ValueError, TypeError, zlib.error) as error:
            raise Take0Error("this run's replay is missing or damaged", self._database.path) from error

    def marks(self, kind: str) -> dict[str, Any]:
        """Values by key, of a kind such as "favourite", "offset", "song_file" or "tempo"."""
        if kind not in self._marks:
            rows = self._database.read(
                "SELECT key, value FROM marks WHERE kind = ? AND json_valid(value)", kind
            )
            values, is_sound = {key: json.loads(value) for key, value in rows}, _SOUND_MARKS.get(kind)
            self._marks[kind] = {
                key: value for key, value in values.items() if not is_sound or is_sound(value)
            }
        return self._marks[kind]

    def mark(self, kind: str, key: str, value: object) -> None:
        self.marks(kind)[key] = value
        values = (kind, key, json.dumps(value), _now().isoformat())
        self._database.write((_SET_MARK, values))

    def run_rows(self) -> list[tuple[Any, ...]]:
        """As they are stored, for a backup."""
        return list(filter(is_sound_run, self._database.read(f"SELECT {_RUN_COLUMNS}, replay FROM runs")))

    def mark_rows(self) -> list[tuple[str, str, str, str]]:
        return self._database.read("SELECT kind, key, value, changed_at FROM marks WHERE json_valid(value)")

    def merge(self, runs: list[tuple[Any, ...]], marks: list[tuple[Any, ...]]) -> int:
        """Returns how many of the runs were new."""
        known = {run_id for (run_id,) in self._database.read("SELECT id FROM runs")}
        self.forget()
        self._marks.clear()
        if not self._database.write(*((_ADD_RUN, row) for row in runs), *((_SET_MARK, row) for row in marks)):
            raise Take0Error("can't be written, so nothing was merged", self._database.path)
        return len({row[0] for row in runs} - known)


def is_sound_run(row: tuple[Any, ...]) -> bool:
    """Whether a row with its replay can be stored and read back."""
    kinds = (str, str, str, int, int, int, str, str, int, str, bytes)
    storable = tuple(map(type, row)) == kinds and all(
        abs(value) < 1 << 62 for value in row if isinstance(value, int)
    )
    return (
        storable
        and all(value.isprintable() for value in row if isinstance(value, str))
        and _run_from(row[:-1]) is not None
    )


def _run_from(row: tuple[Any, ...]) -> StoredRun | None:
    """None for a damaged row, which stays in the file."""
    run_id, chart_hash, played_at, score, max_combo, hp, counts, unranked, pauses, under = row
    try:
        stored = json.loads(counts)
        counted = {judgment: int(stored[judgment]) for judgment in Judgment}
        result = Result(
            chart_hash=chart_hash, score=int(score), max_combo=int(max_combo), hp=int(hp), counts=counted
        )
        conditions = conditions_from_json(json.loads(under))
        standing = Standing(unranked)
        date = datetime.fromisoformat(played_at)
    except (ValueError, TypeError, KeyError, AttributeError, Take0Error):
        return None
    return StoredRun(
        result=result, standing=standing, pauses=pauses, conditions=conditions, played_at=date, id=run_id
    )
