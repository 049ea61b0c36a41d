"""Storing judged runs, and taking them away again."""

from http import HTTPStatus

import msgspec

from take0.board.board_keys import CRYPT, chart_key, event_key, seed_key, turn_of
from take0.board.judging.copies import MARKS, is_copy
from take0.board.judging.judged import ChartFacts, CryptFacts, Judged
from take0.board.refusal import Refusal
from take0.board.storage import players
from take0.board.storage.database import Transaction
from take0.board.storage.standings import Standings
from take0.files.text import searchable

_MOST_COMPARED = 64
_ALIKE = f"""SELECT errors FROM replays JOIN (
        SELECT run_id FROM marks JOIN runs ON runs.id = run_id
        WHERE mark IN ({", ".join(f":mark{number}" for number in range(MARKS))}) AND player_id <> :player
        GROUP BY run_id ORDER BY count(*) DESC LIMIT {_MOST_COMPARED}
    ) AS alike ON alike.run_id = replays.run_id"""
_BOARDS_OF_RUNS = """SELECT DISTINCT key FROM runs
    JOIN entries ON entries.run_id = runs.id JOIN boards ON boards.id = entries.board_id"""


def store(sql: Transaction, player_id: int, judged: Judged) -> tuple[int, bool]:
    """Store a run and put it on its boards. Returns its id, and False if the player has sent it before."""
    players.locked(sql, player_id).unless_banned()
    if (run_id := _sent_before(sql, player_id, judged.digest)) is not None:
        return run_id, False
    boards = [Standings.locked(sql, key) for key in sorted(_board_keys(judged, sql.now_ms))]
    _check_own(sql, player_id, judged)
    run_id = _insert(sql, player_id, judged)
    for board in boards:
        sql.run(
            "INSERT INTO entries (run_id, board_id) VALUES (:run, :board)", run=run_id, board=board.board_id
        )
        board.offer(player_id, run_id, judged.score)
    return run_id, True


def remove(sql: Transaction, run_id: int) -> None:
    """Remove a run for good: it can't be posted again. The player's next best takes its places."""
    run = sql.first("SELECT player_id, digest FROM runs WHERE id = :run", run=run_id)
    if run is None:
        raise Refusal(f"there is no run {run_id}", HTTPStatus.NOT_FOUND)
    player = players.locked(sql, run.player_id)
    boards = _locked_boards(sql, "runs.id", run_id)
    sql.run("DELETE FROM runs WHERE id = :run", run=run_id)
    removal = "INSERT INTO removed_runs (player_id, digest) VALUES (:player, :digest) ON CONFLICT DO NOTHING"
    sql.run(removal, player=player.id, digest=run.digest)
    for board in boards:
        board.withdraw(player.id)
        if player.banned_ms is None:
            _offer_best(board, player.id)


def set_banned(sql: Transaction, player_id: int, is_banned: bool) -> None:
    """A banned player's runs are kept, but shown nowhere."""
    players.locked(sql, player_id)
    banned_ms = sql.now_ms if is_banned else None
    sql.run("UPDATE players SET banned_ms = :banned_ms WHERE id = :id", banned_ms=banned_ms, id=player_id)
    for board in _locked_boards(sql, "runs.player_id", player_id):
        if is_banned:
            board.withdraw(player_id)
        else:
            _offer_best(board, player_id)


def delete_player(sql: Transaction, player_id: int) -> None:
    """Delete the account with all its runs and tokens."""
    set_banned(sql, player_id, True)
    sql.run("DELETE FROM players WHERE id = :id", id=player_id)


def rename_chart(sql: Transaction, chart: ChartFacts) -> None:
    change = """UPDATE charts SET title = :title, artist = :artist, difficulty = :difficulty, author = :author,
        search_text = :search_text WHERE hash = :hash"""
    sql.run(change, **_chart_values(chart))


def _sent_before(sql: Transaction, player_id: int, digest: str) -> int | None:
    row = sql.first(
        """SELECT id FROM runs WHERE player_id = :player AND digest = :digest
        UNION ALL SELECT NULL FROM removed_runs WHERE player_id = :player AND digest = :digest""",
        player=player_id,
        digest=digest,
    )
    if row and row.id is None:
        raise Refusal("this board's owner has removed this run")
    return row.id if row else None


def _board_keys(judged: Judged, now_ms: int) -> list[str]:
    """A run counts for the event that is on as it arrives, unless it says that it is older."""
    if isinstance(judged.facts, CryptFacts):
        return [CRYPT, seed_key(judged.facts.seed)]
    assert judged.chart
    keys = [] if judged.failed else [chart_key(judged.chart.hash, judged.facts.ruleset)]
    turn = turn_of(now_ms)
    if turn.event.id in judged.event_ids and (judged.played_at or turn.starts) >= turn.starts:
        keys.append(event_key(turn))
    if not keys:
        raise Refusal("a failed run isn't ranked")
    return keys


def _check_own(sql: Transaction, player_id: int, judged: Judged) -> None:
    marks = {f"mark{number}": mark for number, mark in enumerate(judged.marks)}
    if marks and any(
        is_copy(judged.errors, errors) for (errors,) in sql.all(_ALIKE, player=player_id, **marks)
    ):
        raise Refusal("this replay is a copy of another player's run")


def _insert(sql: Transaction, player_id: int, judged: Judged) -> int:
    if judged.chart:
        sql.run(
            """INSERT INTO charts (hash, title, artist, difficulty, author, search_text, keys, notes, length_ms)
            VALUES (:hash, :title, :artist, :difficulty, :author, :search_text, :keys, :notes, :length_ms)
            ON CONFLICT DO NOTHING""",
            **_chart_values(judged.chart),
        )
    run_id: int = sql.value(
        """INSERT INTO runs (player_id, chart_hash, digest, score, facts, posted_ms)
        VALUES (:player, :chart_hash, :digest, :score, :facts, :now_ms) RETURNING id""",
        player=player_id,
        chart_hash=judged.chart.hash if judged.chart else None,
        digest=judged.digest,
        score=judged.score,
        facts=msgspec.json.encode(judged.facts).decode(),
        now_ms=sql.now_ms,
    )
    sql.run(
        "INSERT INTO replays (run_id, errors, graph, replay) VALUES (:run, :errors, :graph, :replay)",
        run=run_id,
        errors=judged.errors,
        graph=judged.graph,
        replay=judged.replay,
    )
    marks = [{"mark": mark, "run": run_id} for mark in judged.marks]
    sql.run_each("INSERT INTO marks (mark, run_id) VALUES (:mark, :run)", marks)
    return run_id


def _chart_values(chart: ChartFacts) -> dict[str, object]:
    names = f"{chart.title} {chart.artist} {chart.difficulty} {chart.author}"
    return msgspec.structs.asdict(chart) | {"search_text": searchable(names)}


def _locked_boards(sql: Transaction, column: str, value: int) -> list[Standings]:
    keys = sorted(key for (key,) in sql.all(f"{_BOARDS_OF_RUNS} WHERE {column} = :value", value=value))
    return [Standings.locked(sql, key) for key in keys]


def _offer_best(board: Standings, player_id: int) -> None:
    best = board.sql.first(
        """SELECT id, score FROM runs JOIN entries ON run_id = runs.id
        WHERE player_id = :player AND board_id = :board ORDER BY score DESC, id LIMIT 1""",
        player=player_id,
        board=board.board_id,
    )
    if best:
        board.offer(player_id, best.id, best.score)
