from take0.modes.rewards import ITEMS
from take0.playfield.effects import EFFECTS
from take0.playfield.skins import WIDE_SKINS
from tests.modes.test_rewards import run_of, store


def opened(driver, clears):
    store(driver.program.profile, *(run_of() for _ in range(clears)))
    driver.app.push(screen := driver.program.rewards_screen())
    driver.wait()
    return screen


def test_every_look_is_on_offer():
    looks = [("skin", name) for name in WIDE_SKINS] + [("effect", name) for name in EFFECTS]
    assert [(item.kind, item.name) for item in ITEMS] == looks


def test_buying_by_keys_asks_first_and_changes_the_view(driver):
    screen = opened(driver, 2)
    driver.press("down", "enter", "escape")
    assert screen.shop.balance == 300
    driver.press("enter", "enter")
    assert (screen.shop.balance, driver.program.lanes.view().skin) == (100, "orbs")
    driver.click(600, 180)
    driver.click(600, 627)
    assert driver.program.lanes.view().skin == "classic"


def test_too_few_points_buy_nothing(driver):
    screen = opened(driver, 1)
    driver.press("right", "down", "enter")
    assert driver.top is screen
    assert driver.app.toasts.texts == ["Clear songs to earn 50 more points."]


def test_the_preview_comes_to_rest_until_the_next_choice(driver):
    screen = opened(driver, 0)
    driver.wait(13000, frame_ms=1000)
    assert not screen.animating
    driver.press("down")
    assert screen.animating
