"""Puts the rows of a draft into lanes.

Each row's shape is drawn from the lane network's odds, within the limits of the hands. `Leanings` tilts the odds.
"""

import zlib
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import comb

import numpy as np

from take0.analysis.draft.hands import Hands
from take0.analysis.draft.lane_cues import Memory, rhythm_cues, shape_lanes
from take0.analysis.draft.lane_network import lane_network, shapes_of
from take0.analysis.draft.leanings import Leanings
from take0.analysis.draft.levels import LIMITS, Limits
from take0.analysis.draft.options import DraftOptions
from take0.analysis.draft.phrasing import returns_of, tune_of
from take0.analysis.draft.row import Row
from take0.chart import Note

_TEMPERATURE = 0.85  # under 1, since a charter keeps to a plan that the network can only guess at
_REVIEW_ROWS = 8  # how often the balance of the lanes is weighed, and loops are looked for


def finger(rows: Sequence[Row], options: DraftOptions) -> tuple[Note, ...]:
    """Sorted notes for the rows. What the hands can't play at this level is left out."""
    limits = LIMITS[options.level]
    return _fingered(_with_a_finger_free(rows, limits, options.keys), options, limits, whole=False)


def finger_whole(rows: Sequence[Row], options: DraftOptions) -> tuple[Note, ...]:
    """Like `finger`, but the hardest level's limits give way before a note is left out.

    Only notes for which there is no lane at all are lost.
    """
    return _fingered(rows, options, LIMITS["expert"], whole=True)


def _fingered(rows: Sequence[Row], options: DraftOptions, limits: Limits, whole: bool) -> tuple[Note, ...]:
    if not rows:
        return ()
    keys = options.keys
    chance = np.random.RandomState(zlib.crc32(str(options.seed).encode()))  # its stream never changes
    network, memory, hands = lane_network(keys), Memory(rows, keys), Hands(keys, limits)
    prepared = network.prepared(rhythm_cues(rows, keys))
    tune = tune_of(rows)
    returns = returns_of(rows, tune, chance)
    by_size = [shape_lanes(keys)[list(shapes_of(keys, size))] for size in range(keys + 1)]
    lanes_of = [[lane for lane in range(keys) if shape >> lane & 1] for shape in range(1 << keys)]
    # The best score after adding Gumbel noise is a draw from the odds.
    noise_starts = [0, *accumulate(comb(keys, min(row.size, keys // 2)) for row in rows)]
    noise = chance.gumbel(0, _TEMPERATURE, noise_starts[-1]).astype(np.float32)
    played = [0] * len(rows)
    leanings = Leanings(options, tune, played)
    orders: list[list[int]] = [[]] * len(rows)  # each row's lanes, the longest hold's first
    notes: list[Note] = []
    for index, row in enumerate(rows):
        hands.reach(row.time_ms)
        size = min(row.size, keys - hands.held.bit_count())
        while size and not ((choices := hands.choices(size)).playable or whole):
            size -= 1
        if not size:
            continue
        if index % _REVIEW_ROWS == 0:
            leanings.balance(index)
            if leanings.in_a_loop(index):  # the network would keep it up for as long as the rhythm lasts
                memory.forget(index)
        before: list[int] = []
        if index in returns:
            source, mirrored = returns[index]
            before = [keys - 1 - lane for lane in orders[source]] if mirrored else orders[source]
            favours = leanings.returning(index, sum(1 << lane for lane in before))
        else:
            favours = leanings.fresh(index, size)
        scores = network.scores(prepared[index], memory.recall(index, row.time_ms, hands.held), size)
        scores += by_size[size].dot(favours)
        scores -= choices.costs
        scores += noise[noise_starts[index] : noise_starts[index] + len(scores)]
        shape = shapes_of(keys, size)[scores.argmax()]
        lanes, ends_ms = lanes_of[shape], row.ends_ms[:size]
        if sorted(before) == lanes:
            lanes = before
        elif ends_ms[0] != ends_ms[-1]:
            lanes = chance.permutation(lanes).tolist()
        played[index], orders[index] = shape, lanes
        hands.press(shape, lanes, ends_ms)
        memory.play(index, shape, lanes, ends_ms)
        notes += [Note(row.time_ms, lane, end_ms) for lane, end_ms in zip(lanes, ends_ms, strict=True)]
    return tuple(sorted(notes))


def _with_a_finger_free(rows: Sequence[Row], limits: Limits, keys: int) -> list[Row]:
    """The rows, with taps for the holds that would leave too few fingers for the rows under them."""
    most_held = min(limits.max_keys_down - 1, keys - 2)
    times_ms = [row.time_ms for row in rows]
    held, freed = [0] * len(rows), list(rows)
    for index, row in enumerate(rows):
        if row.ends_ms[0] > row.time_ms:
            ends_ms = []
            for end_ms in row.ends_ms:
                under = range(index + 1, bisect_left(times_ms, end_ms))
                fits = all(held[later] < most_held for later in under)
                for later in under:
                    held[later] += fits
                ends_ms.append(end_ms if fits else row.time_ms)
            freed[index] = row._replace(ends_ms=tuple(sorted(ends_ms, reverse=True)))
    return freed
