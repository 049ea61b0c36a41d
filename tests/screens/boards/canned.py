"""A board on loopback that gives whatever entries and replays a test puts in it, also ones that no real board has."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from take0.online.account import Account, AccountFile

PLAYER = "Ada"
ODD_NAMES = ("민아", "W" * 24, "ゆうき🎵", "<b>{x}%s</b>", "Ярослава", "x" * 200)


def entries(count, own_place=0, **figures):
    """Each run's id is its place."""
    names = dict(enumerate(ODD_NAMES, 1)) | {own_place: PLAYER}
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


class CannedBoard(HTTPServer):
    """Every board lists `entries`. Each run's replay is `replay`, and None has been removed."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.entries, self.replay, self.event = [], None, None
        self.asked = []  # each request's path and query
        self.answers_posts = 503, {"detail": "The board is busy."}
        self.is_open = threading.Event()  # answers wait for it
        self.is_open.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def sign_in(self, program, token="token"):
        address = f"http://127.0.0.1:{self.server_port}"
        AccountFile(program.paths).write(Account(address=address, name=PLAYER, token=token))
        program.boards.refresh()

    def server_close(self):
        self.is_open.set()
        self.shutdown()
        super().server_close()

    def handle_error(self, request, client_address):
        """A game that ends doesn't wait for its answers."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        board, url = self.server, urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        board.asked.append((url.path, query))
        board.is_open.wait()
        if url.path.endswith("/replay"):
            self._answer(
                *((200, board.replay) if board.replay else (404, {"detail": "That run was removed."}))
            )
            return
        first = int(query.get("offset", 0))
        page = {"total": len(board.entries), "scores": board.entries[first : first + int(query["limit"])]}
        own = next((entry for entry in board.entries if entry["name"] == query["player"]), None)
        self._answer(200, {**page, "own": own, "event": board.event})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self._answer(*self.server.answers_posts)

    def log_message(self, *_):
        pass

    def _answer(self, status, document):
        body = json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
