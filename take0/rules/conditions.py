"""What a run is played under. Each part changes the chart, the ruleset or the view; the judge knows of none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple, Self

from take0.chart import Chart, Note
from take0.chart.scroll import Scroll
from take0.files.errors import Take0Error
from take0.files.jsonfile import quoted
from take0.rules.chance import shuffled
from take0.rules.ruleset import CLASSIC, FULL_GAUGE, HP_CHANGE, MAX_HP, MAX_TIER, RULESETS, Judgment, Ruleset

RATES = tuple(step / 20 for step in range(10, 41))
_STAGE_RANGES = {
    "start_hp": (1, MAX_HP),
    "break_hp": (0, MAX_HP),
    "fault_hp": (0, MAX_HP),
    "drain_ms": (0, 60_000),
    "healing_tier": (1, MAX_TIER),
}


class Mod(NamedTuple):
    """A change that the player asks for. One that `eases` may make a run easier, so the run sets no record."""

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
    "constant": Mod("Constant speed", "The chart's speed changes, stops and reversals are off."),
    "no-fail": Mod("No-fail", "HP never runs out.", eases=True, excludes="sudden-death"),
    "sudden-death": Mod("Sudden death", "One Break ends the run.", excludes="no-fail"),
    "auto-fever": Mod("Auto fever", "Fever starts as soon as its gauge is full.", eases=True),
}


@dataclass(frozen=True)
class StageRules:
    """How a course changes the rules for one stage: the HP that is left, and what the curse costs.

    These are figures and not a curse's name, so that a replay stays right if a curse changes.
    """

    start_hp: int = MAX_HP
    break_hp: int = -HP_CHANGE[Judgment.BREAK]
    fault_hp: int = -HP_CHANGE[Judgment.FAULT]
    drain_ms: int = 0
    healing_tier: int = 1

    def __post_init__(self) -> None:
        for name, (low, high) in _STAGE_RANGES.items():
            value = getattr(self, name)
            if not (isinstance(value, int) and low <= value <= high):
                raise Take0Error(f"a stage's {name} should be from {low} to {high}, not {quoted(value)}")


@dataclass(frozen=True)
class Conditions:
    """The mods, rate and rules of a run. Raises Take0Error for any that don't exist or can't go together.

    `seed` orders the lanes of the random mod. `stage` is set in a course.
    """

    mods: tuple[str, ...] = ()
    rate: float = 1.0
    seed: int = 0
    ruleset_name: str = CLASSIC
    stage: StageRules | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "mods", _known_mods(self.mods))
        if not (isinstance(self.rate, int | float) and RATES[0] <= self.rate <= RATES[-1]):
            raise Take0Error(f"the rate should be 0.5 to 2, not {quoted(self.rate)}")
        if not isinstance(self.seed, Integral):
            raise Take0Error(f"the seed should be a whole number, not {quoted(self.seed)}")
        if self.ruleset_name not in RULESETS:
            raise Take0Error(f"{quoted(self.ruleset_name)} isn't a ruleset; use {' or '.join(RULESETS)}")

    @classmethod
    def checked(cls, mods: Iterable[str], rate: float = 1.0, seed: int = 0) -> Self:
        """Conditions as the game offers them, which is with the rate in steps of 0.05."""
        if round(rate, 6) not in RATES:
            raise Take0Error(f"the rate should be 0.5 to 2 in steps of 0.05, not {rate:g}")
        return cls(tuple(mods), round(rate, 6), seed)

    @property
    def eases(self) -> bool:
        """Whether a run under them may be easier, and so isn't ranked."""
        return self.rate < 1 or self.mods_ease

    @property
    def mods_ease(self) -> bool:
        return any(MODS[name].eases for name in self.mods)

    @property
    def labels(self) -> list[str]:
        """The ruleset, rate and mods as they are shown, without those that are the default."""
        ruleset = [] if self.ruleset_name == CLASSIC else [self.ruleset_name.title()]
        rate = [] if self.rate == 1 else [f"{self.rate:g}×"]
        return [*ruleset, *rate, *(MODS[name].label for name in self.mods)]

    def under(self, ruleset_name: str) -> "Conditions":
        return replace(self, ruleset_name=ruleset_name)

    def toggled(self, mod: str) -> "Conditions":
        """Return these conditions with `mod` switched on or off, and without a mod that can't go with it."""
        return replace(self, mods=tuple((set(self.mods) ^ {mod}) - {MODS[mod].excludes}))

    def chart_for(self, chart: Chart) -> Chart:
        """The chart as the mods change it."""
        if "constant" in self.mods and chart.scroll:
            chart = replace(chart, scroll=Scroll())
        if not {"mirror", "random", "no-holds"} & set(self.mods):
            return chart
        lanes = list(range(chart.keys))
        if "random" in self.mods:
            lanes = shuffled(lanes, f"lanes {self.seed}")
        if "mirror" in self.mods:
            lanes.reverse()
        holds = "no-holds" not in self.mods
        notes = (
            Note(time_ms, lanes[lane], end_ms if holds else time_ms) for time_ms, lane, end_ms in chart.notes
        )
        return replace(chart, notes=tuple(sorted(notes)), sounds=chart.sounds.in_lanes(lanes))

    def ruleset(self) -> Ruleset:
        """The figures to judge by: those of the named ruleset, as the rate, stage and mods change them."""
        ruleset = replace(RULESETS[self.ruleset_name], rate=self.rate)
        if stage := self.stage:
            costs = {Judgment.BREAK: -stage.break_hp, Judgment.FAULT: -stage.fault_hp}
            ruleset = replace(ruleset, start_hp=stage.start_hp, hp_change={**ruleset.hp_change, **costs})
            ruleset = replace(ruleset, drain_ms=stage.drain_ms, healing_tier=stage.healing_tier)
        if "no-fail" in self.mods:
            ruleset = replace(ruleset, min_hp=1)
        if "sudden-death" in self.mods:
            ruleset = replace(ruleset, hp_change={**ruleset.hp_change, Judgment.BREAK: -MAX_HP})
        if "auto-fever" in self.mods:
            ruleset = replace(ruleset, auto_fever_gauge=FULL_GAUGE)
        return ruleset


def _known_mods(typed: Iterable[str]) -> tuple[str, ...]:
    """The mods that `typed` names, in the order of MODS. "No Fail" and "no_fail" both mean no-fail."""
    words = [typed] if isinstance(typed, str) else typed
    names = [str(word).lower().replace("_", "-").replace(" ", "-") for word in words]
    for name in names:
        if name not in MODS:
            raise Take0Error(f"{quoted(name)} isn't a mod; the mods are {', '.join(MODS)}")
        if MODS[name].excludes in names:
            raise Take0Error(f"the mods {name} and {MODS[name].excludes} can't go together")
    return tuple(name for name in MODS if name in names)
