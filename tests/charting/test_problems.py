import pytest

from take0.chart import Chart, ChartInfo, Grid
from take0.charting.problems import GAP, OFF_GRID, PAST_AUDIO, SHORT_HOLD, WIDE_CHORD, problems_of
from tests.builders import hold, tap


def chart(*notes, keys=8, name=""):
    return Chart(keys, tuple(sorted(notes)), Grid.steady(120), ChartInfo(difficulty_name=name))


@pytest.mark.parametrize(
    ("notes", "found"),
    [
        ([tap(0), tap(167), tap(600), hold(1000, 1063), tap(5000)], []),
        ([tap(503), tap(503, 1)], [(503, OFF_GRID)]),
        ([hold(0, 503)], [(503, OFF_GRID)]),
        ([hold(0, 42)], [(0, SHORT_HOLD)]),
        ([hold(0, 1000), *(tap(500, lane) for lane in range(1, 7))], [(500, WIDE_CHORD)]),
        ([hold(0, 500), *(tap(500, lane) for lane in range(1, 7))], []),
        ([tap(0), tap(21)], [(21, WIDE_CHORD)]),
        ([hold(4000, 5500), tap(6000)], [(4000, PAST_AUDIO)]),
    ],
)
def test_each_problem_is_found_at_its_place(notes, found):
    assert [problem[:2] for problem in problems_of(chart(*notes), 5000)] == found


def test_a_gap_is_between_neighbours_in_one_key_mode():
    def stream(step_ms, name, keys=4):
        return chart(*(tap(step_ms * step, step % 4) for step in range(400)), keys=keys, name=name)

    easy, hard = stream(500, "Easy"), stream(50, "Hard")
    assert [problem.kind for problem in problems_of(easy, others=[hard])] == [GAP]
    assert problems_of(easy, others=[hard, stream(250, "Normal")]) == []
    assert problems_of(easy, others=[stream(50, "Hard", keys=7)]) == []
