"""Snap colours, which show where in the beat a note falls."""

from take0.chart.grid import Grid
from take0.ui.theme import Color

_TOLERANCE_MS = 2  # note times are whole ms, and other games' editors round them too
_OFF_THE_GRID: Color = (170, 176, 190)
# By the parts that a beat is cut into, coarsest first. Each has a usual and a colour-blind colour.
_COLORS: dict[int, tuple[Color, Color]] = {
    1: ((255, 72, 84), (226, 108, 16)),
    2: ((66, 140, 255), (60, 150, 240)),
    3: ((186, 96, 255), (204, 121, 167)),
    4: ((255, 226, 70), (245, 245, 245)),
    6: ((255, 130, 205), (0, 158, 115)),
    8: ((255, 150, 50), (240, 228, 66)),
    12: ((70, 225, 235), _OFF_THE_GRID),
    16: ((96, 226, 110), _OFF_THE_GRID),
}


def snap_color(grid: Grid, time_ms: float, color_blind: bool) -> Color:
    tempo = grid.tempo_at(time_ms + _TOLERANCE_MS)  # a note may be rounded to just before its tempo
    beat = tempo.beat_at(time_ms)
    for parts, (usual, distinct) in _COLORS.items():
        if abs(beat - round(beat * parts) / parts) * tempo.beat_ms <= _TOLERANCE_MS:
            return distinct if color_blind else usual
    return _OFF_THE_GRID


def division_color(parts: int | None, color_blind: bool) -> Color:
    """The colour of a slot that cuts a beat into `parts`. It is grey for a rare one, and for None."""
    usual, distinct = _COLORS.get(parts or 0, (_OFF_THE_GRID, _OFF_THE_GRID))
    return distinct if color_blind else usual


def snap_palette(color_blind: bool) -> list[Color]:
    return [*(distinct if color_blind else usual for usual, distinct in _COLORS.values()), _OFF_THE_GRID]
