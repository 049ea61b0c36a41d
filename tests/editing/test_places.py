from itertools import pairwise

import pytest
from hypothesis import given

from take0.chart import Grid, Tempo
from take0.editing.places import Bars, time_text, typed_place_ms
from tests.builders import grids

_BARS = Bars(Grid((Tempo(2500, 120), Tempo(5500, 60, 3), Tempo(9500, 120, 4, 1))))


@pytest.mark.parametrize(
    ("time_ms", "place"),
    [
        (0, (0, 4)),
        (500, (1, 1)),
        (2499.6, (2, 1)),
        (5000, (3, 2)),
        (5500, (4, 1)),
        (9500, (5, 2)),
        (11000, (6, 1)),
    ],
)
def test_bars_count_from_the_first_line_in_the_song_through_changes(time_ms, place):
    assert (_BARS.number_at(time_ms), _BARS.beat_at(time_ms)) == place


@given(grids())
def test_each_bar_line_has_the_next_number_and_is_found_by_it(grid):
    bars, lines_ms = Bars(grid), grid.bars(-1, 25_000)
    if all(later - earlier > 3 for earlier, later in pairwise(lines_ms)):
        first = bars.number_at(lines_ms[0]) if lines_ms else 1
        for number, time_ms in enumerate(lines_ms[:: 1 + len(lines_ms) // 20]):
            number = first + number * (1 + len(lines_ms) // 20)
            assert bars.number_at(time_ms) == number
            assert bars.start_ms(number) == pytest.approx(time_ms, abs=1)


@pytest.mark.parametrize(
    ("text", "time_ms"),
    [
        ("4", 5500),
        (" Bar 2 ", 2500),
        ("1:11", 71_000),
        ("１：１１．５", 71_500),
        ("1:11,25", 71_250),
        ("1:02:03", 3_723_000),
        ("01:11:250 (71250|0,71400|2) - ", 71_250),
        ("71250ms", 71_250),
        ("71.25 s", 71_250),
        *((text, None) for text in ("", "soon", "1.5", "1:", "9" * 300, "nan s")),
    ],
)
def test_typed_places(text, time_ms):
    assert typed_place_ms(text, _BARS) == time_ms


def test_times_round_as_a_whole():
    assert [time_text(ms) for ms in (59_999.7, 71_250, -20)] == ["1:00.000", "1:11.250", "-0:00.020"]
