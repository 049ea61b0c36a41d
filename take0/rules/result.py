"""What a run came to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from take0.rules.ruleset import ACCURACY_WEIGHT, HITS, Judgment

RANK_FLOORS = {"SSS": 99, "SS": 98, "S": 97, "AA": 94, "A": 90, "B": 70, "C": 30, "D": 0}


def accuracy_of(counts: Mapping[Judgment, int], with_breaks: bool = False) -> float:
    """The accuracy in percent, rounded half up to two decimals."""
    judged = sum(counts[hit] for hit in HITS) + (counts[Judgment.BREAK] if with_breaks else 0)
    weights = sum(counts[hit] * ACCURACY_WEIGHT[hit] for hit in HITS)
    return (200 * weights + judged) // (2 * judged) / 100 if judged else 0.0


@dataclass(frozen=True, kw_only=True)
class Result:
    chart_hash: str
    score: int
    max_combo: int
    hp: int
    counts: Mapping[Judgment, int]
    errors_ms: tuple[int, ...] = ()
    timed_accuracy: float | None = None  # under Precise, the only accuracy: from the errors, with Breaks

    @property
    def failed(self) -> bool:
        return self.hp == 0

    @property
    def accuracy(self) -> float:
        return accuracy_of(self.counts) if self.timed_accuracy is None else self.timed_accuracy

    @property
    def accuracy_with_breaks(self) -> float:
        return accuracy_of(self.counts, True) if self.timed_accuracy is None else self.timed_accuracy

    @property
    def badge(self) -> str:
        """The badge's name, if any. A Fault keeps the combo, so both badges allow it."""
        if self.failed or self.counts[Judgment.BREAK]:
            return ""
        lesser_hits = sum(self.counts[hit] for hit in HITS if hit is not Judgment.AWESOME)
        return "Full Combo" if lesser_hits else "All Awesome"

    def rank(self, counts_breaks: bool = False) -> str:
        if self.failed:
            return "F"
        accuracy = self.accuracy_with_breaks if counts_breaks else self.accuracy
        return next(rank for rank, floor in RANK_FLOORS.items() if accuracy >= floor)

    def to_json(self, rank_counts_breaks: bool = False) -> dict[str, Any]:
        return {
            "score": self.score,
            "accuracy": self.accuracy,
            "accuracy_with_breaks": self.accuracy_with_breaks,
            "rank": self.rank(rank_counts_breaks),
            "max_combo": self.max_combo,
            "hp": self.hp,
            "chart_hash": self.chart_hash,
            "counts": {judgment.value: self.counts[judgment] for judgment in Judgment},
            "errors_ms": list(self.errors_ms),
        }
