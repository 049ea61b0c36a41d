import threading
from pathlib import Path

import pytest

from take0.crypt import replay as crypt_replay
from take0.crypt.run import CryptReplay
from take0.online import viewing
from take0.online.viewing import EVENT_BOARD, State, chart_board, crypt_board
from take0.rules.replay import replay_to_json
from tests.online.stand_in import PORTAL, eventually, played


@pytest.fixture
def boards(board, paths, new_window, monkeypatch):
    monkeypatch.setattr(viewing, "_SETTLE_S", 0)
    board.sign_in(paths)
    return new_window()


def test_a_board_is_fetched_once_without_the_token_and_without_waiting(board, boards):
    may_answer = threading.Event()
    board.script["events/current/scores"].append(
        lambda _: may_answer.wait(20) and (200, {"total": 4, "scores": []})
    )
    eventually(lambda: boards.page(EVENT_BOARD).state is State.LOADING and board.looks())
    changes = boards.changes
    may_answer.set()
    eventually(lambda: boards.page(EVENT_BOARD).state is State.READY and boards.changes > changes)
    assert boards.page(EVENT_BOARD).value.total == 4
    assert [request.authorization for request in board.looks()] == [None]


def test_a_post_has_boards_fetched_again_and_an_outage_keeps_the_old_one(board, boards):
    board.script["crypt/scores"] += [(200, {"total": 4, "scores": []}), PORTAL]
    eventually(lambda: boards.page(crypt_board()).value)
    boards.post_run(played(), Path("a.note"))
    eventually(lambda: boards.page(crypt_board()).state is State.UNREACHABLE)
    fetched = boards.page(crypt_board())
    assert (fetched.value.total, "isn't a Take 0 board" in fetched.problem) == (4, True)


def test_a_song_holds_requests_back_and_then_only_the_last_few_are_made(board, boards):
    boards.hold(True)
    for number in range(50):
        boards.page(chart_board(str(number), "classic"))
    assert board.looks() == []
    boards.hold(False)
    eventually(lambda: boards.known(chart_board("46", "classic")).value)
    assert [request.route.split("/")[1] for request in board.looks()] == ["49", "48", "47", "46"]


def test_downloads(board, boards):
    lanes, crypt = played().replay(), CryptReplay(7, (), ())
    answers = [(200, replay_to_json(lanes)), (200, crypt_replay.replay_to_json(crypt)), PORTAL]
    for run_id, answer in enumerate([*answers, (404, {"detail": "That run was removed."})]):
        board.script[f"runs/{run_id}/replay"].append(answer)
    downloads = [boards.download(run_id) for run_id in range(4)]
    eventually(lambda: downloads[-1].state is State.UNREACHABLE)
    assert [download.replay for download in downloads] == [lanes, crypt, None, None]
    assert downloads[2].problem.startswith("This isn't a replay")
    assert downloads[3].problem == "That run was removed."
