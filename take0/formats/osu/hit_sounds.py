"""The sound files that a .osu's notes name."""

import math
from bisect import bisect_right

from take0.files.text import clean_line
from take0.formats.foreign import Sample, number


def note_sample(last_field: str, head_ms: float, lane: int) -> list[Sample]:
    """The sound in a note's last field, which ends with `volume:file`. Most notes name none."""
    before, _, name = last_field.rpartition(":")
    if not name or not before or ("." not in name and before.count(":") < 4) or name.strip().isdigit():
        return []
    volume = number(before.rpartition(":")[2], 0)
    return [Sample(name, head_ms, lane, volume)] if (name := clean_line(name.strip('" '))) else []


def with_volumes(samples: list[Sample], timing_points: list[str], shift_ms: int) -> list[Sample]:
    """A note's sound with no volume of its own has that of the timing point in force, or of the first."""
    if not samples:
        return samples
    volumes = {}
    for fields in (line.split(",") for line in timing_points):
        if not math.isnan(time_ms := number(fields[0])):
            volumes[time_ms + shift_ms] = number(fields[5], 100) if len(fields) > 5 else 100
    times_ms = sorted(volumes)

    def volume_at(time_ms: float) -> float:
        return volumes[times_ms[max(0, bisect_right(times_ms, time_ms) - 1)]] if volumes else 100

    return [
        each._replace(volume=volume_at(each.start_ms)) if each.lane >= 0 and each.volume <= 0 else each
        for each in samples
    ]
