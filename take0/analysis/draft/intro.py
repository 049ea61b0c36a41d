"""Which bars at the start of a song a draft leaves empty."""

import numpy as np

from take0.analysis.draft.hearing import Flags, Hearing, peak_between
from take0.analysis.draft.slots import ONSET_REACH_MS, Slots

_SOFT = 0.5  # of the usual bar's attacks
_LONGEST_MS, _LONGEST_SHARE = 13_000, 0.1  # the second is of the song


def resting_bars(hearing: Hearing, slots: Slots, sure: Flags) -> int:
    """How many of the first bars are far softer than most, and have none of the slots that are `sure` of a row."""
    times_ms = slots.times_ms + slots.lag_ms
    attacks = slots.usable * peak_between(hearing.attacks, times_ms, -ONSET_REACH_MS, 2 * ONSET_REACH_MS)
    strengths = np.bincount(slots.bars, attacks.mean(axis=1)) / np.bincount(slots.bars)
    soft = strengths < _SOFT * np.median(strengths)
    vague = np.bincount(slots.slot_bars, sure) == 0
    early = slots.bar_edges_ms[:, 1] <= min(_LONGEST_MS, _LONGEST_SHARE * hearing.length_ms)
    return int(np.argmin(soft & vague & early))
