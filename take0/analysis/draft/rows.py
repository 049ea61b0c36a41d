"""How many notes each row of a draft has, and how long they are held."""

import numpy as np

from take0.analysis.draft import network
from take0.analysis.draft.aims import Aim
from take0.analysis.draft.cues import row_cues
from take0.analysis.draft.hearing import Flags, Floats, Integers
from take0.analysis.draft.levels import Limits
from take0.analysis.draft.moods import moods_of
from take0.analysis.draft.phrases import shared
from take0.analysis.draft.rhythm import Ground
from take0.analysis.draft.row import Row
from take0.analysis.draft.slots import SLOT_STEPS
from take0.analysis.draft.tune import pitches_at, sustains_at

# These are in log odds.
_PLAIN_DIFFERENCE = 2.0  # between the repeats of a phrase
_DOWNBEAT_FAVOUR = 0.5
_WALTZ_FAVOUR = 1.5  # more for a three-beat bar's downbeat, as the network expects a backbeat
_POOREST_HOLD = -3.0
_LONE_HOLD_FAVOUR = 0.6  # the likeliest holds alone would nearly all be in chords
_LONG_HOLD_FAVOURS = (-1.7, -1.6)  # for the two endings with the most rows under them
_SURE_HOLD = 0.0

_LONGEST_HOLD_MS = 3000
_CLEAR_SUSTAIN_MS = 400  # a pitch that lasts this long says where its hold ends
_RELEASE_MS = 100  # left free before the next row, where nothing is played during a hold
_MOST_ROWS_UNDER = 3
_DOUBLE_HOLD_SHARE = 0.12  # of the rows with a hold


def make_rows(ground: Ground, chosen: Integers, aim: Aim, limits: Limits, keys: int) -> list[Row]:
    """The rows of the `chosen` slots."""
    slots, times_ms, motifs = ground.slots, ground.times_ms[chosen], ground.motifs[chosen]
    _, firsts, repeats = np.unique(motifs, return_index=True, return_inverse=True)
    firsts = firsts[repeats]
    exact_ms = slots.times_ms.ravel()[chosen]
    pitches = pitches_at(ground.hearing, exact_ms)
    sustains_ms = sustains_at(ground.hearing, exact_ms, pitches)
    pulses = chosen // len(SLOT_STEPS)
    cues = row_cues(exact_ms, slots.pulses_ms[pulses], sustains_ms, aim.chord_share, aim.hold_share)
    odds = network.row_odds(ground.impression, chosen, cues)
    chord, big_chord, hold, second_hold = (shared(values, motifs, _PLAIN_DIFFERENCE) for values in odds[:4])
    moods = moods_of(slots, chosen[firsts], aim, network.HOLD_ENDINGS)
    downbeat = _DOWNBEAT_FAVOUR + _WALTZ_FAVOUR * (slots.per_bar[pulses] % 3 == 0)
    chord = chord + moods.chord + downbeat * (slots.beats[chosen] == 0)
    sizes = _sizes(times_ms, chord, big_chord + moods.big_chord, moods.aim, limits, keys)
    endings = odds.endings[firsts] + moods.endings
    tails_ms = _tails_ms(ground, times_ms, sustains_ms, endings, limits)
    long_enough = tails_ms - times_ms >= limits.min_hold_ms
    leaning = hold + moods.hold + _LONE_HOLD_FAVOUR * (sizes == 1)
    held = _best(leaning, long_enough & (leaning > _POOREST_HOLD), moods.aim.hold_share)
    held |= (hold > _SURE_HOLD) & long_enough & (aim.hold_share > 0)
    held = _unlayered(held, moods.layered, times_ms, tails_ms)
    holds = held * (
        1 + _best(second_hold, held & (sizes > 1) & moods.layered, _DOUBLE_HOLD_SHARE * held.mean())
    )
    columns = (
        times_ms,
        slots.slot_bars[chosen],
        slots.beats[chosen],
        sizes,
        holds,
        tails_ms,
        pitches[firsts],
        firsts,
    )
    return [
        Row(
            time_ms,
            bar,
            beat,
            (tail_ms,) * count + (time_ms,) * (size - count),
            pitch,
            first if first < index else None,
        )
        for index, (time_ms, bar, beat, size, count, tail_ms, pitch, first) in enumerate(
            zip(*(column.tolist() for column in columns), strict=True)
        )
    ]


def _best(odds: Floats, allowed: Flags, share: float) -> Flags:
    """The likeliest of the allowed rows, up to a share of all rows."""
    count = min(round(share * len(odds)), int(allowed.sum()))
    return allowed & (odds >= np.sort(odds[allowed])[-count]) if count else np.zeros(len(odds), bool)


def _unlayered(held: Flags, layered: Flags, times_ms: Integers, tails_ms: Integers) -> Flags:
    """Which holds are left when none starts during another, except in `layered` passages."""
    kept, until_ms = held.copy(), -1
    for index in np.flatnonzero(held):
        kept[index] = layered[index] or times_ms[index] >= until_ms
        if kept[index]:
            until_ms = max(until_ms, tails_ms[index])
    return kept


def _sizes(
    times_ms: Integers, chord: Floats, big_chord: Floats, aim: Aim, limits: Limits, keys: int
) -> Integers:
    """Notes go to the likeliest rows first, where the rows nearby leave fingers free for them."""
    firsts = np.searchsorted(times_ms, times_ms - limits.steady_lane_gap_ms, "right").tolist()
    lasts = np.searchsorted(times_ms, times_ms + limits.steady_lane_gap_ms, "left").tolist()
    sizes = [1] * len(times_ms)
    for size, odds, share in ((2, chord, aim.chord_share), (3, chord + big_chord, aim.big_chord_share)):
        left, last_odds = round(share * len(sizes)) if size <= limits.max_keys_down else 0, np.inf
        for index in np.argsort(-odds, kind="stable").tolist():
            if left <= 0 and odds[index] < last_odds:  # the repeats of a phrase tie, and are taken whole
                break
            busy = max(sum(sizes[firsts[later] : later + 1]) for later in range(index, lasts[index]))
            if sizes[index] == size - 1 and busy < keys:
                sizes[index], left, last_odds = size, left - 1, odds[index]
    return np.array(sizes)


def _tails_ms(
    ground: Ground, times_ms: Integers, sustains_ms: Floats, endings: Floats, limits: Limits
) -> Integers:
    """Where each row's hold would end: on a later row, or on the grid before one."""
    slots = ground.slots
    halves = np.where(slots.in_threes[:, None], SLOT_STEPS % 16 == 0, SLOT_STEPS % 12 == 0)
    lines_ms = np.append(-1, ground.times_ms[(slots.usable & halves).ravel()])
    later_ms = np.append(times_ms, np.full(_MOST_ROWS_UNDER + 1, ground.hearing.length_ms))
    count = 2 * (_MOST_ROWS_UNDER + 1) if limits.plays_during_holds else 1
    latest_ms = np.column_stack(
        [
            later_ms[1 + ending // 2 :][: len(times_ms)] - (0 if ending % 2 else _RELEASE_MS)
            for ending in range(count)
        ]
    )
    sounds_until_ms = times_ms + np.where(sustains_ms >= _CLEAR_SUSTAIN_MS, sustains_ms, _LONGEST_HOLD_MS)
    on_row = (
        (np.arange(count) % 2 == 1) & (latest_ms <= sounds_until_ms[:, None]) & (latest_ms <= times_ms[-1])
    )
    before = np.searchsorted(lines_ms, np.minimum(latest_ms, sounds_until_ms[:, None]), "right") - 1
    tails_ms = np.where(on_row, latest_ms, lines_ms[np.maximum(0, before)]).astype(np.int64)
    long_enough = tails_ms - times_ms[:, None] >= limits.min_hold_ms
    # The network's last ending stands for all later ones too.
    endings = np.column_stack([endings[:, :-1], endings[:, -1:] + _LONG_HOLD_FAVOURS])
    return tails_ms[
        np.arange(len(times_ms)), np.where(long_enough, endings[:, :count], -np.inf).argmax(axis=1)
    ]
