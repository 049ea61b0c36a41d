"""A song file as a stream. Play, seeking and analysis all decode here, so they agree to the sample."""

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from take0.audio.transcode import transcoded
from take0.files import mp3
from take0.files.disk import file_size
from take0.files.errors import Take0Error, blaming

SAMPLE_RATE = 44100
Samples = NDArray[np.float32]  # frames × 2 channels at SAMPLE_RATE, unless said otherwise

_BLOCK_FRAMES = 4096
_WARM_UP_FRAMES = 8192  # an MP3 frame borrows bits from those before it
_OGG_PAGE_FRAMES = 1 << 18  # 255 packets of 1,024
_UNKNOWN_FRAMES = 1 << 40  # libsndfile reports a huge count for a file that was cut short
_RATES = range(1000, 768_001)
_MAX_HOURS = 12
_OTHER_MAGIC = (b"RIFF", b"OggS", b"fLaC", b"FORM", b"RF64")


def frames_in(time_ms: float) -> int:
    return round(time_ms * SAMPLE_RATE / 1000)


def silence(frames: int) -> Samples:
    return np.zeros((frames, 2), np.float32)


class _Decoder(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        return False  # else soundfile seeks after every read, which makes an MP3 click


@dataclass(frozen=True)
class Song:
    path: Path
    length_ms: float
    _decoded_path: Path
    _splice: tuple[bytes, int] | None  # a made-up MP3 frame or nothing, and where the file goes on after it

    @classmethod
    def open(cls, path: Path, cache: Path) -> Self:
        """Open a song and measure it. It is slow only for a format that needs ffmpeg, whose result is cached."""
        if not file_size(path):
            raise Take0Error("the song file is empty", path)
        with blaming(path):
            start, magic = mp3.opening(path)
            if magic.startswith(_OTHER_MAGIC) or magic[4:] == b"ftyp":
                splice = (b"", start) if start else None
            else:
                splice = mp3.missing_head(path)
            try:
                song = cls(path, 0, path, splice)._measured()
            except Take0Error:
                song = cls(path, 0, transcoded(path, cache), None)._measured()
        if song.length_ms > _MAX_HOURS * 3_600_000:
            raise Take0Error(f"the song is longer than the limit of {_MAX_HOURS} hours", path)
        return song

    def blocks(self, start_ms: float = 0) -> Generator[Samples]:
        """The audio from `start_ms` to its end. A negative start gives silence first."""
        with self._decoder() as decoder:
            rate = decoder.samplerate
            first = round(start_ms * rate / 1000)
            if self._splice and self._splice[0]:  # our made-up frame makes the decoder trim its delay
                first -= mp3.DECODER_DELAY_FRAMES
            blocks = _read(decoder, first)
            yield from blocks if rate == SAMPLE_RATE else resampled(blocks, rate)

    def _measured(self) -> Self:
        with self._decoder() as decoder:
            frames = decoder.frames
            if decoder.samplerate not in _RATES:
                raise Take0Error(f"the file is damaged: it claims {decoder.samplerate} samples a second")
            if frames >= _UNKNOWN_FRAMES or self._ends_early(decoder.format, frames):
                frames = sum(len(block) for block in _read(decoder, 0))
            elif not any(len(block) for block in _read(decoder, 0)):
                frames = 0
            if not frames:
                raise Take0Error("the song file holds no audio", self.path)
            return replace(self, length_ms=frames * 1000 / decoder.samplerate)

    def _ends_early(self, kind: str, frames: int) -> bool:
        """Whether the file is cut short. FLAC and MP3 state their length at the start, and still claim it all."""
        if kind == "FLAC":
            with self._decoder() as decoder:
                return next(_read(decoder, max(0, frames - 4 * _BLOCK_FRAMES)), None) is None
        return kind == "MP3" and mp3.is_cut_short(self._decoded_path)

    @contextmanager
    def _decoder(self) -> Iterator[_Decoder]:
        with ExitStack() as stack, blaming(self.path):
            # By descriptor, so that libsndfile goes by the content and never by the name.
            source: object
            if self._splice:
                source = stack.enter_context(mp3.Spliced(self._decoded_path, *self._splice))
            elif os.name == "nt":  # its C runtime may not share Python's descriptors
                source = stack.enter_context(self._decoded_path.open("rb"))
            else:
                source = os.open(self._decoded_path, os.O_RDONLY)
            try:
                decoder = stack.enter_context(_Decoder(source))
            except soundfile.SoundFileError as error:
                raise Take0Error("the file is damaged or isn't audio") from error
            yield decoder


def resampled(blocks: Iterable[Samples], from_rate: float) -> Iterator[Samples]:
    """Convert blocks to our sample rate. soxr takes out its own delay, so times are kept."""
    stream = soxr.ResampleStream(from_rate, SAMPLE_RATE, 2, dtype="float32")
    for block in blocks:
        yield stream.resample_chunk(block)
    yield stream.resample_chunk(silence(0), last=True)


def _read(decoder: _Decoder, first: int) -> Iterator[Samples]:
    for position in range(first, 0, _BLOCK_FRAMES):
        yield silence(min(_BLOCK_FRAMES, -position))
    try:
        landing = first - _WARM_UP_FRAMES
        if decoder.format == "OGG":  # a seek into the last page lands late by the stream's end padding
            landing = min(landing, decoder.frames - _OGG_PAGE_FRAMES)
        if landing > 0:
            decoder.seek(landing)
        if first > 0:
            decoder.read(min(first, decoder.frames) - max(0, min(landing, decoder.frames)), dtype="float32")
        while len(block := decoder.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
            yield _stereo(np.nan_to_num(block, copy=False, posinf=1, neginf=-1))
    except soundfile.SoundFileError:
        return  # a song that is cut short or damaged ends there


def _stereo(block: Samples) -> Samples:
    if block.shape[1] == 2:
        return block
    return np.repeat(block.mean(axis=1, keepdims=True, dtype=np.float32), 2, axis=1)
