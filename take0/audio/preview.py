"""A fading loop of a song's best part, for menus."""

from collections.abc import Callable, Iterator

import numpy as np

from take0.audio.keysounds.mix import Mix
from take0.audio.song import Audible, Samples, frames_in

_LENGTH_MS = 20_000
_FADE_MS = 700
_READY_MS = 3000
_DEFAULT_START = 0.35  # of the song's length


def preview_blocks(open_song: Callable[[], Audible], start_ms: float | None) -> Iterator[Samples]:
    """The preview, over and over. The song is opened on first use, which is on the playback's thread."""
    song = open_song()
    if start_ms is None or start_ms >= song.length_ms:
        start_ms = song.length_ms * _DEFAULT_START
    length = frames_in(min(_LENGTH_MS, song.length_ms - start_ms))
    if isinstance(song, Mix):  # the rest is decoded as it comes
        song.bank.load(song.between(start_ms, start_ms + _READY_MS))
    while True:
        position = 0
        for block in song.blocks(start_ms):
            frames = np.arange(position, position + len(block), dtype=np.float32)
            gain = np.clip(np.minimum(frames, length - frames) / frames_in(_FADE_MS), 0, 1)
            yield np.multiply(block, gain[:, None], dtype=np.float32)
            position += len(block)
            if position >= length:
                break
        if not position:
            return
