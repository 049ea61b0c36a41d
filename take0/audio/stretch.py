"""Changes a stream's speed and keeps its pitch: WSOLA, with each attack played once and on time.

Grains of the source are laid half over each other, each taken from where it best continues the last.
No library fits: python-stretch starts afresh at every call, so it can't stream; Rubber Band (pylibrb) is GPL;
audiotsm and audiostretchy know nothing of attacks, which a rhythm game can't let double, vanish or drift.
"""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from take0.audio.attacks import CELL_FRAMES, MARGIN_FRAMES, attacks_in
from take0.audio.song import Samples, silence

# Lengths are in frames. A "position" is a frame of the source, and a "time" one of the result.
_HOP = 512
_GRAIN = 2 * _HOP
_SEARCH = 512  # either way, which spans a period of the lowest bass
_ATTACK_SEARCH = 128  # either way: how far an attack may be moved to make its seam smooth
_ATTACK = 1024  # this much of an attack is played unstretched
_GUARD = 192  # an attack may begin this far from where it was found
_REACH = 8192  # no grain lies further than this from its exact position
_SCAN = 128 * CELL_FRAMES
_HOPS_PER_BLOCK = 4


def stretched(blocks: Iterable[Samples], rate: float) -> Iterator[Samples]:
    """`blocks` at `rate` (0.25 to 2) times their speed. Every numpy call is short, so the GIL is never held long."""
    source = _Source(blocks)
    grains = _Grains(source, rate)
    fade_in = (np.sin(np.pi / 2 * (np.arange(_HOP) + 0.5) / _HOP) ** 2).astype(np.float32)[:, None]
    time = onward = 0  # `onward` is the position of the last grain's second half
    while True:
        hops = []
        for _ in range(_HOPS_PER_BLOCK):
            source.move_to(round(time * rate))
            position = grains.position(time, onward)
            hop = source.read(position, _HOP)
            hops.append(hop if position == onward else _crossfaded(source.read(onward, _HOP), hop, fade_in))
            time, onward = time + _HOP, position + _HOP
        block = np.concatenate(hops)
        if source.length is not None and (excess := time - round(source.length / rate)) >= 0:
            yield block[: len(block) - excess]
            return
        yield block


class _Source:
    """The samples and attacks around one position, with silence before the start and after the end."""

    def __init__(self, blocks: Iterable[Samples]) -> None:
        self.attacks: deque[int] = deque()
        self.length: int | None = None  # known once the end is in reach
        self._blocks = iter(blocks)
        self._samples = silence(_REACH)
        self._first = -_REACH
        self._scanned = 0

    def read(self, position: int, frames: int) -> Samples:
        return self._samples[position - self._first :][:frames]

    def move_to(self, position: int) -> None:
        while self._scanned < position + _REACH:
            self._samples, self._first = self._samples[position - _REACH - self._first :], position - _REACH
            while (end := self._first + len(self._samples)) < self._scanned + _SCAN + MARGIN_FRAMES:
                block = next(self._blocks, None)
                if block is None and self.length is None:
                    self.length = end
                self._samples = np.concatenate((self._samples, silence(_SCAN) if block is None else block))
            start = self._scanned - MARGIN_FRAMES
            self.attacks.extend(start + at for at in attacks_in(self.read(start, _SCAN + 2 * MARGIN_FRAMES)))
            self._scanned += _SCAN


class _Grains:
    """Chooses each grain. Only those that put an attack at its own time may hold it."""

    def __init__(self, source: _Source, rate: float) -> None:
        self._source = source
        self._rate = rate
        self._last_attack = -_REACH

    def position(self, time: int, onward: int) -> int:
        attacks = self._source.attacks
        if attacks and attacks[0] / self._rate < time + _GRAIN + _ATTACK_SEARCH:
            self._last_attack = attack = attacks.popleft()
            exact = attack - round(attack / self._rate - time)
            return self._best(onward, exact - _ATTACK_SEARCH, exact + _ATTACK_SEARCH, _HOP)
        if onward < self._last_attack + _ATTACK:
            return onward
        middle = round((time + _HOP) * self._rate) - _HOP
        high = max(middle + _SEARCH, self._last_attack + _ATTACK + 2 * _SEARCH)
        if attacks:
            high = min(high, attacks[0] - _GUARD - _GRAIN)
        low = max(high - 2 * _SEARCH, self._last_attack + 2 * _GUARD)
        return onward if low <= onward <= high else self._best(onward, low, high, _GRAIN)

    def _best(self, onward: int, low: int, high: int, frames: int) -> int:
        """The position from `low` to `high` whose `frames` are most like those at `onward`."""
        count = high - low + 1
        wanted, around = self._source.read(onward, frames), self._source.read(low, count + frames - 1)
        size = 1 << (len(around) - 1).bit_length()
        spectrum = np.fft.rfft(around, size, axis=0) * np.fft.rfft(wanted, size, axis=0).conj()
        products = np.fft.irfft(spectrum.sum(axis=1), size)[:count]
        running = np.concatenate(([0], np.square(around, dtype=np.float64).cumsum()[1::2]))
        likeness = products / np.sqrt((running[frames:] - running[:count]) * np.square(wanted).sum() + 1e-6)
        likeness -= np.abs(np.linspace(-1e-4, 1e-4, count))  # in silence, take the middle
        return low + int(likeness.argmax())


def _crossfaded(old: Samples, new: Samples, fade_in: Samples) -> Samples:
    """Fade from `old` to `new` at a steady level. A plain crossfade dips between sounds that aren't alike."""
    energy = float(np.square(old).sum()) * float(np.square(new).sum())
    likeness = max(0.0, float((old * new).sum()) / (energy**0.5 + 1e-9))
    level = np.sqrt(1 - 2 * (1 - likeness) * fade_in * (1 - fade_in))
    mixed: Samples = (old + (new - old) * fade_in) / level
    return mixed
