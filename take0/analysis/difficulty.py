"""One number for how hard a chart is on the hands."""

import numpy as np
from numpy.typing import NDArray

from take0.chart import Chart
from take0.chart.table import Rows, rows_of

_BODY_FADE_MS = 850  # how long the effort of a note lingers, for all fingers together
_FINGER_FADE_MS = 480  # and for its own finger, which is what makes repeats hard
_FORGOTTEN_MS = 60_000  # nothing is left of an effort after this
_FINGER_SHARE = 2.0
_HOLD_EFFORT = 0.15  # for the release
_PINNED_EFFORT = 0.35  # for a note played while another finger holds
_SECTION_MS = 400
_RANK_FADE = 0.92  # each section counts this much of the next harder one
_SCALE = 0.18  # puts the number near osu!'s stars


def difficulty_of(chart: Chart, rate: float = 1.0) -> float:
    """Rate a chart. Effort builds with each note and fades with time, and the hardest stretches count most."""
    return difficulty_of_rows(np.rint(rows_of(chart) / (rate, 1, rate)).astype(np.int64))


def difficulty_of_rows(rows: Rows) -> float:
    if not len(rows):
        return 0.0
    time_ms, lane, end_ms = rows.T
    held_until_ms = np.concatenate(([-1], np.maximum.accumulate(end_ms)))
    holding_ms = held_until_ms[np.searchsorted(time_ms, time_ms)]  # by the holds that began before each row
    effort = 1 + _HOLD_EFFORT * (end_ms > time_ms) + _PINNED_EFFORT * (holding_ms > time_ms)
    strain = _lingering(effort, time_ms / _BODY_FADE_MS)
    by_lane = np.argsort(lane, kind="stable")
    in_turn_ms = (time_ms + lane * (time_ms[-1] + _FORGOTTEN_MS))[by_lane]  # one lane after another
    strain[by_lane] += _FINGER_SHARE * _lingering(effort[by_lane], in_turn_ms / _FINGER_FADE_MS)
    section_starts = np.flatnonzero(np.diff(time_ms // _SECTION_MS, prepend=-1))
    hardest = np.sort(np.maximum.reduceat(strain, section_starts))[::-1][:100]
    total = float((hardest * _RANK_FADE ** np.arange(len(hardest))).sum())
    return round(_SCALE * (1 - _RANK_FADE) * total, 2)


def _lingering(effort: NDArray[np.float64], time: NDArray[np.float64]) -> NDArray[np.float64]:
    """At each note, its effort and all before it, each faded by exp(-age). Logarithms keep the sums finite."""
    return np.exp(np.logaddexp.accumulate(np.log(effort) + time) - time)
