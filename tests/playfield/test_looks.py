import numpy as np
import pygame
import pytest

from take0.playfield.effects import EFFECTS
from take0.playfield.field import Playfield
from take0.playfield.skins import SKINS
from take0.playfield.view import View
from take0.ui import theme
from take0.ways.free import FreePlay
from tests.builders import chart_of, hold, tap
from tests.windowed import song_folder


def drawn(driver, draw, **look):
    """Brightness by row."""
    canvas = driver.app.canvas
    canvas.surface.fill((0, 0, 0))
    draw(Playfield(4, View(**look)), canvas)
    return pygame.surfarray.array3d(canvas.surface).sum(axis=(0, 2))


@pytest.mark.parametrize("upward", [False, True])
@pytest.mark.parametrize("skin", SKINS)
def test_notes_are_centred_on_their_time_and_holds_have_no_gap(driver, skin, upward):
    def rows_of(note):
        rows = drawn(
            driver, lambda field, canvas: field.draw_notes(canvas, 0, [note], 0), skin=skin, upward=upward
        )
        return np.flatnonzero(rows)

    head_y, tail_y = (driver.app.canvas.y(Playfield(4, View(upward=upward)).y_of(ms)) for ms in (200, 600))
    assert rows_of(tap(200)).mean() == pytest.approx(head_y, abs=1)
    assert set(range(*sorted((head_y, tail_y)))) <= set(rows_of(hold(200, 600)))


@pytest.mark.parametrize("skin", SKINS)
def test_fading_hides_every_skin(driver, skin):
    def draw(field, canvas):
        field.draw_notes(canvas, 0, [hold(50, 150)], 0)

    assert not drawn(driver, draw, skin=skin, fade="out").any()
    assert drawn(driver, draw, skin=skin, fade="in").any()


@pytest.mark.parametrize("effect", EFFECTS)
def test_effects_follow_the_comfort_settings(driver, effect):
    def rows(age_ms, **look):
        return drawn(
            driver,
            lambda field, canvas: field.draw_burst(canvas, 1, age_ms, theme.CYAN),
            effect=effect,
            **look,
        )

    assert 0 < rows(60, reduced_flashing=True).sum() < 0.6 * rows(60).sum()
    assert np.array_equal(rows(0, reduced_motion=True), rows(100, reduced_motion=True))
    down, up = rows(60), rows(60, upward=True)[::-1]
    heights = np.arange(len(down))
    assert np.average(heights, weights=up) == pytest.approx(np.average(heights, weights=down), abs=2)


@pytest.mark.parametrize("upward", [False, True])
def test_the_combo_shows_on_a_tall_lane_cover(driver, tmp_path, upward):
    driver.program.preferences.change(lane_cover=70, upward_scroll=upward)
    path = song_folder(tmp_path / "song", chart_of(tap(100), tap(200), tap(9000)))
    driver.program.play(FreePlay(path=path, auto=True))
    driver.wait(60)
    driver.wait_until(1500)
    canvas = driver.app.canvas
    combo = canvas.surface.subsurface(canvas.rect(View(upward=upward).box(600, 170, 80, 50)))
    assert pygame.surfarray.array3d(combo).min(axis=2).max() > 120
