"""One stage of a course: a single try under a curse, on the HP that is left."""

from dataclasses import dataclass, replace

from take0.modes.course import Course
from take0.modes.curses import Curse
from take0.playfield.view import View
from take0.rules import Result
from take0.rules.judge import Judge
from take0.rules.run import Run
from take0.store.profile import Profile
from take0.ways.free import FreePlay
from take0.ways.way import Remark


@dataclass(frozen=True, kw_only=True)
class StagePlay(FreePlay):
    course: Course
    curse: Curse | None

    can_retry = False
    follows_ruleset = False  # the course keeps the one that it began with
    shows_results = False
    leave_label = "Give up the course"

    @property
    def labels(self) -> list[str]:
        labels = [self.course.stage_label, *super().labels]
        if self.curse and not self.curse.mods:  # a mod brings its own label
            labels.append(self.curse.name)
        return labels

    def view(self, plain: View, judge: Judge) -> View:
        if self.curse is None:
            return plain
        return replace(
            plain,
            speed=plain.speed * self.curse.speed_factor_at(judge.time_ms),
            lane_cover=max(plain.lane_cover, self.curse.cover_at(judge.combo)),
            upward=plain.upward != self.curse.flips,
        )

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        self._add(run.judge.result(), profile)
        return super().conclude(run, profile)

    def abandon(self, run: Run, profile: Profile) -> None:
        self._add(replace(run.judge.result(), hp=0), profile)

    def _add(self, result: Result, profile: Profile) -> None:
        """Add the stage's result. The best is kept after each stage, so closing the window loses nothing."""
        self.course.results.append(result)
        if not self.auto:
            profile.keep_course_if_best(self.course)
