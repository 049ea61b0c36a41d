import pytest

from take0.chart import Grid, Tempo
from take0.charting.drafting import bar_spans
from take0.charting.tempo_map import recounted, shifted, tempo_text

STEPS = Grid((Tempo(100, 120), Tempo(2600, 150, 4, 1), Tempo(5000, 100, 4, 3)))


def beats(grid):
    return [round(line.time_ms) for line in grid.lines(100, 12_000)]


def test_halving_keeps_every_other_beat_and_bar_across_changes():
    half = recounted(STEPS, 0.5)
    assert beats(half) == beats(STEPS)[::2]
    assert half.bars(100, 12_000) == pytest.approx(STEPS.bars(100, 12_000)[::2])
    assert recounted(half, 2) == STEPS


def test_bars_are_counted_through_the_changes():
    assert recounted(STEPS, beats_per_bar=3).bars(100, 12_000) == pytest.approx(beats(STEPS)[::3])
    assert recounted(STEPS, later_beats=1).bars(100, 12_000) == pytest.approx(beats(STEPS)[1::4])


def test_a_shift_moves_every_beat():
    assert beats(shifted(STEPS, 5)) == [time_ms + 5 for time_ms in beats(STEPS)]


def test_a_moving_tempo_is_named_by_its_range():
    assert (tempo_text(STEPS), tempo_text(Grid.steady(172.662))) == ("100–150 BPM", "172.662 BPM")


def test_the_first_bar_takes_in_the_upbeat():
    assert bar_spans(STEPS, 8000)[:3] == [(0, 2099), (2100, 3799), (3800, 5599)]
