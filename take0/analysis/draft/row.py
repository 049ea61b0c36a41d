"""The rhythm of a draft, before it has lanes."""

from typing import NamedTuple


class Row(NamedTuple):
    """Notes that start together. Rows come in a list, in order of time."""

    time_ms: int
    bar: int
    beat: float  # from the start of the bar, with the tempo halved or doubled until a beat is 280 to 560 ms
    ends_ms: tuple[int, ...]  # one for each note, the latest first; a tap ends at `time_ms`
    pitch: int  # in semitones from C3
    repeats: int | None = None  # the index of the earlier row at this place in a bar that sounds the same

    @property
    def size(self) -> int:
        return len(self.ends_ms)
