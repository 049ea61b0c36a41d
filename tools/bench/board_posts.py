"""Posts a second through a real server, beside what judging alone allows on the same cores.

The players' requests are made beforehand, and sent from this process on those same cores.
"""

import argparse
import gc
import http.client
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing

import msgspec

from take0.board.judging.post import judge_post
from take0.chart import Chart
from take0.rules import Replay
from tests.board.hosting import Server, bearer, scratch_postgres
from tests.board.people import post_of
from tests.builders import NO_SHARED_DATA, SHARED_DATA
from tests.rules.players import playing, shared_charts

PLAYERS = 8
ROUNDS = 3
POSTS = 240  # in a round


def bodies_for(charts: list[Chart], round_number: int) -> list[bytes]:
    bodies = []
    for number in range(POSTS):
        chart = charts[number % len(charts)]
        inputs = playing(chart, spread_ms=15, seed=round_number * POSTS + number)
        bodies.append(msgspec.json.encode(post_of(Replay(tuple(inputs), chart.note_hash), chart)))
    random.Random(round_number).shuffle(bodies)  # or one core would be left with all the longest
    return bodies


def post_all(port: int, token: str, bodies: list[bytes]) -> None:
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        for body in bodies:
            connection.request("POST", "/api/v1/runs", body, bearer(token))
            answer = connection.getresponse()
            text = answer.read()
            assert answer.status == 201, text


def judge_only(body: bytes) -> None:
    judge_post(body)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.board_posts", description=__doc__)
    parser.add_argument(
        "--postgres", metavar="URL", help="a server on which it may make databases; else SQLite"
    )
    parser.add_argument("--workers", default="1")
    options = parser.parse_args()
    if not SHARED_DATA.is_dir():
        sys.exit(NO_SHARED_DATA)
    charts = sorted((chart for _, chart in shared_charts()), key=lambda chart: len(chart.notes))
    quarter = len(charts) // 4
    groups = {
        "all": charts,
        "the middle half": charts[quarter:-quarter],
        "the shortest quarter": charts[:quarter],
    }
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = (
            stack.enter_context(scratch_postgres(options.postgres)) if options.postgres else f"{folder}/board"
        )
        server = stack.enter_context(Server(url, "--workers", options.workers, "--posts-per-minute", "60000"))
        # They freeze what they have imported, as the server's judges do.
        spawning = multiprocessing.get_context("spawn")
        judges = stack.enter_context(ProcessPoolExecutor(os.cpu_count(), spawning, gc.freeze))
        players = stack.enter_context(ThreadPoolExecutor(PLAYERS))
        tokens = [server.sign_up(f"P{number}") for number in range(PLAYERS)]
        for group_number, (name, group) in enumerate(groups.items()):
            rates = []
            for number in range(ROUNDS + 1):  # the first starts the processes
                bodies = bodies_for(group, group_number * (ROUNDS + 1) + number)
                start_s = time.perf_counter()
                list(judges.map(judge_only, bodies, chunksize=2))
                middle_s = time.perf_counter()
                shares = [bodies[first::PLAYERS] for first in range(PLAYERS)]
                list(players.map(post_all, [server.port] * PLAYERS, tokens, shares))
                rates.append((POSTS / (middle_s - start_s), POSTS / (time.perf_counter() - middle_s)))
            judged, posted = map(statistics.median, zip(*rates[1:], strict=True))
            notes = statistics.median(len(chart.notes) for chart in group)
            print(f"Of the shared charts, {name} ({len(group)}, with a median of {notes:,.0f} notes):")
            print(
                f"  judged alone {judged:.0f} a second, posted {posted:.0f} a second, {posted / judged:.0%}"
            )


if __name__ == "__main__":
    main()
