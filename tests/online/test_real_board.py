"""The client against `take0-board serve`. The tests share one server, each as a player and on a chart of its own."""

import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from take0.board.admin import Admin
from take0.board.options import Options
from take0.board.storage import players, tokens
from take0.board.storage.database import Database
from take0.chart import load
from take0.cli import config
from take0.crypt.run import judged as judged_crawl
from take0.modes.events import turn_at, utc_now
from take0.online.account import AccountFile, open_session, revoke
from take0.online.boards import Boards
from take0.online.client import BoardError, locate
from take0.online.outbox import Outbox
from take0.online.posts import lanes_post
from take0.online.viewing import EVENT_BOARD, PAGE_ROWS, State, chart_board, crypt_board
from take0.rules import Conditions, judge_replay
from take0.rules.conditions import MODS
from take0.rules.replay import replay_from_json
from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ways.event import EventPlay
from take0.ways.free import FreePlay
from tests.board import people
from tests.board.hosting import PASSWORD, Server, bearer
from tests.online.stand_in import eventually
from tests.windowed import song_folder

PATH = Path("a.note")
SEND = [sys.executable, "-c", "from take0.cli.config import main; main(['board', 'send'])"]
_numbers = count(1)


@pytest.fixture(scope="module")
def database_path(tmp_path_factory):
    return str(tmp_path_factory.mktemp("board") / "board.sqlite3")


@pytest.fixture(scope="module")
def server(database_path):
    with Server(database_path) as server:
        yield server


@pytest.fixture
def database(server, database_path):
    with closing(Database(database_path)) as database:
        yield database


@pytest.fixture
def admin(database, database_path):
    return Admin(database, Options(database=database_path))


@pytest.fixture
def account(server, paths):
    account = open_session(
        locate(f"127.0.0.1:{server.port}"), f"민아 & 🎵+{next(_numbers)}", PASSWORD, is_new=True
    )
    AccountFile(paths).write(account)
    return account


@pytest.fixture
def boards(account, paths, warnings):
    with closing(Boards(paths, warnings.append)) as boards:
        yield boards


@pytest.fixture
def chart():
    return people.long_chart(60, first_ms=1000 + next(_numbers), title="Rain")


def run_of(chart, spread_ms=15, conditions=None):
    run = Run(chart, people.played(chart, next(_numbers), spread_ms, conditions))
    run.finish()
    return run


def outcome_of(boards, run):
    return eventually(lambda: not (outcome := boards.outcome_of(run)).is_waiting and outcome)


def posted(boards, run):
    boards.post_run(run, PATH)
    return outcome_of(boards, run)


def page_of(boards, board):
    return eventually(lambda: boards.page(board).value)


def replay_of(boards, entry):
    download = boards.download(entry.run_id)
    eventually(lambda: download.state is not State.LOADING)
    return download.replay


def stored(server, account):
    """All of the player's runs, in the order in which the board took them."""
    return server.http.get("/api/v1/me/data", headers=bearer(account.token)).json()["runs"]


def replays_stored(server, account):
    return [replay_from_json(run["replay"]) for run in stored(server, account)]


@pytest.mark.parametrize(
    "conditions",
    [
        Conditions(),
        Conditions(rate=1.25, ruleset_name="precise"),
        *(Conditions((name,)) for name, mod in MODS.items() if not mod.eases),
    ],
    ids=lambda conditions: " ".join(conditions.labels),
)
def test_the_board_finds_the_games_own_result_and_hands_the_replay_back(boards, chart, conditions):
    run = run_of(chart, 25, conditions)
    result, placing = run.judge.result(), posted(boards, run).placing
    assert (placing.score, placing.place, placing.total, placing.is_best) == (result.score, 1, 1, True)
    page = page_of(boards, chart_board(chart.note_hash, conditions.ruleset_name))
    own = page.own
    assert (page.scores, own.name, own.mods, own.rate) == (
        (own,),
        boards.player,
        conditions.mods,
        conditions.rate,
    )
    assert (own.accuracy, own.rank, own.max_combo, own.badge) == (
        result.accuracy,
        result.rank(),
        result.max_combo,
        result.badge,
    )
    assert judge_replay(chart, replay_of(boards, own)) == result


def test_a_crawl_is_on_its_seeds_board_and_that_of_all_time(boards):
    run = people.crawled(seed=next(_numbers))
    boards.post_crawl(run)
    placing = outcome_of(boards, run).placing
    assert (placing.score, placing.seed_place, placing.seed_total) == (run.world.bee.score, 1, 1)
    own = page_of(boards, crypt_board(run.seed)).own
    assert (own.seed, own.floor) == (run.seed, run.world.floor.number)
    assert page_of(boards, crypt_board()).own.run_id == own.run_id
    assert judged_crawl(replay_of(boards, own)).world.bee.score == own.score


def test_a_failed_run_counts_for_the_event_alone(boards):
    event = turn_at(utc_now()).event
    chart = load(event.chart)
    whole = people.played(chart, next(_numbers), conditions=event.conditions)
    run = Run(chart, replace(whole, inputs=whole.inputs[:120]))
    run.finish()
    assert run.judge.failed and EventPlay.of(event).is_for_board(run)
    placing, page = posted(boards, run).placing, page_of(boards, EVENT_BOARD)
    assert (placing.place, placing.event.id, page.event.id) == (None, event.id, event.id)
    assert (page.own.score, page.own.place) == (run.judge.score, placing.event.place)


def test_a_refused_run_is_told_and_the_next_one_goes(boards, chart, warnings):
    assert "as even as autoplay's" in posted(boards, run_of(chart, spread_ms=0)).refusal
    assert posted(boards, run_of(chart)).placing.place == 1
    boards.refresh()
    assert len(warnings) == 1 and warnings[0].startswith("Rain 4K was refused.")


def test_runs_wait_in_order_while_the_server_is_down_and_each_counts_once(server, account, boards, chart):
    server.kill()
    runs = [run_of(chart) for _ in range(20)]
    try:
        for run in runs:
            boards.post_run(run, PATH)
        eventually(lambda: boards.courier.error)
        assert boards.courier.waiting == len(runs)
    finally:
        server.start()
    boards.courier.hurry()
    outcome_of(boards, runs[3])
    server.kill()  # as they go
    server.start()
    boards.courier.hurry()
    outcome_of(boards, runs[-1])
    assert replays_stored(server, account) == [run.replay() for run in runs]


def test_a_program_that_is_killed_as_it_sends_loses_and_doubles_nothing(
    server, account, paths, chart, tmp_path
):
    outbox, runs = Outbox(paths, account), [run_of(chart) for _ in range(20)]
    for run in runs:
        outbox.add(lanes_post(chart, PATH, run.replay(), utc_now()))
    waiting = paths.board / account.key / "waiting"
    shutil.copytree(waiting, tmp_path / "before")
    for _ in range(2):
        with subprocess.Popen(SEND, stdout=subprocess.PIPE) as program:
            assert b"is posted" in program.stdout.readline()
            program.kill()
    for _ in range(2):
        with closing(Boards(paths, print)):
            eventually(lambda: not outbox.waiting())
        assert replays_stored(server, account) == [run.replay() for run in runs]
        shutil.copytree(tmp_path / "before", waiting, dirs_exist_ok=True)  # as if no answer had arrived


def test_earlier_bests_of_charts_the_event_and_the_crypt_go_at_one_go(server, account, paths, chart, capsys):
    event, crawl = turn_at(utc_now()).event, people.crawled(seed=next(_numbers))
    song_folder(paths.songs / "Rain", chart)
    bests = [run_of(chart), run_of(chart, conditions=Conditions().under("precise"))]
    bests.append(run_of(load(event.chart), conditions=event.conditions))
    with closing(Profile(paths, print)) as profile:
        for run in (run_of(chart, spread_ms=45), *bests):
            FreePlay().conclude(run, profile)
        profile.crypt.keep(crawl)
    for summary in ("Bests posted: 4. On the board already: 1.", "Bests posted: 0. On the board already: 5."):
        assert config.main(["board", "post-bests"]) == 0
        assert capsys.readouterr().out.splitlines()[-1] == summary
    scores = [crawl.world.bee.score, *(run.judge.score for run in bests)]
    assert sorted(run["score"] for run in stored(server, account)) == sorted(scores)
    with closing(Boards(paths, print)) as boards:
        assert page_of(boards, EVENT_BOARD).own.score == bests[-1].judge.score


def test_a_page_far_down_a_board_still_has_the_players_own_place(boards, chart):
    posted(boards, run_of(chart))
    page = page_of(boards, chart_board(chart.note_hash, "classic").from_row(PAGE_ROWS))
    assert (page.total, page.scores, page.own.place) == (1, (), 1)


def test_a_code_from_the_account_page_does_once_as_the_password(account, database):
    with database.writing() as sql:
        code = tokens.issue(sql, players.by_name(sql, account.name).id, tokens.Kind.CODE)
    assert open_session(account.address, account.name, code, is_new=False).key == account.key
    with pytest.raises(BoardError, match="The name or the password is wrong"):
        open_session(account.address, account.name, code, is_new=False)


def test_a_waiting_run_outlasts_a_new_name_a_ban_and_a_sign_out(
    server, account, admin, paths, chart, warnings
):
    run, name = run_of(chart), f"Nari {next(_numbers)}"
    Outbox(paths, account).add(lanes_post(chart, PATH, run.replay(), utc_now()))
    assert config.main(["board", "status"]) == 0
    admin.ban(account.name)
    with closing(Boards(paths, warnings.append)) as boards:
        eventually(lambda: warnings, boards.refresh)
        assert warnings == ["This board's owner has banned your account."]
        admin.rename(account.name, name)
        assert revoke(account)
        admin.unban(name)
        boards.courier.check()
        eventually(lambda: boards.needs_sign_in)
        boards.switch_to(account := open_session(account.address, name, PASSWORD, is_new=False))
        assert eventually(lambda: replays_stored(server, account)) == [run.replay()]
