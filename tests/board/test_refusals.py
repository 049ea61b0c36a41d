"""What a board won't rank. Each gets its status and a sentence, and nothing is stored."""

import json
from dataclasses import replace

import pytest

from take0.board.judging import post
from take0.board.judging.limits import MAX_CRYPT_ROWS, MAX_INPUTS, MAX_NOTES
from take0.chart.notefile import to_json
from take0.crypt import bots
from take0.crypt.replay import replay_to_json
from take0.rules import Conditions, autoplay
from take0.rules.conditions import MODS, StageRules
from tests.board.hosting import bearer
from tests.board.people import CHART, crawled, crypt_post, lane_post, long_chart, played, post_of
from tests.builders import chart_of, down, hold, up


def with_replay(body, **changes):
    return body | {"replay": body["replay"] | changes}


def with_chart(body, **changes):
    return body | {"chart": body["chart"] | changes}


def shifted(replay, by_ms):
    return replace(replay, inputs=tuple(row._replace(time_ms=row.time_ms + by_ms) for row in replay.inputs))


def with_a_turbo_button():
    rattle = [act(90_000 + 20 * number, 0) for number in range(40) for act in (down, up)]
    return post_of(replace(played(), inputs=(*played().inputs, *rattle)))


def with_a_note_left_out():
    body = with_replay(lane_post(), chart_hash="")
    first, *others = body["chart"]["NOTEDATA"]
    return with_chart(body, NOTEDATA=[first[1:], *others])


def slowed_crypt():
    """Every pulse says 70 BPM, but comes nearly a beat late."""
    tempos = [[beat, beat * 1700, 70, 0, False] for beat in range(80)]
    return with_replay(crypt_post(crawled()), tempos=tempos)


REFUSED = {
    "a forged score": (lambda: lane_post() | {"score": 999_999}, "claims a score of 999999"),
    "a forged result": (lambda: with_replay(lane_post(), result={"score": 1}), "claims a score of 1,"),
    "a score alone": (lambda: {"chart": to_json(CHART), "score": 300_000}, 'needs a "replay"'),
    "autoplay": (lambda: post_of(autoplay(CHART)), "Autoplay isn't ranked"),
    "autoplay, unmarked": (lambda: with_replay(post_of(autoplay(CHART)), auto=False), "as even as autoplay"),
    "autoplay, late": (lambda: post_of(replace(shifted(autoplay(CHART), 9), auto=False)), "as even as"),
    "autoplay with a tremble": (lambda: lane_post(spread_ms=0.7), "as even as autoplay"),
    "a turbo button": (with_a_turbo_button, "more than 30 presses a second in one lane"),
    "a slower rate": (lambda: lane_post(conditions=Conditions(rate=0.95)), "a rate below 1 isn't ranked"),
    "a course's stage": (lambda: lane_post(conditions=Conditions(stage=StageRules(50))), "course"),
    "another chart": (lambda: post_of(played(), long_chart(199)), "for another chart"),
    "another chart, unnamed": (
        lambda: post_of(replace(played(long_chart(first_ms=90_000)), chart_hash="")),
        "failed run",
    ),
    "a chart that was changed": (with_a_note_left_out, "don't match its NOTE_HASH"),
    "a lane too many": (lambda: with_replay(lane_post(), inputs=[[5, "down", 4]]), "uses lane 4"),
    "an empty chart": (lambda: with_chart(lane_post(), NOTEDATA=[[]] * 4), "no notes"),
    "newer rules": (lambda: with_replay(lane_post(), rules_version=99), "a newer Take 0"),
    "a time that is none": (lambda: lane_post() | {"played_at": "noon"}, '"played_at" should be a time'),
    "the crypt's bot": (lambda: {"replay": replay_to_json(bots.autoplay(7, 1))}, "Autoplay isn't ranked"),
    "the crypt's bot, unmarked": (lambda: crypt_post(crawled(spread_ms=0)), "as even as autoplay"),
    "a forged crypt score": (lambda: with_replay(crypt_post(crawled()), score=10**6), "claims a score"),
    "a slow crypt": (
        lambda: with_replay(crypt_post(crawled()), tempos=[[0, 0, 69, 0, False]]),
        "70 to 190 BPM, not 69",
    ),
    "a crypt slowed beat by beat": (slowed_crypt, "70 to 190 BPM, not 35"),
    "a crypt with no seed": (lambda: with_replay(crypt_post(crawled()), seed=None), 'needs its "seed"'),
} | {
    f"the mod {name}": (
        lambda name=name: lane_post(conditions=Conditions((name,))),
        f"{mod.label} isn't ranked",
    )
    for name, mod in MODS.items()
    if mod.eases
}
TOO_LARGE = {
    "inputs": lambda: with_replay(lane_post(), inputs=[[1, "fever"]] * (MAX_INPUTS + 1)),
    "taps, heads and tails": lambda: with_chart(lane_post(), NOTEDATA=[[1] * (MAX_NOTES + 1), [], [], []]),
    "minutes of holds": lambda: lane_post(chart_of(*(hold(0, 3_700_000, lane) for lane in range(4)))),
    "tempos": lambda: with_replay(crypt_post(crawled()), tempos=[[]] * (MAX_CRYPT_ROWS + 1)),
    "minutes": lambda: with_replay(crypt_post(crawled()), end_ms=5_500_000),
}


def stored_runs(board):
    with board.database.reading() as sql:
        return sql.value("SELECT count(*) FROM runs")


def test_each_is_refused_with_its_reason(board, subtests):
    token = board.sign_up("Ada")
    for name, (body, reason) in REFUSED.items():
        with subtests.test(name):
            answer = board.post(token, body())
            assert answer.status_code == 422
            assert reason in answer.json()["detail"]
            assert answer.json()["detail"].endswith(".")
    assert stored_runs(board) == 0


def test_a_run_past_a_limit_is_refused_with_that_limit(board, subtests):
    token = board.sign_up("Ada")
    for what, body in TOO_LARGE.items():
        with subtests.test(what):
            answer = board.post(token, body())
            assert answer.status_code == 413
            assert answer.json()["detail"].endswith(f" {what}.")
    assert stored_runs(board) == 0


@pytest.mark.parametrize(
    ("content", "status", "reason"),
    [
        (b"[" * 100_000, 422, "nested deeper"),
        (b'{"a":' * 5000 + b"1" + b"}" * 5000, 422, "nested deeper"),
        (b"[" + b"[]," * 1_000_000 + b"[]]", 413, "lists"),
        (b"[" + b"1," * 1_000_000 + b"1]", 413, "values"),
        (b" ", 422, "empty"),
    ],
    ids=["lists in lists", "objects in objects", "many lists", "many values", "nothing"],
)
def test_a_costly_body_is_refused_before_it_is_parsed(board, monkeypatch, content, status, reason):
    monkeypatch.delattr(post, "parse_object")
    answer = board.http.post("/api/v1/runs", content=content, headers=bearer(board.sign_up("Ada")))
    assert answer.status_code == status
    assert reason in answer.json()["detail"]


def test_brackets_in_a_title_are_no_nesting(board):
    board.posted(board.sign_up("Ada"), lane_post(long_chart(title="[" * 150)))


def test_nesting_that_hides_behind_brackets_in_a_text_is_refused(board):
    content = json.dumps({"a": "]" * 5000}).removesuffix("}") + ', "replay": ' + "[" * 5000
    answer = board.http.post("/api/v1/runs", content=content, headers=bearer(board.sign_up("Ada")))
    assert answer.status_code == 422
    assert "nested" in answer.json()["detail"]


def mirrored(replay):
    inputs = tuple(row._replace(lane=3 - row.lane) for row in replay.inputs)
    return replace(replay, inputs=inputs, conditions=Conditions(("mirror",)))


@pytest.mark.parametrize(
    "disguise",
    [
        mirrored,
        lambda replay: replay.under("precise"),
        lambda replay: replace(replay, conditions=Conditions(("fade-in",), rate=1.1)),
        lambda replay: replace(replay, inputs=replay.inputs[8:]),
        lambda replay: replace(shifted(replay, 12), pauses=3),
    ],
    ids=["mirrored", "another ruleset", "a mod and a rate", "its first notes missed", "shifted and paused"],
)
def test_a_copy_in_disguise_is_refused(board, disguise):
    board.posted(board.sign_up("Ada"), post_of(played()))
    answer = board.post(board.sign_up("Bo"), post_of(disguise(played())))
    assert (answer.status_code, "copy" in answer.json()["detail"]) == (422, True)


def test_a_claim_that_is_true_is_taken_and_other_claims_change_nothing(board):
    body = lane_post(spread_ms=45)
    score = post.judge_post(json.dumps(body).encode()).score
    answer = board.posted(board.sign_up("Ada"), body | {"score": score, "accuracy": 100, "rank": "SSS"})
    assert (answer["score"], board.scores(CHART)["scores"][0]["accuracy"] < 100) == (score, True)
