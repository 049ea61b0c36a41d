"""Chiptune in E major: two pulse channels trade phrases over a triangle bass."""

from .. import drums, instruments
from ..notation import arpeggio, bassline, comp, every, hits, melody
from ..score import Role, Score, Section, Track
from .common import BACKBEAT, BUILD, FINAL_HIT, LAST_NOTE, RISER

VERSE_CHORDS = "C G Am F C G F G"
CHORUS_CHORDS = "F G Em Am Dm G C C F G E Am Dm G C C"

CALL = (
    "C5:2 G4:2 C5:2 E5:2 G5:4 E5:2 C5:2 | D5:6 r:10 | C5:2 A4:2 C5:2 E5:2 A5:4 G5:2 E5:2 | F5:6 r:10 |"
    "C5:2 G4:2 C5:2 E5:2 G5:4 E5:2 G5:2 | D5:4 B4:2 G4:2 B4:2 D5:2 G5:4 |"
    "F5:2 E5:2 D5:2 C5:2 A4:4 C5:4 | D5:12 r:4"
)
ANSWER = (
    "r:16 | r:8 G4:1 A4:1 B4:2 D5:2 B4:2 | r:16 | r:8 F4:1 G4:1 A4:2 C5:2 A4:2 | r:16 | r:16 | r:16 | r:16"
)
HOOK = "A4:2 C5:2 F5:4 E5:2 F5:2 A5:4 | G5:6 F5:2 D5:4 B4:4 |"
CHORUS = (
    HOOK + "G4:2 B4:2 E5:4 D5:2 E5:2 G5:4 | E5:6 D5:2 C5:4 A4:4 |"
    "F4:2 A4:2 D5:4 C5:2 D5:2 F5:4 | D5:4 B4:2 G4:2 F5:4 D5:4 | E5:12 r:4 |"
    "r:4 C5:1 D5:1 E5:1 F5:1 G5:2 E5:2 C5:2 G4:2 |"
    + HOOK + "G#4:2 B4:2 E5:4 D5:2 E5:2 G#5:4 | A5:6 G5:2 E5:4 C5:4 |"
    "D5:2 E5:2 F5:4 A5:4 F5:2 D5:2 | G5:4 F5:2 E5:2 D5:4 B4:4 | C5:12 r:4 |"
    "G5:1 F5:1 E5:1 D5:1 C5:2 G4:2 C5:4 r:4"
)  # fmt: skip
CLIMB = "A4:2 C5:2 F5:4 A4:2 C5:2 F5:4 | B4:2 D5:2 G5:4 B4:2 D5:2 G5:4 | C5:4 Eb5:4 Ab5:8 | Bb5:12 r:4"

SPARKLE = {"arp": arpeggio("0123 4321", shift=0)}
RUN = {
    "kick": hits("x.....x.x......."),
    "snare": hits(BACKBEAT, "x.oxxoxx"),
    "hat": hits("x.o."),
    "bass": bassline("1-8-1-8-1-8-5-8-"),
    "stabs": comp("..x."),
    "crash": every(8),
}
FULL = {**RUN, **SPARKLE, "kick": hits("x...x...x...x.o."), "hat": hits("o.x,"), "crash": every(4)}
RISE = Section("build", 4, 0.75, "F G Ab Bb", {
    **BUILD, **SPARKLE, "bass": bassline("1-", "...."), "lead": melody(CLIMB),
}, sweep_hz=(900, 12_000))  # fmt: skip

SCORE = Score(
    slug="pixel-comet",
    title="Pixel Comet",
    genre="Chiptune",
    bpm=150,
    transpose=4,
    reverb_seconds=1.0,
    tracks={
        "kick": Track(drums.kick(62, 0.06, 0.4), Role.KICK, -22.5),
        "snare": Track(drums.chip_noise(0.055, 6), Role.SNARE, -25.5, reverb=0.15),
        "hat": Track(drums.chip_noise(0.014, 1), Role.HAT, -34, pan=0.3),
        "crash": Track(drums.chip_noise(0.3, 2), Role.CRASH, -30, reverb=0.3),
        "riser": RISER,
        "bass": Track(instruments.chip_bass, Role.BASS, -22, duck=0.35),
        "stabs": Track(instruments.chip_blip, Role.CHORD, -28, pan=0.5, reverb=0.2),
        "arp": Track(instruments.chip_blip, Role.ARP, -27, pan=-0.5, echo=0.25, duck=0.3),
        "lead": Track(instruments.chip_lead, Role.LEAD, -20, reverb=0.2, echo=0.22),
        "second": Track(instruments.chip_lead, Role.LEAD, -24, pan=0.4, reverb=0.2, echo=0.3),
    },
    sections=(
        Section("intro", 4, 0.4, "C C Ab Bb", {
            **SPARKLE, "bass": bassline("1-------1-----8-"), "hat": hits("x.o."),
            "snare": hits(".", "o.o.xoxx"),
        }, sweep_hz=(1000, 12_000)),
        Section("verse", 8, 0.65, VERSE_CHORDS, {**RUN, "lead": melody(CALL), "second": melody(ANSWER)}),
        RISE,
        Section("drop", 16, 0.92, CHORUS_CHORDS, {**FULL, "lead": melody(CHORUS)}),
        Section("break", 4, 0.35, "Am F Dm Em", {
            "arp": arpeggio("0-1-2-3-"), "bass": bassline("1---------------"), "crash": every(4),
            "second": melody("C5:4 A4:4 E5:8 | C5:4 A4:4 F5:8 | F5:4 E5:4 D5:4 A4:4 | B4:12 r:4"),
        }),
        RISE,
        Section("final drop", 16, 1.0, CHORUS_CHORDS, {
            **FULL, "arp": arpeggio("0213 2435"), "lead": melody(CHORUS),
            "second": melody(CHORUS, shift=-12),
        }),
        Section("ending", 4, 0.7, "Ab Bb C C", {
            **FINAL_HIT, "bass": bassline("1-8-", "1" + LAST_NOTE), "stabs": comp("x-..", "x" + LAST_NOTE),
            "snare": hits(BACKBEAT + BACKBEAT + BACKBEAT + "x.oxxoxx", "." * 32),
            "lead": melody("Ab4:4 C5:4 Eb5:4 Ab5:4 | Bb4:4 D5:4 F5:4 Bb5:4 | C6:16 | r:16"),
        }),
    ),
)  # fmt: skip
