"""The difficulty levels, and which charts each song gets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    name: str
    rate: float  # most onsets a second, at full energy; a chord is one onset
    grid: int  # onsets fall on multiples of this many sixteenths
    onset_gap_ms: int  # least time between two onsets
    lane_gap_ms: int  # least time between two notes in one lane
    shortest_sustain: int = 6  # sixteenths; shorter sounds are taps
    crash_chord: int = 1  # notes struck on a crash cymbal
    accent_every: int = 0  # sixteenths between two-note accents in loud sections; 0 for none
    layered: bool = False  # also follows hats and arpeggios, and plays on during holds


BEGINNER = Level("Beginner", rate=1.3, grid=4, onset_gap_ms=450, lane_gap_ms=600, shortest_sustain=8)
EASY = Level("Easy", rate=2.3, grid=2, onset_gap_ms=260, lane_gap_ms=450)
NORMAL = Level("Normal", rate=4.2, grid=1, onset_gap_ms=160, lane_gap_ms=300, crash_chord=2, accent_every=8)
HARD = Level(
    "Hard", rate=5.6, grid=1, onset_gap_ms=95, lane_gap_ms=230, crash_chord=2, accent_every=8, layered=True
)
EXPERT = Level(
    "Expert", rate=8.0, grid=1, onset_gap_ms=80, lane_gap_ms=170, crash_chord=3, accent_every=4, layered=True
)

EVERY_SONG = ((4, EASY), (4, NORMAL), (4, HARD), (6, NORMAL))
EXTRA_CHARTS = {
    "paper-lanterns": ((4, BEGINNER), (5, EASY), (6, BEGINNER), (7, EASY)),
    "afterglow-highway": ((4, BEGINNER), (5, NORMAL), (6, EASY), (8, EASY)),
    "mirrorball-garden": ((4, BEGINNER), (4, EXPERT), (6, HARD), (7, NORMAL), (8, NORMAL)),
    "pixel-comet": ((4, EXPERT), (5, HARD), (7, HARD), (8, HARD)),
    "undertow": ((4, EXPERT), (5, EXPERT), (6, EXPERT), (7, EXPERT), (8, EXPERT)),
}


def charts_of(slug: str) -> list[tuple[int, Level]]:
    """A song's key modes and levels."""
    return sorted(EVERY_SONG + EXTRA_CHARTS[slug], key=lambda chart: (chart[0], chart[1].rate))
