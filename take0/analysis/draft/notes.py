"""Drafts a chart from what was heard in a song and its beat grid."""

from take0.analysis.draft.fingering import finger
from take0.analysis.draft.hearing import DraftListener, Hearing
from take0.analysis.draft.levels import LEVELS, LIMITS
from take0.analysis.draft.options import DraftOptions
from take0.analysis.draft.relaning import relaned
from take0.analysis.draft.row import Row
from take0.analysis.draft.rows import choose_slots, make_rows
from take0.analysis.draft.salience import loudest_part_ms, weigh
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
    limits = LIMITS[options.level]
    slots = find_slots(hearing, grid)
    if not len(slots.times_ms):
        return ()
    salience = weigh(hearing, slots)
    chosen = choose_slots(slots, salience, salience.scores(), limits)
    if not len(chosen):
        return ()
    rows = make_rows(hearing, slots, salience, chosen, limits)
    return finger(_within(rows, from_ms, min(to_ms, MAX_TIME_MS), options.holds), options)


def _within(rows: list[Row], from_ms: float, to_ms: float, holds: bool) -> list[Row]:
    """The rows of a range. A hold that would outlast it becomes a tap."""
    skipped = sum(row.time_ms < from_ms for row in rows)
    return [
        row._replace(
            ends_ms=tuple(
                sorted((ms if holds and ms <= to_ms else row.time_ms for ms in row.ends_ms), reverse=True)
            ),
            repeats=row.repeats - skipped if row.repeats is not None and row.repeats >= skipped else None,
        )
        for row in rows[skipped:]
        if row.time_ms <= to_ms
    ]
