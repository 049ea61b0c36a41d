"""Run this checkout with Windows Python, under Wine.

    python -m tools.wine FOLDER test [PYTEST ARGUMENTS]    the whole suite, or the tests that are named
    python -m tools.wine FOLDER python ARGUMENTS           any Python command, such as -m take0.cli.play
    python -m tools.wine FOLDER run PROGRAM [ARGUMENTS]    any Windows program
    python -m tools.wine FOLDER setup                      only make FOLDER ready

FOLDER holds the Wine prefix, Python and the dependencies. It is filled on first use, and again when
pyproject.toml asks for other packages. It needs `wine` and `micromamba`. Windows open on DISPLAY, and
programs that run in one FOLDER at the same time must use the same display.
"""

import argparse
import os
import select
import shutil
import struct
import subprocess
import sys
import tomllib
from pathlib import Path

from filelock import FileLock

CHECKOUT = Path(__file__).resolve().parent.parent
PYTHON_VERSION = "3.11"  # 3.13 calls functions that Wine 8 lacks
UNUSED_EXTRAS = {"compose", "train"}
LINTERS = ("import-linter", "mypy", "ruff", "types-")
# No offers to install .NET or a browser, no menu entries, and no debugger, which would hang a crash.
DISABLED_PARTS = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe="


def requirements() -> list[str]:
    """What the game, its tests and its builds need. Pip picks by their markers, inside Wine."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {*project["dependencies"], "pyinstaller"}
    for extra, packages in project["optional-dependencies"].items():
        if extra not in UNUSED_EXTRAS:
            wanted.update(packages)
    return sorted(package for package in wanted if not package.startswith((*LINTERS, project["name"])))


def windows_path(path: Path) -> str:
    """A path of this system as Wine's programs see it."""
    return "Z:" + str(path).replace("/", "\\")


def forwarding_library(function: str, target: str) -> bytes:
    """A 64-bit DLL with no code. Its one export, `function`, stands for `target`, which is "library.function"."""
    size, address = 0x200, 0x1000  # of the headers and of the one section; where that is loaded
    tables = address + 40  # after the export directory: a function, its name and its ordinal, then the texts
    texts = tables + 10
    exports = struct.pack("<12x7I", texts, 1, 1, 1, tables, tables + 4, tables + 8)
    exports += struct.pack("<IIH", texts + len(function) + 1, texts, 0) + f"{function}\0{target}\0".encode()
    headers = struct.pack("<2s58xI", b"MZ", 64)
    headers += struct.pack("<4sHH12xHH", b"PE", 0x8664, 1, 240, 0x2022)  # x86-64, one section, a DLL
    headers += struct.pack("<H22xQIIH6xH6x", 0x20B, 0x1_8000_0000, address, size, 6, 6)  # base, alignments
    headers += struct.pack("<II4xHH36xI", 2 * address, size, 2, 0x140, 16)  # sizes; it may be loaded anywhere
    headers += struct.pack("<II120x", address, len(exports))
    headers += struct.pack("<8s4I12xI", b".edata", size, address, size, size, 0x4000_0040)  # read-only data
    return headers.ljust(size, b"\0") + exports.ljust(size, b"\0")


def _pass_on_output(program: subprocess.Popen[bytes]) -> None:
    """Until the program ends. Wine's services inherit its pipes, and keep them open while any other runs."""
    targets = {program.stdout: sys.stdout, program.stderr: sys.stderr}
    while targets:
        has_ended = program.poll() is not None
        ready, _, _ = select.select(targets, [], [], 0 if has_ended else 0.2)
        if has_ended and not ready:
            return
        for pipe in ready:
            if data := pipe.read(1 << 16):
                targets[pipe].buffer.write(data)
                targets[pipe].flush()
            else:
                del targets[pipe]


class Wine:
    """A folder with a Wine prefix, Windows Python, and a virtual environment that has the dependencies."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.prefix = self.folder / "prefix"
        self.libraries = self.prefix / "drive_c" / "windows" / "system32"
        self.base_python = self.folder / "python" / "python.exe"
        self.python = self.folder / "venv" / "Scripts" / "python.exe"

    def environment(self) -> dict[str, str]:
        return os.environ | {
            "WINEPREFIX": str(self.prefix),
            "WINEARCH": "win64",
            "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
            "WINEDLLOVERRIDES": f"{DISABLED_PARTS};ucrtbase=n,b",
            "PYTHONPATH": windows_path(CHECKOUT),
            # Compiled files hold their source's path, so they can't be shared with this system's Python.
            "PYTHONPYCACHEPREFIX": windows_path(self.folder / "pycache"),
        }

    def run(self, *command: str | Path) -> int:
        """Run a Windows program in the current folder, pass on what it prints, and return its exit code."""
        # Python can't start under Wine with its output going to a file, so it is given pipes.
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(["wine", *command], env=self.environment(), bufsize=0, **pipes) as program:
            _pass_on_output(program)
        return program.returncode

    def set_up(self) -> None:
        """Make what is missing. `installed.txt` is written last, so a set-up that was cut short is redone."""
        self.folder.mkdir(parents=True, exist_ok=True)
        installed = self.folder / "installed.txt"
        with FileLock(self.folder / "setup.lock"):
            if not installed.exists():
                self._install_python()
                installed.touch()
            # The board's packages that are written in Rust take random bytes from a library that Wine 8 lacks.
            if not (primitives := self.libraries / "bcryptprimitives.dll").exists():
                primitives.write_bytes(forwarding_library("ProcessPrng", "advapi32.SystemFunction036"))
            wanted = requirements()
            if not set(wanted) <= set(installed.read_text().splitlines()):
                self._step(self.python, "-m", "pip", "install", "--quiet", "--prefer-binary", *wanted)
                installed.write_text("\n".join(wanted))

    def _install_python(self) -> None:
        create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64", "-c", "conda-forge"]
        subprocess.run([*create, "--prefix", self.base_python.parent, f"python={PYTHON_VERSION}"], check=True)
        self._step("wineboot", "--init")
        self._step("winecfg", "-v", "win10")
        # numpy needs `crealf`, which Wine's own C library lacks.
        c_library = self.libraries / "ucrtbase.dll"
        c_library.unlink()
        shutil.copy(self.base_python.with_name("ucrtbase.dll"), c_library)
        self._step(self.base_python, "-m", "venv", windows_path(self.folder / "venv"))

    def _step(self, *command: str | Path) -> None:
        if self.run(*command):
            sys.exit(f"Setting up {self.folder} failed at: {' '.join(map(str, command))}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("action", choices=["test", "python", "run", "setup"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if missing := [program for program in ("wine", "micromamba") if not shutil.which(program)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    wine = Wine(options.folder)
    wine.set_up()
    match options.action:
        case "test":
            return wine.run(wine.python, "-m", "pytest", *options.arguments)
        case "python":
            return wine.run(wine.python, *options.arguments)
        case "run":
            return wine.run(*options.arguments)
    return 0


if __name__ == "__main__":
    sys.exit(main())
