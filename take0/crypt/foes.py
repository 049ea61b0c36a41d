"""The sixteen foes and four queens."""

from enum import Enum, auto
from typing import NamedTuple

from take0.crypt.places import CORNERS, SIDES, Offset

QUEEN_WORTH = 500
QUEEN_EVERY = 4  # floors


class Gait(Enum):
    """How a foe picks its way. `gaits.py` has each one."""

    STAND = auto()
    PACE = auto()  # straight on, and back when it is blocked
    CIRCLE = auto()  # round a square
    PROWL = auto()  # straight on, and to the right when it is blocked
    CHASE = auto()
    SIDLE = auto()  # towards the bee, corner to corner
    LEAP = auto()  # two tiles, over whatever is between
    HOP = auto()  # as a chess knight
    CHARGE = auto()  # along a straight line, as far as it can
    BURROW = auto()  # towards the bee, digging wax
    FLEE = auto()
    BREED = auto()  # puts a grub beside itself


class Move(NamedTuple):
    """One beat of a foe. It strikes if the bee is within `reach` or in its way, and otherwise goes by its `gait`."""

    gait: Gait
    reach: tuple[Offset, ...] = ()


def _cross(length: int) -> tuple[Offset, ...]:
    return tuple((x * step, y * step) for x, y in SIDES for step in range(1, length + 1))


REST = None
PACE, CIRCLE, PROWL = Move(Gait.PACE), Move(Gait.CIRCLE), Move(Gait.PROWL)
LEAP, HOP, CHARGE = Move(Gait.LEAP), Move(Gait.HOP), Move(Gait.CHARGE)
FLEE, BREED, CREEP = Move(Gait.FLEE), Move(Gait.BREED), Move(Gait.CHASE)
BITE = Move(Gait.CHASE, SIDES)
PINCH = Move(Gait.SIDLE, CORNERS)
GNAW = Move(Gait.BURROW, SIDES)
LUNGE = Move(Gait.CHASE, _cross(2))
SNAP = Move(Gait.STAND, SIDES)
SLASH = Move(Gait.STAND, CORNERS)
SWEEP = Move(Gait.STAND, SIDES + CORNERS)
QUAKE = Move(Gait.STAND, _cross(3))


class FoeKind(NamedTuple):
    """`cadence` is what it does on each of four beats. It is first met on `floor`."""

    name: str
    floor: int
    cadence: tuple[Move | None, Move | None, Move | None, Move | None]
    health: int
    worth: int
    about: str
    damage: int = 1
    is_queen: bool = False


# fmt: off
FOES = (
    FoeKind("Grub", 1, (REST, PACE, REST, PACE), 1, 10, "Crawls to and fro, and minds its own business."),
    FoeKind("Husk", 1, (REST, REST, REST, BITE), 2, 20, "Follows you, but only on every fourth beat."),
    FoeKind("Mite", 2, (REST, BITE, REST, BITE), 2, 30, "Follows you on every other beat. Let it come to you."),
    FoeKind("Moth", 2, (CIRCLE, CIRCLE, CIRCLE, CIRCLE), 1, 20, "Flies round a square, and never rests."),
    FoeKind("Puffcap", 3, (REST, REST, REST, SWEEP), 2, 25, "Stays put, and bursts all round on every fourth beat.",
            damage=2),
    FoeKind("Beetle", 3, (REST, REST, CHARGE, REST), 2, 35, "Charges along a straight line. Step aside.", damage=2),
    FoeKind("Wight", 5, (REST, LUNGE, REST, LUNGE), 2, 60, "Reaches two tiles in a line. Never meet it in a corridor.",
            damage=2),
    FoeKind("Tick", 5, (REST, PINCH, REST, PINCH), 1, 35, "Moves and bites from corner to corner."),
    FoeKind("Flea", 6, (LEAP, REST, LEAP, REST), 1, 35, "Leaps two tiles, over walls and all."),
    FoeKind("Borer", 6, (REST, REST, GNAW, GNAW), 2, 50, "Eats its way to you through the wax, two beats in a row.",
            damage=2),
    FoeKind("Centipede", 7, (PROWL, PROWL, PROWL, REST), 2, 45, "Runs along the walls for three beats, and rests one.",
            damage=2),
    FoeKind("Snapper", 7, (SNAP, REST, SLASH, REST), 3, 55, "Stays put. Bites its sides, then its corners.",
            damage=2),
    FoeKind("Spider", 9, (REST, HOP, REST, BITE), 2, 70, "Jumps like a chess knight, then bites.",
            damage=2),
    FoeKind("Wasp", 9, (BITE, BITE, BITE, REST), 2, 90, "Hunts you for three beats, and rests one."),
    FoeKind("Mantis", 10, (CREEP, REST, SWEEP, FLEE), 2, 85, "Steps in, cuts all round, and steps away.",
            damage=2),
    FoeKind("Stag", 10, (REST, CHARGE, REST, SWEEP), 3, 100, "Charges, then swings its horns.", damage=2),
)
QUEENS = (
    FoeKind("Pale Empress", 4, (REST, BITE, REST, SWEEP), 5, QUEEN_WORTH,
            "Steps to you, then whirls her gown all round.", damage=2, is_queen=True),
    FoeKind("Brood Mother", 8, (REST, BREED, SNAP, FLEE), 5, QUEEN_WORTH,
            "Lays grubs, snaps, and backs away. Corner her.", is_queen=True),
    FoeKind("Hornet Regent", 12, (REST, REST, CHARGE, CHARGE), 6, QUEEN_WORTH,
            "Charges twice in a row, then catches her breath.", damage=2, is_queen=True),
    FoeKind("Wax Dowager", 16, (GNAW, REST, QUAKE, REST), 7, QUEEN_WORTH,
            "Tunnels to you, and stamps so that three tiles each way shake.", is_queen=True),
)
# fmt: on
BROOD = FOES[0]._replace(worth=0)  # a queen lays them without end, so they can't be farmed
KINDS = {kind.name: kind for kind in FOES + QUEENS}


def queen_of(floor: int) -> FoeKind | None:
    return None if floor % QUEEN_EVERY else QUEENS[(floor // QUEEN_EVERY - 1) % len(QUEENS)]


def new_on(floor: int) -> list[FoeKind]:
    """The foes that a floor's banner introduces."""
    return [kind for kind in FOES + QUEENS if kind.floor == floor]
