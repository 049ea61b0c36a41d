import json
from datetime import UTC, datetime, timedelta, timezone

from take0.cli.play import main
from take0.modes.events import EVENTS, turn_at
from take0.screens.menu import MenuScreen
from take0.screens.play.game import GameScreen

BOUNDARY = datetime(2026, 12, 28, tzinfo=UTC)


def test_events_change_at_utc_midnight_every_two_weeks_and_repeat_in_eight():
    before, after = turn_at(BOUNDARY - timedelta(microseconds=1)), turn_at(BOUNDARY)
    assert (before.ends, before.following, after.starts) == (BOUNDARY, after.event, BOUNDARY)
    assert turn_at(datetime(2026, 12, 28, 8, 59, tzinfo=timezone(timedelta(hours=9)))) == before
    events = [turn_at(BOUNDARY + timedelta(weeks=weeks)).event for weeks in range(0, 10, 2)]
    assert (set(events), events[4]) == (set(EVENTS), events[0])


def test_every_event_is_described_and_playable(capsys):
    for day in ("2026-12-27", "2026-12-28", "2027-01-11", "2027-01-25"):
        assert main(["--event", "--date", day, "--auto", "--headless", "--json"]) == 0
    reports = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert reports[0]["ends"] == "2026-12-28T00:00:00Z"
    assert {(report["name"], report["rank"]) for report in reports} == {
        (event.name, "SSS") for event in EVENTS
    }


def test_each_event_keeps_its_own_best(driver):
    scores = driver.program.profile
    assert [scores.keep_event_if_best(EVENTS[0], score) for score in (5, 4, 6)] == [True, False, True]
    assert [scores.event_bests.get(event.id) for event in EVENTS[:2]] == [6, None]


def test_the_menu_rolls_over_and_a_song_is_two_presses_away(driver):
    program, now = driver.program, BOUNDARY - timedelta(seconds=30)
    driver.app.push(menu := MenuScreen(program.app, program.profile, program.boards, program, lambda: now))
    program.library.wanted = True
    driver.wait()
    following = menu.turn.following
    assert menu.countdown == "0 h 1 min"
    now = BOUNDARY
    program.library.wait()
    driver.wait()
    assert (menu.turn.event, menu.countdown) == (following, "14 d 0 h 0 min")
    driver.press("enter", "enter")
    assert isinstance(driver.top, GameScreen)
