"""Where a foe means to go. It decides as it rises, a beat before it moves, and uses no chance."""

from collections.abc import Iterable

from take0.crypt.foes import Gait
from take0.crypt.places import CORNERS, SIDES, Offset, Place, moved, opposite, turned_right
from take0.crypt.world import Foe, World

_CHARGE_TILES = 6
_LEAPS = tuple((2 * x, 2 * y) for x, y in SIDES)
_KNIGHT_HOPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
_HUNTING_STEPS = {Gait.CHASE: SIDES, Gait.SIDLE: CORNERS, Gait.LEAP: _LEAPS, Gait.HOP: _KNIGHT_HOPS}


def route(world: World, foe: Foe, gait: Gait) -> tuple[Offset, tuple[Place, ...]]:
    """The foe's new heading, and the places that it will try to enter, in order."""
    heading, right = foe.heading, turned_right(foe.heading)
    match gait:
        case Gait.STAND:
            return heading, ()
        case Gait.PACE:
            ways = _walkable(world, foe, (heading, opposite(heading)))
        case Gait.CIRCLE:
            ways = _walkable(world, foe, (right, opposite(heading), opposite(right), heading))
        case Gait.PROWL:
            ways = _walkable(world, foe, (heading, right, opposite(right), opposite(heading)))
        case Gait.BURROW:
            ways = _nearest_first(
                world, foe, [side for side in SIDES if _can_burrow(world, moved(foe.at, side))]
            )
        case Gait.FLEE | Gait.BREED:
            ways = _nearest_first(world, foe, _walkable(world, foe, SIDES))
            if gait is Gait.FLEE:
                ways.reverse()
        case Gait.CHARGE:
            return _charge(world, foe)
        case _:
            ways = _nearest_first(world, foe, _walkable(world, foe, _HUNTING_STEPS[gait]))
    if not ways:
        return heading, ()
    return ways[0] if ways[0] in SIDES else heading, (moved(foe.at, ways[0]),)


def _charge(world: World, foe: Foe) -> tuple[Offset, tuple[Place, ...]]:
    heading = _nearest_first(world, foe, _walkable(world, foe, SIDES) or [foe.heading])[0]
    path: list[Place] = []
    while len(path) < _CHARGE_TILES and _can_walk(world, ahead := moved(foe.at, heading, len(path) + 1)):
        path.append(ahead)
    return heading, tuple(path)


def _can_walk(world: World, place: Place) -> bool:
    """No foe ever stands on the hole."""
    return world.is_open(place) and place != world.floor.hole


def _can_burrow(world: World, place: Place) -> bool:
    """Wax with honey in it is the bee's to dig."""
    if place in world.wax:
        return all(item.at != place for item in world.items)
    return _can_walk(world, place)


def _walkable(world: World, foe: Foe, ways: Iterable[Offset]) -> list[Offset]:
    return [way for way in ways if _can_walk(world, moved(foe.at, way))]


def _nearest_first(world: World, foe: Foe, ways: list[Offset]) -> list[Offset]:
    across, down = world.at[0] - foe.at[0], world.at[1] - foe.at[1]
    return sorted(ways, key=lambda way: (across - way[0]) ** 2 + (down - way[1]) ** 2)
