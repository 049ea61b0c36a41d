"""Whether a run can be a record. The game and a score server ask the same question here."""

from enum import StrEnum

from take0.chart import Chart
from take0.rules.replay import Replay
from take0.rules.result import Result


class Standing(StrEnum):
    """That a run is ranked, or the reason why it isn't. The values are stored with the scores."""

    RANKED = ""
    AUTOPLAY = "autoplay"
    COURSE = "course"
    MODIFIED_CHART = "modified chart"
    MADE_EASIER = "made easier"
    FAILED = "failed"

    @property
    def label(self) -> str:
        """The reason as it is shown. A failed run has none, because its rank says it."""
        return "" if self is Standing.FAILED else self.value


def standing_of(chart: Chart, replay: Replay, result: Result) -> Standing:
    if replay.auto:
        return Standing.AUTOPLAY
    if replay.conditions.stage:
        return Standing.COURSE
    if chart.modified:
        return Standing.MODIFIED_CHART
    if replay.conditions.eases:
        return Standing.MADE_EASIER
    return Standing.FAILED if result.failed else Standing.RANKED
