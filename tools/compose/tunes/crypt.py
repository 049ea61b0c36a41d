"""The crypt's soundtrack: four zones, each with its own band, and a tune for each floor."""

from typing import NamedTuple

from take0.crypt.pulse import soundtrack_bpm
from take0.crypt.soundtrack import TITLES

from .. import drums, instruments
from ..notation import arpeggio, bassline, comp, every, held, hits, melody
from ..score import Role, Score, Section, Track, Voice
from .common import BACKBEAT, CRASH, FOUR_ON_THE_FLOOR


class Band(NamedTuple):
    """The `caller` has the tune in the first half, and the `answerer` in the second."""

    transpose: int
    caller: Voice
    answerer: Voice
    chords: Voice
    arp: Voice
    bass: Voice


class Tune(NamedTuple):
    """Four bars of chords, three of melody, and a fourth bar that leads back or closes."""

    chords: str
    opening: str
    leading: str
    closing: str
    bass: str
    arp: str


BANDS = (
    Band(
        -7,
        instruments.bones,
        instruments.theremin,
        instruments.organ,
        instruments.harpsichord,
        instruments.analog_bass,
    ),
    Band(
        -2,
        instruments.harpsichord,
        instruments.flute,
        instruments.choir,
        instruments.bones,
        instruments.fm_bass,
    ),
    Band(
        -5,
        instruments.bell,
        instruments.brass_lead,
        instruments.organ,
        instruments.pluck,
        instruments.analog_bass,
    ),
    Band(
        -4,
        instruments.theremin,
        instruments.supersaw,
        instruments.choir,
        instruments.harpsichord,
        instruments.reese_bass,
    ),
)
# fmt: off
TUNES = (
    Tune("Am Am F E", "A4:2 r:2 C5:2 r:2 E5:2 D#5:2 E5:4 | A5:2 r:2 E5:2 r:2 C5:4 r:4 |"
         "A4:2 r:2 C5:2 r:2 F5:2 E5:2 F5:4",
         "E5:2 r:2 B4:2 r:2 G#4:4 r:4", "E5:2 D5:2 C5:2 B4:2 G#4:4 B4:4", "1-..5-..", "..0...2."),
    Tune("Am Dm Am E", "E5:3 C5:3 A4:2 B4:2 C5:2 E5:4 | F5:3 D5:3 A4:2 D5:2 E5:2 F5:4 |"
         "E5:3 A5:3 E5:2 C5:2 B4:2 A4:4",
         "B4:6 G#4:2 E4:4 r:4", "B4:2 C5:2 D5:2 B4:2 E5:8", "..1-..8-", "0.2.1.2."),
    Tune("Am G F E", "A5:4 E5:2 A5:2 C6:2 B5:2 A5:4 | G5:4 D5:2 G5:2 B5:2 A5:2 G5:4 |"
         "F5:2 A5:2 C6:2 A5:2 F5:2 E5:2 F5:4",
         "E5:8 G#5:4 B5:4", "G#5:2 F5:2 E5:2 D5:2 E5:8", "1-1-8-1-", "0121"),
    Tune("Am Bb Am E", "A4:6 E5:2 A5:8 | Bb5:6 F5:2 D5:8 |"
         "C5:4 E5:4 A5:4 C6:4",
         "B5:8 G#5:8", "B5:2 A5:2 G#5:2 F5:2 E5:8", "1--1--1-", "3210 2101"),
    Tune("Am F Dm E", "r:2 E5:2 A5:2 B5:2 C6:4 A5:4 | r:2 C5:2 F5:2 G5:2 A5:4 F5:4 |"
         "r:2 D5:2 F5:2 A5:2 D6:2 C6:2 A5:4",
         "B5:4 G#5:4 E5:4 r:4", "G#5:2 A5:2 B5:2 G#5:2 E5:8", "1..1..5.", "0..1..2."),
    Tune("Am C Dm E", "C5:1 B4:1 A4:2 E5:4 r:2 E5:2 A5:4 | E5:1 D5:1 C5:2 G5:4 r:2 G5:2 C6:4 |"
         "A5:2 F5:2 D5:2 F5:2 A5:4 F5:4",
         "G#5:6 E5:2 B4:8", "E5:1 F5:1 G#5:2 B5:4 E6:8", "1-.1.-8.", "02.1.20."),
    Tune("Am E F E", "A5:2 A5:2 G#5:2 A5:2 E5:4 C5:4 | B4:2 E5:2 G#5:2 B5:2 G#5:4 E5:4 |"
         "A5:2 A5:2 G#5:2 A5:2 C6:4 A5:4",
         "B5:2 G#5:2 E5:2 G#5:2 B5:4 r:4", "D6:2 C6:2 B5:2 A5:2 G#5:8", "1.8.", "0213"),
    Tune("Dm Am Bb E", "D5:3 F5:3 A5:6 G#5:2 A5:2 | C6:3 A5:3 E5:10 |"
         "D5:3 F5:3 Bb5:6 A5:2 Bb5:2",
         "B5:3 G#5:3 E5:10", "B5:3 D6:3 E6:10", "1--1--5-", "0123 4321"),
    Tune("Am Fm Am E", "E5:8 C5:4 E5:4 | F5:6 Ab5:2 C6:8 |"
         "A5:4 E5:4 C5:2 D5:2 E5:4",
         "B4:12 r:4", "G#5:4 F5:4 E5:8", "1-.11-5.", "2.0.3.1."),
    Tune("Am Em F E", "A4:2 C5:2 E5:2 A5:4 G5:2 E5:4 | G4:2 B4:2 E5:2 G5:4 F5:2 E5:4 |"
         "A4:2 C5:2 F5:2 A5:4 C6:2 A5:4",
         "G#5:4 B5:2 G#5:2 E5:8", "B5:2 A5:2 G#5:2 B5:2 E6:8", ".11.1.8.", "0120 1201"),
    Tune("Am Am Bb G", "E5:2 F5:2 E5:2 r:2 A5:2 r:2 E5:4 | C5:2 D5:2 C5:2 r:2 E5:2 r:2 A4:4 |"
         "F5:2 G5:2 F5:2 r:2 Bb5:2 r:2 D6:4",
         "B5:4 G5:4 D5:4 r:4", "D6:2 B5:2 G5:2 B5:2 D6:8", "1.1.8.1.", "3.21.20."),
    Tune("Am Dm B7 E", "A5:3 A5:3 C6:2 E6:4 C6:4 | D6:3 A5:3 F5:2 D5:4 F5:4 |"
         "F#5:3 A5:3 B5:2 D#6:4 B5:4",
         "E6:4 B5:4 G#5:4 E5:4", "E6:12 r:4", "1.11.15.", "0242"),
    Tune("Am F C E", "E5:12 A5:4 | C6:8 A5:4 F5:4 |"
         "G5:6 E5:2 C5:4 E5:4",
         "G#5:8 B4:8", "B5:6 G#5:2 E5:8", "1-----8-", "0.12.3.2"),
    Tune("Am Bb Gm A", "A4:4 E5:4 F5:2 E5:2 C5:4 | D5:4 F5:4 Bb5:2 A5:2 F5:4 |"
         "G5:4 Bb5:4 D6:2 Bb5:2 G5:4",
         "A5:8 C#5:4 E5:4", "C#6:4 Bb5:4 A5:8", "1--1--8-", "01.21.0."),
    Tune("Am G Dm E", "C6:6 B5:2 A5:4 E5:4 | B5:6 A5:2 G5:4 D5:4 |"
         "F5:4 A5:4 D6:4 F6:4",
         "E6:8 B5:4 G#5:4", "E6:4 D6:4 B5:8", "1---1-5-", "0.2.4.2."),
    Tune("Am Fm Dm E", "A5:4 G#5:4 A5:4 E6:4 | C6:6 Ab5:2 F5:8 |"
         "D6:4 C#6:4 D6:4 F6:4",
         "E6:6 B5:2 G#5:8", "F6:2 E6:2 D6:2 B5:2 E6:8", "1--1--1-", "4321 3210"),
)
# fmt: on


def _score(floor: int) -> Score:
    """A kick falls on every beat, because the player steps to it. A queen's theme adds war drums."""
    band, tune = BANDS[(floor - 1) // 4], TUNES[floor - 1]
    line = " | ".join((tune.opening, tune.leading, tune.opening, tune.closing))
    groove = {
        "kick": hits(FOUR_ON_THE_FLOOR),
        "bass": bassline(tune.bass),
        "chords": comp(held()),
        "crash": every(8),
    }
    if floor % 4 == 0:
        groove["toms"] = hits("x..o..o.x..o.oo.")
    call = {**groove, "caller": melody(line), "snare": hits("....o..."), "hat": hits("..o.")}
    answer = {
        **groove,
        "answerer": melody(line),
        "caller": melody(line, shift=-12),
        "arp": arpeggio(tune.arp),
        "snare": hits(BACKBEAT, "x.o.xoxx"),
        "hat": hits(",,x," if floor % 4 == 3 else ",.x."),
    }
    return Score(
        slug=f"{floor:02}",
        title=TITLES[floor - 1],
        genre="Crypt",
        bpm=soundtrack_bpm(floor),
        transpose=band.transpose,
        reverb_seconds=2.8,
        tracks={
            "kick": Track(drums.kick(52, 0.08, 0.5), Role.KICK, -20),
            "snare": Track(drums.snare(190, 0.07, 8000), Role.SNARE, -25, reverb=0.35),
            "hat": Track(drums.cymbal(0.025, 7000), Role.HAT, -32, pan=0.2),
            "crash": CRASH,
            **({"toms": Track(drums.tom, Role.TEXTURE, -25, reverb=0.4)} if "toms" in groove else {}),
            "bass": Track(band.bass, Role.BASS, -22, duck=0.5),
            "chords": Track(band.chords, Role.CHORD, -26, reverb=0.7, duck=0.55),
            "arp": Track(band.arp, Role.ARP, -28, pan=-0.35, reverb=0.4, echo=0.25),
            "caller": Track(band.caller, Role.LEAD, -23, pan=0.15, reverb=0.5, echo=0.25),
            "answerer": Track(band.answerer, Role.LEAD, -21.5, reverb=0.5, echo=0.2),
        },
        sections=(Section("call", 8, 0.7, tune.chords, call), Section("answer", 8, 1.0, tune.chords, answer)),
    )


SCORES = tuple(_score(floor) for floor in range(1, len(TUNES) + 1))
