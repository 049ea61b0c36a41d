"""Which pitches sound at each moment of a song."""

import math
import threading

import numpy as np
from cachetools import LRUCache
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from take0.audio.loop import excerpt
from take0.audio.song import SAMPLE_RATE, Audible
from take0.files.errors import Take0Error

BANDS = 96

_WINDOW = 1024  # frames: short enough to show an attack to about 10 ms
_HOP = 128
_ROW_MS = _HOP * 1000 / SAMPLE_RATE
_TILE_ROWS = 1024  # 3 s
_KEPT_TILES = 64  # 6 MB, however long the song is
_BATCH_ROWS = 64  # every numpy call is short, so the GIL is never held long
_RANGE_DB = 56
_TILT_DB = 3  # for each octave, since music is that much weaker at each
_EDGES_HZ = np.geomspace(40 + 400, 16_000 + 400, BANDS + 1) - 400  # even at the bottom, in octaves above
_FIRST_BINS = np.rint(_EDGES_HZ * _WINDOW / SAMPLE_RATE).astype(np.int64)
_GAIN_DB = _TILT_DB * np.log2(_EDGES_HZ[1:] / 1000) + 5
_TAPER = (np.hanning(_WINDOW) * 4 / _WINDOW).astype(np.float32)  # a full-scale tone comes out as 1

Shades = NDArray[np.uint8]


class Spectrogram:
    """It is worked out in tiles, only for what is looked at, on a thread that ends when it has none to do.

    `version` rises with each tile, so that a screen knows when to draw again.
    """

    def __init__(self, song: Audible) -> None:
        self.song = song
        self.version = 0
        self._tiles: LRUCache[int, Shades] = LRUCache(_KEPT_TILES)
        self._wanted: list[int] = []
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def wait(self) -> None:
        """Blocks until all that `shades` last asked for is there."""
        if thread := self._thread:
            thread.join()

    def shades(self, from_ms: float, to_ms: float, count: int) -> Shades:
        """The loudness, 0 to 255, of each band in each of `count` equal stretches; 0 until it is worked out."""
        edges = np.rint(np.linspace(from_ms, to_ms, count + 1) / _ROW_MS).astype(np.int64)
        first, last = int(edges[0]) // _TILE_ROWS, int(edges[-1]) // _TILE_ROWS
        in_song = range(math.ceil(self.song.length_ms / _ROW_MS / _TILE_ROWS))
        blank = np.zeros((_TILE_ROWS, BANDS), np.uint8)
        with self._lock:
            tiles = [self._tiles.get(number, blank) for number in range(first, last + 1)]
            near = [*range(first, last + 2), first - 1][:_KEPT_TILES]
            self._wanted = [number for number in near if number in in_song and number not in self._tiles]
            if self._wanted and self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()
        rows, edges = np.concatenate(tiles), edges - first * _TILE_ROWS
        shades = rows[edges[:-1]]
        for further in range(1, int(np.diff(edges).max())):
            np.maximum(shades, rows[np.minimum(edges[:-1] + further, edges[1:] - 1)], out=shades)
        return shades

    def _work(self) -> None:
        while True:
            with self._lock:
                number = next((number for number in self._wanted if number not in self._tiles), None)
                if number is None:
                    self._thread = None
                    return
            tile = _tile(self.song, number)
            with self._lock:
                self._tiles[number] = tile
                self.version += 1


def _tile(song: Audible, number: int) -> Shades:
    tile = np.zeros((_TILE_ROWS, BANDS), np.uint8)
    start_ms = (number * _TILE_ROWS * _HOP - _WINDOW / 2) * 1000 / SAMPLE_RATE
    try:
        samples = np.concatenate(list(excerpt(song, start_ms, _TILE_ROWS * _HOP + _WINDOW)))
    except Take0Error:  # the waveform reports it
        return tile
    windows = sliding_window_view(samples, _WINDOW, axis=0)[::_HOP]
    for first in range(0, _TILE_ROWS, _BATCH_ROWS):
        spectra = np.abs(np.fft.rfft(windows[first : first + _BATCH_ROWS] * _TAPER)).max(axis=1)
        bands = np.maximum.reduceat(spectra, _FIRST_BINS, axis=1)[:, :BANDS]
        level_db = 20 * np.log10(np.nan_to_num(bands) + 1e-9) + _GAIN_DB
        tile[first : first + _BATCH_ROWS] = np.clip(1 + level_db / _RANGE_DB, 0, 1) * 255
    return tile
