import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0 import Take0Error
from take0.chart import dumps, loads
from take0.chart.scroll import Scroll, SpeedChange
from take0.chart.sounds import BACKGROUND, Clip, Cue, Keysounds
from take0.rules import Conditions
from tests.builders import chart_of, tap

PLAIN = chart_of(tap(500), tap(900, 2))
SOUNDS = Keysounds(
    (Clip("킥.wav"), Clip("b.ogg", 10.5, 200)), (Cue(0.25, BACKGROUND, 1, 80), Cue(500, 0, 0)), True
)
changes = st.lists(st.builds(SpeedChange, st.floats(-1e4, 1e6), st.floats(-100, 100)), max_size=8).map(sorted)


@given(changes)
def test_effects_survive_a_save_and_leave_the_hash_and_the_flash_keys_alone(changes):
    chart = replace(PLAIN, sounds=SOUNDS, scroll=Scroll(tuple(changes)), has_scratch=True)
    assert loads(dumps(chart)) == chart
    assert json.loads(dumps(PLAIN)).items() <= json.loads(dumps(chart)).items()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"SCROLL": [[0, "fast"]]}, "SCROLL should be"),
        ({"SCROLL": [[0, float("nan")]]}, "SCROLL should be"),
        ({"SOUNDS": "a.wav"}, "SOUNDS should be"),
        ({"SOUND_CUES": [[0, 0, 3, 100]]}, "Sound 3 is played"),
    ],
)
def test_damaged_effects_are_named(keys, cause):
    with pytest.raises(Take0Error, match=cause):
        loads(json.dumps(json.loads(dumps(PLAIN)) | keys))


def test_position_stops_and_reverses():
    scroll = Scroll((SpeedChange(100, 2), SpeedChange(200, 0), SpeedChange(300, -1)))
    assert [scroll.position(time_ms) for time_ms in (50, 150, 250, 350)] == [50, 200, 300, 250]


def test_a_mirrored_note_keeps_its_sound():
    mirrored = Conditions(("mirror",)).chart_for(replace(PLAIN, sounds=SOUNDS))
    assert [cue.lane for cue in mirrored.sounds.cues] == [BACKGROUND, 3]


def test_the_released_sample_opens_whole():
    scroll = Scroll((SpeedChange(100, 0), SpeedChange(300, -1.5)))
    sample = Path(__file__).parents[1] / "fixtures" / "v1" / "effects.json"
    assert loads(sample.read_bytes()) == replace(PLAIN, sounds=SOUNDS, scroll=scroll, has_scratch=True)
