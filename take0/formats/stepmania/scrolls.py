"""How StepMania moves its notes under a speed multiplier: by the beat, times #SCROLLS and #SPEEDS."""

import math
from bisect import bisect_right
from itertools import pairwise

from take0.formats import scrolling
from take0.formats.foreign import ForeignChart
from take0.formats.scrolling import Steps
from take0.formats.stepmania.tags import Tags
from take0.formats.stepmania.timing import ROWS_PER_BEAT, Timing, events


def read_scroll(chart: ForeignChart, tags: Tags, timing: Timing) -> None:
    """Give a chart that has its notes its scroll effects."""
    bpms = [(tempo.time_ms, 0 if timing.is_stop(tempo) else tempo.bpm) for tempo in timing.tempos]
    base = scrolling.main_bpm(bpms, scrolling.last_note_ms(chart))
    factors = {max(0, row): factor for row, (factor,) in events(tags, "SCROLLS", 1)}
    speeds = scrolling.multiplied(
        [(time_ms, bpm / base) for time_ms, bpm in bpms],
        [(timing.time_ms(row), factor) for row, factor in factors.items()],
    )
    opening_bpm = next((bpm for _, bpm in bpms if bpm), base)
    speeds = scrolling.from_the_start(speeds, opening_bpm / base * factors.get(0, 1))
    if zooms := _zooms(tags, timing):
        chart.changes[scrolling.ZOOMS] = len(_speed_events(tags))
        speeds = scrolling.multiplied(speeds, zooms)
    jumps = _jumps(timing, factors, 60000 / base / ROWS_PER_BEAT)
    scrolling.set_scroll(chart, scrolling.with_jumps(speeds, jumps))


def _jumps(timing: Timing, factors: dict[int, float], row_ms: float) -> Steps:
    """The time and distance of each warp. Its rows take up room, though they take no time."""
    rows, jumps = list(factors), []
    for time_ms, start, end in timing.warps():
        first, last = bisect_right(rows, start), bisect_right(rows, end)
        edges = [start, *rows[first:last], end]
        scales = [factors[rows[index]] if index >= 0 else 1 for index in range(first - 1, last)]
        distance = sum((to - at) * scale for (at, to), scale in zip(pairwise(edges), scales, strict=True))
        jumps.append((time_ms, distance * row_ms))
    return jumps


def _speed_events(tags: Tags) -> list[tuple[int, list[float]]]:
    """Each is a ratio, the length of the change to it, and 1 if that is in seconds. Old files give only beats."""
    old = [(row, [*numbers, 0.0]) for row, numbers in events(tags, "SPEEDS", 2)]
    return sorted(event for event in (*events(tags, "SPEEDS", 3), *old) if event[0] >= 0)


def _zooms(tags: Tags, timing: Timing) -> Steps:
    """#SPEEDS stretches the whole field at once (TimingData::GetDisplayedSpeedPercent).

    One function of time can't. As a speed, it still has each note meet the line as fast as it does there.
    """
    found = _speed_events(tags)
    if all(ratio == 1 for _, (ratio, _, _) in found):
        return []
    starts_ms = [*(timing.time_ms(row) for row, _ in found), math.inf]
    first_ratio, first_length, _ = found[0][1]
    previous = 1.0 if first_length > 0 else first_ratio
    steps, first = [], previous
    for (row, (ratio, length, unit)), (start_ms, next_ms) in zip(found, pairwise(starts_ms), strict=True):
        end_ms = start_ms + 1000 * length if unit else timing.time_ms(row + max(0, length) * ROWS_PER_BEAT)
        steps += [step for step in scrolling.ramp(start_ms, end_ms, previous, ratio) if step[0] < next_ms]
        previous = ratio
    return scrolling.from_the_start(steps, first)
