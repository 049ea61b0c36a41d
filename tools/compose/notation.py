"""The text notation the tunes are written in. A step is a sixteenth note; parts loop to fill a section."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

STEPS_PER_BAR = 16
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "6": (0, 4, 7, 9),
    "m6": (0, 3, 7, 9),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m9": (3, 7, 10, 14),  # ninth chords leave the root to the bass
    "maj9": (4, 7, 11, 14),
}
VELOCITIES = {"x": 1.0, "o": 0.65, ",": 0.35}
LOWEST_BASS = 31  # MIDI number as heard, 49 Hz
LOWEST_CHORD_TONE = 55  # as written
UNPITCHED = (60,)


class Event(NamedTuple):
    step: int
    length: int  # steps
    pitches: tuple[int, ...]  # MIDI numbers
    velocity: float = 1.0


class Chord(NamedTuple):
    bass: int
    tones: tuple[int, ...]


Part = Callable[[int, list[Chord]], Iterator[Event]]
"""Yields a section's events from its bar count and its chords, one to a bar."""


def _pitch_class(name: str) -> int:
    return SEMITONES[name[0]] + name[1:].count("#") - name[1:].count("b")


def parse_chords(text: str, transpose: int) -> list[Chord]:
    """Voices "Am7 F G" within one octave, which keeps the movement between chords small."""
    lowest_bass = LOWEST_BASS - transpose
    chords = []
    for root_name, quality in re.findall(r"([A-G][#b]?)(\S*)", text):
        root = _pitch_class(root_name)
        tones = sorted(LOWEST_CHORD_TONE + (root + i - LOWEST_CHORD_TONE) % 12 for i in QUALITIES[quality])
        chords.append(Chord(lowest_bass + (root - lowest_bass) % 12, tuple(tones)))
    return chords


def melody(text: str, shift: int = 0) -> Part:
    """Bars such as "E5:6 r:2 G5:8 | ...": a pitch or a rest, and its length in steps."""
    written = [[token.split(":") for token in bar.split()] for bar in text.split("|")]
    for tokens in written:
        if sum(int(length) for _, length in tokens) != STEPS_PER_BAR:
            raise ValueError(f"bar is not {STEPS_PER_BAR} steps long: {tokens}")

    def events(bars: int, _chords: list[Chord]) -> Iterator[Event]:
        step = 0
        for bar in range(bars):
            for name, length in written[bar % len(written)]:
                if name != "r":
                    pitch = _pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1) + shift
                    yield Event(step, int(length), (pitch,))
                step += int(length)

    return events


def _pattern(text: str, ending: str, pitches: Callable[[str, Chord], tuple[int, ...]]) -> Part:
    """One character a step: "." rests, "-" ties. `ending` replaces the section's last steps."""

    def events(bars: int, chords: list[Chord]) -> Iterator[Event]:
        total = bars * STEPS_PER_BAR
        last = ending.replace(" ", "")
        steps = (text.replace(" ", "") * total)[: total - len(last)] + last
        for hit in re.finditer(r"[^.-]-*", steps):
            symbol, chord = hit[0][0], chords[hit.start() // STEPS_PER_BAR % len(chords)]
            yield Event(hit.start(), len(hit[0]), pitches(symbol, chord), VELOCITIES.get(symbol, 1.0))

    return events


def hits(text: str, ending: str = "") -> Part:
    """Drums: "x" loud, "o" medium, "," soft."""
    return _pattern(text, ending, lambda _symbol, _chord: UNPITCHED)


def comp(text: str, ending: str = "") -> Part:
    """The whole chord, in the notation of `hits`."""
    return _pattern(text, ending, lambda _symbol, chord: chord.tones)


def bassline(text: str, ending: str = "") -> Part:
    """The chord's root "1", fifth "5" or octave "8"."""
    intervals = {"1": 0, "5": 7, "8": 12}
    return _pattern(text, ending, lambda symbol, chord: (chord.bass + intervals[symbol],))


def arpeggio(text: str, shift: int = 12) -> Part:
    """Digits count chord tones upwards from 0 and go on into the next octave."""

    def tone(symbol: str, chord: Chord) -> tuple[int, ...]:
        octave, index = divmod(int(symbol), len(chord.tones))
        return (chord.tones[index] + 12 * octave + shift,)

    return _pattern(text, "", tone)


def held(bars: int = 1) -> str:
    """Pattern text for one note that lasts whole bars."""
    return "x".ljust(bars * STEPS_PER_BAR, "-")


def every(bars: int) -> Part:
    """One hit at the start of each group of bars."""
    return hits("x".ljust(bars * STEPS_PER_BAR, "."))
