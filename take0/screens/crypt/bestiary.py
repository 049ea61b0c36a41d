"""The bestiary: each foe that has been met shows its cadence, and the rest are silhouettes."""

from collections.abc import Collection
from functools import cache, partial
from itertools import product

from take0.crypt.dancers import HARROW
from take0.crypt.foes import FOES, QUEENS, FoeKind, Gait, Move
from take0.crypt.places import Act
from take0.crypt.turn import after_beat
from take0.crypt.world import Bee, Floor, Foe, World
from take0.cryptview.art import tiles
from take0.cryptview.options import Options
from take0.cryptview.portraits import portrait, silhouette
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render import vectors
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.screen import Screen
from take0.ui.theme import Box, Color

_KINDS = FOES + QUEENS
_COLUMNS, _CELL_WIDTH, _CELL_HEIGHT = 4, 146, 116
_LEFT, _WIDTH = 664, 552  # of the chosen foe's page
_BEAT_S = 0.6
_ROOM_COLUMNS, _ROOM_ROWS, _TILE = 9, 4, 60
_DEMO_BEATS = 12
_GAIT_WORDS = {
    Gait.STAND: "Strikes",
    Gait.PACE: "Crawls",
    Gait.CIRCLE: "Circles",
    Gait.PROWL: "Runs",
    Gait.CHASE: "Follows",
    Gait.SIDLE: "Sidles",
    Gait.LEAP: "Leaps",
    Gait.HOP: "Jumps",
    Gait.CHARGE: "Charges",
    Gait.BURROW: "Digs",
    Gait.FLEE: "Backs off",
    Gait.BREED: "Lays",
}


def _word(move: Move | None) -> str:
    return _GAIT_WORDS[move.gait] if move else "Rests"


@cache
def demo(kind: FoeKind) -> list[World]:
    """The foe in a bare room by the game's own rules, after each of its beats, with a bee that only holds."""
    ground = frozenset(product(range(_ROOM_COLUMNS), range(_ROOM_ROWS)))
    foe = Foe(0, kind, (3, 1), kind.health, (1, 0), is_awake=True)
    world = World(Floor(1, HARROW, ground, (7, 2), (-1, -1)), Bee(hearts=99), (7, 2), frozenset(), (foe,), ())
    world = after_beat(world, Act.HOLD)  # it rises for its first beat
    return [world := after_beat(world, Act.HOLD) for _ in range(_DEMO_BEATS)]


class BestiaryScreen(Screen):
    """`met` holds the names of foes."""

    def __init__(self, app: App, met: Collection[str], options: Options | None = None) -> None:
        self.app = app
        self.met = met
        self.options = options or Options()
        self.index = 0
        self._started_s = app.now()
        self._beat = 0

    def commands(self) -> list[Command]:
        moves = ((Menu.LEFT, -1), (Menu.RIGHT, 1), (Menu.UP, -_COLUMNS), (Menu.DOWN, _COLUMNS))
        return [
            *(Command(action, "Foe", partial(self._move, step)) for action, step in moves),
            self.app.help,
            Command(Menu.BACK, "Back", self.app.pop),
        ]

    def update(self, wall_s: float) -> None:
        if (beat := int(max(0, wall_s - self._started_s) / _BEAT_S)) != self._beat:
            self._beat = beat
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        widgets.header(canvas, "Bestiary")
        count = sum(kind.name in self.met for kind in _KINDS)
        canvas.text(f"{count} of {len(_KINDS)} met", 1240, 43, 18, theme.MUTED, "Bold", "right")
        for index in range(len(_KINDS)):
            self._draw_cell(canvas, index)
        canvas.panel((_LEFT - 24, 80, _WIDTH + 48, 5 * _CELL_HEIGHT - 8))
        if (kind := _KINDS[self.index]).name in self.met:
            self._draw_page(canvas, kind)
        else:
            middle = _LEFT + _WIDTH / 2
            silhouette(canvas, kind, (middle - 150, 150, 300, 300))
            canvas.text("Not met yet", middle, 490, 32, face="BoldItalic", align="center")
            canvas.text(f"Look on floor {kind.floor}.", middle, 532, 19, theme.MUTED, align="center")
        widgets.hint_bar(canvas, self.commands())

    def _move(self, step: int) -> None:
        self._choose((self.index + step) % len(_KINDS))

    def _choose(self, index: int) -> None:
        self.index, self._started_s, self._beat = index, self.app.now(), 0

    def _is_risen(self, kind: FoeKind) -> bool:
        return kind.cadence[(self._beat + 1) % 4] is not None

    def _draw_cell(self, canvas: Canvas, index: int) -> None:
        kind, (row, column) = _KINDS[index], divmod(index, _COLUMNS)
        left, top = widgets.MARGIN + column * _CELL_WIDTH, 80 + row * _CELL_HEIGHT
        box = (left, top, _CELL_WIDTH - 8, _CELL_HEIGHT - 8)
        is_hovered = canvas.hotspot(box, partial(self._choose, index))
        canvas.panel(
            box, theme.HOVER if is_hovered else theme.RAISED, 10, theme.CYAN if index == self.index else None
        )
        figure = (left, top + 2, box[2], 82)
        if kind.name in self.met:
            portrait(canvas, kind, figure, self._is_risen(kind) and not self.options.reduced_motion)
            name, color = kind.name, theme.GOLD if kind.is_queen else theme.WHITE
        else:
            silhouette(canvas, kind, figure)
            name, color = f"Floor {kind.floor}", theme.FAINT
        canvas.text(name, left + box[2] / 2, top + 94, 15, color, "Bold", "center", width=box[2] - 8)

    def _draw_page(self, canvas: Canvas, kind: FoeKind) -> None:
        portrait(canvas, kind, (_LEFT - 6, 92, 176, 176), self._is_risen(kind))
        x = _LEFT + 186
        canvas.text(
            kind.name, x, 128, 38, theme.GOLD if kind.is_queen else theme.WHITE, "BoldItalic", width=360
        )
        canvas.paragraph(kind.about, (x, 158, 366, 52))
        for label, value in (
            ("Health", kind.health),
            ("Damage", kind.damage),
            ("Worth", kind.worth),
            ("Floor", kind.floor),
        ):
            widgets.caption(canvas, label, x, 228)
            canvas.text(str(value), x, 254, 24, face="BoldItalic")
            x += 94
        for beat, move in enumerate(kind.cadence):
            box, is_now = (_LEFT + 6 + 137 * beat, 300, 129, 64), beat == self._beat % 4
            canvas.panel(box, theme.HOVER if is_now else theme.RAISED, 10, theme.GOLD if is_now else None)
            widgets.caption(canvas, f"Beat {beat + 1}", box[0] + 14, 319)
            canvas.text(_word(move), box[0] + 14, 344, 20, theme.WHITE if move else theme.FAINT, "Bold")
        self._draw_room(canvas, demo(kind)[self._beat % _DEMO_BEATS])

    def _draw_room(self, canvas: Canvas, world: World) -> None:
        def tile(place: tuple[int, int], margin: float = 0) -> Box:
            return theme.inset((_LEFT + 6 + place[0] * _TILE, 388 + place[1] * _TILE, _TILE, _TILE), margin)

        for place in world.floor.ground:
            canvas.fill(tile(place, 1), (62, 48, 104) if sum(place) % 2 else tiles.FLOOR)
        threat = canvas.sprite(_threat, canvas.px(_TILE), self.options.danger)
        for place in {place for foe in world.foes if foe.wind_up for place in foe.wind_up.threatens}:
            canvas.stamp(threat, *tile(place)[:2])
        portrait(canvas, Bee(), tile(world.at, -10))
        for foe in world.foes:
            portrait(canvas, foe.kind, tile(foe.at, -18 if foe.kind.is_queen else -7), bool(foe.wind_up))


def _threat(side_px: int, color: Color) -> Picture:
    return vectors.drawn(tiles.threat(color), side_px, 100)
