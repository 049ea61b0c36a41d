"""Players that aren't people: for autoplay, and for balancing."""

import heapq
import random
from collections.abc import Callable

from take0.crypt.gear import Pickup
from take0.crypt.places import HEADINGS, SIDES, Act, Place, moved, opposite
from take0.crypt.pulse import Pulse
from take0.crypt.run import CryptReplay, CryptRun, Press
from take0.crypt.turn import after_beat
from take0.crypt.world import Honey, Item, World

AUTO_FLOORS = 24  # where autoplay stops, unless it is told otherwise
_MOST_BEATS_ON_A_FLOOR = 600  # after which a bot gives up
_BEATS_AHEAD, _LINES_KEPT = 3, 4
_NOTICES_STEPS = 6  # foes that are further away are left out of the look ahead
_DETOUR_STEPS = {Pickup: 14, Honey: 3}
_PATIENCE_BEATS = 120  # on one floor, after which it makes for the hole and takes risks
# What the careful bot values, in steps towards its goal.
_HEART, _DEATH, _GOAL, _BLOW = 40, 400, 8, 2.5

Bot = Callable[[World], Act]


class _Map:
    """How many beats it takes from each place to a goal. Digging costs one more."""

    def __init__(self, world: World, goal: Place) -> None:
        self.goal = goal
        self.beats = {goal: 0}
        waiting = [(0, goal)]
        while waiting:
            beats, place = heapq.heappop(waiting)
            beats += 2 if place in world.wax else 1
            for beside in (moved(place, side) for side in SIDES):
                if beside in world.floor.ground and beside not in self.beats:
                    self.beats[beside] = beats
                    if beside != world.floor.hole:
                        heapq.heappush(waiting, (beats, beside))

    def beats_from(self, place: Place) -> int:
        return self.beats.get(place, 99)


def straight_bot(world: World) -> Act:
    """Takes the quickest way to the hole, and strikes what is in it. It knows the dancers' rules, but no foe."""
    way = _Map(world, world.floor.hole)
    act = min(HEADINGS, key=lambda act: _beats_by(world, way, act))
    return Act.HOLD if world.floor.dancer.bans_repeats and act == world.last_act else act


def _beats_by(world: World, way: _Map, act: Act) -> int:
    ahead = moved(world.at, opposite(HEADINGS[act]) if world.floor.dancer.reverses else HEADINGS[act])
    return way.beats_from(ahead) + (ahead in world.wax)


class CarefulBot:
    """Looks three beats ahead. It fetches pick-ups and near honey, and fights a queen while it is healthy.

    It sees the whole floor, also under Vesper. With `duels`, it always fights her.
    """

    def __init__(self, duels: bool = False) -> None:
        self._duels = duels
        self._floor = self._beats = 0

    def __call__(self, world: World) -> Act:
        if world.floor.number != self._floor:
            self._floor, self._beats = world.floor.number, 0
        self._beats += 1
        from_bee = _Map(world, world.at)
        way = _Map(world, self._goal(world, from_bee))
        near = [foe for foe in world.foes if _chess_steps(foe.at, world.at) <= _NOTICES_STEPS]
        lines: list[tuple[float, Act | None, World]] = [(0.0, None, world._replace(foes=tuple(near)))]
        for _ in range(_BEATS_AHEAD):
            longer: list[tuple[float, Act | None, World]] = [
                (value + self._value(after, way), first or act, after)
                for value, first, before in lines
                for act, after in _outcomes(before)
            ]
            lines = sorted(longer, key=lambda line: -line[0])[:_LINES_KEPT]
        return lines[0][1] or Act.HOLD

    def _goal(self, world: World, from_bee: _Map) -> Place:
        queen = next((foe.at for foe in world.foes if foe.kind.is_queen), None)
        if queen and self._duels:
            return queen
        if self._beats > _PATIENCE_BEATS:
            return world.floor.hole
        wanted = [item.at for item in world.items if _is_wanted(world, item, from_bee.beats_from(item.at))]
        if wanted:
            return min(wanted, key=from_bee.beats_from)
        return queen if queen and world.bee.hearts >= 3 else world.floor.hole

    def _value(self, world: World, way: _Map) -> float:
        bee = world.bee
        if not bee.hearts:
            return -_DEATH
        care = min(1.0, (2 * _PATIENCE_BEATS / self._beats) ** 8)
        value = care * _HEART * (bee.hearts + bee.has_shell) + _BLOW * -sum(foe.health for foe in world.foes)
        value += 3 * _GOAL * -len(world.items) - way.beats_from(world.at)
        if world.is_left:
            value += _GOAL if way.goal == world.at else -_HEART
        return value if bee.chain else value - 1


def _is_wanted(world: World, item: Item, beats_away: int) -> bool:
    is_useless = item.what is Pickup.SMOKE or (
        item.what is Pickup.HEART and world.bee.hearts == world.bee.max_hearts
    )
    return not is_useless and 0 < beats_away <= _DETOUR_STEPS.get(type(item.what), 0)


def _outcomes(world: World) -> list[tuple[Act, World]]:
    if world.is_left or not world.bee.hearts:
        return [(Act.HOLD, world)]
    is_banned = world.floor.dancer.bans_repeats
    return [(act, after_beat(world, act)) for act in Act if not (is_banned and act == world.last_act)]


def _chess_steps(one: Place, other: Place) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def play(run: CryptRun, bot: Bot, noise_ms: float = 0.0) -> CryptRun:
    """Play until the run is over. Each press is off its beat by a normal error of `noise_ms`."""
    chance = random.Random(run.seed)
    while not run.is_over and run.beat - run.first_beat < _MOST_BEATS_ON_A_FLOOR:
        beat = run.beat
        run.press(Press(round(run.time_of(beat) + chance.gauss(0, noise_ms)), bot(run.world)))
        if run.beat == beat:  # it was too early, and like a person it doesn't try again
            run.advance(int(run.window_of(beat)[1]) + 1)
    return run


def autoplay(
    seed: int,
    floors: int | None = None,
    pulse: Pulse | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> CryptReplay:
    """The careful bot's run, exactly on the beat of `pulse`, or else of the crypt's own soundtrack."""
    last_floor, careful = floors or AUTO_FLOORS, CarefulBot()

    def reporting(world: World) -> Act:
        progress((world.floor.number - 1) / last_floor)
        return careful(world)

    return play(CryptRun(seed, pulse, last_floor), reporting).replay(auto=True)
