"""How the playfield looks and where its parts are. None of it changes a result."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from take0.formats.skin import SkinFolder
from take0.ui import theme
from take0.ui.theme import Box, Color

RAIL_WIDTH = 22
MAX_LANES_WIDTH = 500  # with its rails, this fits between the song's card and the score
_MIN_LANES_WIDTH = 300  # before the player's scale; the fever gauge needs it
FADE_FROM, FADE_LENGTH = 190, 130  # above the line
_CENTERS = {"left": 298, "center": theme.WIDTH / 2, "right": 982}

_LANE_WIDTHS = {
    4: (88,) * 4,
    5: (76, 76, 96, 76, 76),
    6: (72,) * 6,
    7: (62, 62, 62, 84, 62, 62, 62),
    8: (58,) * 8,
}
# Indexes into a palette. They mirror about the centre.
_LANE_SHADES = {
    4: (0, 1, 1, 0),
    5: (0, 1, 2, 1, 0),
    6: (0, 1, 0, 0, 1, 0),
    7: (0, 1, 0, 2, 0, 1, 0),
    8: (3, 0, 1, 0, 0, 1, 0, 3),
}
_SCRATCH_WIDTHS = {6: (108, *(68,) * 5), 8: (92, *(55,) * 7)}  # a turntable, then five or seven keys
_SCRATCH: Color = (255, 64, 72)
_PALETTE = ((236, 242, 255), theme.CYAN, theme.GOLD, theme.PINK)
_COLOR_BLIND_PALETTE = ((245, 245, 245), (60, 150, 240), (240, 228, 66), (226, 108, 16))


@dataclass(frozen=True, kw_only=True)
class View:
    """A look. Each `_y` is a height as in downward scroll; with None that part is off."""

    speed: float = 2.5
    dim: float = 0.6
    rate: float = 1.0  # of the song; notes keep their speed on screen
    fade: str = ""  # "in" or "out"
    lane_cover: float = 0.0  # the share of the field hidden at its far end
    skin: str = "classic"  # a key of `skins.SKINS`
    pictures: SkinFolder | None = None  # drawn in place of `skin`, as far as they go
    effect: str = "classic"  # a key of `effects.EFFECTS`
    scratch: bool = False  # the chart's first lane is a turntable
    note_size: float = 1.0
    snap_colors: bool = False
    receptors: bool | None = None  # None leaves it to the skin
    lane_width: float = 1.0
    position: str = "center"  # or "left" or "right"
    line_y: float = 566
    judgment_y: float | None = 410
    combo_y: float | None = 190
    error_bar_y: float | None = 446
    bar_lines: bool = True
    hit_effects: bool = True
    whole_picture: bool = True
    upward: bool = False
    color_blind: bool = False
    reduced_motion: bool = False
    reduced_flashing: bool = False

    @property
    def px_per_ms(self) -> float:
        return self.speed**2 / 10 / self.rate

    @property
    def on_screen_ms(self) -> float:
        """How long a note is in sight before it reaches the line, in real time and a 16:9 window."""
        return self.line_y * (1 - self.lane_cover) / (self.px_per_ms * self.rate)

    @property
    def center(self) -> float:
        return _CENTERS[self.position]

    def visibility(self, distance: float) -> float:
        """How well a note shows at `distance` before the line: 0 is hidden, 1 is solid."""
        if not self.fade:
            return 1.0
        faded = max(0.0, min(1.0, (distance - FADE_FROM) / FADE_LENGTH))
        return 1 - faded if self.fade == "in" else faded

    def y(self, y: float) -> float:
        """Where `y` is shown. Heights are written for downward scroll, and upward scroll mirrors them."""
        return theme.HEIGHT - y if self.upward else y

    def box(self, left: float, top: float, width: float, height: float) -> Box:
        return left, self.y(top + height) if self.upward else top, width, height


@cache
def lane_colors(keys: int, color_blind: bool, scratch: bool = False) -> tuple[Color, ...]:
    palette = _COLOR_BLIND_PALETTE if color_blind else _PALETTE
    if scratch and keys in _SCRATCH_WIDTHS:
        return palette[3] if color_blind else _SCRATCH, *lane_colors(keys - 1, color_blind)
    return tuple(palette[shade] for shade in _LANE_SHADES[keys])


def widest_scale(keys: int) -> float:
    return MAX_LANES_WIDTH / sum(_LANE_WIDTHS[keys])


def has_turntable(keys: int, view: View) -> bool:
    return view.scratch and keys in _SCRATCH_WIDTHS


class Lanes:
    """The lanes' places across the layout."""

    def __init__(
        self,
        keys: int,
        center: float = theme.WIDTH / 2,
        scale: float = 1.0,
        scratch: bool = False,
        own_widths: tuple[float, ...] = (),
    ) -> None:
        self.keys = keys
        self.center = center
        self.has_scratch = scratch and keys in _SCRATCH_WIDTHS
        widths = own_widths or (_SCRATCH_WIDTHS if self.has_scratch else _LANE_WIDTHS)[keys]
        scale *= max(1, _MIN_LANES_WIDTH / sum(widths))
        scale = min(scale, MAX_LANES_WIDTH / sum(widths))
        self.widths = tuple(max(20, int(width * scale)) for width in widths)
        self.width = sum(self.widths)
        self.left = center - self.width / 2
        self.right = center + self.width / 2
        self.lefts = [self.left + offset for offset in accumulate(self.widths[:-1], initial=0)]
