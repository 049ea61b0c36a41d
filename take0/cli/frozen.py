"""The start of a build's programs, which have no installed Python and often no terminal."""

import ctypes
import os
import stat
import sys
from pathlib import Path


def main() -> int:
    """Run the program that the executable is named for. A renamed one is the game."""
    import multiprocessing

    multiprocessing.freeze_support()  # the executable also stands in for the library's reading processes
    _hide_libraries_from_children()
    if sys.platform == "win32" and sys.stderr is None:
        _join_terminal()
    is_unread = _nobody_reads_errors()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115

    from take0.cli.crash import report_crash, uses_boxes

    uses_boxes.set(is_unread)
    try:
        match Path(sys.executable).stem.lower():
            case "take0-make":
                from take0.cli.make import main as program
            case "take0-config":
                from take0.cli.config import main as program
            case _:
                from take0.cli.play import main as program
    except Exception as error:  # a file of the build is missing, perhaps taken by a virus scanner
        report_crash(error)
        return 1
    return program()


def _hide_libraries_from_children() -> None:
    """Keep ffmpeg and the browser from loading the build's libraries in place of the system's."""
    if sys.platform == "win32":
        os.add_dll_directory(sys.prefix)  # unlike the folder that PyInstaller has set, this isn't inherited
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":  # this process has read the variable already
        os.environ.pop("LD_LIBRARY_PATH", None)
        if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = usual
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so the reading processes find the libraries anew


def _join_terminal() -> None:
    """Write to the terminal that started a Windows program with no console of its own, if there is one."""
    parent_process = -1
    if sys.platform == "win32" and ctypes.windll.kernel32.AttachConsole(parent_process):
        sys.stderr = open("CONOUT$", "w", buffering=1, encoding="utf-8")  # noqa: PTH123, SIM115
        sys.stdout = sys.stdout or sys.stderr


def _nobody_reads_errors() -> bool:
    """Whether the program was started by a click or a drop. A script must never be held up by a box."""
    if sys.stderr is None:
        return sys.stdout is None
    is_read = sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    return sys.platform != "win32" and not is_read and all(map(os.path.exists, sys.argv[1:]))
