import json
from dataclasses import replace

import pytest

from take0.chart import ChartInfo, load, save
from take0.cli import make, play
from take0.screens.make.editor.screen import EditorScreen
from take0.screens.play.game import GameScreen
from tests.builders import chart_of, tap, write_clicks


@pytest.fixture
def song(tmp_path):
    return write_clicks(tmp_path / "Us - Ours.wav", [200 + 400 * n for n in range(48)], 20_000)


def test_a_dropped_song_is_drafted_played_kept_and_edited(driver, song):
    select = driver.program.select_screen()
    driver.app.push(select)
    driver.drop(song)
    driver.press("enter")
    assert isinstance(driver.top, GameScreen)
    assert driver.top.track.chart.bpm == 150
    driver.press("escape", "backspace")
    driver.program.library.wait()
    driver.wait()
    assert [(chart.title, chart.draft) for chart in select.browser.charts] == [("Ours", True)]
    driver.press("ctrl+e")
    assert isinstance(driver.top, EditorScreen)


def test_silence_is_explained_and_tapping_offered(driver, tmp_path):
    driver.app.push(driver.program.select_screen())
    driver.drop(write_clicks(tmp_path / "quiet.wav", length_ms=12_000))
    assert "quiet.wav" in driver.top.message
    assert [choice.label for choice in driver.top.choices] == ["Tap the tempo in the editor", "Cancel"]


def test_the_editor_drafts_a_selection_in_one_step(driver, song, tmp_path):
    assert (
        make.main(["draft", str(song), "--keys", "4", "--level", "easy", "-o", str(tmp_path / "a.note")]) == 0
    )
    driver.program.studio.open_chart(tmp_path / "a.note")
    driver.wait()
    editor, before = driver.top, load(tmp_path / "a.note").notes
    editor.work.document.chart = replace(editor.work.chart, info=ChartInfo())
    editor.cursor.select_range(5000, 10_000)
    driver.press("ctrl+d", "down", "right", "right", "enter")
    changed = set(before) ^ set(editor.work.chart.notes)
    assert len(editor.work.document.done) == 1
    assert changed
    assert all(5000 <= note.time_ms <= 10_000 for note in changed)
    assert editor.work.chart.info.difficulty_name == ""


def test_the_command_line_repeats_by_seed(song, tmp_path):
    def hash_with(seed):
        make.main(
            [
                "draft",
                str(song),
                "--keys",
                "7",
                "--seed",
                seed,
                "--bpm",
                "150",
                "-o",
                str(tmp_path / "a.note"),
            ]
        )
        return load(tmp_path / "a.note").note_hash

    assert hash_with("1") == hash_with("1") != hash_with("2")
    assert {note.time_ms % 200 for note in load(tmp_path / "a.note").notes} <= {*range(6), *range(195, 200)}


def test_a_bare_song_plays_headless(song, capsys):
    assert play.main([str(song), "--auto", "--headless", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rank"] == "SSS"


def test_a_draft_never_overwrites_someones_chart(song, tmp_path, capsys):
    save(chart_of(tap(1)), tmp_path / "a.note")
    assert make.main(["draft", str(song), "-o", str(tmp_path / "a.note")]) == 1
    assert "isn't a draft" in capsys.readouterr().err
    assert load(tmp_path / "a.note").notes == (tap(1),)
