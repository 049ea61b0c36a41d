import pygame
import pytest

from take0.rules import Replay
from take0.screens.play.results.screen import ResultsScreen
from take0.ui import theme, widgets
from take0.ui.render.canvas import Canvas
from take0.ways.free import FreePlay
from take0.ways.watching import Watching
from tests.builders import chart_of, down, tap, up
from tests.windowed import song_folder

TIMES_MS = range(500, 6500, 300)


@pytest.fixture
def start(driver, tmp_path):
    def start(**request):
        path = song_folder(tmp_path / "A - B", chart_of(*map(tap, TIMES_MS)))
        driver.program.play((Watching if "script" in request else FreePlay)(path=path, **request))
        driver.wait(60)

    return start


def finish(driver):
    for _ in range(40):
        if isinstance(driver.top, ResultsScreen):
            break
        driver.wait(500, 500)
    return driver.top


def play_late(driver, late_ms):
    """By the sound, whatever the offsets are."""
    for time_ms in TIMES_MS:
        driver.wait_until(time_ms + late_ms - driver.top.transport.offset_ms)
        driver.press("d")
    return finish(driver)


def offsets(driver, results):
    return driver.program.profile.song_offsets.get(
        results.track.audio_key, 0
    ), driver.program.preferences.settings.offset


@pytest.mark.parametrize(("key", "expected"), [("ctrl+o", (30, 10)), ("ctrl+g", (0, 40))])
def test_the_mean_is_applied_once_and_centres_the_next_run(driver, start, key, expected):
    driver.program.preferences.change(offset=10)
    start()
    results = play_late(driver, 40)
    assert results.figures.mean_ms == pytest.approx(30, abs=0.5)
    driver.press(key, "ctrl+o", "ctrl+g")
    assert offsets(driver, results) == expected
    driver.press("f5")
    figures = play_late(driver, 40).figures
    assert (figures.hits, figures.mean_ms) == pytest.approx((20, 0), abs=0.5)


def test_a_replay_offers_no_offset(driver, start):
    start(script=Replay(tuple(event for ms in TIMES_MS for event in (down(ms + 30), up(ms + 60)))))
    results = finish(driver)
    driver.press("ctrl+o", "ctrl+g")
    assert results.figures.clearly_off
    assert offsets(driver, results) == (0, 0)


def test_the_results_lead_to_watching_practice_and_a_replay_file(driver, start):
    start(script=Replay(()))
    results = finish(driver)
    driver.press("ctrl+s", "w")
    assert len(list((driver.program.paths.data / "replays").iterdir())) == 1
    assert driver.top.run.script == results.run.replay()
    driver.press("escape", "backspace", "p")
    assert (driver.top.plan.start_ms, driver.top.plan.last) == (0, driver.top.plan.bar_at(8000))


def test_pictures_never_overwrite_and_a_failure_is_told(driver, start):
    start(auto=True)
    finish(driver)
    folder = driver.program.paths.data / "pictures"
    folder.write_text("in the way")
    driver.press("f12")
    assert "can't be written" in driver.app.toasts.texts[-1]
    folder.unlink()
    driver.press("f12", "f12")
    assert [pygame.image.load(path).size for path in folder.iterdir()] == [(1920, 1080)] * 2
    assert str(folder) in driver.app.toasts.texts[-1]


@pytest.mark.parametrize("missed_goals", range(5))
def test_notes_stay_left_of_the_rank_and_apart(driver, start, monkeypatch, missed_goals):
    start(auto=True)
    results, drawn, chip = finish(driver), {}, widgets.chip
    texts = [f"MISSED: AT MOST {n}00 BREAKS" for n in range(missed_goals)]
    texts += ["BEST 1,234,567  (-1,234,567)", "NOT SAVED YET", "+150 POINTS"]
    results.remarks = [(text, theme.GOLD) for text in texts]

    def measure(canvas, text, left, y, color, size=13, solid=False):
        drawn[text] = pygame.FRect(
            left, y - size * 0.85, chip(canvas, text, left, y, color, size), size * 1.7
        )
        return drawn[text].width

    monkeypatch.setattr(widgets, "chip", measure)
    results.draw(Canvas(pygame.Surface((1280, 720)), driver.app.fonts, driver.app.poll))
    boxes = [drawn[text] for text in texts]
    assert all(pygame.FRect(424, 200, 560, 58).contains(box) for box in boxes)
    assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_the_graph_and_the_button_both_call_it_a_part(driver, start, drawn):
    start(script=Replay(()))
    finish(driver)
    driver.wait(2000, 500)
    assert {"Worst part", "Practise this part"} <= set(drawn)
