"""Where the game's own charts and songs are."""

from pathlib import Path


def bundled_folder() -> Path:
    """The folder with `charts` and `songs`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent
