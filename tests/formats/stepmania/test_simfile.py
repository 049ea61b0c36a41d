"""StepMania's own reading, as NotesLoaderSM.cpp, NotesLoaderSSC.cpp and NoteDataUtil.cpp have it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.formats.foreign import repaired
from take0.formats.stepmania.simfile import read_sm, read_ssc

BAR = "1000\n0000\n0100\n0000\n"


def sm(notes=BAR, tags="", steps_type="dance-single"):
    [chart] = read_sm(f"#TITLE:t;#BPMS:0=120;{tags}\n#NOTES:{steps_type}::Hard:1::{notes};")
    return repaired(chart)[0]


def ssc(notes=BAR, tags=""):
    [chart] = read_ssc(f"#TITLE:t;#BPMS:0=120;#NOTEDATA:;#STEPSTYPE:dance-single;{tags}#NOTES:{notes};")
    return repaired(chart)[0]


def times(chart):
    return [note.time_ms for note in chart.notes]


@pytest.mark.parametrize("read", [sm, ssc])
@pytest.mark.parametrize(
    ("notes", "times_ms"),
    [
        ("1000 left foot\n0100\t1111\n", [0, 1000]),
        ("\r\n  1000\r\n\r\n0100  \r\n", [0, 1000]),
        ("10001111\n01\n", [0, 1000]),
        ("1000 // one, two\n0100\n", [0, 1000]),
        ("1000 R&B\n0100\n", [0, 1000]),
        (f"{BAR},,{BAR}", [0, 1000, 2000, 3000]),
        (f"{BAR},\n,{BAR}", [0, 1000, 4000, 5000]),
        (f"{BAR}, ,{BAR}", [0, 1000, 4000, 5000]),
        (f",{BAR}", [0, 1000]),
        ("0000\n1000\n0000\n0000\n0000\n", [396]),  # a fifth of a bar snaps to row 38 of 192
    ],
)
def test_rows_and_measures(read, notes, times_ms):
    assert times(read(notes)) == times_ms


def test_a_line_break_before_a_leading_comma_is_a_measure_only_in_an_ssc():
    assert (times(sm(f"\n,\n{BAR}")), times(ssc(f"\n,\n{BAR}"))) == ([0, 1000], [2000, 3000])


@given(st.lists(st.text(" \tabc01M", max_size=9), min_size=4, max_size=4))
def test_nothing_after_the_last_lane_changes_a_row(remarks):
    rows = [row + remark for row, remark in zip(BAR.split(), remarks, strict=True)]
    assert sm("\n".join(rows)).notes == sm().notes


@pytest.mark.parametrize(
    ("signatures", "bars_ms"),
    [
        ("0=3=4", [0, 1500, 3000, 4500]),
        ("0=6=8", [0, 1500, 3000, 4500]),
        ("4=3=4", [0, 2000, 3500, 5000]),
        ("0=3=4,3=5=4", [0, 1500, 4000]),
        ("0=7=8", [0, 3500]),
        ("0=0=4,1=3=0,2=3", [0, 2000, 4000]),
    ],
)
def test_time_signatures_move_bar_lines_and_no_notes(signatures, bars_ms):
    for read in (sm, ssc):
        chart = read(f"{BAR},{BAR}", f"#TIMESIGNATURES:{signatures};")
        assert chart.grid.bars(0, 5100) == pytest.approx(bars_ms)
        assert times(chart) == [0, 1000, 2000, 3000]


@pytest.mark.parametrize(
    ("start", "preview_ms"), [("1:05", 65000), (r"1\:05.5", 65500), ("12.25s", 12250), ("", None)]
)
def test_the_preview_point(start, preview_ms):
    assert sm(tags=f"#SAMPLESTART:{start};").info.preview_ms == preview_ms


@pytest.mark.parametrize("steps_type", ["para", "Para-Single", "ez2-single-hard"])
def test_old_names_of_steps_types(steps_type):
    chart = sm("00001\n", steps_type=steps_type)
    assert (chart.keys, chart.notes[0].lane) == (5, 4)
