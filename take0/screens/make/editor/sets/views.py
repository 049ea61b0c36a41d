"""What the editor shows of the set: a tab for each chart, and one chart beside the open one."""

from collections.abc import Callable
from functools import partial

from take0.charting.sets.model import ChartSet, label_of
from take0.charting.work import Work
from take0.editing.edits import touching
from take0.screens.make.editor.sets.commands import SetCommands
from take0.screens.make.editor.timeline import BOTTOM, CURSOR_Y, TOP, Timeline
from take0.ui import theme, widgets
from take0.ui.input.bindings import Charts
from take0.ui.render import shapes
from take0.ui.render.canvas import Canvas

_TABS_LEFT, _TABS_RIGHT, _TABS_TOP, _TAB_HEIGHT = 292, 1012, 12, 30
_MOST_TABS = 5
_BESIDE = (28, TOP, 252, BOTTOM - TOP)
_BESIDE_HEADING = 40


def draw_tabs(canvas: Canvas, commands: SetCommands) -> None:
    charts = commands.charts
    first = widgets.first_row(0, charts.works.index(charts.current), _MOST_TABS)
    shown = charts.works[first : first + _MOST_TABS]
    all_box = (_TABS_RIGHT - 150, _TABS_TOP, 150, _TAB_HEIGHT)
    count = "1 chart" if len(charts.works) == 1 else f"{len(charts.works)} charts"
    widgets.button(canvas, all_box, count, commands.list_charts, action=Charts.LIST)
    pitch = min(140.0, (all_box[0] - _TABS_LEFT - 40) / len(shown))
    for index, work in enumerate(shown):
        left = _TABS_LEFT + index * pitch
        box = (left, _TABS_TOP, pitch - 4, _TAB_HEIGHT)
        widgets.button(
            canvas, box, label_of(work.chart), partial(commands.show, work), work is charts.current
        )
        if work.document.unsaved:
            canvas.dot(left + pitch - 8, _TABS_TOP + 2, 5, theme.ORANGE)
    widgets.button(
        canvas, (_TABS_LEFT + len(shown) * pitch, _TABS_TOP, 32, _TAB_HEIGHT), "+", commands.ask_new
    )


def draw_beside(canvas: Canvas, charts: ChartSet, timeline: Timeline, show: Callable[[Work], object]) -> None:
    """Draw the other chart in place of the song's panel, on the timeline's own scale. A click switches to it."""
    if charts.beside is None:
        return
    chart = charts.beside.chart
    left, top, width, _ = _BESIDE
    lane_width = (width - 16) / chart.keys
    from_ms, to_ms = timeline.time_at(BOTTOM + 8), timeline.time_at(TOP)
    canvas.hotspot(_BESIDE, partial(show, charts.beside))
    canvas.fill(_BESIDE, theme.INK)
    with canvas.clip(_BESIDE):
        for lane in range(chart.keys + 1):
            canvas.fill((left + 8 + lane * lane_width, top, 1, BOTTOM - top), theme.HOVER)
        for bar_ms in chart.grid.bars(max(0.0, from_ms), to_ms):
            canvas.fill((left + 8, timeline.y_of(bar_ms), width - 16, 1), theme.FAINT)
        canvas.fill((left, CURSOR_Y - 1, width, 2), theme.PINK)
        head_px, inset_px = (canvas.px(lane_width - 5), canvas.px(10)), canvas.px(5)
        top_px, bottom_px = canvas.y(TOP), canvas.y(BOTTOM)
        head = canvas.sprite(shapes.rounded, head_px, canvas.px(2), theme.MUTED)
        heads = []
        for lane, notes in enumerate(chart.lanes):
            x_px = canvas.x(left + 11 + lane * lane_width)
            for time_ms, _, end_ms in touching(notes, from_ms, to_ms):
                y_px = canvas.y(timeline.y_of(time_ms))
                heads.append((head, x_px, y_px - inset_px))
                if end_ms > time_ms:
                    end_px = max(top_px, canvas.y(timeline.y_of(end_ms)))
                    body = (x_px + inset_px, end_px, head_px[0] - 2 * inset_px, min(bottom_px, y_px) - end_px)
                    canvas.fill_px(body, theme.FAINT)
        canvas.paste_all(heads)
    canvas.fill((left, top, width, _BESIDE_HEADING), theme.SOLID_PANEL)
    canvas.text(label_of(chart), left + 12, top + _BESIDE_HEADING / 2, 18, face="Bold", width=width - 60)
    widgets.keycap(
        canvas, widgets.action_label(canvas, Charts.BESIDE), left + width - 34, top + _BESIDE_HEADING / 2
    )
