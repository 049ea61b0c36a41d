"""A board on this machine that a test can make misbehave, and the pieces that tests of the client share."""

import json
import threading
import time
from collections import defaultdict, deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl
from zlib import crc32

from take0.online.account import Account, AccountFile
from take0.rules import Replay
from take0.rules.run import Run
from tests.builders import chart_of, down, tap, up

CHART = chart_of(*(tap(500 + 300 * n, n % 4) for n in range(8)), title="Rain", difficulty_name="Easy")
PORTAL = (200, b"<html>Accept the terms to go online</html>")
ODD_NAMES = ("민아", "W" * 24, "ゆうき🎵", "<b>{x}%s</b>", "Ярослава", "x" * 200)


class Request(NamedTuple):
    method: str
    route: str
    authorization: str | None
    body: dict | None
    query: dict


class StandIn:
    """`script[route]` holds the next answers for a route: (status, body, headers), or a function of the handler.

    Each of its boards lists `entries`. Each run's replay is `replay`, and None has been removed.
    """

    def __init__(self, prefix=""):
        self.requests = []
        self.script = defaultdict(deque)
        self.runs = []  # the bodies that it has taken, each once
        self.entries, self.replay = [], None
        self.is_open = threading.Event()  # answers wait for it
        self.is_open.set()
        self._prefix = prefix
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self._server.handle_error = lambda *_: None  # the client hangs up on an endless answer
        self.address = f"http://127.0.0.1:{self._server.server_port}{prefix}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.is_open.set()
        self._server.shutdown()
        self._server.server_close()

    def sign_in(self, paths, name="Mina"):
        account = Account(address=self.address, name=name, token=f"secret-{name}")
        AccountFile(paths).write(account)
        return account

    def posts(self):
        return [request for request in self.requests if request.route.endswith("runs")]

    def looks(self):
        return [request for request in self.requests if request.route.endswith("/scores")]

    def answer(self, method, path, authorization, body):
        route, _, query = path.removeprefix(f"{self._prefix}/api/v1/").partition("?")
        self.requests.append(request := Request(method, route, authorization, body, dict(parse_qsl(query))))
        self.is_open.wait()
        if self.script[route]:
            return self.script[route].popleft()
        match route:
            case "health":
                return 200, {"status": "ok"}
            case "players" | "sessions":
                return 200, {"name": body["name"], "token": f"secret-{body['name']}"}
            case "sessions/current":
                return 204, b""
            case "me":
                name = authorization.partition("secret-")[2]
                return 200, {"name": name, "id": crc32(name.casefold().encode())}
            case "runs" | "crypt/runs":
                if body not in self.runs:
                    self.runs.append(body)
                return 201, {"id": self.runs.index(body), "score": 1, "place": 2, "total": 9}
        if route.endswith("/scores"):
            return 200, self._page(**request.query)
        if route.endswith("/replay"):
            return (200, self.replay) if self.replay else (404, {"detail": "That run was removed."})
        return 404, {"detail": "Not Found"}

    def _page(self, limit=25, offset=0, player="", **_):
        own = next((entry for entry in self.entries if entry["name"] == player), None)
        return {"total": len(self.entries), "scores": self.entries[int(offset) :][: int(limit)], "own": own}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        authorization = self.headers["Authorization"]
        answer = self.server.stand_in.answer(
            self.command, self.path, authorization, json.loads(sent or "null")
        )
        if answer := answer(self) if callable(answer) else answer:
            status, body, *headers = answer
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(data), **(headers[0] if headers else {})}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass


def entries(count, own_place=0, **figures):
    """Ada is at `own_place`. Each run's id is its place."""
    names = dict(enumerate(ODD_NAMES, 1)) | {own_place: "Ada"}
    return [
        {
            "place": place,
            "run_id": place,
            "name": names.get(place, f"Player {place}"),
            "score": 340_000 - 100 * place,
            "posted_at": "2026-12-01T10:00:00Z",
            **figures,
        }
        for place in range(1, count + 1)
    ]


def played(late_ms=0, chart=CHART, conditions=None):
    """A finished run whose presses are uneven, as a player's are."""
    times = [(note.time_ms + late_ms + n * 7 % 23 - 11, note.lane) for n, note in enumerate(chart.notes)]
    inputs = [event for ms, lane in times for event in (down(ms, lane), up(ms + 50, lane))]
    run = Run(chart, Replay(tuple(inputs), chart.note_hash, *([conditions] if conditions else [])))
    run.finish()
    return run


def eventually(condition, step=lambda: None):
    """Wait for another thread, and return what the condition gave."""
    give_up_s = time.monotonic() + 90  # a real board starts a process for its first run
    while not (value := condition()):
        assert time.monotonic() < give_up_s, "it never happened"
        time.sleep(0.003)
        step()
    return value
