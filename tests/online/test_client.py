import subprocess
import sys
import threading

import pytest

from take0.online import wire
from take0.online.account import open_session
from take0.online.answers import Page, Player
from take0.online.client import BoardError, Client, locate
from tests.online.stand_in import PORTAL

ENTRY = {"place": 1, "name": "Mina", "score": 5, "run_id": 3, "posted_at": "2026-01-02T03:04:05Z"}


def failure(board, answer, route="me", kind=Player):
    board.script[route].append(answer)
    with pytest.raises(BoardError) as caught:
        Client(board.address, "secret-Mina").ask("GET", route, kind)
    return caught.value


def test_a_board_is_found_from_one_of_its_pages_under_a_prefix(new_board):
    board = new_board("/club/event")
    assert locate(f" {board.address.removeprefix('http://')}/runs/7 ") == board.address
    assert locate(f"{board.address}/") == board.address


def test_a_web_site_that_is_no_board_is_named(board):
    with pytest.raises(BoardError, match=r"No board answers at 127.0.0.1:\d+/blog \(HTTP 404\)"):
        locate(f"{board.address}/blog")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (PORTAL, "isn't a Take 0 board"),
        ((200, b"\xff\xfe"), "isn't a Take 0 board"),
        ((200, b'{"x":' + b"[" * 200_000), "isn't a Take 0 board"),
        ((200, {"name": 7}), "isn't a Take 0 board"),
        ((502, b"<h1>Bad Gateway</h1>"), "HTTP 502"),
        ((401, b"<h1>Sign in to the hotel's network</h1>"), "HTTP 401"),
        ((422, b"<h1>No</h1>"), "HTTP 422"),
        ((200, b" " * 1_100_000), "larger than the limit of 1 MB"),
        ((200, b'{"name": "Mina"}', {"Content-Length": 99}), "cut short"),
        (lambda handler: handler.wfile.write(b"SSH-2.0\r\n") and None, "isn't HTTP"),
    ],
    ids=range(10),
)
def test_what_no_board_would_say_is_neither_a_refusal_nor_a_sign_out(board, answer, cause):
    error = failure(board, answer)
    assert cause in str(error)
    assert error.status == 0


def test_a_silent_board_times_out(board, monkeypatch):
    monkeypatch.setattr(wire, "SILENCE_S", 0.05)
    over = threading.Event()
    assert "didn't answer in time" in str(failure(board, lambda _: over.wait(20) and None))
    over.set()


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_no_redirect_is_followed(board, new_board, status):
    other = new_board()
    error = failure(board, (status, b"", {"Location": f"{other.address}/api/v1/me"}))
    assert f"leads on to {other.address}." in str(error)
    assert other.requests == []


def test_a_proxy_that_cannot_be_used_is_named(board, monkeypatch):
    monkeypatch.setattr(wire, "is_on_this_machine", lambda _: False)
    monkeypatch.setenv("http_proxy", board.address.replace("http", "socks5"))
    monkeypatch.setenv("no_proxy", "")
    assert "proxy isn't an HTTP one" in str(failure(board, PORTAL))


def test_a_board_on_this_machine_is_never_asked_through_a_proxy(board, new_board, monkeypatch):
    proxy = new_board()
    monkeypatch.setenv("http_proxy", proxy.address)
    monkeypatch.setenv("no_proxy", "")
    assert locate(board.address) == board.address
    assert proxy.requests == []


@pytest.mark.parametrize(
    ("header", "wait_s"),
    [("7", 7), ("9" * 400, 3600), ("soon", 0), ("Fri, 31 Dec 2999 23:59:59 GMT", 3600)],
    ids=range(4),
)
def test_retry_after(board, header, wait_s):
    error = failure(board, (429, {"detail": "Slow\x1b down."}, {"Retry-After": header}))
    assert (str(error), error.retry_after_s) == ("Slow  down.", wait_s)


@pytest.mark.parametrize("wrong", [{"score": -1}, {"score": 10**30}, {"accuracy": 1e9}, {"name": "x" * 999}])
def test_an_entry_out_of_bounds_is_not_shown(board, wrong):
    assert failure(board, (200, {"total": 1, "scores": [ENTRY | wrong]}), "crypt/scores", Page).status == 0


def test_an_entry_is_one_line_of_text_in_any_script(board):
    odd = {"name": "미나\x00\n!", "badge": "a\x00b", "rank": "\x00", "mods": ["\x00m"], "new": 1}
    board.script["crypt/scores"].append((200, {"total": 1, "scores": [ENTRY | odd]}))
    (entry,) = Client(board.address).ask("GET", "crypt/scores", Page).scores
    assert (entry.name, entry.badge, entry.rank, entry.mods) == ("미나  !", "a b", "", ("m",))


def test_a_token_that_no_header_can_carry_is_not_taken(board):
    board.script["sessions"].append((200, {"name": "Mina", "token": "a\r\nHost: b"}))
    with pytest.raises(BoardError, match="isn't a Take 0 board"):
        open_session(board.address, "Mina", "a password", is_new=False)


def test_the_game_starts_without_the_network_modules():
    slow = "{'ssl', 'http.client', 'urllib.request'}"
    code = f"import sys, take0.app.window, take0.cli.config; print(sys.modules.keys() & {slow})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=100).strip() == "set()"
