"""Every stored run of a chart."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from take0.chart.entries import ChartEntry
from take0.files.errors import Take0Error
from take0.rules import Replay
from take0.rules.ghost import Ghost
from take0.screens.grades import badge_color, date_text
from take0.screens.navigator import Navigator
from take0.screens.racing import start_race
from take0.screens.replays import export_replay
from take0.screens.select.figures import with_key_mode
from take0.screens.select.ranks import draw_ranks
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.runs import StoredRun
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, Select
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.chips import draw_chips
from take0.ways.free import FreePlay
from take0.ways.watching import Watching

_ROWS = 10
_COLUMNS = {"Date": 136, "Rank": 290, "Score": 390, "Accuracy": 510, "With Breaks": 600, "Combo": 708}


@dataclass(eq=False)
class HistoryScreen(Screen):
    overlay = True

    app: App
    preferences: Preferences
    profile: Profile
    paths: Paths
    go: Navigator
    chart: ChartEntry
    title: str
    way: FreePlay  # how a race would be played

    def __post_init__(self) -> None:
        self.runs = self.profile.runs.history(self.chart.note_hash)
        self.index = 0
        kinds = {(run.conditions.ruleset_name, run.conditions.rate) for run in self.runs}
        bests = (self.profile.runs.best(self.chart.note_hash, *kind) for kind in kinds)
        self._best_ids = {best.run.id for best in bests if best}
        self._first = 0

    def commands(self) -> list[Command]:
        for_runs = [
            Command(Menu.UP, "Run", partial(self._move, -1)),
            Command(Menu.DOWN, "Run", partial(self._move, 1)),
            Command(Menu.CONFIRM, "Results", partial(self._with_replay, self._review)),
            Command(Select.WATCH_RUN, "Watch", partial(self._with_replay, self._watch)),
            Command(Select.RACE_RUN, "Race its ghost", partial(self._with_replay, self._race)),
            Command(Menu.SAVE, "Save its replay", partial(self._with_replay, self._save)),
        ]
        return [*(for_runs if self.runs else ()), Command(Select.CLOSE_HISTORY, "Back", self.app.pop)]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def draw(self, canvas: Canvas) -> None:
        chart = self.chart
        canvas.panel((100, 40, 1080, 604), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text("History", 136, 86, 32, theme.CYAN, "BoldItalic")
        name = f"{self.title}  ·  {with_key_mode(chart.difficulty_name, chart.keys)}"
        canvas.text(name, 1144, 88, 19, theme.MUTED, align="right", width=800)
        if self.runs:
            for label, x in _COLUMNS.items():
                widgets.caption(canvas, label, x, 140, theme.FAINT)
        self._first = widgets.first_row(self._first, self.index, _ROWS)
        for index, run in enumerate(self.runs[self._first : self._first + _ROWS], self._first):
            self._draw_run(canvas, run, index, 182 + 44 * (index - self._first))
        if not self.runs:
            advice = "No runs yet. Play this chart to its end, and it shows here."
            canvas.text(advice, 640, 340, 20, theme.MUTED, align="center")
        elif len(self.runs) > _ROWS:
            canvas.text(f"{self.index + 1} of {len(self.runs)}", 1144, 622, 13, theme.FAINT, align="right")
        widgets.hint_bar(canvas, self.commands())

    def _draw_run(self, canvas: Canvas, run: StoredRun, index: int, y: float) -> None:
        box = (120, y - 20, 1040, 40)
        chosen = index == self.index
        review = partial(self._with_replay, self._review)
        if canvas.hotspot(box, review if chosen else partial(self._move, index - self.index)) or chosen:
            canvas.panel(box, theme.RAISED, 8, theme.CYAN if chosen else None)
        result = run.result
        canvas.text(date_text(run.played_at), _COLUMNS["Date"], y, 16, theme.MUTED)
        draw_ranks(canvas, run, self.preferences.settings.rank_counts_breaks, _COLUMNS["Rank"], y, 20)
        canvas.text(f"{result.score:,}", _COLUMNS["Score"], y, 21, face="BoldItalic")
        canvas.text(f"{result.accuracy:.2f}%", _COLUMNS["Accuracy"], y, 17)
        canvas.text(f"{result.accuracy_with_breaks:.2f}%", _COLUMNS["With Breaks"], y, 17)
        canvas.text(f"{result.max_combo:,}", _COLUMNS["Combo"], y, 17)
        chips = [("Best", theme.GOLD)] if run.id in self._best_ids else []
        chips.append((result.badge, badge_color(result.badge)))
        chips += [(label, theme.VIOLET) for label in run.conditions.labels]
        if run.pauses:
            chips.append((f"Paused {run.pauses}×", theme.MUTED))
        chips.append((run.standing.label, theme.MUTED))
        draw_chips(canvas, [(label.upper(), color) for label, color in chips if label], 776, y, 378, 40, 12)

    def _with_replay(self, use: Callable[[Replay], object]) -> None:
        try:
            use(self.profile.runs.replay(self.runs[self.index]))
        except Take0Error as error:
            self.app.warn(error.brief)

    def _review(self, replay: Replay) -> None:
        played = f"PLAYED {date_text(self.runs[self.index].played_at)}"
        self.go.review(self.chart.path, replay, [(played, theme.MUTED)])

    def _watch(self, replay: Replay) -> None:
        self.go.play(Watching(path=self.chart.path, script=replay))

    def _race(self, replay: Replay) -> None:
        played = f"{self.runs[self.index].played_at.astimezone():%Y-%m-%d}"
        start_race(
            self.app, self.go, self.way, Ghost("Autoplay" if replay.auto else f"You, {played}", replay)
        )

    def _save(self, replay: Replay) -> None:
        name = f"{self.chart.title} {self.chart.keys}K {self.runs[self.index].result.score}"
        export_replay(self.app, self.paths, replay, name)

    def _move(self, steps: int) -> None:
        self.index = max(0, min(len(self.runs) - 1, self.index + steps))
