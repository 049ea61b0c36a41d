import json
import subprocess
import sys

import pytest

from take0.cli.play import main


def test_autoplay_clears_nine_stages_without_pygame():
    flags = ["--course", "--stages", "9", "--intensity", "0", "--seed", "7", "--auto", "--headless", "--json"]
    code = (
        f"import sys; sys.modules['pygame'] = None; from take0.cli.play import main; sys.exit(main({flags}))"
    )
    course = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    curses = [stage["curse"] for stage in course["stages"]]
    assert (course["cleared"], course["intensity"], curses[0], len(set(curses))) == (True, 1, None, 9)
    assert {stage["rank"] for stage in course["stages"]} == {"SSS"}


@pytest.mark.parametrize(
    "flags",
    [
        "--stages 0",
        "--intensity 6",
        "--keys 3",
        "--mod mirror",
        "a.note",
        "--difficulty 4-2",
        "--difficulty nan-",
        "--length 1:75-",
        "--length 3",
    ],
)
def test_wrong_usage(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--course", "--auto", "--headless", *flags.split()])
    assert "error" in capsys.readouterr().err
