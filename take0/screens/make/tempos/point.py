"""Tuning one tempo point, and listening to its stretch of the song. The other points never change."""

import math
from functools import partial

from take0.audio.song import Song
from take0.chart.grid import Grid, Tempo
from take0.charting.song_tempo import heard_between
from take0.editing.tempo_points import with_stretch
from take0.screens.make.setup.detector import Detector
from take0.screens.make.setup.tuner import Tuner
from take0.ui.widgets.jobs import Job

_LEAST_GAP_MS = 2


class PointTuner(Tuner):
    """A tuner that is always on one point of the map, its `part`, and keeps that between its neighbours."""

    @property
    def index(self) -> int:
        return self.grid.index_at(self.tempo.time_ms)

    @property
    def start_name(self) -> str:
        return "Time" if self.index else "First beat"

    @property
    def next_ms(self) -> float:
        """Where the next point is."""
        later = self.grid.tempos[self.index + 1 : self.index + 2]
        return later[0].time_ms if later else math.inf

    def choose(self, grid: Grid, index: int) -> None:
        self.grid, self.part = grid, grid.tempos[index]
        self.taps_ms = []

    def set_grid(self, grid: Grid, source: str = "set") -> None:
        self.source = source
        self.choose(grid, min(self.index, len(grid.tempos) - 1))

    def _put(self, tempo: Tempo, source: str) -> None:
        index, tempos = self.index, self.grid.tempos
        if source == "tapped" and index:  # taps give the beat, but not where the change is
            beats = round(tempo.beat_at(self._before_taps.time_ms))
            time_ms = tempo.time_ms + (beats - tempo.beat) * tempo.beat_ms
            tempo = tempo._replace(time_ms=time_ms, beat=float(beats % tempo.beats_per_bar))
        previous_ms = tempos[index - 1].time_ms if index else -math.inf
        if previous_ms + _LEAST_GAP_MS <= tempo.time_ms <= self.next_ms - _LEAST_GAP_MS:
            self.grid, self.part = Grid((*tempos[:index], tempo, *tempos[index + 1 :])), tempo
            self.source = source
        else:
            self.app.warn("A tempo point has to stay between the points before and after it.")


class PointDetector(Detector):
    """Listens from the tuner's point to the next. Each choice is the whole map with only that stretch changed."""

    def __init__(self, song: Song | None, tuner: PointTuner) -> None:
        self.estimate = None
        self.choices = {}
        self._grid, self._next_ms = tuner.grid, tuner.next_ms
        self._from_ms = tuner.tempo.time_ms if tuner.index else min(0.0, tuner.tempo.time_ms)
        to_ms = min(self._next_ms, tuner.length_ms)
        self._job = Job(partial(heard_between, song, max(0.0, self._from_ms), to_ms)) if song else None

    def update(self) -> bool:
        arrived = super().update()
        if arrived:
            to_ms = None if self._next_ms == math.inf else self._next_ms
            spliced = partial(with_stretch, self._grid, from_ms=self._from_ms, to_ms=to_ms)
            self.choices = {name: spliced(heard) for name, heard in self.choices.items()}
        return arrived
