import pytest

from take0.chart import load
from take0.store.library.converting import convert
from tests.builders import write_clicks

CONVERTED = "Description: This is a Quaver converted version of A's map.\n"


@pytest.mark.parametrize(
    ("fields", "time_ms"),
    [
        ("", 1000),
        (CONVERTED, 1020),
        (f"{CONVERTED}Source: Malody\n", 1000),
        (f"{CONVERTED}Source: O2Jam\n", 1000),
    ],
)
def test_only_a_chart_that_quaver_made_from_an_osu_map_gets_its_shift(tmp_path, fields, time_ms):
    write_clicks(tmp_path / "a.wav")
    text = f"AudioFile: a.wav\nMode: Keys4\n{fields}HitObjects:\n- StartTime: 1000\n  Lane: 1\n"
    (tmp_path / "a.qua").write_text(text, "utf-8")
    [converted] = convert([tmp_path / "a.qua"], tmp_path / "out").converted
    assert load(converted.path).start_ms == time_ms
