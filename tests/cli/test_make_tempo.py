import argparse
import json

import pytest

from take0.cli.make.tempo import add_parser
from tests.builders import write_clicks


def tempo(*words):
    parser = argparse.ArgumentParser()
    add_parser(parser.add_subparsers())
    args = parser.parse_args(["tempo", *map(str, words)])
    return args.run(args)


@pytest.mark.parametrize(("name", "bpm"), [("a.wav", 150), ("a 75 BPM.wav", 75), ("a 128 BPM.wav", 150)])
def test_the_tempo_is_printed(tmp_path, capsys, name, bpm):
    song = write_clicks(tmp_path / name, range(212, 11_000, 400), 12_000)
    assert tempo(song, "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["bpm"], report["problem"], report["beat_ms"] % 400) == (
        bpm,
        None,
        pytest.approx(212, abs=4),
    )
    assert tempo(song) == 0
    assert f": {bpm} BPM\n" in capsys.readouterr().out


def test_silence_fails_and_suggests_tapping(tmp_path, capsys):
    assert tempo(write_clicks(tmp_path / "a.wav"), "--json") == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out)["bpm"] is None
    assert "a.wav: the song is silent" in printed.err
    assert "tap" in printed.err
