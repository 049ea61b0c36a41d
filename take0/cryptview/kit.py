"""Every picture that a run needs at one window size, made before the clock starts, and where the tiles are."""

from itertools import product
from typing import NamedTuple

import numpy as np

from take0.crypt.dancers import DANCERS
from take0.crypt.foes import KINDS, FoeKind
from take0.crypt.gear import WEAPONS, Pickup, Weapon
from take0.crypt.places import COLUMNS, ROWS, SIDES
from take0.cryptview.art import gear, pen, tiles
from take0.cryptview.options import Options
from take0.cryptview.portraits import foe_figure, picture_of
from take0.ui import theme
from take0.ui.render import shapes, vectors
from take0.ui.render.canvas import Align, Canvas, Point
from take0.ui.render.fonts import Face
from take0.ui.render.picture import Picture
from take0.ui.render.sprites import quick
from take0.ui.render.stage import Light, Stamp, centered
from take0.ui.render.vectors import Figure
from take0.ui.theme import Box, Color

TILE = 50
BOARD_TOP = 64
BOARD_BOTTOM = BOARD_TOP + ROWS * TILE
RING_STEPS = 24
SHADES = 12  # from full light to black
FLOOR_GLOWS = (0.68, 0.5, 0.36, 0.25)  # the share of the beat's colour in a lit tile, as the beat fades
CARD_DANCER_SIDE, CARD_FOE_SIDE, BAR_DANCER_SIDE = 230, 68, 54
SPARK_COLORS = WAX_CRUMB, BONE_CHIP, BLOOD, HONEY_DROP = (
    (226, 164, 70),
    pen.BONE,
    (255, 70, 100),
    (255, 224, 70),
)


class Pose(NamedTuple):
    right: Picture
    left: Picture


class Kit:
    def __init__(self, canvas: Canvas, options: Options) -> None:
        self.canvas, self.options = canvas, options
        self.tile_px = max(2, int(TILE * canvas.scale))  # whole, so that tiles meet
        self.left_px = canvas.x(theme.WIDTH / 2) - COLUMNS * self.tile_px // 2
        self.top_px = canvas.y((BOARD_TOP + BOARD_BOTTOM) / 2) - ROWS * self.tile_px // 2
        self._make_ground()
        self._make_cast()
        self._make_marks()
        self._make_portraits()

    def at(self, picture: Picture, place: Point, lift: float = 0, alpha: float = 1) -> Stamp:
        """The picture's middle on that of a tile, or `lift` tiles above. A place may lie between tiles."""
        tile_px = self.tile_px
        x_px, y_px = (place[0] + 0.5) * tile_px, (place[1] + 0.5 - lift) * tile_px
        return centered(picture, self.left_px + x_px, self.top_px + y_px, alpha)

    def to_layout(self, place: Point) -> Point:
        x_px, y_px = ((along + 0.5) * self.tile_px for along in place)
        return self.canvas.to_layout((self.left_px + x_px, self.top_px + y_px))

    def put(self, picture: Picture, x: float, y: float, align: Align = "center") -> Stamp:
        """The picture at a point of the layout, with its middle at `y`."""
        shift_px = {"left": 0.5, "center": 0, "right": -0.5}[align] * picture.size_px[0]
        return centered(picture, self.canvas.x(x) + shift_px, self.canvas.y(y))

    def words(self, text: str, size: float, color: Color = theme.WHITE, face: Face = "Bold") -> Picture:
        canvas = self.canvas
        return canvas.sprite(canvas.fonts.render, text, face, canvas.px(size), color)

    def shout(self, text: str, size: float, color: Color) -> Picture:
        """Words with a dark edge, to lie over the floor."""
        return self.canvas.sprite(
            vectors.outlined, self.words(text, size, color, "BoldItalic"), self.canvas.px(2)
        )

    def panel(self, box: Box, fill: Color, radius: float = 0, edge: Color | None = None) -> Stamp:
        """It is not `quick`: a small part of a large run-length encoded picture is slow to find."""
        canvas, rect = self.canvas, self.canvas.rect(box)
        picture = canvas.sprite(
            shapes.rounded, rect.size, round(radius * canvas.scale), fill, edge, canvas.px(2)
        )
        return picture, rect.left, rect.top, 255

    def foe(self, kind: FoeKind, risen: bool) -> Pose:
        return self._foes[kind.name, risen]

    def _sprite(self, figure: Figure, span: float = 160, rim: Color | None = None) -> Picture:
        self.canvas.between_passes()
        return quick(vectors.drawn(figure, max(2, round(self.tile_px * span / 100)), span, rim))

    def _pose(self, figure: Figure, span: float = 160, rim: Color | None = None) -> Pose:
        picture = self._sprite(figure, span, rim)
        return Pose(picture, quick(vectors.mirrored(picture)))

    def _tile(self, figure: Figure) -> Picture:
        return vectors.drawn(figure, self.tile_px, 100)

    def _make_ground(self) -> None:
        def solid(figure: Figure) -> Picture:
            return shapes.opaque(self._tile(figure))

        size = (self.tile_px, self.tile_px)
        self.unlit = solid(tiles.floor(tiles.FLOOR))
        self.lit = {}
        for starts_bar in (False, True):
            color = self.options.beat_color(starts_bar)
            if self.options.reduced_flashing:  # only the small inlay changes, and it never brightens
                calm = solid(tiles.floor(tiles.FLOOR, theme.mixed(tiles.FLOOR, color, 0.3)))
                self.lit[starts_bar] = [calm] * len(FLOOR_GLOWS)
            else:
                dull = tiles.EMBER if starts_bar else tiles.FLOOR
                colors = (theme.mixed(dull, color, glow) for glow in FLOOR_GLOWS)
                self.lit[starts_bar] = [solid(tiles.floor(color)) for color in colors]
        self.walls = {
            True: [solid(tiles.wax(n)) for n in range(5)],
            False: [solid(tiles.stone(n)) for n in range(5)],
        }
        self.edges = {
            (is_wax, side): self._tile(tiles.edge(is_wax, side) if side != (0, 1) else face())
            for (is_wax, face), side in product(((True, tiles.wax_face), (False, tiles.stone_face)), SIDES)
        }
        self.wall_shadow = shapes.gradient(
            (self.tile_px, self.tile_px // 3), ((*tiles.DARK, 150), (*tiles.DARK, 0))
        )
        self.hole = self._tile(tiles.hole())
        self.shades = [
            shapes.rounded(size, 0, theme.faded(tiles.DARK, step / SHADES)) for step in range(SHADES + 1)
        ]

    def _make_cast(self) -> None:
        self._foes = {}
        for kind, risen in product(KINDS.values(), (False, True)):
            figure = (
                pen.put(foe_figure(kind, risen), 0, -8, 1.15) if kind.is_queen else foe_figure(kind, risen)
            )
            rim = self.options.danger if risen else None
            self._foes[kind.name, risen] = self._pose(figure, 230 if kind.is_queen else 150, rim)
        self.flashes = {}
        for name, kind in KINDS.items():
            right, left = (vectors.silhouette(picture, pen.WHITE) for picture in self.foe(kind, False))
            self.flashes[name] = Pose(right, left)
        self.bees = {
            (weapon, wings_up): self._pose(pen.put(gear.bee(weapon.name, wings_up), size=1.1), 170)
            for weapon, wings_up in product(WEAPONS, (False, True))
        }
        self.hurt_bees = {
            weapon: Pose(
                *(vectors.silhouette(side, self.options.danger) for side in self.bees[weapon, False])
            )
            for weapon in WEAPONS
        }
        self.dead_bee = self._sprite(gear.bee("", is_dead=True))
        self.falling = [
            self._sprite(pen.put(gear.bee(WEAPONS[0].name), size=1 - n / 9, turn=50 * n)) for n in range(8)
        ]
        self.items: dict[Weapon | Pickup, Picture] = {
            **{
                weapon: self._sprite(pen.put(gear.WEAPONS[weapon.name], size=0.85, turn=35))
                for weapon in WEAPONS
            },
            **{pickup: self._sprite(pen.put(gear.PICKUPS[pickup], size=0.9)) for pickup in Pickup},
        }
        self._honeys = {least: self._sprite(tiles.buried_honey(least)) for least in (0, 20, 50)}

    def honey(self, value: int) -> Picture:
        return self._honeys[max(least for least in self._honeys if least <= value)]

    def _make_marks(self) -> None:
        danger = self.options.danger
        self.threat = self._sprite(tiles.threat(danger), 100)
        turns = {(0, 1): 0, (-1, 0): 90, (0, -1): 180, (1, 0): -90}
        self.arrows = {
            side: self._sprite(pen.put(tiles.arrow(pen.WHITE), size=0.8, turn=turn), 60)
            for side, turn in turns.items()
        }
        self.slashes = {
            side: self._sprite(pen.put(tiles.slash(), turn=turn + 90)) for side, turn in turns.items()
        }
        self.way_down = self._sprite(tiles.arrow((150, 255, 240)), 60)
        self.shadow = self._sprite(pen.spot((0, 0, 0, 110), 0, 0, 30, 9), 70)
        self.pips = {
            is_full: self._sprite(
                pen.put(gear.heart((255, 70, 100) if is_full else (60, 50, 70)), size=0.27), 30
            )
            for is_full in (False, True)
        }
        self.hearts = {
            is_full: self._sprite(gear.heart((255, 70, 100) if is_full else (54, 46, 72)), 80)
            for is_full in (False, True)
        }
        self.banned = self._sprite(pen.limb((200, 240, 80), 7, "-14,-14 14,14 0,0 14,-14 -14,14"), 50)
        self.doze = self._sprite(pen.limb(pen.WING, 4, "-8,-8 8,-8 -8,8 8,8"), 40)
        self.bubble = self._sprite(tiles.ring((250, 226, 160), 52, 5))
        self.target = self._sprite(tiles.ring((255, 255, 255, 110), 58, 3))
        self.pointer = self._sprite(tiles.ring(theme.CYAN, 66, 5))
        self.bursts = [
            self._sprite(pen.flat(pen.star(pen.WHITE, 0, 0, 46 + 14 * n, 22 - 5 * n, 8)), 190)
            for n in range(3)
        ]
        self.sparks = {
            color: [self._sprite(pen.hexagon(color, 0, 0, size), 30) for size in (9, 7, 4)]
            for color in SPARK_COLORS
        }
        self.rings = {
            starts_bar: [self._ring(starts_bar, step / (RING_STEPS - 1)) for step in range(RING_STEPS)]
            for starts_bar in (False, True)
        }
        self.lamp = self._light((64, 50, 26), 4.2)
        self.honey_light = self._light((110, 70, 10), 1.7)
        self.hole_light = self._light((20, 110, 110), 1.7)
        self.item_light = self._light((70, 70, 90), 1.7)

    def _ring(self, starts_bar: bool, closed: float) -> Picture:
        color = theme.faded(
            theme.mixed(self.options.beat_color(starts_bar), pen.WHITE, 0.45), 0.2 + 0.8 * closed
        )
        radius = 140 - 82 * closed
        return self._sprite(tiles.ring(color, radius, 4 + 4 * closed), 2 * radius + 12)

    def _light(self, color: Color, tiles_wide: float) -> Light:
        x, y = shapes.plane((64, 64))
        side_px = round(self.tile_px * tiles_wide)
        return Light.of(shapes.light(np.maximum(0, 1 - x * x - y * y) ** 2, color, (side_px, side_px)))

    def _make_portraits(self) -> None:
        px = self.canvas.px
        self.dancers = {
            (dancer.name, side): quick(picture_of(dancer, px(side)))
            for dancer, side in product(DANCERS, (CARD_DANCER_SIDE, BAR_DANCER_SIDE))
        }
        self.card_foes = {name: picture_of(kind, px(CARD_FOE_SIDE)) for name, kind in KINDS.items()}
