from dataclasses import replace

from take0.modes.events import EVENTS
from take0.rules import Conditions
from take0.ways.event import EventPlay
from tests.builders import chart_of, down, tap


def test_only_the_events_own_conditions_set_its_best(driver):
    profile, own = driver.program.profile, EventPlay.of(EVENTS[2])
    bests = []
    for way in (replace(own, conditions=Conditions(rate=0.5)), own):
        run = way.new_run(chart_of(tap(1000)))
        run.play(down(1000))
        way.conclude(run, profile)
        bests.append(profile.event_bests.get(own.event.id))
    assert bests == [None, 300_000]
