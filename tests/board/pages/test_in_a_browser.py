"""The pages in Chromium with JavaScript off, under a path, and with the most awkward names."""

import json
import shutil
import socket
import threading
from urllib.parse import urlsplit

import pytest
import uvicorn

from take0.rules import Conditions
from tests.board.hosting import PASSWORD, Board
from tests.board.pages.discord_mock import DiscordMock
from tests.board.people import crawled, crypt_post, lane_post, long_chart

CHROMIUM = shutil.which("chromium")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
MARKUP = '"><img src=x onerror=alert(1)>'
NAMES = [MARKUP, "W" * 32, "نور الهدى 12!", "﷽" * 32]
TITLE = "</title></h1><script>alert(1)</script>\u202e" + "W" * 150
CHART = long_chart(title=TITLE, artist="אמן " * 50, difficulty_name="難" * 200, author="{{ 7*7 }}" * 20)
WIDTHS = (1280, 768, 320)
# The elements that reach past the window, even if a panel cuts them off.
STICKING_OUT = """() => [...document.querySelectorAll("body *")]
    .filter(each => each.getBoundingClientRect().right > innerWidth)
    .map(each => each.outerHTML.slice(0, 80))
    .concat(document.documentElement.scrollWidth > innerWidth ? ["the page"] : [])"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as listener, DiscordMock() as discord:
        url = (
            f"http://localhost:{listener.getsockname()[1]}/club"  # so Discord, at 127.0.0.1, is another site
        )
        database = str(tmp_path_factory.mktemp("board") / "board.sqlite3")
        with Board(database, name=MARKUP * 3, **discord.options_for(url)) as board:
            board.url = url
            for seed, name in enumerate(NAMES):
                token = board.sign_up(name)
                conditions = Conditions(("mirror", "fade-out", "constant", "sudden-death"), rate=1.05)
                board.posted(token, lane_post(CHART, seed, conditions=conditions))
                board.posted(token, crypt_post(crawled(20240102 if seed else 2**53, spread_ms=12 + 3 * seed)))
            server = uvicorn.Server(uvicorn.Config(board.app, lifespan="off", ws="none", log_config=None))
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            yield board
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    with browser.new_context(java_script_enabled=False, viewport={"width": 360, "height": 740}) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def press(page, label):
    with page.expect_navigation():
        page.locator("a, button").get_by_text(label, exact=True).last.click()


def test_every_page_fits_every_width_and_loads_only_its_own_files(site, page):
    loaded, complaints = {}, []
    page.on("response", lambda answer: loaded.update({answer.url: answer.status}))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    def check():
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 740})
            assert page.evaluate(STICKING_OUT) == [], (page.url, width)
        assert page.locator("script, [onerror]").count() == 0

    for path in ("/sign-up", "/sign-in"):
        page.goto(site.url + path)
        check()
    page.get_by_label("Name").fill(NAMES[1])
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    check()
    press(page, "Get a one-time code")
    check()
    for path in (
        "/",
        "/event",
        "/crypt",
        f"/crypt?seed={2**53}",
        "/search?q=w",
        "/join",
        "/players/4",
        "/runs/2",
    ):
        page.goto(site.url + path)
        check()
    page.goto(f"{site.url}/runs/1")
    check()
    assert page.title().endswith(f" by {MARKUP} · {MARKUP * 3}")
    press(page, "Classic board")
    check()
    assert page.locator("h1").text_content() == TITLE
    assert sorted(page.locator("td.who bdi").all_text_contents()) == sorted(NAMES)
    assert page.locator("td.who bdi:dir(rtl)").all_text_contents() == [NAMES[2]]
    assert complaints == []
    assert all(url.startswith(f"{site.url}/") and status < 400 for url, status in loaded.items()), loaded
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"] * 3
    page.goto(f"{site.url}/nowhere")
    check()


def test_a_visitor_searches_for_a_player_and_downloads_their_replay(site, page):
    page.goto(f"{site.url}/search")
    page.get_by_role("searchbox").fill("نور")
    press(page, "Search")
    press(page, NAMES[2])
    page.locator(".result").last.click()
    with page.expect_download() as download:
        page.get_by_text("Download the replay", exact=True).click()
    assert json.loads(download.value.path().read_bytes())["chart_hash"] == CHART.note_hash


def test_a_player_joins_with_discord_signs_the_game_in_and_leaves(site, page):
    page.goto(f"{site.url}/account")
    press(page, "Continue with Discord")
    assert urlsplit(page.url).hostname == "127.0.0.1"
    press(page, "Authorize")
    assert page.get_by_label("Name").input_value() == "Mina"
    page.get_by_label("Name").fill("미나 <3")
    press(page, "Sign up")
    assert [(cookie["name"], cookie["httpOnly"]) for cookie in page.context.cookies()] == [
        ("take0_board", True)
    ]
    press(page, "Get a one-time code")
    code = page.locator(".code").inner_text()
    assert site.sign_in("미나 <3", code).status_code == 200
    press(page, "Back to your account")
    page.get_by_text("Delete your account").click()
    page.get_by_role("checkbox").check()
    press(page, "Delete my account")
    assert page.get_by_role("status").inner_text() == "Your account and all its runs are deleted."
    assert "미나" not in site.admin.list_players()
