"""A build's `licences` folder: what is inside, each part's terms, and the source that the GPL asks for."""

import re
import shutil
import sys
import sysconfig
import tomllib
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution
from pathlib import Path
from typing import NamedTuple

from take0 import __version__
from tools.build import CHECKOUT, HERE
from tools.build.packages import needed_packages

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.pyc?$)", re.IGNORECASE)
_LIBRARY_FILE = re.compile(r"\.(dll|dylib|so(\.\d+)*)$", re.IGNORECASE)
_PYTHON_MODULE = re.compile(r"\.(cpython-.*|abi3)\.so$")
_TERMS = f"""\
Take 0 {__version__}: what is inside, and its licences

Take 0's own code, music, art and models are under the MIT licence.

This build also holds mutagen, which is under the GNU General Public License, version 2 or later, and OpenSSL,
whose licence fits only version 3. So the build as a whole is under the GPL, version 3: see notices/GPL-3.0.txt.
It comes with no warranty. You may use, change and share it. If you share it, keep this folder with it, and make
the source of its parts available. source.zip has Take 0's and mutagen's. The others' addresses are below.

The libraries under the LGPL are separate files, which you may replace with your own versions.
Portions of this software are copyright The FreeType Project (freetype.org). All rights reserved.
This software is based in part on the work of the Independent JPEG Group.
"""


class Part(NamedTuple):
    name: str
    licence: str
    source: str
    notices: list[str]  # paths in the licences folder


def write_licences(build: Path) -> None:
    folder = build / "licences"
    libraries = native_parts(path.name for path in build.rglob("*"))
    # Each executable is PyInstaller's loader.
    packages = [
        _copy_package(package, folder) for package in (*needed_packages(), distribution("pyinstaller"))
    ]
    _copy(CHECKOUT / "LICENSE", folder / "take0" / "LICENSE")
    _copy(_python_licence(), folder / "Python" / "LICENSE.txt")
    shutil.copytree(HERE / "notices", folder / "notices")
    parts = [Part(f"Take 0 {__version__}", "MIT", "source.zip", ["take0"]), *packages, *libraries]
    entries = [
        f"{part.name}\n  Licence: {part.licence}\n  Source:  {part.source}\n"
        + (f"  Text:    {', '.join(part.notices)}\n" if part.notices else "")
        for part in parts
    ]
    (folder / "README.txt").write_text("\n".join([_TERMS, *entries]), encoding="utf-8")
    _write_source(folder / "source.zip")


def native_parts(file_names: Iterable[str]) -> list[Part]:
    """The parts that these files' shared libraries belong to. Exits if one is unknown."""
    table = tomllib.loads((HERE / "libraries.toml").read_text(encoding="utf-8"))
    inside = {name for name, row in table.items() if not row["files"]} | {"Python"}
    unknown = set()
    for file in file_names:
        if _LIBRARY_FILE.search(file) and not _PYTHON_MODULE.search(file):
            stem = re.split(r"[-.]", file.lower().removeprefix("lib"))[0]
            owners = {
                name for name, row in table.items() if any(fnmatch(stem, each) for each in row["files"])
            }
            inside |= owners
            if not owners:
                unknown.add(file)
    if unknown:
        sys.exit(f"Add the licences of these to {HERE / 'libraries.toml'}: {', '.join(sorted(unknown))}")
    rows = ((name, row) for name, row in table.items() if name in inside)
    return [Part(name, row["licence"], row["source"], row["notices"]) for name, row in rows]


def _copy_package(package: Distribution, folder: Path) -> Part:
    name, facts = package.name.lower(), package.metadata
    files = [file for file in package.files or () if _LICENCE_FILE.match(file.name)]
    for file in files:  # flat, since Explorer can't unpack a long path
        _copy(Path(file.locate()), folder / name / "-".join(file.parts[1:][-2:]).removeprefix("licenses-"))
    classified = [
        line.split(" :: ")[-1] for line in facts.get_all("Classifier", []) if line.startswith("License")
    ]
    licence = (
        facts.get("License-Expression") or "; ".join(classified) or facts.get("License", "").split("\n")[0]
    )
    links = dict(link.lower().split(", ", 1) for link in facts.get_all("Project-URL", []))
    source = next(filter(None, map(links.get, ("source", "repository", "homepage"))), facts.get("Home-page"))
    return Part(
        f"{package.name} {package.version}",
        licence or "see its text",
        source or f"pip download --no-binary :all: {name}=={package.version}",
        [name] if files else [],
    )


def _python_licence() -> Path:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return next(file for folder in folders for file in folder.glob("LICENSE*.txt"))


def _write_source(path: Path) -> None:
    """Without the songs, charts and skins, which the build holds as they are."""
    mutagen = Path(str(distribution("mutagen").locate_file("mutagen")))
    files = {file: file.relative_to(mutagen.parent) for file in mutagen.rglob("*")}
    own = [CHECKOUT / name for name in ("pyproject.toml", "README.md", "LICENSE")]
    own += [*(CHECKOUT / "take0").rglob("*"), *HERE.rglob("*")]
    files |= {file: "take0" / file.relative_to(CHECKOUT) for file in own}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file, name in sorted(files.items()):
            if file.is_file() and "__pycache__" not in name.parts:
                archive.write(file, name)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
