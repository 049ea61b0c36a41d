"""The screen that lists a chart's tempo points, beside the controls for the chosen one."""

from collections.abc import Callable
from functools import partial

from take0.chart.grid import Grid, Tempo
from take0.charting.work import Work
from take0.editing.places import Bars, time_text
from take0.editing.tempo_points import point_at
from take0.live.sound import Sound
from take0.screens.make.setup.tempo_panel import TempoPanel
from take0.screens.make.setup.tuning import TuningScreen
from take0.screens.make.tempos.point import PointDetector, PointTuner
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Around, Editor, Menu, SetUp, Typing
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.widgets.dialog import Choice, Dialog

_LEFT, _TOP, _WIDTH, _HEIGHT = _LIST = (widgets.MARGIN, 84, 464, 572)
_ROW, _ROWS = 38, 12
_COLUMNS = (("Bar", 28), ("Time", 108), ("BPM", 236), ("Per bar", 366))
_PROGRESS_STEPS = 20  # each redraws the screen


class TemposScreen(TuningScreen):
    """Starts on `point`, which is added if it is new. `done` gets the new grid, and the chosen point's time."""

    help_note = "The controls change only the chosen point. Its tempo lasts until the next one."

    def __init__(
        self, app: App, sound: Sound, work: Work, point: Tempo, done: Callable[[Grid, float], object]
    ) -> None:
        self.app = app
        self.work = work
        grid = work.chart.grid.with_tempo(point)
        self.tuner = PointTuner(app, sound, work.song, grid, "set", point.time_ms)
        self.tuner.choose(grid, grid.index_at(point.time_ms))
        self.tuner.length_ms = work.length_ms
        self.panel = TempoPanel(self.tuner, PointDetector(work.song, self.tuner), work.waveform, self._commit)
        self._done = done
        self._at_first = grid
        self._first_row = 0
        self._shown: object = None

    def commands(self) -> list[Command]:
        done = Command(SetUp.DONE, "Done", self._finish, hint=False)
        if self.panel.editing:
            cancel = Command(Menu.BACK, "Cancel", self.panel.discard)
            return [Command(Typing.COMMIT, "Set", self._commit), cancel, done, self.app.help]
        return [
            Command(Menu.UP, "Point", partial(self._step, -1)),
            Command(Menu.DOWN, "Point", partial(self._step, 1)),
            Command(Menu.CONFIRM, "Done", self._finish),
            done,
            Command(Editor.ADD_TEMPO, "Add a point here", self._add, hint=False),
            Command(Around.REMOVE_TEMPO, "Remove the point", self._remove, hint=False),
            *self.panel.commands(),
            self.app.help,
            Command(Menu.BACK, "Back", partial(self._leave_then, lambda: None)),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        if at[0] > _LEFT + _WIDTH:
            self.tuner.skip(-steps * self.tuner.tempo.beat_ms)
        else:
            self._step(-steps)

    def update(self, wall_s: float) -> None:
        tuner, detector = self.tuner, self.panel.detector
        tuner.update(wall_s)
        detector.update()
        heard = (detector.listening, round(detector.share * _PROGRESS_STEPS))
        state = (self.app.canvas.pointer, bool(tuner.taps_ms), tuner.paused, heard)
        if state != self._shown:
            self._shown = state
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        if canvas.fresh:
            canvas.backdrop(self.work.cover, 0.72)
            widgets.header(canvas, "Tempo points")
            bars = Bars(self.tuner.grid)
            self._draw_list(canvas, bars)
            canvas.between_passes()
            self._draw_point(canvas, bars)
            self.panel.draw(canvas)
            widgets.hint_bar(canvas, self.commands())
        canvas.between_passes()
        self.panel.draw_moving(canvas, self.work.quantizing.notes_per_beat)

    def _draw_list(self, canvas: Canvas, bars: Bars) -> None:
        tempos, chosen = self.tuner.grid.tempos, self.tuner.index
        canvas.panel(_LIST, theme.PANEL, 14, theme.EDGE)
        for name, x in _COLUMNS:
            widgets.caption(canvas, name, _LEFT + x, _TOP + 26, theme.FAINT)
        first = self._first_row = max(
            0, chosen - _ROWS + 1, min(self._first_row, chosen, len(tempos) - _ROWS)
        )
        for index, tempo in enumerate(tempos[first : first + _ROWS], first):
            box = (_LEFT + 12, _TOP + 46 + (index - first) * _ROW, _WIDTH - 24, _ROW - 3)
            hovered = canvas.hotspot(box, partial(self._choose, index))
            if index == chosen:
                canvas.panel(box, theme.faded(theme.CYAN, 0.1), 9, theme.CYAN)
            elif hovered:
                canvas.panel(box, theme.RAISED, 9)
            plain = theme.WHITE if index == chosen else theme.MUTED
            cells = (
                (str(bars.number_at(tempo.time_ms)), plain),
                (time_text(tempo.time_ms), plain),
                (f"{tempo.bpm:.6g}", theme.GOLD),
                (str(tempo.beats_per_bar), plain),
            )
            for (text, color), (_, x) in zip(cells, _COLUMNS, strict=True):
                canvas.text(text, _LEFT + x, box[1] + box[3] / 2, 17, color, "Bold", width=120)
        if len(tempos) > _ROWS:
            unit = _ROWS * _ROW / len(tempos)
            canvas.panel(
                (_LEFT + _WIDTH - 8, _TOP + 46 + first * unit, 4, max(4, _ROWS * unit)), theme.FAINT, 2
            )
        top = _TOP + _HEIGHT - 52
        widgets.button(canvas, (_LEFT + 12, top, 216, 40), "Add here", self._add, action=Editor.ADD_TEMPO)
        widgets.button(
            canvas, (_LEFT + 236, top, 216, 40), "Remove", self._remove, action=Around.REMOVE_TEMPO
        )

    def _draw_point(self, canvas: Canvas, bars: Bars) -> None:
        tuner = self.tuner
        time_ms = tuner.tempo.time_ms
        title = f"Tempo change in bar {bars.number_at(time_ms)}" if tuner.index else "The first tempo"
        start = time_text(time_ms) if tuner.index else "the start"
        end = time_text(tuner.next_ms) if tuner.next_ms < tuner.length_ms else "the end"
        canvas.text(title, 520, 112, 32, theme.WHITE, "BoldItalic", width=720)
        canvas.text(f"It lasts from {start} to {end}.", 520, 152, 19, theme.MUTED)
        widgets.button(canvas, (520, 608, 720, 48), "Done", self._finish, True, Menu.CONFIRM)

    def _commit(self) -> None:
        self.panel.commit()

    def _step(self, step: int) -> None:
        self._choose(max(0, min(len(self.tuner.grid.tempos) - 1, self.tuner.index + step)))

    def _choose(self, index: int) -> None:
        self._commit()
        self._show(self.tuner.grid, index)
        self.tuner.seek(self.tuner.tempo.time_ms)

    def _show(self, grid: Grid, index: int) -> None:
        self.tuner.choose(grid, index)
        self.panel.detector.cancel()
        self.panel.detector = PointDetector(self.work.song, self.tuner)

    def _add(self) -> None:
        self._commit()
        grid = self.tuner.grid
        point = point_at(grid, grid.snap(self.tuner.time_ms, 1))
        grid = grid.with_tempo(point)
        self._show(grid, grid.index_at(point.time_ms))

    def _remove(self) -> None:
        self._commit()
        tempos, index = self.tuner.grid.tempos, self.tuner.index
        if len(tempos) > 1:
            self._show(Grid(tempos[:index] + tempos[index + 1 :]), max(0, index - 1))
        else:
            self.app.toasts.show("A chart needs one tempo.")

    def _close(self) -> None:
        self.panel.detector.cancel()
        self.app.close(self)

    def _finish(self) -> None:
        if self.panel.commit():
            self._close()
            self._done(self.tuner.grid, self.tuner.tempo.time_ms)

    def _leave_then(self, then: Callable[[], object]) -> None:
        def discard() -> None:
            self._close()
            then()

        self._commit()
        if self.tuner.grid == self._at_first:
            discard()
        elif not isinstance(self.app.top, Dialog):
            choices = [
                Choice("Apply the changes", self._finish),
                Choice("Keep editing", action=Menu.BACK),
                Choice("Discard the changes", discard),
            ]
            message = "What you changed here isn't in the chart yet."
            self.app.push(Dialog(self.app, "Leave the tempo points?", message, choices, theme.ORANGE))
