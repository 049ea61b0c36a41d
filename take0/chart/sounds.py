"""Keysounds: the short sounds that a chart's notes play, and those that play by themselves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from take0.files.errors import Take0Error

BACKGROUND = -1  # the lane of a cue that belongs to no note
MAX_CLIPS = 65_536
MAX_CUES = 500_000


class Clip(NamedTuple):
    """A sound file, named relative to the chart, or a slice of one. A `length_ms` of 0 runs to its end."""

    file: str
    start_ms: float = 0.0
    length_ms: float = 0.0


class Cue(NamedTuple):
    """Clip number `clip` starts at `time_ms`, at `volume` percent.

    It belongs to the note in `lane` whose head is at `time_ms`, rounded. With no such note, it plays by itself.
    """

    time_ms: float
    lane: int
    clip: int
    volume: int = 100


@dataclass(frozen=True)
class Keysounds:
    """A chart's clips, and its cues in order of time. If `cuts`, a clip that starts again stops itself, as in BMS."""

    clips: tuple[Clip, ...] = ()
    cues: tuple[Cue, ...] = ()
    cuts: bool = False

    def __post_init__(self) -> None:
        if len(self.clips) > MAX_CLIPS:
            raise Take0Error(f"the chart has more than the limit of {MAX_CLIPS:,} sounds")
        if len(self.cues) > MAX_CUES:
            raise Take0Error(f"the chart plays sounds more than the limit of {MAX_CUES:,} times")
        for cue in self.cues:
            if not 0 <= cue.clip < len(self.clips):
                raise Take0Error(f"sound {cue.clip} is played at {cue.time_ms:g} ms, but isn't in the list")

    def __bool__(self) -> bool:
        return bool(self.cues)

    @property
    def files(self) -> list[str]:
        """The names of the files that are played, each once."""
        return list(dict.fromkeys(self.clips[cue.clip].file for cue in self.cues))

    def shifted(self, by_ms: float) -> Self:
        cues = (cue._replace(time_ms=round(cue.time_ms + by_ms, 3)) for cue in self.cues)
        return replace(self, cues=tuple(sorted(cues)))

    def in_lanes(self, lanes: Sequence[int]) -> Self:
        """The sounds after lane n's notes have moved to `lanes[n]`."""
        cues = (
            cue._replace(lane=lanes[cue.lane]) if 0 <= cue.lane < len(lanes) else cue for cue in self.cues
        )
        return replace(self, cues=tuple(cues))
