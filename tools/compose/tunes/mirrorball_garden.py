"""Piano house in G minor. The hook is built on a 3-3-2 rhythm against the four-on-the-floor kick."""

from .. import drums, instruments
from ..notation import arpeggio, bassline, comp, every, held, hits, melody
from ..score import Role, Score, Section, Track
from .common import BACKBEAT, BUILD, CRASH, FINAL_HIT, FOUR_ON_THE_FLOOR, LAST_NOTE, RISER

VERSE_CHORDS = "Am7 Am7 Dm7 Em7"
CHORUS_CHORDS = "Dm9 Fmaj7 Am7 G"

CALL = (
    "E5:2 r:2 C5:2 D5:2 E5:2 G5:2 E5:4 | r:16 | D5:2 r:2 A4:2 C5:2 D5:2 F5:2 D5:4 | r:16 |"
    "E5:2 r:2 C5:2 D5:2 E5:2 G5:2 A5:4 | r:16 | F5:2 r:2 E5:2 D5:2 C5:2 A4:2 C5:4 | B4:12 r:4"
)
ANSWER = "r:16 | A5:3 G5:3 E5:2 C5:8 | r:16 | G5:3 E5:3 D5:2 B4:8 |r:16 | C6:3 A5:3 G5:2 E5:8 | r:16 | r:16"
HOOK = "A5:3 E5:3 D5:2 E5:2 r:2 G5:2 A5:2 | C6:3 A5:3 G5:2 A5:6 r:2 |G5:3 E5:3 D5:2 E5:2 r:2 C5:2 D5:2 |"
CHORUS = HOOK + "D5:8 r:2 B4:2 D5:2 G5:2 |" + HOOK + "B4:4 D5:4 G5:6 r:2"
LIFT = (
    HOOK + "D5:8 r:2 G5:2 A5:2 B5:2 | C6:3 A5:3 F5:2 A5:2 r:2 C6:2 D6:2 | E6:3 C6:3 A5:2 C6:6 r:2 |"
    "C6:3 B5:3 A5:2 G5:2 E5:2 G5:2 A5:2 | B5:8 G5:4 r:4"
)
CLIMB = (
    "A4:3 D5:3 F5:2 A4:3 D5:3 F5:2 | B4:3 E5:3 G5:2 B4:3 E5:3 G5:2 |C5:3 F5:3 A5:2 C5:3 F5:3 A5:2 | B5:12 r:4"
)

FLOOR = {"kick": hits(FOUR_ON_THE_FLOOR), "hat": hits("o,.,"), "piano": comp("x-.x-.x-..x-.o-.")}
GROOVE = {
    **FLOOR,
    "clap": hits(BACKBEAT, "x.oo"),
    "open hat": hits("..x."),
    "bass": bassline("..1-..1-..1-.81-"),
    "crash": every(8),
}
FULL = {**GROOVE, "pad": comp(held()), "bass": bassline("..1-.11-..8-.15-"), "crash": every(4)}
RISE = Section("build", 4, 0.75, "Dm7 Em7 Fmaj7 G", {
    **BUILD, "pad": comp(held()), "piano": comp("x-.x-.x-", "x-.x...."), "bell": melody(CLIMB),
}, sweep_hz=(600, 12_000))  # fmt: skip

SCORE = Score(
    slug="mirrorball-garden",
    title="Mirrorball Garden",
    genre="House",
    bpm=124,
    transpose=-2,
    audio_format="mp3",
    tracks={
        "kick": Track(drums.kick(49, 0.12, 0.45), Role.KICK, -19.5),
        "clap": Track(drums.clap, Role.SNARE, -26, reverb=0.35),
        "snare": Track(drums.snare(210, 0.05, 8000), Role.SNARE, -26, reverb=0.35),
        "hat": Track(drums.cymbal(0.016, 7500), Role.HAT, -36, pan=-0.35),
        "open hat": Track(drums.cymbal(0.06, 6500), Role.HAT, -30.5, pan=0.2),
        "crash": CRASH,
        "riser": RISER,
        "bass": Track(instruments.fm_bass, Role.BASS, -22, duck=0.5),
        "piano": Track(instruments.house_piano, Role.CHORD, -23, reverb=0.3, duck=0.35),
        "pad": Track(instruments.pad, Role.CHORD, -28, reverb=0.5, duck=0.85),
        "arp": Track(instruments.pluck, Role.ARP, -28, pan=0.3, echo=0.4, duck=0.5),
        "lead": Track(instruments.vowel_lead, Role.LEAD, -20.5, reverb=0.35, echo=0.25, duck=0.15),
        "bell": Track(instruments.bell, Role.LEAD, -22.5, pan=-0.2, reverb=0.5, echo=0.3),
    },
    sections=(
        Section("intro", 4, 0.4, VERSE_CHORDS, FLOOR, sweep_hz=(450, 6000)),
        Section("verse", 8, 0.65, VERSE_CHORDS, {
            **GROOVE, "piano": comp("..o-......o-.o.."), "lead": melody(CALL), "bell": melody(ANSWER),
        }),
        RISE,
        Section("drop", 8, 0.95, CHORUS_CHORDS, {**FULL, "lead": melody(CHORUS)}),
        Section("break", 4, 0.35, CHORUS_CHORDS, {
            "pad": comp(held()), "piano": comp("x-------o-------"), "crash": every(4),
            "bell": melody("A5:8 E5:4 G5:4 | C6:4 A5:12 | G5:8 E5:4 C5:4 | D5:12 r:4"),
        }),
        RISE,
        Section("final drop", 16, 1.0, CHORUS_CHORDS, {
            **FULL, "lead": melody(CHORUS + "|" + LIFT), "arp": arpeggio("0240 2402 4024 1313"),
        }),
        Section("ending", 2, 0.6, "Am9", {
            **FINAL_HIT, "piano": comp("x" + LAST_NOTE), "pad": comp("x" + LAST_NOTE),
            "bass": bassline("1" + LAST_NOTE), "lead": melody("A5:16 | r:16"),
        }),
    ),
)  # fmt: skip
