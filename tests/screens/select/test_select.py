from dataclasses import replace

import pygame
import pytest

from take0.screens.play.game import GameScreen
from take0.screens.settings.calibration.taps import CalibrationScreen
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap, write_clicks
from tests.windowed import song_folder


def settle(driver):
    driver.wait()
    driver.program.library.wait()
    driver.wait()


@pytest.fixture
def select(driver):
    driver.app.push(driver.program.select_screen())
    settle(driver)
    return driver.top


@pytest.fixture
def mine(driver, select, tmp_path):
    path = song_folder(tmp_path / "mine", chart_of(tap(100), tap(200, 1), title="다섯 번째 Café"), 300)
    driver.drop(tmp_path / "mine")
    settle(driver)
    return path


def titles(select):
    return [song.title for song in select.browser.songs]


def play(driver, *presses_ms):
    for key, time_ms in zip("df", presses_ms, strict=False):
        driver.wait_until(time_ms)
        driver.key(key, True)
        driver.key(key, False)
    driver.wait(6000, 250)
    return [text for text, _ in driver.top.remarks if not text.endswith("POINTS")]


def test_a_bundled_song_is_two_clicks_away(driver, select):
    driver.click(200, 240)
    driver.click(200, 240)
    assert driver.top.track.title == titles(select)[1]
    assert driver.top.track.song is not None


def test_a_dropped_folder_joins_the_library_and_is_chosen(driver, select, mine):
    assert select.browser.chart.path == mine
    assert driver.program.preferences.settings.song_folders == (str(mine.parents[1]),)


def test_search_follows_the_ime_and_ignores_accents(driver, select, mine):
    driver.type("CAFE 다")
    driver.post(pygame.TEXTEDITING, text="ㅅ")
    assert titles(select) == ["다섯 번째 Café"]
    driver.press("enter")  # it belongs to the IME
    driver.type("x")
    assert (driver.top, titles(select)) == (select, [])
    driver.press("enter", "f2", "f4", "f6", "left", "escape")
    assert len(titles(select)) == 6


def test_sort_filter_favourites_and_random(driver, select):
    driver.press("f3", "f3", "f3")
    assert [song.charts[0].bpm for song in select.browser.songs] == [96, 110, 124, 150, 174]
    driver.press("tab", "tab")
    assert {chart.keys for chart in select.browser.charts} == {5}
    assert "Mirrorball Garden" not in titles(select)
    before = select.browser.song
    driver.press("f2", "f4", "shift+f4")
    assert len(titles(select)) == 1
    assert select.browser.song != before


def test_records_and_the_gap_to_them(driver, select, mine):
    driver.press("enter")
    assert play(driver, 100) == ["FIRST CLEAR: NEW RECORD"]
    driver.press("f5")
    assert play(driver, 100, 270) == ["NEW RECORD  +90,000"]
    driver.press("f5")
    assert play(driver) == ["BEST 240,000  (-240,000)"]
    driver.press("enter", "ctrl+enter")
    assert play(driver) == ["AUTOPLAY: NO RECORD"]
    driver.press("enter", "f6")
    assert len(driver.top.runs) == 4


def test_a_modified_chart_sets_no_record(driver, select, mine):
    mine.write_text(mine.read_text("utf-8").replace('"BPM": 120', '"BPM": 119'), "utf-8")
    driver.press("enter")
    assert play(driver, 100) == ["MODIFIED CHART: NO RECORD"]


def test_a_songs_offset_is_remembered(driver, select, mine):
    driver.program.preferences.change(offset=20)
    driver.press("enter", "]", "]", "shift+[", "escape", "backspace", "enter")
    assert driver.top.transport.offset_ms == 29


def test_a_missing_song_is_picked_once(driver, select, mine, tmp_path):
    (tmp_path / "mine/song.wav").write_bytes(b"")
    real = write_clicks(tmp_path / "real.wav")
    driver.press("enter", "down", "enter")
    driver.type(str(real))
    driver.press("enter", "escape", "backspace", "enter")
    assert driver.top.track.song.path == real


def test_only_the_first_interactive_start_calibrates(driver, tmp_path):
    path = song_folder(tmp_path, chart_of(tap(100)))
    for request, expected in (
        (FreePlay(auto=True), GameScreen),
        (FreePlay(), CalibrationScreen),
        (FreePlay(), GameScreen),
    ):
        driver.program.open_way(replace(request, path=path))
        driver.wait(100)
        assert isinstance(driver.top, expected)
        driver.app.quit()


def test_an_easier_run_never_replaces_a_record(driver, select, mine):
    driver.press("enter")
    play(driver, 100)
    driver.press("enter", "f8", *["up"] * 3, "space", "enter", "enter")
    assert driver.top.run.conditions.mods == ("no-fail",)
    assert driver.top._best
    assert play(driver, 100, 200) == ["MADE EASIER: NO RECORD"]
    assert driver.program.profile.runs.best(select.browser.chart.note_hash).run.result.score == 150_000


def test_a_stored_run_is_watched_saved_and_opened_again(driver, select, mine, home):
    driver.press("enter")
    play(driver, 130)
    driver.press("enter", "f6", "ctrl+s", "w", "space", "right")
    assert (driver.top.frozen, driver.top.run.judge.result().errors_ms) == (True, (30,))
    driver.press("left")
    assert driver.top.run.judge.verdicts == []
    driver.press("escape", "backspace", "escape", "up")
    [saved] = home.glob("replays/*.json")
    driver.drop(saved)
    assert play(driver) == ["REPLAY"]
    driver.press("enter")
    saved.write_text(saved.read_text().replace('"chart_hash": "', '"chart_hash": "0'))
    driver.drop(saved)
    assert "isn't in your library" in driver.app.toasts.texts[-1]


def test_a_song_folder_written_with_a_tilde_is_scanned_and_not_added_twice(
    driver, select, tmp_path, monkeypatch
):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    song_folder(tmp_path / "Songs/mine", chart_of(tap(100), title="At home"), 300)
    driver.program.preferences.change(song_folders=["~/Songs"])
    driver.drop(tmp_path / "Songs/mine")
    settle(driver)
    assert (select.browser.song.title, driver.program.preferences.settings.song_folders) == (
        "At home",
        ("~/Songs",),
    )


def test_the_list_fills_behind_a_dialog(driver):
    select = driver.program.select_screen()
    driver.program.library.wanted = False
    driver.app.push(select)
    driver.app.push(Dialog(driver.app, "A question", "", [Choice("Yes")]))
    driver.app.draw()
    empty = pygame.surfarray.array3d(driver.app.canvas.surface)[10:100, 40:170]
    settle(driver)
    assert select.browser.songs
    assert (pygame.surfarray.array3d(driver.app.canvas.surface)[10:100, 40:170] != empty).mean() > 0.1
