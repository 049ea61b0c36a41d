"""Inputs at the edges of the limits in docs/note-format.md and docs/importing.md."""

import io
import json
import struct
import zipfile

import pytest

from take0.chart import Grid, Tempo, dumps, loads, save
from take0.chart.model import MAX_TIME_MS
from take0.files.errors import Take0Error
from take0.formats import quaver
from take0.formats.stepmania import simfile as stepmania
from take0.rules.replay import replay_from_json
from take0.store.library.converting import convert
from take0.store.settings import toml as settings_toml
from tests.builders import chart_of, hold, tap

STEPS = "#NOTES:dance-single::Hard:1::1000;"


def note(**keys):
    return json.dumps({"KEYMODE": 4, "BPM": 120, "NOTEDATA": [[1], [], [], []]} | keys)


def zipped(name, data, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize("bpm", [1e-6, 0.7, 133.337, 177.77, 1e9])
def test_a_six_hour_hold_survives_saving(bpm):
    chart = chart_of(hold(0, MAX_TIME_MS), bpm=bpm)
    assert loads(dumps(chart)).notes == chart.notes


def test_nesting_in_unknown_keys():
    assert "[" * 63 in dumps(loads(note(X=json.loads("[" * 63 + "]" * 63))))
    with pytest.raises(Take0Error, match="limit of 64 levels"):
        loads(note(X=json.loads("[" * 64 + "]" * 64)))


def test_too_many_tempos():
    with pytest.raises(Take0Error, match="100,000 tempos"):
        Grid((Tempo(0, 120),) * 100_001)


def test_too_many_inputs():
    with pytest.raises(Take0Error, match="1,200,000 inputs"):
        replay_from_json({"inputs": [[1, "fever"]] * 1_200_001})


def test_endless_text_is_cut():
    assert len(loads(note(SONG_NAME="한" * 5000)).info.title) == 4096
    assert len(loads(note(SONG_NAME="\u0301\u0316" * 5000)).info.title) == 30


def test_a_chart_that_could_not_be_read_again_is_not_saved(tmp_path):
    with pytest.raises(Take0Error, match="limit of 16 MB"):
        save(chart_of(tap(1), unknown_keys={"X": "x" * (16 << 20)}), tmp_path / "a.note")
    assert not list(tmp_path.iterdir())


def test_shared_timing_counts_for_each_chart():
    timing = "#BPMS:" + ",".join(f"{beat}=120" for beat in range(1000)) + ";"
    assert len(stepmania.read_sm(timing + STEPS * 200)) == 200
    with pytest.raises(Take0Error, match="200,000 timing events"):
        stepmania.read_sm(timing + STEPS * 201)


def test_too_many_steps():
    with pytest.raises(Take0Error, match="1,000,000 notes"):
        stepmania.read_sm("#BPMS:0=120;" + STEPS.replace("1000", "1111\n" * 250_001))


def test_empty_tags_do_not_replace_the_timing():
    song = "#BPMS:0=120;#STOPS:0=1;#FREEZES:;"
    [chart] = stepmania.read_ssc(song + "#NOTEDATA:;#STEPSTYPE:dance-single;#BPMS:;#STOPS:;#NOTES:0000,1000;")
    assert chart.notes == [(pytest.approx(3000), 0, None)]


def test_a_yaml_null_is_no_text():
    [chart] = quaver.read("Mode: Keys4\nTitle: 'null'\nArtist: null\n")
    assert (chart.info.title, chart.info.artist) == ("null", "")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 1, 1, 25 << 20, 0, 0), "list of files"),
        (zipped("a.zip", zipped("b.zip", zipped("a.sm", STEPS))), "two deep"),
        (zipped(zipfile.ZipInfo(""), "x"), "no charts"),
    ],
    ids=["long list", "three deep", "no name"],
)
def test_archives(tmp_path, data, reason):
    (tmp_path / "a.zip").write_bytes(data)
    [refused] = convert([tmp_path / "a.zip"], tmp_path / "out").skipped
    assert reason in refused.reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a." * 5000 + "a = 1", "4,000 dots"),
        ("a." * 99 + "a = 1", "64 levels"),
        ('a = "C:\\Songs"', "single quotes"),
    ],
    ids=["long key", "deep key", "windows path"],
)
def test_settings(text, reason):
    with pytest.raises(Take0Error, match=reason):
        settings_toml.parse(text)
