"""The shape of a floor: six rooms in wax and stone, joined by corridors."""

from itertools import product
from typing import NamedTuple

from take0.crypt.dice import Dice
from take0.crypt.places import COLUMNS, ROWS, SIDES, Place, moved, steps_from

LEAST_STEPS_TO_HOLE = 24
_ROOM_COLUMNS = ((1, 7), (9, 15), (17, 23))
_ROOM_ROWS = ((1, 5), (7, 10))
_HALL = list(product(range(9, 16), range(2, 10)))  # a queen's, in place of the two middle rooms
_INSIDE = list(product(range(1, COLUMNS - 1), range(1, ROWS - 1)))
_VEINS, _VEIN_LENGTH = 9, 5

Cell = tuple[int, int]  # a room's place among the six


class Cave(NamedTuple):
    """All lists are in a seeded order. What is neither open nor wax is stone."""

    open: list[Place]
    wax: list[Place]
    rooms: list[Place]
    hall: list[Place]
    start: Place
    hole: Place


def dig_cave(dice: Dice, with_hall: bool) -> Cave:
    while (cave := _try_cave(dice, with_hall)) is None:
        pass
    return cave


def _try_cave(dice: Dice, with_hall: bool) -> Cave | None:
    rooms = {cell: _room(dice, cell) for cell in product(range(3), range(2))}
    if with_hall:
        rooms[1, 0] = rooms[1, 1] = _HALL
    in_rooms = {place for room in rooms.values() for place in room}
    opened = set(in_rooms)
    for one, other in _links(dice):
        opened.update(_corridor(dice, dice.pick(rooms[one]), dice.pick(rooms[other])))
    ground = set(_INSIDE) - (_veins(dice) - opened)
    column, row = dice.pick((0, 2)), dice.between(0, 1)
    start = dice.pick(rooms[column, row])
    steps = steps_from([start], ground)
    far = [place for place in rooms[2 - column, 1 - row] if steps[place] >= LEAST_STEPS_TO_HOLE]
    if not far:
        return None
    hole = dice.pick(far)
    if len(steps_from([start], opened - {hole})) < len(opened) - 1:  # the hole would shut off a part
        return None
    wax = steps_from([start], ground - {hole}).keys() - opened
    in_order = (
        dice.shuffled(sorted(places)) for places in (opened, wax, in_rooms, _HALL if with_hall else ())
    )
    open_places, wax_places, room_places, hall = in_order
    return Cave(open_places, wax_places, room_places, hall, start, hole)


def _room(dice: Dice, cell: Cell) -> list[Place]:
    (left, right), (top, bottom) = _ROOM_COLUMNS[cell[0]], _ROOM_ROWS[cell[1]]
    width, height = dice.between(4, 6), dice.between(3, 4)
    left, top = dice.between(left, right - width + 1), dice.between(top, bottom - height + 1)
    return list(product(range(left, left + width), range(top, top + height)))


def _links(dice: Dice) -> list[tuple[Cell, Cell]]:
    """All but one of the seven links between neighbouring rooms, which leaves all joined, with one loop."""
    across = [((column, row), (column + 1, row)) for column in range(2) for row in range(2)]
    down = [((column, 0), (column, 1)) for column in range(3)]
    return dice.shuffled(across + down)[1:]


def _corridor(dice: Dice, one: Place, other: Place) -> list[Place]:
    if dice.chance(0.5):
        one, other = other, one
    columns = range(min(one[0], other[0]), max(one[0], other[0]) + 1)
    rows = range(min(one[1], other[1]), max(one[1], other[1]) + 1)
    return [(column, one[1]) for column in columns] + [(other[0], row) for row in rows]


def _veins(dice: Dice) -> set[Place]:
    """Short, wandering runs of stone."""
    stone = set()
    for _ in range(_VEINS):
        place = dice.pick(_INSIDE)
        for _ in range(_VEIN_LENGTH):
            stone.add(place)
            place = moved(place, dice.pick(SIDES))
    return stone
