"""A song's two channels as one, for listening to it."""

import numpy as np
from numpy.typing import NDArray

_HALF_LIFE_FRAMES = 22050
_OPPOSITE_RATIO = 10  # of energy; in a wide but healthy mix the difference is no louder than the sum


class MonoMixer:
    """Adds the channels. While they are in opposite phase, and would cancel, it subtracts them."""

    def __init__(self) -> None:
        self._sum_energy = 0.0
        self._difference_energy = 0.0

    def mixed(self, block: NDArray[np.float32]) -> NDArray[np.float32]:
        """The next block of the song, frames × 2 channels, as one channel."""
        added, subtracted = block[:, 0] + block[:, 1], block[:, 0] - block[:, 1]
        kept = 0.5 ** (len(block) / _HALF_LIFE_FRAMES)
        self._sum_energy = self._sum_energy * kept + _energy(added)
        self._difference_energy = self._difference_energy * kept + _energy(subtracted)
        return subtracted if self._difference_energy > _OPPOSITE_RATIO * self._sum_energy else added


def _energy(samples: NDArray[np.float32]) -> float:
    return float(np.square(samples, dtype=np.float64).sum())
