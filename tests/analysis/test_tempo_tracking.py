import numpy as np
import pytest

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.onsets import FRAME_MS
from take0.analysis.tempo.tracking import followed

BPM, BEAT_MS = 150, 400


def hits(times_ms, length_ms):
    frames_ms = np.arange(0, length_ms, FRAME_MS)
    return np.exp(-(((frames_ms[:, None] - times_ms) / 8) ** 2)).sum(axis=1).astype(np.float32)


def slips(beats, off_beat):
    """How far the count is from the first beat's grid, where the off-beats sound like beats in one passage."""
    counts = np.arange(beats)
    length_ms = beats * BEAT_MS
    attacks = hits(100 + np.arange(2 * beats) * BEAT_MS / 2, length_ms)
    heard = hits(100 + (counts + np.isin(counts, off_beat) / 2) * BEAT_MS, length_ms)
    sightings = followed(Evidence(attacks, None, None, 8 * heard - 4, *[None] * 5), BPM)
    return (sightings.counts - (sightings.times_ms - 100) / BEAT_MS + 0.25) % 1 - 0.25


@pytest.mark.parametrize("off_beat", [range(80, 160), range(48), range(192, 240)])
def test_a_syncopated_passage_keeps_the_beat(off_beat):
    assert np.abs(slips(240, off_beat)).max() < 0.05


def test_a_lasting_skip_of_half_a_beat_is_followed():
    found = slips(400, range(200, 400))
    assert found[:45] == pytest.approx(0, abs=0.05)
    assert found[-45:] == pytest.approx(0.5, abs=0.05)
