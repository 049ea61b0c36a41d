"""The four weapons, and the pick-ups."""

from enum import StrEnum
from typing import NamedTuple


class Weapon(NamedTuple):
    """`reach` is in tiles ahead and tiles to the right. A swing does 1 damage to every foe within it."""

    name: str
    reach: tuple[tuple[int, int], ...]
    about: str


DAGGER = Weapon("Bone dagger", ((1, 0),), "Strikes the tile ahead.")
WEAPONS = (
    DAGGER,
    Weapon("Thorn spear", ((1, 0), (2, 0)), "Strikes two tiles ahead."),
    Weapon("Wing scythe", ((1, -1), (1, 0), (1, 1)), "Strikes the three tiles in front."),
    Weapon("Silk flail", ((1, 0), (2, -1), (2, 1)), "Strikes ahead, and lashes out to both sides beyond."),
)


class Pickup(StrEnum):
    HEART = "Heart"
    RING = "Amber ring"
    SHELL = "Wax shell"
    JELLY = "Royal jelly"
    SMOKE = "Smoke"


SMOKE_BEATS = 8
ABOUT_PICKUPS = {
    Pickup.HEART: "Gives back one heart.",
    Pickup.RING: "Lets the multiplier reach ×6.",
    Pickup.SHELL: "Takes the next hit for you.",
    Pickup.JELLY: "Adds an empty heart.",
    Pickup.SMOKE: f"Every foe dozes for {SMOKE_BEATS} beats.",
}
