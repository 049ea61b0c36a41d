from functools import cache
from itertools import combinations

import numpy as np
import pygame
import pytest

from take0.crypt.bots import autoplay
from take0.crypt.foes import KINDS
from take0.crypt.places import Act
from take0.crypt.pulse import Pulse
from take0.crypt.run import CryptRun, run_for
from take0.crypt.world import Honey, Item
from take0.cryptview.beats import Moment
from take0.cryptview.lessons import STEP, Teacher
from take0.cryptview.portraits import picture_of
from take0.ui.render import vectors
from take0.ui.render.window import unseen_canvas
from tests.cryptview.scenes import BEE, Scene, color, differ, foe, new_view, tile

FAR, BESIDE_FAR = (16, 8), (17, 8)


@pytest.fixture(scope="module")
def scene():
    """Views are shared, because each makes all of its pictures."""
    canvas, view = unseen_canvas((640, 360)), cache(new_view)
    return lambda options=(), **room: Scene(canvas, view(**dict(options)), **room)


def test_the_lit_half_swaps_and_is_gold_on_the_first_beat_of_a_bar(scene):
    room = scene()
    first, faded, second = (room.at_beat(beat) for beat in (8.01, 8.9, 9.01))
    red, green, blue = color(first, FAR)
    assert red > green > blue
    assert color(first, FAR).sum() > color(faded, FAR).sum() + 60 > color(faded, BESIDE_FAR).sum() + 90
    red, green, blue = color(second, BESIDE_FAR)
    assert blue > red > green
    assert differ(tile(second, FAR), tile(first, BESIDE_FAR)) == 0


def test_the_calm_floor_swaps_but_never_brightens(scene):
    room = scene({"reduced_flashing": True})
    first, faded, second = (tile(room.at_beat(beat), FAR) for beat in (8.01, 8.9, 9.01))
    assert differ(first, faded) == 0
    assert 0 < differ(first, second) < 8


def test_the_ring_closes_on_the_bee(scene):
    room = scene({"reduced_flashing": True})
    wide, closing, closed = (room.at_beat(beat) for beat in (8.2, 8.7, 8.98))
    x, y = 8 + 25 * BEE[0] + 12, 32 + 25 * BEE[1] + 12
    radius = [np.argmax((picture - closed)[x, y + 17 : y + 40].sum(axis=1)) for picture in (wide, closing)]
    assert radius[0] > radius[1] + 6


@pytest.mark.parametrize("color_blind", [False, True])
def test_the_tiles_that_a_risen_foe_threatens_are_marked(scene, color_blind):
    room = scene({"color_blind": True} if color_blind else {}, foes=[foe("Snapper", (14, 5))])
    resting = room.at_beat(12.95)
    room.act(Act.HOLD)
    risen = room.at_beat(8.95)
    marked = {
        place
        for place in ((13, 5), (15, 5), (14, 6), (13, 6), (12, 5))
        if differ(tile(risen, place), tile(resting, place)) > 15
    }
    assert marked == {(13, 5), (15, 5), (14, 6)}
    red, green, _ = color(risen, (15, 5))
    assert (red - green < 25) == color_blind


def test_an_early_press_moves_the_bee_at_once_and_the_foes_on_the_beat(scene):
    def around(off_ms):
        room = scene(foes=[foe("Moth", FAR)])
        room.act(Act.HOLD)
        beat_ms = room.run.time_of(room.run.beat)
        if off_ms < 0:
            room.act(Act.RIGHT, off_ms)
        before = room.settled(beat_ms - 5)
        after = room.settled(beat_ms + 40)
        return before, after

    early, late = around(-55), around(55)
    assert differ(tile(early[0], FAR), tile(late[0], FAR)) == 0
    for before, after in (early, late):
        assert differ(tile(before, FAR), tile(after, FAR)) > 15
    assert differ(tile(early[0], (6, 5)), tile(late[0], (6, 5))) > 15


def test_vesper_hides_what_is_far(scene):
    picture = scene(dancer="Vesper", foes=[foe("Wight", FAR)]).at_beat(8.01)
    assert tile(picture, FAR).max() < 20
    assert tile(picture, (22, 9)).max() < 20
    assert color(picture, (7, 5)).max() > 60


def test_honey_shows_in_the_wax_until_it_is_dug(scene):
    room = scene(wax=[(6, 5), (6, 8)], items=[Item((6, 5), Honey(50))])
    buried = room.at_beat(7.9)
    assert color(buried, (6, 5))[0] > color(buried, (6, 8))[0] + 60
    beat_ms = room.act(Act.RIGHT)
    dug = room.look(beat_ms + 1000)
    assert color(dug, (6, 5))[0] < color(buried, (6, 5))[0] - 40
    assert differ(dug[330:380, :32], buried[330:380, :32]) > 1  # the score


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_kill_shakes_the_floor_unless_motion_is_reduced(scene, reduced_motion):
    room = scene({"reduced_motion": True} if reduced_motion else {}, foes=[foe("Grub", (6, 5))])
    still = room.at_beat(7.9)
    shaken = room.look(room.act(Act.RIGHT) + 10)
    assert (differ(tile(still, (20, 0)), tile(shaken, (20, 0))) == 0) == reduced_motion


def test_the_card_shows_until_just_before_the_first_beat(scene):
    room = scene()
    assert tile(room.at_beat(2), (22, 4)).std(axis=(0, 1)).max() == 0
    assert tile(room.at_beat(7.2), (22, 4)).std(axis=(0, 1)).max() > 3


def test_frames_drawn_in_parts_are_the_frames_drawn_whole_and_make_no_figures(scene, monkeypatch):
    room, replay = scene(), autoplay(1, 2)
    room.run = run_for(replay)
    room.look(0)
    monkeypatch.setattr(vectors, "drawn", None)
    for index, press in enumerate(replay.presses):
        room.run.press(press)
        for after_ms in (0, 50, 120):
            room.view.draw(room.canvas, room.run, press.time_ms + after_ms)
        if index % 6 == 0:
            for _ in range(12):  # the light on the walls follows over a few frames
                room.view.draw(room.canvas, room.run, press.time_ms + 200)
            in_parts = room.look(press.time_ms + 200)
            room.canvas.fresh = True
            assert np.abs(in_parts - room.look(press.time_ms + 200)).max() <= 2
    assert room.run.world.floor.number == 2


def test_a_quiet_frame_draws_little(scene):
    room = scene(foes=[foe("Husk", FAR)])
    room.look(room.run.pulses[0].time_of(7.8))
    room.look(room.run.pulses[0].time_of(7.85))
    assert 0 < sum(rect.width * rect.height for rect in room.canvas.changed) < 640 * 360 / 20


def test_every_foe_has_a_shape_of_its_own_and_a_risen_pose(scene):
    def shape(kind, risen=False):
        return pygame.surfarray.array_alpha(picture_of(kind, 48, risen).surface) > 127

    def overlap(one, other):
        return (one & other).sum() / (one | other).sum()

    shapes = {name: shape(kind) for name, kind in KINDS.items()}
    assert [pair for pair in combinations(shapes, 2) if overlap(shapes[pair[0]], shapes[pair[1]]) > 0.8] == []
    assert [name for name, kind in KINDS.items() if overlap(shapes[name], shape(kind, True)) > 0.88] == []


def test_lessons_wait_for_the_first_steps_and_then_follow_what_is_near(scene):
    room, teacher = scene({"lessons": True}, foes=[foe("Puffcap", (18, 5))]), Teacher()
    assert differ(room.at_beat(7.9), scene(foes=[foe("Puffcap", (18, 5))]).at_beat(7.9)) > 0.5
    titles = []
    for act in [None] * 20 + [Act.RIGHT] * 11:
        room.run.advance(int(room.run.time_of(room.run.beat + 0.5))) if act is None else room.act(act)
        teacher.after_beat(room.run.world)
        titles.append(teacher.lesson.title)
    assert set(titles[:22]) == {STEP.title}
    assert "rises" in titles[-1]


def test_the_beat_never_jumps_at_a_change_of_tempo():
    run = CryptRun(1, Pulse(0, 0, 120))
    run.add_pulse(Pulse(10, 5300, 150))
    assert [Moment.of(run, time_ms).beat for time_ms in (4500, 4900, 5300, 5700)] == [9, 9.5, 10, 11]
