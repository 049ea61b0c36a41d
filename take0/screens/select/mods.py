"""Choosing mods and the rate."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from take0.rules.conditions import MODS, RATES, Conditions
from take0.screens.pieces import pitch_row
from take0.store.settings.preferences import Preferences
from take0.ui.app import App
from take0.ui.widgets.dialog import Choice, FormDialog
from take0.ui.widgets.form import Row, Slider, Toggle


class ModsDialog(FormDialog):
    def __init__(
        self, app: App, preferences: Preferences, conditions: Conditions, use: Callable[[Conditions], object]
    ) -> None:
        self.app = app
        self.preferences = preferences
        self.conditions = conditions
        super().__init__(app, "Mods and rate", self._rows, Choice("Use", lambda: use(self.conditions)))

    def status(self) -> str:
        eases = self.conditions.mods_ease
        return "These make a run easier, so it sets no record." if eases else "Each rate has its own records."

    def _rows(self) -> list[Row]:
        rate_help = "The song's speed. The timing windows stay as they are."
        rate_slider = partial(Slider, low=RATES[0], high=RATES[-1], step=0.05, text="{:.2f}×".format)
        rows: list[Row] = [
            rate_slider("Rate", rate_help, self.conditions.rate, self._set_rate),
            pitch_row(self.preferences, "Off, a faster song is higher too."),
        ]
        for name, mod in MODS.items():
            chosen = name in self.conditions.mods
            rows.append(Toggle(mod.label, mod.help, chosen, partial(self._toggle, name)))
        return rows

    def _set_rate(self, rate: float) -> None:
        self.conditions = replace(self.conditions, rate=rate)

    def _toggle(self, name: str, _: bool) -> None:
        self.conditions = self.conditions.toggled(name)
