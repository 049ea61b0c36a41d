"""How the playfield looks and where its parts are. None of it changes a result."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from take0.ui import theme
from take0.ui.theme import Box, Color

JUDGMENT_Y = 566
KEYS_Y = 598  # notes leave the field here
RAIL_WIDTH = 22
_FADE_FROM, _FADE_LENGTH = 190, 130  # above the line
FADE_Y = JUDGMENT_Y - _FADE_FROM - _FADE_LENGTH / 2  # where a note is half faded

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
_PALETTE = ((236, 242, 255), theme.CYAN, theme.GOLD, theme.PINK)
_COLOR_BLIND_PALETTE = ((245, 245, 245), (60, 150, 240), (240, 228, 66), (226, 108, 16))


@dataclass(frozen=True, kw_only=True)
class View:
    speed: float = 2.5
    dim: float = 0.6
    rate: float = 1.0  # of the song; notes keep their speed on screen
    fade: str = ""  # "in" or "out"
    lane_cover: float = 0.0  # the share of the field hidden at its far end
    skin: str = "classic"  # a key of `skins.SKINS`
    effect: str = "classic"  # a key of `effects.EFFECTS`
    upward: bool = False
    color_blind: bool = False
    reduced_motion: bool = False
    reduced_flashing: bool = False

    @property
    def px_per_ms(self) -> float:
        return self.speed**2 / 10 / self.rate

    def visibility(self, ahead_ms: float) -> float:
        """How well a note shows when it is `ahead_ms` from the line: 0 is hidden, 1 is solid."""
        if not self.fade:
            return 1.0
        faded = max(0.0, min(1.0, (ahead_ms * self.px_per_ms - _FADE_FROM) / _FADE_LENGTH))
        return 1 - faded if self.fade == "in" else faded

    def y(self, y: float) -> float:
        """Where `y` is shown. Heights are written for downward scroll, and upward scroll mirrors them."""
        return theme.HEIGHT - y if self.upward else y

    def box(self, left: float, top: float, width: float, height: float) -> Box:
        return left, self.y(top + height) if self.upward else top, width, height


@cache
def lane_colors(keys: int, color_blind: bool) -> tuple[Color, ...]:
    palette = _COLOR_BLIND_PALETTE if color_blind else _PALETTE
    return tuple(palette[shade] for shade in _LANE_SHADES[keys])


class Lanes:
    """The lanes' places across the layout."""

    def __init__(self, keys: int, center: float = theme.WIDTH / 2) -> None:
        self.keys = keys
        self.center = center
        self.widths = _LANE_WIDTHS[keys]
        self.width = sum(self.widths)
        self.left = center - self.width / 2
        self.right = center + self.width / 2
        self.lefts = [self.left + offset for offset in accumulate(self.widths[:-1], initial=0)]
