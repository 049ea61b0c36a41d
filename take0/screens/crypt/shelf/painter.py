"""Draws the shelf's rows, and the card of the record that is playing."""

import math
import os
from collections.abc import Callable, Sequence
from functools import partial

from take0.chart.entries import ChartEntry
from take0.crypt.foes import QUEEN_EVERY, QUEENS
from take0.crypt.pulse import playable_bpm
from take0.cryptview.options import Options
from take0.cryptview.portraits import portrait
from take0.cryptview.strip import draw_strip
from take0.editing.tempo_taps import TAPS_NEEDED
from take0.files.errors import Take0Error
from take0.screens.covers import Covers
from take0.screens.crypt.shelf.sleeves import Kind, Side, Sleeve
from take0.screens.crypt.shelf.stock import Stock
from take0.screens.crypt.shelf.turntable import Turntable
from take0.screens.pieces import counted
from take0.ui import theme, widgets
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, offset_text

ROWS = 9
_ROW_HEIGHT = 59
_LIST: Box = (40, 134, 460, ROWS * _ROW_HEIGHT - 5)
_CARD: Box = (524, 84, 716, 420)
_COVER: Box = (548, 108, 200, 200)
_STRIP: Box = (548, 328, 668, 60)
_TEXT_LEFT, _TEXT_WIDTH = 856, 360
_THUMB_PX, _COVER_PX = 96, 400
_CRYPT_FILL = (30, 20, 58)
_CHOSEN_FILL = (58, 38, 104, 235)
_TURN_BEATS = 8  # for one turn of the disc


class Painter:
    def __init__(self, stock: Stock, turntable: Turntable, covers: Covers) -> None:
        self.stock = stock
        self.turntable = turntable
        self.covers = covers
        self._first = 0

    def draw_rows(self, canvas: Canvas, choose: Callable[[int], object]) -> None:
        stock, (left, top, width, height) = self.stock, _LIST
        self._first = widgets.first_row(min(self._first, len(stock) - ROWS), stock.chosen, ROWS)
        rows = range(self._first, min(len(stock), self._first + ROWS))
        for row in rows:
            box = (left, top + _ROW_HEIGHT * (row - self._first), width, _ROW_HEIGHT - 5)
            self._draw_row(canvas, box, stock[row], row == stock.chosen, partial(choose, row))
        if len(stock) > ROWS:
            length = max(24, height * ROWS / len(stock))
            thumb_top = top + (height - length) * self._first / (len(stock) - ROWS)
            canvas.panel((left + width + 6, thumb_top, 4, length), theme.FAINT, 2)
        elif len(rows) < ROWS:
            text = "Drop a song, a folder or a playlist here" if rows else "Nothing matches"
            y = top + (height + _ROW_HEIGHT * len(rows)) / 2
            canvas.text(text, left + width / 2, y, 16, theme.FAINT, align="center")

    def draw_card(self, canvas: Canvas, sleeve: Sleeve, number: int, options: Options) -> None:
        """`number` counts the sleeve's sides from 0."""
        side, pulse = sleeve.sides[number], self.turntable.pulse
        beat = (self.turntable.time_ms - pulse.time_ms) / pulse.beat_ms if pulse else 0.0
        canvas.panel(_CARD, theme.PANEL, 18, theme.EDGE)
        _draw_disc(canvas, 0.0 if options.reduced_motion else beat)
        self._draw_cover(
            canvas, _COVER, side, _COVER_PX, number, not options.reduced_motion and beat % 2 >= 1
        )
        if len(sleeve.sides) > 1:
            word = "Floor" if sleeve.kind is Kind.SOUNDTRACK else "Song"
            caption, about = f"{word} {number + 1} of {len(sleeve.sides):,}", sleeve.title
        else:
            caption, about = "On the turntable", sleeve.about
        widgets.caption(canvas, caption, _TEXT_LEFT, 122, theme.VIOLET)
        size = 32 if canvas.text_width(side.title, 32, "BoldItalic") <= _TEXT_WIDTH else 24
        canvas.text(side.title, _TEXT_LEFT, 160, size, face="BoldItalic", width=_TEXT_WIDTH)
        canvas.text(about, _TEXT_LEFT, 193, 17, theme.MUTED, width=_TEXT_WIDTH)
        self._draw_tempo(canvas)
        if pulse and not 0 < len(self.turntable.taps_ms) < TAPS_NEEDED:
            draw_strip(canvas, _STRIP, pulse, self.turntable.time_ms, options)
        else:
            self._draw_taps(canvas)

    def draw_tuning(self, canvas: Canvas, tap: Command, others: Sequence[tuple[str, Command]]) -> None:
        """A button for each command, with a short name."""
        table = self.turntable
        buttons = [("Tap", tap, table.can_tap)]
        buttons += [(name, command, table.can_tap and table.grid is not None) for name, command in others]
        step = (_STRIP[2] + 8) / len(buttons)
        for place, (name, command, is_usable) in enumerate(buttons):
            box = (_STRIP[0] + place * step, 406, step - 8, 74)
            hovered = is_usable and canvas.hotspot(box, command.run)
            is_needed = is_usable and table.grid is None
            fill = theme.HOVER if hovered else theme.RAISED if is_usable else theme.faded(theme.WHITE, 0.03)
            canvas.panel(box, fill, 10, theme.GOLD if is_needed else theme.EDGE if is_usable else None)
            color, x = theme.WHITE if is_usable else theme.FAINT, box[0] + box[2] / 2
            cap = widgets.action_label(canvas, command.action)
            canvas.text(name, x, 429 if cap else 443, 17, color, "Bold", "center")
            if cap:
                widgets.keycap(canvas, cap, x - widgets.keycap_width(canvas, cap) / 2, 458, color)

    def _draw_row(
        self, canvas: Canvas, box: Box, sleeve: Sleeve, is_chosen: bool, click: Callable[[], object]
    ) -> None:
        left, top, width, height = box
        is_lit = canvas.hotspot(box, click) or is_chosen
        canvas.panel(box, _CHOSEN_FILL if is_lit else theme.PANEL, 10, theme.GOLD if is_chosen else None)
        side = sleeve.sides[0]
        self._draw_cover(canvas, (left + 5, top + 5, height - 10, height - 10), side, _THUMB_PX)
        canvas.text(sleeve.title, left + 62, top + 18, 18, face="Bold", width=width - 170)
        canvas.text(sleeve.about, left + 62, top + 39, 14, theme.MUTED, width=width - 170)
        if len(sleeve.sides) > 1:
            figure = counted(len(sleeve.sides), "track" if side.fixed_bpm else "song")
        else:
            figure = f"{playable_bpm(side.chart.bpm):.0f} BPM" if side.chart else ""
        color = theme.GOLD if is_chosen else theme.MUTED
        canvas.text(figure, left + width - 14, top + height / 2, 15, color, "Bold", "right")

    def _draw_cover(
        self, canvas: Canvas, box: Box, side: Side, size_px: int, number: int = 0, risen: bool = False
    ) -> None:
        """Each of the soundtrack's covers shows its zone's queen, who dances."""
        if side.fixed_bpm:
            canvas.gradient(box, (_CRYPT_FILL, (92, 52, 128)), 8)
            portrait(
                canvas, QUEENS[number // QUEEN_EVERY % len(QUEENS)], theme.inset(box, box[2] / 16), risen
            )
            return
        path = os.fsencode(side.path) if side.path else None
        chart = side.chart or ChartEntry(path=b"", title=side.title, song_path=path)
        if cover := self.covers.get(chart, size_px)[0]:
            canvas.picture(cover, box, 8)
        else:
            canvas.panel(box, _CRYPT_FILL, 8)

    def _draw_tempo(self, canvas: Canvas) -> None:
        table = self.turntable
        pressing, pulse = table.pressing, table.pulse
        if table.problem:
            _draw_notice(
                canvas, "It won't play", f"{table.problem.cause}. The house tune takes over", theme.RED
            )
        elif pressing and pressing.grid and pulse:
            width = canvas.text(f"{round(pulse.bpm, 2):g}", _TEXT_LEFT, 252, 56, theme.GOLD, "BoldItalic")
            x = _TEXT_LEFT + width + 10
            x += canvas.text("BPM", x, 264, 18, theme.GOLD, "Bold") + 12
            if (own_bpm := pressing.grid.tempo_at(table.time_ms).bpm) != pulse.bpm:
                x += widgets.chip(canvas, f"FROM {own_bpm:.5g}", x, 264, theme.VIOLET) + 6
            if table.nudged_ms:
                widgets.chip(canvas, offset_text(table.nudged_ms), x, 264, theme.CYAN)
            canvas.text(pressing.source, _TEXT_LEFT, 297, 16, theme.MUTED, width=_TEXT_WIDTH)
        elif pressing:
            _draw_notice(canvas, "Tap its tempo", pressing.source, theme.GOLD)
        elif table.job and table.job.share:
            task = "Mixing its keysounds…" if table.side and table.side.chart else "Listening for the beat…"
            canvas.text(task, _TEXT_LEFT, 256, 18, theme.MUTED)
            widgets.meter(
                canvas, (_TEXT_LEFT, 282, _TEXT_WIDTH, 8), table.job.share, (theme.VIOLET, theme.GOLD)
            )

    def _draw_taps(self, canvas: Canvas) -> None:
        table, (left, top, width, height) = self.turntable, _STRIP
        y, taps = top + height / 2, len(table.taps_ms)
        canvas.panel(_STRIP, theme.faded(theme.INK, 0.8), 10)
        if table.can_tap:
            text = "Tap each beat, from a bar's first" if taps < TAPS_NEEDED else "Keep tapping, evenly"
            canvas.text(text, left + 24, y, 18)
            for tap in range(TAPS_NEEDED):
                x = left + width - 32 - 36 * (TAPS_NEEDED - 1 - tap)
                canvas.dot(x, y, 11 if tap < taps else 6, theme.GOLD if tap < taps else theme.FAINT)


def _draw_notice(canvas: Canvas, title: str, cause: str, color: theme.Color) -> None:
    canvas.text(title, _TEXT_LEFT, 236, 24, color, "BoldItalic")
    canvas.paragraph(str(Take0Error(cause)), (_TEXT_LEFT, 254, _TEXT_WIDTH, 68), 16)


def _draw_disc(canvas: Canvas, beat: float) -> None:
    """A record half out of its sleeve. Glints go round with the beats."""
    x, y = _COVER[0] + _COVER[2] - 12, _COVER[1] + _COVER[3] / 2
    canvas.dot(x, y, 96, (70, 62, 104))
    for radius in range(94, 40, -9):
        canvas.dot(x, y, radius, (14, 12, 24))
        canvas.dot(x, y, radius - 7, (40, 36, 62))
    canvas.dot(x, y, 36, theme.GOLD)
    for glint in range(4):
        angle = math.tau * (beat / _TURN_BEATS + glint / 4)
        canvas.dot(x + 26 * math.cos(angle), y + 26 * math.sin(angle), 4, _CRYPT_FILL)
        canvas.dot(x + 73 * math.cos(angle), y + 73 * math.sin(angle), 2, theme.VIOLET)
