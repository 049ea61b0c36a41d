"""Which slots of a draft get notes, how many at once, and how long they are held."""

import math

import numpy as np

from take0.analysis.draft.hearing import SEMITONES, TONE_FRAME_MS, Floats, Hearing, Integers, frames_at
from take0.analysis.draft.levels import Limits
from take0.analysis.draft.row import Row
from take0.analysis.draft.salience import Salience
from take0.analysis.draft.slots import Slots

_MOST_OVER_AIM = 1.2
_POOREST_ODDS_SHARE = 0.5  # of a level's odds; poorer slots don't make up its numbers
_CLEAR_ACCENT = 0.25  # above the median row's
_MAX_HOLD_MS = 3000
_SUSTAIN_SHARE = 0.63  # of a tone's first level, as `Hearing.tones` has it: 8 dB down
_STANDING_OUT = 1.5  # times the mean semitone; noise has no pitch to hold
_FRESH_SHARE = 0.8  # a tone that was louder than this before the row began earlier
_QUIETEST_HOLD = 0.6  # of the rows' usual level
_RELEASE_MS = 100  # left free before the next row, where nothing is played during a hold
_HOLD_SPAN_MS = 130  # tails fall on note values of at least this
_HARMONICS = ((12, 0.5), (19, 0.33))  # semitones up, and weight


def whole_ms(times_ms: Floats) -> Integers:
    """`round_ms` for arrays."""
    return np.floor(times_ms + 0.5).astype(np.int64)


def choose_slots(slots: Slots, salience: Salience, scores: Floats, limits: Limits) -> Integers:
    """The best slots of the whole song that keep their distance, so quiet parts get fewer.

    `scores` are log odds. A bar in which something is heard gets at least one row.
    """
    scores = scores - limits.off_beat_penalty * ~slots.on_pulse
    times_ms = whole_ms(slots.times_ms)
    firsts = np.searchsorted(times_ms, times_ms - limits.min_row_gap_ms, "right").tolist()
    lasts = np.searchsorted(times_ms, times_ms + limits.min_row_gap_ms, "left").tolist()
    bars = slots.bars.tolist()
    bar_s = np.diff(slots.bar_edges_ms)[:, 0] / 1000
    room = np.maximum(1, bar_s * limits.peak_rows_per_second).astype(int).tolist()
    counts = [0] * len(room)
    wanted = _wanted_rows(slots, salience, scores, limits)
    order = np.argsort(-scores, kind="stable")
    order = order[salience.heard[order]]
    crowded = np.zeros(len(scores), bool)
    chosen: list[int] = []
    lowest = math.log(limits.min_odds * _POOREST_ODDS_SHARE)
    for slot, score in zip(order.tolist(), scores[order].tolist(), strict=True):
        bar = bars[slot]
        # A tie is one note in all the repeats of a phrase, so it is taken whole.
        if crowded[slot] or counts[bar] >= room[bar] or (counts[bar] and score < lowest):
            continue
        crowded[firsts[slot] : lasts[slot]] = True
        counts[bar] += 1
        chosen.append(slot)
        if len(chosen) == wanted:
            lowest = max(lowest, score)
    return np.sort(np.array(chosen, np.intp))


def _wanted_rows(slots: Slots, salience: Salience, scores: Floats, limits: Limits) -> int:
    """How many rows to choose: halfway between the level's aim and what the song offers."""
    bars_ms = np.diff(slots.bar_edges_ms[np.unique(slots.bars[salience.heard])])
    aim = float(bars_ms.sum()) / 1000 * limits.rows_per_second
    offered = int((scores[salience.heard] > math.log(limits.min_odds)).sum())
    return max(1, round((aim + min(offered, aim * _MOST_OVER_AIM)) / 2))


def make_rows(
    hearing: Hearing, slots: Slots, salience: Salience, chosen: Integers, limits: Limits
) -> list[Row]:
    times_ms, motifs = whole_ms(slots.times_ms[chosen]), salience.motifs[chosen]
    _, firsts, repeats = np.unique(motifs, return_index=True, return_inverse=True)
    pitches = _pitches(hearing, slots.times_ms[chosen])
    sustains_ms = _sustains_ms(hearing, slots.times_ms[chosen], pitches)
    # A phrase keeps the pitches and holds of its first time, but no hold outlasts its sound by much.
    pitches = pitches[firsts][repeats]
    sustains_ms = np.minimum(sustains_ms[firsts][repeats], sustains_ms + _HOLD_SPAN_MS)
    columns = (
        times_ms,
        slots.bars[chosen],
        slots.steps[chosen] / 24,
        _ends_ms(slots, times_ms, sustains_ms, limits),
        _sizes(times_ms, salience.accents[chosen], limits),
        pitches,
        firsts[repeats],
    )
    return [
        Row(time_ms, bar, beat, (end_ms, *[time_ms] * (size - 1)), pitch, first if first < index else None)
        for index, (time_ms, bar, beat, end_ms, size, pitch, first) in enumerate(
            zip(*(column.tolist() for column in columns), strict=True)
        )
    ]


def _pitches(hearing: Hearing, times_ms: Floats) -> Integers:
    """The semitone that gains most at each time, counting its harmonics."""
    after = frames_at(hearing.tones, times_ms + 55, TONE_FRAME_MS).astype(np.float32)
    gains = np.maximum(0, after - 0.7 * frames_at(hearing.tones, times_ms - 45, TONE_FRAME_MS))
    sums = gains.copy()
    for interval, weight in _HARMONICS:
        sums[:, :-interval] += weight * np.minimum(gains[:, interval:], 2 * gains[:, :-interval])
    favour = np.linspace(1, 1.5, SEMITONES, dtype=np.float32)  # the tune over the bass
    return (sums * favour).argmax(axis=1)


def _sustains_ms(hearing: Hearing, times_ms: Floats, pitches: Integers) -> Floats:
    """How long each pitch sounds before it fades or a louder sound covers it."""
    tones, last = hearing.tones, len(hearing.tones) - 1
    starts = np.minimum(np.rint(times_ms / TONE_FRAME_MS).astype(int) + 3, last)
    levels = tones[starts, pitches].astype(np.float32)
    before = tones[np.maximum(0, starts - 6), pitches] * (starts >= 6)
    lasting = (levels > _STANDING_OUT * tones[starts].mean(axis=1)) & (before < _FRESH_SHARE * levels)
    lasting &= levels > _QUIETEST_HOLD * np.median(levels)
    sustains_ms = np.zeros(len(starts))
    for frame in range(1, int(_MAX_HOLD_MS / TONE_FRAME_MS)):
        now = tones[np.minimum(starts + frame, last), pitches]
        steady = (now > _SUSTAIN_SHARE * levels) & (now * _SUSTAIN_SHARE < levels)
        lasting &= steady & (starts + frame <= last)
        if not lasting.any():
            break
        sustains_ms[lasting] = (frame + 4) * TONE_FRAME_MS
    return sustains_ms


def _ends_ms(slots: Slots, times_ms: Integers, sustains_ms: Floats, limits: Limits) -> Integers:
    latest_ms = times_ms + sustains_ms
    if not limits.plays_during_holds:
        latest_ms[:-1] = np.minimum(latest_ms[:-1], times_ms[1:] - _RELEASE_MS)
    tails_ms = np.append(-1, whole_ms(slots.times_ms[slots.spans_ms >= _HOLD_SPAN_MS]))
    ends_ms = tails_ms[np.maximum(0, np.searchsorted(tails_ms, latest_ms, "right") - 1)]
    return np.where(ends_ms - times_ms >= limits.min_hold_ms, ends_ms, times_ms)


def _sizes(times_ms: Integers, accents: Floats, limits: Limits) -> Integers:
    """How many notes each row has. Chords go to rows that stand out and have room on both sides."""
    gaps_ms = np.diff(times_ms, prepend=-np.inf, append=np.inf)
    roomy = np.minimum(gaps_ms[:-1], gaps_ms[1:]) >= limits.min_lane_gap_ms / 2
    clear = roomy & (accents > np.median(accents) + _CLEAR_ACCENT)
    two, three = np.quantile(accents, [1 - limits.chord_share, 1 - limits.chord_share / 6], method="lower")
    extra_notes = (accents > two).astype(int) + (accents > three)
    return np.minimum(np.where(clear, 1 + extra_notes, 1), limits.max_keys_down)
