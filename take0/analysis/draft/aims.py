"""How many rows, chords and holds a draft aims for, by its level and style."""

from typing import NamedTuple

import numpy as np

from take0.analysis.draft.levels import LEVELS
from take0.analysis.draft.options import DraftOptions, Style


class Aim(NamedTuple):
    """A row is the notes that start together. The shares are of all rows."""

    rows_per_second: float  # from the first row to the last; the song decides how near the draft comes
    chord_share: float
    big_chord_share: float  # three notes or more
    hold_share: float
    longest_run: float  # evenly spaced rows, with no rest


# Effort counts levels: 0 is Easy and 3 is Expert. A target difficulty may need less, more, or a point between.
_AIMS = {
    -1: Aim(0.4, 0.0, 0.0, 0.15, 32),
    0: Aim(1.9, 0.10, 0.0, 0.12, 32),
    1: Aim(3.9, 0.22, 0.0, 0.11, 32),
    2: Aim(6.0, 0.34, 0.02, 0.10, 64),
    3: Aim(8.2, 0.42, 0.06, 0.09, 128),
    5: Aim(14.0, 0.60, 0.20, 0.06, 256),
    7: Aim(14.0, 2.0, 0.70, 0.06, 256),  # chords for every style, where a song has no more rows to give
}
LEAST_EFFORT, MOST_EFFORT = min(_AIMS), max(_AIMS)

# What each style multiplies an aim by.
_STYLES: dict[Style, Aim] = {
    "": Aim(1, 1, 1, 1, 1),
    "streams": Aim(1.18, 0.35, 0.1, 0.3, 3),
    "chords": Aim(0.88, 1.65, 3, 0.6, 1),
    "holds": Aim(0.88, 0.85, 0.5, 5, 1),
    "jacks": Aim(0.78, 1.4, 2, 0.3, 2),
}


def aim_for(effort: float, options: DraftOptions) -> Aim:
    plain = [np.interp(effort, list(_AIMS), column) for column in zip(*_AIMS.values(), strict=True)]
    aim = Aim(*np.multiply(plain, _STYLES[options.style]).tolist())
    return aim._replace(chord_share=min(0.9, aim.chord_share), hold_share=aim.hold_share * options.holds)


def level_for(effort: float) -> str:
    """The easiest level whose limits leave room for an effort."""
    return LEVELS[int(np.clip(np.ceil(effort - 0.25), 0, len(LEVELS) - 1))]
