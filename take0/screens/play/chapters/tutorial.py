"""The tutorial's screen: a card says what to do, and counts how often it was done."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from take0.modes.chapters import TUTORIAL_KEY
from take0.playfield.scenery import LEFT_SIDE, SIDE_WIDTH
from take0.rules.judge import Judge
from take0.rules.ruleset import Judgment
from take0.screens.play.game import GameScreen
from take0.ui import theme, widgets
from take0.ui.input.bindings import Menu
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice, tell
from take0.ways.tutorial import BREATH_MS, LESSONS, Tutorial, lesson_key

_CARD = (LEFT_SIDE - 18, 236, SIDE_WIDTH + 36, 222)


class TutorialScreen(GameScreen[Tutorial]):
    retry_label = "Restart this lesson"

    def begin(self) -> None:
        self._speed = self.playfield.view.speed  # as the lesson began

    @property
    def progress(self) -> int:
        judge = self.run.judge
        speed_changes = 0 if self.playfield.view.speed == self._speed else 1
        by_lesson = (_hits(judge), _holds(judge), speed_changes, len(judge.tier_changes), _since_fault(judge))
        return by_lesson[self.way.number]

    def pause_choices(self) -> Sequence[Choice]:
        return [
            *super().pause_choices(),
            Choice("Skip the tutorial", partial(self._finish, "Tutorial skipped"), Menu.SKIP_TUTORIAL),
        ]

    def leave(self) -> None:
        super().leave()
        if self.way.number:  # stored here and not in mid-song, because it waits for the disk
            self.profile.cleared[lesson_key(self.way.number)] = True

    def retry(self) -> None:
        self.app.replace(self.go.game_screen(replace(self.way, from_ms=BREATH_MS), self.track))

    def end(self) -> None:
        self.retry()  # the song ran out before the lesson was done

    def advance(self) -> None:
        super().advance()
        number = self.way.number
        if self.app.top is not self or self.progress < LESSONS[number].needed:
            return
        fevers = self.run.judge.tier_changes if LESSONS[number].title == "Fever" else []
        if fevers and self.time_ms <= fevers[0].time_ms + BREATH_MS:  # time to see the fever
            return
        if number + 1 < len(LESSONS):
            self.way = replace(self.way, number=number + 1, from_ms=self.time_ms + BREATH_MS)
            self.run = self.way.new_run(self.track.chart)
            self._speed = self.playfield.view.speed
        else:
            self._finish("That's all of it")

    def _finish(self, title: str) -> None:
        self.profile.cleared[TUTORIAL_KEY] = True
        self.app.pop()
        tell(self.app, title, "The first chapter is open. Every song is in Free play too.", theme.GOLD)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.scenery.show(canvas, _CARD, (self.way.number, self.progress), partial(self._draw_card, canvas))

    def _draw_card(self, canvas: Canvas) -> None:
        lesson = LESSONS[self.way.number]
        text = lesson.text.format(keys=" ".join(self.hud.lane_labels), fever=self.hud.fever_label)
        canvas.panel(_CARD, theme.SOLID_PANEL, 14, theme.GOLD)
        widgets.caption(canvas, f"Lesson {self.way.number + 1} of {len(LESSONS)}", LEFT_SIDE, 264, theme.GOLD)
        canvas.text(lesson.title, LEFT_SIDE, 296, 32, face="BoldItalic")
        canvas.paragraph(text, (LEFT_SIDE, 322, SIDE_WIDTH, 102), 18, theme.WHITE)
        canvas.text("To skip it all, pause with Esc.", LEFT_SIDE, 440, 14, theme.MUTED)
        for step in range(lesson.needed):
            x = LEFT_SIDE + SIDE_WIDTH - 8 - 24 * (lesson.needed - 1 - step)
            canvas.dot(x, 296, 8, theme.GREEN if step < self.progress else theme.HOVER)


def _hits(judge: Judge) -> int:
    return sum(verdict.error_ms is not None for verdict in judge.verdicts)


def _holds(judge: Judge) -> int:
    tails = {(note.lane, note.end_ms) for note in judge.chart.notes if note.is_hold}
    return sum(v.error_ms is not None and (v.lane, v.time_ms - v.error_ms) in tails for v in judge.verdicts)


def _since_fault(judge: Judge) -> int:
    """One for the first Fault, and one for each hit after it."""
    later = list(dropwhile(lambda verdict: verdict.judgment is not Judgment.FAULT, judge.verdicts))
    return bool(later) + sum(verdict.error_ms is not None for verdict in later)
