"""What makes a beat felt: cuts, chips, numbers that float up, and the shake."""

import random
from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

from take0.crypt.gear import ABOUT_PICKUPS, Pickup, Weapon
from take0.crypt.places import COLUMNS, Place, moved
from take0.crypt.turn import reach_of
from take0.crypt.world import Event, Foe, Happening, Honey, World
from take0.cryptview.cast import Played
from take0.cryptview.ground import is_seen
from take0.cryptview.kit import BLOOD, BONE_CHIP, HONEY_DROP, WAX_CRUMB, Kit
from take0.ui import theme
from take0.ui.render.canvas import Point
from take0.ui.render.picture import Picture
from take0.ui.render.stage import Stamp
from take0.ui.theme import Color

SIZES = SMALL, USUAL, LARGE = (18, 24, 33)  # of words
_SHAKES = ((1, 0.4), (-0.8, -0.5), (0.5, -0.3), (-0.25, 0.2))
_SHAKE_STEP_MS = 35  # each step draws the whole floor again, so there are few
_TICK_MS = 1000 / 120  # sprites move no oftener than this


class _Sprite(NamedTuple):
    """It shows its `frames` in turn. Over its life it travels by `way` and drops by `fall`, in tiles."""

    frames: Sequence[Picture]
    start_ms: float
    life_ms: float
    place: Point
    way: Point = (0, 0)
    fall: float = 0


class Effects:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._dice = random.Random(0)
        self._sprites: list[_Sprite] = []
        self._shake = (0.0, 0.0)  # when it starts, and its size in the layout

    def clear(self) -> None:
        self._sprites = []

    def add(self, played: Played) -> None:
        """What the bee did shows at once. What the foes did waits for the beat."""
        (beat_ms, before, after), shown_ms = played
        for event in after.events:
            is_foes = isinstance(event.subject, Foe) and event.what not in (Happening.HIT, Happening.KILLED)
            if is_seen(after, event.at):
                self._add_event(event, before, after, max(beat_ms, shown_ms) if is_foes else shown_ms)
        if after.bee.multiplier > before.bee.multiplier:
            self.say(f"×{after.bee.multiplier}", moved(after.at, (0, -1)), shown_ms, theme.GOLD, LARGE)

    def say(
        self,
        text: str,
        place: Point,
        start_ms: float,
        color: Color,
        size: float = USUAL,
        life_ms: float = 700,
    ) -> None:
        picture = self._kit.shout(text, size, color)
        margin = picture.size_px[0] / self._kit.tile_px / 2
        x = max(margin - 0.5, min(COLUMNS - 0.5 - margin, place[0]))
        way = (0, 0 if self._kit.options.reduced_motion else -0.5)
        self._sprites.append(_Sprite([picture], start_ms, life_ms, (x, max(0.3, place[1] - 0.6)), way))

    def stamps(self, time_ms: float) -> list[Stamp]:
        self._sprites = [sprite for sprite in self._sprites if time_ms < sprite.start_ms + sprite.life_ms]
        stamps = []
        for frames, start_ms, life_ms, (x, y), (across, down), fall in self._sprites:
            if time_ms >= start_ms:
                age = max(0, time_ms // _TICK_MS * _TICK_MS - start_ms) / life_ms
                gone = 1 - (1 - age) ** 3
                place = (x + across * gone, y + down * gone + fall * age * age)
                stamps.append(self._kit.at(frames[int(age * len(frames))], place, alpha=4 * (1 - age)))
        return stamps

    def shake_px(self, time_ms: float) -> tuple[int, int]:
        start_ms, size = self._shake
        step = int((time_ms - start_ms) // _SHAKE_STEP_MS)
        if self._kit.options.reduced_motion or not 0 <= step < min(len(_SHAKES), size / 2):
            return 0, 0
        across, down = (round(share * size * self._kit.canvas.scale) for share in _SHAKES[step])
        return across, down

    def _add_event(self, event: Event, before: World, after: World, at_ms: float) -> None:
        kit, place = self._kit, event.at
        match event.what, event.subject:
            case Happening.DUG, _:
                self._scatter(WAX_CRUMB, 8, place, at_ms)
            case Happening.BUMPED, _:
                self._scatter(BONE_CHIP, 2, place, at_ms)
            case Happening.SWUNG, _:
                for struck in reach_of(before, after.facing):
                    self._sprites.append(_Sprite([kit.slashes[after.facing]], at_ms, 140, struck))
            case Happening.HIT, _:
                self._scatter(BONE_CHIP, 5, place, at_ms)
            case Happening.KILLED, Foe(kind=kind):
                self._burst(place, at_ms)
                self._scatter(BONE_CHIP, 8, place, at_ms)
                self._scatter(HONEY_DROP, 18 * kind.is_queen, place, at_ms, reach=2.6)
                self._shake = (at_ms, 10 if kind.is_queen else 3)
            case Happening.TOOK, Honey():
                self._scatter(HONEY_DROP, 8, place, at_ms)
            case Happening.TOOK, Weapon(name=name, about=about):
                self.say(f"{name}: {about}", place, at_ms, theme.CYAN, SMALL, 2200)
            case Happening.TOOK, Pickup() as pickup:
                self.say(f"{pickup}: {ABOUT_PICKUPS[pickup]}", place, at_ms, theme.CYAN, SMALL, 2200)
            case Happening.HURT, _:
                self._scatter(BLOOD, 12, place, at_ms, reach=1.6)
                lost = before.bee.hearts - after.bee.hearts
                self.say(f"-{max(1, lost)}", place, at_ms, kit.options.danger, LARGE)
                self._shake = (at_ms, 9)
            case Happening.SHIELDED, _:
                self._scatter(WAX_CRUMB, 12, place, at_ms, reach=1.6)
                self.say("Blocked", place, at_ms, theme.WHITE)
            case Happening.FOE_STRUCK, Foe(wind_up=plan) if plan:
                for struck in sorted(plan.threatens):
                    if is_seen(after, struck):
                        self._burst(struck, at_ms, frames=1)
            case Happening.FOE_BORN, _:
                self._scatter(BONE_CHIP, 5, place, at_ms)
            case Happening.MISSED, _ if before.bee.chain:
                is_repeat = before.floor.dancer.bans_repeats and before.last_act
                self.say(
                    "Same key, or no key" if is_repeat else "Missed",
                    (place[0], place[1] + 1.5),
                    at_ms,
                    theme.MUTED,
                    SMALL,
                    450,
                )
        if event.points:
            is_honey = isinstance(event.subject, Honey)
            size = LARGE if event.points >= 150 else USUAL
            self.say(f"+{event.points}", place, at_ms, theme.GOLD if is_honey else theme.WHITE, size, 900)

    def _burst(self, place: Place, at_ms: float, frames: int = 3) -> None:
        if not self._kit.options.reduced_flashing:
            self._sprites.append(_Sprite(self._kit.bursts[:frames], at_ms, 60 + 30 * frames, place))

    def _scatter(self, color: Color, count: int, place: Place, at_ms: float, reach: float = 1.1) -> None:
        for _ in range(0 if self._kit.options.reduced_motion else count):
            turn, far = self._dice.uniform(0, tau), reach * self._dice.uniform(0.4, 1)
            way = (far * cos(turn), far * sin(turn) - 0.3)
            self._sprites.append(
                _Sprite(self._kit.sparks[color], at_ms, self._dice.uniform(260, 420), place, way, 0.6)
            )
