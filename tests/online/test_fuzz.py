"""Seeded damage to the client's files and to a board's answers. No request leaves the process."""

import json
import shutil
from urllib.parse import urlsplit

import pytest

from take0.files.errors import Take0Error
from take0.online import wire
from take0.online.account import AccountFile, open_session
from take0.online.address import candidates, exposes_password, short
from take0.online.answers import Page
from take0.online.outbox import Outbox
from take0.online.posts import Post, send
from take0.online.viewing import Fetched, State
from take0.ways.free import FreePlay
from tests.fuzzing import FIXTURES, fuzz
from tests.online.stand_in import entries

BOARD = FIXTURES / "v1" / "board"
PLACING = """{"id": 1, "score": 5, "place": 2, "total": 9, "is_best": true, "seed_place": 1, "seed_total": 3,
    "event": {"id": "a", "place": 1, "total": 2}}"""


@pytest.fixture(autouse=True)
def reply(monkeypatch):
    """The status and body of every answer."""
    reply = [201, PLACING.encode()]
    monkeypatch.setattr(wire, "exchange", lambda *_: wire.Reply(*reply, 0, ""))
    return reply


@pytest.fixture
def account(paths):
    shutil.copytree(BOARD, paths.board)
    return AccountFile(paths).read()


def test_typed_addresses():
    def check(data):
        for address in candidates(data.decode(errors="surrogateescape")):
            assert address.isascii() and urlsplit(address).hostname
            assert exposes_password(address) in (True, False) and short(address)

    fuzz("https://scores.example.org:8443/club/", check, 300)


def test_accounts(paths, account):
    file = AccountFile(paths)

    def check(data):
        file.path.write_bytes(data)
        found = file.read()
        assert found.key.isalnum()
        file.write(found)
        assert file.read() == found

    fuzz(file.path.read_bytes(), check, 100)


def test_a_waiting_run_leaves_with_a_receipt_or_stays(paths, account):
    outbox = Outbox(paths, account)
    [path] = paths.board.glob("*/waiting/*")

    def check(data):
        path.write_bytes(data)
        try:
            receipt = outbox.send_oldest(account.client)
        except Take0Error:
            assert path.read_bytes() == data
            raise
        assert outbox.receipt(path.name) == receipt and not path.exists()

    fuzz(path.read_bytes(), check, 50)


def test_receipts(paths, account):
    [path] = paths.board.glob("*/answered/*.json")

    def check(data):
        path.write_bytes(data)
        if not (receipt := Outbox(paths, account).receipt(path.name)):
            raise Take0Error("it counts as absent")
        assert receipt.sentence.encode()

    fuzz(f'{{"version": 1, "title": "비", "placing": {PLACING}, "refusal": ""}}', check, 200)


@pytest.mark.parametrize(
    ("status", "sample"), [(201, PLACING), (422, '{"detail": "No hands play like that."}')]
)
def test_answers_to_a_post(account, reply, status, sample):
    def check(data):
        reply[:] = status, data
        assert send(account.client, Post("Rain", "runs", b"{}")).sentence("Rain").encode()

    fuzz(sample, check, 200)


def test_answers_to_a_sign_in(paths, account, reply):
    def check(data):
        reply[1] = data
        AccountFile(paths).write(signed_in := open_session(account.address, "a", "b", is_new=False))
        assert AccountFile(paths).read() == signed_in

    fuzz('{"name": "미나", "token": "abc-123"}', check, 100)


@pytest.mark.parametrize("subject", ["chart", "crypt"])
def test_pages_of_a_board_are_drawn(driver, account, reply, monkeypatch, drawn, subject):
    program = driver.program
    program.boards.refresh()
    rows = entries(2, 2, accuracy=97.5, rank="S", max_combo=9, mods=["mirror"], rate=1.5, floor=3, seed=7)

    def check(data):
        reply[1] = data
        page = Fetched(State.READY, account.client.ask("GET", "scores", Page))
        for name in ("page", "known"):
            monkeypatch.setattr(f"take0.online.viewing.Viewer.{name}", lambda *_: page)
        if subject == "chart":
            driver.app.push(program.chart_board_screen(FreePlay(), "0" * 64, "Rain", "4K"))
        else:
            driver.app.push(program.crypt_board_screen(7, print))
        driver.press("down", "end", "escape")

    fuzz(json.dumps({"total": 2, "scores": rows, "own": rows[1]}), check, 60)
    assert "민아" in drawn
