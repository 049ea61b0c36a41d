import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.chart import Grid, Tempo
from take0.editing.tempo_points import with_beat_dragged, with_beat_moved, with_stretch

_TWO = Grid((Tempo(1000, 120), Tempo(9000, 150)))


def beats(grid, to_ms=12_000):
    return list(grid.lines(1000, to_ms))


def test_the_tempo_before_a_moved_beat_follows_and_a_second_move_leaves_the_first():
    grid = with_beat_moved(Grid.steady(120), 5000, 4000)
    assert grid.tempos == (Tempo(0, 150), Tempo(4000, 150, 4, 2))
    grid = with_beat_moved(grid, 6000, 6500)
    assert grid.tempos == (Tempo(0, 150), Tempo(4000, 120, 4, 2), Tempo(6500, 120, 4, 3))


@pytest.mark.parametrize("from_ms", [500, 1000])
def test_the_first_beat_has_no_tempo_before_it(from_ms):
    assert with_beat_moved(Grid.steady(120, 1000), from_ms, from_ms + 20) == Grid.steady(120, 1020)


@given(st.integers(1, 15), st.floats(-240, 240))
def test_a_moved_beat_lands_there_and_every_other_keeps_its_number(beat, by_ms):
    old = beats(_TWO)
    new = beats(with_beat_moved(_TWO, old[beat].time_ms, old[beat].time_ms + by_ms))
    assert new[beat].time_ms == pytest.approx(old[beat].time_ms + by_ms)
    assert [line.on_bar for line in new] == [line.on_bar for line in old]
    assert new[16:] == old[16:]


@pytest.mark.parametrize("to_ms", [0, 1000, 1100, 9000, 9500])
def test_a_beat_is_not_moved_onto_or_past_a_point(to_ms):
    assert with_beat_moved(_TWO, 5000, to_ms) is None


def test_a_heard_stretch_starts_on_its_nearest_beat_and_changes_nothing_outside():
    grid = with_stretch(_TWO, Grid.steady(200, 3650), 3000, 6500)
    assert grid.tempos == (Tempo(1000, 120), Tempo(3050, 200, 4, 2), Tempo(6500, 120, 4, 3), Tempo(9000, 150))


def test_a_stretch_heard_from_the_start_to_the_end_is_the_whole_map():
    heard = Grid((Tempo(300, 100), Tempo(5100, 90)))
    assert with_stretch(_TWO, heard, 0, None) == heard


def test_drags_keep_a_song_steady_until_an_earlier_beat_would_leave_its_sound():
    grid = with_beat_dragged(Grid.steady(120), [], 5000, 4000)
    assert grid == Grid.steady(150)
    assert len(with_beat_dragged(grid, [4000], 40_000, 40_030).tempos) == 1
    bent = with_beat_dragged(grid, [4000], 8000, 9000)
    assert [tempo[:2] for tempo in bent.tempos] == [(0, 150), (4000, 120)]
    assert with_beat_dragged(grid, [4000], 2000, 2100).snap(4000, 1) == 4000
    assert with_beat_dragged(grid, [4000], 0, 20) == Grid.steady(150, 20)
