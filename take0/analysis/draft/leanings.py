"""What a draft's lanes lean toward, besides what the network has learned. The favours are in log odds."""

from collections.abc import Sequence

import numpy as np

from take0.analysis.draft.hearing import Floats
from take0.analysis.draft.lane_cues import shape_lanes
from take0.analysis.draft.levels import hand_of
from take0.analysis.draft.options import DraftOptions
from take0.analysis.draft.phrasing import Tune

_JACK_FAVOUR = {
    "": 0.25,
    "chords": 0.25,
    "jacks": 2.5,
    "streams": -2.0,
}  # by style, for each lane that the last row had too
_LONG_JACK_FAVOUR = -5.0  # for a lane that the last four rows all had
_TUNE_FAVOUR = -14.0  # for the whole width of the keyboard between a note and a clear tune's pitch
_RETURN_FAVOUR = 10.0  # for each lane that the phrase had before
_STAIR_FAVOUR = 0.9  # for the next lane after two single notes side by side, with more than four keys
_USE_FAVOUR, _HAND_USE_FAVOUR = -2.5, -1.0  # for a fair share of the notes lately

_USE_ROWS = 128
_LOOP_ROWS, _FEWEST_FIGURES = 24, 8  # so many rows with fewer different runs of three are a loop


class Leanings:
    """Favours by lane. `played` is the shape of each row so far, and 0 for the rest."""

    def __init__(self, options: DraftOptions, tune: Tune, played: Sequence[int]) -> None:
        keys = options.keys
        self._played, self._lanes = played, shape_lanes(keys)
        self._hands = np.array([hand_of(lane, keys) for lane in range(keys)], np.float32)
        self._after = self._jacks = _JACK_FAVOUR.get(options.style, 0) * self._lanes  # by the last shape
        off_tune = np.abs((np.arange(keys) + 0.5) / keys - tune.heights[:, None])
        self._tune = (_TUNE_FAVOUR * tune.clarities[:, None] * off_tune).astype(np.float32)
        self._stairs = {
            (1 << lane - step, 1 << lane): _STAIR_FAVOUR * self._lanes[1 << lane + step]
            for lane in range(1, keys - 1)
            for step in (-1, 1)
            if keys > 4
        }

    def balance(self, index: int) -> None:
        """From this row on, lean toward the lanes and the hand that have had least to do."""
        uses = self._lanes[self._played[max(0, index - _USE_ROWS) : index]].sum(axis=0) + 2
        uses /= uses.mean()
        lead = 2 * uses.dot(self._hands) / len(uses)
        self._after = self._jacks + (_USE_FAVOUR * uses + _HAND_USE_FAVOUR * lead * self._hands)

    def in_a_loop(self, index: int) -> bool:
        recent = self._played[max(0, index - _LOOP_ROWS) : index]
        figures = set(zip(recent, recent[1:], recent[2:], strict=False))
        return index >= _LOOP_ROWS and len(figures) < _FEWEST_FIGURES

    def returning(self, index: int, shape: int) -> Floats:
        """For a row that had `shape` when its phrase was played before."""
        return self._after[self._played[index - 1]] + _RETURN_FAVOUR * self._lanes[shape]

    def fresh(self, index: int, size: int) -> Floats:
        played = self._played
        favours = self._after[played[index - 1]]
        if size == 1:
            favours = favours + self._tune[index]
            if index >= 2 and (played[index - 2], played[index - 1]) in self._stairs:
                favours += self._stairs[played[index - 2], played[index - 1]]
        if index >= 4 and (
            stuck := played[index - 1] & played[index - 2] & played[index - 3] & played[index - 4]
        ):
            favours = favours + _LONG_JACK_FAVOUR * self._lanes[stuck]
        return favours
