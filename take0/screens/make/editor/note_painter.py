"""The notes on the timeline, each in the colour of its snap."""

from collections.abc import Callable, Container, Iterable
from functools import cache, partial

from take0.chart import Grid, Note
from take0.editing.beats import division_at
from take0.playfield.skins import WIDE_SKINS
from take0.screens.make.editor.snap_colors import note_color
from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color

NOTE_HEIGHT = 14
_DIAMOND = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))


class NotePainter:
    """Draws notes in the box `lanes`. `y_of` gives the height of a time."""

    def __init__(self, lanes: Box, y_of: Callable[[float], float], color_blind: bool) -> None:
        self._lanes = lanes
        self._y_of = y_of
        self._color_blind = color_blind
        self._snap: tuple[Grid, int] | None = None
        self._division: Callable[[int], int | None] = lambda time_ms: None

    def use_snap(self, grid: Grid, per_beat: int) -> None:
        if self._snap != (grid, per_beat):
            self._snap = (grid, per_beat)
            self._division = cache(partial(division_at, grid, per_beat=per_beat))

    def draw(
        self,
        canvas: Canvas,
        keys: int,
        notes: Iterable[Note],
        selection: Container[Note] = (),
        ghostly: bool = False,
    ) -> None:
        """An end that is off the grid gets a mark. What the notes share is made once, as hundreds can show."""
        lanes_left, top, lanes_width, height = self._lanes
        width, y_of, division_of = lanes_width / keys - 7, self._y_of, self._division
        lefts = [lanes_left + lane * lanes_width / keys + 4 for lane in range(keys)]
        lefts_px, size = [canvas.x(left) for left in lefts], (canvas.px(width), canvas.px(NOTE_HEIGHT))
        head_of = cache(partial(canvas.sprite, WIDE_SKINS["classic"].head, size))
        color_of = cache(partial(note_color, color_blind=self._color_blind))
        mark = canvas.sprite(shapes.polygon, (canvas.px(18),) * 2, _DIAMOND, theme.RED)
        edge_px = canvas.px(3)
        outline = canvas.sprite(
            shapes.rounded, (size[0] + 2 * edge_px, size[1] + 2 * edge_px), edge_px, theme.GREEN
        )
        for note in notes:
            time_ms, lane, end_ms = note
            division, selected, y = division_of(time_ms), note in selection, y_of(time_ms)
            color = theme.GREEN if ghostly else color_of(division)
            if end_ms > time_ms:
                left, tail_y = lefts[lane] + 8, max(top - 12, y_of(end_ms))
                body = _body_color(theme.GREEN if selected else color)
                canvas.fill((left, tail_y, width - 16, min(top + height, y) - tail_y), body)
                tail = division_of(end_ms)
                canvas.fill((left, tail_y - 2, width - 16, 4), color if ghostly else color_of(tail))
                if tail is None:
                    canvas.stamp(mark, left + 4, tail_y, "center")
            left_px, y_px = lefts_px[lane], canvas.y(y)
            if selected:
                canvas.paste(outline, left_px - edge_px, y_px - size[1] // 2 - edge_px)
            canvas.paste(head_of(color), left_px, y_px - size[1] // 2)
            if division is None:
                canvas.paste(mark, left_px + edge_px, y_px - 3 * edge_px)


@cache
def _body_color(color: Color) -> Color:
    return theme.mixed(color, theme.INK, 0.55)
