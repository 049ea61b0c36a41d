import time
from dataclasses import replace
from pathlib import Path

import pytest

from take0.analysis.difficulty import difficulty_of
from take0.chart import load
from take0.chart.entries import ChartEntry
from take0.rules import Conditions, autoplay, judge_replay
from take0.screens.select.figures import short_name, with_key_mode
from take0.store.profile.runs import StoredRun
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.screens.select.test_select import select, settle
from tests.windowed import song_folder

__all__ = ["select"]


@pytest.fixture
def drawn(driver, monkeypatch):
    """A function that draws a frame, and returns its texts."""
    canvas, texts = type(driver.app.canvas), []
    draw = canvas.text
    monkeypatch.setattr(
        canvas,
        "text",
        lambda self, text, *more, **named: texts.append(text) or draw(self, text, *more, **named),
    )

    def frame():
        texts.clear()
        driver.app.redraw()
        driver.wait()
        return texts

    return frame


def test_the_chosen_chart_gets_its_exact_difficulty_and_the_others_are_marked(driver, select, drawn):
    driver.type("hard")
    driver.press(*["ctrl+up"] * 10)
    browser = select.browser
    for _ in range(500):
        if "~" not in browser.rated.shown(browser.chart, 1.5)[1]:
            break
        time.sleep(0.01)
        driver.wait()
    exact = f"{difficulty_of(load(browser.chart.path), 1.5) + 0.001:.1f}"
    assert exact in drawn()
    assert any(text.startswith("~") for text in drawn())
    driver.press(*["ctrl+down"] * 10)
    assert not any(text.startswith("~") for text in drawn())


def test_rows_show_what_tells_long_names_apart():
    names = ("Camellia - Ghost 1.0x", "Camellia - Ghost 1.1x")
    charts = [ChartEntry(path=Path(name), title="Pack", keys=4, difficulty_name=name) for name in names]
    assert [short_name(chart, charts) for chart in charts] == ["1.0x", "1.1x"]
    assert [with_key_mode(name, 7) for name in ("7K HD", "[7k] HD", "HD")] == ["7K HD", "[7k] HD", "7K HD"]


def test_mods_survive_a_restart(driver, select):
    driver.press("f8", "down", "down", "right", "enter", "escape")
    driver.program.preferences.change(calibration_asked=True)
    driver.program.open_menu(FreePlay())
    driver.app.push(again := driver.program.select_screen())
    settle(driver)
    assert (again is select, again.way.conditions.mods) == (False, ("mirror",))


def test_the_window_tells_of_a_repair_in_one_line(driver, capsys):
    scores = driver.program.paths.scores
    scores.parent.mkdir(parents=True, exist_ok=True)
    scores.write_bytes(b"junk" * 1024)
    driver.program.profile.runs.all()
    driver.app.push(driver.program.select_screen())
    settle(driver)
    assert "scores.sqlite3 was damaged. 0 runs could be saved." in driver.app.toasts.texts
    assert "kept as scores.sqlite3.damaged-" in capsys.readouterr().err


def test_a_precise_run_says_so_once(driver, select, drawn):
    chart, conditions = load(select.browser.chart.path), Conditions(ruleset_name="precise")
    replay = replace(autoplay(chart), conditions=conditions)
    driver.program.profile.runs.add(
        StoredRun(result=judge_replay(chart, replay), conditions=conditions), replay
    )
    assert any("(Precise) on " in text for text in drawn())
    driver.press("f6")
    assert drawn().count("PRECISE") == 1


def test_the_filter_calls_difficulty_by_its_name(driver, select, drawn):
    assert "Any difficulty" in drawn()
    driver.press("shift+tab", "shift+tab")
    assert "Difficulty 2–3" in drawn()


@pytest.mark.parametrize(("holder", "is_shown"), [("Jacks", True), ("songs", False), ("Songs", False)])
def test_a_plain_songs_folder_is_not_shown_as_a_pack(driver, select, drawn, tmp_path, holder, is_shown):
    song_folder(tmp_path / holder / "A - Zither", chart_of(tap(500)))
    driver.drop(tmp_path / holder)
    settle(driver)
    assert "Zither" in drawn() and select.browser.chart.pack == holder
    assert (holder in drawn()) is is_shown
