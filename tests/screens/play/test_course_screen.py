import pytest

from take0.modes.course import CourseBest, course_key
from take0.modes.curses import curses_at
from take0.playfield.view import View
from take0.rules import judge_replay
from take0.rules.judge import Judge
from take0.screens.play.course.setup import CourseOrder, CourseScreen
from take0.screens.play.course.summary import SummaryScreen
from take0.store.library.catalog import group_songs, read_entry
from take0.store.library.locate import Locator
from take0.ways.stage import StagePlay
from take0.ways.way import Audience
from tests.builders import chart_of, tap
from tests.windowed import song_folder

CHART = chart_of(tap(500), tap(900, 1), title="Only")


@pytest.fixture
def program(driver, tmp_path):
    driver.program.library.scan = lambda *_: None
    driver.program.library.songs = group_songs([read_entry(song_folder(tmp_path / "only", CHART), Locator())])
    return driver.program


def play_first_stage_badly(driver):
    driver.app.push(driver.program.course_screen(CourseOrder(stages=3)))
    driver.press("up")
    driver.type("42")
    driver.type("x")
    driver.press("enter", "enter")
    driver.wait(7000, 250)


def test_hp_goes_into_the_next_stage_and_giving_up_ends_the_course(driver, program):
    play_first_stage_badly(driver)
    course = driver.top.course
    driver.press("enter")
    assert (course.seed, driver.top.run.judge.hp) == (42, 180)
    assert driver.top.scenery.labels == ["Stage 2 of 3", course.stages[1].curse.name]
    driver.press("escape", "backspace")
    assert isinstance(driver.top, SummaryScreen)
    assert [result.failed for result in course.results] == [False, True]
    assert program.profile.course_bests.get(course_key(4, 3, 1)) == CourseBest(1, 0)
    driver.press("f5")
    assert (driver.top.course.code, driver.top.course.results) == (course.code, [])


def test_ending_between_stages_shows_the_summary(driver, program):
    play_first_stage_badly(driver)
    driver.press("escape", "down", "enter")
    assert isinstance(driver.top, SummaryScreen)
    driver.press("enter")
    assert isinstance(driver.top, CourseScreen)


def test_autoplay_needs_no_key_and_stores_no_best(driver, program):
    ended, audience = [], Audience()
    audience.ends_program, audience.hear_course = True, ended.append
    driver.app.push(program.course_screen(CourseOrder(stages=2, auto=True, audience=audience)))
    driver.wait(20_000, 250)
    assert [course.cleared for course in ended] == [True]
    assert course_key(4, 2, 1) not in program.profile.course_bests


def test_curses_start_from_the_players_own_view():
    curses, own = {curse.key: curse for curse in curses_at(1)}, View(upward=True, lane_cover=0.2)
    assert StagePlay(course=None, curse=curses["upside-down"]).view(own, Judge(CHART)) == View(lane_cover=0.2)
    assert StagePlay(course=None, curse=curses["eclipse"]).view(own, Judge(CHART)) == own


def test_a_stored_stage_is_judged_again_to_the_same_result(driver, program):
    play_first_stage_badly(driver)
    driver.press("enter")
    driver.wait(7000, 250)
    second = program.profile.runs.history(CHART.note_hash)[0]
    assert judge_replay(CHART, program.profile.runs.replay(second)).hp == second.result.hp <= 160
