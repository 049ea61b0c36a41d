"""What to play next: charts of the library that lie a little above the player's form in one skill."""

import heapq
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from take0.analysis.skills import Skill, Skills
from take0.chart.entries import ChartEntry, SongEntry
from take0.modes.course import is_playable, is_substantial
from take0.modes.rating.ladder import RatedRun, Ratings, places_of
from take0.modes.rating.worth import PAR, Worth

PICKS = 5
_STRETCH = 1.03
_FIRST_AIM = 1.0  # for a player with no runs
_LEAST_AIM = 0.75  # of the overall form, for a skill that has hardly been played
_LEAST_PART = 0.25  # of a chart's difficulty, for it to train a skill
_TOP_RATE = 1.5
_RATE_COST = 0.3  # a chart that fits as it is goes before one that must be sped up
_FARTHEST = 0.5  # of the aim: a chart that is harder by more is out of reach
_SONGS_OPENED = 120  # skills need a chart's notes, so only the likeliest are read

Measure = Callable[[ChartEntry, float], Skills | None]  # at a rate; None if the file can't be read


class Pick(NamedTuple):
    """A chart to play at `rate`. `gain` is what a run at par would add to the skill's rating."""

    entry: ChartEntry
    rate: float
    skills: Skills
    gain: float


def what_to_play(
    songs: Iterable[SongEntry], keys: int, ratings: Ratings, skill: Skill, measure: Measure
) -> list[Pick]:
    """The charts that fit best, the best first, and each of another song."""
    form = max(ratings.ladders[skill].form, _LEAST_AIM * ratings.ladders[Skill.OVERALL].form)
    aim = max(_FIRST_AIM, form * _STRETCH)

    def rate_for(entry: ChartEntry) -> float:
        return min(_TOP_RATE, max(1.0, round(20 * aim / max(0.1, entry.difficulty)) / 20))

    def misfit(difficulty: float, rate: float) -> float:
        return abs(difficulty / aim - 1) + _RATE_COST * (rate - 1)

    def likely_misfit(entry: ChartEntry) -> float:
        rate = rate_for(entry)
        return misfit(entry.difficulty * rate, rate)

    def is_open(entry: ChartEntry) -> bool:
        if entry.keys != keys or entry.difficulty > aim * (1 + _FARTHEST):
            return False
        is_new = rate_for(entry) > ratings.mastered.get(entry.note_hash, 0)
        return is_new and is_playable(entry) and is_substantial(entry)

    likeliest = (min(filter(is_open, song.charts), key=likely_misfit, default=None) for song in songs)
    picks = []
    for entry in heapq.nsmallest(_SONGS_OPENED, filter(None, likeliest), key=likely_misfit):
        rate = rate_for(entry)
        if (skills := measure(entry, rate)) and skills[skill] >= _LEAST_PART * skills[Skill.OVERALL]:
            worth = Worth(1, keys, entry.title, entry.artist, entry.difficulty_name, PAR, skills)
            place = places_of(RatedRun(entry.note_hash, datetime.now(UTC), rate, worth))[skill]
            picks.append(Pick(entry, rate, skills, ratings.ladders[skill].gain_from(place)))
    picks.sort(key=lambda pick: misfit(pick.skills[Skill.OVERALL], pick.rate) + misfit(pick.skills[skill], 1))
    return picks[:PICKS]
