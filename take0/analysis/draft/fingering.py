"""Puts the rows of a draft into lanes.

Each row's shape is drawn from the lane network's odds, within the limits of the hands. The style and the tune
tilt the odds, and a phrase that comes back takes its earlier lanes.
"""

import zlib
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from take0.analysis.draft.hands import Hands
from take0.analysis.draft.hearing import Floats
from take0.analysis.draft.lane_cues import Memory, rhythm_cues, shape_lanes
from take0.analysis.draft.lane_network import lane_network, shapes_of
from take0.analysis.draft.levels import LIMITS, Limits
from take0.analysis.draft.options import DraftOptions
from take0.analysis.draft.phrasing import returns_of, tune_of
from take0.analysis.draft.row import Row
from take0.chart import Note

_TEMPERATURE = 0.85  # under 1, since a charter keeps to a plan that the network can only guess at

# These are in log odds.
_JACK_FAVOUR = {"jacks": 2.5, "streams": -2.0}  # by style, for each lane that the last row had too
_TUNE_FAVOUR = 14.0  # for the whole width of the keyboard between a note and a clear tune's pitch
_RETURN_FAVOUR = 10.0  # for each lane that the phrase had before
_STAIR_FAVOUR = 0.9  # for the next lane after two single notes side by side, with more than four keys
_NEGLECT_FAVOUR = 1.5  # for a lane that has long been unused, since the network keeps up any habit

_USE_ROWS = 128  # how far back the use of lanes counts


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
    off_tune = np.abs((np.arange(keys) + 0.5) / keys - tune.heights[:, None])
    tune_tilts = (-_TUNE_FAVOUR * tune.clarities[:, None] * off_tune).astype(np.float32)
    lanes_of = shape_lanes(keys)
    jack_tilts, return_tilts = _JACK_FAVOUR.get(options.style, 0) * lanes_of, _RETURN_FAVOUR * lanes_of
    by_size = [lanes_of[list(shapes_of(keys, size))] for size in range(keys + 1)]
    use_tilts, stairs = jack_tilts, _stairs(keys) if keys > 4 else {}
    played = [0] * len(rows)
    orders: list[list[int]] = [[]] * len(rows)  # each row's lanes, the longest hold's first
    notes: list[Note] = []
    for index, row in enumerate(rows):
        hands.reach(row.time_ms)
        size = min(row.size, keys - hands.held.bit_count())
        while size and not (whole or hands.choices(size).playable):
            size -= 1
        if not size:
            continue
        if index % 16 == 0 and index:
            uses = lanes_of[played[max(0, index - _USE_ROWS) : index]].sum(axis=0) + 2
            use_tilts = jack_tilts - _NEGLECT_FAVOUR * uses / uses.mean()
        tilts: Floats = use_tilts[played[index - 1]]
        before: list[int] = []
        if index in returns:
            source, mirrored = returns[index]
            before = [keys - 1 - lane for lane in orders[source]] if mirrored else orders[source]
            tilts = tilts + return_tilts[sum(1 << lane for lane in before)]
        elif size == 1:
            tilts = tilts + tune_tilts[index]
            if stair := stairs.get((played[index - 2], played[index - 1])):
                tilts += _STAIR_FAVOUR * lanes_of[stair]
        scores = network.scores(prepared[index], memory.recall(index, row.time_ms, hands.held), size)
        scores += by_size[size].dot(tilts) - hands.choices(size).costs
        shape = shapes_of(keys, size)[(scores + chance.gumbel(0, _TEMPERATURE, len(scores))).argmax()]
        lanes, ends_ms = [lane for lane in range(keys) if shape >> lane & 1], row.ends_ms[:size]
        if sorted(before) == lanes:
            lanes = before
        elif ends_ms[0] != ends_ms[-1]:
            chance.shuffle(lanes)
        played[index], orders[index] = shape, lanes
        hands.press(shape, lanes, ends_ms)
        memory.play(index, shape, lanes, ends_ms)
        notes += [Note(row.time_ms, lane, end_ms) for lane, end_ms in zip(lanes, ends_ms, strict=True)]
    return tuple(sorted(notes))


def _stairs(keys: int) -> dict[tuple[int, int], int]:
    """The shape that carries on a stair, by the two before it."""
    upward = [(1 << lane, 2 << lane, 4 << lane) for lane in range(keys - 2)]
    return {(first, second): third for low, second, high in upward for first, third in ((low, high), (high, low))}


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
