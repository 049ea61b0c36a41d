"""The one offer of the Precise ruleset, to a player who brings charts from elsewhere."""

from functools import partial

from take0.rules.ruleset import CLASSIC, PRECISE
from take0.store.settings.preferences import Preferences
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog

_MESSAGE = (
    "Classic judges as the original game does: wide windows, made for sparse charts.\n"
    "Precise suits charts from osu!mania, Etterna and Quaver: every millisecond counts, "
    "a slip costs only its own note, and mashing fails.\n"
    "You can change this in Settings."
)


def offer_precise(app: App, preferences: Preferences) -> None:
    """Ask which ruleset to use, unless that was asked before or Precise is in use."""
    settings = preferences.settings
    if settings.ruleset_asked or settings.ruleset != CLASSIC:
        return
    preferences.change(ruleset_asked=True)
    choices = [
        Choice("Keep Classic", action=Menu.BACK),
        Choice("Use Precise", partial(preferences.change, ruleset=PRECISE)),
    ]
    app.push(Dialog(app, "How should you be judged?", _MESSAGE, choices))
