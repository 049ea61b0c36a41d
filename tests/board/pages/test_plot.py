import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.board.judging.judged import CryptFacts, Graph, LaneFacts
from take0.board.pages.plot import plot_of

CLASSIC = LaneFacts("classic", 99.0, "SSS", 10, "", (), 1.0, 0, {})
CRYPT = CryptFacts(7, 1, False, 10, {})
TIMES = st.integers(-(10**9), 10**9)


def test_late_hits_lie_above_the_middle_and_time_runs_to_the_right():
    hits = [(10_000, 50), (20_000, 100), (30_000, -51)]
    plot = plot_of(Graph(hits, [15_000], [(0, 100), (40_000, 25)]), CLASSIC)
    assert plot.dots == [(25, 28, "near"), (50, 6, "late"), (75, 72.4, "early")]
    assert (plot.misses, plot.life, plot.near_height) == ([37.5], [(0, 0), (100, 75)], 22)
    assert plot.ticks == [(0, 0), (25, 10_000), (50, 20_000), (75, 30_000)]


@pytest.mark.parametrize("facts", [CLASSIC, CRYPT])
@given(
    st.lists(st.tuples(TIMES, st.integers(-500, 500)), max_size=4),
    st.lists(TIMES, max_size=4),
    st.lists(st.tuples(TIMES, st.integers(0, 100)), max_size=4),
)
def test_any_graph_fits_its_box(facts, hits, misses, life):
    plot = plot_of(Graph(hits, misses, life), facts)
    places = [*plot.misses, *(place for point in plot.dots + plot.life for place in point[:2])]
    assert all(0 <= place <= 100 for place in places)
    assert 1 <= len(plot.ticks) <= 6
