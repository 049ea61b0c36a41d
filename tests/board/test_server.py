"""The real server, with its workers and judging processes."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from take0.board.judging.limits import MAX_NOTES
from tests.board.hosting import PASSWORD, Server, bearer
from tests.board.killing import kill_under_load
from tests.board.people import CHART, lane_post, long_chart


def at_once(request, times):
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(request, range(times)))


def statuses(answers):
    return Counter(answer.status_code for answer in answers)


def test_workers_agree_on_what_is_asked_at_once(database_url):
    with Server(database_url, "--workers", "2") as server:
        token, body = server.sign_up("Ada"), lane_post()
        answers = at_once(lambda _: server.post(token, body), 50)
        assert statuses(answers) == {201: 1, 200: 49}
        assert len({answer.json()["id"] for answer in answers}) == 1
        assert len(server.http.get("/api/v1/me/data", headers=bearer(token)).json()["runs"]) == 1

        credentials = {"name": "Bo", "password": PASSWORD}
        answers = at_once(lambda _: server.http.post("/api/v1/players", json=credentials), 6)
        assert statuses(answers) == {201: 1, 409: 5}
        assert statuses(at_once(lambda _: server.sign_in("Nobody"), 14))[429] >= 3

        tokens, body = [server.sign_up(f"P{number}") for number in range(6)], lane_post(seed=1)
        assert statuses(at_once(lambda number: server.post(tokens[number], body), 6)) == {201: 1, 422: 5}
        answers = at_once(lambda number: server.post(tokens[number], lane_post(seed=number + 2)), 6)
        assert statuses(answers) == {201: 6}
        assert [entry["place"] for entry in server.scores(CHART)["scores"]] == [1, 2, 3, 4, 5, 6, 7]


def test_a_killed_server_keeps_every_run_that_it_acknowledged(database_url):
    assert kill_under_load(database_url, kills=2)[201] > 0


def test_a_marathon_is_judged_while_others_are_answered_and_a_giant_gets_its_sentence(tmp_path):
    marathon = json.dumps(lane_post(long_chart(MAX_NOTES * 10 // 11)))
    with Server(str(tmp_path / "board.sqlite3")) as server, ThreadPoolExecutor() as pool:
        headers = bearer(server.sign_up("Ada"))
        posting = pool.submit(server.http.post, "/api/v1/runs", content=marathon, headers=headers)
        answered = 0
        while not posting.done():
            answered += server.http.get("/api/v1/health").status_code == 200
        assert (posting.result().status_code, answered > 10) == (201, True)
        giant = server.http.post("/api/v1/runs", content=b" " * 13_000_000, headers=headers)
        assert giant.json() == {"detail": "The request is larger than this board's limit of 4 MB."}


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl+C to one process")
def test_being_stopped_leaves_one_whole_file_and_no_complaint(tmp_path, capfd):
    with Server(str(tmp_path / "board.sqlite3")) as server:
        server.posted(server.sign_up("Ada"), lane_post())
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert ([path.name for path in tmp_path.glob("board*")], capfd.readouterr().err) == (
        ["board.sqlite3"],
        "",
    )


def test_the_server_loads_no_pygame():
    check = "import sys, take0.cli.board_server, take0.board.server; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
