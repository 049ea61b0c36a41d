"""NOTEDATA: lanes of ticks, 128 to a beat, in which a negative number is a hold's head."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from take0.chart.model import MAX_HOURS, MAX_TIME_MS, Note
from take0.files.errors import Take0Error
from take0.files.jsonfile import as_number

TICKS_PER_BEAT = 128
_SAFE_MS = 0.499  # a written tick stays this near its time, so that every reader's floats round it alike


def tick_to_ms(tick: float, bpm: float) -> int:
    """Exactly |tick| × 60000 / (BPM × 128), rounded half up."""
    time_ms = abs(tick) * 60000 / (bpm * TICKS_PER_BEAT)
    if time_ms >= MAX_TIME_MS + 0.5:
        raise Take0Error(f"a note lies more than the limit of {MAX_HOURS} hours into the song")
    if abs(time_ms % 1 - 0.5) < 1e-6:  # floats can't settle a tie; the decimals in the file can
        exact_ms = Fraction(repr(abs(tick))) * 60000 / (Fraction(repr(bpm)) * TICKS_PER_BEAT)
        return math.floor(exact_ms + Fraction(1, 2))
    return int(time_ms + 0.5)


def ms_to_tick(time_ms: int, bpm: float) -> float:
    """The tick with the fewest decimals that reads back as `time_ms`."""
    tick_ms = 60000 / (bpm * TICKS_PER_BEAT)
    exact = time_ms / tick_ms
    whole = round(exact)
    miss_ms = abs(whole - exact) * tick_ms
    if miss_ms < _SAFE_MS or (miss_ms < 0.501 and bpm % 1 == 0 and tick_to_ms(whole, bpm) == time_ms):
        return whole
    candidates = (round(exact, digits) for digits in range(1, 16))
    return next((tick for tick in candidates if abs(tick - exact) * tick_ms < _SAFE_MS), exact)


def read_lane(values: object, lane: int, bpm: float) -> list[Note]:
    name = f"lane {lane + 1} of NOTEDATA"
    if not isinstance(values, list):
        raise Take0Error(f"{name} should be a list of ticks")
    ticks = iter(_numbers(values, f"each tick in {name}"))
    ticks_per_minute = bpm * TICKS_PER_BEAT
    notes = []
    last_tick, last_ms = -1.0, -1
    for tick in ticks:
        if tick > last_tick and tick >= 0:  # most notes are plain taps, and need none of the care below
            exact_ms = tick * 60000 / ticks_per_minute
            if last_ms + 1 <= exact_ms < MAX_TIME_MS and not 0.49999 < exact_ms % 1 < 0.50001:
                last_tick, last_ms = tick, int(exact_ms + 0.5)
                notes.append(tuple.__new__(Note, (last_ms, lane, last_ms)))
                continue
        tail = next(ticks, None) if tick < 0 else tick
        if tail is None or tail < 0:
            raise Take0Error(f"the hold at tick {-tick:.10g} in {name} has a head but no tail")
        if abs(tick) <= last_tick or tail < abs(tick):
            raise Take0Error(f"{name} is out of order or repeats itself at tick {abs(tick):.10g}")
        # Above 468 BPM two ticks can round to the same millisecond.
        time_ms = max(tick_to_ms(tick, bpm), last_ms + 1)
        last_ms = max(tick_to_ms(tail, bpm), time_ms) if tick < 0 else time_ms
        last_tick = tail
        notes.append(Note(time_ms, lane, last_ms))
    return notes


def _numbers(values: list[Any], name: str) -> list[float]:
    if set(map(type, values)) <= {int, float}:
        with suppress(OverflowError):
            if math.isfinite(sum(numbers := list(map(float, values)))):
                return numbers
    return [as_number(value, name) for value in values]


def write_lane(notes: Sequence[Note], bpm: float) -> list[float]:
    ticks = []
    for note in notes:
        tick = ms_to_tick(note.time_ms, bpm)
        if note.is_hold:
            head = tick or float(f"{bpm / 60000:.1g}")  # zero has no sign, so a head there moves a little
            ticks += [-head, ms_to_tick(note.end_ms, bpm)]
        else:
            ticks.append(tick)
    return ticks
