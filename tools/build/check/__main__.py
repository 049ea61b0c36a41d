"""Try a build's archive as a player would.

It needs Xvfb, openbox, xdotool, PulseAudio, fontconfig, gio and openssl, and for a .zip also Wine.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tools.build.check.desk import Failed
from tools.build.check.machine import Linux, Windows
from tools.build.check.steps import STEPS
from tools.wine import Wine

_LIMIT_MB = 120


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.build.check", description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--wine", type=Path, metavar="FOLDER", help="for a .zip: the folder of tools.wine")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="save what the windows showed")
    parser.add_argument("--only", nargs="+", choices=[step.__name__ for step in STEPS], metavar="STEP")
    options = parser.parse_args()
    if (options.archive.suffix == ".zip") != bool(options.wine):
        parser.error("--wine goes with a Windows build's .zip")
    size_mb = options.archive.stat().st_size / 1e6
    passed = size_mb < _LIMIT_MB
    print(f"{'ok' if passed else 'FAILED'} size: {size_mb:.1f} MB", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="take0-check-")))
        os.environ["TAKE0_HOME"] = str(root / "checkout")  # for what this process runs itself
        place = (stack, root, options.archive, options.pictures)
        machine = Windows(*place, Wine(options.wine)) if options.wine else Linux(*place)
        for step in STEPS:
            if options.only and step.__name__ not in options.only:
                continue
            start_s = time.monotonic()
            try:
                line = f"ok {step.__name__}: {step(machine)}"
            except (Failed, subprocess.SubprocessError) as failure:
                line, passed = f"FAILED {step.__name__}: {failure}", False
            print(f"{line} ({time.monotonic() - start_s:.0f} s)", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
