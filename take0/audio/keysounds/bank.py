"""A chart's sound files, measured and then decoded into memory."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from take0.audio.song import Samples, Song, frames_in, silence
from take0.chart.sounds import Clip, Keysounds
from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error

MAX_BYTES = 1024 * MEGABYTE  # of decoded sound, which is about 50 minutes
_FRAME_BYTES = 8


class Voice(NamedTuple):
    """One cue as it is heard: the first `frames` of a clip, from `time_ms` on."""

    time_ms: float
    lane: int
    clip: int
    frames: int
    gain: float


class Bank:
    """The clips of a chart. A file that is missing or broken is silent, and `problems` has the cause by its name.

    Files are measured at once, so that too much sound is refused before any is decoded.
    """

    def __init__(self, sounds: Keysounds, find: Callable[[str], Path | None], cache: Path) -> None:
        self.problems: dict[str, str] = {}
        self._clips = sounds.clips
        self._files: dict[str, Song] = {}
        self._decoded: dict[Path, Samples] = {}
        opened: dict[Path, Song] = {}
        for name in sounds.files:
            try:
                if (path := find(name)) is None:
                    raise Take0Error("the file is missing or empty")
                opened[path] = self._files[name] = opened.get(path) or Song.open_short(path, cache)
            except Take0Error as error:
                self.problems[name] = error.cause
        size = sum(frames_in(song.length_ms) for song in opened.values()) * _FRAME_BYTES
        if size > MAX_BYTES:
            raise Take0Error(
                f"its sounds need {size // MEGABYTE:,} MB of memory, "
                f"which is more than the limit of {MAX_BYTES // MEGABYTE:,} MB"
            )

    @property
    def is_silent(self) -> bool:
        return not self._files

    @property
    def problem(self) -> str:
        """What can't be played, as a clause; empty if everything can."""
        if not self.problems:
            return ""
        name, cause = next(iter(self.problems.items()))
        count, total = len(self.problems), len(self.problems.keys() | self._files.keys())
        return f"{count:,} of its {total:,} sounds can't be played ({name}: {cause})"

    def holds(self, path: Path) -> bool:
        return any(song.path == path for song in self._files.values())

    def voices(self, sounds: Keysounds) -> list[Voice]:
        """The cues that make a sound, in order of time. Where clips cut, each ends at the next cue of its own."""
        lengths = [self._frames(clip) for clip in self._clips]
        starts_ms: dict[int, float] = {}
        ends_ms: dict[int, float] = {}
        voices = []
        for time_ms, lane, clip, volume in reversed(sounds.cues):
            if sounds.cuts and starts_ms.setdefault(clip, time_ms) > time_ms:
                ends_ms[clip], starts_ms[clip] = starts_ms[clip], time_ms
            frames = lengths[clip]
            if clip in ends_ms:
                frames = min(frames, frames_in(ends_ms[clip]) - frames_in(time_ms))
            if frames > 0 and volume:
                voices.append(Voice(time_ms, lane, clip, frames, volume / 100))
        return voices[::-1]

    def load(self, voices: Iterable[Voice]) -> None:
        """Decode what these voices need, so that `samples` never waits for them."""
        for voice in voices:
            self.samples(voice)

    def is_loaded(self, voice: Voice) -> bool:
        return self._files[self._clips[voice.clip].file].path in self._decoded

    def samples(self, voice: Voice) -> Samples:
        """A voice's sound, before its gain. The file is decoded if this is its first use."""
        clip = self._clips[voice.clip]
        path = self._files[clip.file].path
        if path not in self._decoded:
            self._decoded[path] = self._decode(clip.file)
        return self._decoded[path][frames_in(clip.start_ms) :][: voice.frames]

    def _frames(self, clip: Clip) -> int:
        if (song := self._files.get(clip.file)) is None:
            return 0
        end_ms = min(song.length_ms, clip.start_ms + clip.length_ms) if clip.length_ms else song.length_ms
        return frames_in(end_ms) - frames_in(clip.start_ms)

    def _decode(self, name: str) -> Samples:
        song = self._files[name]
        samples, filled = silence(frames_in(song.length_ms)), 0
        try:
            for block in song.blocks():
                samples[filled : filled + len(block)] = block[: len(samples) - filled]
                filled = min(len(samples), filled + len(block))
        except Take0Error as error:
            self.problems[name] = error.cause
        return samples
