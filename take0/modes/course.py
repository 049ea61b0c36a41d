"""Course Challenge: stages of rising difficulty on one HP bar."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from take0.chart import load
from take0.chart.entries import ChartEntry, SongEntry
from take0.files.errors import Take0Error
from take0.modes.curses import Curse, curses_at, deal_curses
from take0.modes.spans import Span, difficulties_text, lengths_text
from take0.rules import Conditions, Result, autoplay, judge_replay
from take0.rules.chance import shuffled
from take0.rules.conditions import StageRules
from take0.rules.ruleset import CLASSIC, MAX_HP

DEFAULT_STAGES = 5
DEFAULT_INTENSITY = 1
MAX_STAGES = 99
_BONUS = 20_000  # for each stage and step of intensity
USUAL_LENGTHS = Span(30, 360)
_FEWEST_NOTES = 20  # of a chart that is more than a test


@dataclass(frozen=True)
class Ranges:
    """What the player asks of a course's charts. None leaves it to the game."""

    difficulties: Span | None = None
    lengths: Span | None = None

    @property
    def text(self) -> str:
        parts = [f"difficulty {difficulties_text(self.difficulties)}"] if self.difficulties else []
        parts += [f"length {lengths_text(self.lengths)}"] if self.lengths else []
        return ", ".join(parts)

    def pool(self, charts: Iterable[ChartEntry]) -> list[ChartEntry]:
        """The charts within the ranges. Test charts and unusual lengths come in only if there is nothing else."""
        difficulties, lengths = self.difficulties or Span(), self.lengths or Span()
        within = [c for c in charts if difficulties.has(c.difficulty) and lengths.has(c.length_ms // 1000)]
        real = [chart for chart in within if chart.note_count >= _FEWEST_NOTES]
        usual = [chart for chart in real if self.lengths or USUAL_LENGTHS.has(chart.length_ms // 1000)]
        return usual or real or within


ANY_RANGES = Ranges()


@dataclass(frozen=True)
class CourseStage:
    entry: ChartEntry
    curse: Curse | None

    def conditions(self, start_hp: int) -> Conditions:
        return self.curse.conditions(start_hp) if self.curse else Conditions(stage=StageRules(start_hp))


@dataclass(frozen=True, order=True)
class CourseBest:
    """How far a course got. More stages cleared beat a higher score."""

    stages_cleared: int
    score: int
    seed: int = field(default=0, compare=False)
    code: str = field(default="", compare=False)


@dataclass
class Course:
    """A course under way. `results` has one for each stage that was played."""

    stages: tuple[CourseStage, ...]
    intensity: int
    seed: int
    results: list[Result] = field(default_factory=list)
    ruleset: str = CLASSIC
    ranges: Ranges = ANY_RANGES

    @property
    def keys(self) -> int:
        return self.stages[0].entry.keys

    @property
    def code(self) -> str:
        """A short code that two players share if their charts, curses and intensity are the same."""
        stages = " ".join(f"{each.entry.note_hash} {each.curse and each.curse.key}" for each in self.stages)
        return hashlib.sha256(f"{self.intensity} {stages}".encode()).hexdigest()[:6].upper()

    @property
    def hp(self) -> int:
        return self.results[-1].hp if self.results else MAX_HP

    @property
    def stages_cleared(self) -> int:
        return sum(not result.failed for result in self.results)

    @property
    def cleared(self) -> bool:
        return self.stages_cleared == len(self.stages)

    @property
    def upcoming(self) -> CourseStage | None:
        """The next stage, or None once the course is cleared or failed."""
        return None if self.cleared or self.hp == 0 else self.stages[len(self.results)]

    @property
    def stage_label(self) -> str:
        return f"Stage {len(self.results) + 1} of {len(self.stages)}"

    @property
    def bonus(self) -> int:
        return clear_bonus(len(self.stages), self.intensity) if self.cleared else 0

    @property
    def score(self) -> int:
        return sum(result.score for result in self.results) + self.bonus

    @property
    def key(self) -> str:
        return course_key(self.keys, len(self.stages), self.intensity, self.ruleset, self.ranges)

    @property
    def outcome(self) -> CourseBest:
        return CourseBest(self.stages_cleared, self.score, self.seed, self.code)

    def to_json(self, rank_counts_breaks: bool = False) -> dict[str, Any]:
        stages = [
            {"curse": stage.curse.key if stage.curse else None, "title": stage.entry.title}
            | {"difficulty": stage.entry.difficulty}
            | result.to_json(rank_counts_breaks)
            for stage, result in zip(self.stages, self.results, strict=False)
        ]
        return {
            "cleared": self.cleared,
            "score": self.score,
            "bonus": self.bonus,
            "keys": self.keys,
            "intensity": self.intensity,
            "seed": self.seed,
            "code": self.code,
            "ruleset": self.ruleset,
            "stage_count": len(self.stages),
            "stages": stages,
        }


def course_key(
    keys: int, stages: int, intensity: int, ruleset: str = CLASSIC, ranges: Ranges = ANY_RANGES
) -> str:
    """What a best is kept under. Courses with the same key compete, whatever their seeds."""
    parts = [f"{keys}/{stages}/{intensity}", *([] if ruleset == CLASSIC else [ruleset])]
    parts += [f"{name} {span.low:g}-{span.high:g}" for name, span in vars(ranges).items() if span]
    return "/".join(parts)


def clear_bonus(stages: int, intensity: int) -> int:
    return _BONUS * stages * intensity


def is_playable(chart: ChartEntry) -> bool:
    return bool(chart.keys and chart.note_count and chart.has_song and not chart.modified)


def is_substantial(chart: ChartEntry) -> bool:
    return chart.note_count >= _FEWEST_NOTES and chart.length_ms >= 1000 * USUAL_LENGTHS.low


def playable_charts(songs: Iterable[SongEntry]) -> dict[int, list[ChartEntry]]:
    """The charts that a course can use, by key mode, from easy to hard. No path affects the order."""
    charts = {chart.note_hash: chart for song in songs for chart in song.charts if is_playable(chart)}
    ordered = sorted(charts.values(), key=lambda each: (each.keys, round(each.difficulty, 6), each.note_hash))
    return {keys: list(group) for keys, group in groupby(ordered, key=lambda chart: chart.keys)}


def deal_course(
    songs: Iterable[SongEntry],
    stages: int = DEFAULT_STAGES,
    intensity: int = DEFAULT_INTENSITY,
    seed: int | None = None,
    keys: int | None = None,
    reduced_motion: bool = False,
    ranges: Ranges = ANY_RANGES,
) -> Course:
    """Choose a course's charts and curses. The defaults are a new seed and the lowest key mode that fits."""
    by_keys = playable_charts(songs)
    pools = (ranges.pool(by_keys.get(mode, ())) for mode in ([keys] if keys else by_keys))
    charts = next(filter(None, pools), None)
    if not charts:
        mode = f"{keys}K " if keys else ""
        asked = f" ({ranges.text})" if ranges.text else ""
        raise Take0Error(
            f"the library has no {mode}chart with its song{asked}, so there is no course to play"
        )
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    curses = [None, *deal_curses(curses_at(intensity, reduced_motion), stages - 1, seed)]
    return Course(
        tuple(map(CourseStage, _rising(charts, stages, seed), curses)), intensity, seed, ranges=ranges
    )


def _rising(charts: list[ChartEntry], stages: int, seed: int) -> list[ChartEntry]:
    """Pick one chart from each band of difficulty, preferring the song that has been heard least."""
    picked: list[ChartEntry] = []
    for number in range(stages):
        first = number * len(charts) // stages
        band = charts[first : max(first + 1, (number + 1) * len(charts) // stages)]
        heard = Counter(chart.audio_key for chart in picked + picked[-1:])  # the last song counts twice
        picked.append(min(shuffled(band, f"stage {seed} {number}"), key=lambda chart: heard[chart.audio_key]))
    return picked


def autoplay_course(course: Course) -> None:
    while stage := course.upcoming:
        chart = load(stage.entry.path)
        course.results.append(
            judge_replay(chart, autoplay(chart, stage.conditions(course.hp).under(course.ruleset)))
        )
