"""Short synthesized sounds, and mixing them into a stream. Each is centred and starts on its first sample."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat

import numpy as np

from take0.audio.song import SAMPLE_RATE, Samples, frames_in, silence

# The (time_ms, samples) pairs with from_ms <= time_ms < to_ms.
ClicksBetween = Callable[[float, float], Iterable[tuple[float, Samples]]]

_HIT_TONES = {  # the partials in Hz, and the time in ms in which they fall to 1/e
    "tick": ((3100, 4700, 6900), 3.0),
    "wood": ((820, 1310, 2270), 9.0),
    "drum": ((170, 290, 1900), 16.0),
    "bell": ((1760, 2640, 4430), 28.0),
}
HIT_SOUNDS = ("off", *_HIT_TONES)

_SILENT_BLOCK_FRAMES = 4096
_LENGTH_DECAYS = 6


def hit_sound(name: str) -> Samples:
    """One of `HIT_SOUNDS`; empty for "off"."""
    return silence(0) if name == "off" else _struck(*_HIT_TONES[name], peak=0.5)


def click(accent: bool) -> Samples:
    """A metronome's beat. The accent is higher and louder."""
    return _struck((1760, 3520), 7.0, peak=0.7) if accent else _struck((1175, 2350), 7.0, peak=0.55)


def with_clicks(
    blocks: Iterable[Samples], start_ms: float, clicks_between: ClicksBetween, rate: float = 1.0
) -> Iterator[Samples]:
    """`blocks`, which begin at `start_ms`, and then silence without end, with each click on its nearest sample.

    Times are song time, which passes `rate` times as fast as the blocks do.
    """
    position = 0
    ringing = silence(0)  # what clicks have yet to add, from `position` on
    for block in chain(blocks, repeat(silence(_SILENT_BLOCK_FRAMES))):
        frames = len(block)
        from_ms = start_ms + position * rate * 1000 / SAMPLE_RATE
        to_ms = start_ms + (position + frames) * rate * 1000 / SAMPLE_RATE
        for time_ms, samples in clicks_between(from_ms, to_ms):
            first = max(0, frames_in((time_ms - start_ms) / rate) - position)
            if (missing := first + len(samples) - len(ringing)) > 0:
                ringing = np.concatenate((ringing, silence(missing)))
            ringing[first : first + len(samples)] += samples
        mixed = block.copy()
        mixed[: len(ringing)] += ringing[:frames]
        ringing = ringing[frames:]
        position += frames
        yield mixed


def _struck(partials_hz: tuple[int, ...], decay_ms: float, peak: float) -> Samples:
    time_s = np.arange(frames_in(decay_ms * _LENGTH_DECAYS)) / SAMPLE_RATE
    wave = np.zeros(len(time_s))
    for rank, hz in enumerate(partials_hz, 1):
        wave += np.sin(2 * np.pi * hz * time_s) / rank
    wave *= np.exp(-time_s * 1000 / decay_ms) * np.linspace(1, 0, len(time_s))
    wave *= peak / np.abs(wave).max()
    return np.column_stack((wave, wave)).astype(np.float32)
