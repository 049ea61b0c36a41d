import json

import pytest

from take0 import Take0Error
from take0.cli.play import main
from take0.modes.chapters import load_chapters
from take0.screens.play.chapters.tutorial import TutorialScreen
from tests.builders import chart_of, tap
from tests.windowed import song_folder


def write_pack(folder, goals):
    song_folder(folder, chart_of(tap(100), tap(300, 1)), 400)
    stages = [{"chart": "notedata/4key.note", "goals": goals}]
    chapters = [{"title": "One", "stages": stages}, {"title": "Two", "stages": stages}]
    (folder / "chapters.json").write_text(json.dumps({"chapters": chapters}))
    return folder / "chapters.json"


def test_autoplay_finishes_every_chapter(capsys):
    assert main(["--chapters", "--auto", "--headless", "--json"]) == 0
    assert [chapter["cleared"] for chapter in json.loads(capsys.readouterr().out)["chapters"]] == [True] * 5


@pytest.mark.parametrize("goals", [{"combo": 3}, {"fever": 2}, {"max_breaks": -1}])
def test_a_missed_goal_opens_nothing(tmp_path, capsys, goals):
    assert main([str(write_pack(tmp_path, goals)), "--chapters", "--auto", "--headless"]) == 1
    assert capsys.readouterr().out == "One: not cleared\nTwo: locked\n"


@pytest.mark.parametrize("goals", [{"luck": 3}, {"rank": "Z"}, {"combo": None}, [1]])
def test_a_broken_file_is_named(tmp_path, goals):
    with pytest.raises(Take0Error, match=r"chapters\.json: "):
        load_chapters(write_pack(tmp_path, goals))


def test_a_packs_next_chapter_opens_only_when_the_goal_is_met(driver, home, monkeypatch):
    monkeypatch.setattr("take0.ui.widgets.jobs._QUIET_S", 0)  # so the loading screen comes and goes first
    write_pack(home / "songs/pack", {"rank": "A"})
    driver.app.push(screen := driver.program.chapters_screen())
    driver.press(*["right"] * 6)
    for presses, opened in (([("d", 100)], False), ([("d", 100), ("f", 300)], True)):
        driver.press("enter")
        for key, time_ms in presses:
            driver.wait_until(time_ms)
            driver.press(key)
        driver.wait(3000, 250)
        driver.press("enter")
        assert screen.is_open(7) == opened
    assert screen.chapter.title == "Two"


def test_the_tutorial_waits_for_each_lesson(driver):
    driver.app.push(screen := driver.program.chapters_screen())
    driver.press("enter")
    driver.wait(100_000, 2000)
    assert (type(driver.top), driver.top.way.number, screen.is_open(1)) == (TutorialScreen, 0, False)
    driver.press("f5")
    tutorial = driver.top

    def play(count):
        for note in tutorial.run.chart.notes[:count]:
            for time_ms, down in ((note.time_ms, True), (note.end_ms + 30, False)):
                driver.wait_until(time_ms)
                driver.key("dfjk"[note.lane], down)
        driver.wait()
        return tutorial.way.number

    assert [play(4), play(2), play(2)] == [1, 2, 2]
    driver.press("escape", "backspace")
    assert (driver.top, screen.is_open(1)) == (screen, False)
    driver.press("enter")
    tutorial = driver.top
    assert tutorial.way.number == 2
    driver.press("up", "space")
    assert (play(6), screen.is_open(1)) == (3, False)
    driver.press("space")
    driver.wait(3000, 250)
    assert (play(3), tutorial.progress, screen.is_open(1)) == (4, 0, False)  # hits alone teach no Fault
    driver.press("f5")
    tutorial = driver.top
    driver.wait_until(tutorial.run.chart.start_ms - 500)
    driver.press("d")
    play(2)
    assert screen.is_open(1)


@pytest.mark.parametrize("keys", ["s", "enter escape s enter"])
def test_the_tutorial_can_be_skipped(driver, keys):
    driver.app.push(screen := driver.program.chapters_screen())
    driver.press(*keys.split())
    assert (driver.top, screen.is_open(1), screen.row) == (screen, True, 1)


def test_chapters_are_found_in_a_song_folder_written_with_a_tilde(driver, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    write_pack(tmp_path / "Songs/pack", {})
    driver.program.preferences.change(song_folders=["~/Songs"])
    assert [chapter.title for chapter in driver.program.chapters_screen().chapters[-2:]] == ["One", "Two"]
