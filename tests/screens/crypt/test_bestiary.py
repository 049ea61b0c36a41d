import pygame
import pytest

from take0.crypt.foes import KINDS
from take0.screens.crypt.bestiary import BestiaryScreen, demo


def _page(driver):
    canvas = driver.app.canvas
    return pygame.surfarray.array3d(canvas.surface.subsurface(canvas.rect((660, 90, 560, 550))))


def test_a_met_foe_moves_in_colour_and_the_rest_keep_still_in_the_dark(driver):
    driver.app.push(BestiaryScreen(driver.app, {"Grub"}))
    driver.wait()
    first = _page(driver)
    driver.wait(650)
    assert (_page(driver) != first).any()
    assert first[:40, :40].max() > 200
    driver.press("right")
    first = _page(driver)
    driver.wait(650)
    assert (_page(driver) == first).all()
    assert first[:, :80].max() < 120


def test_a_click_chooses_a_foe_and_the_keys_wrap_round(driver):
    driver.app.push(screen := BestiaryScreen(driver.app, KINDS))
    driver.press("up")
    assert screen.index == 16
    driver.click(400, 250)
    assert screen.index == 6


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_room_keeps_time_with_the_cadence_shown_above_it(kind):
    risen = [world.foes[0].wind_up and world.foes[0].wind_up.move for world in demo(kind)]
    assert risen[3:7] == list(kind.cadence)
