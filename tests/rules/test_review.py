import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.rules import review
from take0.rules.judge import Judge, Verdict
from take0.rules.replay import autoplay, run_through
from take0.rules.ruleset import Judgment
from tests.builders import chart_of, charts, down, hold, tap, up


def hits(*errors_ms, lane=0):
    return [Verdict(0, Judgment.AWESOME, lane, error_ms, 200, 0) for error_ms in errors_ms]


def played(missed=(), error_ms=0):
    """A tap on each beat of 20 bars of 2 s."""
    times_ms = range(0, 40_000, 500)
    hit_ms = [time_ms + error_ms for time_ms in times_ms if time_ms not in missed]
    inputs = [event for time_ms in hit_ms for event in (down(time_ms), up(time_ms + 20))]
    return run_through(Judge(chart_of(*map(tap, times_ms))), inputs)


def test_figures_count_only_hits_toward_the_mean():
    others = [Verdict(0, judgment, 0, None, 200, 0) for judgment in (Judgment.BREAK, Judgment.FAULT)]
    assert review.figures_of(hits(-10, 0, 10, 20) + others) == pytest.approx((4, 1, 1, 2, 5, 12.91), abs=0.01)
    assert review.figures_of([]) == (0, 0, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("errors_ms", "off"),
    [
        ([30] * 5, False),
        ([3] * 500, False),
        ([-50, 70] * 15, False),
        ([-50, 70] * 300, True),
        ([-9] * 20, True),
    ],
)
def test_clearly_off_takes_both_size_and_certainty(errors_ms, off):
    assert review.figures_of(hits(*errors_ms)).clearly_off is off


def test_the_middle_lane_belongs_to_neither_hand():
    verdicts = [verdict for lane in range(5) for verdict in hits(10 * lane, lane=lane)]
    means = {hand: figures.mean_ms for hand, figures in review.by_hand(verdicts, 5).items()}
    assert means == {"left": 5, "middle": 20, "right": 35}
    assert list(review.by_hand(verdicts[:4], 4)) == ["left", "right"]
    assert [figures.mean_ms for figures in review.by_lane(verdicts, 5)] == [0, 10, 20, 30, 40]


def test_the_histogram_is_centred_on_zero():
    assert review.histogram([-200, -3, -2, 0, 2, 8], 5, 10) == [1, 1, 3, 0, 1]


@given(st.lists(st.integers(-250, 250)))
def test_the_histogram_loses_no_hit_and_favours_no_side(errors_ms):
    counts = review.histogram(errors_ms, 5, 150)
    assert sum(counts) == len(errors_ms)
    assert review.histogram([-error_ms for error_ms in errors_ms], 5, 150) == counts[::-1]


def test_the_worst_stretch_is_whole_bars_around_the_most_mistakes():
    assert review.worst_stretch(played(missed=(3000, 22_500, 23_000, 25_000))) == (20_000, 28_000)
    assert review.worst_stretch(played(missed=(39_500,))) == (32_000, 40_000)
    assert review.worst_stretch(played(error_ms=30)) is None


def test_verdicts_are_placed_at_their_notes():
    chart = chart_of(hold(1000, 3000), tap(3900), hold(5000, 7000))
    judge = run_through(Judge(chart), (down(960), up(3040), down(5010), up(6000)))
    assert review.chart_times_ms(judge) == [1000, 3000, 3900, 5000, 6000]


@given(charts())
def test_autoplay_is_clean_and_an_idle_run_has_a_stretch_with_notes(chart):
    assert review.worst_stretch(run_through(Judge(chart), autoplay(chart).inputs)) is None
    if chart.notes:
        start_ms, end_ms = review.worst_stretch(run_through(Judge(chart), ()))
        assert any(start_ms <= note.time_ms < end_ms for note in chart.notes)
