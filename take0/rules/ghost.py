"""Another run to race: whose it is, and how its score grew."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from take0.chart import Chart
from take0.rules.judge import Judge, Verdict, gap_to
from take0.rules.replay import Replay, judged


@dataclass(frozen=True)
class Ghost:
    """A named replay. It has `verdicts` once it is `judged_on` its chart, by its own mods and rate.

    Verdicts are dated in song time, so a gap compares the same notes whatever the two rates are.
    """

    name: str
    replay: Replay
    verdicts: Sequence[Verdict] = ()

    def judged_on(self, chart: Chart) -> "Ghost":
        """Raises Take0Error if the replay is for another chart."""
        return replace(self, verdicts=judged(chart, self.replay).verdicts)

    @property
    def score(self) -> int:
        return self.verdicts[-1].score if self.verdicts else 0

    def has_failed_by(self, time_ms: int) -> bool:
        return bool(self.verdicts) and self.verdicts[-1].hp == 0 and self.verdicts[-1].time_ms <= time_ms

    def lead_of(self, judge: Judge) -> int:
        """How far a run is ahead of the ghost. Once it is over, that is by the two final scores."""
        return judge.score - self.score if judge.over else gap_to(self.verdicts, judge)
