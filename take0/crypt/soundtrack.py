"""The crypt's own music: a track for each floor, which `tools/compose` makes."""

from pathlib import Path
from typing import NamedTuple

from take0.crypt.pulse import soundtrack_bpm
from take0.files.bundled import bundled_folder

FIRST_BEAT_MS = 200
BEATS = 64  # after which a track starts over at its first beat
TITLES = (
    *("Tiptoe on Ribs", "Candle Stubs", "Down the Bone Stair", "A Gown of Dust"),
    *("Drip by Drip", "The Sealed Cells", "Rattling Comb", "Cradle Song for Thousands"),
    *("Amber Light", "Cold Nectar", "Six Legs Running", "The Regent's Lance"),
    *("Nobody's Hive", "Black Honey", "The Last Swarm", "Widow's Wax"),
)


class FloorTrack(NamedTuple):
    title: str
    path: Path
    bpm: int


def track_of(floor: int) -> FloorTrack:
    """Below the last track's floor, the last zone's four come round again."""
    number = floor if floor <= len(TITLES) else len(TITLES) - 3 + (floor - 1) % 4
    path = bundled_folder() / "songs" / "crypt" / f"{number:02}.ogg"
    return FloorTrack(TITLES[number - 1], path, soundtrack_bpm(number))
