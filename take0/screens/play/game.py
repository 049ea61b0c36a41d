"""The screen on which a chart is played."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from take0.chart import Chart
from take0.files.errors import Take0Error
from take0.live.keysounds import Performance
from take0.live.sound import Sound
from take0.live.track import Track
from take0.modes.practice import Plan
from take0.playfield import guide
from take0.playfield.field import Playfield
from take0.playfield.hud import Hud, draw_speed
from take0.playfield.scenery import Scenery
from take0.rules import Conditions, Input
from take0.rules.judge import Verdict, gap_to
from take0.rules.replay import judged
from take0.rules.ruleset import FULL_GAUGE
from take0.screens.lanes import FEVER, LaneScreen, LaneSetup
from take0.screens.navigator import Navigator
from take0.store.profile import Profile
from take0.store.settings.model import clamped_offset
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import InSong, Select
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice
from take0.ways.free import FreePlay
from take0.ways.way import Remark, Way

_NUDGE_MS = 5
_LEAD_IN_MS = 3000  # the least time before the first note
_GUIDE_CLEARS_MS = 900  # before the first note
_SKIPPABLE_MS = 2000  # a shorter skip isn't offered
_LINGER_MS = 1200  # after the last judgment
_PRACTICE_MS = 6000  # on each side of where the song was paused

AnyWay = TypeVar("AnyWay", bound=Way)


class GameScreen(LaneScreen, Generic[AnyWay]):
    """Plays `track` in one way, which decides the rules, the labels and what is kept."""

    shows_best = True  # whether a contest is paced against the player's best run

    def __init__(
        self,
        app: App,
        sound: Sound,
        lanes: LaneSetup,
        profile: Profile,
        go: Navigator,
        way: AnyWay,
        track: Track,
    ) -> None:
        self.profile = profile
        self.go = go
        self.way = way
        self.track = track
        self.run = way.new_run(track.chart)
        chart, conditions = self.run.chart, self.run.conditions
        fade = next((mod.removeprefix("fade-") for mod in conditions.mods if mod.startswith("fade-")), "")
        playfield = Playfield(
            chart.keys,
            replace(lanes.view(chart.keys), rate=conditions.rate, fade=fade, scratch=chart.has_scratch),
        )
        playfield.follow(self.run.judge.chart, track.chart.end_ms)
        chips = [(f"{chart.keys}K", theme.CYAN)]
        if chart.info.difficulty_name:
            chips.append((chart.info.difficulty_name.upper(), theme.WHITE))
        scenery = Scenery(playfield, track.cover, track.title, track.artist, chips, way.labels)
        self._lead_in_ms = _LEAD_IN_MS * conditions.rate
        start_ms = min(-self._lead_in_ms / 3, chart.start_ms - self._lead_in_ms)
        super().__init__(app, sound, lanes, track.audible, scenery, start_ms)
        self.hud = Hud(scenery, lanes.labels(chart.keys), lanes.fever_label(chart.keys))
        self.song_offset_ms = profile.song_offsets.get(track.audio_key, 0)
        self.transport.offset_ms += self.song_offset_ms
        self.transport.rate = conditions.rate
        self.transport.keeps_pitch = lanes.settings.keep_pitch
        self._is_contest = isinstance(way, FreePlay) and way.script is None
        is_paced = self._is_contest and self.shows_best
        self._best = _best_verdicts(profile, chart, conditions) if is_paced else []
        self.concluded = False
        self._remarks: list[Remark] = []
        self._nudged = False
        self.cue_keysounds()
        self.begin()

    def cue_keysounds(self) -> None:
        """Tie the keysounds to a new `run`, unless the player wants them all on time."""
        self._performance: Performance | None = None
        if self.track.mix and not self.lanes.settings.keysounds_on_time:
            self._performance = Performance(self.track.mix, self.run, self.transport)

    def begin(self) -> None:
        """Set up what a subclass needs. It is called at the end of `__init__`."""

    @property
    def is_over(self) -> bool:
        return self.run.judge.over

    def commands(self) -> list[Command]:
        offset = f"Song offset {self.song_offset_ms:+} ms" if self.song_offset_ms else "Song offset"
        commands = [
            *super().commands(),
            Command(InSong.EARLIER, offset, partial(self._nudge, -_NUDGE_MS)),
            Command(InSong.LATER, offset, partial(self._nudge, _NUDGE_MS)),
            Command(InSong.SLIGHTLY_EARLIER, offset, partial(self._nudge, -1), hint=False),
            Command(InSong.SLIGHTLY_LATER, offset, partial(self._nudge, 1), hint=False),
            Command(InSong.SKIP, "Skip", self._skip, hint=False),
        ]
        if self.way.can_retry:
            commands.append(Command(InSong.RETRY, self.retry_label, self.retry))
        return commands

    def pause_choices(self) -> Sequence[Choice]:
        choices = []
        if self.way.can_retry:
            choices.append(Choice(self.retry_label, self.retry, InSong.RETRY))
        if self.way.can_retry and self._is_contest:
            choices.append(Choice("Practise from here", self._practise, Select.PRACTICE))
        return [*choices, Choice(self.way.leave_label, self._abandon, InSong.LEAVE)]

    def leave(self) -> None:
        super().leave()
        if self._performance:
            self._performance.catch_up()
        self.conclude_if_over()
        if not self.run.judge.over:
            self.run.pause()
        if self._nudged:  # stored here and not in mid-song, because it waits for the disk
            self._nudged = False
            self.profile.song_offsets[self.track.audio_key] = self.song_offset_ms

    def pause(self, reason: str = "") -> None:
        if self.run.judge.over:  # nothing is left to protect, and leaving would skip the results
            self.end()
        else:
            super().pause(reason)

    def retry(self) -> None:
        self.app.replace(self.go.game_screen(self.way, self.track))

    def end(self) -> None:
        self.conclude_if_over()
        if self.way.audience.ends_program:
            self.app.quit()
        elif self.way.shows_results:
            self.app.replace(self.go.results_screen(self.way, self.track, self.run, self._remarks))
        else:
            self.app.pop()

    def conclude_if_over(self) -> None:
        if self.run.judge.over and not self.concluded:
            self.concluded = True
            self._remarks = self.way.conclude(self.run, self.profile)
            if self.way.is_for_board(self.run):
                self.go.post_run(self.run, self.way.path)
            try:
                self.way.audience.hear_run(self.run)
            except Take0Error as error:
                self.app.warn(error.brief)

    def on_control(self, control: int, down: bool, time_ms: int) -> None:
        """A pad has no button to spare, so its fever button also skips."""
        if control == FEVER and down and self.app.pads.in_use and self._skip_label():
            self._skip()
        else:
            super().on_control(control, down, time_ms)

    def on_lane(self, lane: int, down: bool, time_ms: int) -> None:
        if not self._is_warming_up(time_ms):
            (self._performance or self.run).play(Input(time_ms, "down" if down else "up", lane))

    def is_holding(self, lane: int) -> bool:
        return self.run.judge.lanes[lane].holding

    def on_fever(self, time_ms: int) -> None:
        self.run.play(Input(time_ms, "fever"))

    def advance(self) -> None:
        judge = self.run.judge
        self.run.advance(math.floor(self.time_ms), self.lanes.down(self.keys))
        if self.lanes.settings.auto_fever and judge.gauge >= FULL_GAUGE:
            self.on_fever(math.floor(self.time_ms))
        if judge.over:
            self.conclude_if_over()
            plays_outro = self.way.shows_results and not (self.way.audience.ends_program or judge.failed)
            if self.time_ms >= max(self.track.length_ms if plays_outro else 0, judge.time_ms + _LINGER_MS):
                self.end()

    def draw(self, canvas: Canvas) -> None:
        judge, scenery = self.run.judge, self.scenery
        plain = self.playfield.view
        self.playfield.view = self.way.view(plain, judge)
        self.hud.prepare(canvas)
        self.begin_frame(canvas)
        down = [lane.down for lane in judge.lanes] if self.run.script else self.lanes.down(self.keys)
        with scenery.region(canvas, self.playfield.column(canvas)):
            view_ms = judge.time_ms if judge.failed else self.view_ms
            self.hud.draw_field(canvas, judge, self.time_ms, view_ms, down)
            draw_speed(canvas, self.playfield)
            self.draw_message(canvas)
            if judge.failed:
                self._draw_failure(canvas)
        self.hud.show_score(canvas, judge, self.lanes.settings.rank_counts_breaks)
        self.show_pace(canvas)
        scenery.show_progress(canvas, self.time_ms, self.track.length_ms)
        self.playfield.view = plain

    def show_pace(self, canvas: Canvas) -> None:
        if self._best:
            self.hud.show_gap(canvas, gap_to(self._best, self.run.judge))

    @property
    def retry_label(self) -> str:
        return "Retry" if self.run.script is None else "Watch again"

    def _is_warming_up(self, time_ms: float) -> bool:
        """Whether the key guide shows. Keys tried then never reach the run, so they cost nothing."""
        return time_ms < self.run.chart.start_ms - _GUIDE_CLEARS_MS * self.run.conditions.rate

    def _abandon(self) -> None:
        self.way.abandon(self.run, self.profile)
        self.app.pop()

    def _practise(self) -> None:
        here_ms = max(0, round(self.reached_ms))
        span_ms = (max(0, here_ms - _PRACTICE_MS), here_ms + _PRACTICE_MS)
        plan = Plan(self.track.chart, self.run.conditions, span_ms)
        self.app.replace(self.go.practice_screen(self.track, plan))

    def _nudge(self, step_ms: int) -> None:
        offset_ms = clamped_offset(self.song_offset_ms + step_ms)
        self.transport.offset_ms += offset_ms - self.song_offset_ms
        self.song_offset_ms = offset_ms
        self._nudged = True

    def draw_message(self, canvas: Canvas) -> None:
        playfield, hud = self.playfield, self.hud
        if self.countdown:
            guide.draw_countdown(canvas, playfield, self.countdown)
        elif self._is_warming_up(self.time_ms):
            heading, fever = ("READY", hud.fever_label) if self.run.script is None else ("WATCH", "")
            guide.draw_key_guide(canvas, playfield, heading, hud.lane_labels, fever)
        if label := self._skip_label():
            key = self.lanes.fever_label(self.keys) if canvas.pad_buttons else "Enter"
            guide.draw_prompt(canvas, playfield, key, label, playfield.view.y(510))
        canvas.hotspot(playfield.view.box(playfield.lanes.left, 490, playfield.lanes.width, 40), self._skip)

    def _draw_failure(self, canvas: Canvas) -> None:
        progress = theme.ease_out((self.time_ms - self.run.judge.time_ms) / 500)
        canvas.fill(self.playfield.column(canvas), theme.faded((46, 4, 16), 0.85 * progress))
        x = self.playfield.lanes.center
        canvas.text("FAILED", x, 330, 68, theme.RED, "BoldItalic", "center", glow=theme.RED, alpha=progress)

    def _skip_label(self) -> str:
        if self.run.judge.over:
            long_outro = self.track.length_ms - self.time_ms > _SKIPPABLE_MS
            return "Results" if long_outro and not self.run.judge.failed else ""
        long_intro = self.run.chart.start_ms - self._lead_in_ms - self.reached_ms > _SKIPPABLE_MS
        return "Skip the intro" if long_intro else ""

    def _skip(self) -> None:
        if self.run.judge.over:
            self.end()
        elif self._skip_label():
            self.jump(self.run.chart.start_ms - self._lead_in_ms)


def _best_verdicts(profile: Profile, chart: Chart, conditions: Conditions) -> list[Verdict]:
    """The verdicts of the player's best run, if there is one that can be read."""
    with suppress(Take0Error):
        if best := profile.runs.best(chart.note_hash, conditions.ruleset_name, conditions.rate):
            return judged(chart, profile.runs.replay(best.run)).verdicts
    return []
