"""A song file as a stream. Play, seeking and analysis all decode here, so they agree to the sample."""

import mmap
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Protocol, Self

import numpy as np
import soxr
from numpy.typing import NDArray

from take0.audio.damage import Loss, described
from take0.audio.decoder import Decoder, Measure, silent_blocks
from take0.audio.layout.mp3 import mp3_layout
from take0.audio.layout.ogg import ogg_layout
from take0.audio.layout.parts import Layout, Part
from take0.audio.transcode import transcoded
from take0.files import mp3
from take0.files.disk import file_size
from take0.files.errors import Take0Error, blaming

SAMPLE_RATE = 44100
Samples = NDArray[np.float32]  # frames × 2 channels at SAMPLE_RATE, unless said otherwise

_MAX_HOURS = 12
_ENDING_MS = 500
_FADED_LEVEL = 0.03  # -30 dBFS
# Containers in which MP3 frames, or bytes that look like them, must not be taken for an MP3 file.
_OTHER_MAGIC = (b"RIFF", b"OggS", b"fLaC", b"FORM", b"RF64", b"FLV", b"\x1aE\xdf\xa3", b"0&\xb2u")


def frames_in(time_ms: float) -> int:
    return round(time_ms * SAMPLE_RATE / 1000)


def silence(frames: int) -> Samples:
    return np.zeros((frames, 2), np.float32)


class Audible(Protocol):
    """What can be played from any point: a song file, or a mix of keysounds."""

    @property
    def length_ms(self) -> float: ...

    def blocks(self, start_ms: float = 0) -> Generator[Samples]: ...


class _Stretch(NamedTuple):
    """A part of the file, at its time in the song."""

    decoder: Decoder
    measure: Measure
    start_ms: float

    @property
    def end_ms(self) -> float:
        return self.start_ms + self.measure.frames * 1000 / self.measure.rate

    def blocks(self, song_ms: float) -> Iterator[Samples]:
        rate = self.measure.rate
        first = round((song_ms - self.start_ms) * rate / 1000) - self.decoder.part.delay_frames
        blocks = self.decoder.blocks(first)
        return blocks if rate == SAMPLE_RATE else resampled(blocks, rate)


@dataclass(frozen=True)
class Song:
    path: Path
    length_ms: float
    _stretches: tuple[_Stretch, ...]
    _losses: tuple[Loss, ...]

    @classmethod
    def open(cls, path: Path, cache: Path) -> Self:
        """Open a song and measure it. It is slow only for a format that needs ffmpeg, whose result is cached."""
        if not file_size(path):
            raise Take0Error("the song file is empty", path)
        with blaming(path):
            try:
                song = cls._laid_out(path, _layout_of(path))
            except Take0Error:
                copy, losses = transcoded(path, cache)
                song = replace(cls._laid_out(copy, Layout(losses=losses)), path=path)
        if song.length_ms > _MAX_HOURS * 3_600_000:
            raise Take0Error(f"the song is longer than the limit of {_MAX_HOURS} hours", path)
        return song

    @classmethod
    def open_short(cls, path: Path, cache: Path) -> Self:
        """Open one of hundreds of keysounds. Taking a header at its word, with no search for damage, is far quicker."""
        decoder = Decoder(path, Part())
        with suppress(Take0Error, OSError):
            if stated := decoder.stated():
                stretch = _Stretch(decoder, Measure(*stated, lost_frames=0, may_hide_holes=False), 0.0)
                return cls(path, stretch.end_ms, (stretch,), ())
        return cls.open(path, cache)

    @cached_property
    def damage(self) -> Take0Error | None:
        """A warning that says how much sound is missing, if any. The first call decodes all of a FLAC file."""
        losses = list(self._losses)
        for stretch in self._stretches:
            if stretch.measure.may_hide_holes and stretch.decoder.path == self.path:
                try:
                    with blaming(self.path):
                        for _ in stretch.decoder.blocks(0, losses.append):
                            pass
                except Take0Error as error:
                    return error
        return Take0Error(described(losses, self.length_ms), self.path) if losses else None

    def blocks(self, start_ms: float = 0) -> Generator[Samples]:
        """The audio from `start_ms` to its end. A negative start gives silence first."""
        with blaming(self.path):
            position_ms = start_ms
            for stretch, following in zip(self._stretches, self._stretches[1:], strict=False):
                frames = frames_in(following.start_ms - start_ms) - frames_in(position_ms - start_ms)
                if frames > 0:
                    yield from _exactly(frames, stretch.blocks(position_ms))
                    position_ms = following.start_ms
            yield from self._stretches[-1].blocks(position_ms)

    @classmethod
    def _laid_out(cls, path: Path, layout: Layout) -> Self:
        stretches, losses = _placed(path, layout.parts)
        if not stretches:
            raise Take0Error("the song file holds no audio")
        song = cls(path, stretches[-1].end_ms, tuple(stretches), (*layout.losses, *losses))
        if layout.may_be_cut and song._ends_loud():
            return replace(song, _losses=(*song._losses, Loss(is_end=True)))
        return song

    def _ends_loud(self) -> bool:
        ending = self.blocks(self.length_ms - _ENDING_MS)
        return any(np.abs(block).max(initial=0) > _FADED_LEVEL for block in ending)


def song_problem(path: Path, cache: Path) -> str:
    """What is wrong with a chart's song, as a clause; empty if nothing is."""
    try:
        damage = Song.open(path, cache).damage
    except Take0Error as error:
        return f"its song can't be played: {error.cause}"
    return damage.cause if damage else ""


def resampled(blocks: Iterable[Samples], from_rate: float) -> Iterator[Samples]:
    """Convert blocks to our sample rate. soxr takes out its own delay, so times are kept."""
    stream = soxr.ResampleStream(from_rate, SAMPLE_RATE, 2, dtype="float32")
    for block in blocks:
        yield stream.resample_chunk(block)
    yield stream.resample_chunk(silence(0), last=True)


def _layout_of(path: Path) -> Layout:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        start = mp3.after_id3(data)
        magic = data[start : start + 8]
        if magic.startswith(b"OggS") and (layout := ogg_layout(data, start)):
            return layout
        if magic.startswith(_OTHER_MAGIC) or magic[4:] == b"ftyp":
            return Layout((Part((range(start, len(data)),)),)) if start else Layout()
        return mp3_layout(data)


def _placed(path: Path, parts: tuple[Part, ...]) -> tuple[list[_Stretch], list[Loss]]:
    """The parts that can be decoded, each at its time, and what is missing between and after them."""
    stretches, losses = [], []
    origin_ms = position_ms = 0.0
    for index, part in enumerate(parts):
        if part.end_ms is None:
            origin_ms = position_ms
        decoder = Decoder(path, part)
        try:
            measure = decoder.measure()
        except Take0Error:
            if len(parts) == 1:
                raise
            measure = None
        if measure is None or not measure.frames:
            is_last = index == len(parts) - 1
            if is_last or parts[index + 1].end_ms is None:  # else the next part's hole takes this one in
                losses.append(Loss(position_ms, is_end=is_last, keeps_time=False))
            continue
        start_ms = position_ms
        if part.end_ms is not None:
            start_ms = max(position_ms, origin_ms + part.end_ms - measure.frames * 1000 / measure.rate)
            losses.append(Loss(position_ms, start_ms - position_ms))
        if measure.lost_frames:
            losses.append(Loss(length_ms=measure.lost_frames * 1000 / measure.rate, is_end=True))
        stretches.append(_Stretch(decoder, measure, start_ms))
        position_ms = stretches[-1].end_ms + part.delay_frames * 1000 / measure.rate
    return stretches, losses


def _exactly(frames: int, blocks: Iterable[Samples]) -> Iterator[Samples]:
    """`blocks`, cut or filled up with silence to that many frames."""
    for block in chain(blocks, silent_blocks(frames)):
        yield block[:frames]
        frames -= len(block)
        if frames <= 0:
            return
