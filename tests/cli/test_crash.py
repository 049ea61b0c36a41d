import subprocess
import sys
import threading

import pytest

from take0.cli import config, play
from take0.cli.crash import uses_boxes
from take0.cli.program import new_parser, run_program

IN_A_WINDOW = """
import faulthandler
from take0.app.window import run_window
def doomed_screen(program):
    {}
run_window("test", doomed_screen)
"""


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr("pygame.display.message_box", lambda title, text, *_, **__: shown.append(text) or -1)
    token = uses_boxes.set(True)
    yield shown
    uses_boxes.reset(token)


def run(work):
    return run_program(new_parser("take0", ""), lambda _: work(), [])


def test_with_no_terminal_a_box_says_where_the_log_is(home, boxes):
    assert run(lambda: 1 // 0) == 1
    [log], [box] = home.glob("logs/*.log"), boxes
    assert log.name in box


def test_with_no_terminal_a_box_names_a_bad_file(tmp_path, boxes):
    (tmp_path / "bad.note").write_text("{")
    assert play.main([str(tmp_path / "bad.note")]) == 1
    assert "bad.note" in boxes[0]


def test_the_box_for_a_thread_waits_for_the_end(home, boxes):
    def work():
        thread = threading.Thread(target=lambda: 1 // 0)
        thread.start()
        thread.join()
        return len(boxes)

    assert run(work) == 0
    [log], [box] = home.glob("logs/*.log"), boxes
    assert log.name in box


def test_a_native_crash_is_told_once_at_the_next_start(home, capsys):
    code = IN_A_WINDOW.format("faulthandler._sigsegv()")
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60).returncode
    for _ in range(2):
        config.main(["paths"])
    [log] = home.glob("logs/*")
    assert "doomed_screen" in log.read_text()
    assert capsys.readouterr().err.count(str(log)) == 1


def test_a_window_that_closes_leaves_no_log(home):
    subprocess.run(
        [sys.executable, "-c", IN_A_WINDOW.format("pass")], capture_output=True, timeout=60, check=True
    )
    assert list((home / "logs").iterdir()) == []
