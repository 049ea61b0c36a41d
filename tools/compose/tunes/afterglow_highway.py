"""Synthwave in B minor: a long-breathed brass tune over a galloping bass."""

from .. import drums, instruments
from ..notation import arpeggio, bassline, comp, every, held, hits, melody
from ..score import Role, Score, Section, Track
from .common import BACKBEAT, BUILD, CRASH, FINAL_HIT, FOUR_ON_THE_FLOOR, LAST_NOTE, RISER

VERSE_CHORDS = "Am Am F G Am Am Dm Em"
CHORUS_CHORDS = "F G Am C F G Am Am"

CALL = (
    "A4:2 r:2 A4:2 B4:2 C5:4 B4:2 A4:2 | E4:8 r:8 | A4:2 r:2 A4:2 B4:2 C5:4 E5:2 C5:2 | D5:8 r:8 |"
    "A4:2 r:2 A4:2 B4:2 C5:4 B4:2 A4:2 | E5:8 r:8 | F5:4 E5:2 D5:2 A4:4 C5:2 D5:2 | B4:12 r:4"
)
ANSWER = (
    "r:16 | r:8 E5:2 C5:2 B4:2 C5:2 | r:16 | r:8 G5:2 D5:2 B4:2 D5:2 |"
    "r:16 | r:8 A5:2 E5:2 C5:2 E5:2 | r:16 | r:16"
)
HOOK = (
    "A5:6 G5:2 E5:4 C5:2 D5:2 | D5:6 E5:2 G5:8 | E5:6 D5:2 C5:4 A4:2 C5:2 | G4:6 C5:2 E5:4 r:2 G5:2 |"
    "A5:6 G5:2 E5:4 C5:2 D5:2 |"
)
CHORUS = HOOK + "D5:6 E5:2 B4:4 G4:4 | A4:12 r:4 | r:4 A4:2 B4:2 C5:2 D5:2 E5:2 G5:2"
LAST_CHORUS = HOOK + "D5:4 G5:4 B5:8 | C6:4 B5:2 A5:10 | r:4 E5:2 G5:2 A5:2 G5:2 E5:2 D5:2"
TOM_FILL = melody("r:16 |" * 7 + "r:8 E3:1 E3:1 C3:1 C3:1 A2:1 A2:1 E2:2")

SKY = {"pad": comp(held()), "arp": arpeggio("0123 2123")}
CRUISE = {
    "pad": comp(held()),
    "kick": hits("x.......x.o....."),
    "snare": hits(BACKBEAT),
    "hat": hits("x.o."),
    "bass": bassline("1-1-1-1-1-1-8-1-"),
    "crash": every(8),
    "toms": TOM_FILL,
}
FULL = {
    **CRUISE,
    **SKY,
    "kick": hits(FOUR_ON_THE_FLOOR),
    "hat": hits("o,x,"),
    "bass": bassline("1-111-111-111-88"),
    "crash": every(4),
}

SCORE = Score(
    slug="afterglow-highway",
    title="Afterglow Highway",
    genre="Synthwave",
    bpm=110,
    transpose=2,
    reverb_seconds=2.8,
    tracks={
        "kick": Track(drums.kick(49, 0.11, 0.35), Role.KICK, -21.5),
        "snare": Track(drums.snare(170, 0.11, 7500), Role.SNARE, -24, reverb=0.7),
        "hat": Track(drums.cymbal(0.025, 7000), Role.HAT, -33, pan=0.3),
        "toms": Track(drums.tom, Role.SNARE, -23, pan=-0.2, reverb=0.5),
        "crash": CRASH,
        "riser": RISER,
        "bass": Track(instruments.analog_bass, Role.BASS, -22, duck=0.45),
        "pad": Track(instruments.pad, Role.CHORD, -25, reverb=0.5, duck=0.55),
        "arp": Track(instruments.pluck, Role.ARP, -28, pan=-0.25, reverb=0.3, echo=0.4, duck=0.3),
        "lead": Track(instruments.brass_lead, Role.LEAD, -20, reverb=0.45, echo=0.28),
        "bell": Track(instruments.bell, Role.LEAD, -24, pan=0.25, reverb=0.6, echo=0.3),
    },
    sections=(
        Section("intro", 4, 0.35, "Am Am F G", {**SKY, "kick": hits("x.......")}, sweep_hz=(500, 7000)),
        Section("verse", 8, 0.65, VERSE_CHORDS, {**CRUISE, "lead": melody(CALL), "bell": melody(ANSWER)}),
        Section("build", 4, 0.75, "Dm Em F E", {
            **SKY, **BUILD, "bass": bassline("1-", "...."),
            "lead": melody("D5:6 E5:2 F5:8 | E5:6 F5:2 G5:8 | F5:6 G5:2 A5:8 | G#5:8 E5:4 r:4"),
        }, sweep_hz=(700, 12_000)),
        Section("drop", 8, 0.95, CHORUS_CHORDS, {**FULL, "lead": melody(CHORUS)}),
        Section("break", 4, 0.35, "F G Am C", {
            **SKY, "crash": every(4), "bell": melody(CHORUS),
        }, sweep_hz=(4000, 800)),
        Section("build", 4, 0.75, "Dm Em F E", {
            **SKY, **BUILD, "bass": bassline("1-", "...."),
            "bell": melody("A5:6 F5:2 D5:8 | B5:6 G5:2 E5:8 | C6:6 A5:2 F5:4 A5:4 | B5:8 G#5:4 r:4"),
        }, sweep_hz=(800, 12_000)),
        Section("final drop", 8, 1.0, CHORUS_CHORDS, {
            **FULL, "lead": melody(LAST_CHORUS), "bell": melody(LAST_CHORUS, shift=-12),
        }),
        Section("outro", 2, 0.7, "F G", {
            **FULL, "toms": hits("."), "lead": melody("A5:6 G5:2 E5:4 C5:4 | D5:8 B4:4 G4:4"),
        }),
        Section("ending", 2, 0.6, "Am", {
            **FINAL_HIT, "pad": comp("x" + LAST_NOTE), "bass": bassline("1" + LAST_NOTE),
            "lead": melody("A4:16 | r:16"),
        }),
    ),
)  # fmt: skip
