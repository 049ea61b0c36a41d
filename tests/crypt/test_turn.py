import random

import pytest

from take0.crypt.floors import enter_floor
from take0.crypt.foes import FOES, KINDS, QUEENS
from take0.crypt.gear import DAGGER, WEAPONS, Pickup
from take0.crypt.places import Act
from take0.crypt.turn import after_beat
from take0.crypt.world import MAX_THINGS, Bee, Happening, Honey
from tests.crypt.scenes import played, scene


def test_a_direction_steps_digs_or_bumps():
    assert played(scene("@.+#"), ">>").at == (1, 0)
    world = played(scene("@.+#"), ">>>>")
    assert (world.at, world.wax, world.bee.chain) == ((2, 0), frozenset(), 4)


@pytest.mark.parametrize(
    ("holds", "ring", "honey"),
    [(6, False, 10), (7, False, 20), (31, False, 50), (60, False, 50), (60, True, 60)],
)
def test_honey_is_multiplied_by_the_chain(holds, ring, honey):
    world = scene("@+", bee=Bee(has_ring=ring), items=[((1, 0), Honey(10))])
    assert played(world, "." * holds + ">").bee.parts.honey == honey


def test_kills_queens_and_floors_are_never_multiplied():
    world = scene("@aO", a="Grub", bee=Bee(chain=99), number=3)
    assert played(world, ">>>").bee.parts == (0, 10, 0, 450)
    world = scene("@q", q="Pale Empress", bee=Bee(hearts=99, chain=99))
    assert played(world, ">" * 5).bee.parts == (0, 0, 500, 0)


def test_weapons_differ_in_reach_and_never_in_damage():
    struck = []
    for weapon in WEAPONS:
        world = scene(".ba", "@cd", bee=Bee(weapon=weapon), **dict.fromkeys("abcd", "Snapper"))
        foes = played(world, ">").foes
        struck.append("".join(letter for letter, foe in zip("abcd", foes, strict=True) if foe.health == 2))
    assert struck == ["c", "cd", "bc", "ac"]


def test_a_wight_cannot_be_left_behind_in_a_corridor_but_can_be_dodged_in_a_room():
    assert played(scene("...@w", w="Wight"), "..<").bee.hearts == 1
    assert played(scene("...@w", ".....", w="Wight"), "..v").bee.hearts == 3


def test_a_shell_takes_one_hit_and_smoke_stills_the_foes():
    assert played(scene("@h", h="Husk", bee=Bee(has_shell=True)), "." * 9).bee.hearts == 2
    assert played(scene("@.h", h="Husk", items=[((1, 0), Pickup.SMOKE)]), ">" + "." * 9).bee.hearts == 3


def test_each_dancer_bends_her_rule():
    assert played(scene(".@.", dancer="Mirra"), ">").at == (0, 0)
    assert played(scene("@", dancer="Toll"), ".-.").bee.hearts == 2
    assert played(scene("@....", dancer="Volta"), ">>>.>").at == (3, 0)
    assert played(scene("@..", dancer="Mason"), ">>").wax == {(0, 0), (1, 0)}
    assert played(scene(".@h", h="Husk", dancer="Buck"), ">").at == (0, 0)
    knap = scene("@.h", h="Husk", dancer="Knap", bee=Bee(weapon=WEAPONS[1]))
    assert (knap.weapon, played(knap, ">").at, played(knap, ">").bee.weapon) == (DAGGER, (1, 0), WEAPONS[1])


def test_no_two_foes_move_alike():
    assert (len(FOES), len(QUEENS), len({kind.cadence for kind in KINDS.values()})) == (16, 4, 20)


def test_no_foe_moves_or_strikes_without_its_wind_up_on_the_beat_before():
    chance, acted = random.Random(0), set()
    for seed in range(4):
        for number in range(1, 17):
            world = enter_floor(seed, number, Bee(hearts=999))
            for beat in range(60):
                if beat % 10 == 0:  # dropped among the foes
                    near = chance.choice(world.foes).at if world.foes else world.at
                    taken = {world.floor.hole, *(foe.at for foe in world.foes)}
                    free = sorted(world.floor.ground - world.wax - taken)
                    world = world._replace(
                        at=min(free, key=lambda at: abs(at[0] - near[0]) + abs(at[1] - near[1]))
                    )
                before, world = world, after_beat(world, chance.choice(list(Act)))
                risen = {foe.id: foe for foe in before.foes}
                for foe in world.foes:
                    if foe.id in risen and foe.at != risen[foe.id].at:
                        assert foe.at in risen[foe.id].wind_up.path
                        acted.add(foe.kind.name)
                for event in world.events:
                    if event.what is Happening.HURT and event.subject:
                        assert world.at in risen[event.subject.id].wind_up.threatens
                        acted.add(event.subject.kind.name)
                if world.is_left:
                    break
                places = [foe.at for foe in world.foes]
                assert len({*places, world.at, world.floor.hole}) == len(places) + 2
                assert all(map(world.is_open, places))
                assert len(places) + len(world.items) <= MAX_THINGS
    assert acted == set(KINDS)
