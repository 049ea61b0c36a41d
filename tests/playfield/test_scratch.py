from dataclasses import replace

import pytest

from take0.playfield.view import lane_colors
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.windowed import song_folder


@pytest.mark.parametrize("keys", [6, 8])
def test_a_turntable_lane_is_wide_and_red(driver, tmp_path, keys):
    chart = replace(chart_of(tap(1000), tap(9000)), keys=keys, has_scratch=True)
    driver.program.play(FreePlay(path=song_folder(tmp_path / "song", chart), auto=True))
    driver.wait(60)
    driver.wait_until(700)
    canvas, field = driver.app.canvas, driver.app.top.playfield
    assert field.lanes.widths[0] > 1.5 * max(field.lanes.widths[1:])
    assert field.colors[1:] == lane_colors(keys - 1, False)
    column = [canvas.surface.get_at((canvas.x(field.lanes.left + 20), y)) for y in range(canvas.y(520))]
    assert any(red > 240 and green < 90 and blue < 90 for red, green, blue, _ in column)
