"""When the beats fall. A run's time starts at its first beat, and goes on through every change of track."""

from typing import NamedTuple

from take0.files.errors import Take0Error

SLOWEST_BPM, FASTEST_BPM = 70, 190
HOUSE_BPM = 124
# The soundtrack: three rising floors and a queen's theme in each zone. The last zone repeats.
ZONE_BPMS = ((115, 130, 140, 120), (128, 150, 168, 132), (136, 160, 178, 144), (144, 168, 184, 150))


class Pulse(NamedTuple):
    """Beat number `beat` of the run falls at `time_ms`, and those after it follow at `bpm`.

    `in_bar` is that beat's place in its bar, from 0. `is_seam` marks a track that starts over.
    """

    beat: int
    time_ms: float
    bpm: float
    in_bar: int = 0
    is_seam: bool = False

    @property
    def beat_ms(self) -> float:
        return 60_000 / self.bpm

    def time_of(self, beat: float) -> float:
        return self.time_ms + (beat - self.beat) * self.beat_ms


def soundtrack_bpm(floor: int) -> int:
    zone, track = divmod(floor - 1, 4)
    return ZONE_BPMS[min(zone, len(ZONE_BPMS) - 1)][track]


def playable_bpm(bpm: float) -> float:
    """A song's tempo, halved or doubled into the crypt's range."""
    while bpm > FASTEST_BPM:
        bpm /= 2
    while 0 < bpm < SLOWEST_BPM:
        bpm *= 2
    return bpm


def check_pulse(pulse: Pulse, before: Pulse | None) -> None:
    """Refuse a pulse that no song could give. Its first beat comes 0.5 to 2 beats after the one before."""
    if not SLOWEST_BPM <= pulse.bpm <= FASTEST_BPM:
        raise Take0Error(f"the crypt's tempo is {SLOWEST_BPM} to {FASTEST_BPM} BPM, not {pulse.bpm:g}")
    if before is None:
        if pulse.beat != 0:
            raise Take0Error("the first tempo should start at beat 0")
        return
    shorter_ms, longer_ms = sorted((before.beat_ms, pulse.beat_ms))
    gap_ms = pulse.time_ms - before.time_of(pulse.beat - 1)
    if pulse.beat <= before.beat or not shorter_ms / 2 <= gap_ms <= 2 * longer_ms:
        raise Take0Error(f"the tempo at beat {pulse.beat} doesn't follow on from the one before")
