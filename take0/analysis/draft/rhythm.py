"""Which slots of a draft get a row."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from take0.analysis.draft import network
from take0.analysis.draft.aims import Aim
from take0.analysis.draft.cues import density_cues, find_cues
from take0.analysis.draft.hearing import Flags, Floats, Hearing, Integers
from take0.analysis.draft.intro import resting_bars
from take0.analysis.draft.phrases import find_motifs, shared
from take0.analysis.draft.slots import IN_FOURS, IN_THREES, SIXTEENTHS, Slots

# These are log odds that a charter puts a row on a slot.
_SURE, _LIKELY = 1.4, -0.3
_POOREST = -2.0  # poorer slots don't make up a level's numbers
_PLAIN_DIFFERENCE = 2.5  # between the repeats of a phrase
_RUN_FAVOUR = 1.0  # for the one row that a fast run lacks

_USUAL_ROWS_PER_SECOND = 6.0
_DENSE_ROWS_PER_SECOND = 9.0  # a chart this dense has room for every sixteenth that is plain to hear
_ROLL_SHARE = 0.25  # of the bars, at most
_ROLLING_ROWS_PER_SECOND = (4.5, 6.0)  # between these aims, that share grows from nothing

_PHRASE_BARS = 4
_FAST_MS = 130  # between rows
_EVEN_MS = 3  # gaps that differ by no more are even
_AIM_WEIGHT = 0.5  # against the number of likely slots


@dataclass(frozen=True, eq=False)
class Ground:
    """What every draft of a song on one grid starts from."""

    hearing: Hearing
    slots: Slots
    heard: Flags  # by pulse and slot: a sound starts here
    metre: Floats  # by pulse and cue
    impression: network.Impression
    motifs: Integers  # by slot
    times_ms: Integers  # by slot

    @classmethod
    def of(cls, hearing: Hearing, slots: Slots) -> Self:
        times_ms = np.floor(slots.times_ms.ravel() + 0.5).astype(np.int64)  # as `round_ms` does
        sounds, metre, heard = find_cues(hearing, slots)
        impression = network.impression_of(sounds, metre)
        return cls(hearing, slots, heard, metre, impression, find_motifs(hearing, slots), times_ms)

    def odds(self, rows_per_second: float) -> Floats:
        """By slot: the log odds of a row, in a chart of some density."""
        pulse_cues = np.hstack([self.metre, density_cues(self.slots, rows_per_second)])
        return network.slot_odds(self.impression, pulse_cues).ravel()

    @cached_property
    def dense_odds(self) -> Floats:
        return shared(self.odds(_DENSE_ROWS_PER_SECOND), self.motifs, _PLAIN_DIFFERENCE)

    @cached_property
    def intro_bars(self) -> int:
        sure = self.heard.ravel() & (self.odds(_USUAL_ROWS_PER_SECOND) > _SURE)
        return resting_bars(self.hearing, self.slots, sure)


def choose_slots(ground: Ground, aim: Aim, min_gap_ms: int) -> Integers:
    """The likeliest slots of the whole song that keep their distance, so quiet parts get fewer, or a rest."""
    odds = shared(ground.odds(aim.rows_per_second), ground.motifs, _PLAIN_DIFFERENCE)
    heard = ground.heard
    candidates = np.flatnonzero(
        (heard & _one_division(odds.reshape(heard.shape), heard)).ravel() & (odds > _POOREST)
    )
    if not len(candidates):
        return candidates
    kept = candidates[_spaced(ground.times_ms[candidates], odds[candidates], min_gap_ms)]
    sounding_s = float(ground.slots.pulses_ms[heard.any(axis=1)].sum()) / 1000
    wanted = _AIM_WEIGHT * aim.rows_per_second * sounding_s + (1 - _AIM_WEIGHT) * np.sum(odds[kept] > _LIKELY)
    # A tie is one note in all the repeats of a phrase, so it is taken whole.
    lowest = np.sort(odds[kept])[-int(np.clip(wanted, 1, len(kept)))]
    sure, nearly = odds[kept] >= lowest, odds[kept] >= lowest - _RUN_FAVOUR
    chosen = kept[sure | (nearly & _holes_in_runs(ground.times_ms[kept], sure))]
    chosen = _with_rolls(ground, chosen, aim, min_gap_ms)
    chosen = chosen[ground.slots.slot_bars[chosen] >= ground.intro_bars]
    places = ground.motifs[chosen] * _PHRASE_BARS + ground.slots.slot_bars[chosen] % _PHRASE_BARS
    return chosen[_with_rests(ground.times_ms[chosen], odds[chosen], places, round(aim.longest_run))]


def _one_division(odds: Floats, heard: Flags) -> Flags:
    """By pulse and slot: a pulse is divided in threes or in fours, whichever is likelier, but never in both."""
    chances = heard / (1 + np.exp(-np.clip(odds, -30, 30)))
    threes, fours = (np.square(chances[:, only]).sum(axis=1, keepdims=True) for only in (IN_THREES, IN_FOURS))
    return np.where(threes > fours, ~IN_FOURS, ~IN_THREES)


def _spaced(times_ms: Integers, odds: Floats, min_gap_ms: int) -> Flags:
    """Which times are left when each, from the likeliest on, crowds out those that are too near."""
    firsts = np.searchsorted(times_ms, times_ms - min_gap_ms, "right").tolist()
    lasts = np.searchsorted(times_ms, times_ms + min_gap_ms, "left").tolist()
    kept = [False] * len(times_ms)
    for index in np.argsort(-odds, kind="stable").tolist():
        kept[index] = not any(kept[firsts[index] : lasts[index]])
    return np.array(kept)


def _holes_in_runs(times_ms: Integers, chosen: Flags) -> Flags:
    """The times that would complete a fast, even run: the two on each side are chosen, or one and three."""
    gaps_ms = np.pad(np.diff(times_ms), 3)
    gaps, around = sliding_window_view(gaps_ms, 6), sliding_window_view(np.pad(chosen, 3), 7)
    fitting = np.delete(around, 3, axis=1) & (np.abs(gaps - gaps[:, 3:4]) <= _EVEN_MS) & (gaps < _FAST_MS)
    return sliding_window_view(fitting, 4, axis=1).min(axis=2).max(axis=1)


def _with_rolls(ground: Ground, chosen: Integers, aim: Aim, min_gap_ms: int) -> Integers:
    """The chosen slots, and all the sixteenths of the few bars that most plainly have them all."""
    slots = ground.slots
    fitting = (slots.pulses_ms >= 4 * (min_gap_ms + 1)) & (slots.pulses_ms < 4 * _FAST_MS)
    if not fitting.any():
        return chosen
    sixteenths = np.flatnonzero(np.tile(SIXTEENTHS, len(fitting)))
    odds = np.where((ground.heard & fitting[:, None]).ravel(), ground.dense_odds, -np.inf)[sixteenths]
    bars = slots.slot_bars[sixteenths]
    weakest = np.minimum.reduceat(odds, np.flatnonzero(np.diff(bars, prepend=-1)))
    most = int(len(weakest) * np.interp(aim.rows_per_second, _ROLLING_ROWS_PER_SECOND, (0, _ROLL_SHARE)))
    rolls = sixteenths[weakest[bars] > max(_LIKELY, np.sort(weakest)[-1 - most])]
    both = np.union1d(chosen, rolls)
    return both[_spaced(ground.times_ms[both], np.isin(both, rolls).astype(float), min_gap_ms)]


def _with_rests(times_ms: Integers, odds: Floats, places: Integers, longest_run: int) -> Flags:
    """Which rows are left when a run that ticks on like a metronome loses its least likely ones.

    Rows with the same number in `places` rest together, so that a phrase keeps its rhythm when it comes back.
    """
    kept = np.ones(len(times_ms), bool)
    turns = (np.flatnonzero(np.abs(np.diff(times_ms, 2)) > _EVEN_MS) + 1).tolist()
    for first, last in pairwise([0, *turns, len(times_ms) - 1]):
        while last - first >= longest_run:
            start, end = first + longest_run // 2, min(first + longest_run + 1, last)
            if kept[first:end].all():
                kept &= places != places[start + odds[start:end].argmin()]
            first += int(kept[first:end].argmin()) + 1
    return kept
