"""Two players, each with a home of their own, and a real board on loopback."""

import io
import random
import socket
import sys
import threading
from contextlib import closing

import pytest

from take0.chart import load
from take0.cli import config, play
from take0.store.paths import Paths
from take0.store.settings.preferences import Preferences
from tests.board.hosting import Server
from tests.builders import tap
from tests.player.senses import FIRST_CLICK_MS, clicks_heard_s, song
from tests.program import Program

NOTES = [tap(1000 + 150 * number, number % 4) for number in range(12)]


@pytest.fixture
def board(tmp_path):
    with Server(str(tmp_path / "board.sqlite3")) as server:
        yield server


@pytest.fixture
def callers(monkeypatch):
    """The names of the threads that have opened a connection."""
    names, connect = set(), socket.socket.connect

    def spy(*arguments):
        names.add(threading.current_thread().name)
        return connect(*arguments)

    monkeypatch.setattr(socket.socket, "connect", spy)
    return names


def perform(game, seed, late_notes):
    """Play the song that is about to start as hands do. `late_notes` of them earn a Cool, and the rest an Awesome."""
    heard = len(clicks_heard_s(game))
    game.wait_for(lambda: len(clicks_heard_s(game)) > heard)
    start_s, chance = clicks_heard_s(game)[heard] - FIRST_CLICK_MS / 1000, random.Random(seed)
    for number, note in enumerate(NOTES):
        error_ms = chance.uniform(-20, 20) + (75 if number < late_notes else 0)
        game.press("dfjk"[note.lane], start_s + (note.time_ms + error_ms) / 1000)


def test_without_a_board_a_whole_run_opens_no_connection(tmp_path, home, drawn, callers):
    with closing(Preferences(Paths.under(home), print, None)) as preferences:
        preferences.change(calibration_asked=True)
    with Program(play.main, song(tmp_path / "song", *NOTES)) as game:
        perform(game, seed=1, late_notes=3)
        game.wait_for(lambda: "270,000" in drawn)
        game.press("b")
        game.wait_for(lambda: "No board yet" in drawn)
    assert (callers, Paths.under(home).board.exists()) == (set(), False)


def test_two_players_post_see_each_other_and_one_races_the_others_ghost(
    tmp_path, board, drawn, callers, monkeypatch
):
    chart = song(tmp_path / "song", *NOTES, title="Duel")

    def go_home(name):
        monkeypatch.setenv("TAKE0_HOME", str(tmp_path / name))

    def see(game, *texts):
        game.wait_for(lambda: set(texts) <= set(drawn))
        drawn.clear()

    for name in ("민아", "Ada"):
        go_home(name)
        with closing(Preferences(Paths.under(tmp_path / name), print, None)) as preferences:
            preferences.change(calibration_asked=True)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a long password\n")))
        assert config.main(["board", "sign-up", board.url, name]) == 0

    callers.clear()
    go_home("민아")
    with Program(play.main, chart) as game:
        perform(game, seed=1, late_notes=3)
        see(game, "This run is #1 of 1.", "270,000")

    go_home("Ada")
    with Program(play.main, chart) as game:
        perform(game, seed=2, late_notes=5)
        see(game, "This run is #2 of 2.", "민아", "270,000", "250,000")
        game.press("b")
        see(game, "You are #2 of 2")
        game.press("enter")
        see(game, "VS", "민아")
        perform(game, seed=3, late_notes=1)
        see(game, "+20,000")
        see(game, "WON BY 20,000", "This run is #1 of 2.")

    go_home("민아")
    with Program(play.main, chart.parents[1]) as game:
        see(game, "Duel", "Ada", "290,000", "#2 of 2")

    assert callers == {"board courier", "board fetcher"}  # and never the frame loop
    scores = board.scores(load(chart))["scores"]
    assert [(entry["name"], entry["score"]) for entry in scores] == [("Ada", 290_000), ("민아", 270_000)]
