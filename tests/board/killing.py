"""Kills a real server again and again while players post, and checks that it keeps what it acknowledged."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import httpx2

from take0.board.storage.database import Database
from take0.rules.replay import replay_from_json
from tests.board.hosting import Server, bearer
from tests.board.people import CHART, played, post_of

PLAYERS = 6


class _Poster:
    """Sends each run until it is answered, as the game does."""

    def __init__(self, url, token, number):
        self.http = httpx2.Client(base_url=url, headers=bearer(token), timeout=120, trust_env=False)
        self.seeds = count(number * 10**6)
        self.acknowledged = []  # of the answer and the replay
        self.statuses = Counter()

    def post_until(self, stop, server):
        with self.http:
            while not stop.is_set():
                replay = played(seed=next(self.seeds), spread_ms=30)
                while not self._is_answered(replay):
                    assert not (stop.is_set() and server.process.poll() is not None)
                    time.sleep(0.02)

    def _is_answered(self, replay):
        with suppress(httpx2.TransportError):
            answer = self.http.post("/api/v1/runs", json=post_of(replay))
            self.statuses[answer.status_code] += 1
            if answer.is_success:
                self.acknowledged.append((answer.json(), replay))
            return answer.status_code != 503
        return False


def kill_under_load(database_url, kills, *flags):
    """Returns how often each status was answered. A 200 is a run that was stored just before a kill."""
    chance, stop = random.Random(kills), threading.Event()
    with (
        Server(database_url, "--posts-per-minute", "60000", *flags) as server,
        ThreadPoolExecutor(PLAYERS) as pool,
    ):
        posters = [_Poster(server.url, server.sign_up(f"P{number}"), number) for number in range(PLAYERS)]
        posting = [pool.submit(poster.post_until, stop, server) for poster in posters]
        try:
            for _ in range(kills):
                _wait_for_runs(posters, chance.randint(PLAYERS, 30))
                time.sleep(chance.uniform(0, 0.05))
                server.kill()
                server.start()
            _wait_for_runs(posters, 2 * PLAYERS)
        finally:
            stop.set()
        for future in posting:
            future.result()
        _check(server, database_url, posters)
    return sum((poster.statuses for poster in posters), Counter())


def _wait_for_runs(posters, more):
    def so_far():
        return sum(len(poster.acknowledged) for poster in posters)

    goal, deadline_s = so_far() + more, time.monotonic() + 120
    while so_far() < goal:
        assert time.monotonic() < deadline_s, [poster.statuses for poster in posters]
        time.sleep(0.005)


def _check(server, database_url, posters):
    for poster in posters:
        assert set(poster.statuses) <= {200, 201, 503}
        for answer, replay in poster.acknowledged:
            assert replay_from_json(server.http.get(f"/api/v1/runs/{answer['id']}/replay").json()) == replay
    bests = (min((-answer["score"], answer["id"]) for answer, _ in poster.acknowledged) for poster in posters)
    assert [(-entry["score"], entry["run_id"]) for entry in server.scores(CHART)["scores"]] == sorted(bests)
    with closing(Database(database_url)) as database, database.reading() as sql:
        assert sql.value("SELECT count(*) FROM runs") == sum(len(poster.acknowledged) for poster in posters)
