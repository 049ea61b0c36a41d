"""The nine dancers, and which one holds each floor."""

from typing import NamedTuple

from take0.crypt.dice import Dice


class Dancer(NamedTuple):
    """Each dancer changes one of the fields after `rule`."""

    name: str
    rule: str
    sight: int = 0  # in tiles around the bee; 0 is the whole floor
    double_time: bool = False
    dagger_only: bool = False
    reverses: bool = False
    missed_beat_hurts: bool = False
    bans_repeats: bool = False
    leaves_wax: bool = False
    recoils: bool = False


HARROW = Dancer("Harrow", "She bends no rule.")
DANCERS = (
    HARROW,
    Dancer("Vesper", "You see only what is close to you.", sight=4),
    Dancer("Fever", "Double time: act between the beats too.", double_time=True),
    Dancer("Knap", "The bone dagger only. Your weapon comes back at the hole.", dagger_only=True),
    Dancer("Mirra", "Left is right, and up is down.", reverses=True),
    Dancer("Toll", "A beat that you miss costs a heart.", missed_beat_hurts=True),
    Dancer("Volta", "Never the same key twice in a row.", bans_repeats=True),
    Dancer("Mason", "Each tile that you leave fills with wax.", leaves_wax=True),
    Dancer("Buck", "Each strike throws you back one tile.", recoils=True),
)


def dancer_of(seed: int, floor: int) -> Dancer:
    """Floor 1 is Harrow's. All nine come before any comes again, and none twice running."""
    dice = Dice(f"dancers {seed}")
    bag = [HARROW, *dice.shuffled(DANCERS[1:])]
    for _ in range((floor - 1) // len(DANCERS)):
        last, bag = bag[-1], dice.shuffled(DANCERS)
        if bag[0] == last:
            bag.reverse()
    return bag[(floor - 1) % len(DANCERS)]
