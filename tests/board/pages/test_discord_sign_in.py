import httpx2
import pytest

from take0.board.pages.discord_sign_in import NEWCOMER_COOKIE
from tests.board.hosting import PASSWORD, Board
from tests.board.pages.reading import Page, Reader

URL = "http://localhost"
TOKEN, USER = "/api/v10/oauth2/token", "/api/v10/users/@me"


@pytest.fixture
def board(database_url, discord):
    with Board(database_url, **discord.options_for(URL)) as board:
        yield board


def way_back(reader, choice="Authorize"):
    """Go to Discord, and return the address to which it sends the browser."""
    start = reader.http.get(reader.open("/sign-in").link("Continue with Discord"), follow_redirects=False)
    with httpx2.Client(trust_env=False, verify=False) as http:  # plain HTTP, so it needs no certificates
        return Page(http.get(start.headers["location"]).raise_for_status()).link(choice)


def through_discord(reader, choice="Authorize"):
    return reader.open(way_back(reader, choice))


def test_a_newcomer_chooses_a_name_and_is_then_known_by_their_discord_id(board, reader, discord):
    account = reader.send(through_discord(reader), "/name")
    assert account.text("h1") == "Mina"
    assert board.sign_in("Mina", reader.send(account, "/code").text(".code")).status_code == 200
    discord.user |= {"username": "renamed", "global_name": None}
    board.admin.close_sign_ups()
    again = through_discord(Reader(board))
    assert (again.path, again.text("h1")) == ("/account", "Mina")


def test_each_step_can_go_to_another_worker(board, reader, discord, database_url):
    address = way_back(reader)
    with Board(database_url, **discord.options_for(URL)) as other_worker:
        elsewhere = Reader(other_worker)
        elsewhere.http.cookies = reader.http.cookies
        form = elsewhere.open(address)
    reader.http.cookies = elsewhere.http.cookies
    assert reader.send(form, "/name").text("h1") == "Mina"


def test_a_taken_name_is_refused_and_never_leads_into_that_account(board, reader, discord):
    board.sign_up("MINA_K")
    discord.user["global_name"] = None
    refused = reader.send(through_discord(reader), "/name")
    assert (refused.status, refused.text(".message"), reader.name) == (
        409,
        "The name mina_k is taken.",
        "Sign in",
    )
    assert reader.send(refused, "/name", name="미나").text("h1") == "미나"


def test_a_discord_player_sets_a_password_and_deletes_without_one(board, reader, discord):
    account = reader.send(through_discord(reader), "/name")
    assert board.sign_in("Mina", "").status_code == 401
    reader.send(account, "/password", password=PASSWORD, again=PASSWORD)
    assert board.sign_in("Mina").status_code == 200
    discord.user["id"], other = "2", Reader(board)
    other.send(other.send(through_discord(other), "/name", name="Bo"), "/delete", sure="on")
    assert through_discord(other).text("h1") == "Choose your name"


def test_closed_sign_ups_and_bans_hold(board, reader):
    form = through_discord(reader)
    board.admin.close_sign_ups()
    for page in (reader.send(form, "/name"), through_discord(Reader(board))):
        assert (page.status, page.text(".message")) == (403, "This board takes no new players.")
    board.admin.open_sign_ups()
    reader.send(form, "/name")
    board.admin.ban("Mina")
    page = through_discord(Reader(board))
    assert (page.status, page.text(".message")) == (403, "This board's owner has banned your account.")


def test_the_way_back_works_once_and_only_in_the_browser_that_set_out(board, reader, discord):
    address, other = way_back(reader), Reader(board)
    assert [other.open(each).status for each in (address, address.partition("&state")[0])] == [400, 400]
    way_back(other)
    assert (other.open(address).status, discord.tokens) == (400, {})
    assert [reader.open(address).status for _ in range(2)] == [200, 400]
    assert "cancelled" in through_discord(other, "Cancel").text(".message")


def test_the_cookie_of_a_newcomer_cannot_be_changed_or_kept(board, reader, discord):
    form = through_discord(reader)
    cookie = reader.http.cookies[NEWCOMER_COOKIE]
    changed = cookie.replace(discord.user["id"].encode().hex(), b"2".hex())
    for value, status in ((cookie, 200), (changed, 400), ("zz.zz", 400), ("", 400)):
        answer = board.http.get(form.path, headers={"Cookie": f"{NEWCOMER_COOKIE}={value}"})
        assert answer.status_code == status
    board.now_s += 15 * 60
    assert (reader.send(form, "/name").status, reader.name) == (400, "Sign in")


def test_each_fault_of_discords_gets_a_sentence(reader, discord, caplog):
    for path, fault, status, words in (
        (TOKEN, (400, {"error": "invalid_grant"}), 400, "too old"),
        (TOKEN, (401, {"error": "invalid_client"}), 502, "tell the board's owner"),
        (TOKEN, (429, {"message": "You are being rate limited.", "retry_after": 2}), 502, "try again"),
        (TOKEN, (502, "<html>Bad gateway</html>"), 502, "try again"),
        (TOKEN, (200, "<html>"), 502, "try again"),
        (USER, (401, {"message": "401: Unauthorized", "code": 0}), 502, "try again"),
        (USER, (200, {"id": "", "username": "nobody"}), 502, "try again"),
    ):
        discord.faults = {path: fault}
        page = through_discord(reader)
        assert (page.status, words in page.text(".message")) == (status, True), fault
    assert "TAKE0_DISCORD_CLIENT_SECRET" in caplog.text
    assert "the-client-secret" not in caplog.text


def test_a_board_without_discord_offers_none(tmp_path):
    with Board(str(tmp_path / "board")) as board:
        reader = Reader(board)
        assert "Discord" not in "".join(
            reader.http.get(path).text for path in ("/sign-in", "/sign-up", "/join")
        )
        assert reader.open("/account/discord").status == 404
