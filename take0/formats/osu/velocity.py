"""osu!mania's scroll speed, which is the slider velocity times the tempo over the map's main tempo."""

from typing import NamedTuple

from take0.formats.scrolling import Steps, from_the_start, main_bpm

SLOWEST, FASTEST = 0.01, 10.0  # osu!mania's range of slider velocities


class Point(NamedTuple):
    """A timing point. `length` is a beat's in ms or, if it is `inherited`, -100 over the velocity."""

    time_ms: float
    inherited: bool
    length: float
    meter: int


def base_bpm(bpms: Steps, end_ms: float) -> float:
    """The main tempo as osu! finds it (Beatmap.GetMostCommonBeatLength), with the first one starting at 0."""
    return main_bpm([(0.0, bpm) for _, bpm in bpms[:1]] + bpms[1:], end_ms)


def speeds_of(points: list[Point], end_ms: float) -> Steps:
    """The speeds that sorted points give. A tempo resets the velocity."""
    bpms = [(p.time_ms, 60000 / p.length) for p in points if not p.inherited and p.length > 0]
    base = base_bpm(bpms, end_ms)
    bpm = first_bpm = bpms[0][1] if bpms else base
    speeds = []
    for time_ms, inherited, length, _ in points:
        if not inherited and length > 0:
            bpm = 60000 / length
        velocity = max(SLOWEST, min(FASTEST, -100 / length)) if length < 0 else 1.0
        speeds.append((time_ms, velocity * bpm / base))
    return from_the_start(speeds, first_bpm / base)
