"""Telling a copy of a replay by its errors, which are as personal as handwriting.

Shifting a replay, adding a little noise, mirroring it or changing its rate or ruleset leaves the pattern of early and
late hits. A run gets a few marks, each made from that pattern on 16 notes. A copy nearly always keeps one of them,
so the database finds the few runs that are worth comparing in full, however many a chart has.
"""

import hashlib

import numpy as np

from take0.board.judging.hands import MISSED, Errors, distances_ms, spread_ms

MARKS = 12
_NOTES_IN_A_MARK = 16
_FEWEST_HITS = 4
_ENOUGH_HITS = 48  # with fewer, two people's runs could be alike by chance, so a copy must be nearly exact


def marks_of(subject: str, errors_ms: Errors) -> list[int]:
    """`subject` names the chart or the crypt's seed. Marks are stored, so how they are made never changes."""
    opening_ms = errors_ms[: MARKS * _NOTES_IN_A_MARK]
    hits_ms = opening_ms[opening_ms != MISSED]
    if len(hits_ms) < _FEWEST_HITS:
        return []
    is_late = np.resize(opening_ms > np.median(hits_ms), (MARKS, _NOTES_IN_A_MARK))
    texts = (f"{subject} {number} ".encode() + row.tobytes() for number, row in enumerate(is_late))
    return [int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True) for text in texts]


def packed_errors(errors_ms: Errors) -> bytes:
    return errors_ms.astype("<i2").tobytes()


def is_copy(packed: bytes, other: bytes) -> bool:
    """Whether two runs of one subject differ by much less than each one's own errors do.

    Two people differ by more: about 1.4 times their spread.
    """
    count = min(len(packed), len(other)) // 2
    ours_ms, theirs_ms = (np.frombuffer(errors, "<i2", count) for errors in (packed, other))
    both_hit = (ours_ms != MISSED) & (theirs_ms != MISSED)
    ours_ms, theirs_ms = ours_ms[both_hit], theirs_ms[both_hit]
    if len(ours_ms) >= _ENOUGH_HITS:
        return 2 * spread_ms(ours_ms - theirs_ms) <= min(spread_ms(ours_ms), spread_ms(theirs_ms))
    if len(ours_ms) < _FEWEST_HITS:
        return False
    return bool(distances_ms(ours_ms - theirs_ms)[-1] <= len(ours_ms) // _NOTES_IN_A_MARK)
