"""Figures that describe how some notes feel to play. They need no song, and know nothing of drafts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

import numpy as np

from take0.analysis.draft.levels import hand_of
from take0.chart import Note

FAST_MS = 130  # between rows
ONE_HAND_RUN = 4  # rows


def _share(flags: Iterable[float], otherwise: float = np.nan) -> float:
    values = list(flags)
    return sum(values) / len(values) if values else otherwise


def _longest(flags: Iterable[bool]) -> int:
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


def _variety(items: Iterable[object]) -> float:
    """Entropy, in bits."""
    counts = np.array(list(Counter(items).values()))
    return float(-(counts / counts.sum() * np.log2(counts / counts.sum())).sum())


def _rows(notes: Sequence[Note]) -> dict[int, tuple[int, ...]]:
    return {ms: tuple(note.lane for note in row) for ms, row in groupby(notes, lambda note: note.time_ms)}


def habits(notes: Sequence[Note], keys: int, bars_ms: Sequence[float]) -> dict[str, float]:
    """The figures that a charter sees at a glance. One that has nothing to count is NaN."""
    rows = _rows(notes)
    times_ms, shapes = np.array(list(rows)), list(rows.values())
    hands = [{hand_of(lane, keys) for lane in shape} for shape in shapes]
    holds = [note for note in notes if note.is_hold]
    heads_ms, tails_ms = np.array([(note.time_ms, note.end_ms) for note in holds]).reshape(-1, 2).T
    under = np.searchsorted(times_ms, tails_ms - 5) - np.searchsorted(times_ms, heads_ms, "right")
    beside = np.searchsorted(heads_ms, tails_ms) - np.searchsorted(np.sort(tails_ms), heads_ms, "right")
    downbeats = np.abs(times_ms[:, None] - bars_ms).min(axis=1) < 12
    same_hand = [
        len(hand) == 1 and hand == after and gap_ms < FAST_MS
        for (hand, after), gap_ms in zip(pairwise(hands), np.diff(times_ms), strict=True)
    ]
    runs = sum(same and len(list(run)) >= ONE_HAND_RUN - 1 for same, run in groupby(same_hand))
    return {
        "rows that are chords": _share(len(shape) > 1 for shape in shapes),
        "downbeats with a chord": _share(len(shapes[at]) > 1 for at in np.flatnonzero(downbeats)),
        "two-note chords on one hand": _share(
            len(hand) == 1 for hand, shape in zip(hands, shapes, strict=True) if len(shape) == 2
        ),
        "notes that are holds": len(holds) / len(notes),
        "holds with three rows under them": _share(under >= 3),
        "holds that overlap another": _share(beside > 1),
        "jacks": _share(bool({*shape} & {*after}) for shape, after in pairwise(shapes)),
        "stairs": _share(
            any(
                {lane + step} <= {*second} and {lane + 2 * step} <= {*third}
                for lane in first
                for step in (-1, 1)
            )
            for first, second, third in zip(shapes, shapes[1:], shapes[2:], strict=False)
        ),
        "fast one-hand runs a row": runs / len(rows),
    }


def traits(notes: Sequence[Note], keys: int, bars_ms: Sequence[float]) -> dict[str, float]:
    """`habits`, and finer figures of rhythm, weight, holds and lanes, for a few bars with several rows.

    `bars_ms` includes the end of the last bar. Times count only roughly, so that rounding tells nothing.
    """
    rows = _rows(notes)
    times_ms, shapes = np.array(list(rows)), list(rows.values())
    sizes, gaps_ms = np.array([len(shape) for shape in shapes]), np.diff(times_ms)
    ticks = np.rint(48 * np.interp(times_ms, bars_ms, range(len(bars_ms)))).astype(int)  # 48 to a bar
    gaps, tick_ms = np.diff(ticks), (bars_ms[-1] - bars_ms[0]) / (len(bars_ms) - 1) / 48
    bars = [{tick % 48 for tick in ticks if tick // 48 == bar} for bar in range(len(bars_ms) - 1)]
    at = dict(zip(ticks.tolist(), shapes, strict=True))
    echoes = [(shape, at[tick + lag]) for tick, shape in at.items() for lag in (48, 96) if tick + lag in at]
    jacks = np.array([bool({*shape} & {*after}) for shape, after in pairwise(shapes)])
    moves = [after[0] - shape[0] for shape, after in pairwise(shapes) if len(shape) == len(after) == 1]
    lanes = [[note for note in notes if note.lane == lane] for lane in range(keys)]
    lane_gaps_ms = [after.time_ms - note.end_ms for lane in lanes for note, after in pairwise(lane)]
    holds = [note for note in notes if note.is_hold]
    lengths = [round((note.end_ms - note.time_ms) / tick_ms) for note in holds]
    pairs = [shape for shape in shapes if len(shape) == 2]
    return habits(notes, keys, bars_ms) | {
        "rows on a beat": _share(ticks % 12 == 0),
        "rows on an eighth": _share(ticks % 12 == 6),
        "rows on a sixteenth": _share(ticks % 6 == 3),
        "rows on other note values": _share(ticks % 3 > 0),
        "beats with a row": np.count_nonzero(ticks % 12 == 0) / (4 * len(bars)),
        "variety of gaps": _variety(gaps),
        "even gaps": _share(gaps[1:] == gaps[:-1]),
        "longest even run": _longest(gaps[1:] == gaps[:-1]) / len(gaps),
        "shortest gap": gaps.min(),
        "longest gap": gaps.max(),
        "lone offbeats": _share((ticks[1:-1] % 6 > 0) & (gaps[:-1] > 3) & (gaps[1:] > 3)),
        "spread of rows among bars": np.std([len(bar) for bar in bars]) / len(rows),
        "rhythm like the next bar's": _share(len(a & b) / max(1, len(a | b)) for a, b in pairwise(bars)),
        "bars with the same rhythm": 1 - len({frozenset(bar) for bar in bars}) / len(bars),
        "rows of three or more": _share(sizes > 2),
        "chords on beats": _share(sizes[ticks % 12 == 0] > 1),
        "chords off beats": _share(sizes[ticks % 12 > 0] > 1),
        "chords after chords": _share(sizes[1:][sizes[:-1] > 1] > 1),
        "chords in fast rows": _share(sizes[1:][gaps_ms < FAST_MS] > 1),
        "weight like a bar later": _share(len(shape) == len(echo) for shape, echo in echoes),
        "usual hold length": np.median(lengths) if holds else np.nan,
        "variety of hold lengths": _variety(lengths) if holds else np.nan,
        "holds that end on a row": _share(np.abs(times_ms - note.end_ms).min() < 12 for note in holds),
        "holds in chords": _share(len(rows[note.time_ms]) > 1 for note in holds),
        "fast jacks": _share(jacks[gaps_ms < FAST_MS]),
        "slow jacks": _share(jacks[gaps_ms >= FAST_MS]),
        "rows like the last": _share(shape == after for shape, after in pairwise(shapes)),
        "trills": _share(shape == later for shape, later in zip(shapes, shapes[2:], strict=False)),
        "steps to a neighbour": _share(abs(move) == 1 for move in moves),
        "turns": _share(move * after < 0 for move, after in pairwise(moves)),
        "changes of hand": _share(
            hand_of(shape[-1], keys) != hand_of(after[0], keys) for shape, after in pairwise(shapes)
        ),
        "chords of the outer lanes": _share(shape == (0, keys - 1) for shape in pairs),
        "chords of neighbours": _share(shape[1] - shape[0] == 1 for shape in pairs),
        "variety of shapes": _variety(shapes),
        "variety of pairs of shapes": _variety(pairwise(shapes)) / np.log2(len(shapes)),
        "variety of threes of shapes": _variety(zip(shapes, shapes[1:], shapes[2:], strict=False))
        / np.log2(len(shapes)),
        "spread among lanes": np.std([len(lane) for lane in lanes]) / len(notes),
        "lean to one hand": abs(_share(hand_of(note.lane, keys) for note in notes)),
        "notes in the outer lanes": (len(lanes[0]) + len(lanes[-1])) / len(notes),
        "shortest gap in a lane": round(min(lane_gaps_ms) / 20),
        "spread of gaps in a lane": np.std(lane_gaps_ms) / np.mean(lane_gaps_ms),
        "lanes like a bar later": _share(shape == echo for shape, echo in echoes),
        "lanes mirrored a bar later": _share(
            shape == tuple(keys - 1 - lane for lane in reversed(echo)) for shape, echo in echoes
        ),
    }


def subject_of(trait: str) -> str:
    """Which part of drafting has most say in a figure."""
    words = {
        "holds": ("hold",),
        "lanes": ("hand", "lane", "jack", "stair", "trill", "turn", "neighbour", "shape", "like the last"),
        "chords": ("chord", "weight", "three or more"),
    }
    return next((subject for subject in words if any(word in trait for word in words[subject])), "rhythm")
