"""The crypt's balance, by bots whose presses have 25 ms of noise. Arguments: the number of seeds, then parts."""

import sys
from collections import Counter
from statistics import mean, median

from take0.crypt.bots import CarefulBot, play, straight_bot
from take0.crypt.dancers import DANCERS, HARROW, Dancer
from take0.crypt.floors import enter_floor
from take0.crypt.foes import QUEENS, FoeKind
from take0.crypt.gear import DAGGER, WEAPONS, Weapon
from take0.crypt.pulse import Pulse, soundtrack_bpm
from take0.crypt.run import CryptRun
from take0.crypt.world import Bee

NOISE_MS = 25
DEEPEST = 24
DUEL_TRIES = 20


def depths(seeds: int) -> bool:
    careful = [play(CryptRun(seed, floors=DEEPEST), CarefulBot(), NOISE_MS) for seed in range(seeds)]
    straight = [play(CryptRun(seed, floors=DEEPEST), straight_bot, NOISE_MS) for seed in range(seeds)]
    floors = {}
    for name, runs in (("careful", careful), ("straight", straight)):
        floors[name] = sorted(run.world.floor.number for run in runs)
        stalled = [run.seed for run in runs if not run.is_over]
        print(f"{name}: median floor {median(floors[name]):g}, gave up on seeds {stalled}; {floors[name]}")
        print("  died under", Counter(run.world.floor.dancer.name for run in runs if run.died).most_common(4))
    return 6 <= median(floors["careful"]) <= 12 and max(floors["straight"]) <= 4


def one_floor(seed: int, number: int, dancer: Dancer, bee: Bee) -> CryptRun:
    """A run of one floor at its own tempo, with no weapon lying about."""
    run, world = CryptRun(seed, Pulse(0, 0, soundtrack_bpm(number)), number), enter_floor(seed, number, bee)
    items = tuple(item for item in world.items if not isinstance(item.what, Weapon))
    run.world = world._replace(floor=world.floor._replace(dancer=dancer), items=items)
    return run


def tries_to_beat(queen: FoeKind, dancer: Dancer) -> int | None:
    """With three hearts and the dagger, among all the floor's other foes."""
    for seed in range(DUEL_TRIES):
        run = play(one_floor(seed, queen.floor, dancer, Bee(weapon=DAGGER)), CarefulBot(duels=True), NOISE_MS)
        if run.world.bee.parts.queens:
            return seed + 1
    return None


def queens(_: int) -> bool:
    print("Tries until the first win:", ", ".join(dancer.name for dancer in DANCERS))
    tries = {queen.name: [tries_to_beat(queen, dancer) for dancer in DANCERS] for queen in QUEENS}
    for name, counts in tries.items():
        print(f"  {name}: {counts}")
    return all(map(all, tries.values()))


def weapons(seeds: int) -> bool:
    print(
        "Mean beats for a floor, plus 30 for each heart lost:", ", ".join(weapon.name for weapon in WEAPONS)
    )
    winners = set()
    for number in (3, 4, 6, 8, 10):
        costs = []
        for weapon in WEAPONS:
            bee = Bee(hearts=20, max_hearts=20, weapon=weapon)
            runs = [
                play(one_floor(seed, number, HARROW, bee), CarefulBot(), NOISE_MS)
                for seed in range(seeds // 4)
            ]
            costs.append(mean(run.beats + 30 * (20 - run.world.bee.hearts) for run in runs))
        winners.add(costs.index(min(costs)))
        print(f"  floor {number}: {[round(cost) for cost in costs]}")
    return len(winners) > 1


if __name__ == "__main__":
    parts = [part for part in (depths, queens, weapons) if part.__name__ in sys.argv[2:] or not sys.argv[2:]]
    held = [part(int(sys.argv[1]) if sys.argv[1:] else 24) for part in parts]
    sys.exit(0 if all(held) else "The balance is outside its aims.")
