"""Where a drum hit or another sudden sound begins."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from take0.audio.song import Samples

CELL_FRAMES = 64
_WEIGHTS = np.array([0.4, 0.3, 0.2, 0.1])  # falling, so that a rise is greatest in the cell where it begins
_PAST_CELLS = 18  # 26 ms, so that the pulses of a low note aren't taken for attacks
_APART_CELLS = 35  # 51 ms
_LEAST_RATIO = 1.8
_LEAST_ENERGY = 1e-4
_TREBLE_GAIN = 16  # a hi-hat has far less energy than a kick, and is heard as sharply
MARGIN_FRAMES = (_APART_CELLS + _PAST_CELLS + len(_WEIGHTS)) * CELL_FRAMES


def attacks_in(samples: Samples) -> list[int]:
    """Find attacks over 50 ms apart, except within `MARGIN_FRAMES` of the ends. `samples` is whole cells."""
    treble = np.diff(samples, axis=0, prepend=samples[:1])
    # Only at the very top does a hi-hat stand clear of a bright synth.
    top = np.diff(treble, n=2, axis=0, prepend=treble[:2])
    rise = np.zeros(len(samples) // CELL_FRAMES)
    for band, gain in ((samples, 1), (treble, _TREBLE_GAIN), (top, _TREBLE_GAIN)):
        cells = np.square(band).reshape(-1, CELL_FRAMES * 2).sum(axis=1)
        energy = np.correlate(cells, _WEIGHTS)
        first = _PAST_CELLS + len(_WEIGHTS) - 1
        past = sliding_window_view(energy, _PAST_CELLS).max(axis=1)[: len(energy) - first]
        rise[first : len(energy)] += gain * (energy[first:] - _LEAST_RATIO * past).clip(0)
    margin = MARGIN_FRAMES // CELL_FRAMES
    return [
        cell * CELL_FRAMES
        for cell in (np.flatnonzero(rise[margin:-margin] > _LEAST_ENERGY) + margin).tolist()
        if rise[cell - _APART_CELLS : cell + _APART_CELLS + 1].argmax() == _APART_CELLS
    ]
