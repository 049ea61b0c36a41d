import json
import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import pytest

from take0.chart.notefile import from_json
from take0.files.errors import Take0Error
from take0.online import boards as service
from take0.online.account import AccountFile
from take0.online.outbox import Outbox
from take0.rules.replay import replay_from_json
from tests.online.stand_in import CHART, PORTAL, eventually, played

PATH = Path("rain.note")


def post(boards, *lates_ms):
    runs = [played(late_ms) for late_ms in lates_ms]
    for run in runs:
        boards.post_run(run, PATH)
    return runs


def replays(runs):
    return [run.replay() for run in runs]


def taken(board):
    return [replay_from_json(body["replay"]) for body in board.runs]


def answered(boards, run):
    return eventually(lambda: not (outcome := boards.outcome_of(run)).is_waiting and outcome)


def test_without_a_board_nothing_is_kept_and_no_thread_starts(new_window, paths):
    threads = threading.active_count()
    boards = new_window()
    (run,) = post(boards, 0)
    boards.refresh()
    assert (boards.outcome_of(run), paths.board.exists()) == (None, False)
    assert threading.active_count() <= threads


def test_only_notes_tempo_and_names_of_a_chart_are_sent(board, new_window, paths):
    board.sign_in(paths)
    info = replace(CHART.info, title="", song_file="C:/Users/mina/a.ogg", unknown_keys={"DIARY": "dear"})
    boards, run = new_window(), played(chart=replace(CHART, info=info))
    boards.post_run(run, Path("Ann - Rain/notedata/4key.note"))
    assert answered(boards, run).placing.place == 2
    chart = from_json(board.runs[0]["chart"])
    assert (chart.note_hash, chart.info.title, chart.info.artist) == (CHART.note_hash, "Rain", "Ann")
    assert not any(word in json.dumps(board.runs) for word in ("mina", "dear", "notedata"))


def test_runs_outlast_every_kind_of_outage_and_arrive_in_order(board, new_window, paths):
    board.sign_in(paths)
    board.script["runs"] += [
        PORTAL,
        (502, b""),
        (500, {"detail": "Oh."}),
        lambda _: None,
        (404, {"detail": "?"}),
    ]
    boards = new_window()
    runs = post(boards, 3, 1, 2)
    answered(boards, runs[-1])
    assert taken(board) == replays(runs)
    assert len(board.posts()) == 8
    eventually(lambda: boards.courier.waiting == 0)


def test_runs_of_a_killed_game_go_at_the_next_start(board, new_window, paths):
    board.sign_in(paths)
    killed = new_window()
    eventually(lambda: killed.courier.worker.is_resting)
    killed.hold(True)
    runs = post(killed, *range(12))
    killed.courier.worker.stop()
    assert board.runs == []
    boards = new_window()
    eventually(lambda: boards.courier.waiting == 0)
    assert taken(board) == replays(runs)


def test_two_windows_send_each_run_once_and_both_hear_of_their_own(board, new_window, paths):
    board.sign_in(paths)
    windows = [new_window(), new_window()]
    runs = [post(windows[number % 2], number)[0] for number in range(10)]
    assert [answered(windows[number % 2], run).placing.id for number, run in enumerate(runs)] == [*range(10)]
    assert len(board.posts()) == 10


def test_a_refusal_is_told_once_and_blocks_nothing(board, new_window, paths, warnings):
    board.sign_in(paths)
    board.script["runs"].append((422, {"detail": "No hands play like that."}))
    boards = new_window()
    refused, good = post(boards, 1, 2)
    assert answered(boards, good).placing
    assert answered(boards, refused).refusal == "No hands play like that."
    for window in (new_window(), boards):  # as after quitting before it could be shown
        window.refresh()
        assert warnings == ["Rain 4K Easy was refused. No hands play like that."]


def test_after_a_revoked_token_runs_wait_for_the_same_player_on_the_same_board(
    board, new_board, new_window, paths, warnings
):
    board.sign_in(paths)
    board.script["runs"] += [(401, {"detail": "Sign in."})] * 99
    boards, other = new_window(), new_board()
    runs = post(boards, 1, 2)
    eventually(lambda: warnings, boards.refresh)
    assert "signed you out" in warnings[0]
    for place, name in ((board, "Joon"), (other, "Mina")):
        place.sign_in(paths, name)
        boards.refresh()
        eventually(lambda: boards.courier.has_answered)
        assert boards.courier.waiting == 0
    board.script.clear()
    board.sign_in(paths, "MINA")
    boards.refresh()
    eventually(lambda: taken(board) == replays(runs))
    assert other.runs == []
    assert "Bearer secret-Joon" not in {request.authorization for request in board.posts()}


def test_waiting_runs_follow_a_player_who_was_renamed(board, new_window, paths):
    board.sign_in(paths)
    board.script["runs"].append((503, {"detail": "Later."}, {"Retry-After": 999}))
    boards = new_window()
    runs = post(boards, 1)
    eventually(lambda: boards.courier.error)
    boards.close()
    board.script["me"] += [(200, {"name": "Nari", "id": crc32(b"mina")})] * 2
    boards = new_window()
    eventually(lambda: boards.player == "Nari" and board.runs, boards.refresh)
    assert taken(board) == replays(runs)


def test_nothing_cuts_the_wait_that_a_board_asks_for(board, new_window, paths):
    board.sign_in(paths)
    board.script["runs"].append((429, {"detail": "Later."}, {"Retry-After": 999}))
    boards = new_window()
    post(boards, 1)
    eventually(lambda: boards.courier.is_board_busy)
    post(boards, 2)
    boards.courier.check()
    eventually(lambda: boards.courier.worker.is_resting)
    assert len(board.posts()) == 1


def test_a_damaged_file_costs_only_its_own_run(board, new_window, paths, warnings):
    account = board.sign_in(paths)
    folder = paths.board / account.key / "waiting"
    folder.mkdir(parents=True)
    (folder / "0000000001-aa.json").write_bytes(bytes(50))
    (folder / "desktop.ini").write_text("")
    boards = new_window()
    assert answered(boards, *post(boards, 1)).placing
    boards.refresh()
    assert warnings == ["A run was refused. Its file was damaged while it waited."]


def test_a_disk_that_takes_no_run_is_told(board, new_window, paths, warnings):
    account = board.sign_in(paths)
    (paths.board / account.key).write_text("in the way")
    boards = new_window()
    (run,) = post(boards, 1)
    assert boards.outcome_of(run) is None
    assert warnings[0].startswith("This run can't wait for the board: its file can't be written")


def test_closing_sends_a_run_that_just_ended_but_leaves_a_silent_board(board, new_window, paths, monkeypatch):
    account = board.sign_in(paths)
    monkeypatch.setattr(service, "LAST_CHANCE_S", 20)
    boards = new_window()
    boards.hold(True)
    post(boards, 1)
    boards.close()
    assert len(board.runs) == 1
    monkeypatch.setattr(service, "LAST_CHANCE_S", 0.05)
    over = threading.Event()
    board.script["runs"].append(lambda _: over.wait(20) and None)
    boards = new_window()
    post(boards, 2)
    boards.close()
    assert len(Outbox(paths, account).waiting()) == 1
    over.set()


@pytest.mark.skipif(os.name == "nt", reason="the user's own folders are private there")
def test_the_token_is_private_even_where_the_old_file_was_not(board, paths):
    for _ in range(2):
        account = board.sign_in(paths)
        assert AccountFile(paths).path.stat().st_mode & 0o777 == 0o600
        AccountFile(paths).path.chmod(0o644)
    assert "secret" not in f"{account} {account!r} {account.client!r}"


def test_version_1_of_the_board_folder(board, paths):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "v1" / "board", paths.board)
    account = AccountFile(paths).read()
    assert (account.address, account.name, account.token) == (
        "https://scores.example.org/club",
        "미나",
        "sample",
    )
    outbox = Outbox(paths, account)
    assert [receipt.refusal for receipt in outbox.take_untold()] == ["No hands play like that."]
    assert outbox.send_oldest(board.sign_in(paths).client).title == "Rain 4K Easy"
    assert taken(board) == [played(2).replay()]


def test_files_of_a_newer_version_are_left_alone(board, paths):
    account = board.sign_in(paths)
    waiting = paths.board / account.key / "waiting" / "0000000001-aa.json"
    waiting.parent.mkdir(parents=True)
    for path in (waiting, AccountFile(paths).path):
        path.write_text('{"version": 2}')
    for read in (AccountFile(paths).read, lambda: Outbox(paths, account).send_oldest(account.client)):
        with pytest.raises(Take0Error, match="newer version"):
            read()
    assert waiting.exists()
