from dataclasses import replace

import pytest

from take0.chart import Grid, Tempo
from take0.chart.scroll import Scroll, SpeedChange
from take0.formats import quaver
from take0.formats.foreign import repaired
from take0.formats.osu import beatmap, writer
from take0.formats.scrolling import ZOOMS
from take0.formats.stepmania import simfile
from tests.builders import chart_of, tap


def speeds(chart, *times_ms):
    position = chart.scroll.position
    return pytest.approx([position(ms + 1) - position(ms) for ms in times_ms], abs=1e-3)


def osu(*points):
    head = "osu file format v14\n[General]\nMode: 3\n[Difficulty]\nCircleSize:4\n[TimingPoints]"
    return beatmap.read("\n".join([head, *points, "[HitObjects]", "64,192,20000,1,0,0:0:0:0:\n"]))[0]


def qua(text, note=""):
    tempos = "TimingPoints:\n- Bpm: 100\n- {StartTime: 2000, Bpm: 200}\n- {StartTime: 4000, Bpm: 100}"
    return quaver.read(f"Mode: Keys4\n{tempos}\n{text}\nHitObjects:\n- StartTime: 20000\n  Lane: 1\n{note}")[
        0
    ]


def ssc(tags, read=simfile.read_ssc):
    rows = ",".join(["\n1000\n" * 4] * 10)
    notes = (
        "#NOTEDATA:;#STEPSTYPE:dance-single;#NOTES:"
        if read is simfile.read_ssc
        else "#NOTES:dance-single:::::"
    )
    return read(f"#TITLE:a;#BPMS:0=120;{tags}{notes}{rows};")[0]


def test_osu_scales_by_the_main_tempo_and_a_tempo_resets_the_velocity():
    chart = osu("0,250", "1000,-50,4,2,0,30,0", "2000,500", "3000,-1e9,4,2,0,30,0", "4000,-1,4,2,0,30,0")
    assert speeds(chart, -500, 500, 1500, 2500, 3500, 4500) == [2, 2, 4, 1, 0.01, 10]
    assert not osu("0,500", "1000,-100,4,2,0,30,0", "2000,500").scroll


def test_quaver_has_two_conventions():
    velocities = "SliderVelocities:\n- {StartTime: 1000, Multiplier: -2}\n- {StartTime: 3000}"
    times_ms = (-500, 1500, 2500, 3500, 4500)
    assert speeds(qua(velocities), *times_ms) == [1, -2, 2, 0, 1]
    newer = f"BPMDoesNotAffectScrollVelocity: true\nInitialScrollVelocity: 0.5\n{velocities}"
    assert speeds(qua(newer), *times_ms) == [0.5, -2, -2, 0, 0]
    assert speeds(qua(f"BPMDoesNotAffectScrollVelocity: true\n{velocities}"), 500) == [1]
    assert not qua("BPMDoesNotAffectScrollVelocity: true").scroll


def test_quaver_follows_its_largest_group_and_the_global_one():
    groups = """TimingGroups:
  a: !ScrollGroup {InitialScrollVelocity: 2, ScrollVelocities: [{StartTime: 1000, Multiplier: 3}]}
  $Global: !ScrollGroup {ScrollVelocities: [{StartTime: 2000, Multiplier: 4}]}"""
    chart = qua(
        groups, "- {StartTime: 1, Lane: 2, TimingGroup: a}\n- {StartTime: 1, Lane: 3, TimingGroup: a}\n"
    )
    assert speeds(chart, 500, 1500, 2500) == [2, 3, 4]
    assert chart.changes["notes of other scroll groups moved with the largest"] == 1


def test_stepmania_moves_by_the_beat():
    chart = ssc("#BPMS:0=120,2=240,4=120;#STOPS:6=1;#DELAYS:8=1;#SCROLLS:0=1,10=-0.5,12=1;")
    assert speeds(chart, -500, 1200, 2000, 3000, 4000, 5000, 6000, 7000, 8000) == [
        1,
        2,
        1,
        0,
        1,
        0,
        1,
        -0.5,
        1,
    ]
    assert not ssc("#SCROLLS:0=1;#SPEEDS:0=1=0=0;").scroll


@pytest.mark.parametrize(
    ("tags", "read", "gap"),
    [
        ("#WARPS:4=2;", simfile.read_ssc, 1500),
        ("#WARPS:4=2;#SCROLLS:0=1,5=0,6=1;", simfile.read_ssc, 1000),
        ("#BPMS:0=120,4=-120,5=120;", simfile.read_sm, 1500),
        ("#STOPS:3.5=-1;", simfile.read_sm, 1500),
    ],
)
@pytest.mark.parametrize("shift_ms", [0, 0.4, 0.6])
def test_a_warp_keeps_its_room_between_notes(tags, read, gap, shift_ms):
    chart, _ = repaired(ssc(tags, read), shift_ms)
    before, after, following = (chart.scroll.position(note.time_ms) for note in chart.notes[3:6])
    assert (after - before, following - after) == pytest.approx((gap, 500), abs=1)


def test_stepmania_zooms_become_speeds_and_are_reported():
    chart = ssc("#SPEEDS:0=1=0=0,2=3=2=0,8=0.5=1=1;")
    assert speeds(chart, 500, 2500, 5500) == [1, 3, 0.5]
    assert chart.scroll.position(2000) - chart.scroll.position(1000) == pytest.approx(2000)
    assert chart.changes[ZOOMS] == 3


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [((), [1, 1, 1, 1]), (((500, 0.5), (2500, 40), (2600, 0), (4000, 1)), [0.5, 40, 0.02, 1])],
)
def test_an_exported_chart_moves_in_osu_as_it_does_here(changes, wanted):
    grid = Grid((Tempo(0, 120), Tempo(2000, 240), Tempo(4000, 120)))
    chart = replace(chart_of(tap(20000)), grid=grid, scroll=Scroll(tuple(map(SpeedChange._make, changes))))
    assert speeds(beatmap.read(writer.write(chart, "a", 0))[0], 1000, 2550, 3000, 5000) == wanted
