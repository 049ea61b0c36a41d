"""The second stage of a course, whose curse the seed chooses."""

from contextlib import contextmanager

import pytest

from tests.builders import tap
from tests.player.senses import FIRST_CLICK_MS, clicks_heard_s, notes_seen, playing, set_up, song

SEEDS = {"upside-down": 0, "fade-out": 1, "mirror": 9, "tide": 10, "poison": 14, "eclipse": 29}
LEFT_LANE_X, RIGHT_LANE_X, HP_X = 437, 843, 883  # of 8K
FAR_Y, NEAR_Y = 66, 441  # of notes that are 0.8 and 0.2 s away


@contextmanager
def cursed_stage(home, curse):
    """One second into it. The chart is shorter than any bundled one, so the length range picks it."""
    song(home / "songs" / "short", tap(1200), tap(1800), tap(5000), keys=8)
    set_up(reduced_motion="true")  # the tide and the eclipse then hold still
    course = ("--course", "--keys", 8, "--stages", 50, "--length", "0:00-0:10", "--seed", SEEDS[curse])
    with playing(*course, "--auto") as game:
        game.wait_for(lambda: clicks_heard_s(game))
        game.wait(8, step_s=0.2)
        game.wait_for(lambda: len(clicks_heard_s(game)) == 2)
        game.wait_until(clicks_heard_s(game)[1] - FIRST_CLICK_MS / 1000 + 1.0)
        yield game


@pytest.mark.parametrize(
    ("curse", "x", "heights"),
    [
        ("fade-out", LEFT_LANE_X, [FAR_Y]),
        ("eclipse", LEFT_LANE_X, [NEAR_Y]),
        ("mirror", RIGHT_LANE_X, [FAR_Y, NEAR_Y]),
        ("tide", LEFT_LANE_X, [417]),  # at 1.09 times the speed, the far note is still out of sight
    ],
)
def test_a_curse_changes_which_notes_are_seen_and_where(home, curse, x, heights):
    with cursed_stage(home, curse) as game:
        assert notes_seen(game, x) == pytest.approx(heights, abs=4)


def test_upside_down_notes_rise(home):
    with cursed_stage(home, "upside-down") as game:
        seen = notes_seen(game, LEFT_LANE_X, top=190, bottom=720)
        assert seen == pytest.approx([720 - NEAR_Y, 720 - FAR_Y], abs=4)


def test_poison_drains_the_hp_bar(home):
    def hp():
        return (game.pixels()[236:566, HP_X].max(axis=1) > 150).mean() * 200

    with cursed_stage(home, "poison") as game:
        assert hp() == pytest.approx(200, abs=2)
        game.wait(3.8)  # the last 3 s without a hit, at 4 HP a second
        assert hp() == pytest.approx(188, abs=2)
