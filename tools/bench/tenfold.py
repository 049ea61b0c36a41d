"""The editor and the library at ten times their usual size."""

import subprocess
import sys

if __name__ == "__main__":
    for name, size in (("editor", 200_000), ("library", 50_000)):
        subprocess.run([sys.executable, "-m", f"tools.bench.{name}", str(size)], check=True)
