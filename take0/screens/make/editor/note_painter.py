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
        width, division_of = lanes_width / keys - 7, self._division
        lefts_px = [canvas.x(lanes_left + lane * lanes_width / keys + 4) for lane in range(keys)]
        size, edge_px, inset_px = (canvas.px(width), canvas.px(NOTE_HEIGHT)), canvas.px(3), canvas.px(8)
        body_px, half_px, tail_px = size[0] - 2 * inset_px, size[1] // 2, canvas.px(2)
        top_px, bottom_px = canvas.y(top - 12), canvas.y(top + height)
        y_of, to_px = self._y_of, canvas.y
        color_of = cache(lambda division: theme.GREEN if ghostly else note_color(division, self._color_blind))
        head_of = cache(lambda division: canvas.sprite(WIDE_SKINS["classic"].head, size, color_of(division)))
        mark = canvas.sprite(shapes.polygon, (6 * edge_px,) * 2, _DIAMOND, theme.RED)
        outline = canvas.sprite(
            shapes.rounded, (size[0] + 2 * edge_px, size[1] + 2 * edge_px), edge_px, theme.GREEN
        )
        pictures = []
        for note in notes:
            time_ms, lane, end_ms = note
            division, selected = division_of(time_ms), note in selection
            left_px, y_px = lefts_px[lane], to_px(y_of(time_ms))
            if end_ms > time_ms:
                x_px, end_px, tail = left_px + inset_px, max(top_px, to_px(y_of(end_ms))), division_of(end_ms)
                body = _body_color(theme.GREEN if selected else color_of(division))
                canvas.fill_px((x_px, end_px, body_px, min(bottom_px, y_px) - end_px), body)
                canvas.fill_px((x_px, end_px - tail_px, body_px, 2 * tail_px), color_of(tail))
                if tail is None:
                    pictures.append((mark, left_px + edge_px, end_px - 3 * edge_px))
            if selected:
                pictures.append((outline, left_px - edge_px, y_px - half_px - edge_px))
            pictures.append((head_of(division), left_px, y_px - half_px))
            if division is None:
                pictures.append((mark, left_px + edge_px, y_px - 3 * edge_px))
        canvas.paste_all(pictures)


@cache
def _body_color(color: Color) -> Color:
    return theme.mixed(color, theme.INK, 0.55)
