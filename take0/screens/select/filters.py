"""The filter and sort buttons at the top of song select, and the dialog that has them all."""

from functools import partial

from take0.screens.select.browse import Browser
from take0.screens.select.view import KEY_FILTERS, TOP_LEVEL, Order, Shelf
from take0.ui import widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, Select
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice, FormDialog
from take0.ui.widgets.form import Row, Slider, Stepper, Toggle


def draw_filters(canvas: Canvas, browser: Browser) -> None:
    view = browser.view
    by_level = bool(view.level_from or view.level_below)
    buttons = (
        (124, _keys_label(view.key_mode), browser.step_key_mode, bool(view.key_mode), Select.KEY_MODE),
        (212, view.level_label, browser.step_band, by_level, Select.DIFFICULTY),
        (176, _shelf_label(browser.shelf), browser.step_shelf, view.shelf is not Shelf.ALL, Select.SHELF),
        (172, f"By {view.order}", browser.step_order, view.reverse, Select.SORT),
    )
    left = 532
    for width, label, click, lit, action in buttons:
        widgets.button(canvas, (left, 26, width, 36), label, click, lit, action)
        left += width + 8


class ViewDialog(FormDialog):
    """Every way to arrange the list. A change shows at once."""

    def __init__(self, app: App, browser: Browser) -> None:
        self.browser = browser
        super().__init__(app, "Sort and filter", self._rows, Choice("Done"))

    def commands(self) -> list[Command]:
        return [Command(Menu.CLOSE, "Done", self.app.pop), *self.form.commands()]

    def status(self) -> str:
        return f"{len(self.browser.rows.charts):,} of {len(self.browser.columns.charts):,} charts"

    def _rows(self) -> list[Row]:
        browser, view = self.browser, self.browser.view

        def setter(name: str) -> partial[None]:
            return partial(self._set, name)

        level = partial(Slider, low=0, high=TOP_LEVEL, text=lambda level: f"{level:g}" if level else "Any")
        shelf_help = f"{Select.COLLECT} puts a song in a collection, and Delete hides one."
        latin_help = "Titles and artists in Latin letters, where the chart has them."
        return [
            Stepper("Sort by", "Each row shows its value.", view.order, setter("order"), list(Order)),
            Toggle("Reverse", "Turn the order round.", view.reverse, setter("reverse")),
            Toggle(
                "Group by pack",
                f"{Select.PREVIOUS_PACK} and {Select.NEXT_PACK} jump by pack.",
                view.by_pack,
                setter("by_pack"),
            ),
            Stepper("Show", shelf_help, browser.shelf, browser.open_shelf, browser.shelves(), _shelf_label),
            Stepper(
                "Key mode",
                "The number of lanes.",
                view.key_mode,
                setter("key_mode"),
                KEY_FILTERS,
                _keys_label,
            ),
            level("Difficulty from", "At the chosen rate.", view.level_from, self._set_from),
            level("Difficulty below", "At the chosen rate.", view.level_below, self._set_below),
            Toggle("Romanized titles", latin_help, view.romanized, setter("romanized")),
        ]

    def _set(self, name: str, value: object) -> None:
        self.browser.change(**{name: value})

    def _set_from(self, level: float) -> None:
        below = self.browser.view.level_below
        self.browser.change(level_from=int(level), level_below=below if below > level else 0)

    def _set_below(self, level: float) -> None:
        low = self.browser.view.level_from
        if level and not self.browser.view.level_below:  # the first step from "Any" goes just above the floor
            level = min(TOP_LEVEL, max(level, low + 1))
        self.browser.change(level_below=int(level) if level > low else 0)


def _keys_label(key_mode: int) -> str:
    return f"{key_mode}K only" if key_mode else "All keys"


def _shelf_label(shelf: tuple[Shelf, str]) -> str:
    return shelf[1] or shelf[0]
