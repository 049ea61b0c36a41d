import io
import json
import sys
from pathlib import Path

import pytest

from take0.cli import score_board
from take0.cli.config import main
from take0.cli.crash import report_crash
from take0.cli.play import main as play
from take0.modes.events import utc_now
from take0.online.account import AccountFile
from take0.online.client import BoardError
from take0.online.outbox import Outbox
from take0.online.posts import lanes_post
from take0.rules import Conditions, save_replay
from take0.rules.replay import replay_from_json
from take0.store.profile import Profile
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.online.stand_in import CHART, played
from tests.windowed import song_folder


@pytest.fixture
def sign(monkeypatch):
    def sign(action, address, typed=b"a password\n", name="Mina"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return main(["board", action, address, name])

    return sign


def wait_for_board(paths, account, *lates_ms):
    for late_ms in lates_ms:
        Outbox(paths, account).add(lanes_post(CHART, Path("a.note"), played(late_ms).replay(), utc_now()))


@pytest.mark.parametrize("form", ["{}", "{}\n", "{}\r\n", "\ufeff{}\r\nmore\r\n"])
def test_the_password_is_the_first_line_with_its_spaces(board, sign, capsys, form):
    assert sign("sign-up", board.address, form.format(" 비밀 word ").encode(), " Mina ") == 0
    assert board.requests[-1][1:4] == ("players", None, {"name": "Mina", "password": " 비밀 word "})
    assert capsys.readouterr() == (f"Signed in as Mina on {board.address}.\n", "")


@pytest.mark.parametrize(("typed", "cause"), [(b"\r\n", "No password"), (b"\xff\xfea\0", "UTF-8")])
def test_a_password_that_is_none_is_not_sent(board, sign, capsys, typed, cause):
    assert sign("sign-in", board.address, typed) == 1
    assert cause in capsys.readouterr().err
    assert [request.route for request in board.requests] == ["health"]


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_the_warning_comes_before_the_password_is_read(board, sign, capsys, monkeypatch, scheme):
    monkeypatch.setattr(score_board, "exposes_password", lambda address: address.startswith("http:"))
    told = []
    monkeypatch.setattr(
        score_board, "_password", lambda _: told.append(capsys.readouterr().err) or "a password"
    )
    assert sign("sign-in", scheme + board.address.removeprefix("http://")) == 0
    assert told[0].count("uses plain HTTP") == 1


def test_a_token_goes_only_to_its_own_board_and_only_a_good_sign_in_replaces_it(
    board, new_board, sign, paths
):
    first, other = board.sign_in(paths), new_board()
    other.script["sessions"].append((401, {"detail": "Wrong."}))
    assert (sign("sign-in", other.address, name="Joon"), AccountFile(paths).read()) == (1, first)
    assert sign("sign-in", other.address, name="Joon") == 0
    assert {request.authorization for request in other.requests} == {None}
    assert board.requests == [("DELETE", "sessions/current", "Bearer secret-Mina", None, {})]


def test_signing_out_works_with_the_board_down_and_keeps_the_runs(board, paths, capsys):
    account = board.sign_in(paths)
    wait_for_board(paths, account, 1)
    board.script["sessions/current"].append((502, b""))
    assert main(["board", "sign-out"]) == 0
    assert "couldn't be told" in capsys.readouterr().err
    assert (AccountFile(paths).read(), len(Outbox(paths, account).waiting())) == (None, 1)
    assert main(["board", "send"]) == 1


def test_the_token_is_in_one_file_only(board, sign, home, paths, capsys):
    sign("sign-up", board.address)
    for command in (
        ["set", "speed", "3"],
        ["export", str(home / "backup.json")],
        ["show"],
        ["board", "status"],
    ):
        assert main(command) == 0
    board.script["me"].append((502, b""))
    with pytest.raises(BoardError) as caught:
        AccountFile(paths).read().client.fetch("GET", "me")
    report_crash(caught.value)
    holders = [path.name for path in home.rglob("*") if path.is_file() and b"secret-" in path.read_bytes()]
    assert holders == ["account.json"]
    assert "secret-" not in "".join(capsys.readouterr())


def test_send_waits_as_asked_and_tells_of_a_refusal(board, paths, capsys, monkeypatch):
    wait_for_board(paths, board.sign_in(paths), 1, 2)
    main(["board", "status", "--json"])
    assert json.loads(capsys.readouterr().out) == {
        "address": board.address,
        "name": "Mina",
        "waiting": 2,
        "problem": None,
    }
    board.script["runs"] += [(429, {"detail": "Slow."}, {"Retry-After": 7}), (422, {"detail": "No."})]
    slept_s = []
    monkeypatch.setattr(score_board.time, "sleep", slept_s.append)
    assert main(["board", "send"]) == 1
    printed = capsys.readouterr()
    assert (slept_s, len(board.runs)) == ([7], 1)
    assert "Rain 4K Easy was refused. No." in printed.err
    assert printed.out == "Rain 4K Easy is posted. Your best is number 2 of 9.\nRuns that wait: 0\n"


def test_post_bests_sends_each_rulesets_best_ranked_run_unless_the_board_has_it(board, paths, capsys):
    song_folder(paths.songs / "Rain", CHART)
    best, precise = played(), played(conditions=Conditions().under("precise"))
    others = [played(90), played(conditions=Conditions(rate=0.75)), played(chart=chart_of(tap(500)))]
    profile = Profile(paths, print)
    for run in (others[0], best, precise, *others[1:]):
        FreePlay().conclude(run, profile)
    profile.close()
    board.sign_in(paths)
    assert main(["board", "post-bests"]) == 0
    assert {replay_from_json(body["replay"]) for body in board.runs} == {best.replay(), precise.replay()}
    assert capsys.readouterr().out.endswith("Bests posted: 2. No longer in the library: 1.\n")
    own = {"place": 1, "name": "Mina", "score": 10**7, "run_id": 1, "posted_at": "2026-01-01T00:00:00Z"}
    board.script[f"charts/{CHART.note_hash}/scores"] += [(200, {"total": 1, "scores": [], "own": own})] * 2
    assert main(["board", "post-bests"]) == 0
    assert len(board.posts()) == 2


def test_a_replay_judged_on_the_command_line_is_not_posted(board, paths, tmp_path):
    account = board.sign_in(paths)
    save_replay(played().replay(), tmp_path / "run.json")
    chart = song_folder(tmp_path / "Rain", CHART)
    assert play([str(chart), "--headless", "--replay", str(tmp_path / "run.json")]) == 0
    assert (board.requests, Outbox(paths, account).waiting()) == ([], [])
