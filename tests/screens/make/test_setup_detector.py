from pathlib import Path

import pytest

from take0.audio.song import Song
from take0.chart import Grid
from take0.charting import song_tempo
from take0.charting.setup import Setup
from take0.charting.work import Recording
from take0.screens.make.setup.screen import SetupAction, SetupScreen
from take0.ui.input.bindings import SetUp
from tests.builders import write_clicks


@pytest.fixture
def song(tmp_path):
    return Song.open(write_clicks(tmp_path / "a.wav", range(212, 11_000, 400), 12_000), tmp_path)


def listened(driver, song, source="", before=lambda screen: None):
    screen = SetupScreen(
        driver.app,
        driver.program.sound,
        driver.program.paths,
        Recording(song, "", None),
        Setup(grid=Grid.steady(99), tempo_source=source),
        [SetupAction("Go", SetUp.RECORD, print)],
    )
    before(screen)
    screen.detector._job.wait()
    driver.app.push(screen)
    driver.wait()
    return screen


@pytest.mark.parametrize(("source", "bpm"), [("", 150), ("tag", 150), ("remembered", 99), ("set", 99)])
def test_only_a_guess_is_replaced(driver, song, source, bpm):
    setup = listened(driver, song, source).setup
    assert (setup.grid.tempos[0].bpm, setup.tempo_source) == (bpm, source if bpm == 99 else "detected")


def test_a_change_made_while_listening_stays(driver, song):
    assert (
        listened(driver, song, before=lambda screen: screen.tuner.step_bpm(1)).setup.grid.tempos[0].bpm == 100
    )


def test_a_doubtful_tempo_is_only_offered(driver, tmp_path):
    clicks_ms = [100 + 400 * beat + beat**2 for beat in range(45)]
    screen = listened(driver, Song.open(write_clicks(tmp_path / "a.wav", clicks_ms, 20_000), tmp_path))
    assert (screen.setup.grid.tempos[0].bpm, bool(screen.detector.estimate.problem)) == (99, True)


def test_each_choice_is_one_key_away(driver, song):
    screen, tempos = listened(driver, song, "remembered"), []
    for key in "234165":
        driver.press(key)
        tempos.append(screen.setup.grid.tempos[0])
    assert [tempo.bpm for tempo in tempos] == [75, 300, 150, 150, 150, 150]
    off_beat, detected, later, back = (tempo.time_ms for tempo in tempos[2:])
    assert (abs(off_beat - detected), later - detected, back - detected) == pytest.approx((200, 400, 0))


def test_a_song_is_heard_once_unless_the_cache_is_damaged(driver, song, monkeypatch):
    heard, listen = [], song_tempo.heard_tempo
    monkeypatch.setattr(song_tempo, "heard_tempo", lambda *given: heard.append(given) or listen(*given))
    first = listened(driver, song).detector.estimate
    assert (listened(driver, song).detector.estimate, len(heard)) == (first, 1)
    next(Path(driver.program.paths.cache, "tempo").iterdir()).write_text("[1]")
    assert (listened(driver, song).detector.estimate, len(heard)) == (first, 2)
