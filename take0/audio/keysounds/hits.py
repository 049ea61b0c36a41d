"""The sounds of notes that the player hits. They can't be mixed ahead, so they go into the device's next buffer."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from take0.audio.keysounds.bank import Voice
from take0.audio.keysounds.mix import Mix
from take0.audio.rate import at_rate
from take0.audio.song import Samples, frames_in, silence

_MAX_RINGING = 64  # beyond these the oldest stop, which bounds the work of the device's thread
_PIECE_FRAMES = 240  # numpy gives up the GIL for over 500 numbers, and would then wait to get it back
_LATEST_MS = 1500  # no hit sounds later than this after its time, counted from where the decoder is
_UNSTRETCHED_FRAMES = frames_in(400)  # a sound this short is a single stroke, which is the same at any tempo


@dataclass
class _Converted:
    """A voice at another rate. Its `samples` are filled in ahead of the device."""

    first: int
    samples: Samples
    rest: Iterator[Samples]
    filled: int = 0

    def fill_to(self, frame: int) -> None:
        while self.first + self.filled < frame and (block := next(self.rest, None)) is not None:
            room = self.samples[self.filled :][: len(block)]
            room[:] = block[: len(room)]
            self.filled += len(room)


class Hits:
    """The voices of `mix`, each silent until it is struck, in one playback that began at `start_ms`.

    Frames count from that start. `strike` is for the main thread, `readying` for the decoder's and `over`
    for the device's. None of them takes a lock.
    """

    def __init__(self, mix: Mix, start_ms: float, rate: float, keeps_pitch: bool, volume: float) -> None:
        self._mix = mix
        self._start_ms = start_ms
        self._rate = rate
        self._keeps_pitch = keeps_pitch
        self._volume = volume
        self._converted: dict[Voice, _Converted] = {}
        self._struck: deque[Voice] = deque()
        self._ringing: deque[tuple[int, Samples, float]] = deque(maxlen=_MAX_RINGING)

    def strike(self, voice: Voice) -> None:
        """Sound a voice at its own time or, if that has been handed to the device, as soon as possible."""
        self._struck.append(voice)

    def readying(self, blocks: Iterable[Samples]) -> Iterator[Samples]:
        """`blocks` unchanged. As they pass, the voices of their time are brought to the rate."""
        coming = deque(voice for voice in self._mix.voices if self._needs_converting(voice))
        position, latest = 0, frames_in(_LATEST_MS)
        for block in blocks:
            position += len(block)
            while coming and (first := self._frame_of(coming[0])) < position:
                voice = coming.popleft()
                if first > -latest:
                    alone = Mix(self._mix.bank, (voice._replace(time_ms=0, gain=1),), cuts=False)
                    rest = at_rate(alone, 0, self._rate, self._keeps_pitch)
                    room = silence(round(voice.frames / self._rate))
                    self._converted[voice] = _Converted(first, room, rest)
            for voice, sound in list(self._converted.items()):
                sound.fill_to(position)
                if sound.first + len(sound.samples) + latest < position:
                    del self._converted[voice]
            yield block

    def over(self, data: bytes, position: int, frames: int) -> bytes:
        """`data`, the buffer at frame `position`, with the struck voices in it."""
        for _ in range(len(self._struck)):
            self._start(self._struck.popleft(), position, position + frames)
        if not self._ringing:
            return data
        buffer = bytearray(data.ljust(frames * 8, b"\0"))
        mixed = np.frombuffer(buffer, np.float32).reshape(-1, 2)
        for offset in range(0, frames, _PIECE_FRAMES):
            piece, start = mixed[offset : offset + _PIECE_FRAMES], position + offset
            for first, samples, gain in self._ringing:
                if (until := start + len(piece) - first) > 0:
                    part = samples[max(0, start - first) : until]
                    piece[max(0, first - start) :][: len(part)] += part * gain
            np.clip(piece, -1, 1, out=piece)
        ringing = [sound for sound in self._ringing if sound[0] + len(sound[1]) > position + frames]
        self._ringing = deque(ringing, _MAX_RINGING)
        return bytes(buffer)

    def _start(self, voice: Voice, position: int, end: int) -> None:
        first = max(position, self._frame_of(voice))
        if first >= end or not self._mix.bank.is_loaded(voice):  # this thread never decodes
            self._struck.append(voice)
            return
        converted = self._converted.get(voice)
        samples = converted.samples if converted else self._mix.bank.samples(voice)
        self._ringing.append((first, samples, voice.gain * self._volume))

    def _frame_of(self, voice: Voice) -> int:
        return round((frames_in(voice.time_ms) - frames_in(self._start_ms)) / self._rate)

    def _needs_converting(self, voice: Voice) -> bool:
        return self._rate != 1 and (not self._keeps_pitch or voice.frames > _UNSTRETCHED_FRAMES)
