from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from take0.modes.curses import INTENSITIES, curses_at, deal_curses
from take0.rules import autoplay
from take0.rules.judge import Judge
from take0.rules.replay import judge_for, run_through
from tests.builders import chart_of, charts, down, tap, up


def curse(key, intensity=1, reduced_motion=False):
    return next(curse for curse in curses_at(intensity, reduced_motion) if curse.key == key)


@given(st.integers(), st.integers(0, 60))
def test_the_bag_deals_all_before_any_repeats_and_none_twice_running(seed, wanted):
    bag = curses_at(1)
    dealt = [curse.key for curse in deal_curses(bag, wanted, seed)]
    assert len(bag) >= 8
    assert len(dealt) == wanted
    assert all(first != second for first, second in pairwise(dealt))
    for start in range(0, wanted, len(bag)):
        hand = dealt[start : start + len(bag)]
        assert len(set(hand)) == len(hand)


@settings(max_examples=15)
@given(charts(), st.sampled_from(INTENSITIES))
def test_perfect_play_survives_every_curse_from_one_hp_with_the_plain_score(chart, intensity):
    plain = run_through(Judge(chart), autoplay(chart).inputs)
    for each in curses_at(intensity):
        judge = judge_for(chart, each.conditions(1))
        run_through(judge, autoplay(chart, each.conditions(1)).inputs)
        assert (judge.failed, judge.score) == (False, plain.score)


def test_intensity_makes_every_curse_cost_more_hp():
    chart = chart_of(tap(1000), tap(3000))
    for mild, harsh in zip(curses_at(1), curses_at(5), strict=True):
        hps = [run_through(Judge(chart, each.conditions(200).ruleset()), ()).hp for each in (mild, harsh)]
        assert hps[0] > hps[1]


def test_what_a_fault_and_a_hit_leave_under_the_curses_on_hp():
    chart, inputs = chart_of(tap(1000), tap(3400)), (down(100), up(150), down(1000), up(1050), down(3400))
    hps = [
        run_through(Judge(chart, curse(key).conditions(100).ruleset()), inputs).hp
        for key in ("tide", "thorns", "famine", "poison")
    ]
    assert hps == [105, 100, 95, 95]


def test_nothing_moves_with_reduced_motion():
    assert curse("eclipse").cover_at(0) < curse("eclipse").cover_at(100)
    assert curse("tide").speed_factor_at(2000) > 1 > curse("tide").speed_factor_at(7000)
    for each in curses_at(5, reduced_motion=True):
        assert len({(each.cover_at(step), each.speed_factor_at(40 * step)) for step in range(200)}) == 1
