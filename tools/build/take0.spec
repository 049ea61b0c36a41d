# PyInstaller's recipe. `python -m tools.build` runs it, and gives it the icon's path.
import sys
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from take0 import __version__
from tools.build import BUNDLED, CHECKOUT, HERE, MAC_APP, PROGRAMS
from tools.build.labels import mac_properties, windows_version
from tools.build.packages import other_modules

ICON = sys.argv[1]
LEFT_OUT = [
    *("take0.board", "take0.cli.board_server"),  # the score server
    *("tkinter", "curses", "readline", "dbm", "unittest", "doctest", "pydoc", "pydoc_data", "distutils", "xmlrpc"),
    *("numpy.f2py", "numpy.testing", "numpy.distutils", "PIL.ImageTk", "PIL._imagingtk"),
]
# Every system has its own. On Linux, older copies would keep its graphics driver from loading.
SYSTEM_LIBRARIES = ("libstdc++.so*", "libgcc_s.so*", "libmvec.so*", "api-ms-win-*")
WITH_DATA = ("anyascii", "chardet", "fontpkg_chakra_petch")


def place_of(name, source):
    """pygame's hook adds a second copy of its DLLs. Asked for by name, that SDL would know of no sound device."""
    is_pygames = source.suffix == ".dll" and source.parent.name == "pygame"
    return str(Path("pygame", source.name)) if is_pygames else name


data = [(str(CHECKOUT / folder), f"take0/bundled/{folder}") for folder in BUNDLED]
data += collect_data_files("take0", excludes=["board/**", "py.typed"])
analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(CHECKOUT)],
    datas=data + [file for package in WITH_DATA for file in collect_data_files(package)],
    hiddenimports=[module for package in WITH_DATA for module in collect_submodules(package)],
    excludes=LEFT_OUT + other_modules(),
    noarchive=True,  # modules lie in the shared folder, and not again inside each executable
)
libraries = {
    place_of(name, Path(source)): (source, kind)
    for name, source, kind in analysis.binaries
    if not any(fnmatch(name, pattern) for pattern in SYSTEM_LIBRARIES)
}
libraries = [(name, *rest) for name, rest in libraries.items()]


def executable(program, console=False):
    return EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        exclude_binaries=True,
        name=f"{program}-console" if console else program,
        console=console,
        icon=None if sys.platform == "linux" else ICON,
        version=windows_version(program) if sys.platform == "win32" else None,
        upx=False,
    )


executables = [executable(program) for program in PROGRAMS]
if sys.platform == "win32":
    executables += [executable(program, console=True) for program in PROGRAMS]
folder = COLLECT(*executables, libraries, analysis.datas, name="take0", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=MAC_APP,
        icon=ICON,
        version=__version__,
        bundle_identifier="take0.game",
        info_plist=mac_properties(),
    )
