"""The results of a run."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from take0.chart.model import short_hash
from take0.files.disk import write_atomically
from take0.files.errors import Take0Error
from take0.files.names import legal_name, unused
from take0.live.track import Track
from take0.modes.practice import Plan
from take0.online.boards import Boards
from take0.online.viewing import EVENT_BOARD, chart_board
from take0.playfield.hud import JUDGMENT_COLORS
from take0.rules import Conditions
from take0.rules.review import figures_of, worst_stretch
from take0.rules.ruleset import Judgment, other_ruleset
from take0.rules.run import Run
from take0.screens.grades import badge_color, rank_color
from take0.screens.navigator import Navigator
from take0.screens.pieces import counted
from take0.screens.play.results.details import Details, mean_text
from take0.screens.play.results.graph import ErrorGraph
from take0.screens.racing import OUTCOME_RIGHT, draw_outcome
from take0.screens.replays import export_replay
from take0.screens.standings import draw_sending, draw_standings
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.settings.model import clamped_offset
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, OnBoard, Results
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.chips import draw_chips
from take0.ways.event import EventPlay
from take0.ways.free import FreePlay
from take0.ways.practice import Practice
from take0.ways.race import Race
from take0.ways.watching import Watching
from take0.ways.way import Remark, Way

_REVEAL_S = 0.8
_PICTURE_SIZE = (1920, 1080)
_ACTIONS_Y = 624


class FinishedRun(NamedTuple):
    way: Way
    track: Track
    run: Run
    remarks: list[Remark]


@dataclass(eq=False)
class ResultsScreen(Screen):
    app: App
    preferences: Preferences
    profile: Profile
    paths: Paths
    boards: Boards
    go: Navigator
    finished: FinishedRun

    def __post_init__(self) -> None:
        self.way, self.track, played, _ = self.finished
        self.shows_details = False
        self._offset_applied = ""  # says what was done
        self._shown_s = self.app.now()
        self._revealed = 1.0 if self.preferences.settings.reduced_motion else 0.0
        self._show(played, self.finished.remarks)

    def _show(self, run: Run, remarks: list[Remark]) -> None:
        self.run, self.remarks = run, remarks
        self.result = self.run.judge.result()
        self.figures = figures_of(self.run.judge.verdicts)
        self.stretch = worst_stretch(self.run.judge)
        self._practice: list[Command] = []  # the command to practise the worst stretch, if there is one
        if self.stretch:
            practise = partial(self._practise, self.stretch)
            self._practice.append(Command(Results.PRACTICE, "Practise this part", practise))
        self._graph = ErrorGraph(self.run.judge, self.stretch)
        self._details = Details(self.run.judge, self.figures)

    @property
    def animating(self) -> bool:
        return self._revealed < 1

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CLOSE, "Continue", self.app.pop),
            Command(Results.RETRY, "Retry", self._retry),
            Command(Menu.SWITCH, "Score" if self.shows_details else "Details", self._turn_page),
            self._ruleset_command(),
            *self._practice,
            *self._offset_commands(),
            Command(Results.WATCH, "Watch replay", self._watch),
            Command(OnBoard.OPEN, "Score board", self._open_board, hint=False),
            Command(Menu.SAVE, "Save replay", self._save_replay),
            Command(Results.SAVE_PICTURE, "Save picture", self._save_picture),
        ]

    def draw(self, canvas: Canvas) -> None:
        self._revealed = max(self._revealed, theme.ease_out((self.app.now() - self._shown_s) / _REVEAL_S))
        self._draw_run(canvas)
        self._draw_actions(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _retry(self) -> None:
        self.app.replace(self.go.game_screen(self.way, self.track))

    def _ruleset_command(self) -> Command:
        other = other_ruleset(self.run.conditions.ruleset_name)
        return Command(Results.OTHER_RULESET, f"Under {other.title()}", partial(self._see_under, other))

    def _see_under(self, ruleset: str) -> None:
        """Judge the same key presses by `ruleset`. Nothing is stored."""
        _, _, played, remarks = self.finished
        own = played.conditions.ruleset_name
        if ruleset == own:
            self._show(played, remarks)
            return
        run = Run(played.chart, played.replay().under(ruleset))
        run.finish()
        remarks = [(f"PLAYED UNDER {own.upper()}, SEEN UNDER {ruleset.upper()}", theme.CYAN)]
        if played.judge.failed:
            remarks.append(("THE RUN ENDED EARLY", theme.ORANGE))
        self._show(run, remarks)

    def _watch(self) -> None:
        self.app.push(self.go.game_screen(Watching(script=self.run.replay()), self.track))

    def _open_board(self) -> None:
        track, chart, way = self.track, self.track.chart, self.way
        if isinstance(way, EventPlay):
            self.app.push(self.go.event_board_screen(way.event, self.track.cover))
            return
        own = replace(way.conditions, stage=None) if isinstance(way, FreePlay) else Conditions()
        conditions = own.under(self.run.conditions.ruleset_name)
        race = FreePlay(path=track.path, song=way.song, art=way.art, conditions=conditions)
        about = f"{chart.keys}K {chart.info.difficulty_name}"
        self.app.push(self.go.chart_board_screen(race, chart.note_hash, track.title, about, track.cover))

    def _practise(self, span_ms: tuple[int, int]) -> None:
        plan = Plan(self.track.chart, self.run.conditions, span_ms)
        if plan.notes:
            self.app.push(self.go.game_screen(Practice(plan=plan), self.track))
        else:
            self.app.push(self.go.practice_screen(self.track, plan))

    def _save_replay(self) -> None:
        name = f"{self.track.title} {self.track.chart.keys}K {self.result.score}"
        export_replay(self.app, self.paths, self.run.replay(), name)

    def _offset_commands(self) -> list[Command]:
        if self.finished.run.script is not None or self._offset_applied or not self.figures.clearly_off:
            return []
        step = f"{round(self.figures.mean_ms):+} ms"
        return [
            Command(Results.SONG_OFFSET, f"Song offset {step}", self._apply_to_song, hint=False),
            Command(Results.GLOBAL_OFFSET, f"Global offset {step}", self._apply_globally, hint=False),
        ]

    def _turn_page(self) -> None:
        self.shows_details = not self.shows_details

    def _apply_to_song(self) -> None:
        if not self._offset_applied:  # a double click can reach the button before it is gone
            offsets, key = self.profile.song_offsets, self.track.audio_key
            offset_ms = clamped_offset(offsets.get(key, 0) + round(self.figures.mean_ms))
            offsets[key] = offset_ms
            self._offset_applied = f"This song's offset is now {offset_ms:+} ms."

    def _apply_globally(self) -> None:
        if not self._offset_applied:
            offset_ms = clamped_offset(self.preferences.settings.offset + round(self.figures.mean_ms))
            self.preferences.change(offset=offset_ms)
            self._offset_applied = f"The global offset is now {offset_ms:+} ms."

    def _save_picture(self) -> None:
        self._revealed = 1.0
        canvas = Canvas.offscreen(_PICTURE_SIZE, self.app.fonts, self.app.poll)
        self._draw_run(canvas)
        self._draw_stretch_text(canvas)
        name = f"{legal_name(self.track.title)} {self.track.chart.keys}K {self.result.score}.png"
        path = unused(self.paths.data / "pictures" / name)
        try:
            write_atomically(path, canvas.png())
        except Take0Error as error:
            self.app.warn(str(error))
        else:
            self.app.toasts.show(f"Picture saved as {path}")

    def _draw_run(self, canvas: Canvas) -> None:
        """Draw all that belongs in a saved picture."""
        canvas.backdrop(self.track.cover)
        widgets.header(canvas, "Failed" if self.result.failed else "Results")
        if isinstance(self.way, Race):
            ghost = self.way.ghost
            draw_outcome(canvas, ghost.name, ghost.score, ghost.lead_of(self.finished.run.judge))
        self._draw_conditions(canvas)
        self._draw_song(canvas)
        canvas.panel((384, 84, 856, 572), edge=theme.EDGE, radius=16)
        if self.shows_details:
            self._details.draw(canvas)
        else:
            self._draw_score(canvas)
            self._draw_counts(canvas)
        figures = self.figures
        timing = f"Mean {mean_text(figures)}   ·   Spread {figures.spread_ms:.1f} ms"
        timing += f"   ·   {figures.early:,} early, {figures.late:,} late"
        canvas.text(timing if figures.hits else "No note was hit", 424, 424, 16, face="Bold", width=470)
        self._graph.draw(canvas)

    def _draw_conditions(self, canvas: Canvas) -> None:
        pauses = self.run.pauses
        chips = [(label, theme.GOLD) for label in self.run.conditions.labels]
        chips.append((counted(pauses, "pause"), theme.ORANGE) if pauses else ("No pauses", theme.MUTED))
        chips = [(label.upper(), color) for label, color in chips]
        width = sum(widgets.chip_width(canvas, label, 14) + 8 for label, _ in chips)
        if isinstance(self.way, Race):
            width = min(width, 1240 - OUTCOME_RIGHT)
        draw_chips(canvas, chips, 1248 - width, 43, width)

    def _draw_stretch_text(self, canvas: Canvas) -> None:
        text = "A clean run"
        if self.stretch:
            text = "Worst part " + " – ".join(map(theme.clock_text, self.stretch))
        canvas.text(text, 424, _ACTIONS_Y, 16, theme.MUTED)

    def _draw_actions(self, canvas: Canvas) -> None:
        widgets.button(canvas, (60, 536, 288, 44), "Retry", self._retry, action=Results.RETRY)
        widgets.button(canvas, (60, 592, 288, 44), "Continue", self.app.pop, lit=True, action=Menu.CONFIRM)
        placed = list(zip((708, 960), self._offset_commands(), strict=False))
        if self._practice and self._graph.stretch_box:
            canvas.hotspot(self._graph.stretch_box, self._practice[0].run)
            placed.append((424, self._practice[0]))
        else:
            self._draw_stretch_text(canvas)
        for left, command in placed:
            box = (left, _ACTIONS_Y - 18, 240, 36)
            widgets.button(canvas, box, command.label, command.run, action=command.action)
        if self._offset_applied:
            canvas.text(self._offset_applied, 1200, _ACTIONS_Y, 16, theme.GREEN, align="right")

    def _draw_song(self, canvas: Canvas) -> None:
        """With a board to show, the cover makes room for it."""
        track, chart = self.track, self.track.chart
        canvas.panel((40, 84, 328, 572), edge=theme.EDGE, radius=16)
        if self.boards.is_named:
            canvas.picture(track.cover, (60, 104, 72, 72))
            canvas.text(track.title, 144, 126, 22, face="Bold", width=204)
            canvas.text(track.artist, 144, 155, 16, theme.MUTED, width=204)
            self._draw_board(canvas)
            y = 202
        else:
            canvas.picture(track.cover, (60, 104, 288, 288))
            canvas.text(track.title, 60, 422, 26, face="Bold", width=288)
            canvas.text(track.artist, 60, 452, 18, theme.MUTED, width=288)
            y = 490
        x = 60 + widgets.chip(canvas, f"{chart.keys}K", 60, y, theme.CYAN, 15, solid=True) + 10
        canvas.text(chart.info.difficulty_name, x, y, 17, face="Bold", width=256 - x)
        canvas.text(f"#{short_hash(chart.note_hash)}", 348, y, 15, theme.MUTED, align="right")

    def _draw_board(self, canvas: Canvas) -> None:
        in_event, ruleset = isinstance(self.way, EventPlay), self.run.conditions.ruleset_name
        board = EVENT_BOARD if in_event else chart_board(self.track.chart.note_hash, ruleset)
        caption = "Event board" if in_event else f"{ruleset} board"
        canvas.fill((60, 228, 288, 1), theme.EDGE)
        draw_standings(canvas, (60, 238, 288, 198), caption, self.boards.page(board), self._open_board)
        if self.run.script is None:
            draw_sending(canvas, (60, 444, 288, 86), self.boards, self.run, in_event)

    def _draw_score(self, canvas: Canvas) -> None:
        result = self.result
        widgets.caption(canvas, "Score", 424, 114)
        canvas.digits(f"{round(result.score * self._revealed):,}", 420, 164, 84, theme.WHITE)
        draw_chips(canvas, self.remarks, 424, 228, 552)
        figures = [("Accuracy", f"{result.accuracy:.2f}%"), ("Max combo", f"{result.max_combo:,}")]
        if result.timed_accuracy is None:
            figures.insert(1, ("With breaks", f"{result.accuracy_with_breaks:.2f}%"))
        for column, (label, value) in enumerate(figures):
            widgets.caption(canvas, label, 424 + 176 * column, 268)
            canvas.text(value, 424 + 176 * column, 298, 34, theme.CYAN, "BoldItalic", width=164)
        rank = result.rank(self.preferences.settings.rank_counts_breaks)
        color = rank_color(rank)
        canvas.panel((984, 98, 224, 224), theme.faded(color, 0.09), 112, color)
        canvas.text("RANK", 1096, 142, 13, theme.MUTED, "Bold", "center")
        canvas.text(rank, 1092, 208, 96, color, "BoldItalic", "center", glow=color, alpha=self._revealed)
        if badge := result.badge.upper():
            left = 1096 - widgets.chip_width(canvas, badge, 18) / 2
            widgets.chip(canvas, badge, left, 302, badge_color(result.badge), 18, solid=True)
        elif (strict := result.rank(counts_breaks=True)) != rank:
            label = f"{strict} WITH BREAKS"
            left = 1096 - widgets.chip_width(canvas, label, 18) / 2
            widgets.chip(canvas, label, left, 302, rank_color(strict), 18, solid=True)

    def _draw_counts(self, canvas: Canvas) -> None:
        canvas.fill((424, 334, 776, 1), theme.EDGE)
        most = max(1, *self.result.counts.values())
        for column, judgment in enumerate(Judgment):
            x = 424 + 132 * column
            count = self.result.counts[judgment]
            color = JUDGMENT_COLORS[judgment]
            canvas.text(judgment.value.upper(), x, 352, 15, color, "BoldItalic")
            canvas.digits(str(count), x, 375, 24, theme.WHITE if count else theme.FAINT)
            widgets.meter(canvas, (x, 393, 116, 5), count / most * self._revealed, (color, color))
