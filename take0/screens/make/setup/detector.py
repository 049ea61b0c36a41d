"""Listening for a song's tempo behind the set-up screen, once for each song."""

from functools import partial
from pathlib import Path

from take0.analysis.tempo.finder import TempoEstimate
from take0.audio.song import Song
from take0.chart.grid import Grid
from take0.charting.song_tempo import cached_tempo
from take0.files.errors import Take0Error
from take0.ui.widgets.jobs import Job, Progress

_ALTERNATIVES = 3


class Detector:
    """Finds the tempo in a thread. `choices` are the "detected" tempo map, then its alternatives, by name."""

    def __init__(self, song: Song | None, cache: Path) -> None:
        self.estimate: TempoEstimate | None = None
        self.choices: dict[str, Grid] = {}
        self._job = Job(partial(cached_tempo, song, cache)) if song else None

    @property
    def listening(self) -> bool:
        return self._job is not None

    @property
    def share(self) -> float:
        return (self._job.share or 0.0) if self._job else 1.0

    def update(self) -> bool:
        """Take the estimate if it has arrived. True only for the call that takes it."""
        job = self._job
        if not (job and job.done):
            return False
        self._job = None
        try:
            self.estimate = job.result()
        except Take0Error:
            self.estimate = TempoEstimate(0, 0, 0, 0, problem="the song couldn't be read")
        self.choices = _choices(self.estimate)
        return True

    def wait(self, progress: Progress) -> None:
        """Block until `update` can take the estimate."""
        while (job := self._job) and not job.wait(0.05):
            progress(job.share or 0.0)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None


def _choices(estimate: TempoEstimate) -> dict[str, Grid]:
    """As many as have keys. A rival reading is always among them."""
    offered = list(estimate.alternatives[:_ALTERNATIVES])
    if estimate.rival and estimate.rival not in offered:
        offered[-1:] = [estimate.rival]
    return {"detected": estimate.grid} | {each.name: each.grid for each in offered} if estimate.bpm else {}
