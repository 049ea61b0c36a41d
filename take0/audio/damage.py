"""Sound that a song file has lost, and the words for it."""

from collections.abc import Sequence
from typing import NamedTuple


class Loss(NamedTuple):
    """Sound that can't be decoded. Silence takes its place, unless it is the song's end."""

    at_ms: float | None = None  # None where it isn't known, and the same for the length
    length_ms: float | None = None
    is_end: bool = False
    keeps_time: bool = True  # whether the sound after it is known to come at its true time


def described(losses: Sequence[Loss], length_ms: float) -> str:
    """Say what is missing from a song of which `length_ms` can be played."""
    clauses = []
    if holes := [loss for loss in losses if not loss.is_end]:
        clauses.append(_holes_described(holes))
    if ends := [loss for loss in losses if loss.is_end]:
        clauses.append(f"it is cut short at {_clock(length_ms)}, with {_amount(ends)} missing")
    return f"the song is damaged: {'; '.join(clauses)}"


def _holes_described(holes: list[Loss]) -> str:
    text = f"{_amount(holes)} is missing"
    times_ms = [hole.at_ms for hole in holes if hole.at_ms is not None]
    if len(holes) > 1:
        text += f" in {len(holes):,} places"
    if times_ms:
        text += f"{', first' if len(holes) > 1 else ''} at {_clock(min(times_ms))}"
    if not all(hole.keeps_time for hole in holes):
        text += ", and what follows may be out of time"
    return text


def _amount(losses: list[Loss]) -> str:
    known_ms = sum(loss.length_ms or 0 for loss in losses)
    if any(loss.length_ms is None for loss in losses):
        return f"over {known_ms / 1000:.1f} s of sound" if known_ms >= 100 else "an unknown length of sound"
    return f"{known_ms / 1000:.1f} s of sound" if known_ms >= 100 else "under 0.1 s of sound"


def _clock(time_ms: float) -> str:
    minutes, seconds = divmod(int(time_ms // 1000), 60)
    return f"{minutes}:{seconds:02}"
