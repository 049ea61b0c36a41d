"""Choosing mods and the rate."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from take0.rules.conditions import MODS, RATES, Conditions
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
        eases = self.conditions.eases
        return "These make a run easier, so it sets no record." if eases else "Runs count as records."

    def _rows(self) -> list[Row]:
        conditions = self.conditions
        return [
            Slider(
                "Rate",
                "The song's speed. The timing windows stay as they are.",
                conditions.rate,
                self._set_rate,
                RATES[0],
                RATES[-1],
                0.05,
                "{:.2f}×".format,
            ),
            Toggle(
                "Keep the pitch",
                "Off, a faster song is higher too.",
                self.preferences.settings.keep_pitch,
                lambda on: self.preferences.change(keep_pitch=on),
            ),
            *(
                Toggle(mod.label, mod.help, name in conditions.mods, partial(self._toggle, name))
                for name, mod in MODS.items()
            ),
        ]

    def _set_rate(self, rate: float) -> None:
        self.conditions = replace(self.conditions, rate=rate)

    def _toggle(self, name: str, _: bool) -> None:
        self.conditions = self.conditions.toggled(name)
