"""The editor's heading and side panels. Their buttons are rows of its table of commands."""

from functools import partial

from take0.charting.work import Work, note_count
from take0.editing.places import time_text
from take0.screens.grades import DIAMOND, difficulty_color
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.gauge import Gauge
from take0.screens.make.editor.still import Still
from take0.screens.make.editor.timeline import BOTTOM, LANES, TOP, Timeline
from take0.ui import theme, widgets
from take0.ui.input.bindings import Select, SetUp
from take0.ui.input.commands import Command, hints
from take0.ui.render.canvas import Canvas, contains

_SONG_BUTTONS = (
    "Record a take",
    "Draft notes",
    "Quantize again",
    "Test play",
    "Tempo and details",
    "Tempo points",
    "Key mode",
)
_NOTE_BUTTONS = ("Undo", "Redo", "Copy", "Paste at the cursor", "Mirror", "Delete")
_LEFT, _RIGHT = 40, 1040
_MIDDLE = (_LEFT + 240, 0, _RIGHT - _LEFT - 252, BOTTOM)  # no button of the panels is in it


class Panels:
    """All that lies around the timeline. The last of the `commands` is Esc, whose label changes."""

    def __init__(self, timeline: Timeline, gauge: Gauge) -> None:
        self.timeline = timeline
        self.gauge = gauge
        self._still = Still()
        self._hints_end = 0.0

    def draw(self, canvas: Canvas, commands: list[Command]) -> None:
        """Draw over the whole window, so before the timeline."""
        work, cursor = self.timeline.work, self.timeline.cursor
        switches = {
            "Loop": cursor.loop_ms is not None,
            "Note ticks": cursor.ticks.on_notes,
            "Metronome": cursor.ticks.on_beats,
            "Spectrogram": self.timeline.strip.shows_spectrogram,
        }
        pointer = None if contains(_MIDDLE, canvas.pointer) else canvas.pointer
        steps = (cursor.per_beat, cursor.px_per_ms, cursor.rate)
        look = (work.cover, work.chart.keys, switches, steps, pointer)
        self._still.draw(canvas, look, partial(self._draw_still, canvas, commands, switches))
        _draw_state(canvas, work)
        _draw_song(canvas, work)
        _draw_gauge(canvas, self.gauge, cursor.time_ms)
        _draw_place(canvas, work, cursor)
        _button(canvas, commands, "Save", _song_button(1), lit=work.document.unsaved)
        selected = len(work.document.selection)
        caption = f"{selected:,} selected" if selected else "Nothing selected"
        widgets.caption(canvas, caption, _RIGHT, 438, theme.GREEN if selected else theme.FAINT)
        for hint in hints(commands[-1:], on_pad=canvas.pad_buttons):
            widgets.hint(canvas, hint, self._hints_end, widgets.HINT_BAR_TOP + 22)

    def _draw_still(self, canvas: Canvas, commands: list[Command], switches: dict[str, bool]) -> None:
        work = self.timeline.work
        canvas.backdrop(work.cover, 0.75)
        _draw_heading(canvas, work)
        canvas.panel((_LEFT - 12, TOP, 252, BOTTOM - TOP), edge=theme.EDGE)
        canvas.picture(work.cover, (_LEFT, TOP + 12, 96, 96))
        widgets.chip(canvas, f"{work.chart.keys}K", 148, TOP + 26, theme.CYAN, 15, solid=True)
        for row, label in enumerate(reversed(_SONG_BUTTONS), 2):
            _button(canvas, commands, label, _song_button(row))
        canvas.panel((_RIGHT - 12, TOP, 224, BOTTOM - TOP), edge=theme.EDGE)
        _draw_steppers(canvas, self.timeline.cursor)
        for row, (label, is_on) in enumerate(switches.items()):
            _button(canvas, commands, label, (_RIGHT, 282 + 34 * row, 200, 30), lit=is_on)
        for row, label in enumerate(_NOTE_BUTTONS):
            _button(canvas, commands, label, (_RIGHT, 454 + 34 * row, 200, 30), label.split()[0])
        self._hints_end = widgets.hint_bar(canvas, commands[:-1])


def draw_advice(canvas: Canvas) -> None:
    advice = f"No notes yet. Press R to record a take or {SetUp.DRAFT} for a draft, or click in a lane."
    canvas.panel((LANES[0] + 50, 202, LANES[2] - 100, 104), theme.SOLID_PANEL, 12, theme.EDGE)
    canvas.paragraph(advice, (LANES[0] + 70, 220, LANES[2] - 140, 110), 19, theme.MUTED, "center")


def _song_button(row_from_bottom: int) -> theme.Box:
    return _LEFT, BOTTOM - 42 * row_from_bottom - 6, 228, 36


def _button(
    canvas: Canvas, commands: list[Command], label: str, box: theme.Box, text: str = "", lit: bool = False
) -> None:
    command = next(command for command in reversed(commands) if command.label == label)
    widgets.button(canvas, box, text or label, command.run, lit, command.action)


def _draw_heading(canvas: Canvas, work: Work) -> None:
    widgets.header(canvas, "Editor")
    keys = work.chart.keys
    for lane in range(keys):
        middle = LANES[0] + (lane + 0.5) * LANES[2] / keys
        widgets.keycap(canvas, str(lane + 1), middle - 11, TOP - 17, theme.MUTED)


def _draw_state(canvas: Canvas, work: Work) -> None:
    unsaved = work.document.unsaved
    name = work.files.chart.name if work.files.chart else "New chart"
    state = "Unsaved changes" if unsaved else name
    canvas.text(state, 1240, 43, 16, theme.ORANGE if unsaved else theme.MUTED, "Bold", "right", width=216)


def _draw_song(canvas: Canvas, work: Work) -> None:
    chart = work.chart
    canvas.text(note_count(len(chart.notes)), 148, TOP + 60, 17, face="Bold", width=120)
    canvas.text(chart.info.difficulty_name, 148, TOP + 86, 16, theme.MUTED, width=120)
    canvas.text(work.title, _LEFT, TOP + 130, 21, face="Bold", width=228)
    canvas.text(chart.info.artist, _LEFT, TOP + 154, 16, theme.MUTED, width=228)
    notice = (_LEFT, TOP + 204, 228, 40)
    if work.waveform is None:
        canvas.paragraph(
            f"No song. Drop its file here, or press {Select.PICK_SONG}.", notice, 15, theme.ORANGE
        )
    elif work.waveform.error:
        canvas.paragraph(work.waveform.error.brief, notice, 15, theme.ORANGE)
    elif not work.waveform.done:
        widgets.meter(canvas, (_LEFT, TOP + 226, 228, 5), work.waveform.progress)


def _draw_gauge(canvas: Canvas, gauge: Gauge, time_ms: float) -> None:
    if not gauge.work.chart.notes:
        return
    y = TOP + 186
    if gauge.difficulty is not None:
        color = difficulty_color(gauge.difficulty)
        canvas.polygon((_LEFT, y - 6, 11, 13), DIAMOND, color)
        canvas.text(f"{gauge.difficulty:.2f}", _LEFT + 15, y, 20, color, "BoldItalic", width=52)
    density = f"{gauge.notes_per_s:.1f} notes/s, {gauge.notes_per_s_at(time_ms):.0f} here"
    canvas.text(density, _LEFT + 228, y, 15, theme.MUTED, align="right", width=156)


def _draw_place(canvas: Canvas, work: Work, cursor: Cursor) -> None:
    time_ms, bars = cursor.time_ms, cursor.bars
    canvas.digits(time_text(time_ms), _RIGHT, TOP + 34, 34, theme.WHITE)
    tempo = work.chart.grid.tempo_at(cursor.time_ms)
    canvas.text(f"{tempo.bpm:.6g} BPM", _RIGHT, TOP + 68, 17, theme.GOLD, "Bold", width=104)
    place = f"Bar {bars.number_at(time_ms)} · {bars.beat_at(time_ms)}"
    canvas.text(place, _RIGHT + 200, TOP + 68, 17, theme.MUTED, "Bold", "right", width=92)


def _draw_steppers(canvas: Canvas, cursor: Cursor) -> None:
    kind = "triplet" if cursor.per_beat % 3 == 0 else "beat"
    for top, text, step in (
        (166, f"Snap 1/{cursor.per_beat} {kind}", cursor.step_snap),
        (200, f"Zoom {cursor.px_per_ms * 500:.0f}%", cursor.zoom),
        (234, f"Speed {cursor.rate:g}×", lambda step: cursor.step_rate(-step)),
    ):
        widgets.button(canvas, (_RIGHT, top, 32, 30), "−", partial(step, -1))
        widgets.button(canvas, (_RIGHT + 168, top, 32, 30), "+", partial(step, 1))
        canvas.text(text, _RIGHT + 100, top + 15, 15, theme.WHITE, "Bold", "center", width=130)
