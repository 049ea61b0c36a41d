"""The tiles: walls, the checker that dances, and the dark beyond the bee's light."""

from itertools import product
from math import dist

from take0.crypt.places import COLUMNS, ROWS, SIDES, Place, moved
from take0.crypt.world import World
from take0.cryptview.beats import Moment
from take0.cryptview.kit import FLOOR_GLOWS, SHADES, Kit
from take0.ui.render.picture import Picture
from take0.ui.render.stage import Stage

_PLACES = list(product(range(COLUMNS), range(ROWS)))
_MIDDLE = ((COLUMNS - 1) / 2, (ROWS - 1) / 2)
_FADE_SHARE = 0.6  # of a step, in which the lit half fades to its dimmest
_TILES_A_FRAME = 28  # the checker swaps all at once, but small changes of light follow over a few frames


def is_seen(world: World, place: Place) -> bool:
    sight = world.floor.dancer.sight
    return not sight or dist(world.at, place) <= sight + 0.5


def _shade(world: World, place: Place) -> int:
    """Without short sight, the walls just darken toward the rim."""
    far, sight = dist(world.at, place), world.floor.dancer.sight
    if sight:
        return SHADES if far > sight + 0.5 else round(SHADES * 0.7 * (far / (sight + 0.5)) ** 3)
    return 1 + round(dist(place, _MIDDLE) / 5)


class Ground:
    """Lays only the tiles that have changed."""

    def __init__(self, kit: Kit, stage: Stage) -> None:
        self._kit, self._stage = kit, stage
        self._world: World | None = None
        self._light: tuple[int, Picture] | None = None
        self._laid: dict[Place, tuple[Picture, ...]] = {}
        self._bare: dict[Place, tuple[Picture, ...]] = {}  # each wall, and what lies on each open tile
        self._open: dict[Place, tuple[Picture, ...]] = {}  # what lies on each open tile, with its shade
        self._waiting: list[Place] = []  # walls whose shade may have changed
        self._fading: list[Place] = []  # lit tiles that are still too bright

    def update(self, world: World, now: Moment) -> None:
        if world is not self._world:
            self._follow(world)
        glow = min(len(FLOOR_GLOWS) - 1, int(now.phase / _FADE_SHARE * (len(FLOOR_GLOWS) - 1)))
        half, lit = now.steps % 2, self._kit.lit[now.starts_bar(now.steps * now.step)][glow]
        if self._light is None or half != self._light[0]:
            self._fading, due = [], list(self._open)
        else:
            if lit is not self._light[1]:
                self._fading = [place for place in self._open if sum(place) % 2 == half]
            due, self._fading = self._fading[:_TILES_A_FRAME], self._fading[_TILES_A_FRAME:]
        self._light = half, lit
        for place in due:
            self._lay(place, (lit if sum(place) % 2 == half else self._kit.unlit, *self._open[place]))
        for place in self._waiting[:_TILES_A_FRAME]:
            self._lay_wall(world, place)
        del self._waiting[:_TILES_A_FRAME]

    def _follow(self, world: World) -> None:
        before, self._world = self._world, world
        if before is None or before.floor is not world.floor:
            changed = _PLACES
            self._open = {}
        elif before.at != world.at or before.wax != world.wax:
            changed = [moved(place, side) for place in before.wax ^ world.wax for side in ((0, 0), *SIDES)]
        else:
            return
        self._bare.update({place: self._pictures(world, place) for place in changed})
        opened = world.floor.ground - world.wax
        has_sight = bool(world.floor.dancer.sight)
        self._open = {
            place: self._shaded(world, place) if has_sight else self._bare[place] for place in opened
        }
        self._waiting = [
            place for place in _PLACES if has_sight and place not in opened and self._is_lit(world, place)
        ]
        self._light = None
        for place in changed:
            if place not in opened:
                self._lay_wall(world, place)

    def _is_lit(self, world: World, place: Place) -> bool:
        """Now, or as it was last laid."""
        return is_seen(world, place) or self._laid.get(place) != (self._kit.shades[SHADES],)

    def _pictures(self, world: World, place: Place) -> tuple[Picture, ...]:
        kit, (column, row) = self._kit, place
        if world.is_open(place):
            shadow = () if world.is_open((column, row - 1)) else (kit.wall_shadow,)
            return (*shadow, kit.hole) if place == world.floor.hole else shadow
        is_wax = place in world.wax
        sides = (side for side in ((0, -1), (-1, 0), (1, 0), (0, 1)) if world.is_open(moved(place, side)))
        walls = kit.walls[is_wax]
        return walls[(column * column + 3 * row + column * row) % len(walls)], *(
            kit.edges[is_wax, side] for side in sides
        )

    def _shaded(self, world: World, place: Place) -> tuple[Picture, ...]:
        shade = _shade(world, place)
        return (*self._bare[place], self._kit.shades[shade]) if shade else self._bare[place]

    def _lay_wall(self, world: World, place: Place) -> None:
        self._lay(place, self._shaded(world, place))

    def _lay(self, place: Place, pictures: tuple[Picture, ...]) -> None:
        kit = self._kit
        if pictures[-1] is kit.shades[SHADES]:
            pictures = pictures[-1:]
        if self._laid.get(place) != pictures:
            self._laid[place] = pictures
            self._stage.lay(
                pictures, kit.left_px + place[0] * kit.tile_px, kit.top_px + place[1] * kit.tile_px
            )
