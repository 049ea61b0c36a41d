import pytest

from take0.board.pages.visit import COOKIE
from tests.board.hosting import PASSWORD, bearer
from tests.board.pages.reading import Page, Reader
from tests.board.people import lane_post

NEW = "battery staple"


def works(board, token):
    return board.http.get("/api/v1/me", headers=bearer(token)).status_code == 200


def test_an_account_made_on_the_web_works_in_the_game_and_signing_out_ends_its_cookie(board, reader):
    assert reader.open("/account").path == "/sign-in"
    before = reader.http.cookies[COOKIE]
    account = reader.sign_up("Zoë")
    assert (account.path, account.text("h1"), board.sign_in("ZOË").status_code) == ("/account", "Zoë", 200)
    secret = reader.http.cookies[COOKIE]
    assert secret != before and not works(board, secret)
    assert reader.send(account, "/sign-out").text(".message") == "You are signed out."
    assert Page(board.http.get("/", headers={"Cookie": f"{COOKIE}={secret}"})).text(".me") == "Sign in"


def test_a_refused_form_says_why_and_keeps_the_name_but_not_the_password(board, reader):
    board.sign_up("Ada")
    for page, status, name, sentence in (
        (reader.sign_up("ada"), 409, "ada", "The name ada is taken."),
        (reader.sign_up("Bo", again=NEW), 422, "Bo", "The two passwords differ."),
        (reader.sign_up("Bo", "tiny", "tiny"), 422, "Bo", "A password should have 8 to 200 characters."),
        (reader.sign_in("a\0b"), 403, "a\0b", "The name or the password is wrong."),
        (reader.sign_up(""), 422, "", "A name should have 1 to 32 characters."),
        (reader.sign_in('"><b>'), 403, '"><b>', "The name or the password is wrong."),
    ):
        assert (page.status, page.text(".message")) == (status, sentence)
        assert [each.get("value") for each in page.all("label input") if "value" in each.attrib] == [name]
    form = reader.open("/sign-up")
    board.admin.close_sign_ups()
    late = reader.send(form, "/sign-up", name="Bo", password=PASSWORD, again=PASSWORD)
    assert (late.status, late.all("form"), board.sign_in("Bo").status_code) == (403, [], 401)


def test_guessing_is_limited_on_the_web_too(board, reader):
    board.sign_up("Ada")
    form = reader.open("/sign-in")
    statuses = [reader.send(form, "/sign-in", name="Ada", password="guess").status for _ in range(11)]
    assert statuses == [403] * 10 + [429]


def test_a_ban_or_thirty_days_sign_a_browser_out(board, reader):
    reader.sign_up("Ada")
    board.admin.ban("Ada")
    assert reader.name == "Sign in"
    assert "banned" in reader.sign_in("Ada").text(".message")
    board.admin.unban("Ada")
    assert reader.name == "Ada"
    board.now_s += 30 * 86400
    assert reader.name == "Sign in"


def test_a_new_password_needs_the_old_one_and_signs_out_all_but_this_browser(board, reader):
    game, other = board.sign_up("Ada"), Reader(board)
    other.sign_in("Ada")
    wrong = reader.send(reader.sign_in("Ada"), "/password", current="guess", password=NEW, again=NEW)
    assert (wrong.status, works(board, game)) == (403, True)
    done = reader.send(wrong, "/password", current=PASSWORD, password=NEW, again=NEW)
    assert (done.texts(".sign-ins b"), other.name, works(board, game)) == (["This browser"], "Sign in", False)
    assert [board.sign_in("Ada", password).status_code for password in (PASSWORD, NEW)] == [401, 200]


def test_a_player_can_revoke_their_own_sign_ins_and_nobody_elses(board, reader):
    bos_game, game = board.sign_up("Bo"), board.sign_up("Ada")
    page = reader.sign_in("Ada")
    assert page.texts(".sign-ins b") == ["This browser", "The game"]
    page = reader.send(page, "/revoke")
    assert (page.texts(".sign-ins b"), works(board, game)) == (["This browser"], False)
    answer = reader.http.post("/account/sign-ins/1/revoke", data={"form_key": form_key(page)})
    assert (answer.status_code, works(board, bos_game)) == (200, True)


def test_a_code_signs_the_game_in_once_and_a_new_one_ends_the_last(board, reader):
    account = reader.sign_up("Ada")
    first, second = (reader.send(account, "/code").text(".code") for _ in range(2))
    assert Reader(board).sign_in("Ada", second).status == 403
    assert [board.sign_in("Ada", code).status_code for code in (first, second, second)] == [401, 200, 401]


def test_a_player_takes_their_data_and_deletes_their_account(board, reader):
    run = board.posted(board.sign_up("Ada"), lane_post())
    page = reader.sign_in("Ada")
    data = reader.http.get(page.link("Download your data")).json()
    assert (data["name"], [each["score"] for each in data["runs"]]) == ("Ada", [run["score"]])
    assert reader.send(page, "/delete", password="guess", sure="on").status == 403
    assert reader.send(page, "/delete", password=PASSWORD).status == 422
    assert reader.open("/runs/1").status == 200
    assert "deleted" in reader.send(page, "/delete", password=PASSWORD, sure="on").text(".message")
    assert (reader.open("/runs/1").status, reader.open("/account/data").path) == (404, "/sign-in")


def form_key(page):
    return page.all("form input")[0].get("value")


@pytest.mark.parametrize("flaw", ["no key", "another's key", "sent by another site"])
def test_no_form_is_taken_unless_it_came_from_this_browsers_own_page(board, reader, flaw):
    game = board.sign_up("Ada")
    account, stranger = reader.sign_in("Ada"), Reader(board)
    forms = [
        form for page in (account, *map(stranger.open, ("/sign-in", "/sign-up"))) for form in page.all("form")
    ]
    fields = {"name": "Ada", "sure": "on"} | dict.fromkeys(("current", "password", "again"), PASSWORD)
    key, headers = {
        "no key": ("", {}),
        "another's key": (form_key(stranger.open("/sign-in")), {}),
        "sent by another site": (form_key(account), {"Sec-Fetch-Site": "same-site"}),
    }[flaw]
    assert len(forms) == 7
    for form in forms:
        page = Page(reader.http.post(form.get("action"), data=fields | {"form_key": key}, headers=headers))
        assert (page.status, "form is out of date" in page.text("main")) == (403, True), form.get("action")
    assert (reader.name, works(board, game)) == ("Ada", True)
