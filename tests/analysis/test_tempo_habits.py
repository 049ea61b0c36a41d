import numpy as np
import pytest

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.habits import Pulse, habit_scores
from take0.analysis.tempo.onsets import CHROMA_MS, FRAME_MS
from take0.analysis.tempo.pulse import SLOTS

LENGTH_MS = 30_000


def song(chord_from_ms=0):
    """Like hits every 250 ms, and a new chord every 2 s."""
    hits = np.zeros(round(LENGTH_MS / FRAME_MS), np.float32)
    hits[np.rint(np.arange(0, LENGTH_MS - 10, 250) / FRAME_MS).astype(int)] = 1
    chords = (np.arange(0, LENGTH_MS, CHROMA_MS) - chord_from_ms) // 2000
    chroma = np.eye(12, dtype=np.float32)[chords.astype(int) % 12]
    return Evidence(2 * hits, hits, hits, None, None, None, None, chroma, None)


def heights(notes_in_a_beat):
    return (np.arange(SLOTS) % (SLOTS // notes_in_a_beat) == 0).astype(float)


@pytest.mark.parametrize(("chord_from_ms", "beat"), [(0, 0), (250, 1)])
def test_of_two_like_hits_the_beat_is_where_chords_change(chord_from_ms, beat):
    (scores,) = habit_scores(song(chord_from_ms), [Pulse(120, heights(2), [0, SLOTS // 2])])
    assert scores[beat, 1] == 0
    assert scores[1 - beat, 1] < -0.1


@pytest.mark.parametrize(("notes_in_a_slow_beat", "bpm"), [(1, 120), (4, 240)])
def test_a_crowded_beat_is_doubled(notes_in_a_slow_beat, bpm):
    pulses = [Pulse(120, heights(notes_in_a_slow_beat), [0]), Pulse(240, heights(1), [0])]
    odds = [scores[0, 0] for scores in habit_scores(song(), pulses)]
    assert pulses[np.argmax(odds)].bpm == bpm
