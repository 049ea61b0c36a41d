"""One beat of the crypt: the bee acts first, then the foes."""

from take0.crypt.foe_turn import after_foes, hurt, is_clear
from take0.crypt.gear import SMOKE_BEATS, Pickup, Weapon
from take0.crypt.places import HEADINGS, Act, Offset, Place, moved, opposite, turned_right
from take0.crypt.world import FLOOR_WORTH, MOST_HEARTS, Event, Foe, Happening, Honey, Item, World


def after_beat(world: World, act: Act | None, forgives: bool = False) -> World:
    """The world after one beat. An `act` of None is a missed beat, which costs nothing if the beat `forgives`."""
    dancer = world.floor.dancer
    if dancer.bans_repeats and act == world.last_act:
        act = None
    world = world._replace(events=(), last_act=act)
    if act is not None:
        world = world._replace(bee=world.bee._replace(chain=world.bee.chain + 1))
        if act is not Act.HOLD:
            world = _after_direction(world, opposite(HEADINGS[act]) if dancer.reverses else HEADINGS[act])
    elif not forgives:
        world = with_chain_broken(world)
        if dancer.missed_beat_hurts:
            world = hurt(world, 1)
    return world if world.is_left or not world.bee.hearts else after_foes(world)


def with_chain_broken(world: World) -> World:
    return world._replace(bee=world.bee._replace(chain=0)).with_event(Event(Happening.MISSED, world.at))


def reach_of(world: World, heading: Offset) -> list[Place]:
    """The places that a swing this way would strike."""
    right = turned_right(heading)
    offsets = (moved(moved((0, 0), heading, ahead), right, aside) for ahead, aside in world.weapon.reach)
    return [moved(world.at, offset) for offset in offsets if is_clear(world, world.at, offset)]


def _after_direction(world: World, heading: Offset) -> World:
    world, ahead = world._replace(facing=heading), moved(world.at, heading)
    reach = reach_of(world, heading)
    if struck := [foe for foe in world.foes if foe.at in reach]:
        return _after_swing(world, struck)
    if ahead in world.wax:
        world = world._replace(wax=world.wax - {ahead}).with_event(Event(Happening.DUG, ahead))
        return _after_taking(world, ahead)
    if ahead in world.floor.ground:
        return _after_step(world, ahead)
    return world.with_event(Event(Happening.BUMPED, ahead))


def _after_swing(world: World, struck: list[Foe]) -> World:
    world = world.with_event(Event(Happening.SWUNG, world.at, world.weapon))
    parts = world.bee.parts
    for foe in struck:
        if foe.health > 1:
            world = world.with_event(Event(Happening.HIT, foe.at, foe))
            continue
        world = world.with_event(Event(Happening.KILLED, foe.at, foe, foe.kind.worth))
        if foe.kind.is_queen:
            parts = parts._replace(queens=parts.queens + foe.kind.worth)
        else:
            parts = parts._replace(kills=parts.kills + foe.kind.worth)
    foes = (foe._replace(health=foe.health - 1) if foe in struck else foe for foe in world.foes)
    world = world._replace(foes=tuple(foe for foe in foes if foe.health), bee=world.bee._replace(parts=parts))
    behind = moved(world.at, opposite(world.facing))
    is_free = world.is_open(behind) and all(foe.at != behind for foe in world.foes)
    return _after_step(world, behind) if world.floor.dancer.recoils and is_free else world


def _after_step(world: World, to: Place) -> World:
    left = world.at
    if world.floor.dancer.leaves_wax and all(item.at != left for item in world.items):
        world = world._replace(wax=world.wax | {left})
    world = world._replace(at=to).with_event(Event(Happening.STEPPED, left))
    if not world.is_left:
        return _after_taking(world, to)
    worth, parts = world.floor.number * FLOOR_WORTH, world.bee.parts
    bee = world.bee._replace(parts=parts._replace(floors=parts.floors + worth))
    return world._replace(bee=bee).with_event(Event(Happening.FELL, to, points=worth))


def _after_taking(world: World, place: Place) -> World:
    """A weapon is swapped for the one carried, which stays there."""
    item = next((item for item in world.items if item.at == place), None)
    if item is None:
        return world
    items, bee, points = tuple(other for other in world.items if other is not item), world.bee, 0
    match item.what:
        case Honey(value):
            points = value * bee.multiplier
            bee = bee._replace(parts=bee.parts._replace(honey=bee.parts.honey + points))
        case Weapon() as weapon:
            items, bee = (*items, Item(place, bee.weapon)), bee._replace(weapon=weapon)
        case Pickup.HEART:
            bee = bee._replace(hearts=min(bee.max_hearts, bee.hearts + 1))
        case Pickup.RING:
            bee = bee._replace(has_ring=True)
        case Pickup.SHELL:
            bee = bee._replace(has_shell=True)
        case Pickup.JELLY:
            bee = bee._replace(max_hearts=min(MOST_HEARTS, bee.max_hearts + 1))
        case Pickup.SMOKE:
            world = world._replace(smoke_beats=SMOKE_BEATS)
    return world._replace(items=items, bee=bee).with_event(Event(Happening.TOOK, place, item.what, points))
