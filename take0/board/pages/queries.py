"""What only the pages read. None of it counts runs or skips them by OFFSET, and none shows a banned player."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from take0.board.board_keys import CRYPT, chart_key
from take0.board.judging.judged import ChartFacts
from take0.board.storage import players
from take0.board.storage.database import AnyRow, Transaction
from take0.board.storage.listings import CHART_COLUMNS, RUN_COLUMNS, SHOWN_PLAYERS, PostedRun, run_of
from take0.board.storage.standings import Place, Standings
from take0.files.text import searchable
from take0.rules.ruleset import RULESETS

RUNS_ON_A_PAGE = 25
MOST_FOUND = 60
MAX_SEARCH_CHARS = 100
_MOST_WORDS = 20
_CHART_FIELDS = len(ChartFacts.__struct_fields__)
_CHARTS_OF_RUNS = "LEFT JOIN charts ON charts.hash = runs.chart_hash"
_KEYS_OF_CHART = ", ".join(f"""'{chart_key("' || charts.hash || '", name)}'""" for name in RULESETS)
_SCORES_OF_CHART = (
    f"(SELECT sum(size) FROM boards JOIN spans ON board_id = id WHERE key IN ({_KEYS_OF_CHART}))"
)


class ListedRun(NamedTuple):
    """A run with its chart, unless it is the crypt's. `place` is given in a list of bests."""

    run: PostedRun
    chart: ChartFacts | None
    place: Place | None = None


class RunList(NamedTuple):
    """The newest first. `older` is the `before` that gives the next of them, if there are more."""

    runs: list[ListedRun]
    older: int | None


class FoundChart(NamedTuple):
    """`scores` is the number of bests on its boards."""

    chart: ChartFacts
    scores: int


class FoundPlayer(NamedTuple):
    id: int
    name: str


def recent_runs(sql: Transaction, before: int) -> RunList:
    rows = sql.all(
        f"""SELECT {RUN_COLUMNS}, {CHART_COLUMNS} FROM (
            SELECT id FROM runs
            WHERE id < :before AND (SELECT banned_ms FROM players WHERE players.id = player_id) IS NULL
            ORDER BY id DESC LIMIT {RUNS_ON_A_PAGE + 1}
        ) AS page JOIN runs ON runs.id = page.id {SHOWN_PLAYERS} {_CHARTS_OF_RUNS} ORDER BY runs.id DESC""",
        before=before,
    )
    return _run_list([_listed(row) for row in rows])


def runs_of(sql: Transaction, player_id: int, before: int) -> RunList:
    # Nobody has the id -1. With a plain `=`, PostgreSQL may walk back through everybody's runs for a busy player's.
    rows = sql.all(
        f"""SELECT {RUN_COLUMNS}, {CHART_COLUMNS} FROM (
            SELECT id FROM runs WHERE player_id IN (:player, -1) AND id < :before
            ORDER BY player_id DESC, id DESC LIMIT {RUNS_ON_A_PAGE + 1}
        ) AS page JOIN runs ON runs.id = page.id {SHOWN_PLAYERS} {_CHARTS_OF_RUNS} ORDER BY runs.id DESC""",
        player=player_id,
        before=before,
    )
    return _run_list([_listed(row) for row in rows])


def bests_of(sql: Transaction, player_id: int, before: int) -> RunList:
    """The player's best on each chart's board, and on the crypt's of all time."""
    rows = sql.all(
        f"""SELECT {RUN_COLUMNS}, page.board_id, {CHART_COLUMNS} FROM (
            SELECT run_id, board_id FROM bests JOIN boards ON boards.id = board_id
            WHERE player_id = :player AND run_id < :before AND (key LIKE :charts OR key = :crypt)
            ORDER BY run_id DESC LIMIT {RUNS_ON_A_PAGE + 1}
        ) AS page JOIN runs ON runs.id = page.run_id {SHOWN_PLAYERS} {_CHARTS_OF_RUNS} ORDER BY runs.id DESC""",
        player=player_id,
        before=before,
        charts=chart_key("%", "%"),
        crypt=CRYPT,
    )
    return _run_list([_listed(row, Standings(sql, row.board_id).place_of(player_id)) for row in rows])


def total_of(sql: Transaction, key: str) -> int:
    board = Standings.find(sql, key)
    return board.total() if board else 0


def find_charts(sql: Transaction, typed: str) -> list[FoundChart]:
    """Charts with a best on them whose names hold every word. More than MOST_FOUND means that some are left out."""
    matches, words = _matching(typed)
    rows = sql.all(
        f"""SELECT {CHART_COLUMNS}, {_SCORES_OF_CHART} FROM charts
        WHERE {matches} AND {_SCORES_OF_CHART} > 0 ORDER BY hash LIMIT {MOST_FOUND + 1}""",
        **words,
    )
    found = [FoundChart(ChartFacts(*facts), scores) for *facts, scores in rows]
    return sorted(found, key=lambda each: (searchable(each.chart.title), each.chart.keys, each.chart.notes))


def find_players(sql: Transaction, typed: str) -> list[FoundPlayer]:
    """As `find_charts`. One who has just this name comes first, however many names hold it."""
    matches, words = _matching(typed)
    if not words:
        return []
    rows = sql.all(
        f"SELECT id, name FROM players WHERE {matches} AND banned_ms IS NULL ORDER BY id LIMIT {MOST_FOUND + 1}",
        **words,
    )
    found = sorted((FoundPlayer(*row) for row in rows), key=lambda player: searchable(player.name))
    named = players.by_name(sql, typed)
    first = [FoundPlayer(named.id, named.name)] if named and named.banned_ms is None else []
    return list(dict.fromkeys(first + found))


def _matching(typed: str) -> tuple[str, dict[str, str]]:
    """A condition on `search_text`, and its values."""
    words = (re.sub("[!%_]", r"!\g<0>", word) for word in searchable(typed).split()[:_MOST_WORDS])
    patterns = {f"word{number}": f"%{word}%" for number, word in enumerate(words)}
    return " AND ".join(f"search_text LIKE :{name} ESCAPE '!'" for name in patterns) or "TRUE", patterns


def _listed(row: AnyRow, place: Place | None = None) -> ListedRun:
    """From a row that starts with RUN_COLUMNS and ends with CHART_COLUMNS."""
    run = run_of(row)
    return ListedRun(run, ChartFacts(*row[-_CHART_FIELDS:]) if run.chart_hash else None, place)


def _run_list(runs: Sequence[ListedRun]) -> RunList:
    shown = list(runs[:RUNS_ON_A_PAGE])
    return RunList(shown, shown[-1].run.id if len(runs) > len(shown) else None)
