"""What one run is worth. It is measured from the key presses, so no ruleset changes it."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from take0.analysis.skills import Skill, Skills, note_weights, skills_of
from take0.chart import Chart
from take0.rules import Replay

NO_CREDIT = 70  # the precision up to which a run earns nothing
PAR = 93.0  # the precision at which a run is worth just its chart's difficulty
_MARKS = ((15, 50, 100, 150), (1, 0.8, 0.2, -1))  # for an error in real ms; a missed note gets the last
_STRAY_MARK = -1  # for a press that no note needed
_RELEASE_KINDNESS = 2  # a release's error is divided by it
_CREDITS = ((NO_CREDIT, 85, PAR, 100), (0, 0.8, 1, 1.1))  # the part of the difficulty that a precision earns


@dataclass(frozen=True)
class Worth:
    """All that the rating needs of a run, so that it outlives the chart. `skills` are the chart's at the run's rate."""

    version: Literal[1]
    keys: Annotated[int, Meta(ge=4, le=8)]
    title: str
    artist: str
    difficulty_name: str
    precision: Annotated[float, Meta(ge=0, le=100)]
    skills: dict[Skill, Annotated[float, Meta(ge=0, le=1e9)]]

    def earned(self) -> Skills:
        credit = float(np.interp(self.precision, *_CREDITS))
        return {skill: credit * self.skills.get(skill, 0) for skill in Skill}


def worth_of(chart: Chart, replay: Replay, title: str, artist: str) -> Worth:
    skills = skills_of(chart, replay.conditions.rate)
    if replay.pauses:  # a rest is what stamina does without
        skills[Skill.STAMINA] = 0.0
    precision = precision_of(chart, replay)
    return Worth(1, chart.keys, title, artist, chart.info.difficulty_name, precision, skills)


def precision_of(chart: Chart, replay: Replay) -> float:
    """How well the presses fit the notes, in percent. Each press goes to the nearest note of its lane."""
    if not chart.notes:
        return 0.0
    times_ms, lanes, ends_ms = np.array(replay.conditions.chart_for(chart).notes).T
    weights, rate, total = note_weights(times_ms), replay.conditions.rate, 0.0
    for lane, (downs_ms, ups_ms) in enumerate(_presses(replay, chart.keys)):
        own = lanes == lane
        if own.any():
            marks = _marks(times_ms[own] / rate, ends_ms[own] / rate, downs_ms / rate, ups_ms / rate)
            total += float(marks @ weights[own])
        else:
            total += _STRAY_MARK * len(downs_ms) * float(weights.mean())
    return round(min(100.0, max(0.0, 100 * total / float(weights.sum()))), 2)


def _presses(replay: Replay, keys: int) -> list[NDArray[np.float64]]:
    """For each lane, the times at which its key went down, and those at which it came up again."""
    lanes: list[list[list[float]]] = [[] for _ in range(keys)]
    for time_ms, action, lane in replay.inputs:
        if action != "fever":
            presses = lanes[lane]
            is_down = bool(presses) and presses[-1][1] == np.inf
            if action == "down" and not is_down:
                presses.append([time_ms, np.inf])
            elif action == "up" and is_down:
                presses[-1][1] = time_ms
    return [np.array(presses, np.float64).reshape(-1, 2).T for presses in lanes]


def _marks(
    heads_ms: NDArray[np.float64],
    tails_ms: NDArray[np.float64],
    downs_ms: NDArray[np.float64],
    ups_ms: NDArray[np.float64],
) -> NDArray[np.float64]:
    """The mark of each note of one lane: that of its best press, less what its other presses cost."""
    nearest = ((heads_ms[:-1] + heads_ms[1:]) / 2).searchsorted(downs_ms)
    heads = np.interp(abs(downs_ms - heads_ms[nearest]), *_MARKS)
    tails = np.interp(abs(ups_ms - tails_ms[nearest]) / _RELEASE_KINDNESS, *_MARKS)
    marks = np.full(len(heads_ms), _MARKS[1][-1], np.float64)
    np.maximum.at(marks, nearest, np.where((tails_ms > heads_ms)[nearest], (heads + tails) / 2, heads))
    strays = np.maximum(0, np.bincount(nearest, minlength=len(heads_ms)) - 1)
    marks += _STRAY_MARK * strays
    return marks
