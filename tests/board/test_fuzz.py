"""Seeded nonsense for every route of a board. TAKE0_FUZZ=100 makes the run a hundred times as long."""

import json
import random
import re
import socket
from collections import Counter
from urllib.parse import quote, urlencode

import pytest
from fastapi.routing import iter_route_contexts

from take0.board.pages.visit import COOKIE, Visit
from take0.board.storage import players, tokens
from take0.board.storage.tokens import Kind
from tests.board.hosting import PASSWORD, Board, bearer
from tests.board.people import crawled, crypt_post, lane_post, long_chart
from tests.fuzzing import (
    SCALE,
    VALUES,
    WORDS,
    with_bytes_changed,
    with_structure_changed,
    with_word_changed,
)

CHART = long_chart(30, title="다섯")
NUMBERS = ["0", "1", "2", "-1", str(2**31), str(2**63 - 1), str(2**63), str(-(2**63) - 1), "9" * 400]
TEXTS = [*WORDS, *NUMBERS * 3, "%", "_", "'", "\ud800", "\u202e", "<b>", "{{7*7}}", ":now_ms", "x" * 300]
RIGHT_VALUES = {
    "chart_hash": CHART.note_hash,
    "run_id": "1",
    "player_id": "1",
    "token_id": "1",
    "name": "Ada",
    "player": "Ada",
    "password": PASSWORD,
    "ruleset": "classic",
    "limit": "5",
    "offset": "0",
    "page": "1",
    "seed": "7",
    "q": "다",
}
HEADERS = ("Authorization", "Cookie", "Content-Type", "Content-Encoding", "Range", "Accept", "Origin", "Host")
BODY_TYPES = ("application/json", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x")


@pytest.fixture
def board(database_url):
    with socket.socket() as deaf:  # stands for a Discord that is down
        deaf.bind(("127.0.0.1", 0))
        discord = {"discord_client_id": "1", "discord_client_secret": "2", "public_url": "http://testserver"}
        discord["discord_url"] = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with Board(database_url, **discord) as board:
            board.http.follow_redirects = False
            yield board


def signed_in(board):
    """Fresh headers and a form's key for Ada, whom earlier requests may have signed out or deleted."""
    board.now_s += 3600  # past every limit on tries
    board.http.cookies.clear()
    with board.database.writing() as sql:
        ada = players.by_name(sql, "Ada") or players.add(sql, "Ada", None)
        game, browser = (tokens.issue(sql, ada.id, kind) for kind in (Kind.GAME, Kind.BROWSER))
    return bearer(game) | {"Cookie": f"{COOKIE}={browser}"}, Visit(None, None, browser).form_key


def field_names(dependant):
    yield from (field.alias for field in (*dependant.query_params, *dependant.body_params))
    for inner in dependant.dependencies:
        yield from field_names(inner)


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        data = rng.choice([with_bytes_changed, with_word_changed, *[with_structure_changed] * 3])(data, rng)
    return data


def nonsense_for(route, form_key, rng):
    """The address, headers and body of a request that is partly right, so that it gets past the first checks."""

    def value_of(name):
        is_right = name in RIGHT_VALUES and rng.random() < 0.6
        return RIGHT_VALUES[name] if is_right else rng.choice(TEXTS)

    path = re.sub(r"{(\w+)}", lambda part: quote(value_of(part[1]), "", errors="surrogatepass"), route.path)
    names = field_names(route.dependant) if getattr(route, "dependant", None) else ()
    fields = {name: value_of(name) for name in names if rng.random() < 0.8} | {"form_key": form_key}
    form = urlencode(fields, errors="surrogatepass")
    if route.path.startswith("/api"):
        values = {
            key: value_of(key) if rng.random() < 0.9 else rng.choice(VALUES) for key in ("name", "password")
        }
        body, body_type = json.dumps(values).encode(), BODY_TYPES[0]
    else:
        body, body_type = form.encode(), BODY_TYPES[1]
    headers = {"Content-Type": body_type if rng.random() < 0.9 else rng.choice(BODY_TYPES)}
    if rng.random() < 0.2:
        headers[rng.choice(HEADERS)] = rng.choice(
            ["", "Bearer ", f"{COOKIE}=", "bytes="]
        ).encode() + rng.choice(TEXTS).encode("utf-8", "surrogatepass")
    return f"{path}?{form}", headers, damaged(body, rng) if rng.random() < 0.2 else body


def assert_answered(answer):
    """The test client raises whatever would have been a 500."""
    assert answer.status_code < 500
    if answer.is_error and answer.url.path.startswith("/api/v1/") and answer.request.method != "HEAD":
        assert answer.json()["detail"].endswith(".")


def test_no_request_is_a_server_error(board):
    token = board.sign_up("Ada")
    board.posted(token, lane_post(CHART))
    board.posted(token, crypt_post(crawled()))
    routes = [(method, route) for route in iter_route_contexts(board.app.routes) for method in route.methods]
    statuses = Counter()
    for method, route in sorted(
        routes, key=lambda pair: (pair[0] not in ("GET", "HEAD"), pair[1].path, pair[0])
    ):
        for seed in range((2 if method == "HEAD" else 10) * SCALE):
            rng = random.Random(f"{method} {route.path} {seed}")
            credentials, form_key = signed_in(board)
            address, headers, body = nonsense_for(route, form_key, rng)
            try:
                answer = board.http.request(method, address, headers=credentials | headers, content=body)
                assert_answered(answer)
            except Exception as error:
                error.add_note(f"{method} {address[:500]} {headers!r:.500} {body[:500]!r}")
                raise
            statuses[answer.status_code] += 1
    assert len(routes) > 40
    assert all(statuses[status] for status in (200, 204, 303, 404, 422))


@pytest.mark.parametrize(
    "body", [lambda: lane_post(CHART), lambda: crypt_post(crawled())], ids=["lanes", "crypt"]
)
def test_a_damaged_post_is_refused_or_stored_whole(board, body):
    sample, stored = json.dumps(body() | {"played_at": "2024-01-02T11:00:00Z"}).encode(), set()
    for seed in range(120 * SCALE):
        content = damaged(sample, random.Random(seed))
        try:
            answer = board.http.post("/api/v1/runs", content=content, headers=signed_in(board)[0])
            assert_answered(answer)
            if answer.status_code == 201:
                stored.add(run_id := answer.json()["id"])
                for address in ("/", f"/runs/{run_id}", f"/api/v1/runs/{run_id}/replay"):
                    assert board.http.get(address).status_code == 200
        except Exception as error:
            error.add_note(f"seed {seed}: {content[:1500]!r}")
            raise
    assert stored
