"""Calibration's second step: move the picture until notes meet the line on the click."""

from functools import partial

from take0.chart import Grid, Note
from take0.live.sound import Sound
from take0.playfield.field import Playfield
from take0.screens.lanes import LaneSetup
from take0.screens.settings.calibration.estimate import BEAT_MS
from take0.screens.settings.calibration.metronome import NO_SOUND, NO_SOUND_ADVICE, MetronomeScreen
from take0.store.settings.model import MAX_OFFSET_MS, clamped_offset
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.theme import offset_text

_KEYS = 4
_STEP_MS = 5
_SLIDER_LEFT, _SLIDER_WIDTH, _SLIDER_Y = 76, 536, 440
_GRID = Grid.steady(60000 / BEAT_MS)


class PictureScreen(MetronomeScreen):
    """Shows notes that fall to the click, and a slider for the visual offset, which only Save stores."""

    def __init__(self, app: App, sound: Sound, preferences: Preferences, lanes: LaneSetup) -> None:
        super().__init__(app, sound, preferences, lanes)
        self.visual_offset_ms = preferences.settings.visual_offset
        self.playfield = Playfield(_KEYS, lanes.view(_KEYS), center=964)
        self._time_ms = float(-BEAT_MS)

    @property
    def view_ms(self) -> float:
        return self._time_ms - self.visual_offset_ms

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CONFIRM, "Save", self._save),
            Command(Menu.BACK, "Skip", self.app.pop),
            Command(Menu.LEFT, f"{_STEP_MS} ms", partial(self._step, -_STEP_MS)),
            Command(Menu.RIGHT, f"{_STEP_MS} ms", partial(self._step, _STEP_MS)),
            Command(Menu.DOWN, "1 ms", partial(self._step, -1)),
            Command(Menu.UP, "1 ms", partial(self._step, 1)),
            Command(Menu.START_OVER, "Zero", partial(self._set, 0)),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._step(steps)

    def update(self, wall_s: float) -> None:
        super().update(wall_s)
        self._time_ms = self.transport.time_ms(wall_s)

    def draw(self, canvas: Canvas) -> None:
        if canvas.fresh:
            canvas.backdrop()
            self.playfield.draw_frame(canvas)
            widgets.header(canvas, "Calibration")
            self._draw_guide(canvas)
            self._draw_slider(canvas)
            widgets.hint_bar(canvas, self.commands())
        left, top, width, _ = self.playfield.column(canvas)
        box = (left, top, width, widgets.HINT_BAR_TOP - top)
        with canvas.region(box):
            self._draw_playfield(canvas)

    def _set(self, offset_ms: float) -> None:
        self.visual_offset_ms = clamped_offset(offset_ms)
        self.app.redraw()

    def _step(self, step_ms: int) -> None:
        self._set(self.visual_offset_ms + step_ms)

    def _drag(self, at: Point) -> None:
        self._set((2 * (at[0] - _SLIDER_LEFT) / _SLIDER_WIDTH - 1) * MAX_OFFSET_MS)

    def _save(self) -> None:
        self.preferences.change(visual_offset=self.visual_offset_ms)
        self.app.pop()

    def _draw_guide(self, canvas: Canvas) -> None:
        canvas.panel((40, 84, 608, 572), edge=theme.EDGE, radius=16)
        widgets.caption(canvas, "Step 2 of 2", 64, 118, theme.CYAN)
        title, advice = NO_SOUND, NO_SOUND_ADVICE
        if self.has_sound:
            title = "Match the picture"
            advice = (
                "Each note should meet the line just as you hear the click. If it gets there first, "
                "make the picture later. This moves only what you see, not how you are judged."
            )
        canvas.text(title, 64, 154, 32, face="BoldItalic")
        canvas.paragraph(advice, (64, 186, 560, 104))
        widgets.button(canvas, (64, 588, 272, 44), "Skip", self.app.pop, action=Menu.BACK)
        widgets.button(canvas, (352, 588, 272, 44), "Save", self._save, lit=True, action=Menu.CONFIRM)

    def _draw_slider(self, canvas: Canvas) -> None:
        middle = _SLIDER_LEFT + _SLIDER_WIDTH / 2
        canvas.text("VISUAL OFFSET", middle, 322, 13, theme.MUTED, "Bold", "center")
        canvas.text(offset_text(self.visual_offset_ms), middle, 372, 60, theme.GOLD, "BoldItalic", "center")
        hovered = canvas.pressable((64, _SLIDER_Y - 18, 560, 36), self._drag, drags=True)
        canvas.panel((_SLIDER_LEFT, _SLIDER_Y - 3, _SLIDER_WIDTH, 6), theme.HOVER, 3)
        canvas.fill((middle - 1, _SLIDER_Y - 10, 2, 20), theme.FAINT)
        x = middle + self.visual_offset_ms / MAX_OFFSET_MS * _SLIDER_WIDTH / 2
        canvas.dot(x, _SLIDER_Y, 11, theme.WHITE if hovered else theme.CYAN)
        earlier = partial(self._step, -_STEP_MS)
        widgets.button(canvas, (64, 472, 150, 40), "Earlier", earlier, action=Menu.LEFT)
        widgets.button(canvas, (474, 472, 150, 40), "Later", partial(self._step, _STEP_MS), action=Menu.RIGHT)

    def _draw_playfield(self, canvas: Canvas) -> None:
        playfield, time_ms = self.playfield, self.view_ms
        playfield.draw_frame(canvas)
        playfield.draw_line(canvas, _GRID, time_ms)
        playfield.draw_keys(canvas, self.lanes.labels(_KEYS), [False] * _KEYS)
        last_beat = int(time_ms // BEAT_MS)
        if self.transport.playing:
            _, top_ms = playfield.span_ms(canvas, time_ms)
            for beat in range(max(0, last_beat + 1), int(top_ms // BEAT_MS) + 1):
                note = Note(beat * BEAT_MS, beat % _KEYS, beat * BEAT_MS)
                playfield.draw_notes(canvas, note.lane, [note], time_ms)
        playfield.draw_cover(canvas)
        if self.transport.playing and last_beat >= 0:
            playfield.draw_burst(canvas, last_beat % _KEYS, time_ms % BEAT_MS, theme.GOLD)
