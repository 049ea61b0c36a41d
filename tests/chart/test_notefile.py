import hashlib
import json
import math
from dataclasses import replace

import pytest
from hypothesis import given

from take0 import Take0Error
from take0.chart import Grid, Tempo, dumps, load, loads, save
from tests.builders import SHARED_DATA, chart_of, charts, hold, needs_shared_data, tap

DOCUMENT = {"KEYMODE": 4, "BPM": 120, "NOTEDATA": [[128, -256, 384], [16], [], []], "SONG_NAME": "다섯 번째"}


def text_with(**changes):
    return json.dumps(DOCUMENT | changes, ensure_ascii=False)


def test_ticks_become_milliseconds_rounded_half_up():
    assert loads(text_with()).notes == (tap(63, 1), tap(500), hold(1000, 1500))


@given(charts())
def test_save_and_load_change_nothing(chart):
    assert loads(dumps(chart)) == chart


@given(charts())
def test_the_flash_game_reads_the_same_times(chart):
    document = json.loads(dumps(chart))
    for ticks, lane in zip(document["NOTEDATA"], chart.lanes, strict=True):
        read = [(math.floor(abs(tick) * 60000 / (document["BPM"] * 128) + 0.5), tick < 0) for tick in ticks]
        parts = [[(n.time_ms, True), (n.end_ms, False)] if n.is_hold else [(n.time_ms, False)] for n in lane]
        assert read == [point for part in parts for point in part]


def test_metadata_and_unknown_keys_survive(tmp_path):
    chart = loads(
        text_with(MYSTERY={"a": [1, None]}, AUTHOR="me", PREVIEW_MS=5, DRAFT=True, SONG_ARTIST=None)
    )
    save(chart, tmp_path / "a.note")
    assert load(tmp_path / "a.note") == chart
    assert json.loads((tmp_path / "a.note").read_bytes())["MYSTERY"] == {"a": [1, None]}


def test_the_hash_is_of_the_documented_form_and_ignores_the_title():
    chart = loads(text_with())
    assert chart.note_hash == hashlib.sha256(b"4\n63,1,63\n500,0,500\n1000,0,1500\n").hexdigest()
    assert loads(text_with(SONG_NAME="other")).note_hash == chart.note_hash


def test_changed_notes_mark_a_chart_until_it_is_saved_again():
    document = json.loads(dumps(loads(text_with())))
    document["NOTEDATA"][2].append(999)
    chart = loads(json.dumps(document))
    assert chart.modified
    assert loads(dumps(chart)) == replace(chart, modified=False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949"])
def test_files_as_people_save_them(encoding):
    text = json.dumps(DOCUMENT | {"BPM": "120", "KEYMODE": "4"}, ensure_ascii=False, indent=1)
    assert loads(text.replace("\n", "\r\n").encode(encoding)) == loads(text_with())


def test_oddities_that_the_flash_recorder_can_write():
    chart = loads(text_with(BPM=2000, NOTEDATA=[[-128, 128], [0, 1], [], []]))
    assert chart.notes == (tap(0, 1), tap(1, 1), tap(30))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (text_with()[:40], "cut short"),
        ("[" * 100_000, "nested too deeply"),
        ("[1]", "JSON object"),
        (text_with(BPM=None), "BPM is missing"),
        (text_with(BPM=0), "positive number"),
        (text_with(BPM=math.nan), "BPM should be a number"),
        (text_with(KEYMODE=9), "4 to 8"),
        (text_with(KEYMODE=5), "has 4 lanes"),
        (text_with(NOTEDATA=[[-128], [], [], []]), "head but no tail"),
        (text_with(NOTEDATA=[[], [256, 128], [], []]), "lane 2 .* out of order"),
        (text_with(NOTEDATA=[[1e12], [], [], []]), "limit of 6 hours"),
        (text_with(NOTEDATA=[[], [], [], []]), "no notes"),
        (text_with(BEAT_GRID=[[0]]), "BEAT_GRID"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_chart_names_the_file_and_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.note").write_text(text, "utf-8")
    with pytest.raises(Take0Error, match=rf"bad\.note: .*{cause}"):
        load(tmp_path / "bad.note")


def test_a_chart_cannot_hold_overlapping_notes():
    with pytest.raises(Take0Error, match="overlap"):
        chart_of(hold(0, 100), tap(100))


def test_bars_follow_tempo_changes_inside_a_bar():
    grid = Grid((Tempo(100, 120), Tempo(3100, 60, 4, 2)))
    assert grid.bars(-2000, 10000) == [-1900, 100, 2100, 5100, 9100]
    assert grid.main_bpm(10000) == 60


@needs_shared_data
def test_the_flash_charts_keep_their_ticks():
    for path in (SHARED_DATA / "take0").glob("*.note"):
        assert json.loads(dumps(load(path)))["NOTEDATA"] == json.loads(path.read_bytes())["NOTEDATA"]
