"""The places on a grid where a draft may put notes: straight, in triplets or swung, as the song is.

Everything is counted in pulses. A pulse is the beat halved or doubled until it is comfortable to tap,
so a grid at half or double the tempo gives the same slots.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from take0.analysis.draft.hearing import Flags, Floats, Hearing, Integers, moving_mean, peak_between
from take0.chart import Grid

_SHORTEST_PULSE_MS = 280
_SHORTEST_SLOT_MS = 50
_STEPS = 24  # to a pulse; every feel's slots are among them
_MAX_LAG_MS = 24  # how far the sound may be from a grid that was set by hand
_PASSAGE_REACH = 2  # pulses on each side that decide a change of feel
_CHANGE_MARGIN = 2.0  # how much better another feel has to fit a passage than the song's own
_STRAIGHT_FAVOUR = 1.25
ONSET_REACH_MS = 9


class Feel(NamedTuple):
    """A way to divide a pulse. It is known by the steps in `marks`; `spans` has each slot's length in steps."""

    per_pulse: int
    marks: tuple[int, ...]
    spans: dict[int, int]


_FEELS = (
    Feel(4, (6, 12, 18), {0: 24, 12: 12, 6: 6, 18: 6, 3: 3, 9: 3, 15: 3, 21: 3}),  # straight
    Feel(3, (8, 16), {0: 24, 16: 12, 8: 8, 4: 4, 12: 4, 20: 4}),  # triplets, and swung eighths
    Feel(6, (8, 12, 20), {0: 24, 12: 12, 8: 6, 20: 6}),  # swung sixteenths
    Feel(6, (4, 8, 12, 16, 20), {0: 24, 12: 12, 8: 6, 16: 6, 4: 6, 20: 6}),  # sextuplets
    Feel(12, (14,), {0: 24, 14: 12}),  # a light swing
)


@dataclass(frozen=True, eq=False)
class Slots:
    """The places where a note may go. Each array but `bar_edges_ms` has an entry for each, in order of time."""

    times_ms: Floats
    spans_ms: Floats  # the longest note value that falls here, up to a pulse
    on_pulse: Flags
    bars: Integers
    steps: Integers  # from the start of the bar
    bar_edges_ms: Floats  # by bar: its start and end
    lag_ms: float  # how long after a slot its onset peaks


def _pulses_per_beat(beat_ms: float) -> float:
    return 2.0 ** math.floor(math.log2(beat_ms / _SHORTEST_PULSE_MS))


def _pulses(grid: Grid, length_ms: float) -> Floats:
    """Rows of: start, length, place in the bar, pulses in the bar, and when its tempo starts and ends."""
    edges_ms = [-0.5, *(max(-0.5, min(tempo.time_ms, length_ms)) for tempo in grid.tempos[1:]), length_ms]
    parts = [np.zeros((0, 6))]
    for tempo, from_ms, to_ms in zip(grid.tempos, edges_ms, edges_ms[1:], strict=False):
        if to_ms <= from_ms:
            continue
        pulse_ms = tempo.beat_ms / _pulses_per_beat(tempo.beat_ms)
        origin_ms = tempo.time_ms - tempo.beat * tempo.beat_ms
        first, last = (from_ms - origin_ms) / pulse_ms, (to_ms - origin_ms) / pulse_ms
        counts = np.arange(math.floor(first), math.ceil(last))
        per_bar = next((odd for odd in (3, 5, 7) if tempo.beats_per_bar % odd == 0), 4)
        columns = (origin_ms + counts * pulse_ms, pulse_ms, counts % per_bar, per_bar, from_ms, to_ms)
        parts.append(np.column_stack(np.broadcast_arrays(*columns)))
    return np.concatenate(parts)


def _lag_ms(hearing: Hearing, starts_ms: Floats) -> float:
    lags_ms = np.arange(-_MAX_LAG_MS, _MAX_LAG_MS + 1, 2.0)
    return float(max(lags_ms, key=lambda ms: peak_between(hearing.onsets, starts_ms, ms, ms).sum()))


def _feels(hearing: Hearing, steps_ms: Floats) -> tuple[int, Integers]:
    """The song's feel and each pulse's, from the times of every pulse's steps."""
    onsets = peak_between(hearing.onsets, steps_ms, -6, 6)
    excess = onsets - np.median(onsets, axis=1, keepdims=True)
    fits = np.column_stack([excess[:, feel.marks].sum(axis=1) / len(feel.marks) ** 0.5 for feel in _FEELS])
    # The share of the pulse's own onset keeps a song with nothing between its beats straight.
    fits[:, 0] = fits[:, 0] * _STRAIGHT_FAVOUR + 0.05 * np.abs(excess[:, 0])
    usual = int(fits.sum(axis=0).argmax())
    passages = moving_mean(fits, _PASSAGE_REACH)
    typical = max(0.0, fits[:, usual].mean())
    passages[:, usual] = _CHANGE_MARGIN * np.maximum(passages[:, usual], typical / 3)
    feels = passages.argmax(axis=1)
    # A pulse at the edge of a passage belongs to whichever side it sounds like.
    return usual, np.where(fits[np.arange(len(fits)), feels] > fits[:, usual], feels, usual)


def _steps_ms(pulses: Floats) -> Floats:
    return pulses[:, :1] + pulses[:, 1:2] * np.arange(_STEPS) / _STEPS


def find_slots(hearing: Hearing, grid: Grid) -> Slots:
    pulses = _pulses(grid, hearing.length_ms)
    starts_ms, lengths_ms, places, per_bar, from_ms, to_ms = pulses.T
    lag_ms, steps_ms = _lag_ms(hearing, starts_ms), _steps_ms(pulses)
    spans = np.array([[feel.spans.get(step, 0) for step in range(_STEPS)] for feel in _FEELS])
    spans_ms = spans[_feels(hearing, steps_ms + lag_ms)[1]] * lengths_ms[:, None] / _STEPS
    inside = (steps_ms >= from_ms[:, None] - 1e-6) & (steps_ms < to_ms[:, None] - 1e-3) & (steps_ms >= -0.5)
    pulse, step = np.nonzero(inside & (spans_ms >= _SHORTEST_SLOT_MS))
    opens_bar = (places == 0) | (np.diff(from_ms, prepend=-math.inf) > 0)
    bar_starts_ms = starts_ms - places * lengths_ms
    return Slots(
        steps_ms[pulse, step],
        spans_ms[pulse, step],
        step == 0,
        (np.cumsum(opens_bar) - 1)[pulse],
        places[pulse].astype(int) * _STEPS + step,
        np.column_stack([bar_starts_ms, bar_starts_ms + per_bar * lengths_ms])[opens_bar],
        lag_ms,
    )


def suggested_notes_per_beat(hearing: Hearing, grid: Grid) -> int:
    """The snap that suits the song, in slots to a beat of the grid's main tempo."""
    pulses = _pulses(grid, hearing.length_ms)
    usual, _ = _feels(hearing, _steps_ms(pulses) + _lag_ms(hearing, pulses[:, 0]))
    per_pulse = _FEELS[usual].per_pulse
    per_beat = per_pulse * _pulses_per_beat(60000 / grid.main_bpm(hearing.length_ms))
    snaps = (3, 6, 12, 24) if per_pulse % 3 == 0 else (1, 2, 4, 8, 16)
    return min(snaps, key=lambda snap: abs(snap - per_beat))
