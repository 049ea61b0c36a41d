import os
from collections import deque

import pytest

from take0.crypt.dancers import DANCERS, dancer_of
from take0.crypt.floors import enter_floor
from take0.crypt.foes import FOES, QUEENS, new_on
from take0.crypt.gear import Pickup
from take0.crypt.reports import survey
from take0.crypt.world import Bee

SEEDS = int(os.environ.get("CRYPT_SEEDS", 25))  # CI's run tries 1,000


def steps(floor, through):
    rows, found = floor["rows"], {tuple(floor["start"]): 0}
    waiting = deque(found)
    while waiting:
        x, y = waiting.popleft()
        for place in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if place not in found and rows[place[1]][place[0]] in through:
                found[place] = found[x, y] + 1
                waiting.append(place)
    return found


@pytest.mark.parametrize("number", range(1, 25))
def test_every_promise_about_a_floor_holds(number):
    for seed in range(SEEDS):
        floor = survey(seed, number)
        rows, things, hole = floor["rows"], floor["things"], tuple(floor["hole"])
        walking, digging = steps(floor, "."), steps(floor, ".+")
        kinds = [thing["kind"] for thing in things]
        assert {*rows[0], *rows[-1], *(row[0] + row[-1] for row in rows)} <= {"#", "##"}
        assert hole in walking
        assert digging[hole] >= 24
        assert len(things) <= 22
        assert (
            len({hole, tuple(floor["start"]), *(tuple(thing["at"]) for thing in things)}) == len(things) + 2
        )
        assert (kinds.count("queen"), kinds.count("weapon")) == (number % 4 == 0, number % 2 == 0)
        assert kinds.count("pickup") in (2, 3)
        assert "honey" in kinds
        for thing in things:
            x, y = thing["at"]
            assert (x, y) in digging
            assert rows[y][x] == ("+" if thing["kind"] == "honey" else ".")
        names = {thing["name"] for thing in things if thing["kind"] in ("foe", "queen")}
        assert {kind.name for kind in new_on(number)} <= names
        assert names <= {kind.name for kind in FOES + QUEENS if kind.floor <= number}
        assert number % 4 or QUEENS[(number // 4 - 1) % 4].name in names


def test_the_dancers_come_from_a_bag():
    for seed in range(SEEDS):
        order = [dancer_of(seed, number) for number in range(1, 28)]
        assert order[0].name == "Harrow"
        assert all(set(order[first : first + 9]) == set(DANCERS) for first in (0, 9, 18))
        assert all(order[index] != order[index + 1] for index in range(26))


def test_a_heart_is_rare_at_full_health_and_near_certain_at_one():
    def share(bee):
        floors = [enter_floor(seed, 3, bee) for seed in range(100)]
        return sum(any(item.what is Pickup.HEART for item in floor.items) for floor in floors) / 100

    assert share(Bee()) < 0.12
    assert share(Bee(hearts=1)) > 0.9
