"""A key mode's ratings: the player's best runs in each skill, and how they grew."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from take0.analysis.skills import Skill
from take0.files.text import folded
from take0.modes.rating.worth import PAR, Worth

COUNTED_RUNS = 10
_CHARTS_OF_A_SONG = 2  # so that copies of one chart can't fill the list
_PLACE_WEIGHTS = [0.8**place for place in range(COUNTED_RUNS)]
_FORM_RUNS = 3


class RatedRun(NamedTuple):
    chart_hash: str
    played_at: datetime
    rate: float
    worth: Worth


class Place(NamedTuple):
    """A run that counts toward one skill, with what it earned there."""

    value: float
    song: str
    run: RatedRun


class Step(NamedTuple):
    """A run raised the rating."""

    at: datetime
    rating: float


class Ladder:
    """One skill in one key mode. `places` are the runs that count, the best first."""

    def __init__(self) -> None:
        self.places: list[Place] = []
        self.steps: list[Step] = []

    @property
    def rating(self) -> float:
        return _rating_of(self.places)

    @property
    def form(self) -> float:
        """What the best few runs earned. Unlike the rating, it isn't low while places are empty."""
        best = self.places[:_FORM_RUNS]
        return sum(place.value for place in best) / max(1, len(best))

    def rating_at(self, moment: datetime) -> float:
        return next((step.rating for step in reversed(self.steps) if step.at <= moment), 0.0)

    def add(self, place: Place) -> None:
        if place.value > (self.places[-1].value if len(self.places) == COUNTED_RUNS else 0):
            before, self.places = self.rating, _counted([*self.places, place])
            if self.rating > before:
                self.steps.append(Step(place.run.played_at, self.rating))

    def gain_from(self, place: Place) -> float:
        """How much a run would raise the rating."""
        return _rating_of(_counted([*self.places, place])) - self.rating


class Ratings:
    """All the skills of one key mode. Add the runs in the order in which they were played."""

    def __init__(self) -> None:
        self.ladders = {skill: Ladder() for skill in Skill}
        self.run_count = 0
        self.mastered: dict[str, float] = {}  # by chart hash, the highest rate that was played to par

    def add(self, run: RatedRun) -> None:
        self.run_count += 1
        if run.worth.precision >= PAR:
            self.mastered[run.chart_hash] = max(run.rate, self.mastered.get(run.chart_hash, 0))
        for skill, place in places_of(run).items():
            self.ladders[skill].add(place)


def places_of(run: RatedRun) -> dict[Skill, Place]:
    song = folded(f"{run.worth.title}\n{run.worth.artist}")
    return {skill: Place(value, song, run) for skill, value in run.worth.earned().items()}


def _counted(places: list[Place]) -> list[Place]:
    by_chart: dict[str, Place] = {}
    songs = Counter[str]()
    for place in sorted(places, key=lambda place: -place.value):
        if place.run.chart_hash not in by_chart and songs[place.song] < _CHARTS_OF_A_SONG:
            by_chart[place.run.chart_hash] = place
            songs[place.song] += 1
    return list(by_chart.values())[:COUNTED_RUNS]


def _rating_of(places: list[Place]) -> float:
    weighted = (place.value * weight for place, weight in zip(places, _PLACE_WEIGHTS, strict=False))
    return sum(weighted) / sum(_PLACE_WEIGHTS)
