"""Lo-fi in F major. The tune leans on the beat, for first-timers; a flute answers the vibraphone."""

from .. import drums, instruments
from ..notation import arpeggio, bassline, comp, every, held, hits, melody
from ..score import Role, Score, Section, Track
from .common import BACKBEAT, FINAL_HIT, LAST_NOTE

VERSE_CHORDS = "Fmaj7 Em7 Dm9 Cmaj9"
CHORUS_CHORDS = "Fmaj7 G6 Em7 Am7 Dm9 G7 Cmaj9 C7"

CALL = (
    "E4:4 G4:2 A4:2 C5:4 A4:4 | G4:8 r:8 | F4:4 E4:2 D4:2 A4:4 F4:4 | E4:8 r:8 |"
    "E4:4 G4:2 A4:2 C5:4 E5:4 | D5:4 B4:4 G4:4 r:4 | A4:4 F4:2 E4:2 D4:4 E4:4 | C4:8 r:8"
)
ANSWER = (
    "r:16 | r:8 B4:2 D5:2 B4:4 | r:16 | r:8 G4:2 B4:2 G4:4 |r:16 | r:12 E4:2 G4:2 | r:16 | r:8 E4:2 G4:2 B4:4"
)
HOOK = (
    "C5:4 E5:4 E5:2 D5:2 C5:4 | D5:8 B4:4 G4:4 | B4:4 D5:4 D5:2 C5:2 B4:4 | C5:8 A4:4 E4:4 |"
    "F4:4 A4:4 C5:2 D5:2 E5:4 |"
)
CHORUS = HOOK + "D5:8 G4:4 B4:4 | C5:12 r:4 | r:4 G4:2 A4:2 Bb4:4 G4:4"
LAST_CHORUS = HOOK + "G5:8 F5:4 D5:4 | E5:12 r:4 | r:4 E5:2 D5:2 C5:4 Bb4:4"

ROOM = {"keys": comp("x-----o---o-----"), "vinyl": hits(held(4))}
BEAT = {
    **ROOM,
    "kick": hits("x......ox.o..... x.......x.o....o"),
    "snare": hits(BACKBEAT, "x.,o"),
    "hat": hits("x.o.x.o,x.o.x,o,"),
    "bass": bassline("1-----.11-5---8-"),
}
FULL = {**BEAT, "crash": every(8), "guitar": arpeggio("..0.21.3 ..2.13.2", shift=0)}

SCORE = Score(
    slug="paper-lanterns",
    title="Paper Lanterns",
    genre="Lo-fi",
    bpm=96,
    transpose=5,
    swing=0.2,
    reverb_seconds=1.7,
    tracks={
        "kick": Track(drums.kick(52, 0.09, 0.2), Role.KICK, -23),
        "snare": Track(drums.snare(185, 0.05, 4500), Role.SNARE, -26, reverb=0.25),
        "hat": Track(drums.cymbal(0.022, 5000), Role.HAT, -34, pan=0.25),
        "crash": Track(drums.cymbal(0.6, 4000), Role.CRASH, -35, reverb=0.4),
        "riser": Track(drums.riser, Role.TEXTURE, -35, reverb=0.5),
        "vinyl": Track(drums.vinyl, Role.TEXTURE, -47),
        "bass": Track(instruments.round_bass, Role.BASS, -23),
        "keys": Track(instruments.electric_piano, Role.CHORD, -23, reverb=0.3, duck=0.3),
        "guitar": Track(instruments.pluck, Role.ARP, -31, pan=-0.4, reverb=0.3, echo=0.3),
        "vibes": Track(instruments.vibraphone, Role.LEAD, -20, reverb=0.4, echo=0.18),
        "flute": Track(instruments.flute, Role.LEAD, -23, pan=0.25, reverb=0.5, echo=0.2),
    },
    sections=(
        Section("intro", 2, 0.3, "Dm9 G6", {**ROOM, "hat": hits("x.o.")}, sweep_hz=(600, 5000)),
        Section("verse", 8, 0.7, VERSE_CHORDS, {**BEAT, "vibes": melody(CALL), "flute": melody(ANSWER)}),
        Section("build", 2, 0.7, "Dm9 E7", {
            **BEAT, "riser": hits(held(2)), "snare": hits(BACKBEAT, "o.,ox..."),
            "vibes": melody("D4:4 F4:4 A4:4 C5:4 | B4:8 G#4:4 r:4"),
        }),
        Section("drop", 8, 0.95, CHORUS_CHORDS, {**FULL, "vibes": melody(CHORUS)}),
        Section("break", 4, 0.4, "Fmaj7 Em7 Dm9 G7", {
            **ROOM, "bass": bassline("1---------------"), "riser": hits(".", held(1)),
            "snare": hits(".", "o.,ox.o."),
            "flute": melody("E4:4 G4:2 A4:2 C5:8 | B4:4 G4:12 | F4:4 E4:2 D4:2 A4:8 | G4:8 r:8"),
        }),
        Section("final drop", 8, 1.0, CHORUS_CHORDS, {
            **FULL, "vibes": melody(LAST_CHORUS), "flute": melody(LAST_CHORUS, shift=-12),
        }),
        Section("outro", 2, 0.5, "Fmaj7 Fm6", {
            **ROOM, "vinyl": hits(held(2)), "bass": bassline("1-------"), "hat": hits("x.o."),
            "vibes": melody("A4:4 C5:4 E5:8 | D5:8 Ab4:8"),
        }),
        Section("ending", 2, 0.5, "Cmaj9", {
            **FINAL_HIT, "keys": comp("x" + LAST_NOTE), "bass": bassline("1" + LAST_NOTE),
            "vibes": melody("G4:16 | r:16"),
        }),
    ),
)  # fmt: skip
