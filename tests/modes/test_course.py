from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from take0.chart.entries import ChartEntry
from take0.files.errors import Take0Error
from take0.modes.course import CourseBest, Ranges, autoplay_course, course_key, deal_course
from take0.modes.spans import Span, parse_difficulties, parse_lengths
from take0.rules.judge import Judge
from take0.rules.replay import run_through
from take0.store.library.catalog import group_songs, read_entry
from take0.store.library.locate import Locator
from tests.builders import chart_of, tap
from tests.windowed import song_folder

CHART = chart_of(*(tap(1000 + 400 * number, number % 4) for number in range(6)), title="Only")


def entry(number, song=None, **changes):
    title = f"Song {number if song is None else song}"
    plain = ChartEntry(
        path=Path(f"{number}.note"),
        title=title,
        audio_key=title,
        keys=4,
        note_hash=f"{number:032x}",
        note_count=9,
        difficulty=number // 2,
        song_path=Path("song.ogg"),
    )
    return structs.replace(plain, **changes)


def miss_everything(course):
    course.results.append(
        run_through(Judge(CHART, course.upcoming.conditions(course.hp).ruleset()), ()).result()
    )


@given(st.integers(1, 30), st.integers(1, 12), st.integers())
def test_stages_rise_and_repeat_whatever_the_paths(size, stages, seed):
    entries = [entry(number) for number in range(size)]
    course = deal_course(group_songs(entries), stages, 2, seed)
    difficulties = [stage.entry.difficulty for stage in course.stages]
    assert difficulties == sorted(difficulties)
    assert [stage.curse is None for stage in course.stages] == [True] + [False] * (stages - 1)
    assert len({stage.entry.title for stage in course.stages}) == min(size, stages)
    moved = [
        structs.replace(each, path=Path("elsewhere"), title=f"{99 - place}")
        for place, each in enumerate(entries)
    ]
    assert deal_course(group_songs(moved + entries[:1]), stages, 2, seed).code == course.code


def test_seeds_differ_and_prefer_different_songs():
    songs = group_songs(entry(number, number % 3) for number in range(9))
    courses = [deal_course(songs, 3, seed=seed) for seed in range(20)]
    assert len({course.code for course in courses}) > 10
    assert all(len({stage.entry.title for stage in course.stages}) == 3 for course in courses)


def test_songless_modified_and_other_key_modes_are_left_out():
    songs = group_songs([entry(0, song_path=None), entry(1, modified=True), entry(2, keys=6)])
    assert deal_course(songs).keys == 6
    with pytest.raises(Take0Error, match="no 4K chart"):
        deal_course(songs, keys=4)


def test_a_single_chart_makes_a_whole_course(tmp_path):
    course = deal_course(group_songs([read_entry(song_folder(tmp_path, CHART), Locator())]), 12, 1, 3)
    autoplay_course(course)
    assert (course.cleared, course.score) == (True, 12 * 300_000 + 240_000)
    assert replace(course, intensity=2).bonus > course.bonus


def test_hp_is_carried_until_it_runs_out():
    course = deal_course(group_songs([entry(0)]), 5, 1, 1)
    course.stages = tuple(
        replace(stage, curse=stage.curse and replace(stage.curse, drain_ms=0)) for stage in course.stages
    )
    while course.upcoming:
        miss_everything(course)
    assert [result.hp for result in course.results] == [140, 80, 20, 0]
    assert (course.cleared, course.stages_cleared, course.bonus) == (False, 3, 0)


def test_a_further_stage_beats_a_higher_score(driver):
    scores, course = driver.program.profile, deal_course(group_songs([entry(0)]), 5, 2, 1)
    miss_everything(course)
    rich = replace(course, results=[replace(course.results[0], score=9000)])
    miss_everything(course)
    assert [scores.keep_course_if_best(each) for each in (rich, course, rich)] == [True, True, False]
    assert [scores.course_bests.get(course_key(4, 5, each)) for each in (2, 1)] == [CourseBest(2, 0), None]


def test_ranges_choose_the_charts_and_the_default_leaves_out_the_odd_ones():
    usual = [entry(number, note_count=500, length_ms=120_000) for number in range(2, 10)]
    songs = group_songs([entry(0, note_count=2), entry(1, note_count=900, length_ms=540_000), *usual])

    def dealt(**ranges):
        return {
            int(stage.entry.path.stem) for stage in deal_course(songs, 20, ranges=Ranges(**ranges)).stages
        }

    assert dealt() == set(range(2, 10))
    assert dealt(difficulties=Span(2, 3)) == {4, 5, 6, 7}
    assert dealt(lengths=Span(300)) == {1}
    assert deal_course(songs, ranges=Ranges(Span(0, 1))).key != deal_course(songs).key
    with pytest.raises(Take0Error, match="difficulty 7 and up"):
        dealt(difficulties=Span(7))


def test_ranges_as_people_type_them():
    assert {parse_difficulties(text) for text in ("2-4.5", " 2 \u2013 4,5", "2..4.5", "2 to 4.5")} == {
        (2, 4.5)
    }
    assert (parse_difficulties("3+"), parse_difficulties("-3")) == (Span(3), Span(0, 3))
    assert parse_lengths("1:30-4:00") == parse_lengths("90-240") == Span(90, 240)
