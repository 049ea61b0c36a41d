"""A looping pattern that shows how a playfield looks."""

from collections.abc import Sequence

from take0.chart.grid import Grid, Tempo
from take0.chart.model import Note
from take0.playfield.field import Playfield
from take0.ui import theme
from take0.ui.render.canvas import Canvas

_STEP_MS = 250
_GRID = Grid((Tempo(0, 120),))
_PATTERN = (0, 2, 1, 3, 7, 5, 6, 4, 1, 6, 3, 4, 2, 7, 0, 5)  # lanes, wrapped to the key mode
_HOLD_EVERY = 8
_LOOP_MS = len(_PATTERN) * _STEP_MS
_PRESS_MS = 70
_STILL_MS = 400


def draw_pattern(canvas: Canvas, playfield: Playfield, labels: Sequence[str], wall_s: float | None) -> None:
    """Draw the pattern as it is at `wall_s`. With None it is a still picture, without bursts."""
    time_ms = _LOOP_MS + (_STILL_MS if wall_s is None else wall_s * 1000 % _LOOP_MS)
    lanes = _notes(playfield.lanes.keys)
    down = [any(note.time_ms <= time_ms < note.end_ms + _PRESS_MS for note in notes) for notes in lanes]
    playfield.draw_frame(canvas)
    playfield.draw_bars(canvas, _GRID, time_ms)
    playfield.draw_beams(canvas, down, time_ms)
    playfield.draw_line(canvas, _GRID, time_ms)
    playfield.draw_keys(canvas, labels, down)
    for lane, notes in enumerate(lanes):
        first = sum(note.end_ms < time_ms for note in notes)
        holding = first < len(notes) and notes[first].time_ms <= time_ms
        playfield.draw_notes(canvas, lane, notes, time_ms, first, holding, _GRID)
    playfield.draw_cover(canvas)
    for lane, notes in enumerate(lanes):
        hits = [note.time_ms for note in notes if note.time_ms <= time_ms]
        if hits and wall_s is not None:
            playfield.draw_burst(canvas, lane, time_ms - hits[-1], theme.CYAN)


def draw_empty(canvas: Canvas, playfield: Playfield, labels: Sequence[str], lit: Sequence[bool]) -> None:
    playfield.draw_frame(canvas)
    playfield.draw_beams(canvas, lit, 0)
    playfield.draw_line(canvas, _GRID, _STEP_MS)
    playfield.draw_keys(canvas, labels, lit)


def _notes(keys: int) -> list[list[Note]]:
    """Each lane's notes, in enough loops to fill the field at the slowest speed."""
    lanes: list[list[Note]] = [[] for _ in range(keys)]
    for step, place in enumerate(_PATTERN * 4):
        time_ms, lane = step * _STEP_MS, place % keys
        lanes[lane].append(Note(time_ms, lane, time_ms + (0 if step % _HOLD_EVERY else _STEP_MS)))
    return lanes
