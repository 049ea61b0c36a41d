"""How a draft's chords and holds differ from passage to passage, and from song to song.

The network gives the average of many charters, but no charter is average for long: one passage is all chords, and
the next has none. So each passage gets leanings of its own, by chance, and keeps them when it comes back.
"""

from typing import NamedTuple

import numpy as np

from take0.analysis.draft.aims import Aim
from take0.analysis.draft.hearing import Flags, Floats, Integers
from take0.analysis.draft.slots import SLOT_STEPS, Slots

_PASSAGE_BARS = 4
_FIGURE_SLOTS = 2 * len(SLOT_STEPS)  # within a passage, what is drawn for a slot comes round again this often

# Standard deviations: of a song's shares, in logs, and of a passage's leanings, in log odds.
_SONG_CHORDS, _SONG_BIG_CHORDS, _SONG_HOLDS = 0.1, 0.8, 0.6
_CHORDS, _BIG_CHORDS, _HOLDS, _HOLD_FIGURES, _HOLD_LENGTHS = 1.3, 2.5, 1.5, 0.6, 0.7
_CHORD_FIGURES = 0.5
_MOST_DEVIATIONS = 1.8
_LAYERED_SHARE, _LAYERED_PER_HOLD_SHARE = 0.1, 2.0  # of passages; a draft that is full of holds layers more


class Moods(NamedTuple):
    """Log odds to add to the network's, by row."""

    aim: Aim  # for this song
    chord: Floats
    big_chord: Floats
    hold: Floats
    endings: Floats  # by row and ending; the likeliest after adding them is a draw from the odds
    layered: Flags  # holds may overlap here


def moods_of(slots: Slots, firsts: Integers, aim: Aim, endings: int) -> Moods:
    """`firsts` has, for each row, the slot at which it was first heard. The song alone decides the chances."""
    chance = np.random.RandomState(len(slots.bars))
    count, bars = int(slots.bars[-1]) // _PASSAGE_BARS + 1, slots.slot_bars[firsts]
    passages, places = (bars - bars[0]) // _PASSAGE_BARS, firsts % _FIGURE_SLOTS

    def drawn(*shape: int) -> Floats:
        return np.clip(chance.standard_normal(shape), -_MOST_DEVIATIONS, _MOST_DEVIATIONS)

    chords, big_chords, holds = np.exp(drawn(3) * (_SONG_CHORDS, _SONG_BIG_CHORDS, _SONG_HOLDS)).tolist()
    chord, big_chord, hold, length = (drawn(count, 4) * (_CHORDS, _BIG_CHORDS, _HOLDS, _HOLD_LENGTHS))[
        passages
    ].T
    return Moods(
        aim._replace(
            chord_share=aim.chord_share * chords,
            big_chord_share=aim.big_chord_share * big_chords,
            hold_share=aim.hold_share * holds,
        ),
        chord + _CHORD_FIGURES * drawn(count, _FIGURE_SLOTS)[passages, places],
        big_chord,
        hold + _HOLD_FIGURES * drawn(count, _FIGURE_SLOTS)[passages, places],
        np.outer(length, range(endings))
        + chance.gumbel(size=(count, _FIGURE_SLOTS, endings))[passages, places],
        chance.random(count)[passages] < _LAYERED_SHARE + _LAYERED_PER_HOLD_SHARE * aim.hold_share,
    )
