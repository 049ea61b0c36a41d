"""Drafts a chart from what was heard in a song and its beat grid."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from take0.analysis.difficulty import difficulty_of_rows
from take0.analysis.draft.aims import LEAST_EFFORT, MOST_EFFORT, aim_for, level_for
from take0.analysis.draft.fingering import finger
from take0.analysis.draft.hearing import DraftListener, Hearing, loudest_part_ms
from take0.analysis.draft.levels import LEVELS, LIMITS
from take0.analysis.draft.options import DraftOptions
from take0.analysis.draft.relaning import relaned
from take0.analysis.draft.rhythm import Ground, choose_slots
from take0.analysis.draft.row import Row
from take0.analysis.draft.rows import make_rows
from take0.analysis.draft.slots import find_slots, suggested_notes_per_beat
from take0.chart import Grid, Note
from take0.chart.model import MAX_TIME_MS

__all__ = [
    "LEVELS",
    "DraftListener",
    "DraftOptions",
    "Hearing",
    "draft_notes",
    "loudest_part_ms",
    "relaned",
    "suggested_notes_per_beat",
]

_NEAR_ENOUGH = 0.06  # of difficulty
_DIFFICULTY_PER_LEVEL = 1.2  # about
_MOST_TRIES = 10


def draft_notes(
    hearing: Hearing,
    grid: Grid,
    options: DraftOptions,
    from_ms: float = 0,
    to_ms: float = MAX_TIME_MS,
) -> tuple[Note, ...]:
    """Sorted notes that lie within `from_ms` and `to_ms`, both included. The seed varies the lanes.

    A range gets the rhythm that it has in a draft of the whole song.
    """
    slots = find_slots(hearing, grid)
    if not slots.usable.any():
        return ()
    ground, to_ms = Ground.of(hearing, slots), min(to_ms, MAX_TIME_MS)

    def draft(effort: float, level: str) -> tuple[Note, ...]:
        levelled = replace(options, level=level)
        return finger(_within(_rows(ground, effort, levelled), from_ms, to_ms), levelled)

    if options.difficulty is None:
        return draft(LEVELS.index(options.level), options.level)
    return _nearest(draft, options.difficulty)


def _rows(ground: Ground, effort: float, options: DraftOptions) -> list[Row]:
    aim, limits = aim_for(effort, options), LIMITS[options.level]
    chosen = choose_slots(ground, aim, limits.min_row_gap_ms)
    return make_rows(ground, chosen, aim, limits, options.keys) if len(chosen) else []


def _nearest(draft: Callable[[float, str], tuple[Note, ...]], target: float) -> tuple[Note, ...]:
    """Search the efforts for the draft whose difficulty is nearest to `target`.

    The level only ever rises, since the target may lie in the step from one level's limits to the next's.
    """
    effort, level = target / _DIFFICULTY_PER_LEVEL - 1, LEVELS[0]
    excesses: dict[float, float] = {}  # by effort, at this level
    tries: list[tuple[float, tuple[Note, ...]]] = []
    for _ in range(_MOST_TRIES):
        effort = min(max(effort, LEAST_EFFORT), MOST_EFFORT)
        if LEVELS.index(level_for(effort)) > LEVELS.index(level):
            level, excesses = level_for(effort), {}
        if effort in excesses:
            break
        notes = draft(effort, level)
        excess = excesses[effort] = difficulty_of_rows(np.array(notes, np.int64)) - target
        tries.append((abs(excess) if notes else np.inf, notes))
        if abs(excess) <= _NEAR_ENOUGH:
            break
        under = max((tried for tried in excesses if excesses[tried] < 0), default=None)
        over = min((tried for tried in excesses if excesses[tried] > 0), default=None)
        if under is None or over is None:
            effort -= excess / _DIFFICULTY_PER_LEVEL * 2 ** (len(excesses) - 1)
        else:
            share = excesses[under] / (excesses[under] - excesses[over])
            effort = under + (over - under) * min(max(share, 0.25), 0.75)
    return min(tries, key=lambda one: one[0])[1]


def _within(rows: list[Row], from_ms: float, to_ms: float) -> list[Row]:
    """The rows of a range. A hold that would outlast it becomes a tap."""
    skipped = sum(row.time_ms < from_ms for row in rows)
    return [
        row._replace(
            ends_ms=tuple(sorted((ms if ms <= to_ms else row.time_ms for ms in row.ends_ms), reverse=True)),
            repeats=row.repeats - skipped if row.repeats is not None and row.repeats >= skipped else None,
        )
        for row in rows[skipped:]
        if row.time_ms <= to_ms
    ]
