"""One part of a song file through libsndfile, as stereo at the file's own sample rate."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from take0.audio.channels import stereo_gains
from take0.audio.damage import Loss
from take0.audio.layout.parts import Part
from take0.files.errors import Take0Error
from take0.files.spliced import Spliced

Block = NDArray[np.float32]

_BLOCK_FRAMES = 4096
_WARM_UP_FRAMES = 8192  # an MP3 frame borrows bits from those before it
_OGG_PAGE_FRAMES = 1 << 18  # 255 packets of 1,024
_UNKNOWN_FRAMES = 1 << 40  # libsndfile reports a huge count for a file that was cut short
_STREAMED_BYTES = 0x7F00_0000  # a WAV that was written to a pipe claims about 2 or 4 GB
_RATES = range(1000, 768_001)


class _SoundFile(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        return False  # else soundfile seeks after every read, which makes an MP3 click


class Measure(NamedTuple):
    rate: int
    frames: int
    lost_frames: int  # the file states these too, but has ended before
    may_hide_holes: bool  # only decoding all of it tells


class Decoder(NamedTuple):
    path: Path
    part: Part

    def measure(self) -> Measure:
        with self._opened() as file:
            rate, stated, container = file.samplerate, file.frames, file.format
            lost = _frames_cut_off(file)
        if rate not in _RATES:
            raise Take0Error(f"the file is damaged: it claims {rate} samples a second")
        is_flac = container == "FLAC"
        frames = stated
        if stated >= _UNKNOWN_FRAMES or self.part.end_ms is not None:
            frames = self._count()
        elif is_flac and not self._reads_at(max(0, stated - 1)):  # it still claims its whole length
            frames = self._count()
            lost = stated - frames
        elif not any(len(block) for block in self.blocks(0)):
            frames = 0
        return Measure(rate, frames, lost, is_flac)

    def stated(self) -> tuple[int, int] | None:
        """The rate and the frames in the header of a WAV or an Ogg, if they can be believed. Nothing is decoded."""
        with self._opened() as file:
            is_sane = file.samplerate in _RATES and 0 < file.frames < _UNKNOWN_FRAMES
            return (file.samplerate, file.frames) if is_sane and file.format in ("WAV", "OGG") else None

    def blocks(self, first: int, on_hole: Callable[[Loss], object] = lambda hole: None) -> Iterator[Block]:
        """The sound from frame `first` on. Before the start, and in a hole of a FLAC, it is silence."""
        yield from silent_blocks(-first)
        position = max(0, first)
        while True:
            with self._opened() as file:
                with suppress(soundfile.SoundFileError):
                    for block in _read(file, position):
                        yield block
                        position += len(block)
                rate, stated, container = file.samplerate, file.frames, file.format
            if container != "FLAC" or (resumed := self._next_readable(position, stated)) is None:
                return
            on_hole(Loss(position * 1000 / rate, (resumed - position) * 1000 / rate))
            yield from silent_blocks(resumed - position)
            position = resumed

    def _count(self) -> int:
        return sum(len(block) for block in self.blocks(0))

    def _next_readable(self, position: int, end: int) -> int | None:
        """Where decoding can go on after it failed at `position`. The steps grow, since a try can be slow."""
        distance = _BLOCK_FRAMES
        while position + distance < min(end, _UNKNOWN_FRAMES):
            if self._reads_at(position + distance):
                return position + distance
            distance += max(_BLOCK_FRAMES, distance // 4)
        return None

    def _reads_at(self, position: int) -> bool:
        with self._opened() as file, suppress(soundfile.SoundFileError):  # a failed seek spoils a decoder
            return next(_read(file, position), None) is not None
        return False

    @contextmanager
    def _opened(self) -> Iterator[_SoundFile]:
        with ExitStack() as stack:
            # By descriptor, so that libsndfile goes by the content and never by the name.
            source: object
            if self.part.pieces:
                source = Spliced(stack.enter_context(self.path.open("rb")), self.part.pieces)
            elif os.name == "nt":  # its C runtime may not share Python's descriptors
                source = stack.enter_context(self.path.open("rb"))
            else:
                source = os.open(self.path, os.O_RDONLY)
            try:
                file = stack.enter_context(_SoundFile(source))
            except soundfile.SoundFileError as error:
                raise Take0Error("the file is damaged or isn't audio") from error
            yield file


def silent_blocks(frames: int) -> Iterator[Block]:
    for left in range(frames, 0, -_BLOCK_FRAMES):
        yield np.zeros((min(_BLOCK_FRAMES, left), 2), np.float32)


def _read(file: _SoundFile, first: int) -> Iterator[Block]:
    landing = first if file.format == "FLAC" else first - _WARM_UP_FRAMES
    if file.format == "OGG":  # a seek into the last page lands late by the stream's end padding
        landing = min(landing, file.frames - _OGG_PAGE_FRAMES)
    if landing > 0:
        file.seek(landing)
    if first > 0:
        file.read(min(first, file.frames) - max(0, min(landing, file.frames)), dtype="float32")
    gains = stereo_gains(file.channels, file.format, file.extra_info)
    while len(block := file.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
        if not np.isfinite(block).all():
            np.nan_to_num(block, copy=False, posinf=1, neginf=-1)
        yield block if file.channels == 2 else block @ gains


def _frames_cut_off(file: _SoundFile) -> int:
    """What a WAV or an AIFF lacks of the length that it states. libsndfile tells that only in its log."""
    found = re.search(r"(?:data|SSND) : (\d+) \(should be (\d+)\)", file.extra_info)
    if found is None:
        return 0
    stated, present = int(found[1]), int(found[2])
    return round(file.frames * (stated - present) / present) if 0 < present < stated < _STREAMED_BYTES else 0
