"""What other games' scroll effects have in common: speeds that multiply, ramps, jumps and a main tempo."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from take0.chart.effect_keys import MAX_SPEED
from take0.chart.model import MAX_TIME_MS
from take0.chart.scroll import MAX_CHANGES, Scroll, SpeedChange
from take0.formats.foreign import ForeignChart

START_MS = -60_000.0  # before any lead-in, so a speed set here is the one that a chart starts with
ZOOMS = "zooms of the whole field made speed changes"
_RAMP_STEPS = 8
_RAMP_STEP_MS = 30  # at least
_JUMP_FROM_MS, _JUMP_TO_MS = 1.0, 0.5  # before its time, so that a note rounded to a whole ms lies past it

Steps = list[tuple[float, float]]  # a value from each time on, in order; of several at one time, the last


def last_note_ms(chart: ForeignChart) -> float:
    return max((max(head, tail or head) for head, _, tail in chart.notes), default=0.0)


def main_bpm(bpms: Steps, end_ms: float) -> float:
    """The tempo that lasts longest before `end_ms`. Notes move at the player's own speed in it."""
    lengths_ms: defaultdict[float, float] = defaultdict(float)
    ends_ms = [*(time_ms for time_ms, _ in bpms[1:]), end_ms]
    for (time_ms, bpm), next_ms in zip(bpms, ends_ms, strict=False):
        if 0 < bpm < math.inf:
            lengths_ms[bpm] += max(0.0, min(next_ms, end_ms) - time_ms)
    return max(lengths_ms, key=lengths_ms.__getitem__, default=120.0)


def from_the_start(steps: Steps, first: float | None = None) -> Steps:
    """The steps with a value before them: `first`, or else that of the first step."""
    if not steps:
        return [] if first is None else [(START_MS, first)]
    return [(min(START_MS, steps[0][0]), steps[0][1] if first is None else first), *steps]


def ramp(start_ms: float, end_ms: float, start: float, end: float) -> Steps:
    """An even change from one value to another, as a few steps that cover the same distance."""
    if start == end or not start_ms < end_ms < math.inf:
        return [(start_ms, end)]
    count = max(1, min(_RAMP_STEPS, int((end_ms - start_ms) / _RAMP_STEP_MS)))
    steps = [
        (start_ms + (end_ms - start_ms) * step / count, start + (end - start) * (step + 0.5) / count)
        for step in range(count)
    ]
    return [*steps, (end_ms, end)]


def multiplied(one: Steps, other: Steps) -> Steps:
    """The product of two factors, each of which is 1 before its first step."""
    if not one or not other:
        return one or other
    ones, others = dict(one), dict(other)
    product, first, second = [], 1.0, 1.0
    for time_ms in sorted({*ones, *others}):
        first, second = ones.get(time_ms, first), others.get(time_ms, second)
        product.append((time_ms, first * second))
    return product


def with_jumps(speeds: Steps, jumps: Sequence[tuple[float, float]]) -> Steps:
    """Add jumps, each a time and a distance in ms at speed 1, as short bursts of speed."""
    if not jumps:
        return speeds
    starts_ms = [time_ms - _JUMP_FROM_MS for time_ms, _ in jumps]
    ends_ms = [time_ms - _JUMP_TO_MS for time_ms, _ in jumps]
    totals = list(accumulate((distance for _, distance in jumps), initial=0.0))
    by_time, steps, speed = dict(speeds), [], 1.0
    for time_ms in sorted({*by_time, *starts_ms, *ends_ms}):
        speed = by_time.get(time_ms, speed)
        under_way = totals[bisect_right(starts_ms, time_ms)] - totals[bisect_right(ends_ms, time_ms)]
        steps.append((time_ms, speed + under_way / (_JUMP_FROM_MS - _JUMP_TO_MS)))
    return steps


def set_scroll(chart: ForeignChart, speeds: Iterable[tuple[float, float]]) -> None:
    """Give a chart that has its notes the speeds that make a difference, within what a .note can hold."""
    by_time = {
        max(START_MS, time_ms): float(f"{max(-MAX_SPEED, min(MAX_SPEED, speed)):.7g}")
        for time_ms, speed in speeds
        if time_ms < MAX_TIME_MS and not math.isnan(speed)
    }
    changes: list[SpeedChange] = []
    for time_ms, speed in sorted(by_time.items()):
        if speed != (changes[-1].speed if changes else 1):
            changes.append(SpeedChange(time_ms, speed))
    if len(changes) > MAX_CHANGES:
        chart.changes[f"scroll effects dropped, as the limit is {MAX_CHANGES:,}"] = len(changes)
    elif changes and changes[0].time_ms < last_note_ms(chart):
        chart.scroll = Scroll(tuple(changes))
