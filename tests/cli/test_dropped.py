"""Files that are dropped on a program's icon arrive as its arguments."""

from pathlib import Path

import pytest

from take0.chart import save
from take0.cli import config, make, play
from take0.rules import autoplay, save_replay
from take0.screens.crypt.watch import CryptWatchScreen
from take0.screens.make.setup.screen import SetupScreen
from take0.screens.play.game import GameScreen
from take0.screens.play.watch import WatchScreen
from tests.builders import chart_of, tap, write_clicks
from tests.formats.test_skin import osk, png


@pytest.fixture
def drop(driver, monkeypatch):
    monkeypatch.setattr("take0.app.window.run_window", lambda title, start, *_: start(driver.program))
    driver.program.preferences.change(calibration_asked=True)

    def drop(program, *paths):
        assert program.main([str(path) for path in paths]) == 0
        for _ in range(3):
            driver.wait()
            driver.program.library.wait()

    return drop


def song_folder(folder, name="4key.note"):
    folder.mkdir(parents=True)
    write_clicks(folder / "song.wav")
    save(chart := chart_of(tap(500), title=folder.name), folder / name)
    return chart


def test_several_kinds_at_once_are_all_taken(drop, driver, tmp_path, monkeypatch):
    monkeypatch.setattr("take0.ui.widgets.jobs._QUIET_S", 0)  # so the skin's progress covers the screen
    for name in ("One", "Two", "Three"):
        song_folder(tmp_path / name)
    skin = osk(tmp_path, {"mania-note1.png": png(4, 2)})
    drop(play, tmp_path / "One" / "4key.note", skin, tmp_path / "Two" / "4key.note", tmp_path / "Three")
    titles = {song.title for song in driver.program.library.songs}
    assert titles >= {"One", "Two", "Three"}
    assert driver.program.preferences.settings.skin != "bars"


def test_a_replay_waits_for_the_scan_and_is_watched(drop, driver, home, tmp_path):
    save_replay(autoplay(song_folder(home / "songs" / "One")), tmp_path / "run.json")
    drop(play, tmp_path / "run.json")
    assert isinstance(driver.top, WatchScreen)


def test_a_crypt_replay_is_watched(drop, driver):
    drop(play, Path(__file__).parents[1] / "fixtures" / "v1" / "crypt-replay.json")
    assert isinstance(driver.top, CryptWatchScreen)


def test_a_chart_named_like_a_replay_is_still_played(drop, driver, tmp_path):
    song_folder(tmp_path / "One", "chart.json")
    drop(play, tmp_path / "One" / "chart.json")
    assert type(driver.top) is GameScreen


def test_several_paths_need_somebody_to_choose():
    with pytest.raises(SystemExit, match="2"):
        play.main(["a.note", "b.note", "--auto"])


def test_the_maker_takes_a_song_with_its_cover(drop, driver, tmp_path):
    write_clicks(tmp_path / "a.wav")
    (tmp_path / "b.png").write_bytes(png(8, 8))
    drop(make, tmp_path / "b.png", tmp_path / "a.wav")
    assert isinstance(driver.top, SetupScreen)


def test_the_settings_take_a_song_folder(drop, driver, tmp_path):
    song_folder(tmp_path / "One")
    drop(config, tmp_path / "One")
    assert tmp_path / "One" in driver.program.preferences.settings.song_paths
