import random

import pytest

from take0.analysis.draft.intro import resting_bars
from take0.analysis.draft.notes import DraftOptions, draft_notes
from take0.analysis.draft.slots import find_slots
from take0.chart import Grid
from tests.analysis.band import Band

GRID = Grid.steady(120)


def song(intro_ms, gain):
    return Band(64000).drums(range(0, intro_ms, 250), gain).drums(range(intro_ms, 64000, 250)).heard()


@pytest.mark.parametrize(
    ("intro_ms", "gain", "sure_ms", "rest_ms"),
    [
        (4000, 0.05, 9000, 4000),
        (4000, 0.05, 2500, 2000),  # the rest ends with the bar before a sure note
        (4000, 0.25, 9000, 0),  # not soft
        (16000, 0.05, 9000, 6000),  # a tenth of the song at most
    ],
)
def test_an_intro_rests_while_it_is_soft_and_has_no_sure_note(intro_ms, gain, sure_ms, rest_ms):
    hearing = song(intro_ms, gain)
    slots = find_slots(hearing, GRID)
    bars = resting_bars(hearing, slots, slots.times_ms.ravel() == sure_ms)
    assert slots.bar_edges_ms[bars, 0] == rest_ms


def test_a_draft_leaves_out_soft_stray_sounds_at_its_start():
    chance, band = random.Random(0), Band(44000).drums(range(4000, 44000, 250))
    band.drums((chance.uniform(200, 3800) for _ in range(32)), 0.02)
    assert 2000 <= draft_notes(band.heard(), GRID, DraftOptions(4, "expert"))[0].time_ms <= 4000


def test_a_soft_intro_with_a_clear_beat_is_charted():
    assert draft_notes(song(4000, 0.1), GRID, DraftOptions(4, "expert"))[0].time_ms == 0
