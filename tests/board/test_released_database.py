"""A board as its first release stored it. The file is never made again: later versions must open it."""

import shutil
from pathlib import Path

from take0.rules import judge_replay
from take0.rules.replay import replay_from_json
from tests.board.hosting import Board
from tests.board.people import CHART, lane_post

ADAS_TOKEN = "du4KYY2wRmCEDbCTXWpnXSEoLMSL5gWIE2ct76pviCU"  # good only in that file


def test_its_runs_accounts_and_bans_all_hold(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "fixtures" / "v1" / "board.sqlite3", tmp_path)
    with Board(path) as board:
        scores = [(entry["name"], entry["score"]) for entry in board.scores(CHART)["scores"]]
        assert scores == [("민아", 292_909), ("Ada", 282_000)]
        assert board.http.get("/api/v1/crypt/scores?seed=7").json()["scores"][0]["score"] == 190
        assert {board.http.get(f"/runs/{run_id}").status_code for run_id in (1, 2, 3)} == {200}
        assert (board.sign_in("민아").status_code, board.sign_in("Cy").status_code) == (200, 403)

        own, other = (board.http.get(f"/api/v1/runs/{run_id}/replay").json() for run_id in (1, 2))
        assert judge_replay(CHART, replay_from_json(own)).score == 282_000
        assert board.post(ADAS_TOKEN, lane_post() | {"replay": own}).json()["id"] == 1
        assert "copy" in board.post(ADAS_TOKEN, lane_post() | {"replay": other}).json()["detail"]
