"""The editor's colours for the divisions of a beat: the game's own, and more for fifths, sevenths and ninths."""

from functools import cache

from take0.playfield.snaps import division_color
from take0.ui import theme
from take0.ui.theme import Color

_ODD_COLORS: dict[int | None, Color] = {5: (190, 235, 90), 7: (40, 190, 160), 9: (150, 130, 230)}


def note_color(division: int | None, color_blind: bool) -> Color:
    if division in _ODD_COLORS and not color_blind:
        return _ODD_COLORS[division]
    return division_color(division, color_blind)


@cache
def line_color(division: int, color_blind: bool) -> Color:
    return theme.mixed(note_color(division, color_blind), theme.INK, 0.68)[:3]
