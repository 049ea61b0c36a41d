import argparse
import json
import os

import pytest

from take0.chart import Chart, Grid, dumps, load, save
from take0.cli.make.check import add_parser
from tests.builders import chart_of, tap, write_clicks


def check(*words):
    parser = argparse.ArgumentParser()
    add_parser(parser.add_subparsers())
    args = parser.parse_args(["check", *map(str, words)])
    return args.run(args)


def test_a_changed_chart_fails_until_it_is_resealed(tmp_path, capsys):
    path, chart = tmp_path / "a.note", chart_of(tap(501))
    path.write_text(json.dumps(json.loads(dumps(chart)) | {"NOTE_HASH": "0", "OTHER": 1}))
    assert check(tmp_path / "gone.note", path, "--json") == 1
    assert [(each["valid"], each["ok"]) for each in json.loads(capsys.readouterr().out)] == [
        (False, False),
        (True, False),
    ]
    assert check(path, "--reseal") == check(path) == 0
    assert (load(path).notes, load(path).info.unknown_keys) == (chart.notes, {"OTHER": 1})


def test_another_song_is_a_warning_until_it_is_resealed(tmp_path, capsys):
    path, song = tmp_path / "a.note", tmp_path / "a.mp3"
    save(chart_of(tap(501)), path)
    song.write_bytes(b"one")
    assert check(path, "--song", song, "--reseal") == 0
    assert "SONG_HASH  matches" in capsys.readouterr().out
    song.write_bytes(b"two")
    assert check(path, "--song", song) == 0
    assert "SONG_HASH differs" in capsys.readouterr().err
    assert check(path, "--song", tmp_path / "gone.mp3", "--reseal") == 1
    assert check(path, "--song", song, "--reseal") == 0
    assert load(path).info.song_hash == "b8a9f715dbb64fd5c56e7783c6820a61"


def test_resealing_leaves_a_sealed_file_alone(tmp_path):
    path = tmp_path / "a.note"
    path.write_text(text := json.dumps(json.loads(dumps(chart_of(tap(501)))), indent=7))
    assert (check(path, "--reseal"), path.read_text()) == (0, text)


def test_problems_are_warnings_that_leave_the_chart_ok(tmp_path, capsys):
    write_clicks(tmp_path / "song.wav", length_ms=2000)
    for name, notes in {
        "a": [tap(503), tap(1003), tap(2500)],
        "b": [tap(50 * n, n % 4) for n in range(400)],
    }.items():
        save(Chart(4, tuple(notes), Grid.steady(120)), tmp_path / f"{name}.note")
    assert check(tmp_path / "a.note", "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert report["ok"]
    assert [warning.partition("a.note: ")[2].partition(". ")[0] for warning in report["warnings"]] == [
        "gap in the set",
        "off the grid at 0:00.503, and 1 more",
        "past the audio at 0:02.500",
    ]


@pytest.mark.skipif(os.name != "nt", reason="other systems' shells expand wildcards themselves")
def test_wildcards_are_expanded(tmp_path, capsys):
    for name in ("[a] 1.note", "[a] 2.note", "a 3.note"):
        save(chart_of(tap(501)), tmp_path / name)
    assert check(tmp_path / "[a]*.note", tmp_path / "none*.note", "--json") == 1
    assert [each["valid"] for each in json.loads(capsys.readouterr().out)] == [True, True, False]
