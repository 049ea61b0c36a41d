"""Chapters: missions with goals, read from a `chapters.json`, which calls them stages. See docs/modes.md."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from take0.chart import load
from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import JsonObject, as_number, as_text, as_whole, quoted, read_object
from take0.files.listings import Listings
from take0.rules import Conditions, autoplay
from take0.rules.judge import Judge
from take0.rules.replay import conditions_from_json, judged
from take0.rules.result import RANK_FLOORS
from take0.rules.ruleset import Judgment

FORMAT_VERSION = 1
FILE_NAME = "chapters.json"
TUTORIAL_KEY = "tutorial"

_GOAL_TEXTS = {
    "rank": "Rank {} with Breaks",
    "combo": "{} combo",
    "fever": "Fever ×{}",
    "max_breaks": "At most {} Breaks",
}


@dataclass(frozen=True)
class Goal:
    kind: str
    target: int | str

    @property
    def text(self) -> str:
        return "No Breaks" if self == Goal("max_breaks", 0) else _GOAL_TEXTS[self.kind].format(self.target)

    def is_met(self, judge: Judge) -> bool:
        """Whether the run meets the goal. A rank counts Breaks here, or hitting one note would earn SSS."""
        if isinstance(self.target, str):
            return not judge.failed and judge.result().accuracy_with_breaks >= RANK_FLOORS[self.target]
        if self.kind == "max_breaks":
            return judge.counts[Judgment.BREAK] <= self.target
        best_tier = max((change.tier for change in judge.tier_changes), default=1)
        return (judge.max_combo if self.kind == "combo" else best_tier) >= self.target


@dataclass(frozen=True)
class Mission:
    key: str
    chart: Path
    conditions: Conditions
    goals: tuple[Goal, ...]

    def is_cleared_by(self, judge: Judge) -> bool:
        return judge.over and not judge.failed and all(goal.is_met(judge) for goal in self.goals)


@dataclass(frozen=True)
class Chapter:
    """A group of missions. It opens once the missions with the keys in `after` are cleared."""

    book: str
    title: str
    about: str
    missions: tuple[Mission, ...]
    after: tuple[str, ...]

    def is_open(self, cleared: Container[str]) -> bool:
        return all(key in cleared for key in self.after)


def chapter_files(roots: Iterable[Path]) -> Iterator[Path]:
    """Find the chapter files in each root, and in the folders directly below it."""
    for root in roots:
        with suppress(OSError):
            yield from [*root.glob(FILE_NAME), *sorted(root.glob(f"*/{FILE_NAME}"))]


def load_chapters(path: Path) -> list[Chapter]:
    with blaming(path):
        document = read_object(path, "a list of chapters", MEGABYTE)
        if as_number(document.get("version") or 1, "version") > FORMAT_VERSION:
            raise Take0Error("these chapters are for a newer version of Take 0")
        book = as_text(document.get("title")) or path.parent.name
        book_id = as_text(document.get("id")) or book
        listings = Listings()
        chapters: list[Chapter] = []
        for number, row in enumerate(_objects(document, "chapters"), 1):
            title = as_text(row.get("title")) or f"Chapter {number}"
            prefix = f"{book_id}/{as_text(row.get('id')) or title}"
            stages = _objects(row, "stages")
            missions = tuple(_mission(stage, prefix, path.parent, listings) for stage in stages)
            after = tuple(mission.key for mission in chapters[-1].missions) if chapters else ()
            chapters.append(Chapter(book, title, as_text(row.get("about")), missions, after))
        return chapters


def autoplay_chapters(chapters: Iterable[Chapter]) -> Iterator[tuple[Chapter, list[tuple[Mission, Judge]]]]:
    """Let autoplay play each chapter that it can open, to show that a pack's goals can be met."""
    cleared: set[str] = set()
    for chapter in chapters:
        played = []
        for mission in chapter.missions if chapter.is_open(cleared) else ():
            chart = load(mission.chart)
            judge = judged(chart, autoplay(chart, mission.conditions))
            played.append((mission, judge))
            if mission.is_cleared_by(judge):
                cleared.add(mission.key)
        yield chapter, played


def _objects(row: JsonObject, key: str) -> list[JsonObject]:
    items = row.get(key)
    if isinstance(items, list) and 1 <= len(items) <= 100 and all(isinstance(item, dict) for item in items):
        return items
    raise Take0Error(f'"{key}" should be a list of 1 to 100 objects')


def _mission(row: JsonObject, prefix: str, folder: Path, listings: Listings) -> Mission:
    name, goals = as_text(row.get("chart")), row.get("goals") or {}
    if (chart := listings.find(folder, name)) is None:
        raise Take0Error(f"the chart {quoted(name)} isn't in its folder")
    if not isinstance(goals, dict):
        raise Take0Error(f"the goals of {quoted(name)} should be an object")
    key = f"{prefix}/{as_text(row.get('id')) or name}"
    return Mission(key, chart, conditions_from_json(row), tuple(_goal(*item) for item in goals.items()))


def _goal(kind: str, target: object) -> Goal:
    if kind not in _GOAL_TEXTS:
        raise Take0Error(f"{quoted(kind)} isn't a goal; the goals are {', '.join(_GOAL_TEXTS)}")
    if kind != "rank":
        return Goal(kind, as_whole(target, kind))
    if as_text(target).upper() not in RANK_FLOORS:
        raise Take0Error(f"{quoted(target)} isn't a rank")
    return Goal(kind, as_text(target).upper())
