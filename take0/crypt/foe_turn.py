"""The foes' half of a beat: those that have risen act, and those that act next rise."""

from take0.crypt.foes import BROOD, Gait, Move
from take0.crypt.gaits import route
from take0.crypt.places import SIDES, Offset, Place, moved, steps_between
from take0.crypt.world import MAX_THINGS, Event, Foe, Happening, WindUp, World

WAKING_STEPS = 7


def after_foes(world: World) -> World:
    if world.smoke_beats:
        dozing = tuple(foe._replace(wind_up=None) for foe in world.foes)
        return world._replace(foes=dozing, smoke_beats=world.smoke_beats - 1)
    for index, foe in enumerate(world.foes):
        if foe.wind_up and world.bee.hearts:
            world = _after_act(world, index, foe.wind_up)
    return world._replace(foes=tuple(_ready(world, foe) for foe in world.foes))


def hurt(world: World, damage: int, by: Foe | None = None) -> World:
    """The bee is hurt at most once a beat, and a shell takes the whole hit."""
    if any(event.what in (Happening.HURT, Happening.SHIELDED) for event in world.events):
        return world
    bee = world.bee
    if bee.has_shell:
        return world._replace(bee=bee._replace(has_shell=False)).with_event(
            Event(Happening.SHIELDED, world.at, by)
        )
    bee = bee._replace(hearts=max(0, bee.hearts - damage))
    return world._replace(bee=bee).with_event(Event(Happening.HURT, world.at, by))


def _after_act(world: World, index: int, wind_up: WindUp) -> World:
    foe, gait = world.foes[index], wind_up.move.gait
    is_in_reach = world.at in wind_up.threatens and world.at not in wind_up.path
    taken = {other.at for other in world.foes}
    if gait is Gait.BREED:
        return _after_breeding(world, [place for place in wind_up.path if place not in taken | {world.at}])
    at, strikes = foe.at, is_in_reach
    for place in () if is_in_reach else wind_up.path:
        strikes = place == world.at
        if strikes or place in taken or (place in world.wax and gait is not Gait.BURROW):
            break
        at = place
    foe = foe._replace(at=at)
    world = world._replace(foes=(*world.foes[:index], foe, *world.foes[index + 1 :]))
    if at in world.wax:
        world = world._replace(wax=world.wax - {at}).with_event(Event(Happening.DUG, at, foe))
    if strikes or gait is Gait.STAND:
        world = world.with_event(Event(Happening.FOE_STRUCK, at, foe))
    return hurt(world, foe.kind.damage, foe) if strikes else world


def _after_breeding(world: World, free: list[Place]) -> World:
    if not free or len(world.foes) + len(world.items) >= MAX_THINGS:
        return world
    grub = Foe(world.next_id, BROOD, free[0], BROOD.health, SIDES[world.next_id % 4])
    world = world._replace(foes=(*world.foes, grub), next_id=world.next_id + 1)
    return world.with_event(Event(Happening.FOE_BORN, grub.at, grub))


def _ready(world: World, foe: Foe) -> Foe:
    """The foe as it waits for the next beat."""
    if not foe.is_awake and steps_between(foe.at, world.at) > WAKING_STEPS:
        return foe
    move, beat = foe.kind.cadence[foe.beat], (foe.beat + 1) % 4
    if move is None:
        return foe._replace(beat=beat, is_awake=True, wind_up=None)
    heading, path = route(world, foe, move.gait)
    return foe._replace(heading=heading, beat=beat, is_awake=True, wind_up=_wind_up(world, foe, move, path))


def _wind_up(world: World, foe: Foe, move: Move, path: tuple[Place, ...]) -> WindUp:
    reached = [moved(foe.at, offset) for offset in move.reach if is_clear(world, foe.at, offset)]
    return WindUp(move, path, frozenset(reached if move.gait is Gait.BREED else (*reached, *path)))


def is_clear(world: World, place: Place, offset: Offset) -> bool:
    """Whether a blow from `place` lands there. One along a line doesn't pass through walls."""
    across, down = offset
    if across and down:
        return world.is_open(moved(place, offset))
    length = abs(across + down)
    side = (across // length, down // length)
    return all(world.is_open(moved(place, side, step)) for step in range(1, length + 1))
