"""How loud a song is at each moment, at any zoom."""

import math
import threading
from contextlib import closing

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from take0.audio.song import SAMPLE_RATE, Audible, Samples, frames_in, silence
from take0.files.errors import Take0Error

_BIN_FRAMES = 44  # just under 1 ms
_FAN = 4  # the bins that make one bin of the next layer
_LAYERS = 7  # the coarsest bin is 4 s long
_LEAST_BINS_PER_STRETCH = 4  # so that a stretch's edge is off by a quarter of its length at most
_FULL_SCALE = 65535
_BATCH_FRAMES = 16384
_ATTACK_MS = 12  # an attack is louder than this long before it, which spans a swing of the bass
_RISE_MS = 4
_QUIETEST_RISE = 0.02
_LEAST_RISE_SHARE = 0.6  # of the level before; smaller rises in a dense mix are often not the beat


class Waveform:
    """A song's levels, filled in on its own thread. They are kept in layers of ever longer bins: 19 MB an hour."""

    def __init__(self, song: Audible) -> None:
        self.progress = 0.0
        self.done = False  # also after an error or `close`
        self.error: Take0Error | None = None
        self._bins = max(1, math.ceil(frames_in(song.length_ms) / _BIN_FRAMES))
        coarsest = math.ceil(self._bins / _FAN ** (_LAYERS - 1))
        self._layers = [np.zeros((2, coarsest * _FAN**n), np.uint16) for n in reversed(range(_LAYERS))]
        self._closed = False
        self._thread = threading.Thread(target=self._decode, args=(song,), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Blocks until `done`."""
        self._thread.join()

    def close(self) -> None:
        """Stops decoding, without waiting for it."""
        self._closed = True

    def levels(self, from_ms: float, to_ms: float, count: int) -> NDArray[np.float32]:
        """Peak and RMS, 0 to 1, in each of `count` equal stretches; 0 outside the song or ahead of decoding."""
        levels = np.zeros((max(0, count), 2), np.float32)
        if count <= 0 or to_ms <= from_ms:
            return levels
        edges = np.linspace(from_ms, to_ms, count + 1) * (SAMPLE_RATE / 1000 / _BIN_FRAMES)
        inside = (edges[1:] > 0) & (edges[:-1] < self._bins)
        if not inside.any():
            return levels
        spare = max(1.0, (edges[1] - edges[0]) / _LEAST_BINS_PER_STRETCH)
        depth = min(_LAYERS - 1, int(math.log(spare, _FAN)))
        edges = np.floor(edges / _FAN**depth).astype(np.int64)
        starts, widths = edges[:-1][inside].clip(0), np.diff(edges)[inside].clip(1)
        end = max(starts[-1] + 1, edges[1:][inside][-1])
        peak, rms = self._layers[depth][:, starts[0] : end].astype(np.float32) / _FULL_SCALE
        starts -= starts[0]
        levels[inside, 0] = np.maximum.reduceat(peak, starts)
        levels[inside, 1] = np.sqrt(np.add.reduceat(rms * rms, starts) / widths)
        return levels

    def attack_near(self, time_ms: float, reach_ms: float) -> float | None:
        """Where the sharpest sound within reach begins, to about a millisecond. None if none stands out."""
        reach = max(1, round(reach_ms))
        start_ms = round(time_ms) - reach - _ATTACK_MS
        count = 2 * (reach + _ATTACK_MS)
        peaks = self.levels(start_ms, start_ms + count, count)[:, 0]
        stretches = sliding_window_view(peaks, _ATTACK_MS)
        before = stretches[:-_ATTACK_MS].max(axis=1)
        after = stretches[_ATTACK_MS:, :_RISE_MS].max(axis=1)
        rises = after - before
        best = int(rises.argmax())
        if rises[best] <= max(_QUIETEST_RISE, _LEAST_RISE_SHARE * before[best]):
            return None
        is_risen = stretches[best + _ATTACK_MS, :_RISE_MS] > before[best] + rises[best] / 3
        return float(start_ms + _ATTACK_MS + best + int(is_risen.argmax()))

    def _decode(self, song: Audible) -> None:
        filled = 0
        pending = silence(0)
        try:
            with closing(song.blocks()) as blocks:
                for block in blocks:
                    if self._closed:
                        return
                    pending = np.concatenate((pending, block))
                    if len(pending) >= _BATCH_FRAMES:
                        whole = len(pending) - len(pending) % _BIN_FRAMES
                        filled = self._store(pending[:whole], filled)
                        pending = pending[whole:]
            self._store(np.concatenate((pending, silence(-len(pending) % _BIN_FRAMES))), filled)
            self.progress = 1.0
        except Take0Error as error:
            self.error = error
        finally:
            self.done = True

    def _store(self, samples: Samples, first: int) -> int:
        """Fills the bins from `first` on in every layer, and gives the next one to fill."""
        bins = np.abs(samples).clip(max=1).reshape(-1, _BIN_FRAMES * 2)[: self._bins - first]
        filled = end = first + len(bins)
        self._layers[0][:, first:end] = np.rint(_peak_and_rms(bins, bins) * _FULL_SCALE)
        for fine, coarse in zip(self._layers, self._layers[1:], strict=False):
            first, end = first // _FAN, math.ceil(end / _FAN)
            peak, rms = fine[:, first * _FAN : end * _FAN].astype(np.float32).reshape(2, end - first, _FAN)
            coarse[:, first:end] = np.rint(_peak_and_rms(peak, rms))
        self.progress = filled / self._bins
        return filled


def _peak_and_rms(peaks: NDArray[np.float32], rms: NDArray[np.float32]) -> NDArray[np.float32]:
    """The peak and the RMS of each row."""
    return np.stack((peaks.max(axis=1), np.sqrt((rms * rms).mean(axis=1))))
