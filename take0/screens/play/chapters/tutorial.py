"""The tutorial: notes keep coming until each lesson has been done."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from take0.chart import Chart, Note
from take0.chart.grid import round_ms
from take0.files.bundled import bundled_folder
from take0.live.track import Track
from take0.modes.chapters import TUTORIAL_KEY
from take0.playfield.scenery import LEFT_SIDE, SIDE_WIDTH
from take0.rules import Conditions
from take0.rules.judge import Judge
from take0.rules.ruleset import FULL_GAUGE
from take0.rules.run import Run
from take0.screens.context import Context
from take0.screens.play.game import GameScreen
from take0.screens.play.launch import Request, load_then
from take0.ui import theme, widgets
from take0.ui.input.bindings import InSong
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice, tell

_CHART = "paper-lanterns-4k-beginner.note"
_LANES = (1, 2, 0, 3, 2, 1, 3, 0)
_BREATH_MS = 2500  # between lessons
_CARD = (LEFT_SIDE - 18, 236, SIDE_WIDTH + 36, 200)


class Lesson(NamedTuple):
    title: str
    text: str
    needed: int
    beats_apart: int
    hold_beats: int = 0


LESSONS = (
    Lesson("Taps", "Press {keys} as each note meets the line.", 4, 2),
    Lesson("Holds", "Keep the key down through a long note, and let go as its end meets the line.", 2, 4, 2),
    Lesson(
        "Speed", "Press Up or Down. Faster notes stand farther apart, and the music stays the same.", 1, 2
    ),
    Lesson(
        "Fever", "Good hits fill the gauge at the bottom. When it is full, press {fever} to score more.", 1, 1
    ),
)


def open_tutorial(context: Context) -> None:
    request = Request(path=bundled_folder() / "charts" / _CHART)
    marks = context.scores.cleared
    reached = (number for number in range(len(LESSONS)) if _lesson_key(number) in marks)
    number = 0 if TUTORIAL_KEY in marks else max(reached, default=0)
    load_then(context, request, lambda track, _: context.app.push(TutorialScreen(context, track, number)))


def _lesson_key(number: int) -> str:
    return f"{TUTORIAL_KEY}.reached-{number}"


def lesson_chart(track: Track, lesson: Lesson, from_ms: float) -> Chart:
    grid = track.chart.grid
    beats_ms = [
        round_ms(line.time_ms) for line in grid.lines(from_ms, max(from_ms + 10_000, track.length_ms))
    ]
    starts = range(0, len(beats_ms) - lesson.hold_beats, lesson.beats_apart)
    notes = (
        Note(beats_ms[beat], _LANES[n % 8], beats_ms[beat + lesson.hold_beats])
        for n, beat in enumerate(starts)
    )
    info = replace(track.chart.info, difficulty_name="Tutorial")
    return replace(track.chart, keys=4, notes=tuple(notes), info=info, modified=False)


class TutorialScreen(GameScreen):
    def __init__(self, context: Context, track: Track, number: int = 0) -> None:
        self.number = number
        self._speed = context.settings.speed
        run = self._run_for(track, _BREATH_MS)

        def again(*_: object) -> None:
            context.app.replace(TutorialScreen(context, track, self.number))

        super().__init__(context, replace(track, chart=run.chart), run, again, again, plays_outro=False)
        self.scenery.labels = []

    @property
    def progress(self) -> int:
        judge = self.run.judge
        return (
            _hits(judge),
            _holds(judge),
            self.playfield.view.speed != self._speed,
            len(judge.tier_changes),
        )[self.number]

    def leave(self) -> None:
        super().leave()
        if self.number:  # not in mid-song, because it waits for the disk
            self.context.scores.cleared[_lesson_key(self.number)] = True

    def pause_choices(self) -> Sequence[Choice]:
        return [
            Choice("Restart this lesson", self._retry, InSong.RETRY),
            Choice("Leave, and go on from here later", self.app.pop, InSong.LEAVE),
        ]

    def advance(self) -> None:
        super().advance()
        if self.app.top is not self or self.progress < LESSONS[self.number].needed:
            return
        if self.number + 1 < len(LESSONS):
            self.number, self._speed = self.number + 1, self.playfield.view.speed
            self.run = self._run_for(self.track, self.time_ms + _BREATH_MS)
        elif self.time_ms > self.run.judge.tier_changes[0].time_ms + _BREATH_MS:  # time to see the fever
            self.context.scores.cleared[TUTORIAL_KEY] = True
            self.app.pop()
            tell(
                self.app,
                "That's all of it",
                "The first chapter is open. Every song is in Free play too.",
                theme.GOLD,
            )

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.scenery.show(canvas, _CARD, (self.number, self.progress), partial(self._draw_card, canvas))

    def _run_for(self, track: Track, from_ms: float) -> Run:
        run = Run(lesson_chart(track, LESSONS[self.number], from_ms), conditions=Conditions(("no-fail",)))
        run.judge.gauge = FULL_GAUGE - 30 if self.number == len(LESSONS) - 1 else 0  # a few hits from full
        return run

    def _draw_card(self, canvas: Canvas) -> None:
        lesson = LESSONS[self.number]
        text = lesson.text.format(keys=" ".join(self.hud.lane_labels), fever=self.hud.fever_label)
        canvas.panel(_CARD, theme.SOLID_PANEL, 14, theme.GOLD)
        widgets.caption(canvas, f"Lesson {self.number + 1} of {len(LESSONS)}", LEFT_SIDE, 264, theme.GOLD)
        canvas.text(lesson.title, LEFT_SIDE, 296, 32, face="BoldItalic")
        canvas.paragraph(text, (LEFT_SIDE, 322, SIDE_WIDTH, 102), 18, theme.WHITE)
        for step in range(lesson.needed):
            x = LEFT_SIDE + SIDE_WIDTH - 8 - 24 * (lesson.needed - 1 - step)
            canvas.dot(x, 296, 8, theme.GREEN if step < self.progress else theme.HOVER)


def _hits(judge: Judge) -> int:
    return sum(verdict.error_ms is not None for verdict in judge.verdicts)


def _holds(judge: Judge) -> int:
    tails = {(note.lane, note.end_ms) for note in judge.chart.notes if note.is_hold}
    return sum(v.error_ms is not None and (v.lane, v.time_ms - v.error_ms) in tails for v in judge.verdicts)
