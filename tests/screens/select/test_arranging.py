import pytest

from take0.screens.play.results.screen import ResultsScreen
from take0.screens.select.query import parse
from take0.store.deleted import DeletedSongs
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.screens.select.test_select import mine, play, select, settle, titles
from tests.windowed import song_folder

__all__ = ["mine", "select"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stars > 4,5", [("stars", ">", 4.5)]),
        ("length<=3:00 keys:7K", [("length", "<=", 180), ("keys", "=", 7)]),
        ("bpm<", []),
    ],
)
def test_comparisons_are_read_as_people_type_them(text, expected):
    query = parse(text)
    assert ([each[:3] for each in query.comparisons], query.words, query.problem) == (expected, (), "")


def test_search_chooses_the_match_and_escape_keeps_the_filters(driver, select):
    driver.press("tab")
    driver.type("hard bpm>170")
    assert (select.browser.chart.difficulty_name, select.browser.chart.bpm) == ("Hard", 174)
    driver.press("ctrl+down")
    assert titles(select) == []
    driver.press("escape")
    assert (len(titles(select)), select.browser.view.key_mode) == (5, 4)


def test_the_place_survives_a_restart(driver, select):
    driver.press("f3", "f3", "shift+f3", "ctrl+g", "ctrl+up", "down", "down", "escape")
    browser = select.browser
    levels = [browser.chart_in(row).difficulty for row in range(len(browser.rows))]
    assert [int(10 * level + 0.5) for level in levels[:1]] == [int(10 * max(levels) + 0.5)]
    driver.program.preferences.change(calibration_asked=True)
    driver.program.open_menu(FreePlay())
    driver.app.push(again := driver.program.select_screen())
    settle(driver)
    assert again is not select
    assert (again.browser.chart, again.browser.index) == (browser.chart, browser.index)
    assert again.way.conditions.rate == 1.05


def test_collecting_and_hiding(driver, select):
    first = select.browser.song.title
    driver.press("ctrl+k")
    driver.type("Warm up")
    driver.press("enter", "shift+f4", "shift+f4")
    assert titles(select) == [first]
    driver.press("shift+escape", "delete", "enter")
    assert first not in titles(select)
    driver.press("shift+f4", "shift+f4", "shift+f4")
    assert titles(select) == [first]


def test_a_deleted_song_comes_back_whole(driver, select):
    folder = driver.program.paths.songs / "pack/song"
    path = song_folder(folder, chart_of(tap(100), title="Gone"), 300)
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    driver.drop(folder)
    settle(driver)
    driver.press("delete", "down", "enter")
    settle(driver)
    assert ("Gone" in titles(select), folder.exists()) == (False, False)
    driver.press("ctrl+z", "enter")
    settle(driver)
    assert select.browser.chart.path == path
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before


def test_a_song_that_another_program_has_open_is_not_half_deleted(driver, select, monkeypatch):
    def refuse(*_):  # as Windows does
        raise PermissionError(13, "Access is denied")

    folder = driver.program.paths.songs / "song"
    song_folder(folder, chart_of(tap(100), title="Busy"), 300)
    before = set(folder.rglob("*"))
    driver.drop(folder)
    settle(driver)
    monkeypatch.setattr("os.rename", refuse)
    driver.press("delete", "down", "enter")
    settle(driver)
    assert set(folder.rglob("*")) == before
    assert DeletedSongs(driver.program.paths).listed() == []


def test_history_opens_a_runs_results(driver, select, mine):
    driver.press("enter")
    play(driver, 130)
    driver.press("enter", "f6", "enter")
    assert isinstance(driver.top, ResultsScreen)
    assert driver.top.result.errors_ms == (30,)
