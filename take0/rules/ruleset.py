"""The figures of the game, as data. See docs/rules.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise


class Judgment(StrEnum):
    AWESOME = "awesome"
    COOL = "cool"
    GOOD = "good"
    BAD = "bad"
    BREAK = "break"
    FAULT = "fault"


HITS = (Judgment.AWESOME, Judgment.COOL, Judgment.GOOD, Judgment.BAD)
POINTS = dict(zip(HITS, (5, 3, 2, 1), strict=True))
GAUGE_GAIN = dict(zip(HITS, (5, 5, 0, 0), strict=True))
ACCURACY_WEIGHT = dict(zip(HITS, (100, 80, 60, 30), strict=True))
HP_CHANGE = dict(zip(Judgment, (5, 3, 2, 1, -10, -5), strict=True))

MAX_HP = 200
FULL_GAUGE = 200
MAX_TIER = 5
FEVER_MS = 10_000
HOLD_TICK_MS = 100
HOLD_TICK_HP = 1
HOLD_TICK_GAUGE = 2
FIRST_FAULT_MS = -250
FULL_CREDIT = 10_000  # what an exact hit adds to accuracy, in hundredths of a percent
BREAK_CREDIT = -5_000
BASE_SCORE = 300_000
TIER_PERCENT = {1: 100, 2: 105, 3: 110, 4: 115, 5: 120}


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    """The figures that can differ between runs. The defaults are the original's."""

    version: int = 1  # replays name it, so changed figures need a new one, beside the old
    windows_ms: tuple[int, ...] = (50, 100, 150, 250)  # inclusive, for each of HITS
    release_percent: int = 100  # how wide a release's windows and curve are, against a press's
    best_fit: bool = False  # a press goes to the note that it fits best, and not to the lane's first
    # If set, accuracy follows these (error in ms, credit) points and counts Breaks. Else it follows the counts.
    curve: tuple[tuple[int, int], ...] = ()
    hp_change: Mapping[Judgment, int] = field(default_factory=HP_CHANGE.copy)
    rate: float = 1.0  # song time over real time; the windows are in real time
    start_hp: int = MAX_HP
    healing_tier: int = 1  # HP is gained only from this tier up
    drain_ms: int = 0  # if set, 1 HP goes this often from the first note on, but never the last one
    min_hp: int = 0  # above 0, the run can't fail
    auto_fever_gauge: int = FULL_GAUGE + 1  # fever starts by itself from here; by default, never

    @property
    def reach_ms(self) -> int:
        """How far from a note, in song time, a press still hits it."""
        return self.in_song_ms(self.windows_ms[-1])

    @property
    def release_reach_ms(self) -> int:
        """How far from a hold's tail, in song time, a release still hits it."""
        return self.in_song_ms(self.windows_ms[-1] * self.release_percent // 100)

    def in_song_ms(self, real_ms: int) -> int:
        return real_ms * round(self.rate * 100) // 100

    def judgment_for(self, error_ms: int, release: bool = False) -> Judgment | None:
        """The hit that an error in song time earns, if any."""
        fit = self.fit(error_ms, release)
        return HITS[fit] if fit < len(HITS) else None

    def fit(self, error_ms: int, release: bool = False) -> int:
        """How many windows an error in song time lies outside: 0 for an Awesome, 4 for no hit."""
        percent = self.release_percent if release else 100
        for number, window_ms in enumerate(self.windows_ms):
            if abs(error_ms) <= self.in_song_ms(window_ms * percent // 100):
                return number
        return len(self.windows_ms)

    def credit_for(self, real_error_ms: int, release: bool = False) -> int:
        """What a hit adds to accuracy, on the straight line between two points of `curve`."""
        percent = self.release_percent if release else 100
        error = 100 * abs(real_error_ms)
        for (near_ms, high), (far_ms, low) in pairwise(self.curve):
            if error <= far_ms * percent:
                return high - (high - low) * (error - near_ms * percent) // ((far_ms - near_ms) * percent)
        return 0


CLASSIC = "classic"
PRECISE = "precise"
RULESETS = {
    CLASSIC: Ruleset(),
    PRECISE: Ruleset(
        windows_ms=(20, 45, 90, 140),
        release_percent=150,
        best_fit=True,
        curve=((0, FULL_CREDIT), (5, FULL_CREDIT), (20, 9_500), (45, 7_500), (90, 2_500), (140, 0)),
        hp_change=HP_CHANGE | dict(zip(HITS, (2, 2, -2, -5), strict=True)),
    ),
}


def other_ruleset(name: str) -> str:
    return PRECISE if name == CLASSIC else CLASSIC
