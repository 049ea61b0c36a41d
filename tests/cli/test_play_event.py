import json

import pytest

from take0.cli.play import main
from take0.rules import load_replay

MIRRORS = ["--event", "--date", "2024-01-01", "--headless", "--json"]


def test_an_events_replay_is_saved_and_judged_again(tmp_path, capsys):
    replay = str(tmp_path / "run.json")
    assert main([*MIRRORS, "--auto", "--save-replay", replay]) == 0
    assert main([*MIRRORS, "--replay", replay]) == 0
    played, judged = map(json.loads, capsys.readouterr().out.splitlines())
    assert played == judged
    assert (played["name"], played["rank"], load_replay(replay).conditions.mods) == (
        "Hall of Mirrors",
        "SSS",
        ("mirror",),
    )
    assert main([*MIRRORS[:-1], "--replay", replay]) == 0
    assert f"{played['score']:,}" in capsys.readouterr().out


def test_an_event_takes_a_rate_and_more_mods(tmp_path, capsys):
    main(
        [
            *MIRRORS,
            "--auto",
            "--rate",
            "1.5",
            "--mod",
            "no-holds",
            "--save-replay",
            str(tmp_path / "run.json"),
        ]
    )
    report, saved = json.loads(capsys.readouterr().out), load_replay(tmp_path / "run.json").conditions
    assert (report["mods"], report["rate"]) == (list(saved.mods), saved.rate) == (["mirror", "no-holds"], 1.5)


def test_a_replay_of_no_run_is_wrong_usage(tmp_path):
    with pytest.raises(SystemExit, match="2"):
        main(["--event", "--json", "--save-replay", str(tmp_path / "run.json")])
