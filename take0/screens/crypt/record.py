"""A piece of music that the crypt can be played to."""

from pathlib import Path
from typing import NamedTuple

from take0.chart.grid import Grid


class Record(NamedTuple):
    """`bpm` may be any tempo, and is halved or doubled for play. `first_beat_ms` is the start of a bar.

    Its tempo is remembered under `key`, unless that is empty. A song whose tempo changes has a `grid`,
    which then decides where the beats fall.
    """

    title: str
    path: Path
    bpm: float
    first_beat_ms: float
    key: str = ""
    grid: Grid | None = None
