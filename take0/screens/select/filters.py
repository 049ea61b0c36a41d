"""The filter and sort buttons at the top of song select."""

from take0.screens.select.browse import DIFFICULTY_BANDS, Browser
from take0.ui import widgets
from take0.ui.input.bindings import Select
from take0.ui.render.canvas import Canvas


def draw_filters(canvas: Canvas, browser: Browser) -> None:
    low, high = browser.band
    by_level = browser.band != DIFFICULTY_BANDS[0]
    level = f"Level {low:g}–{high:g}" if high < 99 else f"Level {low:g}+"
    keys = f"{browser.key_mode}K only" if browser.key_mode else "All keys"
    buttons = (
        (132, keys, browser.step_key_mode, bool(browser.key_mode), Select.KEY_MODE),
        (190, level if by_level else "Any level", browser.step_band, by_level, Select.DIFFICULTY),
        (190, "Favourites", browser.toggle_favourites_only, browser.favourites_only, Select.FAVOURITES_ONLY),
        (172, f"By {browser.order}", browser.step_order, False, Select.SORT),
    )
    left = 532
    for width, label, click, lit, action in buttons:
        widgets.button(canvas, (left, 26, width, 36), label, click, lit, action)
        left += width + 8
