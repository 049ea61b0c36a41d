"""The places on a grid where a draft may put notes: straight, in triplets or swung, as the song is.

Everything is counted in pulses. A pulse is the beat halved or doubled until it is comfortable to tap,
so a grid at half or double the tempo gives the same slots.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from take0.analysis.draft.hearing import Flags, Floats, Hearing, Integers, moving_mean, peak_between
from take0.chart import Grid

_SHORTEST_PULSE_MS = 280
_STEPS = 24  # to a pulse; every feel's slots are among them
_MAX_LAG_MS = 24  # how far the sound may be from a grid that was set by hand
_PASSAGE_REACH = 2  # pulses on each side that decide a change of feel
_CHANGE_MARGIN = 2.0  # how much better another feel has to fit a passage than the song's own
_STRAIGHT_FAVOUR = 1.25
ONSET_REACH_MS = 9


class Feel(NamedTuple):
    """A way to divide a pulse. It is known by the steps in `marks`."""

    per_pulse: int
    marks: tuple[int, ...]
    quarters: tuple[int, ...] = (0, 6, 12, 18, 24)  # the steps to which swing moves the pulse's quarters


_FEELS = (
    Feel(4, (6, 12, 18)),  # straight
    Feel(3, (8, 16)),  # triplets, and swung eighths
    Feel(6, (8, 12, 20), (0, 8, 12, 20, 24)),  # swung sixteenths
    Feel(6, (4, 8, 12, 16, 20)),  # sextuplets
    Feel(12, (14,), (0, 7, 14, 19, 24)),  # a light swing
)
_SWINGS = np.array([feel.quarters != _FEELS[0].quarters for feel in _FEELS])
SLOT_STEPS = np.array([0, 3, 4, 6, 8, 9, 12, 15, 16, 18, 20, 21])  # a pulse's eighths and sixths
IN_THREES = SLOT_STEPS % 3 != 0
IN_FOURS = SLOT_STEPS % 4 != 0
SIXTEENTHS = SLOT_STEPS % 6 == 0


@dataclass(frozen=True, eq=False)
class Slots:
    """The places where a note may go. Arrays are by pulse, and the first two also by `SLOT_STEPS`."""

    times_ms: Floats
    usable: Flags  # inside the song, and inside the pulse's own tempo
    pulses_ms: Floats  # lengths
    in_threes: Flags  # the pulse sounds divided in three
    bars: Integers
    places: Integers  # pulses from the start of the bar
    per_bar: Integers
    bar_edges_ms: Floats  # by bar: its start and end
    lag_ms: float  # how long after a slot its onset peaks

    @cached_property
    def slot_bars(self) -> Integers:
        """By slot, in order of time."""
        return np.repeat(self.bars, len(SLOT_STEPS))

    @cached_property
    def beats(self) -> Floats:
        """By slot, in order of time: pulses from the start of the bar, as they would be without swing."""
        return (self.places[:, None] + SLOT_STEPS / _STEPS).ravel()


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
        counts = np.arange(math.floor(first + 1e-6), math.ceil(last - 1e-6))
        per_bar = next((odd for odd in (3, 5, 7) if tempo.beats_per_bar % odd == 0), 4)
        if per_bar % 2 and pulse_ms < tempo.beat_ms:
            per_bar *= 2  # else every other bar would start between two beats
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
    usual, feels = _feels(hearing, steps_ms + lag_ms)
    # Swing moves the slots, so that a swung song is charted as a straight one would be.
    feels = np.where((feels == usual) | ~_SWINGS[feels], feels, 0)
    steps = np.array([np.interp(SLOT_STEPS, _FEELS[0].quarters, feel.quarters) for feel in _FEELS])
    times_ms = starts_ms[:, None] + lengths_ms[:, None] * steps[feels] / _STEPS
    usable = (times_ms >= from_ms[:, None] - 1e-6) & (times_ms < to_ms[:, None] - 1e-3) & (times_ms >= -0.5)
    usable &= ~_SWINGS[feels, None] | SIXTEENTHS
    opens_bar = ~np.isin(np.diff(places, prepend=-2), (0, 1))  # a tempo may start inside a bar or a pulse
    bar_starts_ms = starts_ms - places * lengths_ms
    return Slots(
        times_ms,
        usable,
        lengths_ms,
        np.array([feel.per_pulse % 3 == 0 for feel in _FEELS])[feels] & ~_SWINGS[feels],
        np.cumsum(opens_bar) - 1,
        places.astype(int),
        per_bar.astype(int),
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
