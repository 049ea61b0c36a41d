"""Drum and bass in F sharp minor: a supersaw hook over a two-step break and a Reese bass."""

from .. import drums, instruments
from ..notation import arpeggio, bassline, comp, every, held, hits, melody
from ..score import Role, Score, Section, Track
from .common import BUILD, CRASH, FINAL_HIT, LAST_NOTE, RISER

VERSE_CHORDS = "Am9 Am9 Fmaj7 Fmaj7 Dm9 Dm9 Em7 Em7"
CHORUS_CHORDS = "Am Am F F C C G G Am Am F F Dm Dm E E"

CALL = (
    "E5:6 A5:6 B5:4 | C6:8 B5:4 G5:4 | A5:12 r:4 | r:4 C5:2 E5:2 F5:4 E5:4 |"
    "D5:6 F5:6 A5:4 | C6:8 A5:4 F5:4 | G5:12 r:4 | r:4 B4:2 D5:2 E5:4 D5:4"
)
HOOK = (
    "E5:2 A5:4 E5:2 B5:2 C6:4 B5:2 | A5:6 G5:2 E5:4 r:4 |"
    "C5:2 F5:4 C5:2 G5:2 A5:4 G5:2 | F5:6 E5:2 C5:4 r:2 D5:2 |"
)
MIDDLE = (
    "E5:2 G5:4 E5:2 C6:2 D6:4 C6:2 | E6:8 D6:2 C6:2 G5:4 | B5:6 A5:2 G5:2 D5:4 G5:2 |"
    "B5:8 r:2 G5:2 E5:2 D5:2 |"
)
CLOSE = "D5:2 F5:4 D5:2 A5:2 D6:4 C6:2 | A5:6 F5:2 D5:4 F5:2 A5:2 | G#5:8 B5:4 E6:4 |"
CHORUS = HOOK + MIDDLE + HOOK + CLOSE + "D6:2 B5:2 G#5:2 E5:6 r:4"
LAST_CHORUS = HOOK + MIDDLE + HOOK + CLOSE + "E6:1 D6:1 C6:1 B5:1 A5:1 G#5:1 F5:1 E5:1 G#5:4 B5:4"
CLIMB = "A4:4 D5:4 F5:4 D5:4 | A4:4 C5:4 F5:4 A5:4 | B4:2 E5:2 G#5:2 E5:2 B4:2 E5:2 G#5:2 B5:2 | E6:12 r:4"

DEEP = {"pad": comp(held(2)), "arp": arpeggio("0-2-4-1-3-5-4-2-")}
FULL = {
    "pad": comp(held(2)),
    "arp": arpeggio("0213 2432"),
    "kick": hits("x.........x..... x.o.......x....."),
    "snare": hits("....x..,.,..x... ....x..,....x.,,", "x.ox.oxoxxxx"),
    "hat": hits("x.o,x.o.x,o.x.o,"),
    "bass": bassline("1-----1---1---8- 1---------5-8-1-"),
    "crash": every(4),
}
RISE = Section("build", 4, 0.7, "Dm F E E", {
    **BUILD, "pad": comp(held()), "arp": arpeggio("0123"), "bell": melody(CLIMB),
}, sweep_hz=(600, 12_000))  # fmt: skip

SCORE = Score(
    slug="undertow",
    title="Undertow",
    genre="Drum and Bass",
    bpm=174,
    transpose=-3,
    reverb_seconds=2.4,
    tracks={
        "kick": Track(drums.kick(58, 0.07, 0.55), Role.KICK, -22),
        "snare": Track(drums.snare(205, 0.065, 10_000), Role.SNARE, -23, reverb=0.2),
        "hat": Track(drums.cymbal(0.028, 6500), Role.HAT, -30, pan=0.2),
        "crash": CRASH,
        "riser": RISER,
        "bass": Track(instruments.reese_bass, Role.BASS, -20.5, duck=0.6),
        "sub": Track(instruments.round_bass, Role.BASS, -24, duck=0.4),
        "pad": Track(instruments.pad, Role.CHORD, -26, reverb=0.6, duck=0.5),
        "arp": Track(instruments.pluck, Role.ARP, -28, pan=-0.3, reverb=0.3, echo=0.35),
        "lead": Track(instruments.supersaw, Role.LEAD, -20.5, reverb=0.4, echo=0.22, duck=0.15),
        "bell": Track(instruments.bell, Role.LEAD, -21.5, reverb=0.6, echo=0.35),
    },
    sections=(
        Section("intro", 8, 0.35, VERSE_CHORDS, {
            **DEEP, "hat": hits("o.,."), "kick": every(2),
        }, sweep_hz=(500, 7000)),
        Section("verse", 8, 0.6, VERSE_CHORDS, {
            **DEEP, "bell": melody(CALL), "kick": hits("x.........x....."), "snare": hits("....o..."),
            "hat": hits("x.o."), "sub": bassline("1---------1-----"), "crash": every(8),
        }),
        RISE,
        Section("drop", 16, 0.92, CHORUS_CHORDS, {**FULL, "lead": melody(CHORUS)}),
        Section("break", 8, 0.35, VERSE_CHORDS, {
            **DEEP, "bell": melody(CALL), "sub": bassline("1".ljust(32, "-")), "crash": every(8),
        }, sweep_hz=(5000, 700)),
        RISE,
        Section("final drop", 16, 1.0, CHORUS_CHORDS, {
            **FULL, "lead": melody(LAST_CHORUS), "bell": melody(LAST_CHORUS, shift=-12),
            "hat": hits("x,o,"),
        }),
        Section("ending", 2, 0.6, "Am9", {
            **FINAL_HIT, "pad": comp("x" + LAST_NOTE), "bass": bassline("1" + LAST_NOTE),
            "lead": melody("A5:16 | r:16"),
        }),
    ),
)  # fmt: skip
