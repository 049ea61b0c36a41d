"""Make a folder with the three programs for this system, and an archive of it: python -m tools.build"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from take0 import __version__
from take0.store.paths import PORTABLE_FOLDER
from tools.build import CHECKOUT, HERE, MAC_APP, PROGRAMS
from tools.build.labels import write_icon
from tools.build.licences import write_licences

_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_PORTABLE_NOTE = "While this folder is here, Take 0 keeps your settings, scores and songs in it.\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build", description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=CHECKOUT / "dist", metavar="FOLDER")
    parser.add_argument("--portable", action="store_true", help="keep the player's data beside the programs")
    options = parser.parse_args()
    processor = platform.machine().lower().replace("amd64", "x86_64")
    name = f"take0-{__version__}-{_SYSTEM}-{processor}" + ("-portable" if options.portable else "")
    folder = options.output.resolve() / name
    if (folder / PORTABLE_FOLDER / "scores.sqlite3").exists():
        sys.exit(f"{folder} holds a player's scores. Move it away first.")
    if folder.exists():
        shutil.rmtree(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as work:
        _freeze(Path(work)).rename(folder)
    _add_system_files(folder)
    write_licences(folder)
    if options.portable:
        (folder / PORTABLE_FOLDER).mkdir()
        (folder / PORTABLE_FOLDER / "README.txt").write_text(_PORTABLE_NOTE, encoding="utf-8")
    archive = _archive(folder)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")


def _freeze(work: Path) -> Path:
    """Run PyInstaller, and return the folder with the programs."""
    icon = write_icon(work / ("take0.icns" if _SYSTEM == "macos" else "take0.ico"))
    conda_libraries = Path(sys.base_prefix, "Library", "bin")  # on the PATH only while conda is active
    environment = os.environ | {
        "PYTHONPATH": str(CHECKOUT),
        "PATH": f"{conda_libraries}{os.pathsep}{os.environ['PATH']}",
    }
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "WARN", "--workpath", work / "work"]
    command += ["--distpath", work / "made", HERE / "take0.spec", "--", icon]
    subprocess.run(command, env=environment, check=True)
    if _SYSTEM != "macos":
        return work / "made" / "take0"
    shutil.rmtree(work / "made" / "take0")  # the app has its own copy
    return work / "made"


def _add_system_files(folder: Path) -> None:
    shutil.copy(HERE / _SYSTEM / "README.txt", folder)
    if _SYSTEM == "windows":
        for program in PROGRAMS:  # a terminal takes NAME.com before NAME.exe
            (folder / f"{program}-console.exe").rename(folder / f"{program}.com")
    elif _SYSTEM == "macos":
        for program in PROGRAMS:
            (folder / program).symlink_to(f"{MAC_APP}/Contents/MacOS/{program}")
    else:
        shutil.copytree(HERE / "linux" / "desktop", folder / "desktop")
        write_icon(folder / "desktop" / "take0.png")
        shutil.copy(HERE / "linux" / "add-to-desktop.sh", folder)


def _archive(folder: Path) -> Path:
    """Python's zip files keep no links, which the other systems' builds have."""
    if _SYSTEM == "macos":
        archive = folder.with_name(f"{folder.name}.zip")
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
        return archive
    kind = "zip" if _SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(folder), kind, folder.parent, folder.name))


if __name__ == "__main__":
    main()
