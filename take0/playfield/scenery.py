"""What stands behind the playfield, and the bookkeeping that redraws only what changed."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from take0.playfield.field import Playfield
from take0.ui import theme, widgets
from take0.ui.render.canvas import Align, Canvas
from take0.ui.render.cutout import Cutout
from take0.ui.render.picture import Picture, WideCover
from take0.ui.theme import Box, Color
from take0.ui.widgets.chips import Chip, shortened

SIDE_WIDTH = 300
LEFT_SIDE = 44
RIGHT_SIDE = theme.WIDTH - LEFT_SIDE - SIDE_WIDTH
# How far the left and the right side move, for each position of the field.
_SHIFTS = {"left": (560, 0), "center": (0, 0), "right": (0, -540)}


class Scenery:
    """The blurred cover, the song's card and the playfield's frame, drawn once and kept."""

    def __init__(
        self,
        playfield: Playfield,
        cover: Picture | None,
        title: str,
        artist: str,
        chips: Sequence[Chip],
        labels: Sequence[str] = (),
    ) -> None:
        self.playfield = playfield
        self.cover = cover
        self.title = title
        self.artist = artist
        self.chips = chips
        self.labels = labels  # under the card, such as mods
        self._picture: Picture  # set by `begin`
        self._picture_key: Hashable = None
        self._shown: dict[Hashable, Hashable] = {}
        self._cutouts: dict[Box, Cutout] = {}  # of that picture

    def begin(self, canvas: Canvas) -> None:
        """Start a frame. The scenery is drawn again only if its look has changed."""
        view = self.playfield.view
        key = (canvas, view.dim, view.upward, view.color_blind)
        if key != self._picture_key:
            with canvas.region(canvas.window):
                self._draw(canvas)
            self._picture, self._picture_key = canvas.snapshot(), key
            self._cutouts.clear()
            self._shown.clear()
        elif canvas.fresh:
            canvas.restore(self._picture)
            self._shown.clear()

    @contextmanager
    def region(self, canvas: Canvas, box: Box) -> Iterator[None]:
        """Wipe `box` and draw in it."""
        if box not in self._cutouts:
            lanes = self.playfield.lanes
            self._cutouts[box] = Cutout(canvas, self._picture, box, (lanes.left, lanes.right))
        with canvas.region(box):
            self._cutouts[box].put_back()
            yield
        canvas.between_passes()

    def beside(self, canvas: Canvas, x: float) -> AbstractContextManager[None]:
        """Draw on the side that `x` is on. Sides are laid out for a centred field, and make room for another."""
        left, right = _SHIFTS[self.playfield.view.position]
        return canvas.shifted(left if x < theme.WIDTH / 2 else right)

    def is_new(self, part: Hashable, state: Hashable) -> bool:
        """Whether `part` does not show `state` yet. The caller then draws it."""
        if part in self._shown and self._shown[part] == state:
            return False
        self._shown[part] = state
        return True

    def show(self, canvas: Canvas, box: Box, state: Hashable, draw: Callable[[], object]) -> None:
        """Draw in `box` only if `state` differs from what it shows."""
        if self.is_new(box, state):
            with self.beside(canvas, box[0]), self.region(canvas, box):
                draw()

    def show_progress(self, canvas: Canvas, time_ms: float, length_ms: float) -> None:
        share = round(max(0.0, min(1.0, time_ms / max(1, length_ms))), 2)
        right = LEFT_SIDE + SIDE_WIDTH
        meter = partial(widgets.meter, canvas, (LEFT_SIDE, 174, SIDE_WIDTH, 6), share)
        self.show(canvas, (LEFT_SIDE - 2, 172, SIDE_WIDTH + 4, 10), share, meter)
        self._show_clock(canvas, LEFT_SIDE - 2, min(time_ms, length_ms), theme.WHITE, "left")
        self._show_clock(canvas, right - 78, length_ms, theme.MUTED, "right")

    def _show_clock(self, canvas: Canvas, left: float, time_ms: float, color: Color, align: Align) -> None:
        def draw() -> None:
            x = left + (2 if align == "left" else 78)
            canvas.text(theme.clock_text(time_ms), x, 196, 15, color, align=align)

        self.show(canvas, (left, 184, 80, 26), time_ms // 1000, draw)

    def _draw(self, canvas: Canvas) -> None:
        view = self.playfield.view
        if view.whole_picture and isinstance(self.cover, WideCover):
            canvas.whole_backdrop(self.cover, view.dim)
        else:
            canvas.backdrop(self.cover, view.dim)
        self.playfield.draw_frame(canvas)
        with self.beside(canvas, LEFT_SIDE):
            self._draw_card(canvas)

    def _draw_card(self, canvas: Canvas) -> None:
        canvas.panel((LEFT_SIDE - 18, 26, SIDE_WIDTH + 36, 194), theme.faded(theme.INK, 0.55), 14, theme.EDGE)
        x, y = float(LEFT_SIDE - 18), 242
        for whole in self.labels:
            label = shortened(canvas, whole.upper(), SIDE_WIDTH + 36)
            if x + widgets.chip_width(canvas, label) > LEFT_SIDE + SIDE_WIDTH + 18:
                x, y = LEFT_SIDE - 18, y + 28
            x += widgets.chip(canvas, label, x, y, theme.GOLD) + 6
        text_left = LEFT_SIDE
        if self.cover is not None:
            canvas.picture(self.cover, (LEFT_SIDE, 44, 112, 112))
            text_left += 128
        width = LEFT_SIDE + SIDE_WIDTH - text_left
        if canvas.text_width(self.title, 18, "Bold") <= width:  # a title may shrink to 18 to stay on one line
            canvas.text(self.title, text_left, 72, 22, face="Bold", width=width)
        else:
            canvas.paragraph(self.title, (text_left, 42, width, 51), 18, theme.WHITE)
        canvas.text(self.artist, text_left, 106, 16, theme.MUTED, width=width)
        x = float(text_left)
        for label, color in self.chips:
            x += widgets.chip(canvas, shortened(canvas, label, text_left + width - x), x, 142, color) + 6


def column_boxes(playfield: Playfield) -> tuple[Box, Box, Box]:
    """Roughly where the song's card, the lanes and the score stand."""
    lanes, (left, right) = playfield.lanes, _SHIFTS[playfield.view.position]
    return (
        (LEFT_SIDE + left, 40, SIDE_WIDTH, 180),
        (lanes.left, 0, lanes.width, theme.HEIGHT),
        (RIGHT_SIDE + right + SIDE_WIDTH / 3, 40, SIDE_WIDTH * 2 / 3, 110),
    )
