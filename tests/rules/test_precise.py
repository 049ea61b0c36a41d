from dataclasses import replace

import pytest
from hypothesis import given, settings

from take0.rules import Conditions, Replay, autoplay, judge_replay
from take0.rules.conditions import StageRules
from take0.rules.review import chart_times_ms
from take0.rules.ruleset import Judgment
from take0.rules.run import Run
from tests.builders import chart_of, charts, down, hold, needs_shared_data, played_charts, tap, up
from tests.rules.players import judge, mashing, notes_per_second, playing, shared_charts

PRECISE = Conditions(ruleset_name="precise")
HOLD = chart_of(hold(1000, 2000))


def counts(result):
    return {judgment.value: count for judgment, count in result.counts.items() if count}


def jack(gap_ms):
    return chart_of(*(tap(1000 + gap_ms * number) for number in range(40)))


def stream(gap_ms, chord, keys=4):
    rows = range(240)
    return chart_of(
        *(tap(gap_ms * row, (row * chord + n) % keys) for row in rows for n in range(chord)), keys=keys
    )


@pytest.mark.parametrize("sign", [-1, 1])
@pytest.mark.parametrize(
    ("error_ms", "judgment", "accuracy"),
    [
        (5, "awesome", 100),
        (6, "awesome", 99.67),
        (20, "awesome", 95),
        (21, "cool", 94.2),
        (45, "cool", 75),
        (46, "good", 73.89),
        (90, "good", 25),
        (91, "bad", 24.5),
        (140, "bad", 0),
    ],
)
def test_the_windows_and_the_curve(sign, error_ms, judgment, accuracy):
    result = judge(chart_of(tap(1000)), [down(1000 + sign * error_ms)])
    assert (counts(result), result.accuracy, result.accuracy_with_breaks) == (
        {judgment: 1},
        accuracy,
        accuracy,
    )


def test_beyond_the_windows():
    assert counts(judge(chart_of(tap(1000)), [down(859)])) == {"fault": 1, "break": 1}
    late = judge(chart_of(tap(1000)), [down(1141)])
    assert (counts(late), late.accuracy) == ({"break": 1}, 0)


def test_the_windows_and_the_curve_are_in_real_time():
    result = judge(chart_of(tap(1000)), [down(1040)], rate=2.0)
    assert (counts(result), result.accuracy) == ({"awesome": 1}, 95)


@pytest.mark.parametrize(
    ("error_ms", "expected", "accuracy"),
    [
        (30, {"awesome": 2}, 97.5),
        (-31, {"awesome": 1, "cool": 1}, 97.24),
        (210, {"awesome": 1, "bad": 1}, 50),
        (211, {"awesome": 1, "break": 1}, 25),
        (-211, {"awesome": 1, "break": 1}, 25),
    ],
)
def test_a_release_has_half_as_much_room_again(error_ms, expected, accuracy):
    result = judge(HOLD, [down(1000), up(2000 + error_ms)])
    assert (counts(result), result.accuracy) == (expected, accuracy)


def test_a_missed_hold_is_one_break_and_loses_its_tail_too():
    result = judge(chart_of(*HOLD.notes, tap(3000), tap(3000, 1)), [down(3000), down(3000, 1)])
    assert (counts(result), result.accuracy) == ({"awesome": 2, "break": 1}, 37.5)


@pytest.mark.parametrize("gap_ms", [21, 40, 75, 120, 140, 141, 240])
def test_a_skipped_note_in_a_jack_costs_only_itself(gap_ms):
    chart = jack(gap_ms)
    inputs = playing(chart, skipped=[chart.notes[5]])
    result = judge(chart, inputs)
    assert (counts(result), set(result.errors_ms)) == ({"awesome": 39, "break": 1}, {0})
    assert judge(chart, inputs, "classic").errors_ms.count(gap_ms) > 30


@pytest.mark.parametrize("extra_ms", range(35, 100, 8))
def test_a_press_too_many_costs_one_fault_and_at_most_one_note(extra_ms):
    chart = jack(100)
    result = judge(chart, [*playing(chart), down(1500 + extra_ms), up(1500 + extra_ms)])
    assert (result.counts[Judgment.FAULT], result.counts[Judgment.BREAK]) == (1, 0)
    assert result.errors_ms.count(0) >= 39


def test_a_steadily_late_jack_keeps_its_notes():
    chart = jack(70)
    result = judge(chart, [event._replace(time_ms=event.time_ms + 42) for event in playing(chart)])
    assert counts(result) == {"cool": 40}


def test_the_run_ends_at_the_break_that_fails_it():
    chart = jack(60)
    result = judge(chart, playing(chart, skipped=chart.notes[:1]), mods=("sudden-death",))
    assert (counts(result), result.hp) == ({"break": 1}, 0)


def test_a_stage_without_healing_still_charges_for_a_bad():
    conditions = replace(PRECISE, stage=StageRules(healing_tier=2))
    assert judge_replay(chart_of(tap(1000)), Replay((down(1100),), "", conditions)).hp == 195


def assert_fair(chart):
    taps = [note for note in chart.notes if not note.is_hold]
    if taps:
        slip = judge(chart, playing(chart, skipped=[taps[len(taps) // 2]]))
        assert counts(slip) == {"awesome": chart.judgment_count - 1, "break": 1}
    tight, fair, loose = (judge(chart, playing(chart, spread_ms)).accuracy for spread_ms in (6, 12, 18))
    assert tight - 1 > fair > loose + 1
    assert judge(chart, playing(chart, skipped=chart.notes[3::4])).accuracy < 80


@pytest.mark.parametrize("chart", [stream(50, 1), stream(100, 1), stream(100, 3), stream(75, 3, 7)])
def test_streams_are_judged_fairly_and_cannot_be_mashed(chart):
    assert_fair(chart)
    assert judge(chart, mashing(chart)).failed


@needs_shared_data
def test_the_shared_charts_are_judged_fairly_and_cannot_be_mashed():
    """Their densest 200 notes stand for them, to be quick. tools.bench.rulesets plays them whole."""
    assert len(shared_charts()) > 50
    for name, chart in shared_charts():
        notes = chart.notes
        first = min(range(len(notes) - 199), key=lambda n: notes[n + 199].time_ms - notes[n].time_ms)
        assert_fair(replace(chart, notes=notes[first : first + 200]))
        assert notes_per_second(chart) <= 5 or judge(chart, mashing(chart)).failed, name


@settings(max_examples=25)
@given(played_charts())
def test_the_frame_rate_changes_nothing(played):
    chart, inputs = played
    replay = Replay(inputs, "", PRECISE)
    run = Run(chart, replay)
    for time_ms in range(-400, chart.end_ms + 800, 97):
        run.advance(time_ms, ())
    assert run.judge.result() == judge_replay(chart, replay)
    assert 0 <= run.judge.accuracy() <= 100
    assert len(chart_times_ms(run.judge)) == len(run.judge.verdicts)


@settings(max_examples=25)
@given(charts())
def test_autoplay_is_perfect(chart):
    result = judge_replay(chart, autoplay(chart, PRECISE))
    assert (counts(result), result.accuracy) == ({"awesome": chart.judgment_count}, 100)
    assert result.score == judge_replay(chart, autoplay(chart)).score
