"""The four levels of a draft, and what each may ask of the hands."""

from typing import NamedTuple

LEVELS = ("easy", "normal", "hard", "expert")


class Limits(NamedTuple):
    """A row is the notes that start together. A key is down from a note's head to its tail."""

    rows_per_second: float  # the aim, averaged over the part of the song that sounds
    chord_share: float  # the most of the rows that are chords
    min_row_gap_ms: int
    min_lane_gap_ms: int  # from the end of a note to the next in its lane
    max_keys_down: int
    max_keys_per_hand: int  # two keys of one hand are always neighbours
    min_hold_ms: int
    plays_during_holds: bool


LIMITS = {
    "easy": Limits(1.8, 0.04, 270, 500, 2, 1, 400, False),
    "normal": Limits(3.9, 0.10, 135, 280, 2, 1, 300, False),
    "hard": Limits(5.8, 0.15, 70, 190, 2, 2, 300, True),
    "expert": Limits(7.8, 0.22, 50, 140, 3, 2, 250, True),
}


def hand_of(lane: int, keys: int) -> int:
    """-1 for the left, 1 for the right, and 0 for the middle lane of 5K and 7K, which is a thumb's."""
    return (2 * lane > keys - 1) - (2 * lane < keys - 1)
