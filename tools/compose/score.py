"""A song as data: tracks, sections and timed events. The audio and the charts both come from it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from .dsp import Signal
from .notation import STEPS_PER_BAR, Event, Part, parse_chords

Voice = Callable[[float, float], Signal]
"""Synthesizes one note from its frequency in Hz and the seconds its key is down."""

FIRST_BEAT_MS = 200  # silence first, so that no codec smears the opening hit
RING_OUT_SECONDS = 0.6


class Role(Enum):
    """What a track is to the charts."""

    LEAD = auto()
    KICK = auto()
    SNARE = auto()
    CRASH = auto()
    HAT = auto()
    BASS = auto()
    CHORD = auto()
    ARP = auto()
    TEXTURE = auto()  # never charted


@dataclass(frozen=True)
class Track:
    voice: Voice
    role: Role
    lufs: float  # loudness while it plays, before mastering
    pan: float = 0.0  # -1 left to 1 right
    reverb: float = 0.0
    echo: float = 0.0
    duck: float = 0.0  # share of its level that each kick takes away


@dataclass(frozen=True)
class Section:
    name: str
    bars: int
    energy: float  # 0 to 1; scales the charts' density and, mildly, the volume
    chords: str
    parts: Mapping[str, Part]  # by track name
    sweep_hz: tuple[float, float] | None = None  # low-pass over the accompaniment, start to end


@dataclass(frozen=True)
class Score:
    slug: str
    title: str
    genre: str
    bpm: int
    transpose: int  # semitones; tunes are written in C major or A minor
    tracks: Mapping[str, Track]
    sections: tuple[Section, ...]
    swing: float = 0.0  # delay of every second sixteenth, in sixteenths
    reverb_seconds: float = 2.0
    audio_format: str = "ogg"

    @property
    def song_file(self) -> str:
        return f"{self.slug}.{self.audio_format}"

    @property
    def art_file(self) -> str:
        return f"{self.slug}.jpg"

    @property
    def step_seconds(self) -> float:
        return 15 / self.bpm

    @property
    def duration_seconds(self) -> float:
        return self.seconds_at(sum(s.bars for s in self.sections) * STEPS_PER_BAR) + RING_OUT_SECONDS

    @property
    def preview_ms(self) -> int:
        return next(self.ms_at(start) for start, section in self.timeline() if section.name == "drop")

    def hz_of(self, pitch: int) -> float:
        return 440 * 2 ** ((pitch + self.transpose - 69) / 12)

    def seconds_at(self, step: int) -> float:
        return FIRST_BEAT_MS / 1000 + (step + self.swing * (step % 2)) * self.step_seconds

    def ms_at(self, step: int) -> int:
        return round(self.seconds_at(step) * 1000)

    def timeline(self) -> Iterator[tuple[int, Section]]:
        """Each section with the step it starts on."""
        start = 0
        for section in self.sections:
            yield start, section
            start += section.bars * STEPS_PER_BAR

    def events(self, track_name: str) -> list[Event]:
        """One track's events, with steps counted from the first beat."""
        return [
            event._replace(step=start + event.step)
            for start, section in self.timeline()
            if track_name in section.parts
            for event in section.parts[track_name](section.bars, parse_chords(section.chords, self.transpose))
        ]

    def tracks_in(self, role: Role) -> list[str]:
        return [name for name, track in self.tracks.items() if track.role is role]
