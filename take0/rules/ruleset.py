"""The figures of the game, as data. See docs/rules.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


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
BASE_SCORE = 300_000
TIER_PERCENT = {1: 100, 2: 105, 3: 110, 4: 115, 5: 120}


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    """The figures that can differ between runs. The defaults are the original's."""

    version: int = 1  # replays name it, so changed figures need a new one, beside the old
    windows_ms: tuple[int, ...] = (50, 100, 150, 250)  # inclusive, for each of HITS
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

    def in_song_ms(self, real_ms: int) -> int:
        return real_ms * round(self.rate * 100) // 100

    def judgment_for(self, error_ms: int) -> Judgment | None:
        for judgment, window_ms in zip(HITS, self.windows_ms, strict=True):
            if abs(error_ms) <= self.in_song_ms(window_ms):
                return judgment
        return None


CLASSIC = "classic"
RULESETS = {CLASSIC: Ruleset()}
