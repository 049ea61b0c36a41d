"""One number for how hard a chart is on the hands."""

import math

from take0.chart import Chart

_BODY_FADE_MS = 850  # how long the effort of a note lingers, for all fingers together
_FINGER_FADE_MS = 480  # and for its own finger, which is what makes repeats hard
_FINGER_SHARE = 2.0
_HOLD_EFFORT = 0.15  # for the release
_PINNED_EFFORT = 0.35  # for a note played while another finger holds
_SECTION_MS = 400
_RANK_FADE = 0.92  # each section counts this much of the next harder one
_SCALE = 0.18  # puts the number near osu!'s stars


def difficulty_of(chart: Chart, rate: float = 1.0) -> float:
    """Rate a chart. Effort builds with each note and fades with time, and the hardest stretches count most."""
    body, last_ms, held_until_ms = 0.0, 0, -1
    fingers, finger_ms = [0.0] * chart.keys, [0] * chart.keys
    holding_ms = -1  # the end of the holds that began before this row
    peaks: dict[int, float] = {}
    for time_ms, lane, end_ms in chart.notes:
        if rate != 1:
            time_ms, end_ms = round(time_ms / rate), round(end_ms / rate)
        if time_ms != last_ms:
            body *= math.exp((last_ms - time_ms) / _BODY_FADE_MS)
            last_ms, holding_ms = time_ms, held_until_ms
        effort = 1 + _HOLD_EFFORT if end_ms > time_ms else 1
        if holding_ms > time_ms:
            effort += _PINNED_EFFORT
        body += effort
        fingers[lane] = fingers[lane] * math.exp((finger_ms[lane] - time_ms) / _FINGER_FADE_MS) + effort
        finger_ms[lane] = time_ms
        if end_ms > held_until_ms:
            held_until_ms = end_ms
        strain, section = body + _FINGER_SHARE * fingers[lane], time_ms // _SECTION_MS
        if strain > peaks.get(section, 0):
            peaks[section] = strain
    hardest = sorted(peaks.values(), reverse=True)[:100]
    total = sum(peak * _RANK_FADE**rank for rank, peak in enumerate(hardest))
    return round(_SCALE * (1 - _RANK_FADE) * total, 2)
