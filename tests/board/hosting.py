"""Boards for tests: one inside the test's process, on a clock of its own, and a real server."""

import os
import re
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import httpx2
import psycopg
from fastapi.testclient import TestClient
from sqlalchemy import make_url

from take0.board.admin import Admin
from take0.board.judging.post import judge_post
from take0.board.options import Options
from take0.board.server import new_app
from take0.board.storage.schema import upgrade

PASSWORD = "correct horse"
START = datetime(2024, 1, 2, 12, tzinfo=UTC)  # in the first turn of Hall of Mirrors


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def scratch_postgres(server_url):
    """The URL of a new database on that server, which is dropped afterwards."""
    name = f"take0_test_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class _Requests:
    """What tests ask of any board, through `self.http`."""

    def sign_up(self, name):
        answer = self.http.post("/api/v1/players", json={"name": name, "password": PASSWORD})
        assert answer.status_code == 201, answer.text
        return answer.json()["token"]

    def sign_in(self, name, password=PASSWORD):
        return self.http.post("/api/v1/sessions", json={"name": name, "password": password})

    def post(self, token, body):
        route = "/api/v1/runs" if "chart" in body else "/api/v1/crypt/runs"
        return self.http.post(route, json=body, headers=bearer(token))

    def posted(self, token, body):
        answer = self.post(token, body)
        assert answer.status_code == 201, answer.text
        return answer.json()

    def scores(self, chart, **query):
        return self.http.get(f"/api/v1/charts/{chart.note_hash}/scores", params=query).json()


class _JudgesInProcess:
    """Starting a process for each test would be slow. `Server` has the real ones."""

    async def judge(self, body, is_crypt):
        return judge_post(body, is_crypt)


class Board(_Requests):
    def __init__(self, database_url, **options):
        self.now_s = START.timestamp()
        self.app = new_app(Options(database=database_url, **options), lambda: self.now_s)
        service = self.app.state.service = replace(self.app.state.service, judges=_JudgesInProcess())
        self.database = service.database
        self.admin = Admin(self.database, service.options)
        upgrade(self.database)
        self.http = TestClient(self.app)

    def __enter__(self):
        self.http.__enter__()
        return self

    def __exit__(self, *error):
        self.http.__exit__(*error)


class Server(_Requests):
    """`take0-board serve` on loopback. It can be killed, and started again on the same port."""

    def __init__(self, database_url, *flags, environment=None):
        self._command = [
            sys.executable,
            "-m",
            "take0.cli.board_server",
            "serve",
            "--database",
            database_url,
            *flags,
        ]
        self._environment = environment or {}
        self.port = 0

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            text=True,
            cwd=Path(__file__).parents[2],
            env=os.environ | self._environment,
        )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(self.url.rpartition(":")[2])
        # On a slow machine, the server may close an idle connection just as it is used again.
        limits = httpx2.Limits(max_keepalive_connections=0)
        self.http = httpx2.Client(base_url=self.url, timeout=120, limits=limits, trust_env=False)
        while self.process.poll() is None:
            with suppress(httpx2.TransportError):
                self.http.get("/api/v1/health").raise_for_status()
                return self
            time.sleep(0.05)
        raise AssertionError("the server didn't start")

    def kill(self):
        """Returns once all its processes have gone, which is when none holds its output open."""
        self.process.kill()
        self.process.communicate(timeout=60)
        self.http.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.kill()
