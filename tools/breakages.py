"""Breaks a copy of the game on purpose, one fault at a time, to show that a test notices each.

`python -m tools.breakages [WORD...]` tries all, or those with a WORD in their name. It exits with 1 if a fault goes
unnoticed, or if the text to break is no longer there. When you move that code, change its row here.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
COPIED = ("take0", "tests", "charts", "songs")


class Breakage(NamedTuple):
    """`old` becomes `new` in `file`, which is below take0/."""

    name: str
    file: str
    old: str
    new: str


# fmt: off
BREAKAGES = {  # by the tests that should notice
    "tests/player/test_picture.py": [
        Breakage("no notes drawn", "playfield/field.py", "if head_ms > high:", "if True:"),
        Breakage("no score drawn", "screens/play/game.py", "self.hud.show_score(", "str.format('', "),
        Breakage("fade mods not applied", "screens/play/game.py", "fade=fade", "fade=''"),
        Breakage("visual offset flipped", "live/screen.py",
                 "- self.transport.visual_offset_ms", "+ self.transport.visual_offset_ms"),
    ],
    "tests/player/test_sound.py": [
        Breakage("no sound reaches the device", "audio/output.py", "buffer[: len(data)] = data", "pass"),
        Breakage("music volume ignored", "audio/transport.py", "block, self.volume,", "block, 1,"),
        Breakage("effect volume ignored", "live/sound.py", "self.preferences.settings.effect_volume / 100", "1"),
        Breakage("rate not applied", "screens/play/game.py", "self.transport.rate = conditions.rate", "pass"),
    ],
    "tests/player/test_timing.py": [
        Breakage("latency flipped", "audio/output.py", "- latency_s", "+ latency_s"),
        Breakage("offset flipped", "live/sound.py", "= settings.offset", "= -settings.offset"),
        Breakage("keys dated when handled", "live/screen.py",
                 "time_ms(key.wall_s)", "time_ms(self.app.now())"),
        Breakage("fever x5 pays 150%", "rules/ruleset.py", "5: 120", "5: 150"),
    ],
    "tests/player/test_curses.py": [
        Breakage("curses not drawn", "ways/stage.py", "if self.curse is None:", "if True:"),
        Breakage("curses' mods not applied", "modes/curses.py", "Conditions(self.mods,", "Conditions((),"),
        Breakage("curses' rules not applied", "modes/curses.py", "stage=rules", "stage=StageRules(start_hp)"),
    ],
    "tests/player/test_scan.py": [
        Breakage("scan not paused", "store/library/scanning.py", "self._allowed.clear()", "pass"),
    ],
    "tests/test_monkey.py -k song": [
        Breakage("finished runs not stored", "ways/free.py", "profile.runs.add(stored, replay)", "True"),
    ],
    "tests/test_monkey.py -k editor": [
        Breakage("edits not journalled", "store/journal.py", "document.on_step = self.step", "pass"),
        Breakage("saved charts damaged", "charting/sets/writing.py",
                 "    if leaves:", "    path.write_text('{')\n    if leaves:"),
    ],
    "tests/test_monkey.py -k config": [
        Breakage("a screen can't be left", "screens/settings/screen.py", "Menu.BACK", "Menu.LAST"),
    ],
}
# fmt: on


def failing_test(copy: Path, tests: str) -> str | None:
    """Run `tests` on the copy, and return the first that fails, with its message."""
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-rf", *tests.split()]
    environment = os.environ | {"PYTHONPATH": str(copy), "COLUMNS": "200"}
    run = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    failed = re.search(r"^FAILED (.+)", run.stdout, re.MULTILINE)
    if run.returncode and not failed:
        sys.exit(f"{tests} could not be run:\n{run.stdout}{run.stderr}")
    return failed[1] if failed else None


def is_noticed(copy: Path, tests: str, breakage: Breakage) -> bool:
    path = copy / "take0" / breakage.file
    source = path.read_text("utf-8") if path.is_file() else ""
    if source.count(breakage.old) != 1:
        print(f"OUTDATED   {breakage.name}: {breakage.file} should have {breakage.old!r} once")
        return False
    path.write_text(source.replace(breakage.old, breakage.new), "utf-8")
    shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)  # it misses a quick edit of equal length
    failed = failing_test(copy, tests)
    path.write_text(source, "utf-8")
    shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
    print(f"noticed    {breakage.name}: {failed}" if failed else f"UNNOTICED  {breakage.name}", flush=True)
    return failed is not None


def main(words: list[str]) -> int:
    outcomes = []
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        shutil.copy(ROOT / "pyproject.toml", copy)
        for folder in COPIED:
            shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
        for tests, breakages in BREAKAGES.items():
            chosen = [each for each in breakages if not words or any(word in each.name for word in words)]
            if chosen and (failed := failing_test(copy, tests)):
                sys.exit(f"{failed} fails with nothing broken.")
            outcomes += [is_noticed(copy, tests, breakage) for breakage in chosen]
    print(f"{sum(outcomes)} of {len(outcomes)} noticed.")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
