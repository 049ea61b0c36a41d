import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from take0.analysis.skills import Skill
from take0.modes.rating.ladder import RatedRun, Ratings
from take0.modes.rating.worth import precision_of, worth_of
from take0.rules import Conditions, Replay, autoplay
from tests.analysis.test_skills import KINDS, pure
from tests.builders import down, up

STREAM = pure(Skill.STREAMS)
START = datetime(2026, 1, 1, tzinfo=UTC)


def played(chart, spread_ms=0, skip_every=0, **conditions):
    chance, conditions, inputs = random.Random(1), Conditions(**conditions), []
    for number, note in enumerate(conditions.chart_for(chart).notes, 1):
        if not skip_every or number % skip_every:
            error_ms = round(chance.gauss(0, spread_ms) * conditions.rate)
            inputs += [down(note.time_ms + error_ms, note.lane), up(note.end_ms + error_ms + 10, note.lane)]
    return Replay(tuple(inputs), chart.note_hash, conditions)


def earned(chart, replay, skill=Skill.OVERALL):
    return worth_of(chart, replay, "", "").earned()[skill]


def test_worth_falls_with_error_and_breaks_and_rises_with_the_rate():
    by_spread = [earned(STREAM, played(STREAM, spread_ms)) for spread_ms in (0, 15, 30, 50)]
    assert by_spread == sorted(set(by_spread), reverse=True)
    assert earned(STREAM, played(STREAM, skip_every=20)) < 0.9 * by_spread[0]
    assert earned(STREAM, played(STREAM, skip_every=4)) == 0
    assert earned(STREAM, played(STREAM, 15, rate=1.5)) > 1.3 * by_spread[1]


def test_the_ruleset_and_mirror_change_nothing():
    variants = ({}, {"ruleset_name": "precise"}, {"mods": ("mirror",)})
    assert len({earned(STREAM, played(STREAM, 25, 30, **variant)) for variant in variants}) == 1


@pytest.mark.parametrize("skill", KINDS)
@pytest.mark.parametrize("every_ms", [60, 120, 200, 240, 480])
def test_mashing_earns_nothing(skill, every_ms):
    chart = pure(skill)
    presses = [(time_ms, lane) for time_ms in range(1000, chart.end_ms + 1, every_ms) for lane in range(4)]
    inputs = [event for time_ms, lane in presses for event in (down(time_ms, lane), up(time_ms + 30, lane))]
    assert earned(chart, Replay(tuple(inputs))) == 0
    assert precision_of(chart, autoplay(chart)) == 100


def test_a_pause_costs_stamina_alone():
    paused = replace(whole := played(STREAM), pauses=1)
    assert earned(STREAM, paused, Skill.STAMINA) == 0 < earned(STREAM, whole, Skill.STAMINA)
    assert earned(STREAM, paused) == earned(STREAM, whole)


def test_repeats_and_copies_add_nothing():
    worth = worth_of(STREAM, played(STREAM), "", "")

    def ladder(names):
        ratings = Ratings()
        for day, (chart_hash, title) in enumerate(names):
            ratings.add(RatedRun(chart_hash, START + timedelta(day), 1, replace(worth, title=title)))
        return ratings.ladders[Skill.OVERALL]

    assert ladder([("a", "A")] * 30).steps == ladder([("a", "A")]).steps
    assert len(ladder([(str(n), "A") for n in range(30)]).places) == 2
    varied = ladder([(str(n), str(n)) for n in range(30)])
    assert (len(varied.steps), varied.rating) == (10, pytest.approx(worth.earned()[Skill.OVERALL]))
