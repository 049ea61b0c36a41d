"""A song slowed down or sped up, as a stream."""

from collections.abc import Iterator

from take0.audio.song import SAMPLE_RATE, Samples, Song, resampled

SLOWEST_RATE = 0.5
FASTEST_RATE = 2.0


def at_rate(song: Song, start_ms: float, rate: float, keeps_pitch: bool) -> Iterator[Samples]:
    """What lies `n` frames after `start_ms` in the song sounds `n / rate` frames into the stream."""
    blocks = song.blocks(start_ms)
    if rate == 1:
        return blocks
    return resampled(blocks, SAMPLE_RATE * rate)
