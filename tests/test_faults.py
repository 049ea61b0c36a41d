"""What goes wrong around the game must lose nothing, and be told."""

import pytest

from take0.rules import autoplay, judge_replay
from take0.screens.play.results.screen import ResultsScreen
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.runs import StoredRun
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.windowed import song_folder

CHART = chart_of(tap(500), tap(900, 1))


def test_a_song_deleted_during_play_is_told_and_the_run_goes_on(driver, tmp_path):
    driver.program.play(FreePlay(path=song_folder(tmp_path, CHART)))
    driver.wait(100)
    driver.press("escape")
    (tmp_path / "song.wav").unlink()
    driver.press("escape")
    driver.wait(100)
    while not driver.output.feed.error and not driver.app.toasts.texts:  # the silent lead-in needs no file
        driver.output.feed.take(round(driver.wall_s * 44100), 44100)
    driver.wait(100)
    assert "song.wav: can't be read" in driver.app.toasts.texts[-1]
    driver.wait(8000, 250)
    assert isinstance(driver.top, ResultsScreen)


def test_with_nowhere_to_write_the_game_is_played_and_says_so(driver, home, tmp_path):
    home.write_text("a file where the folder should be")
    driver.program.play(FreePlay(path=song_folder(tmp_path / "song", CHART)))
    driver.wait(100)
    driver.press("up")
    driver.program.preferences.flush()
    assert "settings.toml" in driver.app.toasts.texts[-1]
    driver.wait(8000, 250)
    assert "NOT SAVED YET" in [text for text, _ in driver.top.remarks]


def test_two_copies_keep_each_others_scores(home):
    copies = [Profile(Paths.under(home), pytest.fail) for _ in range(2)]
    for scores in copies * 3:
        scores.runs.history(CHART.note_hash)
        scores.runs.add(StoredRun(result=judge_replay(CHART, autoplay(CHART))), autoplay(CHART))
    for scores in copies:
        scores.refresh()
        assert len(scores.runs.history(CHART.note_hash)) == 6
        scores.close()
