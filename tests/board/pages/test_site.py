import re

import pytest
from sqlalchemy.exc import OperationalError

from take0.board.pages.visit import COOKIE
from take0.board.storage import listings
from take0.online.address import candidates
from tests.board.hosting import PASSWORD, Board
from tests.board.pages.reading import Page, Reader
from tests.board.people import CHART, crawled, crypt_post, lane_post

PUBLIC_URL = "https://scores.example.org/club"


def test_pages_fail_as_pages_and_the_api_as_json(board, reader):
    for path, status in {
        "/nowhere": 404,
        "/apiary": 404,
        "/runs/1": 404,
        f"/runs/{2**63}": 404,
        "/players/me": 404,
        "/charts/abc": 404,
        "/static/..%2Fsite.py": 404,
        "/static/undertow.ogg": 404,
        "/sign-out": 405,
        "/event?page=0": 422,
        "/event?page=1000000000": 404,
        f"/?before={2**63}": 422,
        "/crypt?seed=x": 422,
        f"/crypt?seed={2**53 + 1}": 422,
        f"/charts/{CHART.note_hash}?ruleset=easy": 422,
    }.items():
        page = reader.open(path)
        assert (page.status, page.text(".ring b")) == (status, str(status)), path
    assert Page(reader.http.post("/sign-in", data={"name": "x" * 9000})).status == 413
    for path in ("/api", "/api/v1/nowhere", "/api/v1/runs/1/replay", "/api/v1/me"):
        assert reader.http.get(path).json().keys() == {"detail"}


@pytest.mark.parametrize(
    ("error", "status"), [(OperationalError("", None, OSError("secret")), 503), (KeyError("secret"), 500)]
)
def test_our_own_trouble_is_a_page_that_gives_nothing_away(reader, monkeypatch, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr(listings, "board_page", fail)
    page = reader.open("/event")
    assert (page.status, "secret" in page.answer.text) == (status, False)


def test_a_slash_at_the_end_leads_to_the_page_and_never_off_the_board(reader):
    assert reader.open("/search/?q=%E5%A4%9C+a").all("input")[0].get("value") == "夜 a"
    for path, target in (("//elsewhere/", "/elsewhere"), ("/%5Celsewhere/", "/%5Celsewhere")):
        assert (
            reader.http.get(f"http://localhost{path}", follow_redirects=False).headers["location"] == target
        )


def test_reading_sets_no_cookie_and_only_plain_http_to_another_machine_is_warned_of(board, reader):
    page = reader.open("/")
    assert "default-src 'none'" in page.answer.headers["content-security-policy"]
    assert (reader.http.head("/").status_code, list(reader.http.cookies)) == (200, [])
    assert "Secure" not in reader.http.get("/sign-in").headers["set-cookie"]
    urls = ("http://localhost", "https://board.example.org", "http://board.example.org")
    assert ["plain HTTP" in Reader(board, url).open("/sign-in").text("main") for url in urls] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("passed_on", ["/club", ""], ids=["path kept", "path cut off"])
def test_everything_works_under_the_path_of_the_public_url(database_url, passed_on):
    with Board(database_url, public_url=PUBLIC_URL) as board:
        token = board.sign_up("Ada")
        board.posted(token, lane_post())
        board.posted(token, crypt_post(crawled()))
        app = board.app

        async def proxy(scope, receive, send):
            assert f"{scope['path']}/".startswith("/club/")
            path = passed_on + scope["path"].removeprefix("/club") or "/"
            await app(scope | {"path": path, "scheme": "http"}, receive, send)

        board.app = proxy
        reader = Reader(board, "https://scores.example.org")
        account = reader.send(reader.open("/club/sign-in"), "/sign-in", name="Ada", password=PASSWORD)
        assert (account.path, reader.open("/club").text(".me")) == ("/club/account", "Ada")
        cookie = account.answer.history[0].headers["set-cookie"]
        assert re.fullmatch(
            rf"{COOKIE}=\S+; HttpOnly; Max-Age=2592000; Path=/club; SameSite=lax; Secure", cookie
        )
        assert reader.http.get("/club/api/v1/nowhere").json().keys() == {"detail"}
        assert reader.open("/club/event/").path == "/club/event"
        assert reader.open("/club/join").text(".copy") == PUBLIC_URL

        seen, waiting = set(), {"/club/"}
        while waiting:
            seen.add(path := waiting.pop())
            answer = reader.http.get(path)
            assert answer.status_code in (200, 405), path  # 405 is from where a form posts to
            if answer.status_code == 200 and "html" in answer.headers["content-type"]:
                waiting |= Page(answer).addresses() - seen
                assert candidates(str(answer.url))[0] == PUBLIC_URL  # the game takes any page's address
        assert {"/club/runs/2", "/club/api/v1/runs/1/replay", "/club/static/crypt.svg"} < seen
