"""What the music asks of a draft's lanes: to follow a clear tune, and to come back when a phrase does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from take0.analysis.draft.hearing import Floats
from take0.analysis.draft.row import Row

_MELODY_REACH = 8  # rows on each side among which a pitch is high or low
_WIDEST_STEP = 5  # semitones; pitches that leap further are likely other instruments
_UNCLEAR, _CLEAR = 0.55, 0.9  # shares of steps that are a tune's

_PHRASE_BARS = 4  # a pattern that came back sooner would be a drill
_MOST_RETURNS = 3  # after these, a phrase gets a new pattern
_MIRROR_CHANCE = 0.5


class Tune(NamedTuple):
    """By row, from 0 to 1."""

    heights: Floats  # among the pitches nearby
    clarities: Floats


class Return(NamedTuple):
    """The earlier row whose lanes a row takes."""

    row: int
    mirrored: bool


def tune_of(rows: Sequence[Row]) -> Tune:
    pitches = np.array([row.pitch for row in rows])
    around = np.arange(len(rows))[:, None] + np.arange(-_MELODY_REACH, _MELODY_REACH + 1)
    nearby = pitches[np.clip(np.abs(around), 0, len(rows) - 1)]
    steps = np.abs(np.diff(nearby))
    tuneful = ((steps > 0) & (steps <= _WIDEST_STEP)).mean(axis=1)
    heights = (1 + np.sign(pitches[:, None] - nearby).mean(axis=1)) / 2
    return Tune(heights, np.interp(tuneful, (_UNCLEAR, _CLEAR), (0, 1)))


def returns_of(rows: Sequence[Row], tune: Tune, chance: np.random.RandomState) -> dict[int, Return]:
    """By row, for the bars that repeat a phrase. A run of bars is mirrored or not as one, and a clear tune never."""
    returns: dict[int, Return] = {}
    motifs = [index if row.repeats is None else row.repeats for index, row in enumerate(rows)]
    played: dict[int, dict[int, int]] = {}  # by bar and motif: the row
    bars_of: defaultdict[int, list[int]] = defaultdict(list)  # by phrase
    copies: Counter[int] = Counter()  # by bar: how often its pattern has come back
    distance, mirrored = 0, False
    for bar, group in groupby(range(len(rows)), lambda index: rows[index].bar):
        played[bar] = {motifs[index]: index for index in group}
        phrase = min(rows[motif].bar for motif in played[bar])
        earlier = [other for other in bars_of[phrase][-16:] if bar - other >= _PHRASE_BARS]
        bars_of[phrase].append(bar)
        if earlier and bar - distance not in earlier:
            distance = bar - max(earlier, key=lambda other: ((bar - other) % _PHRASE_BARS == 0, other))
            mirrored = chance.random() < _MIRROR_CHANCE
        elif bar % _PHRASE_BARS == 0:
            mirrored = chance.random() < _MIRROR_CHANCE
        if not earlier or copies[bar - distance] >= _MOST_RETURNS:
            continue
        source, copies[bar] = played[bar - distance], copies[bar - distance] + 1
        mirrored &= max(tune.clarities[index] for index in played[bar].values()) < 0.5
        returns |= {
            index: Return(source[motif], mirrored) for motif, index in played[bar].items() if motif in source
        }
    return returns
