"""Where the game's own files are."""

import sys
from pathlib import Path


def bundled_folder() -> Path:
    """The folder with `charts` and `songs`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def program_folder() -> Path | None:
    """The folder in which the player sees a build's programs. None for a package that Python runs."""
    if not getattr(sys, "frozen", False):
        return None
    folder = Path(sys.executable).parent
    return folder.parents[2] if folder.match("*.app/Contents/MacOS") else folder
