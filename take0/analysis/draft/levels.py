"""The four levels of a draft, and what each may ask of the hands."""

from typing import NamedTuple

LEVELS = ("easy", "normal", "hard", "expert")


class Limits(NamedTuple):
    """What a level may ask. A row is the notes that start together; a key is down from head to tail."""

    rows_per_second: float  # the aim, averaged over the bars in which something is heard
    peak_rows_per_second: float  # within a bar, for a chart that is thinned from a harder one
    min_row_gap_ms: int
    min_lane_gap_ms: int  # from the end of a note to the next in its lane
    steady_lane_gap_ms: int  # a lane never has two shorter gaps running
    max_keys_down: int
    max_keys_per_hand: int  # those that one hand has down lie within this many lanes
    min_hold_ms: int
    plays_during_holds: bool


LIMITS = {
    "easy": Limits(1.8, 2.7, 270, 300, 450, 2, 2, 300, False),
    "normal": Limits(3.9, 5.6, 135, 170, 250, 2, 2, 200, True),
    "hard": Limits(6.0, 11.0, 70, 110, 150, 3, 3, 140, True),
    "expert": Limits(8.2, 15.0, 50, 85, 120, 4, 4, 120, True),
}


def hand_of(lane: int, keys: int) -> int:
    """-1 for the left, 1 for the right, and 0 for the middle lane of 5K and 7K, which is a thumb's."""
    middle = (keys - 1) / 2
    if lane == middle:
        return 0
    return 1 if lane > middle else -1
