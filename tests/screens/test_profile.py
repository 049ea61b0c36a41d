import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from take0.analysis.skills import Skill
from take0.chart import ChartInfo
from take0.rules import autoplay, judge_replay
from take0.rules.ranking import Standing
from take0.rules.run import Run
from take0.store.library.catalog import group_songs, read_entry
from take0.store.library.locate import Locator
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.rating import career_of
from take0.store.profile.runs import StoredRun
from take0.store.profile.table import MarkRow
from take0.ways.free import FreePlay
from tests.analysis.test_skills import KINDS, pure
from tests.modes.test_rating import played
from tests.windowed import song_folder

CHARTS = {skill: replace(pure(skill), info=ChartInfo(title=skill.value)) for skill in KINDS}


@pytest.fixture
def program(driver, tmp_path):
    paths = [song_folder(tmp_path / skill, chart) for skill, chart in CHARTS.items()]
    driver.program.library.scan = lambda *_: None
    driver.program.library.songs = group_songs(read_entry(path, Locator()) for path in paths)
    return driver.program


def store(profile, chart, standing=Standing.RANKED):
    """As the release stored a run: with no worth."""
    replay = played(chart, 10)
    profile.runs.add(StoredRun(result=judge_replay(chart, replay), standing=standing), replay)


def settle(driver):
    driver.wait()
    while driver.top.picks is None:
        if job := driver.top.study.job:
            job.wait()
        driver.wait()


def test_old_runs_are_rated_once_and_outlive_their_chart(program):
    for standing in Standing:
        store(program.profile, CHARTS[Skill.JACKS], standing)
    assert career_of(program.profile, [], float) == ({}, 1)
    before = career_of(program.profile, program.library.songs, float).modes[4]
    reopened = Profile(program.paths, print)
    after = career_of(reopened, [], float).modes[4]
    reopened.close()
    assert after.run_count == 1
    assert after.ladders[Skill.JACKS].rating == before.ladders[Skill.JACKS].rating > 0
    assert after.ladders[Skill.HOLDS].rating == 0


def test_a_new_run_needs_no_library_and_autoplay_earns_nothing(program):
    chart = CHARTS[Skill.CHORDS]
    for script in (autoplay(chart), played(chart), played(chart, rate=0.9), played(chart, mods=("no-fail",))):
        (run := Run(chart, script)).finish()
        FreePlay().conclude(run, program.profile)
    career = career_of(program.profile, [], float)
    assert (career.modes[4].run_count, career.unmeasured) == (1, 0)


def test_the_advice_fits_the_skill_and_can_be_played(driver, program):
    store(program.profile, CHARTS[Skill.CHORDS])
    driver.app.push(screen := program.profile_screen())
    settle(driver)
    driver.press("right", "right")
    settle(driver)
    pick = screen.picks[0]
    assert (pick.entry.title, pick.rate > 1, pick.gain > 0) == ("jacks", True, True)
    driver.press("enter")
    assert (driver.top.run.chart.info.title, driver.top.run.conditions.rate) == ("jacks", pick.rate)


def test_the_stored_form_of_a_worth(program):
    text = (Path(__file__).parents[1] / "fixtures" / "v1" / "worth.json").read_text()
    program.profile.merge([], [MarkRow("worth", "run", text, "2026-01-01T00:00:00+00:00")])
    assert program.profile.worths.get("run").earned()[Skill.JACKS] == 2.5


def test_a_run_from_the_release_is_read(tmp_path):
    files = shutil.copytree(Path(__file__).parents[1] / "fixtures" / "v1", tmp_path / "v1")
    profile = Profile(Paths.under(files), pytest.fail)
    songs = group_songs([read_entry(files / "chart.note", Locator())])
    assert [run.ranked for run in profile.runs.all()] == [True]
    [place] = career_of(profile, songs, float).modes[5].ladders[Skill.OVERALL].places
    profile.close()
    assert (place.run.rate, place.run.worth.precision) == (1.25, 100)


def test_an_empty_profile_says_what_a_run_needs(driver, program, drawn):
    driver.app.push(program.profile_screen())
    settle(driver)
    driver.app.redraw()
    driver.wait()
    assert "with over 70% precision" in " ".join(drawn)
