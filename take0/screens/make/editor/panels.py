"""The editor's heading and side panels. Their buttons are rows of its table of commands."""

from functools import partial

from take0.charting.work import Work, note_count
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.timeline import BOTTOM, LANES, TOP
from take0.ui import theme, widgets
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas

_SONG_BUTTONS = (
    "Record a take",
    "Draft notes",
    "Quantize again",
    "Test play",
    "Tempo and details",
    "New tempo here",
    "Key mode",
    "Save",
)
_NOTE_BUTTONS = ("Undo", "Redo", "Copy", "Paste at the cursor", "Mirror", "Delete")
_LEFT, _RIGHT = 40, 1040


def draw(canvas: Canvas, work: Work, cursor: Cursor, commands: list[Command]) -> None:
    by_label = {command.label: command for command in commands}

    def button(label: str, box: theme.Box, text: str = "", lit: bool = False) -> None:
        command = by_label[label]
        widgets.button(canvas, box, text or label, command.run, lit, command.action)

    _draw_heading(canvas, work)
    _draw_song(canvas, work)
    for row, label in enumerate(_SONG_BUTTONS):
        lit = label == ("Save" if work.document.unsaved and work.chart.notes else "Record a take")
        button(label, (_LEFT, BOTTOM - 42 * (len(_SONG_BUTTONS) - row) - 6, 228, 36), lit=lit)
    _draw_place(canvas, work, cursor)
    button("Note ticks", (_RIGHT, 268, 200, 32), lit=cursor.ticks.on_notes)
    button("Metronome", (_RIGHT, 306, 200, 32), lit=cursor.ticks.on_beats)
    button("Slow playback", (_RIGHT, 344, 200, 32), f"Speed {cursor.rate:g}×", cursor.rate != 1)
    selected = len(work.document.selection)
    caption = f"{selected:,} selected" if selected else "Nothing selected"
    widgets.caption(canvas, caption, _RIGHT, 408, theme.GREEN if selected else theme.FAINT)
    for row, label in enumerate(_NOTE_BUTTONS):
        button(label, (_RIGHT, 430 + 38 * row, 200, 32), label.split()[0])
    if not work.chart.notes:
        advice = "No notes yet. Press R to record a take or Ctrl+D for a draft, or click in a lane."
        canvas.panel((LANES[0] + 50, 202, LANES[2] - 100, 104), theme.SOLID_PANEL, 12, theme.EDGE)
        canvas.paragraph(advice, (LANES[0] + 70, 220, LANES[2] - 140, 110), 19, theme.MUTED, "center")


def _draw_heading(canvas: Canvas, work: Work) -> None:
    widgets.header(canvas, "Editor")
    keys = work.chart.keys
    for lane in range(keys):
        middle = LANES[0] + (lane + 0.5) * LANES[2] / keys
        widgets.keycap(canvas, str(lane + 1), middle - 11, TOP - 17, theme.MUTED)
    unsaved = work.document.unsaved
    name = work.files.chart.name if work.files.chart else "New chart"
    state = "Unsaved changes" if unsaved else name
    canvas.text(state, 1240, 43, 16, theme.ORANGE if unsaved else theme.MUTED, "Bold", "right", width=280)


def _draw_song(canvas: Canvas, work: Work) -> None:
    chart = work.chart
    canvas.panel((_LEFT - 12, TOP, 252, BOTTOM - TOP), edge=theme.EDGE)
    canvas.picture(work.cover, (_LEFT, TOP + 12, 96, 96))
    widgets.chip(canvas, f"{chart.keys}K", 148, TOP + 26, theme.CYAN, 15, solid=True)
    canvas.text(note_count(len(chart.notes)), 148, TOP + 60, 17, face="Bold", width=120)
    canvas.text(chart.info.difficulty_name, 148, TOP + 86, 16, theme.MUTED, width=120)
    canvas.text(work.title, _LEFT, TOP + 134, 21, face="Bold", width=228)
    canvas.text(chart.info.artist, _LEFT, TOP + 160, 16, theme.MUTED, width=228)
    notice = (_LEFT, TOP + 176, 228, 44)
    if work.waveform is None:
        canvas.paragraph("No song. Drop its file here, or press Ctrl+L.", notice, 15, theme.ORANGE)
    elif work.waveform.error:
        canvas.paragraph(work.waveform.error.brief, notice, 15, theme.ORANGE)
    elif not work.waveform.done:
        widgets.meter(canvas, (_LEFT, TOP + 186, 228, 5), work.waveform.progress)


def _draw_place(canvas: Canvas, work: Work, cursor: Cursor) -> None:
    canvas.panel((_RIGHT - 12, TOP, 224, BOTTOM - TOP), edge=theme.EDGE)
    time_ms = round(cursor.time_ms)
    canvas.digits(f"{theme.clock_text(time_ms)}.{time_ms % 1000:03}", _RIGHT, TOP + 34, 34, theme.WHITE)
    tempo = work.chart.grid.tempo_at(cursor.time_ms)
    canvas.text(f"{tempo.bpm:.6g} BPM", _RIGHT, TOP + 68, 17, theme.GOLD, "Bold")
    kind = "triplet" if cursor.per_beat % 3 == 0 else "beat"
    for top, text, step in (
        (172, f"Snap 1/{cursor.per_beat} {kind}", cursor.step_snap),
        (214, f"Zoom {cursor.px_per_ms * 500:.0f}%", cursor.zoom),
    ):
        widgets.button(canvas, (_RIGHT, top, 32, 32), "−", partial(step, -1))
        widgets.button(canvas, (_RIGHT + 168, top, 32, 32), "+", partial(step, 1))
        canvas.text(text, _RIGHT + 100, top + 16, 15, theme.WHITE, "Bold", "center", width=130)
