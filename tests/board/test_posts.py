import json
from dataclasses import replace
from datetime import timedelta

import pytest

from take0.chart import load
from take0.modes.events import EVENTS, TURN
from take0.rules import Conditions, Input, judge_replay
from take0.rules.replay import replay_from_json
from tests.board.hosting import START, Board, bearer
from tests.board.people import CHART, crawled, crypt_post, lane_post, long_chart, played, post_of

MIRRORS, TIGHTROPE = EVENTS[0], EVENTS[3]


def names(page):
    return [(entry["place"], entry["name"]) for entry in page["scores"]]


def test_a_post_is_judged_by_the_rules_and_its_replay_comes_back(board):
    replay = played(spread_ms=40)
    result = judge_replay(CHART, replay)
    answer = board.posted(board.sign_up("Ada"), post_of(replace(replay, chart_hash="")))
    assert answer.items() >= {"chart_hash": CHART.note_hash, "score": result.score, "place": 1}.items()
    [entry] = board.scores(CHART)["scores"]
    assert (entry["run_id"], entry["score"], entry["accuracy"]) == (
        answer["id"],
        result.score,
        result.accuracy,
    )
    assert replay_from_json(board.http.get(f"/api/v1/runs/{answer['id']}/replay").json()) == replay


def test_a_board_has_each_players_best_and_the_earlier_wins_a_tie(board):
    ada, bo, cy = map(board.sign_up, ("Ada", "Bo", "Cy"))
    board.posted(ada, lane_post(seed=1, spread_ms=60))
    first = board.posted(bo, lane_post(seed=2, spread_ms=8))
    board.posted(cy, lane_post(seed=3, spread_ms=40))
    better = board.posted(ada, lane_post(seed=4, spread_ms=8))
    worse = board.posted(bo, lane_post(seed=5, spread_ms=60))
    assert first["score"] == better["score"]
    assert [(answer["place"], answer["is_best"]) for answer in (better, worse)] == [(2, True), (1, False)]
    assert names(board.scores(CHART)) == [(1, "Bo"), (2, "Ada"), (3, "Cy")]
    page = board.scores(CHART, limit=1, offset=1, player="CY")
    assert (page["total"], names(page), page["own"]["place"]) == (3, [(2, "Ada")], 3)
    assert board.scores(CHART, offset=3, player="nobody") == {"total": 3, "scores": [], "own": None}


def test_each_ruleset_has_its_own_board(board):
    board.posted(board.sign_up("Ada"), lane_post(conditions=Conditions(ruleset_name="precise")))
    assert (board.scores(CHART)["total"], board.scores(CHART, ruleset="precise")["total"]) == (0, 1)


def test_a_run_that_is_sent_again_in_any_form_keeps_its_id(board):
    token, body = board.sign_up("Ada"), lane_post()
    run_id = board.posted(token, body)["id"]
    bare = {"chart": body["chart"] | {"SONG_NAME": "Other"}, "replay": {"inputs": body["replay"]["inputs"]}}
    from_notepad = b"\xef\xbb\xbf" + json.dumps(bare, indent=1).replace("\n", "\r\n").encode()
    again = board.http.post("/api/v1/runs", content=from_notepad, headers=bearer(token))
    assert (again.status_code, again.json()["id"]) == (200, run_id)


@pytest.mark.parametrize(("shift_ms", "noise_ms"), [(0, 0), (3, 0), (-7, 2)])
def test_another_players_replay_is_refused(board, shift_ms, noise_ms):
    replay = played()
    board.posted(board.sign_up("Ada"), post_of(replay))
    moved = [
        Input(time_ms + shift_ms + (time_ms * 7919 % 3 - 1) * noise_ms, action, lane)
        for time_ms, action, lane in replay.inputs
    ]
    answer = board.post(board.sign_up("Bo"), post_of(replace(replay, inputs=tuple(moved))))
    assert (answer.status_code, answer.json()["detail"]) == (
        422,
        "This replay is a copy of another player's run.",
    )
    assert names(board.scores(CHART)) == [(1, "Ada")]


def test_a_failed_run_is_refused(board):
    answer = board.post(board.sign_up("Ada"), post_of(replace(played(), inputs=played().inputs[:60])))
    assert (answer.status_code, answer.json()["detail"]) == (422, "A failed run isn't ranked.")


@pytest.mark.parametrize("headers", [{}, bearer("guessed"), {"Authorization": "Basic abc"}])
def test_a_post_needs_a_token(board, headers):
    answer = board.http.post("/api/v1/runs", json=lane_post(), headers=headers)
    assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_large_body_is_refused_whether_it_states_its_length_or_not(board):
    headers = bearer(board.sign_up("Ada"))
    for route, content in (
        ("runs", b" " * 5_000_000),
        ("runs", iter([b" " * 1_000_000] * 5)),
        ("sessions", b" " * 9000),
    ):
        answer = board.http.post(f"/api/v1/{route}", content=content, headers=headers)
        assert answer.status_code == 413
        assert answer.json()["detail"].startswith("The request is larger than this board's limit of")


def test_posts_are_limited_for_each_player_and_refused_ones_count(database_url):
    with Board(database_url, posts_per_minute=2) as board:
        ada, bo = board.sign_up("Ada"), board.sign_up("Bo")
        assert [board.post(ada, {"chart": 1}).status_code for _ in range(5)] == [422] * 4 + [429]
        assert board.post(ada, lane_post()).headers["Retry-After"] == "30"
        board.posted(bo, lane_post(seed=1))
        board.now_s += 30
        board.posted(ada, lane_post())


def test_the_event_takes_runs_under_its_conditions_during_its_turn(board):
    chart, token = load(MIRRORS.chart), board.sign_up("Ada")
    old = {"played_at": (START - timedelta(days=3)).isoformat()}
    assert board.posted(token, lane_post(chart, 1))["event"] is None
    assert board.posted(token, lane_post(chart, 2, conditions=MIRRORS.conditions) | old)["event"] is None
    answer = board.posted(token, lane_post(chart, 3, conditions=MIRRORS.conditions))
    assert answer["event"] == {"id": "mirrors", "place": 1, "total": 1}
    page = board.http.get("/api/v1/events/current/scores").json()
    assert (page["event"]["chart_hash"], page["scores"][0]["run_id"]) == (chart.note_hash, answer["id"])
    board.now_s += len(EVENTS) * TURN.total_seconds()
    page = board.http.get("/api/v1/events/current/scores").json()
    assert (page["event"]["id"], page["total"]) == ("mirrors", 0)


def test_a_failed_run_counts_for_the_event_alone(board):
    board.now_s += 3 * TURN.total_seconds()
    chart, token = load(TIGHTROPE.chart), board.sign_up("Ada")
    replay = played(chart, conditions=TIGHTROPE.conditions)
    body = post_of(replace(replay, inputs=replay.inputs[:100]), chart)
    answer = board.posted(token, body)
    assert (answer["place"], answer["event"]["place"], board.scores(chart)["total"]) == (None, 1, 0)
    board.now_s += TURN.total_seconds()
    assert board.post(token, body).json()["id"] == answer["id"]


def test_the_crypt_has_a_board_for_all_time_and_one_for_each_seed(board):
    ada, bo = board.sign_up("Ada"), board.sign_up("Bo")
    short, deep = crawled(seed=7), crawled(seed=8, floors=2)
    board.posted(bo, crypt_post(deep))
    answer = board.posted(ada, crypt_post(short))
    assert answer.items() >= {"score": short.world.bee.score, "place": 2, "seed_place": 1, "floor": 1}.items()
    page = board.http.get("/api/v1/crypt/scores").json()
    assert [(entry["name"], entry["floor"]) for entry in page["scores"]] == [("Bo", 2), ("Ada", 1)]
    assert names(board.http.get("/api/v1/crypt/scores?seed=7").json()) == [(1, "Ada")]
    stolen = board.http.get(f"/api/v1/runs/{answer['id']}/replay").json()
    stolen["inputs"] = [[time_ms + 2, act] for time_ms, act in stolen["inputs"]]
    refused = board.http.post("/api/v1/runs", json={"replay": stolen}, headers=bearer(bo))
    assert "copy" in refused.json()["detail"]


def test_names_and_titles_stay_text(board):
    name = "'; DROP--한글 <b>%_"
    chart = long_chart(title="夜\x00 :now_ms %s")
    token = board.sign_up(name)
    board.posted(token, lane_post(chart))
    assert board.scores(chart, player=name)["own"]["name"] == name
    data = board.http.get("/api/v1/me/data", headers=bearer(token)).json()
    assert data["runs"][0]["chart"]["title"] == "夜  :now_ms %s"
