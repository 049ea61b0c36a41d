import pytest

from tests.builders import hold, tap
from tests.player.senses import LANE_X, LINE_Y, PX_PER_S, notes_seen, playing, set_up, song, song_start_s


def heights(*ahead_s):
    return pytest.approx([LINE_Y - PX_PER_S * seconds for seconds in ahead_s], abs=4)


def test_notes_are_drawn_in_their_lanes_and_fall_with_the_song(tmp_path):
    with playing(song(tmp_path, tap(1500, 0), tap(1800, 0), tap(1600, 3))) as game:
        start_s = song_start_s(game)
        game.wait_until(start_s + 1.0)
        assert [notes_seen(game, x) for x in LANE_X] == [heights(0.8, 0.5), [], [], heights(0.6)]
        game.wait_until(start_s + 1.3)
        assert [notes_seen(game, x) for x in LANE_X] == [heights(0.5, 0.2), [], [], heights(0.3)]


def test_a_hold_is_drawn_from_its_head_to_its_tail(tmp_path):
    with playing(song(tmp_path, hold(1300, 1700, 0))) as game:
        game.wait_until(song_start_s(game) + 1.0)
        lane = game.pixels()[:, LANE_X[0]].max(axis=1)
        assert lane[135:360].min() > 60
        assert lane[:110].max() < 40


def test_the_score_is_drawn_and_changes_with_a_hit(tmp_path):
    def digits():
        return game.pixels()[60:114, 1000:].min(axis=2) > 220

    with playing(song(tmp_path, tap(1000), tap(3000))) as game:
        start_s = song_start_s(game)
        zeros = digits()
        assert zeros.sum() > 1000
        game.wait_until(start_s + 0.9)
        assert (digits() == zeros).all()
        game.press("d", start_s + 1.0)
        game.wait(0.3)
        assert digits().sum() > 1000
        assert (digits() != zeros).sum() > 200


@pytest.mark.parametrize("offset_ms", [80, -80])
def test_a_higher_visual_offset_draws_notes_later(tmp_path, offset_ms):
    set_up(visual_offset=offset_ms)
    with playing(song(tmp_path, tap(1500))) as game:
        game.wait_until(song_start_s(game) + 1.0)
        assert notes_seen(game, LANE_X[0]) == heights(0.5 + offset_ms / 1000)


@pytest.mark.parametrize(("mod", "seen_ahead_s"), [("fade-in", 0.2), ("fade-out", 0.8)])
def test_a_fade_hides_the_far_note_or_the_near_one(tmp_path, mod, seen_ahead_s):
    with playing(song(tmp_path, tap(1200), tap(1800)), "--mod", mod) as game:
        game.wait_until(song_start_s(game) + 1.0)
        assert notes_seen(game, LANE_X[0]) == heights(seen_ahead_s)
