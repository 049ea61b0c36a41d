"""The tempo and phase of taps along to a song."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from take0.chart.grid import Tempo

TAPS_NEEDED = 8
LAPSE_MS = 2500  # a longer gap starts a new count

_KEPT_TAPS = 128
_BOUNCE_MS = 100  # taps closer than this are one
_SEARCH_SHARE = 0.12  # how far the beat may lie from the median gap
_STRAY_BEATS = 0.2
_STRAY_FLOOR_MS = 30
_STEADY_SHARE = 0.75  # of the taps must lie on the beat

_Values = NDArray[np.float64]


def with_tap(taps_ms: Sequence[float], time_ms: float) -> list[float]:
    if not taps_ms or not 0 <= time_ms - taps_ms[-1] <= LAPSE_MS:
        return [time_ms]
    return list(taps_ms) if time_ms - taps_ms[-1] < _BOUNCE_MS else [*taps_ms, time_ms]


def tapped_tempo(taps_ms: Sequence[float], before: Tempo) -> Tempo | None:
    """The tempo of the taps, or None until there are enough steady ones. Strays and missed beats don't count.

    The first steady tap is a downbeat, and the tempo starts on the downbeat nearest to `before`'s.
    """
    if len(taps_ms) < TAPS_NEEDED:
        return None
    times_ms = np.array(taps_ms[-_KEPT_TAPS:], np.float64)
    beats, steady_ms = _on_the_beat(times_ms)
    if len(np.unique(beats)) < _STEADY_SHARE * len(times_ms):
        return None
    bpm = _roundest_bpm(beats, steady_ms)
    beat_ms = 60000 / bpm
    downbeat_ms = float(np.mean(steady_ms - (beats - beats[0]) * beat_ms))
    if len(taps_ms) > _KEPT_TAPS:
        downbeat_ms += round((taps_ms[0] - downbeat_ms) / beat_ms) * beat_ms
    bar_ms = beat_ms * before.beats_per_bar
    bars = max(round((before.time_ms - downbeat_ms) / bar_ms), math.ceil(-downbeat_ms / bar_ms))
    return Tempo(round(downbeat_ms + bars * bar_ms, 1), bpm, before.beats_per_bar)


def _on_the_beat(times_ms: _Values) -> tuple[_Values, _Values]:
    """The beat numbers and times of the taps that agree on one pulse."""
    gap_ms = float(np.median(np.diff(times_ms)))
    lengths_ms = gap_ms * np.linspace(1 - _SEARCH_SHARE, 1 + _SEARCH_SHARE, 4 * len(times_ms))
    pulses = np.exp(2j * np.pi * (times_ms - times_ms[0]) / lengths_ms[:, None]).sum(axis=1)
    best = np.abs(pulses).argmax()
    places = (times_ms - times_ms[0]) / lengths_ms[best] - np.angle(pulses[best]) / (2 * np.pi)
    near = np.abs(places - places.round()) < _STRAY_BEATS
    beats, times_ms = places.round()[near], times_ms[near]
    if len(np.unique(beats)) < 3:
        return beats, times_ms
    # Medians, because a stray at either end would tilt a least-squares line toward itself.
    later, earlier = np.nonzero(beats[:, None] > beats)
    beat_ms = np.median((times_ms[later] - times_ms[earlier]) / (beats[later] - beats[earlier]))
    origins_ms = times_ms - beats * beat_ms
    misses_ms = np.abs(origins_ms - np.median(origins_ms))
    kept = misses_ms <= max(_STRAY_FLOOR_MS, 5 * float(np.median(misses_ms)))
    return beats[kept], times_ms[kept]


def _roundest_bpm(beats: _Values, times_ms: _Values) -> float:
    """Fit a BPM. Most songs have a whole one, so it gets decimals only when the taps are sure of them."""
    (beat_ms, _), covariance = np.polyfit(beats, times_ms - times_ms[0], 1, cov=True)
    bpm = 60000 / float(beat_ms)
    doubt = 3 * bpm * math.sqrt(covariance[0, 0]) / beat_ms
    for digits in (0, 1):
        if abs(round(bpm, digits) - bpm) <= doubt:
            return round(bpm, digits)
    return round(bpm, 2)
