"""Finding files whatever their letter case or Unicode normal form."""

from pathlib import Path

from take0.files.names import AUDIO_SUFFIXES
from take0.files.text import folded

_KEYSOUND_SUFFIXES = (".wav", ".ogg", ".flac", ".mp3", ".opus")


def parts_of(name: str) -> list[str]:
    """Split a relative name at either kind of slash."""
    return [part for part in name.strip().replace("\\", "/").split("/") if part != "."]


def sound_stem(name: str) -> str:
    """A name without its suffix, if that is a sound's."""
    stem, dot, suffix = name.rpartition(".")
    return stem if dot + suffix.lower() in AUDIO_SUFFIXES else name


def sound_spellings(name: str) -> list[str]:
    """The names to try for a keysound. Packs are often recoded to Ogg while their charts still say .wav."""
    path = "/".join(parts_of(name))
    spellings = []
    for each in (path, path.rpartition("/")[2]):  # its folder may be one on the charter's computer
        stem = sound_stem(each)
        spellings += [each] * (stem != each) + [stem + suffix for suffix in _KEYSOUND_SUFFIXES]
    return list(dict.fromkeys(spellings))


class Listings:
    """Finds files by name, and lists each folder only once. Empty files don't count."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, Path]] = {}

    def find(self, folder: Path, name: str) -> Path | None:
        """The file with a relative `name` below `folder`. Only listed names match, so none leads out of it."""
        found = folder
        for part in parts_of(name):
            listing = self._listing(found)
            if (match := listing.get(f"/{part}") or listing.get(folded(part))) is None:
                return None
            found = match
        return found if _has_content(found) else None

    def files(self, folder: Path) -> list[Path]:
        return [path for path in dict.fromkeys(self._listing(folder).values()) if _has_content(path)]

    def _listing(self, folder: Path) -> dict[str, Path]:
        """Entries by folded name, and by "/" and their exact name."""
        if folder not in self._listings:
            try:
                paths = sorted(path for path in folder.iterdir() if not path.name.startswith("._"))
            except (OSError, ValueError):
                paths = []
            self._listings[folder] = {
                key: path for path in paths for key in (folded(path.name), f"/{path.name}")
            }
        return self._listings[folder]


def _has_content(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False
