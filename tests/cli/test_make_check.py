import argparse
import json

from take0.chart import dumps, load
from take0.cli.make_check import add_parser
from tests.builders import chart_of, tap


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
