from take0.modes.chapters import TUTORIAL_KEY
from take0.screens.menu import MenuScreen
from take0.screens.play.launch import Request
from take0.screens.select.screen import SelectScreen


def test_the_menu_points_to_the_tutorial_until_it_is_done(driver):
    menu = MenuScreen(driver.context, SelectScreen(driver.context, Request(), None))
    assert "tutorial" in menu.items[1].about
    driver.context.scores.cleared[TUTORIAL_KEY] = True
    assert "tutorial" not in menu.items[1].about
