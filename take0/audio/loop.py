"""A stretch of a song, repeated with no gap."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass

from take0.audio.clicks import ClicksBetween
from take0.audio.song import SAMPLE_RATE, Audible, Samples, frames_in, silence

_SILENT_FRAMES = 4096
_EDGE_MS = 0.5  # a loop's ends are whole ms, so a beat this little before one is meant to be on it


@dataclass(frozen=True)
class Loop:
    """A song that goes back to `from_ms` whenever it reaches `to_ms`. Its own time runs on without end."""

    song: Audible | None
    from_ms: float
    to_ms: float
    length_ms: float = float("inf")

    @property
    def lap_ms(self) -> float:
        """One pass, in whole frames, so that the sound and the clock never drift apart."""
        return max(1, frames_in(self.to_ms - self.from_ms)) * 1000 / SAMPLE_RATE

    def song_ms(self, time_ms: float) -> float:
        """Where in the song the loop is at its own `time_ms`."""
        return time_ms if time_ms < self.from_ms else self.from_ms + (time_ms - self.from_ms) % self.lap_ms

    def blocks(self, start_ms: float = 0) -> Generator[Samples]:
        start_ms = self.song_ms(start_ms)
        yield from self._stretch(start_ms, frames_in(self.from_ms + self.lap_ms - start_ms))
        while True:
            yield from self._stretch(self.from_ms, frames_in(self.lap_ms))

    def clicks(self, clicks: ClicksBetween, from_ms: float, to_ms: float) -> Iterator[tuple[float, Samples]]:
        """The song's `clicks` between two of the loop's own times."""
        first, last = (max(0, int((ms + _EDGE_MS - self.from_ms) // self.lap_ms)) for ms in (from_ms, to_ms))
        for lap in range(first, last + 1):
            shift_ms = lap * self.lap_ms
            start_ms = max(from_ms - shift_ms, self.from_ms - _EDGE_MS) if lap else from_ms
            end_ms = min(to_ms - shift_ms, self.to_ms - _EDGE_MS)
            if start_ms < end_ms:
                yield from ((time_ms + shift_ms, samples) for time_ms, samples in clicks(start_ms, end_ms))

    def _stretch(self, start_ms: float, frames: int) -> Iterator[Samples]:
        if self.song:
            yield from excerpt(self.song, start_ms, frames)
        else:
            yield from _silent(frames)


def excerpt(song: Audible, start_ms: float, frames: int) -> Iterator[Samples]:
    """Exactly `frames` of a song, with silence past its end."""
    with closing(song.blocks(start_ms)) as blocks:
        while frames > 0 and (block := next(blocks, None)) is not None:
            yield block[:frames]
            frames -= len(block)
    yield from _silent(frames)


def _silent(frames: int) -> Iterator[Samples]:
    for first in range(0, frames, _SILENT_FRAMES):
        yield silence(min(_SILENT_FRAMES, frames - first))
