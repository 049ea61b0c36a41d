import pytest

from take0.chart import Tempo
from take0.editing.tempo_taps import tapped_tempo

TAPS_MS = [3300 + 400 * beat + miss for beat, miss in enumerate((4, -9, 7, 0, -5, 8, -6, 1))]


def test_seven_taps_are_too_few():
    assert tapped_tempo(TAPS_MS[:7], Tempo(0, 120)) is None


@pytest.mark.parametrize("strays_ms", [[], [4290], [3100]])
def test_taps_give_tempo_and_phase_despite_a_stray(strays_ms):
    tempo = tapped_tempo(sorted(TAPS_MS + strays_ms), Tempo(0, 120))
    assert (tempo.bpm, tempo.time_ms) == (150, pytest.approx(100, abs=3))
