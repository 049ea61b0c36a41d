"""What a chart asks of the hands, skill by skill."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from take0.analysis.difficulty import difficulty_of
from take0.chart import Chart

_ROW_MS = 12  # a note this close to the one before it is pressed with it
_JACK_MS = 400  # a finger that comes back later than this has rested
_SHORTEST_HOLD_MS = 80  # a shorter one is played like a tap
_NEARBY_MS = 1000  # on each side of a note
_STAMINA_S = 180
_PEAK_S = 10


class Skill(StrEnum):
    OVERALL = "overall"
    STREAMS = "streams"
    JACKS = "jacks"
    CHORDS = "chords"
    HOLDS = "holds"
    STAMINA = "stamina"


Skills = dict[Skill, float]  # on the scale of a chart's difficulty

# The shares of its notes between which a chart goes from not testing a skill to testing it in full.
_SHARES = {
    Skill.STREAMS: (0.05, 0.6),
    Skill.JACKS: (0.05, 0.45),
    Skill.CHORDS: (0.15, 0.8),
    Skill.HOLDS: (0.05, 0.6),
}


def skills_of(chart: Chart, rate: float = 1.0) -> Skills:
    """The chart's difficulty at `rate`, and the part of it that each skill has to meet."""
    if not chart.notes:
        return dict.fromkeys(Skill, 0.0)
    times_ms, lanes, ends_ms = np.array(chart.notes).T
    weights = note_weights(times_ms)
    parts = {Skill.OVERALL: 1.0}
    for skill, is_kind in _kinds(times_ms, lanes, ends_ms).items():
        parts[skill] = float(np.interp(np.average(is_kind, weights=weights), _SHARES[skill], (0, 1)))
    parts[Skill.STAMINA] = _sustained(times_ms / rate)
    difficulty = difficulty_of(chart, rate)
    return {skill: round(difficulty * part, 2) for skill, part in parts.items()}


def main_skill(skills: Skills) -> Skill:
    """The kind of pattern that a chart tests most."""
    return max(_SHARES, key=lambda skill: skills[skill])


def note_weights(times_ms: NDArray[np.int64]) -> NDArray[np.float64]:
    """How much each note counts: the number of notes around it, so that easy filler can't hide a hard part."""
    nearby = times_ms.searchsorted(times_ms + _NEARBY_MS) - times_ms.searchsorted(times_ms - _NEARBY_MS)
    return nearby.astype(np.float64)


def _kinds(
    times_ms: NDArray[np.int64], lanes: NDArray[np.int64], ends_ms: NDArray[np.int64]
) -> dict[Skill, NDArray[np.bool_]]:
    """Which notes belong to each kind of pattern. A note can be of several, as in repeated chords."""
    rows = np.cumsum(np.diff(times_ms, prepend=times_ms[0]) > _ROW_MS)
    in_chord = np.bincount(rows)[rows] > 1
    in_jack = np.zeros(len(rows), bool)
    for lane in np.unique(lanes):
        own = np.flatnonzero(lanes == lane)
        in_jack[own[1:]] = (np.diff(rows[own]) <= 1) & (np.diff(times_ms[own]) <= _JACK_MS)
    is_hold = ends_ms - times_ms >= _SHORTEST_HOLD_MS
    in_hold = is_hold | (np.maximum.accumulate(ends_ms * is_hold) > times_ms + _ROW_MS)
    in_stream = ~(in_chord | in_jack | in_hold)
    return {Skill.STREAMS: in_stream, Skill.JACKS: in_jack, Skill.CHORDS: in_chord, Skill.HOLDS: in_hold}


def _sustained(times_ms: NDArray[np.float64]) -> float:
    """How nearly the chart keeps up its top pace for three minutes, from 0 to 1."""
    busiest = np.sort(np.bincount(((times_ms - times_ms[0]) // 2000).astype(int)))[::-1]  # 2 s each
    pace = busiest[: _STAMINA_S // 2].sum() / _STAMINA_S
    return float(np.sqrt(pace / (busiest[: _PEAK_S // 2].mean() / 2)))
