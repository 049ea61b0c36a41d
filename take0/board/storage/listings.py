"""Reading runs and boards, for the API and the pages alike. A banned player's runs are in none of it."""

import zlib
from http import HTTPStatus
from typing import NamedTuple

import msgspec

from take0.board.judging.judged import ChartFacts, CryptFacts, Graph, LaneFacts
from take0.board.refusal import Refusal
from take0.board.storage import players
from take0.board.storage.database import AnyRow, Transaction
from take0.board.storage.standings import Place, Standings

CHART_COLUMNS = ", ".join(f"charts.{name}" for name in ChartFacts.__struct_fields__)
RUN_COLUMNS = "runs.id, runs.player_id, players.name, runs.chart_hash, runs.score, runs.facts, runs.posted_ms"
SHOWN_PLAYERS = "JOIN players ON players.id = runs.player_id AND players.banned_ms IS NULL"
_FACTS: msgspec.json.Decoder[LaneFacts | CryptFacts] = msgspec.json.Decoder(LaneFacts | CryptFacts)


class PostedRun(NamedTuple):
    """`name` is its player's. A crypt run has no `chart_hash`."""

    id: int
    player_id: int
    name: str
    chart_hash: str | None
    score: int
    facts: LaneFacts | CryptFacts
    posted_ms: int


class Entry(NamedTuple):
    place: int
    run: PostedRun


class BoardPage(NamedTuple):
    """Some entries of a board of `total`. `own` is that of the player who was asked for, if they have one."""

    total: int
    entries: list[Entry]
    own: Entry | None = None


def run_of(row: AnyRow) -> PostedRun:
    """From a row that starts with RUN_COLUMNS."""
    run_id, player_id, name, chart_hash, score, facts, posted_ms, *_ = row
    return PostedRun(run_id, player_id, name, chart_hash, score, _FACTS.decode(facts), posted_ms)


def board_page(sql: Transaction, key: str, limit: int, offset: int = 0, player_name: str = "") -> BoardPage:
    board = Standings.find(sql, key)
    if board is None:
        return BoardPage(0, [])
    rows = sql.all(
        f"""SELECT {RUN_COLUMNS} FROM (
            SELECT run_id, position FROM bests WHERE board_id = :board AND position >= :first
            ORDER BY position LIMIT :limit
        ) AS page JOIN runs ON runs.id = page.run_id {SHOWN_PLAYERS} ORDER BY position""",
        board=board.board_id,
        first=board.position_at(offset),  # past the end it is NULL, which no row matches
        limit=limit,
    )
    entries = [Entry(place, run_of(row)) for place, row in enumerate(rows, offset + 1)]
    player = players.by_name(sql, player_name) if player_name else None
    if player and (own := board.place_of(player.id)):
        return BoardPage(own.total, entries, Entry(own.place, run(sql, own.run_id)))
    return BoardPage(board.total(), entries)


def run(sql: Transaction, run_id: int) -> PostedRun:
    return run_of(_run_row(sql, RUN_COLUMNS, run_id))


def replay_json(sql: Transaction, run_id: int) -> bytes:
    return zlib.decompress(_run_row(sql, "replay", run_id).replay)


def graph(sql: Transaction, run_id: int) -> Graph:
    return msgspec.json.decode(zlib.decompress(_run_row(sql, "graph", run_id).graph), type=Graph)


def chart(sql: Transaction, chart_hash: str) -> ChartFacts | None:
    row = sql.first(f"SELECT {CHART_COLUMNS} FROM charts WHERE hash = :hash", hash=chart_hash)
    return ChartFacts(*row) if row else None


def places_of(sql: Transaction, run_id: int, player_id: int) -> dict[str, Place]:
    """The player's place on each board that this run of theirs was entered for, by the board's key."""
    boards = sql.all(
        "SELECT id, key FROM entries JOIN boards ON id = board_id WHERE run_id = :run", run=run_id
    )
    return {key: place for board_id, key in boards if (place := Standings(sql, board_id).place_of(player_id))}


def _run_row(sql: Transaction, columns: str, run_id: int) -> AnyRow:
    tables = f"runs {SHOWN_PLAYERS} JOIN replays ON replays.run_id = runs.id"
    if (row := sql.first(f"SELECT {columns} FROM {tables} WHERE runs.id = :run", run=run_id)) is None:
        raise Refusal(f"there is no run {run_id} on this board", HTTPStatus.NOT_FOUND)
    return row
