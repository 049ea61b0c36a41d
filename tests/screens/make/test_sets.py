"""A song's charts as one document."""

import shutil
import threading
import zipfile
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from take0.chart import Grid, Tempo, load, save
from take0.charting import song_tempo
from take0.charting.exporting import export
from take0.charting.sets.files import read_chart
from take0.charting.sets.thinning import thinned
from take0.files.bundled import bundled_folder
from take0.files.disk import md5_of
from take0.screens.make.editor.sets.lists import ChartList
from take0.store import versions
from tests.builders import chart_of, hold, tap, write_clicks

HARD = tuple(tap(500 + 125 * n, n % 4) for n in range(24))
EASY = (tap(500, 3), hold(1000, 2000, 1))


@pytest.fixture
def folder(driver, studio, tmp_path):
    """The charts' folder, with Hard open."""
    write_clicks(tmp_path / "A - B/song.wav", length_ms=6000)
    folder = tmp_path / "A - B/notedata"
    for name, notes in (("Hard", HARD), ("Easy", EASY)):
        save(chart_of(*notes, title="B", difficulty_name=name), folder / f"4key-{name}.note")
    driver.drop(folder / "4key-Hard.note")
    return folder


def on_disk(folder):
    return {path.name: read_chart(path).notes for path in folder.iterdir()}


def rename(driver, name):
    driver.press("f2", "ctrl+backspace")
    driver.type(name)
    driver.press("enter")


def later(notes, by_ms):
    return tuple(note._replace(time_ms=note.time_ms + by_ms, end_ms=note.end_ms + by_ms) for note in notes)


def crash(driver, studio):
    for work in driver.top.charts.works:
        work.journal.close(keep=True)
    driver.app.pop()
    studio.offer_recovery()
    driver.press("enter")


def test_other_notes_under_another_name_leave_the_saved_chart(driver, folder):
    rename(driver, "Normal")
    driver.press("ctrl+a", "delete", "2", "ctrl+s")
    assert on_disk(folder) == {
        "4key-Hard.note": HARD,
        "4key-Easy.note": EASY,
        "4key-Normal.note": (tap(500, 1),),
    }
    assert len(driver.top.charts.works) == 3


def test_a_new_name_alone_renames_the_file(driver, folder):
    rename(driver, "Insane")
    driver.press("ctrl+s")
    assert on_disk(folder) == {"4key-Insane.note": HARD, "4key-Easy.note": EASY}


def test_a_name_that_is_taken_is_refused(driver, folder):
    rename(driver, "easy")
    assert driver.top.title == "Rename"


def test_a_chart_that_takes_a_siblings_name_gets_a_file_of_its_own(driver, folder):
    work = driver.top.work
    work.document.apply("Details", info=replace(work.chart.info, difficulty_name="Easy"))
    driver.press("ctrl+s")
    assert on_disk(folder) == {"4key-Easy (2).note": HARD, "4key-Easy.note": EASY}


def test_save_as_keeps_the_chart_as_it_was_saved(driver, folder):
    driver.press("4", "ctrl+shift+s", "enter")
    driver.type("Harder")
    driver.press("enter")
    files = on_disk(folder)
    assert (files["4key-Hard.note"], set(files["4key-Harder.note"])) == (HARD, {*HARD, tap(500, 3)})


def test_a_saved_over_version_and_a_deleted_chart_come_back(driver, folder):
    driver.press("4", "ctrl+s", "ctrl+h", "enter", "ctrl+s")
    assert on_disk(folder)["4key-Hard.note"] == HARD
    driver.press("ctrl+delete", "down", "enter")
    assert (list(on_disk(folder)), driver.top.work.chart.notes) == (["4key-Easy.note"], EASY)
    driver.press("ctrl+h", "enter", "ctrl+s")
    assert on_disk(folder) == {"4key-Hard.note": HARD, "4key-Easy.note": EASY}


def test_the_latest_versions_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(versions, "KEPT_FOR_EACH_FILE", 3)
    kept = versions.Versions(tmp_path / "versions")
    for number in b"abcdeef":
        kept.write(tmp_path / "a.note", bytes([number]))
    assert [version.path.read_bytes() for version in kept.of(tmp_path)] == [b"e", b"d", b"c"]


def test_a_file_that_cannot_be_kept_is_not_replaced(driver, studio, folder):
    studio.paths.versions.touch()
    driver.press("4", "ctrl+s")
    assert (driver.top.title, on_disk(folder)["4key-Hard.note"]) == ("Not saved", HARD)


@pytest.mark.parametrize(("answer", "by_ms"), [("b", 20), ("t", 0)])
def test_a_corrected_first_beat_reaches_every_chart(driver, folder, answer, by_ms):
    driver.top.song.set_grid("First beat", Grid.steady(120, 20))
    driver.press(answer, "ctrl+s")
    assert on_disk(folder) == {"4key-Hard.note": later(HARD, by_ms), "4key-Easy.note": later(EASY, by_ms)}
    assert load(folder / "4key-Easy.note").grid == Grid.steady(120, 20)
    driver.press("ctrl+tab", "ctrl+z", "ctrl+s")
    assert on_disk(folder) == {"4key-Hard.note": HARD, "4key-Easy.note": EASY}
    assert load(folder / "4key-Hard.note").grid == Grid.steady(120)


def test_names_preview_and_cover_reach_every_chart(driver, folder, tmp_path):
    pygame.image.save(pygame.Surface((8, 8)), tmp_path / "new.png")
    driver.drop(tmp_path / "new.png")
    driver.press("p", "ctrl+i", "down", "down")
    driver.type("Bee")
    driver.press("enter", "ctrl+s")
    info = load(folder / "4key-Easy.note").info
    assert (info.title_romanized, info.preview_ms, info.difficulty_name) == ("Bee", 500, "Easy")
    assert md5_of(folder.parent / info.art_file) == md5_of(tmp_path / "new.png")


def test_other_audio_is_copied_and_exported(driver, studio, folder, tmp_path):
    other = write_clicks(tmp_path / "elsewhere/song.wav", [100], 5000)
    driver.top.song.use_song(other)
    driver.wait()
    driver.press("ctrl+s")
    new = other.read_bytes()
    shutil.rmtree(other.parent)
    export(sorted(folder.iterdir()), tmp_path / "a.zip", studio.paths.cache, {}, lambda share: None)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert [archive.read(name) for name in archive.namelist() if name.endswith(".wav")] == [new]


def test_one_clipboard_serves_every_chart(driver, folder):
    driver.press("ctrl+a", "ctrl+c", "ctrl+n", "enter", "ctrl+v", "ctrl+s")
    assert on_disk(folder)["4key-New.note"] == HARD


def test_a_copy_and_a_thinned_chart(driver, folder):
    driver.press("ctrl+n", "down", "right", "enter", "ctrl+n", "down", "left", "enter", "ctrl+s")
    files = on_disk(folder)
    assert files["4key-Hard copy.note"] == HARD
    assert set() < set(files["4key-Normal.note"]) < set(HARD)


def test_thinning_offers_the_next_level_down(driver, folder):
    driver.press("ctrl+n", "down", "left", "enter", "ctrl+n", "down", "left")
    assert (driver.top.source.info.difficulty_name, driver.top.level) == ("Normal", "easy")


def test_thinning_keeps_the_strongest_beats():
    chart = chart_of(*(tap(125 * n, n % 3) for n in range(65)))
    easy, normal, hard = (thinned(chart, level) for level in ("easy", "normal", "hard"))
    assert [note.time_ms for note in easy] == list(range(0, 8001, 500))
    assert len(easy) < len(normal) < len(hard) < 64


@pytest.mark.parametrize("dropped", [".", "song.wav", "notedata"])
def test_a_song_or_its_folder_shows_the_set(driver, folder, dropped):
    driver.drop(folder.parent / dropped)
    assert isinstance(driver.top, ChartList)
    assert [entry.name for entry in driver.top.entries] == ["Easy", "Hard"]


def test_charts_of_other_songs_in_a_loose_folder_stay_apart(driver, studio, tmp_path):
    for name, title in (("a", "One"), ("b", "One"), ("c", "Two")):
        save(chart_of(tap(500), title=title), tmp_path / f"loose/{name}.note")
    driver.drop(tmp_path / "loose/a.note")
    assert [work.files.chart.stem for work in driver.top.charts.works] == ["a", "b"]


def test_the_first_screen_opens_a_recent_song(driver, folder):
    driver.press("escape")
    assert [song.charts for song in driver.top.recent] == [("4K Easy", "4K Hard")]
    driver.press("1")
    assert driver.top.work.chart.notes == HARD


def test_a_crash_gives_back_the_whole_set(driver, studio, folder):
    driver.press("4", "ctrl+n", "enter", "2")
    crash(driver, studio)
    driver.press("ctrl+s")
    edited = tuple(sorted((*HARD, tap(500, 3))))
    assert on_disk(folder) == {
        "4key-Hard.note": edited,
        "4key-Easy.note": EASY,
        "4key-New.note": (tap(500, 1),),
    }


def test_timing_with_no_notes_is_recovered_saved_and_found_again(driver, studio, tmp_path):
    grid = Grid((Tempo(10, 150), Tempo(810, 90)))
    driver.drop(song := write_clicks(tmp_path / "a.wav"))
    driver.press("ctrl+e")
    driver.top.song.set_grid("Tempo", grid)
    crash(driver, studio)
    driver.press("ctrl+s", "escape")
    driver.drop(song)
    driver.press("enter", "1", "ctrl+s")
    [path] = studio.paths.songs.glob("*/notedata/*")
    assert (path.suffix, load(path).grid) == (".note", grid)


def test_a_released_timing_file_opens():
    chart = read_chart(Path(__file__).parents[2] / "fixtures/v1/4key.timing")
    assert (chart.notes, chart.grid.tempos) == ((), (Tempo(212, 150), Tempo(8212, 180, 3)))


def test_leaving_the_set_up_waits_for_the_tempo(driver, studio, tmp_path, monkeypatch):
    slow, hear = threading.Event(), song_tempo.heard_tempo
    monkeypatch.setattr(song_tempo, "heard_tempo", lambda *given: slow.wait() and hear(*given))
    driver.drop(write_clicks(tmp_path / "a.wav", range(212, 11_000, 400), 12_000))
    driver.key("ctrl+e", True)
    slow.set()
    driver.wait()
    assert driver.top.work.chart.bpm == 150


def test_no_key_has_two_meanings_in_the_editor(driver, folder):
    keys = [key for command in driver.top.commands() for key in command.action.keys]
    assert {key for key in keys if keys.count(key) > 1} == set()


def test_a_bundled_set_is_copied_whole_and_only_once(driver, studio):
    bundled = bundled_folder() / "charts/undertow-4k-hard.note"
    counts = []
    for _ in range(2):
        driver.drop(bundled)
        counts.append(len(driver.top.charts.works))
        driver.press("ctrl+a", "m", "ctrl+s")
        files = set(studio.paths.songs.glob("*/notedata/*"))
        assert {work.files.chart for work in driver.top.charts.works} == files
        counts.append(len(files))
        driver.press("escape", "escape")
    size = len(list(bundled.parent.glob("undertow-*.note")))
    assert counts == [size, size, size, size + 1]


def test_the_set_is_whole_after_other_audio_and_a_crash(driver, studio, folder, tmp_path):
    driver.top.song.use_song(write_clicks(tmp_path / "other.wav", [100], 5000))
    driver.wait()
    driver.press("ctrl+s", "4")
    crash(driver, studio)
    assert [work.chart.info.difficulty_name for work in driver.top.charts.works] == ["Easy", "Hard"]


def test_a_click_on_the_chart_beside_switches_to_it(driver, folder):
    hard = driver.top.work
    driver.press("f3")
    driver.click(150, 560)
    assert (driver.top.work.chart.notes, driver.top.charts.beside) == (EASY, hard)


def test_the_manuals_way_from_a_song_to_three_difficulties(driver, studio, tmp_path):
    grid = Grid((Tempo(200, 120), Tempo(6200, 150)))
    beats_ms = [round(line.time_ms) for line in grid.lines(0, 13_000, 2)]
    driver.drop(write_clicks(tmp_path / "a.wav", beats_ms, 14_000))
    driver.top.tuner.set_grid(grid)
    driver.press("ctrl+d", "down", "right", "enter", "ctrl+n", "down", "left", "enter")
    driver.press("ctrl+n", "down", "left", "enter", "ctrl+s", "escape")
    [folder] = studio.paths.songs.glob("*/notedata")
    moved = {name: later(notes, 20) for name, notes in on_disk(folder).items()}
    assert sorted(moved) == ["6key-Easy.note", "6key-Hard.note", "6key-Normal.note"]
    driver.press("1", "t", *"]]]]", "ctrl+enter", "b", "ctrl+s", "escape")
    assert on_disk(folder) == moved
    export(sorted(folder.iterdir()), tmp_path / "a.zip", studio.paths.cache, {}, lambda share: None)
    shutil.rmtree(folder.parent)
    driver.drop(tmp_path / "a.zip")
    assert on_disk(folder) == moved
