import json
import subprocess
import sys

import pytest

from take0.chart import save
from take0.cli.config import main as configure
from take0.cli.play import main
from tests.builders import chart_of, hold, tap


@pytest.fixture
def chart_path(tmp_path):
    save(chart_of(tap(500), hold(1000, 1500, 1)), tmp_path / "a.note")
    return str(tmp_path / "a.note")


def test_a_headless_replay_prints_the_documented_json(chart_path, tmp_path, capsys):
    (tmp_path / "r.json").write_text('{"inputs": [[560, "down", 0]]}')
    assert main([chart_path, "--replay", str(tmp_path / "r.json"), "--headless", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert len(result.pop("chart_hash")) == 64
    counts = {"awesome": 0, "cool": 1, "good": 0, "bad": 0, "break": 1, "fault": 0}
    expected = {"score": 60000, "accuracy": 80.0, "accuracy_with_breaks": 40.0, "rank": "B", "max_combo": 1}
    assert result.items() >= (expected | {"hp": 190, "counts": counts, "errors_ms": [60]}).items()


def test_a_saved_replay_gives_the_same_result(chart_path, tmp_path, capsys):
    main([chart_path, "--auto", "--headless", "--json", "--save-replay", str(tmp_path / "r.json")])
    main([chart_path, "--replay", str(tmp_path / "r.json"), "--headless", "--json"])
    first, second = capsys.readouterr().out.splitlines()
    assert first == second


def test_bad_input_is_one_sentence_and_wrong_usage_is_2(tmp_path, capsys):
    assert main([str(tmp_path / "gone.note"), "--auto", "--headless", "--json"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert "gone.note: can't be read" in printed.err
    with pytest.raises(SystemExit, match="2"):
        main(["a.note", "--headless"])


def test_headless_never_loads_pygame(chart_path):
    code = (
        "import sys; from take0.cli.play import main; main(sys.argv[1:]); sys.exit('pygame' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, chart_path, "--auto", "--headless"]).returncode == 0


def test_the_ruleset_comes_from_the_flag_then_the_replay_then_the_setting(chart_path, tmp_path, capsys):
    def judged(*flags):
        assert main([chart_path, "--headless", "--json", *map(str, flags)]) == 0
        result = json.loads(capsys.readouterr().out)
        return result["ruleset"], result["accuracy"]

    classic, precise = tmp_path / "c.json", tmp_path / "p.json"
    classic.write_text('{"inputs": [[545, "down", 0], [1000, "down", 1], [1500, "up", 1]]}')
    assert judged("--auto") == ("classic", 100)
    assert judged("--replay", classic, "--ruleset", "Precise", "--save-replay", precise) == ("precise", 91.67)
    assert judged("--replay", precise) == ("precise", 91.67)
    assert judged("--replay", precise, "--ruleset", "classic") == ("classic", 100)
    assert configure(["set", "ruleset", "precise"]) == 0
    capsys.readouterr()
    assert judged("--auto") == ("precise", 100)
    assert judged("--auto", "--ruleset", "classic") == judged("--replay", classic) == ("classic", 100)
