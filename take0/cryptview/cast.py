"""The bee, the foes and the things that lie about, on their way from one beat's places to the next."""

from math import pi, sin
from typing import NamedTuple

from take0.crypt.foes import Gait
from take0.crypt.places import HEADINGS, SIDES, Place, moved
from take0.crypt.run import Turn
from take0.crypt.world import Foe, Happening, Honey, World
from take0.cryptview.beats import Moment
from take0.cryptview.ground import is_seen
from take0.cryptview.kit import RING_STEPS, Kit
from take0.ui import theme
from take0.ui.render.canvas import Point
from take0.ui.render.stage import Stamp

_BEE_HOP_MS, _FOE_HOP_MS, _FLASH_MS, _FALL_MS = 110, 150, 90, 300
_HURT_MS = 200
_STAND, _RISE, _HOP = 0.08, 0.16, 0.3  # heights, in tiles
_LUNGE = 0.4  # tiles toward what is struck


class Played(NamedTuple):
    """A turn, and when it was first shown. The bee moves then, and the foes on the beat itself."""

    turn: Turn
    shown_ms: float


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _arc(progress: float) -> float:
    return sin(pi * progress) if progress < 1 else 0


def _is_hurt(played: Played | None, now: Moment) -> bool:
    if played is None or not 0 <= now.time_ms - played.turn.time_ms < _HURT_MS:
        return False
    return played.turn.after.bee.hearts < played.turn.before.bee.hearts


class Cast:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._is_still = kit.options.reduced_motion
        self._faces_left = False
        self._resting: tuple[tuple[object, ...], tuple[list[Stamp], list[Stamp]]] | None = None

    def stamps(self, world: World, played: Played | None, now: Moment, due_ms: float) -> list[Stamp]:
        """`due_ms` is the time of the beat that is to be played next."""
        kit = self._kit
        place, lift = self._bee_place(world, played, now)
        under, foes = self._others(world, played, now, due_ms)
        lamp = kit.at(kit.lamp, world.at)
        if world.floor.dancer.bans_repeats and world.last_act in HEADINGS and not world.is_left:
            foes = [*foes, kit.at(kit.banned, moved(world.at, HEADINGS[world.last_act]))]
        return [
            lamp,
            *under,
            kit.at(kit.shadow, place, -0.32),
            *foes,
            *self._bee(world, played, now, place, lift),
        ]

    def _progress(self, since_ms: float, length_ms: float) -> float:
        return 1 if self._is_still else min(1, max(0, since_ms / length_ms))

    def _bee_place(self, world: World, played: Played | None, now: Moment) -> tuple[Point, float]:
        if played is None or (progress := self._progress(now.time_ms - played.shown_ms, _BEE_HOP_MS)) == 1:
            return world.at, 0
        before, after = played.turn.before, played.turn.after
        if before.at != after.at:
            return _between(before.at, after.at, theme.ease_out(progress)), _HOP * _arc(progress)
        pushes = (Happening.SWUNG, Happening.DUG, Happening.BUMPED)
        if any(event.what in pushes and not isinstance(event.subject, Foe) for event in after.events):
            ahead = (after.at[0] + after.facing[0], after.at[1] + after.facing[1])
            return _between(after.at, ahead, _LUNGE * _arc(progress)), 0
        return world.at, 0.12 * _arc(progress) if after.last_act else 0

    def _bee(
        self, world: World, played: Played | None, now: Moment, place: Point, lift: float
    ) -> list[Stamp]:
        kit = self._kit
        if not world.bee.hearts:
            return [kit.at(kit.dead_bee, place)]
        if world.is_left and played and (since_ms := now.time_ms - played.shown_ms - _BEE_HOP_MS) > 0:
            frame = int(self._progress(since_ms, _FALL_MS) * len(kit.falling))
            return [kit.at(picture, place) for picture in kit.falling[frame : frame + 1]]
        if world.facing[0]:
            self._faces_left = world.facing[0] < 0
        wings_up = not self._is_still and int(now.beat * 4) % 2 == 0
        ring = kit.rings[now.starts_bar((now.steps + 1) * now.step)][int(now.phase * RING_STEPS) % RING_STEPS]
        bee = kit.bees[world.weapon, wings_up][self._faces_left]
        if _is_hurt(played, now) and not kit.options.reduced_flashing:
            bee = kit.hurt_bees[world.weapon][self._faces_left]
        shell = [kit.at(kit.bubble, place, _STAND + lift)] if world.bee.has_shell else []
        return [kit.at(kit.target, place), kit.at(ring, place), kit.at(bee, place, _STAND + lift), *shell]

    def _others(
        self, world: World, played: Played | None, now: Moment, due_ms: float
    ) -> tuple[list[Stamp], list[Stamp]]:
        """What lies on the floor, and the foes. For most of a beat none of them moves, so they are kept."""
        is_dipped = not self._is_still and now.phase < 0.3
        moved_ms = max(played.turn.time_ms + _FOE_HOP_MS, played.shown_ms + _FLASH_MS) if played else -1e9
        key = (world.foes, world.items, world.at, world.smoke_beats, is_dipped)
        is_at_rest = moved_ms <= now.time_ms < due_ms
        if is_at_rest and self._resting and self._resting[0] == key:
            return self._resting[1]
        under, bodies = self._things(world, is_dipped), []
        threatened: set[Place] = set()
        before = {foe.id: foe for foe in played.turn.before.foes} if played else {}
        is_early = played is not None and now.time_ms < played.turn.time_ms
        for foe in sorted(world.foes, key=lambda foe: foe.at[1]):
            was = before.get(foe.id)
            if is_early and was is None:
                continue
            shown = was._replace(health=foe.health) if is_early and was else foe
            if shown.wind_up:
                threatened |= shown.wind_up.threatens
                under += self._arrow(world, shown.at, shown.wind_up.path)
            place, lift = self._foe_place(world, shown, None if is_early else was, played, now, due_ms)
            if not is_seen(world, (round(place[0]), round(place[1]))):
                continue
            is_hit = bool(
                played and was and was.health > foe.health and now.time_ms - played.shown_ms < _FLASH_MS
            )
            under.append(self._kit.at(self._kit.shadow, place, -0.32))
            bodies += self._foe(world, shown, place, lift - 0.04 * (is_dipped and foe.is_awake), is_hit)
        marks = [
            self._kit.at(self._kit.threat, place) for place in sorted(threatened) if is_seen(world, place)
        ]
        self._resting = (key, (marks + under, bodies)) if is_at_rest else None
        return marks + under, bodies

    def _arrow(self, world: World, start: Place, path: tuple[Place, ...]) -> list[Stamp]:
        """Where a foe that goes in a straight line will stop."""
        if not path or not is_seen(world, path[-1]):
            return []
        side = (path[0][0] - start[0], path[0][1] - start[1])
        return [self._kit.at(self._kit.arrows[side], path[-1])] if side in SIDES else []

    def _things(self, world: World, is_dipped: bool) -> list[Stamp]:
        kit, stamps, bob = self._kit, [], 0.02 if is_dipped else 0.08
        if is_seen(world, hole := world.floor.hole):
            stamps += [kit.at(kit.hole_light, hole), kit.at(kit.way_down, hole, 2 * bob)]
        for place, what in world.items:
            if not is_seen(world, place):
                continue
            if isinstance(what, Honey):
                stamps += [kit.at(kit.honey_light, place), kit.at(kit.honey(what.value), place)]
            else:
                stamps += [kit.at(kit.item_light, place), kit.at(kit.items[what], place, bob)]
        return stamps

    def _foe_place(
        self, world: World, foe: Foe, was: Foe | None, played: Played | None, now: Moment, due_ms: float
    ) -> tuple[Point, float]:
        """A foe sets off on the beat even if the bee's press is still to come, and so can't be late."""
        plan = foe.wind_up
        if now.time_ms >= due_ms and plan and not self._is_still and world.bee.hearts and not world.is_left:
            goes = plan.path and world.at not in plan.threatens and plan.move.gait is not Gait.BREED
            progress = min(0.4, self._progress(now.time_ms - due_ms, _FOE_HOP_MS))
            return _between(foe.at, plan.path[-1] if goes else foe.at, progress), _HOP * _arc(progress)
        if played is None or was is None or was.wind_up is None:
            return foe.at, 0
        progress = self._progress(now.time_ms - played.turn.time_ms, _FOE_HOP_MS)
        place = _between(was.at, foe.at, progress)
        if world.at in was.wind_up.threatens:
            place = _between(place, world.at, _LUNGE * _arc(progress))
        return place, _HOP * _arc(progress)

    def _foe(self, world: World, foe: Foe, place: Point, lift: float, is_hit: bool) -> list[Stamp]:
        kit, kind, plan = self._kit, foe.kind, foe.wind_up
        toward = plan.path[-1] if plan and plan.path else world.at
        lift += _STAND + _RISE * bool(plan)
        pose = (
            kit.flashes[kind.name]
            if is_hit and not kit.options.reduced_flashing
            else kit.foe(kind, bool(plan))
        )
        stamps = [kit.at(pose[toward[0] < foe.at[0]], place, lift)]
        if world.smoke_beats or not foe.is_awake:
            stamps.append(kit.at(kit.doze, (place[0] + 0.36, place[1]), 0.5))
        if kind.health > 1:
            for pip in range(kind.health):
                x = place[0] + (pip - (kind.health - 1) / 2) * 0.21
                stamps.append(kit.at(kit.pips[pip < foe.health], (x, place[1]), -0.42))
        return stamps
