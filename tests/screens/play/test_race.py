import pytest

from take0.modes.events import Event
from take0.rules import Conditions, Replay
from take0.rules.ghost import Ghost
from take0.screens.play.race import RaceScreen
from take0.screens.play.results.screen import ResultsScreen
from take0.screens.racing import start_race
from take0.ui.widgets.dialog import Dialog
from take0.ways.event import EventPlay
from take0.ways.free import FreePlay
from tests.builders import chart_of, down, tap, up
from tests.windowed import song_folder

CHART = chart_of(tap(500), tap(1500), tap(2500), tap(3500))


def ghost_of(*late_ms, name="Mina", lane=0, **conditions):
    """It hits a note for each of `late_ms`."""
    times_ms = [note.time_ms + late for note, late in zip(CHART.notes, late_ms, strict=False)]
    inputs = [event for time_ms in times_ms for event in (down(time_ms, lane), up(time_ms + 40, lane))]
    return Ghost(name, Replay(tuple(inputs), CHART.note_hash, Conditions(**conditions)))


@pytest.fixture
def way(tmp_path):
    return FreePlay(path=song_folder(tmp_path / "A - B", CHART, 4000))


def race(driver, way, ghost):
    start_race(driver.app, driver.program, way, ghost)
    driver.wait(60)


def reach(driver, song_ms):
    transport = driver.top.transport
    while (left_ms := song_ms - transport.time_ms(driver.wall_s)) > 0.1:
        driver.wait(left_ms / transport.rate, 250)


def hit(driver, *notes):
    for note in notes:
        reach(driver, note.time_ms)
        driver.press("d")


def finish(driver):
    driver.wait(7000, 500)
    assert isinstance(driver.top, ResultsScreen)


def shown_gap(driver, drawn):
    drawn.clear()
    driver.app.redraw()
    driver.wait(20)
    return drawn[drawn.index("VS") + 3]


def test_the_gap_is_live_and_the_results_name_the_winner(driver, way, drawn):
    race(driver, way, ghost_of(0, 80, 0, 0))
    assert shown_gap(driver, drawn) == "0" and "Mina" in drawn
    hit(driver, *CHART.notes[:2])
    driver.wait(700, 100)
    assert shown_gap(driver, drawn) == "+30,000"
    hit(driver, CHART.notes[3])
    finish(driver)
    assert {"LOST BY 45,000", "Mina", "270,000"} <= set(drawn)
    assert [run.result.score for run in driver.program.profile.runs.history(CHART.note_hash)] == [225_000]
    driver.press("r")
    assert isinstance(driver.top, RaceScreen)
    hit(driver, *CHART.notes)
    finish(driver)
    assert "WON BY 30,000" in drawn


def test_a_race_is_under_the_ghosts_ruleset(driver, way):
    race(driver, way, ghost_of(0, ruleset_name="precise"))
    assert driver.top.run.conditions == Conditions(ruleset_name="precise")


@pytest.mark.parametrize(
    ("keys", "rate", "mods"), [(["enter"], 1.5, ("mirror",)), (["down", "enter"], 1, ())]
)
def test_the_player_chooses_whose_mods_and_rate_to_use(driver, way, drawn, keys, rate, mods):
    race(driver, way, ghost_of(0, 0, 0, 0, lane=3, rate=1.5, mods=("mirror",)))
    assert isinstance(driver.top, Dialog)
    driver.press(*keys)
    assert driver.top.run.conditions == Conditions(mods, rate)
    reach(driver, 1300)
    assert shown_gap(driver, drawn) == "-75,000"  # one note's worth, at either rate
    assert "300,000  ·  1.5×  ·  Mirror" in drawn


def test_a_ghost_that_failed_says_so_from_then_on(driver, way, drawn):
    race(driver, way, ghost_of(0, mods=("sudden-death",)))
    driver.press("down", "enter")
    hit(driver, *CHART.notes[:2])
    assert not [text for text in drawn if text.startswith("Failed")]
    hit(driver, CHART.notes[2])
    assert "Failed, with 75,000  ·  Sudden death" in drawn


def test_a_ghost_of_another_chart_gives_a_sentence(driver, way):
    race(driver, way, Ghost("Mina", Replay((), "0" * 64)))
    assert "for another chart" in driver.top.message


def test_a_race_in_the_event_counts_for_the_event(driver, way):
    event = Event("mirrors", "Hall", "", Conditions())
    race(driver, EventPlay(path=way.path, event=event), ghost_of(0, 0, 0, 0))
    hit(driver, *CHART.notes)
    finish(driver)
    assert driver.program.profile.event_bests.get(event.id) == 300_000


def test_a_stored_run_is_raced_from_the_history(driver, way, drawn):
    driver.program.play(way)
    driver.wait(60)
    hit(driver, *CHART.notes)
    finish(driver)
    driver.program.preferences.change(calibration_asked=True)
    driver.program.open_menu(FreePlay(), way.path.parents[1])
    while driver.program.library.scanning or not driver.top.browser.chart:
        driver.wait()
    driver.wait()
    while driver.top.browser.chart.path != way.path:
        driver.press("down")
    driver.press("f6", "r")
    hit(driver, *CHART.notes)
    finish(driver)
    assert "A DEAD HEAT" in drawn and any(text.startswith("You, 2") for text in drawn)
