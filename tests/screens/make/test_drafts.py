import json
from dataclasses import replace

import pytest

from take0.chart import ChartInfo, Grid, load, save
from take0.cli import make, play
from take0.screens.make.editor.screen import EditorScreen
from take0.screens.play.game import GameScreen
from tests.builders import chart_of, hold, tap, write_clicks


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


def kept(driver):
    return sorted(path.name for path in driver.program.paths.songs.rglob("*.note"))


def test_a_drop_keeps_only_what_is_asked_for_and_remembers_the_choices(driver, song):
    driver.app.push(driver.program.select_screen())
    driver.drop(song)
    driver.press("escape")
    assert not list(driver.program.paths.songs.rglob("*"))
    driver.drop(song)
    driver.press("right", "enter")
    assert kept(driver) == ["4key-Hard.note"]
    driver.press("escape", "backspace")
    driver.drop(song)
    driver.press("up", "space", "enter")
    assert driver.top.track.chart.info.difficulty_name == "Hard"
    assert kept(driver) == [f"4key-{level}.note" for level in ("Easy", "Expert", "Hard", "Normal")]


def test_the_dialog_drafts_bars_then_lanes_then_a_set(driver, studio, song):
    driver.drop(song)
    driver.top.tuner.set_grid(Grid.steady(150, 200))
    driver.press("ctrl+d", "up", "up", "right", "down", "right", "enter")
    editor = driver.top
    before = editor.work.chart.notes
    assert 1800 <= before[0].time_ms < before[-1].time_ms < 13_000
    driver.press("ctrl+d", "right", "up", "right", "enter")
    after = editor.work.chart.notes
    assert (rhythm(after), after != before) == (rhythm(before), True)
    driver.press("ctrl+d", "right", "enter", "ctrl+s")
    assert (len(kept(driver)), editor.work.chart.notes) == (5, after)


def rhythm(notes):
    return sorted((note.time_ms, note.end_ms) for note in notes)


def test_the_command_writes_a_set_of_some_bars(song, tmp_path):
    grid = ["--bpm", "150", "--beat-ms", "200"]
    assert (
        make.main(["draft", str(song), *grid, "--set", "--bars", "2-3", "-o", str(tmp_path / "a.note")]) == 0
    )
    charts = [load(path) for path in sorted(tmp_path.glob("*.note"))]
    assert [chart.info.difficulty_name for chart in charts] == ["Easy", "Expert", "Hard", "Normal"]
    assert all(1800 <= note.time_ms <= note.end_ms < 5000 for chart in charts for note in chart.notes)


def test_the_command_keeps_a_rhythm(song, tmp_path):
    notes = (hold(1800, 2400), *(tap(time_ms) for time_ms in range(2500, 9000, 250)))
    save(chart_of(tap(500), *notes), tmp_path / "a.note")
    words = ["draft", str(song), "--keep-rhythm", str(tmp_path / "a.note"), "--bars", "2-4", "-o"]
    assert make.main([*words, str(tmp_path / "a.note")]) == 1
    assert make.main([*words, str(tmp_path / "b.note")]) == 0
    new = load(tmp_path / "b.note").notes
    assert rhythm(new) == rhythm((tap(500), *notes))
    assert {note.lane for note in new if not 1800 <= note.time_ms < 8000} == {0}
    assert len({note.lane for note in new}) > 2


@pytest.mark.parametrize(
    "words", ["--bars 3-2", "--bars x", "--set --difficulty 2", "--style holds --no-holds"]
)
def test_choices_that_make_no_sense_are_wrong_usage(song, words):
    with pytest.raises(SystemExit, match="2"):
        make.main(["draft", str(song), *words.split(), "-o", str(song.with_suffix(".note"))])
