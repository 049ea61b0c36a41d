from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.chart.entries import ChartEntry, SongEntry
from take0.modes.rewards import ITEMS, progress_after
from take0.rules import Conditions, Input, autoplay
from take0.rules.ranking import Standing
from take0.rules.replay import Replay
from take0.rules.result import Result
from take0.rules.ruleset import Judgment
from take0.rules.run import Run
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.runs import StoredRun
from take0.store.profile.shop import Shop, equipped, song_progress
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap

ORBS = ITEMS[1]
SONG = SongEntry("song", tuple(ChartEntry(path=Path(h), title="Song", note_hash=h) for h in "aab"), (4,))


def run_of(chart_hash="a", hp=100, hits=60, breaks=0, standing=Standing.RANKED):
    counts = dict.fromkeys(Judgment, 0) | {Judgment.AWESOME: hits, Judgment.BREAK: breaks}
    result = Result(chart_hash=chart_hash, score=1, max_combo=hits, hp=hp, counts=counts)
    return StoredRun(result=result, standing=standing)


def store(scores, *runs):
    for run in runs:
        scores.runs.add(run, Replay(()))


@pytest.fixture
def scores(tmp_path):
    with closing(Profile(Paths.under(tmp_path), pytest.fail)) as scores:
        yield scores


def test_only_a_players_clear_earns_points():
    runs = run_of(), run_of(breaks=60), run_of(hp=0), run_of(standing=Standing.AUTOPLAY), run_of(hits=0)
    assert [run.points for run in runs] == [150, 50, 0, 0, 0]


@given(st.integers(1, 200))
def test_short_charts_pay_no_more_for_each_note(hits):
    assert run_of(hits=hits).points == min(150, int(hits * 2.5))


def test_each_play_of_a_song_counts_once(scores):
    run = run_of()
    store(scores, run, run, run_of("b", hp=0), run_of("other"), run_of(standing=Standing.AUTOPLAY))
    assert song_progress(scores, SONG).level == 2
    assert Shop(scores, [SONG]).balance == 300
    store(scores, run_of("b"))
    assert song_progress(scores, SONG).level == 3


@given(st.integers(0, 60))
def test_the_plays_left_are_exactly_those_to_the_next_level(plays):
    level, _, left, share = progress_after(plays)
    assert 0 <= share <= 1
    assert progress_after(plays + left).level == min(10, level + 1)
    assert progress_after(plays + left - bool(left)).level == level


def test_an_item_is_paid_for_once_at_the_discounted_price(scores):
    store(scores, run_of())
    assert not Shop(scores, [SONG]).buy(ORBS)
    store(scores, run_of(), run_of())
    shop = Shop(scores, [SONG])
    assert shop.buy(ORBS)
    assert not shop.buy(ORBS)
    assert shop.balance == 450 - 180
    shop.use(ORBS)
    assert (equipped(scores, "skin"), equipped(scores, "effect")) == ("orbs", "classic")


def test_overspending_on_two_machines_shows_no_debt(scores):
    scores.purchases[ORBS.key] = 200
    assert Shop(scores, []).balance == 0


@pytest.mark.parametrize(
    ("name", "paid"), [("orbs", "x"), ("orbs", -5), ("orbs", True), ("neon", 0), ("gone", 0), ([], 0)]
)
def test_damaged_marks_fall_back_on_the_default(scores, name, paid):
    scores.purchases[ORBS.key] = paid
    scores.equipped["skin"] = name
    scores._forget()  # so that they are read from the file
    assert equipped(scores, "skin") == "classic"
    assert Shop(scores, []).balance == 0


def earned(scores, chart, conditions=None, extra_presses_ms=()):
    """Play `chart` perfectly, with extra presses in its lane, and return what that adds to the balance."""
    before = Shop(scores, []).balance
    run = Run(chart, conditions=conditions)
    extra = [
        Input(ms + late, action, 0) for ms in extra_presses_ms for late, action in enumerate(("down", "up"))
    ]
    for event in sorted([*autoplay(chart).inputs, *extra], key=lambda event: event.time_ms):
        run.play(event)
    run.judge.finish()
    FreePlay().conclude(run, scores)
    return Shop(scores, []).balance - before


A_MINUTE = chart_of(*(tap(1000 * second) for second in range(1, 61)))


def test_a_short_dense_chart_pays_only_for_its_seconds(scores):
    assert (
        earned(scores, chart_of(*(tap(1000 + 100 * row, lane) for row in range(20) for lane in range(4))))
        == 5
    )


def test_repeating_one_chart_pays_less_and_less(scores):
    assert [earned(scores, A_MINUTE) for _ in range(5)] == [150, 150, 150, 75, 37]


def test_eased_runs_and_stray_presses_pay_less(scores):
    assert earned(scores, A_MINUTE, Conditions(("no-fail",))) == 75
    assert earned(scores, A_MINUTE, extra_presses_ms=range(500, 60_000, 1000)) == 75
