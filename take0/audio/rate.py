"""A song slowed down or sped up, as a stream."""

from collections.abc import Iterator

from take0.audio.song import SAMPLE_RATE, Audible, Samples, frames_in, resampled
from take0.audio.stretch import stretched

SLOWEST_RATE = 0.25
FASTEST_RATE = 2.0

_RUN_UP_MS = 100  # never heard: it keeps the cut at the start from being taken for an attack


def at_rate(song: Audible, start_ms: float, rate: float, keeps_pitch: bool) -> Iterator[Samples]:
    """The song from `start_ms` at `rate`: what lies `n` frames on in the song sounds `n / rate` frames in."""
    if rate == 1:
        yield from song.blocks(start_ms)
        return
    blocks = song.blocks(start_ms - _RUN_UP_MS)
    run_up = frames_in(_RUN_UP_MS / rate)
    for block in stretched(blocks, rate) if keeps_pitch else resampled(blocks, SAMPLE_RATE * rate):
        if len(block) > run_up:
            yield block[run_up:]
        run_up = max(0, run_up - len(block))
