import time
from contextlib import closing

import pytest

from take0.crypt import replay as crypt_replay
from take0.crypt.bots import autoplay as crypt_autoplay
from take0.rules.replay import replay_to_json
from take0.screens.boards.fetching import FetchingScreen
from take0.screens.boards.screen import BoardScreen
from take0.screens.play.race import RaceScreen
from take0.screens.play.watch import WatchScreen
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Dialog
from take0.ways.free import FreePlay
from tests.online.stand_in import ODD_NAMES, StandIn, entries, eventually
from tests.screens.crypt.crawling import await_clock, skip_drawing
from tests.screens.play.test_race import CHART, finish, ghost_of, hit, way

__all__ = ["way"]
REPLAY = replay_to_json(ghost_of(0, 80, 0, 0).replay)


@pytest.fixture
def board(driver):
    with closing(StandIn()) as board:
        driver.program.preferences.change(calibration_asked=True)
        board.sign_in(driver.program.paths, "Ada")
        driver.program.boards.refresh()
        board.entries, board.replay = entries(130, own_place=117), REPLAY
        yield board


def until(driver, condition):
    """The network runs on the real clock."""
    eventually(condition, driver.wait)


@pytest.fixture
def see(driver, drawn):
    def see(*texts):
        """Wait until they are drawn. Nothing here asks for a frame, so the game has to."""
        until(driver, lambda: set(texts) <= set(drawn))
        shown = drawn.copy()
        drawn.clear()
        return shown

    return see


def open_board(driver, way):
    driver.app.push(driver.program.chart_board_screen(way, CHART.note_hash, "Title", "4K"))


def use_entry(driver, key):
    driver.press(key)
    until(driver, lambda: not isinstance(driver.top, FetchingScreen))


def test_song_select_asks_only_for_the_chart_that_the_player_rests_on(driver, board, see):
    driver.program.preferences.change(ruleset="precise")
    driver.app.push(select := driver.program.select_screen())
    until(driver, lambda: select.browser.chart and not driver.program.library.scanning)
    see("#117 of 130")
    board.requests.clear()
    for key in ("down", "right", "down", "right", "down"):
        driver.press(key)
        time.sleep(0.03)
    assert not board.looks()
    see("Loading the board…", "#117 of 130", "민아", "Ada")
    [look] = board.looks()
    assert select.browser.chart.note_hash in look.route and look.query["ruleset"] == "precise"


def test_without_a_board_only_the_help_speaks_of_one(driver, drawn):
    driver.program.preferences.change(calibration_asked=True)
    driver.program.open_menu(FreePlay())
    driver.press("enter")
    until(driver, lambda: "PLAY" in drawn)
    assert not [text for text in drawn if "board" in text.lower()]
    driver.press("ctrl+b")
    assert "No board yet" in drawn
    driver.press("f10")
    assert "Join a board" in drawn


def test_the_whole_board_pages_and_jumps_to_the_players_own(driver, board, way, see):
    open_board(driver, way)
    assert "Player 11" not in see("Player 10", *ODD_NAMES)
    driver.press("pagedown")
    assert "Player 21" not in see("Player 11", "Player 20")
    driver.press("m")
    see("Player 116", "Ada", "Player 118", "You are #117 of 130")
    driver.press("end", "pagedown")
    see("Player 121", "Player 130")
    assert [look.query.get("offset") for look in board.looks()] == [None, "100"]
    driver.press("tab")
    see("Player 7")
    assert board.looks()[-1].query["ruleset"] == "precise"


def test_each_name_stays_in_its_room(driver, board, way, see, monkeypatch):
    widths, text = {}, Canvas.text

    def measure(canvas, words, *rest, **options):
        widths[words] = width = text(canvas, words, *rest, **options)
        return width

    monkeypatch.setattr(Canvas, "text", measure)
    open_board(driver, way)
    see(*ODD_NAMES)
    driver.press(*["down"] * 5)
    assert 250 < widths[ODD_NAMES[-1]] < 310
    use_entry(driver, "enter")
    see("VS")
    assert 130 < widths[ODD_NAMES[-1]] < 190


def test_a_slow_board_holds_up_no_frame_and_an_empty_or_lost_one_says_so(driver, board, way, see):
    board.entries = []
    board.is_open.clear()
    open_board(driver, way)
    until(driver, lambda: board.looks())
    see("Loading the board…")
    driver.press("enter", "w", "down", "m")
    board.is_open.set()
    see("No scores yet. Be the first!")
    board.close()
    driver.press("tab")
    see("The board can't be reached")


def test_a_player_who_was_signed_out_is_told_and_led_to_sign_in(driver, board, way, see):
    board.script["me"] += [(401, {"detail": "Sign in."})] * 9
    driver.program.boards.courier.check()
    open_board(driver, way)
    see("You are signed out, so your runs wait.")
    driver.press("f10")
    see("Sign in again")


def test_an_entry_is_watched_or_raced(driver, board, way, see):
    open_board(driver, way)
    see("민아")
    use_entry(driver, "w")
    assert isinstance(driver.top, WatchScreen)
    see("REPLAY BY 민아")
    driver.press("escape", "backspace", "down", "down")
    use_entry(driver, "enter")
    assert isinstance(driver.top, RaceScreen) and "runs/3/replay" in [ask.route for ask in board.requests]
    hit(driver, *CHART.notes)
    finish(driver)
    see("WON BY 30,000", ODD_NAMES[2], "CLASSIC BOARD", "Sent. Your best is still #2 of 9.")


@pytest.mark.parametrize("key", ["w", "enter"])
@pytest.mark.parametrize(
    ("replay", "sentence"),
    [
        (REPLAY | {"version": 99}, "This replay is from a newer version of Take 0."),
        (REPLAY | {"chart_hash": "0" * 32}, "This replay is for another chart"),
        (REPLAY | {"inputs": [[500, "down", 7]]}, "The replay uses lane 7"),
        ({"game": "crypt", "seed": 1, "inputs": []}, "This replay is for the crypt, not for a chart."),
        (None, "That run was removed."),
    ],
)
def test_a_replay_that_cant_be_used_gives_a_sentence(driver, board, way, see, key, replay, sentence):
    board.replay = replay
    open_board(driver, way)
    see("민아")
    use_entry(driver, key)
    assert isinstance(driver.top, Dialog) and driver.top.message.startswith(sentence)


def test_the_wait_for_a_replay_can_be_cancelled(driver, board, way, see):
    open_board(driver, way)
    see("민아")
    board.is_open.clear()
    driver.press("enter")
    see("Fetching the replay")
    driver.press("escape")
    changes = driver.program.boards.changes
    board.is_open.set()
    until(driver, lambda: driver.program.boards.changes > changes)
    driver.wait()
    assert isinstance(driver.top, BoardScreen)


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        ((201, {"id": 1, "score": 1, "place": 3, "total": 130, "is_best": True}), "This run is #3 of 130."),
        ((201, {"id": 1, "score": 1, "place": 3, "total": 130}), "Sent. Your best is still #3 of 130."),
        ((422, {"detail": "No hands did it."}), "Refused: No hands did it."),
        ((401, {"detail": "Sign in."}), "This run waits until you sign in again, in Settings."),
        ((403, {"detail": "You are banned."}), "You are banned."),
        ((502, b""), "This run is safe here, and goes when the board is back."),
    ],
)
def test_the_results_say_what_became_of_the_run(driver, board, way, drawn, answer, sentence):
    board.script["runs"] += [answer] * 9
    driver.program.play(way)
    driver.wait(60)
    hit(driver, *CHART.notes)
    finish(driver)
    until(driver, lambda: sentence in " ".join(drawn))


def test_the_menu_shows_the_events_board(driver, board, see):
    driver.program.open_menu(FreePlay())
    see("#117 of 130", "민아", "Ada")
    assert board.looks()[0].route == "events/current/scores"
    event = driver.top.turn.event
    driver.press("b")
    assert driver.top.subject.way.event == event


def test_the_crypts_entries_are_watched_and_their_seeds_raced(driver, board, see, monkeypatch):
    skip_drawing(monkeypatch)
    script = crypt_autoplay(77, floors=1)
    board.entries, board.replay = entries(3, floor=41, seed=77), crypt_replay.replay_to_json(script)
    driver.program.open_shelf()
    see("Today: 3 players")
    driver.press("b")
    see("41", "77", "민아")
    driver.press("tab")
    see("41")
    assert ["seed" in look.query for look in board.looks()] == [True, False]
    use_entry(driver, "w")
    assert (driver.top.order.script, driver.top.order.player) == (script, "민아")
    driver.app.pop()
    use_entry(driver, "enter")
    await_clock(driver)
    assert (driver.top.run.seed, driver.top.order.script, driver.top.order.ghost.name) == (77, None, "민아")
