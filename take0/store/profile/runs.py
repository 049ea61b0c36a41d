"""Every finished run with its replay."""

import json
import uuid
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from take0.files.errors import Take0Error
from take0.files.jsonfile import parse_object
from take0.modes.rewards import points_for
from take0.rules import Conditions, Replay, Result
from take0.rules.ranking import Standing
from take0.rules.replay import conditions_from_json, conditions_to_json, replay_from_json, replay_to_json
from take0.rules.ruleset import CLASSIC, Judgment
from take0.store.database import Database, Text, Whole

_COLUMNS = "id, chart_hash, played_at, score, max_combo, hp, counts, unranked, pauses, conditions"
ALL_RUNS = f"SELECT {_COLUMNS}, replay FROM runs"
# A run that is there already stays as it is, but gets back a replay that it has lost.
ADD_RUN = f"""INSERT INTO runs ({_COLUMNS}, replay) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET replay = excluded.replay WHERE length(replay) = 0"""
_BADGES = ("", "Full Combo", "All Awesome")
_TIMED_ACCURACY = "timed_accuracy"  # beside the counts of a Precise run, in hundredths of a percent


@dataclass(frozen=True, kw_only=True)
class StoredRun:
    """A finished run as it is stored. The result's errors aren't kept, because its replay gives them."""

    result: Result
    standing: Standing = Standing.RANKED
    pauses: int = 0
    conditions: Conditions = field(default_factory=Conditions)
    played_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def ranked(self) -> bool:
        return self.standing is Standing.RANKED and not self.result.failed

    @property
    def can_be_best(self) -> bool:
        """Whether it competes with the runs of its ruleset and rate. A slow rate has bests of its own."""
        only_slower = self.standing is Standing.MADE_EASIER and self.conditions.rate < 1
        return self.ranked or (only_slower and not self.conditions.mods_ease and not self.result.failed)

    @property
    def merit(self) -> tuple[int, float, float]:
        """What bests are compared by. Of equal scores the more accurate wins under Precise, then the earlier."""
        age_s = -self.played_at.replace(tzinfo=self.played_at.tzinfo or UTC).timestamp()
        return self.result.score, self.result.timed_accuracy or 0, age_s

    @property
    def by_player(self) -> bool:
        return self.standing is not Standing.AUTOPLAY

    @property
    def points(self) -> int:
        """What the run paid if no payment is stored for it, as for runs from the first release."""
        return points_for(self.result) if self.by_player else 0


class Best(NamedTuple):
    """The run with the highest score, and the best badge of any run."""

    run: StoredRun
    badge: str


class RunRow(NamedTuple):
    """A run as the database and a backup hold it. `counts` and `conditions` are JSON, `replay` zipped JSON."""

    id: Text
    chart_hash: Text
    played_at: Text
    score: Whole
    max_combo: Whole
    hp: Whole
    counts: Text
    unranked: Text
    pauses: Whole
    conditions: Text
    replay: bytes  # empty if it was lost to damage

    @property
    def replay_is_damaged(self) -> bool:
        try:
            if self.replay:
                zlib.decompress(self.replay)
        except zlib.error:
            return True
        return False

    def to_run(self) -> StoredRun | None:
        """The run, or None if the row is damaged."""
        try:
            stored = msgspec.json.decode(self.counts, type=dict[str, int])
            counts = {judgment: stored[judgment] for judgment in Judgment}
            return StoredRun(
                result=Result(
                    chart_hash=self.chart_hash,
                    score=self.score,
                    max_combo=self.max_combo,
                    hp=self.hp,
                    counts=counts,
                    timed_accuracy=stored[_TIMED_ACCURACY] / 100 if _TIMED_ACCURACY in stored else None,
                ),
                standing=Standing(self.unranked),
                pauses=self.pauses,
                conditions=_conditions(self.conditions),
                played_at=datetime.fromisoformat(self.played_at),
                id=self.id,
            )
        except (ValueError, KeyError, Take0Error):
            return None


class Runs:
    """The stored runs. Every answer but a replay stays in memory until `forget`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached_rows = cache(database.read)
        self._cached_runs = cache(self._read_runs)
        self._whole: dict[str, list[StoredRun]] | None = None  # every run by chart, once `all` has read it
        self._outdated: set[str] = set()  # charts with a run that `_whole` and `_bests` lack
        self._bests: dict[tuple[str, float], dict[str, Best]] = {}

    def forget(self) -> None:
        self._cached_rows.cache_clear()
        self._cached_runs.cache_clear()
        self._whole, self._bests = None, {}

    def add(self, run: StoredRun, replay: Replay) -> bool:
        """Store a run. Returns False if that has to be tried again later."""
        accuracy = run.result.timed_accuracy
        timed = {} if accuracy is None else {_TIMED_ACCURACY: round(100 * accuracy)}
        row = RunRow(
            id=run.id,
            chart_hash=run.result.chart_hash,
            played_at=run.played_at.isoformat(),
            score=run.result.score,
            max_combo=run.result.max_combo,
            hp=run.result.hp,
            counts=json.dumps({**run.result.counts, **timed}),
            unranked=run.standing.value,
            pauses=run.pauses,
            conditions=json.dumps(conditions_to_json(run.conditions)),
            replay=zlib.compress(json.dumps(replay_to_json(replay), separators=(",", ":")).encode()),
        )
        self._outdated.add(row.chart_hash)
        if stored := self._database.write((ADD_RUN, row)):
            self._read_outdated()
        return stored

    def history(self, chart_hash: str) -> list[StoredRun]:
        """The runs of one chart, the latest first."""
        return self._cached_runs("WHERE chart_hash = ? ORDER BY played_at DESC", chart_hash)

    def all(self) -> list[StoredRun]:
        if (whole := self._whole) is None:
            whole = self._whole = _by_chart(self._read_runs(""))
        return [run for runs in whole.values() for run in runs]

    def best(self, chart_hash: str, ruleset: str = CLASSIC, rate: float = 1.0) -> Best | None:
        return _bests_of(self.history(chart_hash), ruleset, rate).get(chart_hash)

    def bests(self, ruleset: str = CLASSIC, rate: float = 1.0) -> dict[str, Best]:
        """The best of each chart that has one, by its hash. The dictionary is shared: don't change it."""
        if (ruleset, rate) not in self._bests:
            self._bests[ruleset, rate] = _bests_of(self.all(), ruleset, rate)
        return self._bests[ruleset, rate]

    def last_played(self) -> dict[str, str]:
        """The ISO date of each chart's latest run, by its hash."""
        return dict(self._cached_rows("SELECT chart_hash, max(played_at) FROM runs GROUP BY chart_hash"))

    def replay(self, run: StoredRun) -> Replay:
        try:
            [(packed,)] = self._database.read("SELECT replay FROM runs WHERE id = ?", run.id)
            return replay_from_json(parse_object(zlib.decompress(packed), "a replay"))
        except (ValueError, TypeError, zlib.error) as error:
            raise Take0Error("this run's replay is missing or damaged", self._database.path) from error

    def _read_outdated(self) -> None:
        """Read again only the charts that have new runs. Reading every run would hold up the window."""
        self._cached_rows.cache_clear()
        self._cached_runs.cache_clear()
        histories = {chart_hash: self.history(chart_hash) for chart_hash in self._outdated}
        self._outdated = set()
        self._whole = None if self._whole is None else self._whole | histories
        runs = [run for history in histories.values() for run in history]
        self._bests = {kind: bests | _bests_of(runs, *kind) for kind, bests in self._bests.items()}

    def _read_runs(self, clause: str, *values: str) -> list[StoredRun]:
        sql = f"SELECT {_COLUMNS}, x'' AS replay FROM runs {clause}"  # replays are large, and not needed here
        return [run for row in self._database.read_as(RunRow, sql, *values) if (run := row.to_run())]


@lru_cache(maxsize=256)  # most runs share a few
def _conditions(stored: str) -> Conditions:
    return conditions_from_json(parse_object(stored, "a run's conditions"))


def _by_chart(runs: Iterable[StoredRun]) -> dict[str, list[StoredRun]]:
    by_chart: dict[str, list[StoredRun]] = {}
    for run in runs:
        by_chart.setdefault(run.result.chart_hash, []).append(run)
    return by_chart


def _bests_of(runs: Iterable[StoredRun], ruleset: str, rate: float) -> dict[str, Best]:
    """Each chart's best among those of `runs` with this ruleset and rate."""
    wanted = (ruleset, round(rate, 6))
    by_chart = _by_chart(
        run
        for run in runs
        if (run.conditions.ruleset_name, run.conditions.rate) == wanted and run.can_be_best
    )
    return {
        chart_hash: Best(
            max(rivals, key=lambda run: run.merit),
            max((run.result.badge for run in rivals), key=_BADGES.index),
        )
        for chart_hash, rivals in by_chart.items()
    }
