from itertools import islice

import numpy as np
import pytest

from take0.audio.loop import Loop
from take0.audio.song import Song
from tests.builders import clicks_in, write_clicks


@pytest.mark.parametrize("to_ms", [1003, 2403])
def test_a_loop_has_no_gap_and_its_clock_agrees(tmp_path, to_ms):
    song = Song.open(write_clicks(tmp_path / "a.wav", [200, 600, 1003][: 3 if to_ms < 2000 else 2]), tmp_path)
    loop = Loop(song, 500, to_ms)
    heard_ms = clicks_in(np.concatenate(list(islice(loop.blocks(), 300))))[:5]
    assert heard_ms == pytest.approx([200, *(600 + lap * (to_ms - 500) for lap in range(4))], abs=0.1)
    assert [loop.song_ms(ms) for ms in heard_ms] == pytest.approx([200, 600, 600, 600, 600], abs=0.05)


@pytest.mark.parametrize("off_ms", [-0.4, 0, 0.4])
def test_the_beat_on_the_seam_clicks_once_a_lap(off_ms):
    def beats(from_ms, to_ms):
        return [(ms + off_ms, None) for ms in range(500, 9000, 500) if from_ms <= ms + off_ms < to_ms]

    loop = Loop(None, 1000, 2000)
    heard = [ms for start in range(0, 4200, 50) for ms, _ in loop.clicks(beats, start, start + 50)]
    assert heard == pytest.approx([ms + off_ms for ms in range(500, 4200, 500)])
