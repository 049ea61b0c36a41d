"""How the playfield looks and where its parts are. None of it changes a result."""

from dataclasses import dataclass
from itertools import accumulate

from take0.ui import theme
from take0.ui.theme import Box, Color

JUDGMENT_Y = 566
KEYS_Y = 598  # notes leave the field here
RAIL_WIDTH = 22
FADE_FROM, FADE_LENGTH = 190, 130  # above the line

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
        """From 0 to 1, of a note that is `ahead_ms` from the line."""
        faded = max(0.0, min(1.0, (ahead_ms * self.px_per_ms - FADE_FROM) / FADE_LENGTH))
        return {"in": 1 - faded, "out": faded}.get(self.fade, 1.0)

    def y(self, y: float) -> float:
        """A height given for downward scroll, as it is shown."""
        return theme.HEIGHT - y if self.upward else y

    def box(self, left: float, top: float, width: float, height: float) -> Box:
        return left, self.y(top + height) if self.upward else top, width, height


def lane_colors(keys: int, color_blind: bool) -> list[Color]:
    return [(_COLOR_BLIND_PALETTE if color_blind else _PALETTE)[shade] for shade in _LANE_SHADES[keys]]


class Lanes:
    """The lanes' places across the stage."""

    def __init__(self, keys: int, center: float = theme.WIDTH / 2) -> None:
        self.keys = keys
        self.center = center
        self.widths = _LANE_WIDTHS[keys]
        self.width = sum(self.widths)
        self.left = center - self.width / 2
        self.right = center + self.width / 2
        self.lefts = [self.left + offset for offset in accumulate(self.widths[:-1], initial=0)]
