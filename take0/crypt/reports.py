"""A run's result and a floor's survey, as the command line prints them."""

import random
from datetime import date

from take0.crypt.floors import enter_floor
from take0.crypt.gear import Weapon
from take0.crypt.places import COLUMNS, ROWS, Place
from take0.crypt.pulse import soundtrack_bpm
from take0.crypt.run import CryptRun
from take0.crypt.world import Bee, Foe, Honey, Item, World
from take0.files.jsonfile import JsonObject

_FRESH_SEEDS = 1_000_000  # short enough to tell a friend


def fresh_seed() -> int:
    return random.randrange(_FRESH_SEEDS)


def daily_seed(day: date) -> int:
    """The seed of a day in UTC, which reads as its date: 20261226."""
    return day.year * 10_000 + day.month * 100 + day.day


def result_json(run: CryptRun) -> JsonObject:
    bee = run.world.bee
    return {
        "score": bee.score,
        "floor": run.world.floor.number,
        "died": run.died,
        "beats": run.beats,
        "parts": bee.parts._asdict(),
        "seed": run.seed,
        "hearts": bee.hearts,
    }


def survey(seed: int, number: int) -> JsonObject:
    """A floor as a fresh bee would find it."""
    world = enter_floor(seed, number, Bee())
    return {
        "floor": number,
        "dancer": world.floor.dancer.name,
        "bpm": soundtrack_bpm(number),
        "rows": ["".join(_tile(world, (column, row)) for column in range(COLUMNS)) for row in range(ROWS)],
        "start": list(world.floor.start),
        "hole": list(world.floor.hole),
        "things": [*map(_foe_json, world.foes), *map(_item_json, world.items)],
    }


def _tile(world: World, place: Place) -> str:
    if place in world.wax:
        return "+"
    return "." if place in world.floor.ground else "#"


def _foe_json(foe: Foe) -> JsonObject:
    return {"kind": "queen" if foe.kind.is_queen else "foe", "name": foe.kind.name, "at": list(foe.at)}


def _item_json(item: Item) -> JsonObject:
    match item.what:
        case Honey(value):
            return {"kind": "honey", "name": "Honey", "at": list(item.at), "value": value}
        case Weapon(name):
            return {"kind": "weapon", "name": name, "at": list(item.at)}
    return {"kind": "pickup", "name": str(item.what), "at": list(item.at)}
