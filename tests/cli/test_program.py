import os
import subprocess
import sys

import pytest

from take0 import __version__
from take0.cli import config, make, play
from take0.cli.program import new_parser, run_program


def test_an_unexpected_error_leaves_a_log_and_no_traceback(home, capsys):
    assert run_program(new_parser("take0", ""), lambda _: 1 // 0, []) == 1
    [log] = home.glob("logs/*.log")
    printed = capsys.readouterr().err
    assert str(log) in printed
    assert "Traceback" in log.read_text("utf-8")
    assert "Traceback" not in printed


@pytest.mark.parametrize("program", [play, make, config])
def test_each_program_tells_its_version(program, capsys):
    with pytest.raises(SystemExit, match="0"):
        program.main(["--version"])
    assert __version__ in capsys.readouterr().out


def test_a_reader_that_leaves_early_is_no_error_to_tell():
    code = "from take0.cli.program import *; run_program(new_parser('', ''), lambda _: print('line\\n' * 10**6), [])"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_a_console_that_lacks_a_letter_gets_its_number():
    code = "from take0.cli.program import *; run_program(new_parser('', ''), lambda _: print('\\xe9\\ubc24'), [])"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"\xe9\\ubc24"
