import json
import unicodedata

from sqlalchemy import inspect

from take0.board.storage import players, tokens
from take0.board.storage.tokens import MAX_TOKENS, Kind
from take0.rules.replay import replay_from_json
from tests.board.hosting import PASSWORD, Board, bearer
from tests.board.people import CHART, crawled, crypt_post, lane_post, played


def sign_up(board, name, password=PASSWORD):
    content = json.dumps({"name": name, "password": password})  # which escapes half a surrogate pair
    return board.http.post("/api/v1/players", content=content, headers={"Content-Type": "application/json"})


def works(board, token):
    return board.http.get("/api/v1/me", headers=bearer(token)).status_code == 200


def everything_stored(board):
    with board.database.reading() as sql:
        tables = inspect(sql.connection).get_table_names()
        return {table: [tuple(row) for row in sql.all(f"SELECT * FROM {table}")] for table in tables}


def test_a_name_is_taken_in_any_case_width_or_composition(board):
    for name, *twins in (
        ("Ada", "ADA", " ada ", "Ａｄａ", "A\u200dda"),
        ("Straße", "STRASSE"),
        ("한글", unicodedata.normalize("NFD", "한글")),
        ("Ирина", "ИРИНА"),
    ):
        board.sign_up(name)
        for twin in twins:
            assert sign_up(board, twin).status_code == 409
            assert board.sign_in(twin).json()["name"] == name


def test_a_name_or_password_that_wont_do_is_refused_with_the_reason(board):
    for name, password, reason in (
        ("", PASSWORD, "1 to 32 characters"),
        ("\u3164", PASSWORD, "1 to 32 characters"),
        ("x" * 33, PASSWORD, "1 to 32 characters"),
        ("A\x00da", PASSWORD, "control characters"),
        ("\u202eadA", PASSWORD, "control characters"),
        ("A\ud800", PASSWORD, "control characters"),
        ("Ada", "7 chars", "8 to 200 characters"),
        ("Ada", 12345678, '"password" is wrong'),
    ):
        answer = sign_up(board, name, password)
        assert (answer.status_code, reason in answer.json()["detail"]) == (422, True), name
        assert str(password) not in answer.text


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(board):
    board.sign_up("Ada")
    wrong, unknown = board.sign_in("Ada", PASSWORD.upper()), board.sign_in("Bo")
    assert (wrong.status_code, wrong.json()) == (unknown.status_code, unknown.json())
    assert wrong.status_code == 401


def test_a_password_is_the_same_however_the_keyboard_composes_it(board):
    sign_up(board, "Ada", "비밀번호 café 123")
    assert board.sign_in("Ada", unicodedata.normalize("NFD", "비밀번호 café 123")).status_code == 200


def test_the_database_holds_no_password_token_or_address(board):
    secrets = [PASSWORD, board.sign_up("Ada"), board.sign_in("Ada").json()["token"], "testclient"]
    stored = repr(everything_stored(board))
    assert "$argon2id$" in stored
    assert not [secret for secret in secrets if secret in stored]


def test_guessing_is_slowed_and_right_passwords_cost_no_try(board):
    board.sign_up("Ada")
    board.sign_up("Bo")
    assert {board.sign_in("Ada").status_code for _ in range(11)} == {200}
    assert [board.sign_in("Ada", "guess").status_code for _ in range(11)] == [401] * 10 + [429]
    assert board.sign_in("ADA").headers["Retry-After"] == "60"
    assert board.sign_in("Bo").status_code == 200
    board.app.state.service.accounts.sign_in("Ada", PASSWORD, "2001:db8::1", Kind.GAME)  # from her own home
    board.now_s += 60
    assert board.sign_in("Ada").status_code == 200


def test_sign_ups_are_limited_for_each_address(database_url):
    with Board(database_url, sign_ups_per_hour=1) as board:
        assert [sign_up(board, name).status_code for name in "ABC"] == [201, 201, 429]
        board.now_s += 3600
        board.sign_up("C")


def test_old_tries_are_forgotten(board):
    board.sign_in("Nobody")
    board.now_s += 2 * 3600
    board.app.state.service.accounts.forget_old_tries()
    assert everything_stored(board)["allowances"] == []


def test_a_token_is_revoked_alone_or_with_all_the_others(board):
    first, other_player = board.sign_up("Ada"), board.sign_up("Bo")
    second, third = (board.sign_in("Ada").json()["token"] for _ in range(2))
    board.http.delete("/api/v1/sessions/current", headers=bearer(first))
    assert [works(board, token) for token in (first, second, third)] == [False, True, True]
    board.http.delete("/api/v1/sessions", headers=bearer(second))
    assert [works(board, token) for token in (second, third, other_player)] == [False, False, True]
    assert board.post(third, lane_post()).status_code == 401


def test_a_new_token_pushes_out_the_oldest_and_a_browsers_is_not_the_games(board):
    oldest = board.sign_up("Ada")
    with board.database.writing() as sql:
        ada = players.by_name(sql, "Ada")
        later = [tokens.issue(sql, ada.id, Kind.GAME) for _ in range(MAX_TOKENS - 1)]
        browsers = tokens.issue(sql, ada.id, Kind.BROWSER)
    assert [works(board, token) for token in (oldest, later[0], browsers)] == [False, True, False]


def test_a_code_signs_its_own_player_in_once_within_ten_minutes(board):
    board.sign_up("Ada")
    board.sign_up("Bo")
    with board.database.writing() as sql:
        code, late = (tokens.issue(sql, players.by_name(sql, "Ada").id, Kind.CODE) for _ in range(2))
    tries = [("Bo", code), ("Ada", f" {code.upper()}"), ("Ada", code)]
    assert [board.sign_in(*typed).status_code for typed in tries] == [401, 200, 401]
    board.now_s += 600
    assert board.sign_in("Ada", late).status_code == 401


def test_a_player_takes_all_their_runs_and_nobody_elses(board):
    token = board.sign_up("Ada")
    board.posted(board.sign_up("Bo"), lane_post(seed=99))
    run_ids = [board.posted(token, lane_post(seed=seed))["id"] for seed in range(3)]
    run_ids.append(board.posted(token, crypt_post(crawled()))["id"])
    data = board.http.get("/api/v1/me/data", headers=bearer(token)).json()
    assert (data["version"], data["name"], [run["id"] for run in data["runs"]]) == (1, "Ada", run_ids)
    assert replay_from_json(data["runs"][2]["replay"]) == played(seed=2)
    assert "argon2" not in json.dumps(data)


def test_deleting_an_account_leaves_nothing_of_it(board):
    board.posted(board.sign_up("Bo"), lane_post(seed=1, spread_ms=60))
    before = everything_stored(board)
    token = board.sign_up("Ada")
    board.posted(token, lane_post())
    board.posted(token, crypt_post(crawled()))
    for password, status in (("a guess!", 401), (PASSWORD, 204)):
        answer = board.http.request(
            "DELETE", "/api/v1/me", json={"password": password}, headers=bearer(token)
        )
        assert answer.status_code == status
    after = everything_stored(board)
    for table in ("players", "tokens", "runs", "replays", "marks", "entries", "bests"):
        assert after[table] == before[table]
    assert board.scores(CHART, player="Bo")["own"]["place"] == board.scores(CHART)["total"] == 1
    board.sign_up("Ada")
