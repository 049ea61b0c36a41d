"""The tutorial: notes keep coming until each lesson has been done."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from take0.chart import Chart, Note
from take0.chart.grid import round_ms
from take0.files.bundled import bundled_folder
from take0.modes.chapters import TUTORIAL_KEY
from take0.rules import Conditions
from take0.rules.ruleset import FULL_GAUGE
from take0.rules.run import Run
from take0.ways.way import Way

BREATH_MS = 2500  # before each lesson
_CHART = "paper-lanterns-4k-beginner.note"
_LANES = (1, 2, 0, 3, 2, 1, 3, 0)


class Lesson(NamedTuple):
    title: str
    text: str
    needed: int
    beats_apart: int
    hold_beats: int = 0


# Progress is stored by a lesson's place, so a new one goes last.
LESSONS = (
    Lesson("Taps", "Press {keys} as each note meets the line.", 4, 2),
    Lesson("Holds", "Keep the key down through a long note, and let go as its end meets the line.", 2, 4, 2),
    Lesson(
        "Speed", "Press Up or Down. Faster notes stand farther apart, and the music stays the same.", 1, 2
    ),
    Lesson(
        "Fever", "Good hits fill the gauge at the bottom. When it is full, press {fever} to score more.", 1, 1
    ),
    Lesson(
        "Faults",
        "A press with no note near is a Fault. It costs HP, but not your combo. Try one, then hit two notes.",
        3,
        4,
    ),
)


def lesson_key(number: int) -> str:
    """What `Profile.cleared` holds once the player has reached a lesson."""
    return f"{TUTORIAL_KEY}.reached-{number}"


@dataclass(frozen=True, kw_only=True)
class Tutorial(Way):
    """The lesson `number`, with notes on the beats from `from_ms` on."""

    number: int = 0
    from_ms: float = BREATH_MS

    shows_results = False
    leave_label = "Leave, and go on from here later"

    @classmethod
    def resumed(cls, cleared: Container[str]) -> Self:
        reached = [number for number in range(len(LESSONS)) if lesson_key(number) in cleared]
        number = 0 if TUTORIAL_KEY in cleared else max(reached, default=0)
        return cls(path=bundled_folder() / "charts" / _CHART, number=number)

    def new_run(self, chart: Chart) -> Run:
        lesson, to_ms = LESSONS[self.number], max(self.from_ms + 10_000, chart.end_ms)
        beats_ms = [round_ms(line.time_ms) for line in chart.grid.lines(self.from_ms, to_ms)]
        starts = range(0, len(beats_ms) - lesson.hold_beats, lesson.beats_apart)
        notes = tuple(
            Note(beats_ms[beat], _LANES[count % len(_LANES)], beats_ms[beat + lesson.hold_beats])
            for count, beat in enumerate(starts)
        )
        info = replace(chart.info, difficulty_name="Tutorial")
        run = Run(replace(chart, notes=notes, info=info), conditions=Conditions(("no-fail",)))
        if lesson.title == "Fever":
            run.judge.gauge = FULL_GAUGE - 30  # a few hits from full
        return run
