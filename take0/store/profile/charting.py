"""What is remembered about making charts: each song's tempo map, and the choices for a draft."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from take0.analysis.draft.options import DraftOptions, Style
from take0.chart.grid import Grid, Tempo

MAX_DIFFICULTY = 10
MAX_SEED = 99


class StoredGrid(Struct, omit_defaults=True):
    """The first tempo, and from version 2 the `changes` after it. A steady song is still written as version 1."""

    version: Literal[1, 2]
    time_ms: float
    bpm: float
    beats_per_bar: int
    beat: float
    changes: tuple[Tempo, ...] = ()

    @classmethod
    def of(cls, grid: Grid) -> "StoredGrid":
        changes = grid.tempos[1:]
        return cls(2 if changes else 1, *grid.tempos[0], changes)

    def grid(self) -> Grid:
        return Grid((Tempo(self.time_ms, self.bpm, self.beats_per_bar, self.beat), *self.changes))


class DraftChoices(Struct, frozen=True):
    """What a draft dialog was last set to. A `difficulty` of 0 leaves it to the level."""

    version: Literal[1] = 1
    task: Literal["notes", "lanes", "set"] = "notes"
    level: Literal["easy", "normal", "hard", "expert"] = "normal"
    difficulty: Annotated[float, Meta(ge=0, le=MAX_DIFFICULTY)] = 0
    style: Style = ""
    holds: bool = True
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0

    def options(self, keys: int) -> DraftOptions:
        return DraftOptions(keys, self.level, self.difficulty or None, self.style, self.holds, self.seed)
