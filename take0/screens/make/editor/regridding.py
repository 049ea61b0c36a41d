"""The question that comes with a new grid: do the notes follow their beats, or keep their times?"""

from collections.abc import Callable
from functools import partial

from take0.ui.app import App
from take0.ui.input.bindings import Editor, Menu
from take0.ui.widgets.dialog import Choice, Dialog

_MESSAGE = (
    "Notes that follow their beats move with the grid, which suits notes that were placed on its lines. "
    "Notes that keep their times stay with the sound, which suits notes that already sound right."
)


class _Question(Dialog):
    def may_quit(self) -> bool:
        return False  # the new grid isn't in the chart yet, so nothing else would ask before losing it


def ask_keep_beats(app: App, chart_count: int, then: Callable[[bool], object]) -> None:
    """Call `then` with the charter's choice, unless they cancel."""
    choices = [
        Choice("Follow their beats", partial(then, True), Editor.KEEP_BEATS),
        Choice("Keep their times", partial(then, False), Editor.KEEP_TIMES),
        Choice("Cancel the change", action=Menu.BACK),
    ]
    reach = f" The choice holds for all {chart_count} charts." if chart_count > 1 else ""
    app.push(_Question(app, "Move the notes too?", _MESSAGE + reach, choices))
