import json
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

import numpy as np
import pytest

from take0.chart import save
from take0.chart.grid import Grid
from take0.chart.sounds import Clip, Cue, Keysounds
from take0.cli.play import main
from take0.crypt.bots import autoplay
from take0.crypt.run import judged
from take0.screens.crypt.crate import house_record
from take0.screens.crypt.shelf.screen import ShelfScreen
from take0.screens.crypt.shelf.sleeves import dropped_sleeve
from take0.screens.settings.calibration.taps import CalibrationScreen
from take0.ways.free import FreePlay
from tests.builders import chart_of, clicks_in, tap, write_clicks
from tests.windowed import song_folder


@cache
def one_floor():
    return judged(autoplay(3, floors=1))


def settle(driver):
    """Wait for the library, and for the chosen song to be opened."""
    shelf = driver.top
    driver.wait(300, frame_ms=100)
    while shelf.turntable.job or not shelf.stock.is_complete:
        driver.wait(20)
    return shelf


def open_shelf(driver, dropped=None):
    driver.program.preferences.change(calibration_asked=True)
    driver.program.open_shelf()
    if dropped:
        driver.drop(dropped)
    return settle(driver)


def charted(folder, bpm, title="Song"):
    chart = replace(chart_of(tap(500, 0), title=title), grid=Grid.steady(bpm, 130))
    return song_folder(folder, chart, 5000 + round(bpm))


def silent_song(path):
    write_clicks(path, (), 9000)
    return path


def test_the_menu_opens_the_shelf_with_calibration_first_once(driver):
    driver.output.plugged_in = False  # so that the menu doesn't ask
    driver.program.open_menu(FreePlay())
    driver.output.plugged_in = True
    driver.press(*["down"] * 4, "enter")
    assert isinstance(driver.top, CalibrationScreen)
    driver.press("escape", "escape", "enter")
    assert isinstance(driver.top, ShelfScreen)


def test_the_soundtrack_comes_first_then_slow_to_fast_then_the_house_tune(driver):
    shelf = open_shelf(driver)
    assert [sleeve.sides[0].chart.bpm for sleeve in list(shelf.stock)[1:]] == [96, 110, 150, 174, 124]
    assert shelf.stock[5].sides[0].path == house_record().path
    assert shelf.turntable.pulse.bpm == 115 and driver.output.feed
    driver.press("enter")
    assert driver.top.order.records == ()


def test_todays_crypt_has_the_seed_of_the_date(driver):
    open_shelf(driver).now = lambda: datetime(2027, 3, 9, 23, 59, tzinfo=UTC)
    driver.press("right", "enter")
    assert driver.top.order.seed == 20270309


def test_a_library_song_is_found_by_search_and_plays_at_its_charts_tempo_halved(driver):
    charted(driver.program.paths.songs / "a", 240, "Étude, T-1")
    shelf = open_shelf(driver)
    driver.press("/")
    driver.type("etude, t")
    driver.press("t", "enter")
    assert [sleeve.title for sleeve in settle(driver).stock] == ["Étude, T-1"]
    assert shelf.turntable.pulse[1:3] == (130, 120) and not shelf.turntable.taps_ms
    driver.press("enter")
    assert driver.top.order.records[0][2:4] == (240, 130)


def test_keys_and_buttons_set_the_beat_which_is_remembered_until_forgotten(driver, tmp_path):
    song = charted(tmp_path / "a", 160).parent.parent / "song.wav"
    table = open_shelf(driver, song).turntable
    driver.press(".", "=", "=", "-", "]", "]", "[")
    assert table.pulse[1:3] == (135, 161)
    driver.click(880, 440)
    assert table.pulse.bpm == 80.5
    driver.press("escape")
    driver.program.profile.crypt_tempos.forget()
    table = open_shelf(driver, song).turntable
    assert table.pulse[1:3] == (135, 80.5)
    driver.press("delete")
    driver.program.profile.crypt_tempos.forget()
    assert settle(driver).turntable.pulse[1:3] == (130, 160)


def test_a_song_made_of_keysounds_is_mixed(driver, tmp_path):
    write_clicks(tmp_path / "kick.wav", (0,), 100)
    sounds = Keysounds((Clip("kick.wav"),), (Cue(500, 0, 0), Cue(4500, 1, 0)))
    save(replace(chart_of(tap(500, 0), tap(4500, 1)), sounds=sounds), tmp_path / "a.note")
    song = open_shelf(driver, tmp_path / "a.note").turntable.pressing.song
    assert clicks_in(np.concatenate(list(song.blocks()))) == pytest.approx([500, 4500], abs=1)


def test_a_new_run_asks_before_it_takes_the_place_of_a_left_one(driver):
    driver.program.profile.crypt.leave(one_floor())
    open_shelf(driver)
    driver.press("enter", "down", "enter")
    assert driver.top.order.resume.seed == 3


def test_a_song_with_no_beat_starts_only_after_eight_taps(driver, tmp_path):
    shelf = open_shelf(driver, silent_song(tmp_path / "quiet.wav"))
    driver.press("enter")
    for _ in range(8):
        assert driver.top is shelf and shelf.turntable.pulse is None
        driver.press("t")
        driver.wait(560, frame_ms=280)
    driver.press("enter")
    assert driver.top.order.records[0].bpm == 100


def test_a_playlist_plays_from_the_chosen_song_with_the_house_tune_for_a_broken_one(driver, tmp_path):
    silent_song(tmp_path / "a 99 BPM.wav")
    (tmp_path / "bad.mp3").write_bytes(b"")
    (tmp_path / "list.m3u").write_text("a 99 BPM.wav\nbad.mp3\n")
    open_shelf(driver, tmp_path / "list.m3u")
    driver.press("tab")
    assert "empty" in settle(driver).turntable.problem.cause
    assert driver.top.turntable.transport.song.path == house_record().path
    driver.press("enter")
    assert [record.bpm for record in driver.top.order.records] == [124, 99]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_playlist_files_are_read_as_players_save_them(tmp_path, encoding):
    far = tmp_path / "far" / "é #1.ogg"
    lines = ["#EXTM3U", "#EXTINF:1,x", "", "sub\\café.mp3 ", far.as_uri(), str(far), "http://radio.invalid/a"]
    (tmp_path / "a.M3U").write_bytes("\r\n".join(lines).encode(encoding))
    sides = dropped_sleeve([tmp_path / "a.M3U"], "cp1252").sides
    assert [side.path for side in sides] == [tmp_path / "sub" / "café.mp3", far, far, None]


def test_a_left_run_resumes_and_a_best_is_watched_with_their_own_music(driver):
    profile = driver.program.profile
    charted(driver.program.paths.songs / "a", 140, "One")
    charted(driver.program.paths.songs / "b", 90, "Two")
    shelf = open_shelf(driver)
    for song in driver.program.library.songs:
        profile.collections.put("Mine", song.key, song.title in ("One", "Two"))
    driver.press("escape")
    shelf = open_shelf(driver)
    label = shelf.stock[6]._replace(first_side=1).label
    profile.crypt.keep(one_floor(), label)
    profile.crypt.leave(one_floor(), "Gone\nsong\n0\ngone")
    driver.press("right", "right", "enter")
    assert driver.top.order.resume.seed == 3 and driver.top.order.records == (house_record(),)
    driver.app.pop()
    driver.press("right", "enter", "enter")
    assert driver.top.order.script == one_floor().replay()
    assert [record.bpm for record in driver.top.order.records] == [90, 140]


def test_the_headless_bot_plays_at_the_songs_tempo_or_says_why_not(tmp_path, capsys):
    flags = ["--crypt", "--headless", "--auto", "--seed", "3", "--floors", "1", "--json", "--song"]
    song, saved = silent_song(tmp_path / "fast 200bpm.wav"), tmp_path / "run.json"
    assert main([*flags, str(song), "--save-replay", str(saved)]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == one_floor().world.bee.score
    assert {time_ms % 600 for time_ms, _ in json.loads(saved.read_text())["inputs"]} == {0}
    assert main([*flags, str(silent_song(tmp_path / "quiet.wav"))]) == 1
    assert "quiet.wav: its tempo isn't known" in capsys.readouterr().err
