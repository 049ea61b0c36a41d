import json
from dataclasses import replace

import pytest

from take0.board.judging.post import judge_post
from take0.crypt.pulse import FASTEST_BPM, SLOWEST_BPM
from take0.crypt.replay import replay_from_json as crypt_replay_from_json
from take0.modes.events import turn_at, utc_now
from take0.online.account import AccountFile
from take0.rules import Conditions
from take0.rules.replay import replay_from_json
from take0.screens.crypt.order import CrawlOrder
from take0.screens.settings.board import signing
from take0.ways.event import EventPlay
from take0.ways.free import FreePlay
from take0.ways.watching import Watching
from tests.builders import chart_of, tap
from tests.online.stand_in import CHART, eventually, played
from tests.screens.crypt import crawling
from tests.windowed import song_folder

ONE_NOTE = chart_of(tap(500))


@pytest.fixture
def boards(board, paths, driver):
    board.sign_in(paths)
    driver.program.boards.refresh()
    return driver.program.boards


def open_page(driver):
    driver.app.push(driver.program.settings_screen())
    driver.press("shift+tab")
    return driver.top


def fill(driver, *texts):
    for text in texts:
        driver.type(text)
        driver.press("enter")


@pytest.mark.parametrize(
    ("way", "is_posted"),
    [
        (FreePlay(), True),
        (FreePlay(auto=True), False),
        (FreePlay(conditions=Conditions(rate=0.75)), False),
        (Watching(script=played(chart=ONE_NOTE).replay()), False),
    ],
)
def test_only_a_ranked_run_of_the_players_own_is_posted_after_the_song(
    board, boards, driver, tmp_path, way, is_posted
):
    driver.program.play(replace(way, path=song_folder(tmp_path / "A - B", ONE_NOTE)))
    driver.wait(60)
    run = driver.top.run
    eventually(lambda: boards.courier.worker.is_resting)
    driver.wait_until(500)
    driver.press("d")
    driver.wait(1000, 200)
    assert driver.top.concluded
    assert (boards.courier.waiting, board.runs) == (is_posted, [])
    driver.wait(6000, 500)
    eventually(lambda: not boards.courier.waiting, driver.wait)
    assert [replay_from_json(body["replay"]) for body in board.runs] == [run.replay()] * is_posted


def test_a_failed_run_is_only_for_the_board_of_the_event_that_is_on():
    turn, long_chart = turn_at(utc_now()), chart_of(*(tap(500 + 300 * n) for n in range(200)))

    def failed_in(event):
        run = EventPlay.of(event).new_run(long_chart)
        for press in played(chart=ONE_NOTE).inputs:
            run.play(press._replace(lane=run.judge.chart.notes[0].lane))
        run.judge.finish()
        assert run.judge.failed
        return run

    assert EventPlay.of(turn.event).is_for_board(failed_in(turn.event))
    assert not EventPlay.of(turn.following).is_for_board(failed_in(turn.following))
    assert not FreePlay().is_for_board(failed_in(turn.event))


def test_a_run_through_the_crypt_is_posted(board, boards, driver, tmp_path, monkeypatch):
    crawling.use_corridors(monkeypatch, 2)
    crawling.skip_drawing(monkeypatch)
    screen = crawling.start(driver, CrawlOrder(7, (crawling.click_record(tmp_path, 120),), floors=1))
    for _ in range(2):
        crawling.on_beat(driver, "right")
    eventually(lambda: board.runs, lambda: driver.wait(500, 250))
    assert crypt_replay_from_json(board.runs[0]["replay"]).presses == screen.run.replay().presses


def test_the_board_finds_the_score_of_a_live_crawl_through_the_slowest_and_fastest_records(
    board, boards, driver, tmp_path, monkeypatch
):
    crawling.use_corridors(monkeypatch, 20)
    crawling.skip_drawing(monkeypatch)
    records = tuple(crawling.click_record(tmp_path, bpm) for bpm in (SLOWEST_BPM, FASTEST_BPM))
    run = crawling.start(driver, CrawlOrder(7, records, floors=3)).run
    while not run.is_over:
        crawling.on_beat(driver, "right", run.beat * 7 % 31 - 15)
    eventually(lambda: board.runs, lambda: driver.wait(500, 250))
    judged = judge_post(json.dumps(board.runs[0]).encode())
    assert (judged.score, judged.facts.floor) == (run.world.bee.score, 3)


def test_signing_up_masks_the_password_and_keeps_what_was_typed_after_a_refusal(board, driver, paths, drawn):
    settings = open_page(driver)
    driver.press("enter")
    fill(driver, board.address, "Mina", "hunter two", "hunter 2")
    assert (board.requests, "differ" in driver.top.problem) == ([], True)
    board.script["players"].append((409, {"detail": "That name is taken."}))
    fill(driver, "hunter two", "hunter two")
    assert eventually(lambda: driver.top.problem, driver.wait) == "That name is taken."
    fill(driver, "2")
    eventually(lambda: driver.top is settings and "ONLINE" in drawn, driver.wait)
    assert AccountFile(paths).read().name == "Mina2"
    assert "•" * 10 in drawn
    assert not any("hunter" in text for text in drawn)


def test_a_password_crosses_plain_http_only_after_the_player_agrees(board, driver, monkeypatch):
    monkeypatch.setattr(signing, "exposes_password", lambda _: True)
    open_page(driver)
    driver.press("down", "enter")
    dialog = driver.top
    fill(driver, board.address, "Mina", "hunter two")
    eventually(lambda: driver.top is not dialog, driver.wait)
    assert "plain HTTP" in driver.top.message
    driver.press("enter")
    assert (driver.top, dialog.job) == (dialog, None)
    assert [request.route for request in board.requests] == ["health"]
    driver.press("enter")
    eventually(lambda: driver.top is not dialog, driver.wait)
    driver.press("down", "enter")
    eventually(lambda: driver.program.boards.player == "Mina", driver.wait)


def test_posting_bests_and_signing_out(board, boards, driver, paths, drawn):
    song_folder(paths.songs / "Rain", CHART)
    FreePlay().conclude(played(), driver.program.profile)
    settings = open_page(driver)
    driver.press("down", "enter")
    eventually(lambda: getattr(driver.top, "title", "") == "Post your bests?", driver.wait)
    driver.press("enter")
    eventually(lambda: "1 of 1" in drawn, driver.wait)
    assert (driver.top, len(board.runs)) == (settings, 1)
    driver.press("down", "down", "enter", "down", "enter")
    assert (boards.is_named, AccountFile(paths).path.exists()) == (False, False)
    eventually(lambda: board.requests[-1].method == "DELETE")
