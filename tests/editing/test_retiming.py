from dataclasses import replace

import pytest

from take0.chart import Chart, Grid, Tempo
from take0.chart.scroll import Scroll, SpeedChange
from take0.chart.sounds import Clip, Cue, Keysounds
from take0.editing.retiming import moves_notes, retimed
from tests.builders import hold, tap

FIRST, SECOND = Tempo(100, 120), Tempo(4100, 150)
CHART = Chart(4, (tap(100), hold(600, 1100), tap(4100), tap(4500)), Grid((FIRST, SECOND)))


@pytest.mark.parametrize(
    ("tempos", "notes"),
    [
        ([Tempo(120, 120), Tempo(4120, 150)], [tap(120), hold(620, 1120), tap(4120), tap(4520)]),
        ([Tempo(80, 120), SECOND], [tap(80), hold(580, 1080), tap(4100), tap(4500)]),
        ([Tempo(100, 240), SECOND], [tap(100), hold(350, 600), tap(4100), tap(4500)]),
        ([FIRST, Tempo(600, 100), SECOND], [tap(100), hold(600, 1200), tap(4100), tap(4500)]),
        ([FIRST], [tap(100), hold(600, 1100), tap(4100), tap(4600)]),
        ([Tempo(-20, 120), SECOND], [tap(100), hold(480, 980), tap(4100), tap(4500)]),
    ],
)
def test_notes_follow_their_beats_or_keep_their_times(tempos, notes):
    grid = Grid(tuple(tempos))
    assert retimed(CHART, grid, keep_beats=True) == Chart(4, tuple(notes), grid)
    assert retimed(CHART, grid, keep_beats=False) == replace(CHART, grid=grid)
    assert moves_notes(CHART, grid)


def test_a_tempo_point_that_changes_nothing_moves_no_note():
    assert not moves_notes(CHART, Grid((FIRST, Tempo(1100, 120), SECOND)))


def test_sounds_and_scroll_effects_follow_too():
    sounds = Keysounds((Clip("a.wav"),), (Cue(350, -1, 0), Cue(600.25, 0, 0)))
    chart = replace(CHART, sounds=sounds, scroll=Scroll((SpeedChange(1100, 2),)))
    chart = retimed(chart, Grid((Tempo(100, 240), SECOND)), keep_beats=True)
    assert chart.sounds.cues == (Cue(225, -1, 0), Cue(350.25, 0, 0))
    assert chart.scroll.changes == (SpeedChange(600, 2),)
