"""Small floors, drawn as text: # stone, + wax, @ the bee, O the hole, and a letter for each foe."""

from take0.crypt.dancers import DANCERS
from take0.crypt.foes import KINDS
from take0.crypt.places import Act
from take0.crypt.turn import after_beat
from take0.crypt.world import Bee, Floor, Foe, Item, World

ACTS = {"^": Act.UP, "v": Act.DOWN, "<": Act.LEFT, ">": Act.RIGHT, ".": Act.HOLD, "-": None}


def scene(*rows, dancer="Harrow", bee=Bee(), items=(), number=1, **foes):  # noqa: B008
    tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != "#"}
    place_of = {tile: place for place, tile in tiles.items()}
    held_by = next(each for each in DANCERS if each.name == dancer)
    floor = Floor(number, held_by, frozenset(tiles), place_of["@"], place_of.get("O", (-1, -1)))
    kinds = [(KINDS[name], place_of[letter]) for letter, name in foes.items()]
    standing = tuple(Foe(index, kind, at, kind.health, (1, 0)) for index, (kind, at) in enumerate(kinds))
    wax = frozenset(place for place, tile in tiles.items() if tile == "+")
    return World(floor, bee, floor.start, wax, standing, tuple(Item(*item) for item in items))


def played(world, keys):
    """`keys` has one of ACTS for each beat."""
    for key in keys:
        world = after_beat(world, ACTS[key])
    return world
