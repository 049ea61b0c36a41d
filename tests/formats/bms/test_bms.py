import json

import pytest

from take0.chart import load
from take0.chart.sounds import Clip
from take0.files.errors import Take0Error
from take0.formats.bms import bmson, branches, text
from take0.formats.bms.naming import info_of
from take0.formats.damage import CUT_SHORT
from take0.formats.foreign import Unplayable, repaired
from take0.store.library.converting import convert
from tests.builders import SHARED_DATA, needs_shared_data

BMS = SHARED_DATA / "bms"
FILES = json.loads((BMS / "expected.json").read_bytes()) if BMS.is_dir() else []


def chart_from(commands):
    """A measure lasts 2 s unless the commands, which | separates, change the tempo."""
    [foreign] = text.read("#BPM 120\n#" + commands.replace("|", "\n#"))
    return repaired(foreign)[0]


@needs_shared_data
@pytest.mark.parametrize("file", FILES, ids=lambda file: file["file"])
def test_a_real_file_gives_its_expected_values(file, tmp_path):
    alone = tmp_path / (BMS / file["file"]).name
    alone.write_bytes((BMS / file["file"]).read_bytes())
    report = convert([alone], tmp_path / "out")
    if file["keys"] > 7:
        assert "14 keys" in report.skipped[0].reason
        return
    chart = load(report.converted[0].path)
    assert file["title"].startswith(chart.info.title)
    assert file["artist"].startswith(chart.info.artist)
    assert (chart.has_scratch, chart.hold_count) == (file["scratch"], file["holds"])
    assert [len(lane) for lane in chart.lanes] == list(file["lane_counts"].values())
    times_ms = (chart.start_ms, chart.notes[-1].time_ms, chart.end_ms)
    assert times_ms == pytest.approx((file["first_ms"], file["last_ms"], file["end_ms"]), abs=1)
    assert sum(note.time_ms for note in chart.notes) == pytest.approx(file["sum_ms"], abs=file["notes"] / 10)


@pytest.mark.parametrize(
    ("commands", "notes"),
    [
        ("00011:01|00116:01", [(0, 1, 0), (2000, 0, 2000)]),
        ("00029:01", [(0, 6, 0)]),
        ("00002:0.75|00111:01", [(1500, 0, 1500)]),
        ("00003:00f0|00111:01", [(1500, 0, 1500)]),
        ("bpm0a 60|00008:0A|00111:01", [(4000, 0, 4000)]),
        ("BASE 62|BPM0a 60|BPM0A 240|00008:0a|00111:01", [(4000, 0, 4000)]),
        ("STOP01 96|00009:01|00003:3C|00011:0101", [(0, 0, 0), (4000, 0, 4000)]),
        ("lnobj zz|00011:0101|00111:ZZ", [(0, 0, 0), (1000, 0, 2000)]),
        ("00051:010101", [(0, 0, 667), (1333, 0, 1333)]),
        ("LNTYPE 2|00051:01000101|00151:0100", [(0, 0, 500), (1000, 0, 3000)]),
        ("00011:0100|00011:0001|00031:01|000D2:01", [(0, 0, 0), (1000, 0, 1000)]),
    ],
)
def test_notes(commands, notes):
    assert list(chart_from(commands).notes) == notes


@pytest.mark.parametrize(
    ("commands", "kept"),
    [
        ("SETRANDOM 2|IF 1|a|ELSEIF 2|b|ELSE|c|ENDIF|d", "bd"),
        ("setrandom 2|if 1|a|if 2|b|end if|c", "bc"),
        ("SETRANDOM 1|IF 1|SETRANDOM 2|IF 1|a|ENDIF|IF 2|b|ENDIF|c|ENDIF|IF 2|d|ENDIF", "bc"),
        ("SETRANDOM 1|IF 2|RANDOM 1|IF 1|a|ELSE|b|ENDIF|ENDRANDOM|c|ENDIF|d", "d"),
        ("SETSWITCH 2|CASE 1|a|SKIP|CASE 2|b|CASE 3|c|SKIP|DEF|d|ENDSW|e", "bce"),
        ("SETSWITCH 9|CASE 1|a|SKIP|DEF|d|ENDSW", "d"),
        (
            "RANDOM 4|IF 1|a|ENDIF|IF 4|d|ENDIF|RANDOM 2|IF 2|e|ENDIF",
            "de",
        ),  # stored scores rest on these draws
    ],
)
def test_branches(commands, kept):
    assert "".join(branches.Branches().commands("#" + commands.replace("|", "\r#"))) == kept


def test_scroll_is_relative_to_the_tempo_with_most_notes():
    chart = chart_from("STOP01 48|SCROLL01 -1|00103:F0|00209:01|003SC:01|00111:010101|00311:01")
    assert list(chart.scroll.changes) == [(0, 0.5), (2000, 1), (3000, 0), (3250, 1), (4250, -1)]
    assert chart.grid.bars(0, 2500) == [0, 2000]


def test_each_code_is_a_clip_of_its_own():
    sounds = chart_from("WAV01 a b.wav|WAV02 a b.wav|WAV03 unused.wav|00001:01|00001:02|00012:000109").sounds
    assert sounds.clips == (Clip("a b.wav"),) * 2
    assert list(sounds.cues) == [(0, -1, 0, 100), (0, -1, 1, 100), (666.667, 1, 0, 100)]


@pytest.mark.parametrize(
    ("title", "subtitle", "names"),
    [
        ("Aleph-0[ANOTHER]", "", ("Aleph-0", "ANOTHER")),
        ("Song (Remix) -Hyper-", "", ("Song (Remix)", "Hyper")),
        ("Song", "[Ruina]", ("Song", "Ruina")),
        ("Re-born-", "", ("Re-born-", "Normal")),
        ("(Song)", "", ("(Song)", "Normal")),
    ],
)
def test_a_difficulty_is_taken_out_of_the_title(title, subtitle, names):
    info = info_of(title, subtitle, "Me / obj: You", [], "", "Normal", "3")
    assert (info.title, info.difficulty_name, info.artist, info.author) == (*names, "Me", "You")


def test_refusals(monkeypatch):
    with pytest.raises(Unplayable, match="9 keys"):
        chart_from("00011:01|00025:01")
    with pytest.raises(Take0Error, match="nested past"):
        chart_from("SWITCH 1|" * 101)
    monkeypatch.setattr(text, "MAX_OBJECTS", 3)
    with pytest.raises(Take0Error, match="limit of 3 objects"):
        chart_from("00011:01010101")


def test_bmson_notes_play_slices():
    notes = [{"x": 8, "y": 0}, {"x": 0, "y": 240, "c": True}, {"x": 1, "y": 480, "l": 240, "c": False}]
    document = {
        "info": {"init_bpm": 120, "mode_hint": "beat-7k"},
        "stop_events": [{"y": 240, "duration": 120}],
        "sound_channels": [{"name": "a.wav", "notes": notes}, {"name": "b.wav", "notes": notes[:1]}],
    }
    chart, changes = repaired(bmson.read(json.dumps(document))[0])
    assert (chart.keys, list(chart.notes), changes) == (8, [(0, 0, 0), (1250, 1, 1750)], {})
    assert [(cue.time_ms, cue.lane, *chart.sounds.clips[cue.clip]) for cue in chart.sounds.cues] == [
        (0, 0, "a.wav", 0, 500),
        (0, 0, "b.wav", 0, 0),
        (500, -1, "a.wav", 500, 750),
        (1250, 1, "a.wav", 0, 0),
    ]


@pytest.mark.parametrize(
    ("ending", "times", "is_cut"),
    [
        *((row, [2000], True) for row in ("#", "#002", "#00211", "#00211:", "#00211:0", "#00211:00010")),
        ("#00211:0001\r", [2000, 5000], True),
        ("#00211:0001", [2000, 5000], False),
        ("#00211:00010\r\n", [2000, 5000], False),
        ("#00202:1", [2000], False),
    ],
)
def test_a_cut_row_is_told_and_left_out(ending, times, is_cut):
    [foreign] = text.read(f"#BPM 120\r\n#00111:01\r\n{ending}")
    assert [note.time_ms for note in repaired(foreign)[0].notes] == times
    assert foreign.warnings == [CUT_SHORT] * is_cut
