import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.chart import load
from take0.rules import Input, Replay, Result, autoplay, judge_replay
from take0.rules.judge import Judge
from take0.rules.replay import run_through
from take0.rules.ruleset import Judgment
from tests.builders import (
    SHARED_DATA,
    chart_of,
    charts,
    down,
    hold,
    needs_shared_data,
    played_charts,
    tap,
    up,
)


def play(chart, *inputs):
    return run_through(Judge(chart), inputs)


def story(judge):
    return [(verdict.time_ms, verdict.judgment.value) for verdict in judge.verdicts]


def with_full_gauge(*notes):
    """40 Awesomes in lane 3, all before 500 ms."""
    judge = Judge(chart_of(*(tap(10 * n, 3) for n in range(40)), *notes))
    for n in range(40):
        judge.apply(down(10 * n, 3))
        judge.apply(up(10 * n, 3))
    return judge


EDGES = [(49, "awesome"), (50, "awesome"), (51, "cool"), (99, "cool"), (100, "cool"), (101, "good")]
EDGES += [(149, "good"), (150, "good"), (151, "bad"), (249, "bad"), (250, "bad")]


@pytest.mark.parametrize("sign", [-1, 1])
@pytest.mark.parametrize(("error_ms", "judgment"), EDGES)
def test_window_edges_for_presses_and_releases(sign, error_ms, judgment):
    at_ms = 2000 + sign * error_ms
    assert story(play(chart_of(tap(2000)), down(at_ms))) == [(at_ms, judgment)]
    assert story(play(chart_of(hold(1000, 2000)), down(1000), up(at_ms)))[1:] == [(at_ms, judgment)]


def test_just_outside_the_widest_window():
    assert story(play(chart_of(tap(2000)), down(1749))) == [(1749, "fault"), (2251, "break")]
    assert story(play(chart_of(tap(2000)), down(2251))) == [(2251, "break")]
    assert story(play(chart_of(hold(1000, 2000)), down(1000), up(1749)))[1:] == [(1749, "break")]
    assert story(play(chart_of(hold(1000, 2000)), down(1000), up(2251)))[1:] == [(2251, "break")]


def test_faults_start_at_minus_250_and_need_a_note_left():
    judge = play(chart_of(tap(2000)), down(-251), up(-251), down(-250), down(500, 1), up(1000), down(2000))
    assert story(judge) == [(-250, "fault"), (2000, "awesome")]


def test_a_press_meets_only_the_earliest_note():
    assert play(chart_of(tap(1000), tap(1200)), down(1200)).result().errors_ms == (200,)


def test_a_key_that_is_down_cannot_be_pressed_again():
    judge = play(chart_of(tap(1000), tap(1200)), down(1000), down(1200))
    assert story(judge) == [(1000, "awesome"), (1451, "break")]


def test_a_missed_hold_is_one_break_and_frees_its_lane():
    judge = play(chart_of(hold(1000, 3000), tap(3100)), down(3100))
    assert story(judge) == [(1251, "break"), (3100, "awesome")]


def test_a_dropped_hold_stays_dropped_and_leaves_other_lanes_alone():
    chart = chart_of(hold(1000, 3000), hold(1000, 3000, 1))
    judge = play(chart, down(1000), down(1000, 1), up(1500), down(1600), up(3000), up(3000, 1))
    assert story(judge)[2:] == [(1500, "break"), (3000, "awesome")]


@pytest.mark.parametrize(("tail_ms", "ticks"), [(1299, 2), (1300, 2), (1301, 3)])
def test_hold_ticks_stop_strictly_before_the_tail(tail_ms, ticks):
    judge = play(chart_of(hold(1000, tail_ms)), down(1000), up(tail_ms + 40))
    assert (judge.combo, judge.gauge) == (2 + ticks, 10 + 2 * ticks)


def test_within_a_millisecond_breaks_come_before_ticks_before_inputs():
    chart = chart_of(tap(1049, 1), hold(1200, 1400), tap(1300, 2))
    judge = Judge(chart)
    for event in (down(1200), down(1300, 2)):
        judge.apply(event)
    assert (judge.combo, judge.hp) == (2, 196)


def test_the_run_ends_at_once_at_zero_hp():
    judge = play(chart_of(*(tap(1000 + n) for n in range(30)), tap(5000, 1)), down(5000, 1))
    assert (judge.counts[Judgment.BREAK], len(judge.verdicts), judge.result().rank()) == (20, 20, "F")


def test_fever_needs_a_full_gauge():
    assert play(chart_of(tap(0), tap(900)), down(0), Input(1, "fever")).tier_changes == []


@pytest.mark.parametrize(("note_ms", "gain"), [(10999, 2), (11000, 1)])
def test_fever_expires_before_an_input_in_the_same_millisecond(note_ms, gain):
    judge = with_full_gauge(tap(note_ms))
    judge.apply(Input(1000, "fever"))
    judge.apply(down(note_ms))
    assert judge.combo == 40 + gain


def test_a_break_ends_fever_and_keeps_the_gauge():
    judge = with_full_gauge(tap(2000), tap(3000), tap(9000))
    for event in (Input(1000, "fever"), down(2000), up(2001)):
        judge.apply(event)
    judge.advance(3251)
    assert (judge.tier, judge.gauge, judge.combo) == (1, 5, 0)


def result_with(hp=200, **counts):
    counts = {judgment: counts.get(judgment.name.lower() + "s", 0) for judgment in Judgment}
    return Result(chart_hash="", score=0, max_combo=0, hp=hp, counts=counts)


def test_accuracy_rounds_half_up_and_rank_follows_the_chosen_one():
    assert result_with(awesomes=31, cools=1).accuracy == 99.38  # 99.375
    result = result_with(awesomes=9, breaks=1)
    assert (result.accuracy, result.accuracy_with_breaks) == (100, 90)
    assert (result.rank(), result.rank(counts_breaks=True)) == ("SSS", "A")
    assert result_with().accuracy == 0


@pytest.mark.parametrize(
    ("floor", "rank", "below"),
    [
        (99, "SSS", "SS"),
        (98, "SS", "S"),
        (97, "S", "AA"),
        (94, "AA", "A"),
        (90, "A", "B"),
        (70, "B", "C"),
        (30, "C", "D"),
    ],
)
def test_rank_floors(floor, rank, below):
    assert result_with(awesomes=100 * floor, breaks=10000 - 100 * floor).rank(True) == rank
    assert result_with(awesomes=100 * floor - 1, breaks=10001 - 100 * floor).rank(True) == below


def test_badges():
    assert result_with(awesomes=3, faults=1).badge == "All Awesome"
    assert result_with(awesomes=3, bads=1).badge == "Full Combo"
    assert result_with(awesomes=3, breaks=1).badge == result_with(hp=0, faults=40).badge == ""


@given(played_charts(), st.integers(1, 700))
def test_the_frame_rate_changes_nothing(played, frame_ms):
    chart, inputs = played
    judge, now_ms = Judge(chart), -1000
    for event in inputs:
        while (now_ms + frame_ms) <= event.time_ms:
            now_ms += frame_ms
            judge.advance(now_ms)
        judge.apply(event)
    judge.finish()
    assert judge.result() == judge_replay(chart, Replay(inputs))


@given(charts())
def test_autoplay_is_perfect(chart):
    replay = autoplay(chart)
    result = judge_replay(chart, replay)
    assert result.counts[Judgment.AWESOME] == sum(result.counts.values()) == chart.judgment_count
    assert set(result.errors_ms) == {0}
    without_fever = Replay(tuple(event for event in replay.inputs if event.action != "fever"))
    assert result.score >= judge_replay(chart, without_fever).score == 300_000


@needs_shared_data
def test_autoplay_matches_the_flash_game():
    for name, expected in json.loads((SHARED_DATA / "take0/expected.json").read_text()).items():
        chart = load(SHARED_DATA / "take0" / name)
        inputs = autoplay(chart).inputs
        plain = tuple(event for event in inputs if event.action != "fever")
        for key, played in (("autoplay", inputs), ("without_fever", plain)):
            result = judge_replay(chart, Replay(played))
            assert {"score": result.score, "max_combo": result.max_combo} == expected[key]
            assert result.counts[Judgment.AWESOME] == expected["awesome"]
