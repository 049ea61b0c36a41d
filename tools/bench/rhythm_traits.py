"""The traits of a chart's rhythm by which a charter tells a draft from a person's work."""

from collections.abc import Sequence

import numpy as np

from take0.analysis.draft.hearing import ONSET_FRAME_MS, Flags, Floats, Hearing
from take0.analysis.draft.phrases import find_motifs
from take0.analysis.draft.slots import IN_THREES, SIXTEENTHS, SLOT_STEPS, Slots, find_slots
from take0.chart import Grid, Note
from tools.train.charted_songs import Charted, charted, nearest

_SLACK_MS = 5
_FILL_SHARE = 0.15  # in a chart with more of its rows on triplets, they are the feel and not fills
_PHRASE_BARS = 2
_RESTING_INTRO_MS = 3000  # of sound before a chart's first row


def rows_of(notes: Sequence[Note]) -> Charted:
    return charted("take0", 4, np.array(notes, float), 0)


def _share(flags: Flags) -> float:
    return float(np.mean(flags)) if len(flags) else np.nan


def _used(slots: Slots, times_ms: Floats) -> Flags:
    """By pulse and slot: where the rows are."""
    usable, used = np.flatnonzero(slots.usable), np.zeros(slots.usable.shape, bool)
    used.flat[usable[nearest(slots.times_ms.ravel()[usable], times_ms)]] = True
    return used


def followed(ours_ms: Floats, theirs_ms: Floats, slots: Slots, hearing: Hearing) -> dict[str, list[bool]]:
    """For each thing of some kinds that a person's chart does: whether a draft does it too."""
    ours, theirs = _used(slots, ours_ms), _used(slots, theirs_ms)
    starts = np.flatnonzero(np.diff(slots.bars, prepend=-1))
    bars = zip(np.split(ours, starts[1:]), np.split(theirs, starts[1:]), strict=True)
    full = [our[:, SIXTEENTHS].all() for our, their in bars if len(their) > 2 and their[:, SIXTEENTHS].all()]
    triplets = theirs & IN_THREES
    cuts, firsts, repeats = starts[_PHRASE_BARS::_PHRASE_BARS], {}, []
    for our, their in zip(np.split(ours, cuts), np.split(theirs, cuts), strict=True):
        if len(set(np.diff(np.flatnonzero(their)))) > 1:  # an even run is no phrase
            first = firsts.setdefault(their.tobytes(), our)
            repeats += [np.array_equal(our, first)] if first is not our else []
    sound_ms = ONSET_FRAME_MS * np.argmax(hearing.loudness > 0.05 * hearing.loudness.max())
    rests = theirs_ms[0] - sound_ms >= _RESTING_INTRO_MS
    rested = [bool(np.sum(ours_ms < theirs_ms[0] - 100) <= (theirs_ms[0] - sound_ms) / 2000)] if rests else []
    return {
        "Bars full of sixteenths": full,
        "Notes of triplet fills": ours[triplets].tolist()
        if triplets.sum() < _FILL_SHARE * len(theirs_ms)
        else [],
        "Two bars with an earlier rhythm": repeats,
        "Intros with under a row in 2 s": rested,
    }


def traits(chart: Charted, grid: Grid, hearing: Hearing) -> dict[str, float]:
    times_ms, chords, held = chart.times_ms, chart.sizes > 1, np.flatnonzero(chart.holds)
    under = np.searchsorted(times_ms, chart.ends_ms[held] - _SLACK_MS) - held - 1
    overlapping = chart.holds[held] > 1
    crossing = np.maximum.accumulate(chart.ends_ms[held])[:-1] > times_ms[held][1:] + _SLACK_MS
    overlapping[1:] |= crossing
    overlapping[:-1] |= crossing
    bars_ms = np.array(grid.bars(times_ms[0], times_ms[-1]))
    on_bars = nearest(times_ms, bars_ms)
    changes = np.flatnonzero(np.abs(np.diff(times_ms, 2)) > _SLACK_MS)

    slots = find_slots(hearing, grid)
    used = _used(slots, times_ms)
    starts = np.flatnonzero(np.diff(slots.bars, prepend=-1))
    bars = np.split(used, starts[1:])
    first_bars: dict[int, Flags] = {}
    phrases = find_motifs(hearing, slots)[starts * len(SLOT_STEPS)].tolist()
    pairs = [
        (bar, first_bars.setdefault(phrase, bar))
        for phrase, bar in zip(phrases, bars, strict=True)
        if bar.any()
    ]
    return {
        "Rows that are chords": _share(chords),
        "Rows of three notes or more": _share(chart.sizes > 2),
        "Downbeats with a chord": _share(chords[on_bars] & (np.abs(times_ms[on_bars] - bars_ms) < _SLACK_MS)),
        "Rows with a hold": _share(chart.holds > 0),
        "Length of holds, ms": float(np.median((chart.ends_ms - times_ms)[held])) if len(held) else np.nan,
        "Holds with three or more rows under them": _share(under >= 3),
        "Holds that overlap another": _share(overlapping),
        "Longest run of even rows": float(np.diff(changes, prepend=-1, append=len(times_ms) - 2).max() + 1),
        "Bars full of sixteenths": _share(np.array([bar[:, SIXTEENTHS].all() for bar in bars])),
        "Rows on triplets, in 100": 100 * used[:, IN_THREES].sum() / len(times_ms),
        "Repeated bars with the same rhythm": _share(
            np.array([np.array_equal(*pair) for pair in pairs if pair[0] is not pair[1]])
        ),
        "Seconds before the first row": times_ms[0] / 1000,
        "Rows in the first 10 s, against the mean": float(np.sum(times_ms < 10_000))
        / 10
        / chart.rows_per_second,
    }
