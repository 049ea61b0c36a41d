"""What every way of playing says about itself: its chart, rules, labels and ending."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Self

from take0.chart import Chart
from take0.modes.course import Course
from take0.playfield.view import View
from take0.rules import Conditions, Replay, autoplay
from take0.rules.judge import Judge
from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ui.theme import Color

Remark = tuple[str, Color]  # shown under the score


class Audience:
    """Whoever started the program and waits for its outcome. This plain one hears nothing."""

    ends_program = False  # whether the first outcome is all that is wanted

    def hear_run(self, run: Run) -> None:
        """A run has had its last judgment. May raise Take0Error."""

    def hear_course(self, course: Course) -> None:
        """A course is over. Only an audience that ends the program is told."""


@dataclass(frozen=True, kw_only=True)
class Way:
    """A way of playing the chart at `path`. The base stores nothing, and ends on the results.

    `song` and `art` replace the chart's own. With `auto` or a `script`, the player only watches.
    """

    path: Path = Path()
    song: Path | None = None
    art: Path | None = None
    conditions: Conditions = field(default_factory=Conditions)
    auto: bool = False
    script: Replay | None = None
    audience: Audience = field(default_factory=Audience)

    can_retry: ClassVar[bool] = True
    shows_results: ClassVar[bool] = True
    follows_ruleset: ClassVar[bool] = False  # whether the player's setting chooses the ruleset
    leave_label: ClassVar[str] = "Leave the song"

    @property
    def labels(self) -> list[str]:
        """What stays on screen beside the lanes."""
        return ["Autoplay", *self.conditions.labels] if self.auto else self.conditions.labels

    def following(self, ruleset: str) -> Self:
        """This way for a player who has chosen `ruleset`."""
        return replace(self, conditions=self.conditions.under(ruleset)) if self.follows_ruleset else self

    def prepared(self, chart: Chart) -> Self:
        """This way with its script ready for `chart`. It can be slow, so it is called off the main thread."""
        if self.script:
            self.script.check_fits(chart)
        return replace(self, script=autoplay(chart, dealt(self.conditions))) if self.auto else self

    def new_run(self, chart: Chart) -> Run:
        return Run(chart, self.script, dealt(self.conditions))

    def view(self, plain: View, judge: Judge) -> View:
        """How this frame looks, given the player's own look."""
        return plain

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        """Keep what the run has earned. Called at its last judgment, so that leaving early loses nothing."""
        return []

    def is_for_board(self, run: Run) -> bool:
        """Whether a finished run goes to the player's score board."""
        return False

    def abandon(self, run: Run, profile: Profile) -> None:
        """The player left the run before its end."""


def dealt(conditions: Conditions) -> Conditions:
    """The conditions with a fresh seed for the random mod, unless one was given."""
    if "random" in conditions.mods and not conditions.seed:
        return replace(conditions, seed=secrets.randbits(31))
    return conditions
