"""Curses, as data. They change how a stage is seen and survived, never what a note is worth."""

import math
from dataclasses import dataclass, replace

from take0.rules.chance import shuffled
from take0.rules.conditions import Conditions, StageRules
from take0.rules.ruleset import HP_CHANGE, Judgment

INTENSITIES = range(1, 6)
_BREAK_HP_PER_INTENSITY = 2  # under every curse, above the lowest intensity
_FULL_COVER_COMBO = 150
_DRIFT_PERIOD_MS = 9000


@dataclass(frozen=True)
class Curse:
    """One curse at one intensity. `about` is one line."""

    key: str
    name: str
    about: str
    mods: tuple[str, ...] = ()
    break_hp: int = -HP_CHANGE[Judgment.BREAK]
    fault_hp: int = -HP_CHANGE[Judgment.FAULT]
    drain_ms: int = 0
    healing_tier: int = 1
    flips: bool = False  # the player's own scroll direction
    cover: float = 0.0  # the share of the field that a long combo hides
    drift: float = 0.0  # the share by which the speed setting swings
    still: bool = False  # for reduced motion: the cover and the speed hold one value

    def conditions(self, start_hp: int) -> Conditions:
        rules = StageRules(start_hp, self.break_hp, self.fault_hp, self.drain_ms, self.healing_tier)
        return Conditions(self.mods, stage=rules)

    def cover_at(self, combo: int) -> float:
        return self.cover if self.still else self.cover * min(1.0, combo / _FULL_COVER_COMBO)

    def speed_factor_at(self, time_ms: int) -> float:
        return 1 + self.drift * (1 if self.still else math.sin(math.tau * time_ms / _DRIFT_PERIOD_MS))


def curses_at(intensity: int, reduced_motion: bool = False) -> list[Curse]:
    """Every curse at this intensity. Changing their order would change every seed's course."""
    break_hp = -HP_CHANGE[Judgment.BREAK] + _BREAK_HP_PER_INTENSITY * (intensity - 1)
    fault_hp = 5 + 5 * intensity
    drain_ms = 480 // (intensity + 1)
    tier = 2 if intensity < 4 else 3
    cover = "A cover hides the far end of the lanes." if reduced_motion else "A cover grows with your combo."
    drift = "Notes scroll faster than you set." if reduced_motion else "The scroll speed rises and falls."
    famine = "Only fever heals." if tier == 2 else f"Only fever of ×{tier} or more heals."
    curses = [
        Curse("mirror", "Mirror", "Left and right change places.", mods=("mirror",)),
        Curse("fade-out", "Fade out", "Notes vanish before they reach the line.", mods=("fade-out",)),
        Curse("fade-in", "Fade in", "Notes appear only as they near the line.", mods=("fade-in",)),
        Curse("eclipse", "Eclipse", cover, cover=0.25 + 0.07 * intensity),
        Curse("tide", "Tide", drift, drift=0.05 + 0.04 * intensity),
        Curse("poison", "Poison", f"{1000 / drain_ms:.0f} HP drain away each second.", drain_ms=drain_ms),
        Curse("thorns", "Thorns", f"Each Fault costs {fault_hp} HP.", fault_hp=fault_hp),
        Curse("famine", "Famine", famine, healing_tier=tier),
        Curse("upside-down", "Upside down", "Notes scroll the other way.", flips=True),
    ]
    return [replace(curse, break_hp=break_hp, still=reduced_motion) for curse in curses]


def deal_curses(curses: list[Curse], wanted: int, seed: int) -> list[Curse]:
    """Deal curses so that all come before any repeats, and none comes twice in a row."""
    dealt: list[Curse] = []
    while len(dealt) < wanted:
        bag = shuffled(curses, f"curses {seed} {len(dealt) // len(curses)}")
        dealt += bag[::-1] if dealt and dealt[-1] == bag[0] else bag
    return dealt[:wanted]
