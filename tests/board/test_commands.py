"""take0-board, as an owner types it."""

import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from take0.board.storage import listings
from take0.cli.board_server import main
from tests.board.hosting import PASSWORD, Board, bearer
from tests.board.people import CHART, lane_post


@pytest.fixture
def admin(board, database_url, capsys):
    def admin(*words, status=0):
        assert main(["admin", *map(str, words), "--database", database_url]) == status
        printed = capsys.readouterr()
        return (printed.err if status else printed.out).strip()

    return admin


def run_ids(board):
    return [entry["run_id"] for entry in board.scores(CHART)["scores"]]


def test_a_removed_run_gives_way_to_the_next_best_and_stays_away(board, admin):
    ada, bo = board.sign_up("Ada"), board.sign_up("Bo")
    worse, middle, best = (
        board.posted(token, lane_post(seed=spread_ms, spread_ms=spread_ms))["id"]
        for token, spread_ms in ((ada, 60), (bo, 35), (ada, 8))
    )
    assert run_ids(board) == [best, middle]
    admin("remove-run", best)
    assert run_ids(board) == [middle, worse]
    assert board.http.get(f"/api/v1/runs/{best}/replay").status_code == 404
    assert "has removed this run" in board.post(ada, lane_post(seed=8, spread_ms=8)).json()["detail"]
    assert f"no run {best}" in admin("remove-run", best, status=1)


def test_a_ban_hides_a_player_until_it_is_undone(board, admin):
    token = board.sign_up("Ada")
    run_id = board.posted(token, lane_post())["id"]
    admin("ban", "ADA")
    answers = board.post(token, lane_post(seed=1)), board.sign_in("Ada")
    assert [answer.status_code for answer in answers] == [403, 403]
    assert (run_ids(board), board.http.get(f"/api/v1/runs/{run_id}/replay").status_code) == ([], 404)
    assert admin("list-players").splitlines()[1] == "2024-01-02       1  Ada (banned)"
    admin("unban", "Ada")
    assert run_ids(board) == [run_id]
    board.posted(token, lane_post(seed=1))


def test_a_renamed_player_keeps_their_runs_and_token(board, admin):
    token = board.sign_up("Rude")
    board.sign_up("Bo")
    board.posted(token, lane_post())
    assert "is taken" in admin("rename", "rude", "bo", status=1)
    admin("rename", "rude", "민아")
    assert board.scores(CHART)["scores"][0]["name"] == "민아"
    assert board.http.get("/api/v1/me", headers=bearer(token)).json()["name"] == "민아"
    assert "no player named Rude" in admin("ban", "Rude", status=1)


def test_a_reset_password_replaces_the_old_one_and_every_token(board, admin):
    token = board.sign_up("Ada")
    password = admin("reset-password", "Ada").splitlines()[-1]
    answers = board.post(token, lane_post()), board.sign_in("Ada"), board.sign_in("Ada", password)
    assert [answer.status_code for answer in answers] == [401, 401, 200]


def test_a_removed_player_is_gone_with_their_runs(board, admin):
    board.posted(board.sign_up("Ada"), lane_post())
    admin("remove-player", "Ada")
    assert (run_ids(board), admin("list-players")) == ([], "Nobody has signed up yet.")


def test_sign_ups_close_and_open(board, admin):
    board.sign_up("Ada")
    admin("close-sign-ups")
    assert board.http.post("/api/v1/players", json={"name": "Bo", "password": PASSWORD}).status_code == 403
    assert (board.sign_in("Ada").status_code, board.http.get("/api/v1/health").json()["sign_ups"]) == (
        200,
        False,
    )
    admin("open-sign-ups")
    board.sign_up("Bo")


def test_a_chart_keeps_its_first_names_until_the_owner_changes_them(board, admin):
    token, body = board.sign_up("Ada"), lane_post(seed=1)
    board.posted(token, lane_post())
    board.posted(token, body | {"chart": body["chart"] | {"SONG_ARTIST": "Graffiti"}})
    admin("rename-chart", CHART.note_hash.upper(), "--title", "Overtow")
    with board.database.reading() as sql:
        chart = listings.chart(sql, CHART.note_hash)
    assert (chart.title, chart.artist) == ("Overtow", "Take 0")


def test_a_backup_of_a_running_board_is_a_whole_board(tmp_path, capsys):
    path, copy = tmp_path / "점수 100% #1.sqlite3", tmp_path / "it's a copy.sqlite3"
    with Board(str(path)) as board:
        token = board.sign_up("Ada")
        run_id = board.posted(token, lane_post())["id"]
        assert [main(["admin", "--database", str(path), "back-up", str(copy)]) for _ in range(2)] == [0, 1]
    assert "is there already" in capsys.readouterr().err
    with Board(str(copy)) as board:
        assert board.post(token, lane_post()).json()["id"] == run_id


def test_a_database_that_is_not_a_boards_is_named_and_left_alone(tmp_path, capsys):
    foreign, text, newer = (tmp_path / name for name in ("scores.sqlite3", "notes.txt", "newer.sqlite3"))
    text.write_text("Dear diary, " * 50)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE runs (score)")
    with Board(str(newer)) as board, board.database.writing() as sql:
        sql.run("UPDATE alembic_version SET version_num = '999'")
    for path, cause in ((foreign, "isn't a board's"), (text, "not a database"), (newer, "newer version")):
        before = path.read_bytes()
        assert main(["serve", "--port", "0", "--database", str(path)]) == 1
        error = capsys.readouterr().err
        assert (path.name in error, cause in error, path.read_bytes() == before) == (True, True, True)


def test_a_start_that_cant_work_ends_in_a_sentence_without_the_password(tmp_path, capsys, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        postgres = f"postgres://ada:hunter2@127.0.0.1:{deaf.getsockname()[1]}/board?connect_timeout=2"
        for words, cause in (
            (["serve", "--port", str(busy.getsockname()[1])], "listen on 127.0.0.1"),
            (["serve", "--port", "0", "--database", "mysql://ada:hunter2@127.0.0.1/board"], "not on mysql"),
            (["serve", "--port", "0", "--database", postgres], "can't be opened"),
            (["admin", "list-players", "--database", str(tmp_path / "typo")], "no board here"),
        ):
            assert main(words) == 1
            error = capsys.readouterr().err
            assert (cause in error, "hunter2" in error, "Traceback" in error) == (True, False, False), error
    monkeypatch.setenv("TAKE0_DISCORD_CLIENT_ID", "1")
    assert main(["serve"]) == 1
    assert "--public-url" in capsys.readouterr().err


def test_without_the_extra_it_says_what_to_install():
    without = (
        "import sys; sys.modules['uvicorn'] = None; from take0.cli.board_server import main; sys.exit(main())"
    )
    done = subprocess.run([sys.executable, "-c", without, "serve"], capture_output=True, text=True)
    assert (done.returncode, 'pip install ".[board]"' in done.stderr) == (1, True)
