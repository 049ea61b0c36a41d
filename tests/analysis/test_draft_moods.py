from collections import Counter

import numpy as np

from take0.analysis.draft.notes import DraftOptions, draft_notes
from take0.chart import Grid
from tests.analysis.band import Band


def test_passages_differ_in_their_chords_more_than_the_bars_within_one():
    chance, band = np.random.RandomState(0), Band(64000)
    for time_ms in range(0, 64000, 250):
        band.drums([time_ms], 0.15).tone(time_ms, chance.randint(24), 100, 0.1)
    sizes = Counter(
        note.time_ms for note in draft_notes(band.heard(), Grid.steady(120), DraftOptions(4, "hard"))
    )
    chords = Counter(time_ms // 2000 for time_ms, size in sizes.items() if size > 1)
    by_passage = np.array([chords[bar] for bar in range(32)]).reshape(8, 4)
    assert by_passage.mean(axis=1).std() > by_passage.std(axis=1).mean()
