"""A floor as the bee finds it: its cave, dancer, foes and items."""

from take0.crypt.caves import Cave, dig_cave
from take0.crypt.dancers import dancer_of
from take0.crypt.dice import Dice
from take0.crypt.foes import FOES, FoeKind, queen_of
from take0.crypt.gear import WEAPONS, Pickup
from take0.crypt.places import SIDES, Place, is_beside, steps_between
from take0.crypt.world import MOST_HEARTS, Bee, Floor, Foe, Honey, Item, World

_MOST_FOES = 12  # with a queen, five honeys, three pick-ups and a weapon, that makes MAX_THINGS
_HONEYS = 5
_HONEY_VALUES = (10, 10, 20, 20, 50)
_SAFE_STEPS = 6  # no foe starts nearer to the bee
_HEART_AT_FULL_HEALTH, _HEART_WHEN_HURT, _HEART_AT_ONE = 0.05, 0.25, 0.97
_PICKUP_CHANCES = {Pickup.RING: 0.3, Pickup.SHELL: 0.25, Pickup.JELLY: 0.15}


def enter_floor(seed: int, number: int, bee: Bee) -> World:
    """The cave, foes and honey depend on the seed alone. The pick-ups and the weapon also on what `bee` lacks."""
    dice = Dice(f"floor {seed} {number}")
    cave = dig_cave(dice, with_hall=queen_of(number) is not None)
    floor = Floor(number, dancer_of(seed, number), frozenset(cave.open + cave.wax), cave.start, cave.hole)
    foes = _foes(dice, number, cave)
    items = _honey(cave)
    taken = {cave.start, cave.hole, *(foe.at for foe in foes)}
    free = (place for place in cave.rooms if place not in taken)
    if number % 2 == 0:
        items.append(Item(next(free), dice.pick([weapon for weapon in WEAPONS if weapon != bee.weapon])))
    items += [Item(next(free), pickup) for pickup in _pickups(dice, bee)]
    return World(floor, bee, cave.start, frozenset(cave.wax), tuple(foes), tuple(items))


def _foes(dice: Dice, number: int, cave: Cave) -> list[Foe]:
    def is_free(place: Place) -> bool:
        is_taken = place == cave.hole or any(foe.at == place for foe in foes)
        return not is_taken and steps_between(place, cave.start) >= _SAFE_STEPS

    foes: list[Foe] = []
    for kind in _kinds(dice, number):
        at = next(place for place in reversed(cave.hall if kind.is_queen else cave.rooms) if is_free(place))
        foes.append(Foe(len(foes), kind, at, kind.health, dice.pick(SIDES), beat=dice.between(0, 3)))
    return foes


def _kinds(dice: Dice, number: int) -> list[FoeKind]:
    """The queen first, then two of each new foe, then any that have been met."""
    known = [kind for kind in FOES if kind.floor <= number]
    kinds = [kind for kind in known if kind.floor == number] * 2
    kinds += [dice.pick(known) for _ in range(min(_MOST_FOES, 6 + number) - len(kinds))]
    queen = queen_of(number)
    return [queen, *kinds] if queen else kinds


def _honey(cave: Cave) -> list[Item]:
    """Most lies in the walls of rooms. The richest lies deeper, if there is a deeper place."""
    opened = set(cave.open)
    by_depth = sorted(cave.wax, key=lambda place: not is_beside(place, opened))
    places = [*by_depth[: _HONEYS - 1], by_depth[-1]]
    return [Item(place, Honey(value)) for place, value in zip(places, _HONEY_VALUES, strict=True)]


def _pickups(dice: Dice, bee: Bee) -> list[Pickup]:
    count = dice.between(2, 3)
    is_whole = bee.hearts == bee.max_hearts
    heart = _HEART_AT_ONE if bee.hearts == 1 else _HEART_AT_FULL_HEALTH if is_whole else _HEART_WHEN_HURT
    has = {
        Pickup.RING: bee.has_ring,
        Pickup.SHELL: bee.has_shell,
        Pickup.JELLY: bee.max_hearts == MOST_HEARTS,
    }
    lacked = {pickup: chance for pickup, chance in _PICKUP_CHANCES.items() if not has[pickup]}
    drawn = [pickup for pickup, chance in ({Pickup.HEART: heart} | lacked).items() if dice.chance(chance)]
    return (drawn + [Pickup.SMOKE] * count)[:count]
