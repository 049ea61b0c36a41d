"""What a draft is asked to be."""

from dataclasses import dataclass
from typing import Literal

Style = Literal["", "streams", "chords", "holds", "jacks"]
STYLES: tuple[Style, ...] = ("streams", "chords", "holds", "jacks")


@dataclass(frozen=True)
class DraftOptions:
    """The choices that, with the song and its grid, decide a draft."""

    keys: int
    level: str = "normal"  # one of `LEVELS`
    difficulty: float | None = None  # as `difficulty_of` measures it; when given, it decides the level
    style: Style = ""  # "" is a mix, as the song suggests
    holds: bool = True
    seed: int = 0
