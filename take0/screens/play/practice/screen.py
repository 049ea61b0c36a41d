"""Practice: the screen on which a range of bars and its rate are chosen."""

from functools import partial

from take0.chart.table import density_of, rows_of
from take0.live.track import Track
from take0.modes.practice import CLEAN_ACCURACY, RATE_STEP, Plan
from take0.rules.conditions import MODS, RATES
from take0.screens.grades import draw_density
from take0.screens.navigator import Navigator
from take0.screens.pieces import chip_ending_at, counted, pitch_row
from take0.screens.play.practice.laps import draw_laps
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.form import Form, Row, Slider, Toggle
from take0.ways.practice import Practice

GRAPH = (64, 128, 1152, 92)
_DENSITY_BINS = 128
_GRIP = 10  # how near an end of the range a press takes hold of it
_LEFT, _WIDTH = 780, 436  # inside the panel of laps


class PracticeScreen(Screen):
    def __init__(self, app: App, preferences: Preferences, go: Navigator, track: Track, plan: Plan) -> None:
        self.app = app
        self.preferences = preferences
        self.go = go
        self.track = track
        self.plan = plan
        self.form = Form(self._rows, (40, 264, 700, 400))
        self._density = density_of(rows_of(track.chart), _DENSITY_BINS)
        self._anchor_bar: int | None = None  # the end that stays put during a drag

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CONFIRM, "Start", self._start),
            *self.form.commands(),
            Command(Menu.PAGE_UP, "Shift the range", partial(self.plan.shift, -1)),
            Command(Menu.PAGE_DOWN, "Shift the range", partial(self.plan.shift, 1)),
            Command(Menu.BACK, "Back", self.app.pop),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self.form.on_wheel(steps)

    def on_release(self) -> None:
        self._anchor_bar = None

    def draw(self, canvas: Canvas) -> None:
        track = self.track
        canvas.backdrop(track.cover)
        widgets.header(canvas, "Practice")
        name = f"{track.title}  ·  {track.chart.keys}K {track.chart.info.difficulty_name}".strip()
        canvas.text(name, 1240, 43, 19, theme.MUTED, align="right", width=860)
        canvas.panel((40, 76, 1200, 176), theme.PANEL, 14, theme.EDGE)
        self._draw_heading(canvas)
        self._draw_graph(canvas)
        self.form.draw(canvas)
        self._draw_summary(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _start(self) -> None:
        if self.plan.notes:
            self.app.replace(self.go.game_screen(Practice(plan=self.plan), self.track))
        else:
            self.app.warn("This range has no notes. Move or widen it.")

    def _rows(self) -> list[Row]:
        plan = self.plan
        bar = partial(Slider, low=1, high=max(2, plan.bar_count))
        rate = partial(Slider, low=RATES[0], high=RATES[-1], step=RATE_STEP, text="{:.2f}×".format)
        bar_help = "Shift moves ten bars at a time. You can also drag on the graph."
        pitch_help = "When this is off, a slower song sounds lower and a faster one higher."
        clean_lap = f"A lap with no Break and at least {CLEAN_ACCURACY}% accuracy"
        step_help = f"{clean_lap} adds {RATE_STEP} to the rate."
        rows: list[Row] = [
            bar("Start bar", bar_help, plan.first + 1, self._set_first),
            bar("End bar", f"It is played too. {bar_help}", plan.last + 1, self._set_last),
            rate("Rate", "How fast the song plays.", plan.rate, self._set_rate),
            pitch_row(self.preferences, pitch_help),
            Toggle("Step up after a clean lap", step_help, plan.steps_up, partial(setattr, plan, "steps_up")),
        ]
        if plan.steps_up:
            rows.append(rate("Up to", "The rate stops rising here.", plan.top_rate, self._set_top_rate))
        return rows

    def _set_first(self, number: float) -> None:
        self.plan.choose(round(number) - 1, max(round(number) - 1, self.plan.last))

    def _set_last(self, number: float) -> None:
        self.plan.choose(min(round(number) - 1, self.plan.first), round(number) - 1)

    def _set_rate(self, rate: float) -> None:
        self.plan.rate, self.plan.top_rate = rate, max(rate, self.plan.top_rate)

    def _set_top_rate(self, rate: float) -> None:
        self.plan.top_rate = max(rate, self.plan.rate)

    def _x(self, time_ms: float) -> float:
        return GRAPH[0] + GRAPH[2] * time_ms / self.plan.edges_ms[-1]

    def _drag(self, point: Point) -> None:
        """Move the end of the range that was pressed. Anywhere else, draw a new range."""
        plan = self.plan
        x = point[0]
        bar = plan.bar_at((x - GRAPH[0]) / GRAPH[2] * plan.edges_ms[-1])
        if self._anchor_bar is None:
            to_start, to_end = abs(x - self._x(plan.start_ms)), abs(x - self._x(plan.end_ms))
            if min(to_start, to_end) <= _GRIP:
                self._anchor_bar = plan.last if to_start < to_end else plan.first
                return
            self._anchor_bar = bar
        plan.choose(self._anchor_bar, bar)

    def _draw_heading(self, canvas: Canvas) -> None:
        plan = self.plan
        count = len(self.plan.notes)
        x = GRAPH[0] + canvas.text(plan.bars_label, GRAPH[0], 102, 26, face="BoldItalic") + 18
        times = f"{theme.clock_text(plan.start_ms)} to {theme.clock_text(plan.end_ms)}"
        notes = counted(count, "note") if count else "No notes here: move or widen the range"
        canvas.text(f"{times}  ·  {notes}", x, 104, 17, theme.MUTED if count else theme.ORANGE)
        right: float = GRAPH[0] + GRAPH[2]
        for mod in reversed(plan.mods):
            right -= chip_ending_at(canvas, MODS[mod].label.upper(), right, 102, theme.GOLD) + 6

    def _draw_graph(self, canvas: Canvas) -> None:
        plan = self.plan
        left, top, width, height = GRAPH
        canvas.pressable((left - _GRIP, top - 6, width + 2 * _GRIP, height + 30), self._drag, drags=True)
        start, end = self._x(plan.start_ms), self._x(plan.end_ms)
        canvas.fill((start, top, end - start, height), theme.faded(theme.CYAN, 0.14))
        draw_density(canvas, GRAPH, self._density)
        for from_x, to_x in ((left, start), (end, left + width)):
            if to_x > from_x:
                canvas.fill((from_x, top, to_x - from_x, height), theme.faded(theme.INK, 0.55))
        for x in (start, end):
            canvas.fill((x - 1, top, 2, height), theme.CYAN)
            canvas.panel((x - 4, top + height / 2 - 14, 8, 28), theme.WHITE, 4)
        every = 1 << (plan.bar_count // 20).bit_length()
        free_x = 0.0
        for bar in range(0, plan.bar_count, every):
            if (x := self._x(plan.edges_ms[bar])) >= free_x:
                canvas.fill((x, top + height + 2, 1, 5), theme.FAINT)
                canvas.text(str(bar + 1), x, top + height + 17, 13, theme.FAINT, align="center")
                free_x = x + 32

    def _draw_summary(self, canvas: Canvas) -> None:
        laps = self.plan.laps
        canvas.panel((756, 264, 484, 400), theme.PANEL, 14, theme.EDGE)
        if laps.count:
            heading = f"{counted(laps.count, 'lap')}, {laps.clean_count:,} clean"
            canvas.text(laps.bars_label, _LEFT + _WIDTH, 302, 17, theme.MUTED, align="right")
        else:
            heading = "No laps yet"
        canvas.text(heading, _LEFT, 300, 26, face="BoldItalic", width=300)
        draw_laps(canvas, laps, _LEFT, 334, _WIDTH)
        note = "You can't fail here, and no score is stored."
        canvas.paragraph(note, (_LEFT, 590, 220, 48), 15, theme.FAINT)
        lit = bool(self.plan.notes)
        widgets.button(canvas, (_LEFT + _WIDTH - 180, 584, 180, 56), "START", self._start, lit, Menu.CONFIRM)
