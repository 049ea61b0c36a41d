"""What reading a board costs with a million runs stored, beside what it costs with a thousand."""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack, closing

import msgspec

from take0.board.judging.post import judge_post
from take0.board.pages.boards import PLACES_ON_A_PAGE
from take0.board.storage.database import Database
from take0.board.storage.schema import upgrade
from take0.board.storage.standings import LONGEST_SPAN, TOP, position_of
from tests.board.hosting import Server, scratch_postgres
from tests.board.people import lane_post

RUNS_OF_A_PLAYER = 10  # the first is on the big chart
CHARTS = 100  # for each of the other nine
ROUNDS = 200
_HASH = f"'{'0' * 60}' || (1000 + {{}})"
BIG_CHART = "0" * 60 + "1000"
_UP_TO = """WITH RECURSIVE numbers (n) AS
    (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :count)"""


def fill(url: str, runs: int) -> None:
    """Rows are made in SQL, as posting a million would take hours. Every run is its player's best on its chart."""
    judged = judge_post(msgspec.json.encode(lane_post()))
    players = runs // RUNS_OF_A_PLAYER
    chart_of_run = f"CASE WHEN n < {players} THEN 0 ELSE n / {players} * {CHARTS} + n % {CHARTS} END"
    charts = RUNS_OF_A_PLAYER * CHARTS
    with closing(Database(url)) as database:
        upgrade(database)
        with database.writing() as sql:
            sql.run(
                f"""{_UP_TO} INSERT INTO players (id, name, name_key, search_text, joined_ms)
                SELECT n + 1, 'p' || n, 'p' || n, 'p' || n, :now_ms FROM numbers""",
                count=players,
                now_ms=sql.now_ms,
            )
            sql.run(
                f"""{_UP_TO} INSERT INTO charts
                (hash, title, artist, difficulty, author, search_text, keys, notes, length_ms)
                SELECT {_HASH.format("n")}, 'Song ' || n, '', 'Hard', '', 'song ' || n, 4, 200, 51000 FROM numbers""",
                count=charts,
            )
            sql.run(
                f"""{_UP_TO} INSERT INTO boards (id, key)
                SELECT n + 1000, 'chart ' || {_HASH.format("n")} || ' classic' FROM numbers""",
                count=charts,
            )
            sql.run(
                f"""{_UP_TO} INSERT INTO runs (id, player_id, chart_hash, digest, score, facts, posted_ms)
                SELECT n + 1, n % {players} + 1, {_HASH.format(chart_of_run)}, 'd' || n, n * 7919 % 300000, :facts,
                :now_ms FROM numbers""",
                count=runs,
                facts=msgspec.json.encode(judged.facts).decode(),
                now_ms=sql.now_ms,
            )
            sql.run(
                """INSERT INTO replays (run_id, errors, graph, replay)
                SELECT id, :nothing, CASE WHEN id = 1 THEN :graph ELSE :nothing END, :nothing FROM runs""",
                nothing=b"",
                graph=judged.graph,
            )
            board = "CAST(substr(chart_hash, 61) AS BIGINT)"
            sql.run(f"INSERT INTO entries (run_id, board_id) SELECT id, {board} FROM runs")
            sql.run(
                f"""INSERT INTO bests (player_id, board_id, run_id, position)
                SELECT player_id, {board}, id, id + score * {position_of(1, 0)} FROM runs"""
            )
            sql.run(  # spans are half full just after a cut, which makes the most of them
                f"""INSERT INTO spans (board_id, first, size)
                SELECT board_id, CASE WHEN span = 0 THEN {TOP} ELSE min(position) END, count(*) FROM (
                    SELECT board_id, position,
                    (row_number() OVER (PARTITION BY board_id ORDER BY position) - 1) / {LONGEST_SPAN // 2} AS span
                    FROM bests
                ) AS numbered GROUP BY board_id, span"""
            )
            if not database.is_sqlite:
                sql.run("ANALYZE")  # as autovacuum would have


def addresses(runs: int, turn: int) -> dict[str, str]:
    players = runs // RUNS_OF_A_PLAYER
    number = turn * 7919 % players
    scores = f"/api/v1/charts/{BIG_CHART}/scores"
    return {
        "The top 25, as JSON": scores,
        "25 from anywhere, as JSON": f"{scores}?offset={min(number, players - 25)}",
        "A player's place, as JSON": f"{scores}?limit=0&player=p{number}",
        "The chart's web page": f"/charts/{BIG_CHART}",
        "Its last web page": f"/charts/{BIG_CHART}?page={players // PLACES_ON_A_PAGE}",
        "A player's web page": f"/players/{number + 1}",
        "A run's web page": "/runs/1",
        "The recent runs": "/",
        "A search": f"/search?q=p{number}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.board_size", description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000_000)
    parser.add_argument(
        "--postgres", metavar="URL", help="a server on which it may make databases; else SQLite"
    )
    options = parser.parse_args()
    with ExitStack() as stack:
        folder, servers = stack.enter_context(tempfile.TemporaryDirectory()), {}
        for runs in (1000, options.runs):
            url = (
                stack.enter_context(scratch_postgres(options.postgres))
                if options.postgres
                else f"{folder}/{runs}"
            )
            fill(url, runs)
            servers[runs] = stack.enter_context(Server(url))
            page = servers[runs].http.get(addresses(runs, 1)["A player's place, as JSON"]).json()
            assert 0 < page["own"]["place"] <= page["total"] == runs // RUNS_OF_A_PLAYER
        print(f"{'Median of a whole request':<30}{'1,000 runs':>12}{options.runs:>12,}")
        for label in addresses(1000, 0):
            seconds: dict[int, list[float]] = {runs: [] for runs in servers}
            for turn in range(ROUNDS):
                for runs, server in servers.items():
                    start_s = time.perf_counter()
                    server.http.get(addresses(runs, turn)[label]).raise_for_status()
                    seconds[runs].append(time.perf_counter() - start_s)
            few, many = (1000 * statistics.median(times) for times in seconds.values())
            print(f"{label:<30}{few:9.2f} ms{many:9.2f} ms{many / few:7.2f}×", flush=True)


if __name__ == "__main__":
    main()
