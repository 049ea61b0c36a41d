import pytest
from hypothesis import given

from take0 import Take0Error
from take0.formats import quaver
from take0.formats.foreign import repaired
from take0.formats.osu import beatmap as osu
from take0.formats.osu import writer
from take0.formats.stepmania import simfile as stepmania
from tests.builders import charts, hold, tap

FOUR_BEATS = "1000\n0100\n0010\n0001\n"


def sm(timing, notes=FOUR_BEATS):
    [chart] = stepmania.read_sm(f"#TITLE:t;{timing}\n#NOTES:dance-single::Hard:1::\n{notes};")
    return repaired(chart)


@pytest.mark.parametrize(
    ("timing", "times_ms"),
    [
        ("#OFFSET:-0.1;#BPMS:0=120,2=60;", [100, 600, 1100, 2100]),
        ("#BPMS:0=120;#FREEZES:1=1;", [0, 500, 2000, 2500]),
        ("#BPMS:0=120;#DELAYS:1=1;", [0, 1500, 2000, 2500]),
        ("#BPMS:0=120;#WARPS:1=2;", [0, 500]),
        ("#BPMS:0=120;#WARPS:1=2;#STOPS:2=1;", [0, 500, 1500]),
        ("#BPMS:0=120;#STOPS:0.5=-0.5;", [0, 500, 1000]),
        ("#BPMS:0=120,0.5=-120,1.5=120,2=0;", [0, 500]),
        ("#BPMS:0=120\n#FAKES:1=2 // a comment; with a semicolon\n;", [0, 1500]),
        ("#BPMS:0=60,0.333=30;", [0, 1667, 3667, 5667]),
    ],
)
def test_stepmania_timing(timing, times_ms):
    assert [note.time_ms for note in sm(timing)[0].notes] == times_ms


def test_stepmania_bars_survive_a_stop_and_a_change_inside_a_bar():
    chart, _ = sm("#BPMS:0=120,2=60;#STOPS:1=1,4=2;")
    assert chart.grid.bars(0, 11000) == pytest.approx([0, 6000, 10000])


def test_stepmania_marks():
    chart, changes = sm("#BPMS:0=120;", "2M1[3]4\n0F30\n3L0K\n0000\n&\n0010\n")
    assert chart.notes == (hold(0, 1000), tap(0, 2), tap(1000, 1))
    assert (
        changes["mines dropped"],
        changes["unpaired heads and tails dropped"],
        changes["doubled notes merged"],
    ) == (1, 2, 1)


def test_an_ssc_charts_own_timing_replaces_the_songs_but_for_the_offset():
    text = (
        "#VERSION:0.83;#TITLE:a\\:b\\;;#OFFSET:-1;#BPMS:0=120;#STOPS:0=9;#NOTEDATA:;#STEPSTYPE:dance-single;"
    )
    text += f"#BPMS:0=60,1=-60;#NOTES2:{FOUR_BEATS};#NOTEDATA:;#STEPSTYPE:pump-double;#NOTES:;"
    chart, skipped = stepmania.read_ssc(text)
    assert [time_ms for time_ms, _, _ in chart.notes] == [1000, 2000, 3000, 4000]
    assert (chart.info.title, "10 keys" in skipped.reason) == ("a:b;", True)


def test_an_old_osu_map_with_sliders_and_oddities():
    text = "osu file format v4\n[General]\nMode: 3\n[Difficulty]\nCircleSize:4\nSliderMultiplier:1\n[TimingPoints]\n"
    text += "0,500\n500,-50,4,1,0,9,0,0\n[HitObjects]\n512,0,976,2,0,B|1:1,2,100\n0,0,76,128,0,76:0\n0,0,-99,1,0\njunk"
    chart, changes = repaired(*osu.read(text))
    assert chart.notes == (tap(100), hold(1000, 1500, 3))
    assert changes.keys() >= {
        "zero-length holds made taps",
        "notes before 0 dropped",
        "unreadable notes dropped",
    }


def test_quaver_leaves_zeros_out():
    text = "Mode: Keys4\nHasScratchKey: true\nTitle: 1.10\nTimingGroups:\n  a: !ScrollGroup\n    X: 1\nTimingPoints:\n"
    text += "- Bpm: .inf\n- {StartTime: 5, Bpm: 150}\nHitObjects:\n- {Lane: 5, EndTime: 900}\n"
    text += "- {StartTime: 400, Lane: 5, EndTime: 0}\n- {Lane: 1, Type: Mine}\n"
    chart, changes = repaired(*quaver.read(text))
    assert (chart.notes, chart.bpm, chart.info.title) == ((hold(0, 340, 4), tap(400, 4)), 150, "1.10")
    assert changes == {"mines dropped": 1, "overlapping holds shortened": 1}


def test_deep_yaml_is_refused():
    with pytest.raises(Take0Error, match="nested too deeply"):
        quaver.read("[\n" * 100_000)


@given(charts())
def test_osu_export_and_import_keep_every_note(chart):
    again, changes = repaired(*osu.read(writer.write(chart, "x", -20)), 20)
    assert (again.notes, changes) == (chart.notes, {})
