from take0.modes.chapters import TUTORIAL_KEY
from take0.screens.menu import MenuScreen


def test_the_menu_points_to_the_tutorial_until_it_is_done(driver):
    menu = MenuScreen(driver.program.app, driver.program.profile, driver.program.boards, driver.program)
    assert "tutorial" in menu.items[1].about
    driver.program.profile.cleared[TUTORIAL_KEY] = True
    assert "tutorial" not in menu.items[1].about
