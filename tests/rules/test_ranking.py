from dataclasses import replace

import pytest

from take0.rules import Conditions, Replay, autoplay, judge_replay
from take0.rules.conditions import StageRules
from take0.rules.ranking import Standing, standing_of
from tests.builders import chart_of, down, tap

CHART = chart_of(tap(1000))


@pytest.mark.parametrize(
    ("chart", "replay", "standing"),
    [
        (CHART, Replay((down(1000),), conditions=Conditions(("mirror",), 1.5)), Standing.RANKED),
        (CHART, autoplay(CHART), Standing.AUTOPLAY),
        (CHART, Replay((), conditions=Conditions(stage=StageRules())), Standing.COURSE),
        (replace(CHART, modified=True), Replay(()), Standing.MODIFIED_CHART),
        (CHART, Replay((), conditions=Conditions(rate=0.95)), Standing.MADE_EASIER),
        (CHART, Replay((), conditions=Conditions(("sudden-death",))), Standing.FAILED),
    ],
)
def test_a_chart_and_a_replay_say_whether_a_run_is_ranked(chart, replay, standing):
    assert standing_of(chart, replay, judge_replay(chart, replay)) is standing
