"""The chosen chart's score board, as a strip on its card."""

from collections.abc import Callable

from take0.online.answers import Entry, Page
from take0.online.boards import Boards
from take0.online.viewing import Board
from take0.screens.standings import OWN_FILL, ROW_FILL, is_own, leaders, place_color, place_text, why_empty
from take0.ui import theme, widgets
from take0.ui.input.bindings import OnBoard
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box

_REST_S = 0.35  # on one chart, before its board is fetched
_CELLS = 3
_BUTTON_WIDTH = 180
_GAP = 6


class BoardStrip:
    """Charts that are only scrolled past cost no request. A board that was seen before shows at once."""

    def __init__(self, boards: Boards, open_board: Callable[[], object]) -> None:
        self._boards = boards
        self._open_board = open_board
        self._board: Board | None = None
        self._chosen_s = 0.0
        self._has_rested = False

    def follow(self, board: Board | None, wall_s: float) -> bool:
        """Tell it the chosen chart's board in each pass. Returns whether to draw again."""
        if board != self._board:
            self._board, self._chosen_s = board, wall_s
        had_rested, self._has_rested = self._has_rested, wall_s - self._chosen_s >= _REST_S
        return self._boards.is_named and self._has_rested and not had_rested

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self._board is None:
            return
        fetched = (self._boards.page if self._has_rested else self._boards.known)(self._board)
        left, top, width, height = box
        fill = theme.HOVER if canvas.hotspot(box, self._open_board) else theme.RAISED
        button_left, right = left + width - _BUTTON_WIDTH, left + width - 10
        canvas.panel((button_left, top, _BUTTON_WIDTH, height), fill, 8, theme.EDGE)
        place = place_text(fetched)
        y = top + (15 if place else height / 2)
        canvas.text("Board", button_left + 14, y, 15, face="Bold")
        if cap := widgets.action_label(canvas, OnBoard.OPEN_WHILE_TYPING):
            widgets.keycap(canvas, cap, right - widgets.keycap_width(canvas, cap), y + (1 if place else 0))
        canvas.text(place, button_left + 14, top + 37, 14, theme.CYAN, "Bold", width=_BUTTON_WIDTH - 24)
        step = (width - _BUTTON_WIDTH) / _CELLS
        if remark := why_empty(fetched):
            canvas.panel((left, top, step * _CELLS - _GAP, height), ROW_FILL, 8)
            canvas.text(remark[0], left + 14, top + height / 2, 16, remark[1])
        elif page := fetched.value:
            cells = [(left + column * step, top, step - _GAP, height) for column in range(_CELLS)]
            for cell in cells:
                canvas.panel(cell, ROW_FILL, 8)
            for cell, entry in zip(cells, leaders(page, _CELLS), strict=False):
                _draw_cell(canvas, cell, entry, page)


def _draw_cell(canvas: Canvas, box: Box, entry: Entry, page: Page) -> None:
    left, top, width, _ = box
    canvas.panel(box, OWN_FILL if is_own(entry, page) else ROW_FILL, 8)
    color = place_color(entry.place)
    x = left + 18 + canvas.text(f"{entry.place:,}", left + 10, top + 15, 16, color, "BoldItalic")
    canvas.text(entry.name, x, top + 15, 15, width=left + width - 8 - x)
    canvas.text(f"{entry.score:,}", left + 10, top + 36, 18, face="BoldItalic", width=width - 18)
