"""Quaver's scroll velocities, in both of its conventions, and its scroll groups."""

import math
from collections import Counter
from itertools import pairwise
from operator import itemgetter

from take0.formats import scrolling
from take0.formats.foreign import ForeignChart, number
from take0.formats.quaver_fields import Row, number_of, rows_of, text_of
from take0.formats.scrolling import Steps

_DEFAULT, _GLOBAL = "$Default", "$Global"  # the group of notes that name none; what all groups add to theirs
_ENDLESS_BPM_SPEED = 128.0
_TIME = itemgetter(0)


def read_scroll(chart: ForeignChart, document: Row) -> None:
    """Give a chart that has its notes the scroll effects of the group that most of them are in."""
    found = document.get("TimingGroups")
    named = found.items() if isinstance(found, dict) else ()
    groups = {name: group for name, group in named if isinstance(group, dict)}
    names = (text_of(note, "TimingGroup") for note in rows_of(document, "HitObjects"))
    counts = Counter(name if name in groups else _DEFAULT for name in names)
    name = max(counts, key=counts.__getitem__, default=_DEFAULT)
    chart.changes["notes of other scroll groups moved with the largest"] = counts.total() - counts[name]
    group, shared = document if name == _DEFAULT else groups[name], groups.get(_GLOBAL, {})
    speeds = _steps(group, "SliderVelocities" if name == _DEFAULT else "ScrollVelocities")
    if name == _DEFAULT and text_of(document, "BPMDoesNotAffectScrollVelocity").lower() != "true":
        speeds = _scaled_by_tempo(speeds, document, scrolling.last_note_ms(chart))
    else:
        first = number(text_of(group, "InitialScrollVelocity"), 1)  # unlike other numbers, 1 if left out
        speeds = scrolling.from_the_start(speeds, first)
    speeds = sorted([*speeds, *_steps(shared, "ScrollVelocities")], key=_TIME)
    factors = sorted([*_steps(group, "ScrollSpeedFactors"), *_steps(shared, "ScrollSpeedFactors")], key=_TIME)
    if any(factor != 1 for _, factor in factors):
        chart.changes[scrolling.ZOOMS] = len(factors)
        speeds = scrolling.multiplied(speeds, _zooms(factors))
    scrolling.set_scroll(chart, speeds)


def _steps(group: Row, key: str) -> Steps:
    steps = ((number_of(row, "StartTime"), number_of(row, "Multiplier")) for row in rows_of(group, key))
    return sorted((step for step in steps if not math.isnan(sum(step))), key=_TIME)


def _scaled_by_tempo(velocities: Steps, document: Row, end_ms: float) -> Steps:
    """The older convention, which is osu!'s: a tempo scales the speed and resets the velocity (Qua.NormalizeSVs)."""
    points = ((number_of(row, "StartTime"), _bpm(row)) for row in rows_of(document, "TimingPoints"))
    bpms = sorted((point for point in points if not math.isnan(sum(point))), key=_TIME)
    base = scrolling.main_bpm([(0.0, bpm) for _, bpm in bpms[:1]] + bpms[1:], end_ms)
    tempos, changes = dict(bpms), dict(velocities)
    bpm, speeds = bpms[0][1] if bpms else base, []
    for time_ms in sorted({*tempos, *changes}):
        bpm = tempos.get(time_ms, bpm)
        speed = _ENDLESS_BPM_SPEED if math.isinf(bpm) else changes.get(time_ms, 1.0) * bpm / base
        speeds.append((time_ms, speed))
    return scrolling.from_the_start(speeds)


def _bpm(point: Row) -> float:
    return math.inf if text_of(point, "Bpm").lower() in (".inf", "infinity") else number_of(point, "Bpm")


def _zooms(factors: Steps) -> Steps:
    """A scroll speed factor stretches the whole field, and glides to the next. Here it is a speed."""
    steps = []
    for (start_ms, start), (end_ms, end) in pairwise(factors):
        steps += scrolling.ramp(start_ms, end_ms, start, end)
    return [*steps, factors[-1]]
