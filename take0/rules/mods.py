"""Mods and rate. Each is a change to the chart, the ruleset or the view; the judge knows of none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from take0.chart import Chart, Note
from take0.files.errors import Take0Error
from take0.files.jsonfile import quoted
from take0.rules.chance import shuffled
from take0.rules.ruleset import FULL_GAUGE, MAX_HP, Judgment, Ruleset

RATES = tuple(step / 20 for step in range(10, 41))


class Mod(NamedTuple):
    label: str
    help: str
    eases: bool = False
    excludes: str = ""


MODS = {
    "mirror": Mod("Mirror", "Left and right change places."),
    "random": Mod("Random", "The lanes are shuffled anew for each run.", eases=True),
    "no-holds": Mod("No holds", "Each hold becomes a tap.", eases=True),
    "fade-in": Mod("Fade in", "Notes appear only as they near the line.", excludes="fade-out"),
    "fade-out": Mod("Fade out", "Notes vanish before they reach the line.", excludes="fade-in"),
    "no-fail": Mod("No-fail", "HP never runs out.", eases=True, excludes="sudden-death"),
    "sudden-death": Mod("Sudden death", "One Break ends the run.", excludes="no-fail"),
    "auto-fever": Mod("Auto fever", "Fever starts as soon as its gauge is full.", eases=True),
}


@dataclass(frozen=True)
class Conditions:
    """What a run is played under. `seed` orders the lanes of the random mod."""

    mods: tuple[str, ...] = ()
    rate: float = 1.0
    seed: int = 0

    @classmethod
    def checked(cls, mods: Iterable[str], rate: float = 1.0, seed: int = 0) -> Self:
        names = [name.lower().replace("_", "-").replace(" ", "-") for name in mods]
        for name in names:
            if name not in MODS:
                raise Take0Error(f"{quoted(name)} isn't a mod; the mods are {', '.join(MODS)}")
            if MODS[name].excludes in names:
                raise Take0Error(f"the mods {name} and {MODS[name].excludes} can't go together")
        if round(rate, 6) not in RATES:
            raise Take0Error(f"the rate should be 0.5 to 2 in steps of 0.05, not {rate:g}")
        return cls(tuple(name for name in MODS if name in names), round(rate, 6), seed)

    @property
    def eases(self) -> bool:
        """Whether a run under them may be easier, and so sets no record."""
        return self.rate < 1 or any(MODS[name].eases for name in self.mods)

    @property
    def labels(self) -> list[str]:
        return [f"{self.rate:g}×"] * (self.rate != 1) + [MODS[name].label for name in self.mods]

    def toggled(self, mod: str) -> "Conditions":
        mods = (set(self.mods) ^ {mod}) - {MODS[mod].excludes}
        return replace(self, mods=tuple(name for name in MODS if name in mods))

    def chart_for(self, chart: Chart) -> Chart:
        if not {"mirror", "random", "no-holds"} & set(self.mods):
            return chart
        lanes = list(range(chart.keys))
        lanes = shuffled(lanes, f"lanes {self.seed}") if "random" in self.mods else lanes
        lanes = lanes[::-1] if "mirror" in self.mods else lanes
        holds = "no-holds" not in self.mods
        notes = (
            Note(time_ms, lanes[lane], end_ms if holds else time_ms) for time_ms, lane, end_ms in chart.notes
        )
        return replace(chart, notes=tuple(sorted(notes)))

    def ruleset(self) -> Ruleset:
        ruleset = Ruleset(rate=self.rate)
        if "no-fail" in self.mods:
            ruleset = replace(ruleset, min_hp=1)
        if "sudden-death" in self.mods:
            ruleset = replace(ruleset, hp_change={**ruleset.hp_change, Judgment.BREAK: -MAX_HP})
        if "auto-fever" in self.mods:
            ruleset = replace(ruleset, auto_fever_gauge=FULL_GAUGE)
        return ruleset
